// claims.lock, and what --fix does with it.
#include "kit/claims/fix.h"
#include "kit/claims/report.h"
#include "tests/claims/lab.h"
#include "tests/claims/sentences.h"

#define DRIFTING(text) CLAIM(text, "max(measured.angle)")

static void write_measurement(const char *angle) {
  test_write("measured.csv", test_format("t (s),angle (rad)\n0,%s\n", angle));
}

static fb_lock *read_lock(void) {
  fb_lock *lock = fb_lock_read(FB_LOCK_FILE, NULL);
  assert_non_null(lock);
  return lock;
}

// As `make figures` does, or `verify --fix` if `fixes`. Returns the notebook's text.
static const char *run_command(const char *path, bool fixes) {
  g_autoptr(fb_store) store = fb_store_new(&lab_project, fb_store_threads(test_store()));
  g_autoptr(GPtrArray) notebooks = g_ptr_array_new();
  g_ptr_array_add(notebooks, fb_notebook_parse(path, test_read(path)));
  g_autoptr(fb_report) report = fb_verify(store, notebooks, (fb_verify_options){0});

  g_autoptr(fb_lock) lock = read_lock();
  g_autoptr(GString) messages = g_string_new(NULL);
  const fb_review *review = &g_array_index(report->reviews, fb_review, 0);
  assert_true(fb_lock_record_reviews(report->reviews, NULL));
  return fixes ? test_keep(fb_review_fix(review, (fb_fix_options){.lock = lock}, messages), g_free) : test_read(path);
}

TEST(a_number_is_updated_only_if_it_held_at_the_recorded_value) {
  write_measurement("0.1917");
  test_write("lab.md", "It is " DRIFTING("0.19 rad") ", or " DRIFTING("0.30 rad") ".");
  assert_string_equal(run_command("lab.md", true), test_read("lab.md"));

  // A failing run keeps the verified value, and the record survives rewording.
  write_measurement("0.2532");
  run_command("lab.md", false);
  test_write("lab.md", "Title\n\nNow " DRIFTING("about 190 mrad") ", or " DRIFTING("0.30 rad") ".");
  assert_string_equal(run_command("lab.md", true),
                      "Title\n\nNow " DRIFTING("about 250 mrad") ", or " DRIFTING("0.30 rad") ".");
}

TEST(a_change_of_sign_is_never_written_unasked) {
  write_measurement("-0.19");
  test_write("lab.md", DRIFTING("−0.19 rad") " " DRIFTING("0.19 rad lower"));
  run_command("lab.md", false);

  write_measurement("0.25");
  assert_string_equal(run_command("lab.md", true), DRIFTING("−0.19 rad") " " DRIFTING("0.19 rad lower"));
  write_measurement("-0.25");
  assert_string_equal(run_command("lab.md", true), DRIFTING("−0.25 rad") " " DRIFTING("0.25 rad lower"));
}

TEST(a_ratio_that_crosses_one_is_never_written_unasked) {
  static const char format[] = CLAIM("%s", "max(measured.angle) / 1[rad]") " times smaller";
  write_measurement("0.5");
  test_write("lab.md", test_format(format, "2.0"));
  run_command("lab.md", false);

  write_measurement("4");
  assert_string_equal(run_command("lab.md", true), test_format(format, "2.0"));
  write_measurement("0.5");
  run_command("lab.md", false);
  write_measurement("0.25");
  assert_string_equal(run_command("lab.md", true), test_format(format, "4.0"));
}

TEST(the_lock_ignores_rounding_noise_and_keeps_other_notebooks) {
  write_measurement("0.19174999");
  test_write("lab.md", DRIFTING("0.19 rad"));
  test_write("other/lab.md", CLAIM("short", "lag < 1"));
  run_command("other/lab.md", false);
  run_command("./lab.md", false);
  const char *recorded = test_read(FB_LOCK_FILE);

  write_measurement("0.19175001");
  run_command("lab.md", false);
  assert_string_equal(test_read(FB_LOCK_FILE), recorded);

  g_autoptr(fb_lock) lock = read_lock();
  assert_int_equal(lock->records->len, 2);
  assert_near(g_array_index(lock->records, fb_lock_record, 0).measured.value, 0.1917, 1e-12);
  assert_string_equal(g_array_index(lock->records, fb_lock_record, 1).file, "other/lab.md");
}

TEST(a_lock_of_version_1_opens) {
  test_write(FB_LOCK_FILE, "{\"format\": \"fieldbook claims\", \"version\": 1, \"files\": {\"lab.md\": [{\"formula\": "
                           "\"lag\", \"text\": \"0.25 s\", \"verdict\": \"fails\", \"value\": 0.1917, \"unit\": \"s\", "
                           "\"resolution\": 0.0001, \"verified\": {\"value\": 0.2512, \"unit\": \"s\", \"resolution\": "
                           "0.0001}}]}}");
  test_write("lab.md", CLAIM("0.25 s", "lag"));
  assert_string_equal(run_command("lab.md", true), CLAIM("0.19 s", "lag"));
}

TEST(only_figures_and_fix_write_the_lock_and_never_over_another_file) {
  test_write("notebooks-md/pendulum.md", CLAIM("2.0 s", "period"));
  test_write("notebooks-md/secret.md", CLAIM("2.01 s", "pendulum.period"));
  test_write(".gitignore", "secret.md\n");
  test_ok("git init -q && pendulum verify && test ! -e claims.lock");
  test_ok("pendulum figures --verify");
  assert_contains(test_read(FB_LOCK_FILE), "\"text\": \"2.0 s\"");
  assert_lacks(test_read(FB_LOCK_FILE), "secret");

  test_write(FB_LOCK_FILE, "{\"mine\": true}");
  assert_refused("pendulum verify --fix", "fieldbook did not write it");
  assert_refused("pendulum figures --verify", "fieldbook did not write it");
  assert_string_equal(test_read(FB_LOCK_FILE), "{\"mine\": true}");
}

RUN_TESTS(CASE(a_number_is_updated_only_if_it_held_at_the_recorded_value),
          CASE(a_change_of_sign_is_never_written_unasked), CASE(a_ratio_that_crosses_one_is_never_written_unasked),
          CASE(the_lock_ignores_rounding_noise_and_keeps_other_notebooks), CASE(a_lock_of_version_1_opens),
          CASE(only_figures_and_fix_write_the_lock_and_never_over_another_file))
