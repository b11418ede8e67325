// Our own notebooks must read properly on GitHub too.
#include "tests/support/support.h"

#define CHECK "node \"$ROOT/tests/kit/publish/github.mjs\""

TEST(the_check_sees_what_markdown_does_to_maths) {
  test_write("a.md",
             "$a\\,b$ and $x*y*z$\n\n$$\nc \\\\ d\n$$\n\n$k_j$, $`a\\,b`$\n\n```math {#eq-a}\nc \\\\ d < e\n```\n");
  assert_string_equal(test_ok(CHECK " a.md"),
                      "a.md: garbled: $a\\,b$\na.md: garbled: $x*y*z$\na.md: garbled: $$ c \\\\ d $$\n3 whole\n");
}

TEST(every_equation_of_ours_survives) {
  const char *report = test_ok(CHECK " \"$ROOT\"/notebooks-md/*.md \"$ROOT\"/kit/cli/template/notebooks-md/*.md");
  assert_lacks(report, "garbled");
  assert_true(g_ascii_strtoll(report, NULL, 10) > 20);
}

RUN_TESTS(CASE(the_check_sees_what_markdown_does_to_maths), CASE(every_equation_of_ours_survives))
