// How a claim's number is read. The pendulum's `seconds` and `plain` measure whatever `value` is: 0.2083.
#include "tests/claims/sentences.h"

#define STUDY "pendulum"

TEST(precision_comes_from_the_digits_written) {
  HOLDS("0.21", "plain");
  HOLDS("0.2", "plain");
  HOLDS("0.20830", "plain");
  HOLDS(".21", "plain");
  FAILS("0.20", "plain", "1:2: text says 0.20, but plain measures 0.208\n");
  FAILS("0.210", "plain", "measures 0.2083");

  assert_holds(CLAIM("0.2", "0.25") CLAIM("0.3", "0.25") CLAIM("0.14", "0.145") CLAIM("0.15", "0.145"));
  FAILS("0.2", "0.2501", "measures 0.25");
  FAILS("1,200", "1230", "measures");
  FAILS("2.4×10⁻¹⁵", "2.46e-15", "measures");
}

TEST(numbers_have_many_notations) {
  HOLDS("−0.3", "-0.3");
  HOLDS("-0.3", "-0.3");
  HOLDS("&minus;0.3", "-0.3");
  HOLDS("+0.3", "0.3");
  FAILS("0.3", "-0.3", "measures -0.3");
  FAILS("‑0.21", "plain", "measures");

  HOLDS("1,200", "1200.4");
  HOLDS("1\u202f200", "1200");
  HOLDS("1 243", "1243");
  HOLDS("−1 234 567.5", "-1234567.5");
  FAILS("1 243", "243", "measures 243");
  FAILS("1 24", "124", "several numbers");
  FIXES("1 243", "12430", "12 430");
  assert_holds("---\nlang: fr\n---\n" CLAIM("1 243,5", "1243.5") " " CLAIM("1 243", "1243"));
  HOLDS("1,234,567.5", "1234567.5");
  HOLDS("2.4e-15", "2.44e-15");
  HOLDS("2.4×10⁻¹⁵", "2.36e-15");
  HOLDS("2.4 × 10^3", "2400");
  HOLDS("10⁻³", "0.001");
  HOLDS("2.1×10<sup>−1</sup>", "plain");
  HOLDS("10<sup>3</sup>", "1000");
  FAILS("10<sup>3</sup>", "103", "measures 103");

  HOLDS("$2.4\\times10^{-15}$", "2.4e-15");
  HOLDS("$1{,}200$", "1200");
  HOLDS("$\\tau_{2} \\approx0.21$", "plain");
  HOLDS("**0.21**", "plain");
  HOLDS("about *0.21* of it", "plain");
  assert_holds("約" CLAIM("0.21", "plain") "です");
  assert_holds("**" CLAIM("`0.21`", "plain") "**");
}

TEST(a_number_that_is_unclear_fails) {
  FAILS("0,21", "plain", "'0,21' is ambiguous");
  FAILS("0,208", "plain", "ambiguous");
  FAILS("1.2.3", "plain", "ambiguous");
  FAILS("1½", "1.5", "ambiguous");
  FAILS("a little", "plain", "holds no number");
  FAILS("0.1 to 0.21", "plain", "several numbers");
  FAILS("0.1-0.21", "plain", "several numbers");
}

TEST(numbers_can_be_words) {
  HOLDS("five", "5");
  HOLDS("Twenty", "20");
  HOLDS("twenty-one swings", "21");
  HOLDS("two seconds", "period");
  HOLDS("three million", "3.2e6");
  HOLDS("fivefold", "5");
  HOLDS("one of 840", "840");
  FAILS("five", "6", "measures 6");
  FAILS("twenty-one", "20", "measures 20");
  FAILS("two minutes", "period", "measures 0.033");

  FAILS("zero", "plain", "measures 0.208");
  HOLDS("about zero", "plain");
  FAILS("one third", "1", "measures 1");
  FAILS("two and a half", "2", "is not a unit");
  assert_fails(CLAIM("two", "2") "-thirds", "is not a unit");
  assert_fails("twenty-" CLAIM("one", "1"), "lies outside");
}

TEST(the_number_checked_is_the_number_seen) {
  assert_fails("So −" CLAIM("0.21", "plain"), "lies outside");
  assert_fails("So 1" CLAIM("0.21", "plain"), "lies outside");
  assert_fails(CLAIM("0.21", "plain") "×10⁻³", "lies outside");
  assert_fails(CLAIM("0.21", "plain") " $\\times 10^{-3}$", "lies outside");
  assert_fails(CLAIM("0.2", "plain") "9", "lies outside");
  assert_fails(CLAIM("(0.21 ± 0.01)", "plain") "×10³", "lies outside");
  assert_holds("0.1–" CLAIM("0.21", "plain") ", 1 s–" CLAIM("0.21", "plain") ". - " CLAIM("0.21", "plain") ".");
}

TEST(what_scales_a_number_is_not_passed_over) {
  FAILS("840k", "840", "'k', is not a unit");
  FAILS("840 k", "840", "'k', is not a unit");
  FAILS("5B", "5", "in B");
  FAILS("840M", "840", "in M");
  FAILS("0.62π", "0.62", "'π', is not a unit");
  FAILS("$0.62\\pi$", "0.62", "'π', is not a unit");
  FAILS("0.62 × pi", "0.62", "is not a unit");
  FAILS("5²", "5", "is not a unit");
  FAILS("2^10", "2", "is not a unit");
  FAILS("3 tenths", "3", "is not a unit");
  FAILS("3 quadrillion", "3", "is not a unit");
  FAILS("3 wt%", "3", "is not a unit");
  FAILS("√2", "2", "an expression");
  FAILS("$\\sqrt{2}$", "2", "an expression");
  FAILS("π/2", "2", "is not understood");
  FAILS("twice 0.21", "plain", "several numbers");
  assert_fails(CLAIM("840", "840") "k", "is not a unit");

  HOLDS("3×", "3");
  HOLDS("3x", "3");
  HOLDS("3rd", "3");
  HOLDS("100-fold", "100");
  HOLDS("2.1σ", "2.1");
  assert_holds(CLAIM("3", "3") "/" CLAIM("5", "5"));
}

TEST(a_sign_set_apart_still_counts) {
  FAILS("− 0.21", "plain", "stands apart");
  FAILS("- 0.21", "plain", "is not understood");
  FAILS("about Minus 0.21", "plain", "stands apart");
  FAILS("negative\u00a00.21", "plain", "stands apart");
  FAILS("above minus 0.1", "plain > 0.1", "stands apart");
  assert_fails("It is minus " CLAIM("0.21", "plain"), "stands apart");
  assert_fails("It is minus " CLAIM("about 0.21", "plain"), "stands apart");
  assert_fails("It is − " CLAIM("0.21", "plain"), "stands apart");

  assert_holds("its terminus " CLAIM("0.21", "plain"));
  assert_holds("It is so, plus or minus " CLAIM("0.21", "plain") ", or +/− " CLAIM("0.21", "plain"));
  assert_holds(CLAIM("1", "1") " − " CLAIM("0.21", "plain"));
}

#define OVER_THREE(unit) "mean(" unit "[value=1:3:3]) ± sd(" unit "[value=1:3:3])"

TEST(an_uncertainty_has_many_notations) {
  HOLDS("2.0 ± 1.0", OVER_THREE("plain"));
  HOLDS("2.0 +/- 2.5 s", "mean(seconds[value=1:3:3]) +/- ci95(seconds[value=1:3:3])");
  HOLDS("2.0 s ± 1000 ms", OVER_THREE("seconds"));
  HOLDS("0.299(2)", "0.299 ± 0.002");
  HOLDS("0.299(12)", "0.299 ± 0.012");
  HOLDS("12.3(1.2)", "12.3 ± 1.2");
  HOLDS("2.99(2)e-1", "0.299 ± 0.002");
  HOLDS("2.00(100)×10³ ms", OVER_THREE("seconds"));
  HOLDS("(2.99 ± 0.02)×10⁻¹", "0.299 ± 0.002");
  HOLDS("$0.299 \\pm 0.002$", "0.299 ± 0.002");
  HOLDS("$(2.0 \\pm 1.0) \\times 10^{3}\\,\\mathrm{ms}$", OVER_THREE("seconds"));

  FAILS("2.0 ± 1.1", "2 ± 1", "but 1 measures 1");
  FAILS("0.299(3)", "0.299 ± 0.002", "measures 0.002");
  FAILS("(2.99 ± 0.02)×10⁻²", "0.299 ± 0.002", "measures 0.299");
  FAILS("2.0(10) ms", OVER_THREE("seconds"), "measures 2000 ms");
  FAILS("2.0", "2 ± 1", "the formula has a ±");
  FAILS("2.0 ± 1.0 s", "period ± length", "is in m");
}

TEST(an_uncertainty_in_the_text_alone_is_a_tolerance) {
  HOLDS("0.25 ± 0.05 s", "seconds");
  HOLDS("0.2 s ± 9 ms", "seconds");
  HOLDS("0.2 s ± 5%", "seconds");
  HOLDS("0.3 ± 0.1", "0.2");
  HOLDS("0.21(1) s", "seconds");
  HOLDS("(210 ± 5) ms", "seconds");

  FAILS("0.25 ± 0.04 s", "seconds", "measures 0.208 s");
  FAILS("0.2 s ± 8 ms", "seconds", "measures");
  FAILS("(0.21 ± 0.01) ms", "seconds", "measures 208");
  FAILS("0.2 s ± 1 m", "seconds", "mixes s with m");
  FAILS("0.2 s ± 1 frame", "seconds", "'frame' in");
}

TEST(one_given_covers_several_numbers) { HOLDS("0.21 s, 3 m and 1,5 frames", "given"); }

RUN_TESTS(SENTENCES(precision_comes_from_the_digits_written), SENTENCES(numbers_have_many_notations),
          SENTENCES(a_number_that_is_unclear_fails), SENTENCES(numbers_can_be_words),
          SENTENCES(the_number_checked_is_the_number_seen), SENTENCES(what_scales_a_number_is_not_passed_over),
          SENTENCES(a_sign_set_apart_still_counts), SENTENCES(an_uncertainty_has_many_notations),
          SENTENCES(an_uncertainty_in_the_text_alone_is_a_tolerance), SENTENCES(one_given_covers_several_numbers))
