// A figure goes stale when anything behind it changes.
#include "tests/support/support.h"

#define FOLDER "notebooks-md/figures/pendulum"

static void assert_stale(const char *change, const char *reason) {
  test_ok("rm -r notebooks-md/figures; pendulum figures --verify && cd " FOLDER " && %s", change);
  const test_result result = test_shell("pendulum verify");
  assert_contains(result.err, "notebooks-md/pendulum.md:1:1: error: ");
  assert_contains(result.err, reason);
  assert_int_equal(result.status, 1);
}

TEST(a_figure_goes_stale_when_anything_behind_it_changes) {
  test_write("notebooks-md/pendulum.md", "![The swing](figures/pendulum/swing.svg)\n");
  assert_stale("echo >> swing.svg", "the file has changed");
  assert_stale("rm swing.svg", "is missing");
  assert_stale("rm manifest.json", "no manifest lists it");
  assert_stale("sed -i 's/\"length\": 1,/\"length\": 2,/' manifest.json", "the study's defaults have changed");
  assert_stale("sed -i -E 's/(\"state\", \"value\": \")./\\1x/' manifest.json", "the state has changed");
  assert_stale("sed -i 's/\"period\", \"value\": 2/\"period\", \"value\": 3/' manifest.json",
               "the measure period has changed");
  assert_stale("sed -i 's/\"period\": \\[9/\"period\": [8/' manifest.json",
               "the sweep length=1:2:3, seeds=1..3; period has changed");
  assert_stale("sed -i 's/\"version\": 2/\"version\": 9/' manifest.json", "needs a newer fieldbook");
}

TEST(a_bare_picture_goes_stale_with_the_headline_measures) {
  test_write("notebooks-md/pendulum.md", "![The rod](figures/pendulum/rod.svg)\n");
  assert_stale("sed -i 's/\"period\", \"value\": /&1/' manifest.json", "the measure period under kicked has changed");
}

RUN_TESTS(CASE(a_figure_goes_stale_when_anything_behind_it_changes),
          CASE(a_bare_picture_goes_stale_with_the_headline_measures))
