// Every study ends on one hash at any thread count, vector width, optimisation level and compiler. The variants differ
// only in their models; make test-clang and make test-newest hold the whole program to the notebooks' claims.
#include "tests/support/support.h"

static void assert_same_everywhere(const char *run) {
  const char *expected = test_ok("fieldbook run %s --fresh --threads 1", run);
  assert_contains(expected, "hash ");
  assert_string_equal(test_ok("fieldbook run %s --fresh --threads 3", run), expected);

  const char *folder = test_format("%s/variants", g_getenv("FIELDBOOK_BUILD"));
  g_autoptr(GDir) variants = g_dir_open(folder, 0, NULL);
  int count = 0;
  for (const char *name = g_dir_read_name(variants); name; name = g_dir_read_name(variants)) {
    const char *ending = test_ok("'%s/%s' run %s --fresh", folder, name, run);
    if (!g_str_equal(ending, expected))
      fail_msg("built as %s, %s ends on\n%sand not on\n%s", name, run, ending, expected);
    count++;
  }
  assert_between(count, 3, 4);
}

TEST(every_study_and_control) {
  for (const fb_study *const *each = fb_this_project.studies; *each; each++) {
    const fb_study *study = *each;
    assert_same_everywhere(test_format("%s --seed 5 --duration 6", study->name));

    FB_EACH(control, study->controls) {
      const bool is_main = control == study->controls;
      if (is_main || control->script)
        assert_same_everywhere(test_format("%s --control %s --duration 5", study->name, control->name));
    }
  }
}

TEST(runs_large_enough_for_threads) {
  assert_same_everywhere("grass --set blades=20001 --set segments=7 --control jitter --duration 0.2");
  assert_same_everywhere("taro --set mist=3000 --control words --duration 3");
  assert_same_everywhere("leaves --set leaves=40001 --set motion=card --set air=windy --duration 0.1");
}

TEST(poured_water) {
  assert_same_everywhere("fallingwater --control poured --set surface=qubert --set cells=37 --duration 3");
}

RUN_TESTS(CASE(every_study_and_control), CASE(poured_water), CASE(runs_large_enough_for_threads))
