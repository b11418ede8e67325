// measure --latex.
#include "kit/manuscript/macro.h"
#include "tests/support/support.h"

static const char *format_macro(double value, double uncertainty, const char *unit) {
  const fb_macro_value given = {.name = "sM", .unit = unit, .value = value, .uncertainty = uncertainty};
  return test_keep(fb_format_macro(given), g_free);
}

TEST(a_value_ends_at_the_second_digit_of_its_uncertainty) {
  assert_string_equal(format_macro(0.205312, 0.00412, ""), "\\newcommand{\\sM}{\\ensuremath{0.2053\\pm0.0041}}");
  assert_contains(format_macro(0.205312, 0.00412, "s"), "{(0.2053\\pm0.0041)}\\,");
  assert_contains(format_macro(1.23456, 0.0996, ""), "{1.23\\pm0.10}");
  assert_contains(format_macro(123456, 2345, ""), "{(1.235\\pm0.023)\\times10^{5}}");
  assert_contains(format_macro(-2.99e-7, 2e-9, ""), "{(-2.990\\pm0.020)\\times10^{-7}}");
  assert_contains(format_macro(-0.0001, 0.5, ""), "{0.00\\pm0.50}");
  assert_contains(format_macro(NAN, 1, "s"), "{undefined}");
}

TEST(the_uncertainty_is_a_number_a_measure_or_the_spread_over_seeds) {
  const char *measure = "pendulum measure pendulum --latex";
  assert_contains(test_ok("%s seconds --uncertainty 0.03", measure), "(0.208\\pm0.030)");
  assert_contains(test_ok("%s period --uncertainty seconds", measure), "(2.01\\pm0.21)");

  const double first = test_measure("pendulum", "seed=1", "amplitude");
  const double second = test_measure("pendulum", "seed=2", "amplitude");
  const char *printed = test_ok("%s amplitude --seeds 1..2", measure);
  assert_near(g_ascii_strtod(strstr(printed, "\\pm") + 3, NULL) / (12.706 * fabs(first - second) / 2), 1, 0.05);
  assert_near(g_ascii_strtod(strchr(printed, '(') + 1, NULL), (first + second) / 2, 0.005);

  assert_refused("pendulum measure pendulum period --latex --uncertainty amplitude", "cannot be the uncertainty");
  assert_refused("pendulum measure pendulum period --latex --uncertainty 0", "above zero");
  assert_refused("pendulum measure pendulum period --latex --seeds 3..3", "two seeds or more");
  assert_refused("pendulum measure pendulum period --uncertainty 1", "goes with --latex");
}

TEST(a_unit_is_upright_in_maths) {
  assert_contains(format_macro(2, 0, "m/s"), "{\\ensuremath{2}\\,\\textup{m/s}}");
  assert_contains(format_macro(2, 0, "%"), "{\\ensuremath{2}\\textup{\\%}}");
}

TEST(the_name_tells_runs_apart) {
  const char *measure = "pendulum measure pendulum period --latex";
  assert_contains(test_ok("%s", measure), "{\\pendulumPeriod}");
  assert_contains(test_ok("%s --control dynamics-off", measure), "{\\pendulumPeriodDynamicsOff}");
  assert_contains(test_ok("%s --set length=0.5", measure), "{\\pendulumPeriodLengthZeroPointFive}");
  assert_contains(test_ok("%s --seed 2", measure), "{\\pendulumPeriodSeedTwo}");
}

TEST(a_formula_becomes_a_macro) {
  const char *measure = "pendulum measure pendulum --latex";
  assert_string_equal(test_ok("%s plain '= 2 * seconds' 'half = seconds / 2 ± 10[ms]'", measure),
                      "\\newcommand{\\pendulumPlain}{\\ensuremath{0.2083}}\n"
                      "\\newcommand{\\pendulumTwoTimesSeconds}{\\ensuremath{0.4166}\\,\\textup{s}}\n"
                      "\\newcommand{\\pendulumHalf}{\\ensuremath{(0.104\\pm0.010)}\\,\\textup{s}}\n");

  assert_refused("pendulum measure pendulum --latex '= seconds[seeds=1..2]'", "is a list");
  assert_refused("pendulum measure pendulum --latex '= plain < 1'", "is a comparison");
  assert_refused("pendulum measure pendulum --latex plain '= (plain)'", "two macros would be named \\pendulumPlain");
  assert_refused("pendulum measure pendulum --latex 'plain[value=1]'", "write a formula as");
  assert_refused("pendulum measure pendulum --latex '= plain' --seeds 1..2", "takes its seeds in brackets");
}

RUN_TESTS(CASE(a_unit_is_upright_in_maths), CASE(the_name_tells_runs_apart), CASE(a_formula_becomes_a_macro),
          CASE(a_value_ends_at_the_second_digit_of_its_uncertainty),
          CASE(the_uncertainty_is_a_number_a_measure_or_the_spread_over_seeds))
