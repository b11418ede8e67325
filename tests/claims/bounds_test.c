// Words that make a bound, and comparisons. The lag is 0.1917 s.
#include "tests/claims/sentences.h"

#define STUDY "lab"

TEST(a_bound_on_a_number_means_what_it_says) {
  static const char *const upper[] = {"under",
                                      "below",
                                      "less than",
                                      "just under",
                                      "at most",
                                      "<",
                                      "≤",
                                      "within",
                                      "no more than",
                                      "not over",
                                      "never rises above",
                                      "$\\le$",
                                      "up to",
                                      "doesn't exceed",
                                      "less than or equal to",
                                      "at or below",
                                      "less than about"};
  static const char *const lower[] = {"over",        "above",      "more than",        "at least",  "no less than",
                                      "&gt;",        "≥",          "exceeds",          "well over", "not under",
                                      "longer than", "$\\gtrsim$", "never falls below"};
  for (size_t i = 0; i < FB_COUNT(upper); i++) {
    assert_holds(test_format(CLAIM("%s 300 ms", "lag"), upper[i]));
    assert_fails(test_format(CLAIM("%s 0.15 s", "lag"), upper[i]), "measures 0.192 s");
    assert_holds(test_format(CLAIM("%s 0.3 s", "lag < 0.3"), upper[i]));
    assert_fails(test_format(CLAIM("%s 0.1 s", "lag > 0.1"), upper[i]), "not what lag > 0.1 says");
  }

  for (size_t i = 0; i < FB_COUNT(lower); i++) {
    assert_holds(test_format(CLAIM("%s 0.1 s", "lag"), lower[i]));
    assert_fails(test_format(CLAIM("%s 0.2 s", "lag"), lower[i]), "measures 0.192 s");
    assert_holds(test_format(CLAIM("%s 100 ms", "lag > 0.1"), lower[i]));
    assert_fails(test_format(CLAIM("%s 0.3 s", "lag < 0.3"), lower[i]), "not what lag < 0.3 says");
  }
}

TEST(a_bound_can_follow_its_number_or_have_two_sides) {
  HOLDS("0.3 s or less", "lag");
  HOLDS("3 beads or more", "beads");
  HOLDS("5+", "beads");
  HOLDS("between 0.1 and 0.2 s", "lag");
  HOLDS("between 200 ms and 0.1 s", "lag");
  HOLDS("over 0.1 s but under 0.2 s", "lag");
  HOLDS("$0.1 < \\tau < 0.2$ s", "lag");
  HOLDS("0.19 s, more or less", "lag");
  HOLDS("longer than the other by 0.19 s", "lag");

  FAILS("0.2 s or more", "lag", "measures");
  FAILS("0.19 s at most", "lag", "measures");
  FAILS("0.2+ s", "lag", "measures");
  FAILS("6+", "beads", "measures 5");
  FAILS("between 0.2 and 0.3 s", "lag", "measures");
  FAILS("within 0.1 s", "-lag", "measures -0.192 s");
}

TEST(exactly_is_not_rounded) {
  HOLDS("exactly 50 cm", "radius");
  HOLDS("exactly five", "beads");
  HOLDS("almost exactly 0.19 s", "lag");
  HOLDS("up to about 0.19 s", "lag");
  HOLDS("up to 0.20 s", "lag");
  FAILS("up to 0.19 s", "lag", "write 'up to about'");
  assert_fails("It is up to " CLAIM("0.03", "ratio[ratio=0.0321]"), "write 'up to about'");
  FIXES("up to ?.?? s", "lag", "up to 0.20 s");
  HOLDS("not 0.5 s", "lag");
  FAILS("exactly 0.192 s", "lag", "measures 0.1917 s");
  FAILS("not 0.19 s", "lag", "measures");
  FAILS("under five", "beads", "measures 5");
}

TEST(a_bound_that_is_unclear_fails) {
  FAILS("faster than 0.19 s", "lag", "cannot tell which way");
  FAILS("0.19 s or better", "lag", "cannot tell which way");
  FAILS("no seed is under 0.3 s", "lag", "cannot tell which way");
  FAILS("no seed is under 0.3 s", "lag < 0.3", "cannot tell which way");
  FAILS("less than a lag of 0.19 s", "lag", "is not understood");
  FAILS("under 0.19 ± 0.01 s", "lag", "both a bound and a ±");
  FAILS("not quite 0.2 s", "lag", "cannot tell which way");
  HOLDS("never reaches 0.3 s", "lag < 0.3");
  HOLDS("agrees to better than 0.3 s", "lag < 0.3");
  FAILS("better than 0.3 s", "lag < 0.3", "cannot tell which way");
}

TEST(a_loose_bound_is_understood_or_refused) {
  HOLDS("2 s tops", "lag");
  HOLDS("inferior to 2 s", "lag");
  FAILS("0.19 s tops", "lag", "measures");
  FAILS("superior to 0.2 s", "lag", "measures");

  static const char *const unread[] = {CLAIM("0.19 s max", "lag"), CLAIM("a ceiling of 0.19 s", "lag"),
                                       CLAIM("höchstens 0.19 s", "lag"), CLAIM("5 minimum", "beads"),
                                       CLAIM("5 beads, if not fewer", "beads")};
  for (size_t i = 0; i < FB_COUNT(unread); i++) assert_fails(unread[i], "is not understood");
  LEAVES("capped at 2 s", "lag");

  static const char *const plain[] = {CLAIM("a lag of about 0.19 s", "lag"), CLAIM("0.19 s later", "lag"),
                                      CLAIM("5 drops", "beads"), CLAIM("0.19 plus or minus 0.01 s", "lag")};
  for (size_t i = 0; i < FB_COUNT(plain); i++) assert_holds(plain[i]);
}

TEST(comparisons_are_true_or_false) {
  HOLDS("short", "lag < 1 and not (lag >= 1 or ratio != ratio)");
  HOLDS("equal", "0.1 + 0.2 == 0.3");
  HOLDS("so", "-2^2 == -4 and 2^3^2 == 512 and 8/4/2 == 1");
  FAILS("less", "0.3 < 0.1 + 0.2", "is false");
  FAILS("long", "lag > 1", "lag > 1 is false: lag measures 0.1917 s");
  FAILS("yes", "1 < 2 or 1 / 0 > 0", "1 / 0 is not finite");
}

TEST(a_comparisons_numbers_are_the_formulas) {
  HOLDS("over 20%", "ratio > 0.2");
  HOLDS("above −1", "ratio > -1");
  HOLDS("on 3 seeds at 2 m", "peak[seeds=1..3, radius=2] > 0");
  HOLDS("over 3 seeds", "peak[seeds=1..3] < 50");
  HOLDS("for radii between 1 and 3 m", "peak[radius=1:3:5] > 0");
  HOLDS("more than 2 times as far", "best_radius > 2 * radius");

  FAILS("over 90%", "ratio > 0.2", "90 %, which is not one of the numbers");
  FAILS("under 0.25 ms", "lag < 0.25", "not one of");
  FAILS("above 1", "ratio > -1", "not one of");
  FAILS("over 2 m", "best_radius > 2 * radius", "has no unit");
  FAILS("under 3", "ratio[seeds=1..3] < 50", "not what");
  FAILS("under 2 m", "radius[radius=1:3:3] < 50", "not what");
}

TEST(a_comparisons_direction_is_found_however_it_is_written) {
  HOLDS("under 0.3 s", "0.3 > lag");
  HOLDS("under 0.3 s", "not lag >= 0.3");
  HOLDS("under 0.3 s", "lag - 0.3 < 0");
  HOLDS("under 0.3 s", "lag <= 0.3");
  HOLDS("at most 5", "beads == 5");
  HOLDS("more than 10% smaller", "radius < (1 - 0.1) * best_radius");

  FAILS("over 0.3 s", "0.3 > lag", "not what");
  FAILS("over 0.3 s", "0.3 - lag > 0", "not what");
  FAILS("under 0.1 s", "not lag < 0.1", "not what");
  FAILS("under 5", "beads <= 5", "not what");
  FAILS("exactly 4", "beads > 4", "not what");
  FAILS("between 0.3 and 0.4 s", "lag < 0.3 and lag < 0.4", "not what");
  FAILS("under 0.3 s and over 0.2 s", "lag < 0.3 or lag > 0.2", "not what");
  HOLDS("under 0.3 s or over 0.4 s", "lag < 0.3 or lag > 0.4");
  assert_fails("It is " CLAIM("0.1 s", "lag > 0.1") " or less.", "not what");
  assert_fails("It is under " CLAIM("0.1 s", "lag > 0.1"), "not what");
}

TEST(number_words_count_where_they_are_quantities) {
  HOLDS("exactly five", "beads == 5");
  HOLDS("at least one bead", "beads > 0");
  HOLDS("they move as one", "lag < 1");
  HOLDS("two beads touch", "lag < 1");
  HOLDS("not one bead", "beads[beads=0] == 0");
  HOLDS("not zero", "lag > 0");
  HOLDS("falls to zero", "lag[lag=0] == 0");
  FAILS("falls to zero", "lag < 1", "not one of");

  FAILS("exactly zero", "lag > 0", "not what");
  FAILS("zero", "lag > 0", "with no relation");
  FAILS("under four at 2 m", "beads[radius=2] > 4", "not what");
  FAILS("four beads", "beads == 5", "not one of");
  FAILS("under two seconds", "lag < 1", "not one of");
}

TEST(words_with_no_number_follow_the_formulas_order) {
  HOLDS("smaller than the best", "radius < best_radius");
  HOLDS("no larger than the best", "radius < best_radius");
  HOLDS("less than a whole", "1 > ratio");
  HOLDS("exactly the same", "radius == radius");
  HOLDS("over the whole run", "radius < best_radius");

  FAILS("larger than the best", "radius < best_radius", "order of the words");
  FAILS("above the limit", "ratio < 1", "order of the words");
  FAILS("exactly the same", "radius < best_radius", "does not say 'exactly'");
}

#define STRUCK(text, formula) "~~" CLAIM(text, formula) "~~"

TEST(a_retraction_is_false_and_says_what_it_retracts) {
  assert_holds(STRUCK("long", "lag > 1") " " CLAIM("~~long~~", "lag > 1"));
  assert_holds(STRUCK("over 1 s", "lag > 1"));
  assert_holds("~" CLAIM("0.6", "ratio") " and ~" CLAIM("0.62", "ratio"));

  assert_fails("~~so " CLAIM("short", "lag < 1") "~~", "retracts 'short', but lag < 1 is true");
  assert_fails(STRUCK("under 1 s", "lag > 1"), "not what");
  assert_fails(STRUCK("at least 5", "beads > 5"), "not what");
  assert_fails(STRUCK("0.5", "ratio"), "a retraction must be a comparison");
  assert_fails(STRUCK("no", "pendulum.period[dynamics-off] > 1"), "period[dynamics-off] is not finite");
  assert_fails(STRUCK("big", "ratio[ratio=1:3:3] > 2"), "true at ratio=3");
}

RUN_TESTS(SENTENCES(a_bound_on_a_number_means_what_it_says), SENTENCES(a_bound_can_follow_its_number_or_have_two_sides),
          SENTENCES(exactly_is_not_rounded), SENTENCES(a_bound_that_is_unclear_fails),
          SENTENCES(a_loose_bound_is_understood_or_refused), SENTENCES(comparisons_are_true_or_false),
          SENTENCES(a_comparisons_numbers_are_the_formulas),
          SENTENCES(a_comparisons_direction_is_found_however_it_is_written),
          SENTENCES(number_words_count_where_they_are_quantities),
          SENTENCES(words_with_no_number_follow_the_formulas_order),
          SENTENCES(a_retraction_is_false_and_says_what_it_retracts))
