// Times as the window writes them.
#include "kit/view/time_text.h"
#include "tests/support/support.h"

static const char *written(fb_clock clock, int64_t tick, fb_time_grain grain) {
  const fb_model model = {.clock = clock};
  const fb_study study = {.name = "timed", .model = &model};
  g_autoptr(fb_spec) spec = fb_spec_new(&study);
  return test_keep(fb_time_text(spec, tick, grain), g_free);
}

TEST(a_time_is_in_the_models_unit) {
  const fb_clock years = {.unit = "yr", .dt = 0.001, .play = 0.5};
  assert_string_equal(written(years, 901, FB_TO_THE_TICK), "0.901 yr");
  assert_string_equal(written(years, 901, FB_FOR_THE_EYE), "0.90 yr");
  assert_string_equal(written(years, 3000, FB_ROUGHLY), "3 yr");

  const fb_clock sweeps = {.unit = "sweeps", .dt = 1, .play = 100};
  assert_string_equal(written(sweeps, 1200, FB_FOR_THE_EYE), "1200 sweeps");
  assert_string_equal(written((fb_clock){0}, 180, FB_FOR_THE_EYE), "1.5 s");
}

TEST(only_seconds_take_a_prefix) {
  const fb_clock brief = {.unit = "s", .dt = 1e-8, .play = 1e-6};
  assert_string_equal(written(brief, 481, FB_TO_THE_TICK), "4.81 µs");
  assert_string_equal(written(brief, 600, FB_ROUGHLY), "6 µs");

  const fb_clock atomic = {.unit = "s", .dt = 2e-15, .play = 1e-12};
  assert_string_equal(written(atomic, 501, FB_TO_THE_TICK), "1.002 ps");

  const fb_clock years = {.unit = "yr", .dt = 1e-8, .play = 1e-6};
  assert_string_equal(written(years, 481, FB_TO_THE_TICK), "4.81e-06 yr");
}

TEST(a_long_time_still_tells_one_tick_from_the_next) {
  const fb_clock ages = {.unit = "yr", .dt = 1e5, .play = 1e7};
  assert_string_equal(written(ages, 1000, FB_TO_THE_TICK), "1.000e+08 yr");
  assert_string_equal(written(ages, 1001, FB_TO_THE_TICK), "1.001e+08 yr");
}

RUN_TESTS(CASE(a_time_is_in_the_models_unit), CASE(only_seconds_take_a_prefix),
          CASE(a_long_time_still_tells_one_tick_from_the_next))
