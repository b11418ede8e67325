// Results tables are rounded to their uncertainty, written into notebooks, and checked there.
#include "kit/plot/result_table.h"
#include "tests/support/support.h"

#define STUDY                                                                                                         \
  "parameters: {length: {default: 1, unit: m}, gain: 1, mode: {default: a_b, choices: [a_b, c]}}\n"                   \
  "measures: {reach: length * gain * seed}\n"                                                                         \
  "results:\n"                                                                                                        \
  "  reach: {vary: \"length=-1,40\", seeds: 3, error: sd, columns: [reach, {formula: 2 * length, label: \"a|b\"}]}\n" \
  "  modes: {columns: \"reach[mode=a_b,c] / 3e7\"}\n"
#define TABLE                                 \
  "| length (m) |  reach (m) | a\\|b (m) |\n" \
  "| ---------: | ---------: | -------: |\n"  \
  "|         −1 | −2.0 ± 1.0 |       −2 |\n"  \
  "|         40 |    80 ± 40 |       80 |\n"

static const char *round_result(double value, double margin) {
  const fb_result_cell cell = fb_round_result(value, margin, 3);
  const char *text =
      test_format("%s %s %d", cell.value ? cell.value : "-", cell.margin ? cell.margin : "-", cell.exponent);
  g_free(cell.value);
  g_free(cell.margin);
  return text;
}

TEST(a_value_is_rounded_to_its_uncertainty) {
  assert_string_equal(round_result(0.82749, 0.0119), "0.827 0.012 0");
  assert_string_equal(round_result(0.82749, 0.0367), "0.83 0.04 0");
  assert_string_equal(round_result(0.82749, 0.0996), "0.83 0.10 0");
  assert_string_equal(round_result(12345.6, 432), "12300 400 0");
  assert_string_equal(round_result(-0.001, 0.4), "0.0 0.4 0");
  assert_string_equal(round_result(6.02214e23, 4e19), "6.0221 0.0004 23");
  assert_string_equal(round_result(9.9996e-7, 5e-9), "1.000 0.005 -6");
  assert_string_equal(round_result(2e-12, 4e-9), "0 4 -9");
  assert_string_equal(round_result(0.99996, NAN), "1.00 - 0");
  assert_string_equal(round_result(0.1, 1e-18), "0.100 - 0");
  assert_string_equal(round_result(123456, 0), "123456 - 0");
  assert_string_equal(round_result(NAN, 1), "- - 0");
}

TEST(a_table_is_written_between_its_markers_and_goes_stale) {
  test_write("studies/trial.yaml", STUDY);
  test_write("notebooks-md/trial.md", "Before.\n\n<!-- results: reach -->\n\n```\n<!-- results: shown -->\n```\n");
  test_result result = test_shell("fieldbook verify");
  assert_int_equal(result.status, 1);
  assert_contains(result.err, "trial.md:3:1: error: the results table reach is not written yet");

  assert_contains(test_ok("fieldbook figures --strict"), "0 failed; 0 given, 0 uncovered");
  assert_string_equal(test_read("notebooks-md/trial.md"),
                      "Before.\n\n<!-- results: reach -->\n\n" TABLE
                      "\n<!-- end results -->\n\n```\n<!-- results: shown -->\n```\n");

  test_ok("sed -i 's/gain: 1/gain: 2/' studies/trial.yaml");
  result = test_shell("fieldbook verify");
  assert_int_equal(result.status, 1);
  assert_contains(result.err, "is out of date: its line 3 says '−2.0 ± 1.0', and should say '−4.0 ± 2.0'");
  test_ok("fieldbook verify --fix");
  assert_contains(test_read("notebooks-md/trial.md"), "160 ± 80");
}

TEST(other_text_is_left_alone_and_still_checked) {
  const char *notebook = "<!-- results: trial.modes -->\r\n\r\n|mode|reach / 3e7 (m)|\r\n|-|-|\r\n"
                         "|a\\_b|3.33 × 10⁻⁸|\r\n|c|3.33 × 10⁻⁸|\r\n\r\nIt takes 9 s.\r\n\r\n<!-- end results -->\r\n";
  test_write("studies/trial.yaml", STUDY);
  test_write("notebooks-md/other.md", notebook);
  const test_result result = test_shell("fieldbook verify --fix");
  assert_contains(result.out, ": 1 failed");
  assert_contains(result.err, "other.md:8:10: error: text says 9 s");
  assert_string_equal(test_read("notebooks-md/other.md"), notebook);

  test_ok("sed -i '/^|c/d' notebooks-md/other.md && fieldbook figures");
  assert_contains(test_read("notebooks-md/other.md"), "10⁻⁸ |\r\n\r\nIt takes 9 s.\r\n\r\n<!-- end results -->\r\n");
}

TEST(a_marker_that_cannot_be_filled_fails) {
  test_write("studies/trial.yaml", STUDY);
  test_write("notebooks-md/trial.md", "<!-- results: raech -->\n");
  assert_refused("fieldbook figures", "unknown results table 'raech'; did you mean 'reach'?");

  test_write("notebooks-md/trial.md", "> <!-- results: reach -->\n");
  assert_refused("fieldbook figures", "not indented or quoted");
  assert_int_equal(test_shell("fieldbook verify").status, 1);
}

RUN_TESTS(CASE(a_value_is_rounded_to_its_uncertainty), CASE(a_table_is_written_between_its_markers_and_goes_stale),
          CASE(other_text_is_left_alone_and_still_checked), CASE(a_marker_that_cannot_be_filled_fails))
