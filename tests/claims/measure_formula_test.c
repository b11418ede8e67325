// measure RUN '= FORMULA', and the command that each claim gives for its number.
#include "kit/claims/report.h"
#include "tests/claims/sentences.h"

TEST(measure_prints_what_a_formula_comes_to) {
  assert_string_equal(test_ok("pendulum measure pendulum '= 2 * seconds' =length"), "0.4166 s\n1 m\n");
  assert_string_equal(test_ok("pendulum measure pendulum --control long '= length * length[length=2]'"), "8 m²\n");
  assert_string_equal(test_ok("pendulum measure pendulum '= plain[value=1,2] ± 0.5'"),
                      "value=1                1 ± 0.5\nvalue=2                2 ± 0.5\n");
  assert_contains(test_ok("pendulum measure pendulum --json '= seconds[value=1,2]'"), "\"value\": [1");

  assert_refused("pendulum measure pendulum '= 1 +'", "cannot read the formula");
  assert_refused("pendulum measure pendulum '= period[dynamics-off]'", "is not finite");
  assert_refused("pendulum measure pendulum '= period' length", "'= length'");
}

TEST(a_selection_prints_only_its_rows) {
  assert_string_equal(test_ok("pendulum measure pendulum '= plain[value=1:3:3] where value != 2'"),
                      "value=1                1\nvalue=3                3\n");
}

TEST(a_formula_is_swept_from_each_run) {
  assert_string_equal(test_ok("pendulum measure pendulum '= max(length, 1.5) * seed' '= length / length[length=4] ± 1' "
                              "--vary length=1,2 --seeds 1..2"),
                      "length,seed,\"max(length, 1.5) * seed (m)\",length / length[length=4] ± 1,"
                      "margin of length / length[length=4] ± 1\n"
                      "1,1,1.5,0.25,1\n1,2,3,0.25,1\n2,1,2,0.5,1\n2,2,4,0.5,1\n");
  assert_contains(test_ok("pendulum measure pendulum '= last(t)' --vary duration=1,2"), "1,1\n2,2\n");
  assert_contains(test_ok("pendulum measure pendulum '= log(plain)' --vary value=0,1"), "0,nan\n1,0\n");

  const test_result result = test_shell("pendulum measure pendulum '= seed < 2' --seeds 1..2");
  assert_int_equal(result.status, 1);
  assert_string_equal(result.out, "seed,seed < 2\n1,1\n2,0\n");

  assert_refused("pendulum measure pendulum '= t' --seeds 1..2", "is a list");
  assert_refused("pendulum measure pendulum '= perod' --seeds 1..2", "did you mean 'period'");
  assert_refused("pendulum measure pendulum '= mean(t where t < 0)' --seeds 1..2",
                 "in every run, mean(t where t < 0) has no values");
}

TEST(a_false_comparison_is_told_by_the_exit_status) {
  assert_string_equal(test_ok("pendulum measure pendulum '= seconds < 1'"), "true: seconds measures 0.2083 s\n");

  const test_result result = test_shell("pendulum measure pendulum '= plain[value=1,3] < 2'");
  assert_int_equal(result.status, 1);
  assert_string_equal(result.out, "false at value=3: plain[value=1,3] measures 3\n");
}

static const char *command_of(const char *path, const char *claim) {
  g_autoptr(GPtrArray) notebooks = g_ptr_array_new();
  g_ptr_array_add(notebooks, fb_notebook_parse(path, claim));
  g_autoptr(fb_report) report = fb_verify(test_store(), notebooks, (fb_verify_options){0});

  const fb_review *review = &g_array_index(report->reviews, fb_review, 0);
  g_autofree char *command = fb_claim_command(g_array_index(review->findings, fb_finding, 0).formula);
  return command ? test_format("pendulum%s", strstr(command, " measure ")) : NULL;
}

TEST(a_claims_command_prints_its_number) {
  assert_string_equal(test_ok("%s", command_of("pendulum.md", CLAIM("2 m", "length[length=2, title=a<b 'c']"))),
                      "2 m\n");
  assert_string_equal(test_ok("%s", command_of("README.md", CLAIM("2", "mean(pendulum.seed[seeds=1..3])"))), "2\n");
  assert_null(command_of("README.md", CLAIM("2", "1 + 1")));
}

RUN_TESTS(CASE(a_selection_prints_only_its_rows), CASE(a_formula_is_swept_from_each_run),
          CASE(measure_prints_what_a_formula_comes_to), CASE(a_false_comparison_is_told_by_the_exit_status),
          CASE(a_claims_command_prints_its_number))
