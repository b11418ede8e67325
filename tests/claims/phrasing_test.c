// Directions, factors, words next to the link, table labels, siunitx and placeholders.
#include "tests/claims/sentences.h"

#define STUDY "lab"
#define RATIO(value) "ratio[ratio=" #value "]"
#define CHANGE(value) "change[change=" #value "]"
#define GERMAN "---\nlang: de\n---\n"

TEST(a_direction_is_checked_against_a_signed_change) {
  static const char *const decreases[] = {"12% lower",
                                          "12% smaller than the control",
                                          "decreases by 12%",
                                          "falls 12%",
                                          "a 12% drop",
                                          "a decrease of 12%",
                                          "is down by 12%",
                                          "lower by about 12%",
                                          "12% below the control",
                                          "12 ± 1% narrower",
                                          "falls by more than 10%",
                                          "between 10 and 20% lower",
                                          "reduces the spread by only 12%"};
  for (size_t i = 0; i < FB_COUNT(decreases); i++) {
    assert_holds(test_format(CLAIM("%s", RATIO(-0.121)), decreases[i]));
    assert_holds(test_format(CLAIM("%s", "1 - " RATIO(0.879)), decreases[i]));
    assert_fails(test_format(CLAIM("%s", CHANGE(0.121)), decreases[i]), "opposite of");
    assert_fails(test_format(CLAIM("%s", RATIO(1.121) " - 1"), decreases[i]), "opposite of");
    assert_fails(test_format(CLAIM("%s", "abs(" RATIO(-0.121) ")"), decreases[i]), "remove abs()");
  }

  HOLDS("12% higher", CHANGE(0.121));
  HOLDS("0.19 s shorter", "-lag");
  HOLDS("5 °C colder", "-drop");
  HOLDS("no more than 10% lower", CHANGE(0.5));
  HOLDS("falls to 62%", "ratio");
  FAILS("12% higher", "1 - " RATIO(0.879), "opposite of");
  FAILS("0.19 s shorter", "lag", "opposite of");
  FAILS("−12% lower", RATIO(-0.121), "reverses its own direction");
  FAILS("less than 10% lower", CHANGE(0.5), "opposite of");
  FAILS("12% better", CHANGE(0.121), "cannot tell whether 'better'");
  FAILS("12% niedriger", CHANGE(0.121), "'niedriger' in");
}

TEST(a_factor_is_checked_against_a_ratio) {
  HOLDS("2.0 times smaller", RATIO(0.498));
  HOLDS("3 times larger", RATIO(3.02));
  HOLDS("falls by a factor of 2", RATIO(0.498));
  HOLDS("a twofold reduction", RATIO(0.498));
  HOLDS("2.0 ± 0.1 times smaller", RATIO(0.498) " ± 0.025");
  HOLDS("within a factor of 2", "ratio");
  HOLDS("twice as fast", "speed[speed=4.4] / speed");
  HOLDS("2 times faster", "lag[lag=0.096] / lag");

  FAILS("3 times smaller", RATIO(3.02), "opposite of");
  FAILS("threefold decrease", RATIO(3.02), "opposite of");
  FAILS("twice as small", RATIO(2), "opposite of");
  FAILS("0.5 times smaller", RATIO(0.498), "reverses its own direction");
  FAILS("within a factor of 2", RATIO(0.3), "measures");
  FAILS("twice as fast", "lag[lag=0.3834] / lag", "opposite of");
  FAILS("2 times faster", RATIO(2), "cannot tell whether 'faster'");
}

TEST(ratios_can_be_words) {
  HOLDS("twice", RATIO(2.01));
  HOLDS("half as large", RATIO(0.498));
  HOLDS("doubles", RATIO(2.1));
  HOLDS("more than twice", RATIO(3));
  HOLDS("two thirds", RATIO(0.67));
  HOLDS("a third smaller", RATIO(-0.33));
  HOLDS("half a metre", "radius");
  HOLDS("an order of magnitude", RATIO(12));
  HOLDS("two orders of magnitude smaller", RATIO(0.012));
  HOLDS("3 orders of magnitude", "log10(" RATIO(1100) ")");
  HOLDS("within an order of magnitude", RATIO(0.2));

  FAILS("twice", RATIO(1.5), "measures");
  FAILS("nearly twice", RATIO(2.3), "measures");
  FAILS("half", "ratio", "measures");
  FAILS("half", "radius", "with no unit");
  FAILS("an order of magnitude", RATIO(3), "measures");
  FAILS("an order of magnitude smaller", RATIO(12), "opposite of");
  assert_fails(CLAIM("3", RATIO(3.02)) " orders of magnitude", "log10");
}

TEST(trailing_zeros_are_not_significant_after_a_hedge) {
  HOLDS("about 190 ms", "lag");
  HOLDS("~190 ms", "lag");
  HOLDS("$\\tau \\approx 200\\,\\mathrm{ms}$", "lag");
  HOLDS("nearly 200 ms", "lag");
  HOLDS("about 1,500", RATIO(1520));
  HOLDS("1500 ± 200", "1520 ± 230");
  assert_holds("It is roughly " CLAIM("190 ms", "lag"));

  FAILS("190 ms", "lag", "measures");
  FAILS("about 180 ms", "lag", "measures");
  FAILS("about 0.20 s", "lag", "measures");
  FAILS("about 100", RATIO(60), "measures");
  FAILS("nearly 200", RATIO(240), "measures");
}

TEST(words_next_to_the_link_are_part_of_the_claim) {
  assert_holds("The lag is under " CLAIM("0.3 s", "lag") ", and never exceeds " CLAIM("0.2 s", "lag") ".");
  assert_holds("With no wind the lag stays below " CLAIM("0.3 s", "lag") ".");
  assert_holds("It decreases by " CLAIM("12%", RATIO(-0.121)) ", and is " CLAIM("12%", "1 - " RATIO(0.879)) " lower.");
  assert_holds("It agrees to within " CLAIM("0.20 s", "lag") ", or within about " CLAIM("0.19 s", "lag"));
  assert_fails("It agrees to within " CLAIM("0.19 s", "lag"), "round the number up, or write 'within about'");
  assert_fails("It is bounded above by " CLAIM("0.19 s", "lag"), "say 'at most'");
  assert_fails("It is ≤**" CLAIM("0.19 s", "lag") "**", "say 'at most'");
  assert_fails("It is −**" CLAIM("0.19 s", "lag") "**", "stands apart");
  assert_fails("It is " CLAIM("12%", RATIO(-0.121)) " significantly higher", "opposite of");
  assert_fails("It increased markedly, by " CLAIM("12%", RATIO(-0.121)), "opposite of");
  assert_fails("It is a " CLAIM("12%", CHANGE(0.121)) " relative risk reduction", "opposite of");
  assert_holds("It is a " CLAIM("12%", RATIO(-0.121)) " relative risk reduction");
  FAILS("within 0.19 s", "lag", "measures");
  assert_fails("The lag is under " CLAIM("0.19 s", "lag"), "say 'less than'");
  assert_fails("It is significant ($p <$ " CLAIM("0.03", RATIO(0.032)) ").", "measures 0.032");
  assert_fails("It is " CLAIM("0.2 s", "lag") " or more.", "measures");
  assert_fails("It is never " CLAIM("0.19 s", "lag"), "measures");
  assert_fails("It is not " CLAIM("under 0.3 s", "lag < 0.3"), "not what");
  assert_fails("There are over " CLAIM("5", "beads"), "measures");
  assert_fails("No run is slower than " CLAIM("0.19 s", "lag"), "cannot tell which way");
  assert_fails("It is rarely " CLAIM("under 0.3 s", "lag"), "cannot tell which way");
  assert_fails("It decreases by " CLAIM("12%", CHANGE(0.121)), "opposite of");
  assert_fails("It is " CLAIM("3", RATIO(3.02)) " times smaller", "opposite of");
  assert_fails(CLAIM("0.62", "ratio") " Prozent", "is not a unit");
}

TEST(words_that_only_introduce_a_value_are_no_bound) {
  assert_holds("It is shorter than the " CLAIM("0.19 s", "lag") " of the control.");
  assert_holds("It is " CLAIM("62%", CHANGE(0.62)) " higher than " CLAIM("0.19 s", "lag") ".");
  assert_holds("Over " CLAIM("5", "beads") " beads, it falls below " CLAIM("0.5 m", "radius") ".");
  assert_holds("Averaged over " CLAIM("25", "max(squares.side) ^ 2 / 1[m^2]") " runs, " CLAIM("62%", "ratio") " fall.");
  assert_holds("It does not fit " CLAIM("62%", "ratio") " of the runs.");
  assert_holds("Above " CLAIM("0.2 s", "lag") " the chain breaks.");
  assert_holds("It is 1 s, not " CLAIM("0.19 s", "lag") ", and does not move until " CLAIM("0.19 s", "lag"));
  assert_holds("It falls by " CLAIM("0.5 m", "radius") ", or by a factor of " CLAIM("4", "best_radius / radius"));
}

TEST(a_comparisons_number_needs_a_relation) {
  HOLDS("the energy drift stays below 0.5 s", "lag < 0.5");
  HOLDS("more than twice as large", "best_radius > 2 * radius");
  HOLDS("more than 2 times smaller", RATIO(0.3) " < 0.5");
  HOLDS("more than 10% lower", RATIO(-0.2) " < -0.1");
  HOLDS("more than 1 m longer", "best_radius > radius + 1[m]");
  HOLDS("within 0.05 of 0.6", "abs(ratio - 0.6) < 0.05");
  HOLDS("0.6 ± 0.05", "abs(ratio - 0.6) < 0.05");

  FAILS("0.5 s", "lag < 0.5", "with no relation");
  FAILS("a lag of 0.5 s", "lag < 0.5", "with no relation");
  FAILS("0.5 s", "lag[decay=0.5] < 0.5", "with no relation");
  FAILS("surpasses 0.5 s", "lag < 0.5", "not what");
  FAILS("mehr als 0.5 s", "lag < 0.5", "is not understood");
  FAILS("ten times larger", RATIO(1.5) " > ratio", "not one of");
  FAILS("orders of magnitude larger", RATIO(1.5) " > ratio", "no number to check");
  FAILS("half as large", RATIO(3) " > 1", "not one of");
  FAILS("3 times larger", "ratio[seeds=1..3] > 0", "not one of");
  FAILS("twice as large", "best_radius > 2 * radius", "with no relation");
  FAILS("more than 10% larger", "radius < (1 - 0.1) * best_radius", "says 10");
  FAILS("more than 2 times smaller", RATIO(3) " > 2", "not one of");
  FAILS("under 2", RATIO(3) " + 2 > 3", "says");
  FAILS("within 0.1 s", "-lag < 0.1", "not what");
  FAILS("under 0.3", "lag < 0.3", "with no unit");
}

#define TABLE(headings, rule, cells) "| " headings " |\n" rule "\n| " cells " |"
#define ROW(label, claim) TABLE("Quantity | Value", "|-|-|", label " | " claim)
#define COLUMN(heading, claim) TABLE(heading, "|---|", claim)

TEST(a_dimension_needs_a_unit_that_was_read) {
  FAILS("0.19", "lag", "with no unit, but lag is 0.1917 s");
  FAILS("16", "share", "with no unit");
  FAILS("0.62 Prozent", "ratio", "is not a unit");
  FAILS("0.62 Hundertstels", "ratio", "is not a count");
  FAILS("5 Tausend", "beads", "is not understood");
  HOLDS("zero", "lag[lag=0]");
  assert_holds(CLAIM("0.19", "lag") " of a second");

  assert_holds(ROW("Lag (ms)", CLAIM("192", "lag")));
  assert_holds(COLUMN("$\\tau$/ms", CLAIM("192", "lag")));
  assert_holds(COLUMN("$v$ / (m s$^{-1}$)", CLAIM("2.2", "speed")));
  assert_holds(COLUMN("Lag (mean, ms)", CLAIM("192", "lag")));
  assert_holds(COLUMN("Lag (10⁻³ s)", CLAIM("192", "lag")));
  assert_holds(COLUMN("Count (×10³)", CLAIM("1.52", RATIO(1520))));
  assert_holds(COLUMN("% of total", CLAIM("62", "ratio")));
  assert_holds(COLUMN("95% CI", CLAIM("0.62", "ratio")));
  assert_holds(COLUMN("$t/T$", CLAIM("0.62", "ratio")));
  assert_holds(TABLE("Name | Value | Unit", "|-|-|-|", "lag | " CLAIM("192", "lag") " | ms"));
  assert_holds(TABLE("Wind | Lag (ms)", "|-|-|", "2 m/s | " CLAIM("192", "lag")));
  assert_holds(TABLE("Step | Error", "|-|-|", "10⁻³ | " CLAIM("0.62", "ratio")));

  assert_fails(ROW("Lag (ms)", CLAIM("0.19", "lag")), "191.7 ms");
  assert_fails(ROW("2 m/s", CLAIM("0.19", "lag")), "with no unit");
  assert_fails(ROW("Share (%)", CLAIM("0.62", "ratio")), "62%");
  assert_fails(COLUMN("$\\tau$/ms", CLAIM("0.19", "lag")), "191.7 ms");
  assert_fails(COLUMN("Count (×10³)", CLAIM("1520", RATIO(1520))), "measures 1.52");
  assert_fails(COLUMN("Count ×10³", CLAIM("1520", RATIO(1520))), "cannot tell how the label");
  assert_fails(COLUMN("Anteil (Prozent)", CLAIM("0.62", "ratio")), "cannot tell how the label");
  assert_fails(COLUMN("Lag (ms)", CLAIM("0.62", "ratio")), "has no unit");
  assert_fails(TABLE("Name | Time (s)", "|-|-|", "Lag (ms) | " CLAIM("0.19", "lag")), "both s and ms");
}

TEST(a_table_has_the_labels_of_a_clinical_paper) {
  assert_holds(COLUMN("n (%)", CLAIM("5", "beads") " (" CLAIM("62", "ratio") ")"));
  assert_holds(COLUMN("Rate per 1,000", CLAIM("620", "ratio")));
  assert_holds(COLUMN("Lag", "(ms) |\n| " CLAIM("192", "lag")));

  assert_fails(COLUMN("n (%)", CLAIM("5", "beads") " (" CLAIM("0.62", "ratio") ")"), "62%");
  assert_fails(COLUMN("Rate per 1,000", CLAIM("0.62", "ratio")), "measures 620");
  assert_fails(COLUMN("Share", "(%) |\n| " CLAIM("0.62", "ratio")), "62%");
  assert_fails(COLUMN("Percentage", CLAIM("0.62", "ratio")), "cannot tell how the label");
  assert_fails(COLUMN("Count ('000)", CLAIM("5", "beads")), "cannot tell how the label");
}

TEST(a_power_of_ten_in_a_denominator_is_part_of_the_unit) {
  HOLDS("620 per 1,000", "ratio");
  HOLDS("62,000 cases per 100 000", "ratio");
  HOLDS("62,000 per 10⁵", "ratio * 100000");
  HOLDS("15.4 mmol/100 mL", "salt");
  assert_holds(CLAIM("620", "ratio") " deaths per 1,000 people");
  assert_holds(CLAIM("0.5 g", "dose") " per 100 mL of water");
  assert_holds(CLAIM("0.62", "ratio") " in 32 runs");
  assert_holds(CLAIM("5", "beads") "/100 beads");
  assert_holds(CLAIM("0.19 s", "lag") " per 100 steps");

  assert_fails(CLAIM("0.62", "ratio") " per 1,000", "measures 620");
  assert_fails(CLAIM("0.62", "ratio") " cases per 100,000", "measures 62000");
  assert_fails(CLAIM("0.62", "ratio") "/1000", "denominator that is not read");
  assert_fails(CLAIM("0.62", "ratio") " fewer deaths per 500", "denominator that is not read");
  assert_fails(CLAIM("0.62", "ratio") " people per million", "measures 620000");
  assert_fails(CLAIM("0.62", "ratio") " in 100", "denominator that is not read");
  assert_fails(CLAIM("0.62", "ratio") " cases in every thousand", "denominator that is not read");
  assert_fails(CLAIM("0.62", "ratio") " out of 5.", "denominator that is not read");
  assert_fails(CLAIM("0.6 g", "dose") " per 100 mL", "measures 0.512");
  assert_fails(CLAIM("0.5 m", "radius") " per second", "is in m");
  FAILS("154 mmol/100 mL", "salt", "measures 15.4");
}

TEST(a_ratio_a_relative_change_and_a_difference_are_told_apart) {
  HOLDS("28% lower", "lag[lag=0.138] / lag - 1");
  HOLDS("28% lower", "(lag[lag=0.138] - lag) / lag");
  HOLDS("72% of the control", "lag[lag=0.138] / lag");
  HOLDS("4 percentage points higher", "share[share=20] - share");

  FAILS("72% higher", "lag[lag=0.138] / lag", "is a ratio");
  FAILS("more than 50% higher", "lag[lag=0.138] / lag > 0.5", "is a ratio");
  FAILS("4% higher", "share[share=20] - share", "write 'percentage points'");
  FAILS("25 percentage points higher", "share[share=20] / share - 1", "is a relative change");
  FAILS("20 percentage points lower", "1 - share / share[share=20]", "is a relative change");
}

TEST(a_name_that_may_be_a_ratio_is_no_change) {
  FAILS("72% higher", RATIO(0.72), "may be a ratio");
  FAILS("72% higher", "exp(" RATIO(-0.3285) ")", "may be a ratio");
  FAILS("a third larger", RATIO(0.33), "may be a ratio");
  FAILS("no more than 10% lower", RATIO(0.5), "may be a ratio");
  FAILS("more than 50% higher", RATIO(0.72) " > 0.5", "may be a ratio");
  HOLDS("28% lower", RATIO(0.72) " - 1");
  HOLDS("72% higher", CHANGE(0.72));
}

#define RISE "lag[lag=2.4] - lag[lag=1]"
#define FALL "lag[lag=1] - lag[lag=2.4]"

TEST(a_direction_outside_the_link_is_checked_as_one_inside_it) {
  assert_holds("It is " CLAIM("4", "radius / best_radius") " times smaller.");
  assert_holds("It fell by " CLAIM("1.4 s", FALL) ", and rose by " CLAIM("1.4 s", RISE) ".");
  assert_holds("It is " CLAIM("2", "lag[lag=1] / lag[lag=2]") " times faster.");
  assert_fails("It is " CLAIM("4", "best_radius / radius") " times smaller.", "opposite of");
  assert_fails("It is " CLAIM("3", "log10(" RATIO(1000) ")") " orders of magnitude smaller.", "opposite of");
  assert_fails("It is " CLAIM("2", "lag[lag=2] / lag[lag=1]") " times faster.", "opposite of");
  assert_fails("It fell by " CLAIM("1.4 s", RISE), "opposite of");
  assert_fails("It is " CLAIM("1.4 s", RISE) " shorter.", "opposite of");
  assert_fails("It fell by " CLAIM("200 cm", "best_radius"), "opposite of");
  assert_fails("It fell by " CLAIM("1.4 s", "abs(" RISE ")"), "remove abs()");
}

TEST(above_and_a_parenthesis_give_a_change_its_direction) {
  static const char *const increases[] = {"It is %s above the control.", "It is higher (%s).",
                                          "It is higher than the control (%s).", "It increased (%s)."};
  for (size_t i = 0; i < FB_COUNT(increases); i++) {
    g_auto(GStrv) parts = g_strsplit(increases[i], "%s", 2);
    assert_holds(test_format("%s" CLAIM("12%%", RATIO(1.12) " - 1") "%s", parts[0], parts[1]));
    assert_fails(test_format("%s" CLAIM("12%%", "1 - " RATIO(0.88)) "%s", parts[0], parts[1]), "opposite of");
  }
  assert_fails("It is " CLAIM("1.4 s", RISE) " below the control.", "opposite of");
  assert_fails("It is " CLAIM("62%", "ratio") " above the control.", "may be a ratio");
  assert_fails("It is higher (" CLAIM("−12%", CHANGE(-0.12)) ").", "reverses its own direction");
  assert_holds("It is lower (" CLAIM("−12%", CHANGE(-0.12)) ").");

  assert_holds("It is lower (" CLAIM("62%", "ratio") " against 70%).");
  assert_holds("It lies " CLAIM("200 cm", "best_radius") " below the surface.");
}

TEST(a_predicate_with_no_number_must_agree_with_its_comparison) {
  static const char *const contradictions[] = {"significantly higher", "not lower", "increases with the load",
                                               "unchanged", "is the same as before"};
  for (size_t i = 0; i < FB_COUNT(contradictions); i++)
    assert_fails(test_format(CLAIM("%s", "lag[lag=0.1] < lag"), contradictions[i]), "does not say");
  assert_fails("It isn't " CLAIM("lower", "lag[lag=0.1] < lag"), "does not say");
  FAILS("positive", "-lag < 0", "does not say");

  FAILS("unchanged", "radius < best_radius", "write a == b");
  FAILS("the lag is unchanged", "lag[lag=0.1] / lag < 0.9", "write a == b");
  FAILS("unchanged", "abs(lag[lag=0.1] - lag) > 0.01", "write a == b");
  FAILS("unchanged", "abs(radius) < abs(best_radius)", "write a == b");
  FAILS("unchanged", "radius < best_radius and lag > 0", "write a == b");
  FAILS("unchanged", "radius == best_radius or lag > 0", "write a == b");
  FAILS("did not change", "radius < best_radius", "write a == b");
  FAILS("no change", "radius < best_radius", "write a == b");

  HOLDS("unchanged", "radius[radius=2] == best_radius and lag > 0");
  HOLDS("unchanged", "radius[radius=2] == best_radius");
  HOLDS("significantly lower", "lag[lag=0.1] < lag");
  HOLDS("more damping calms it", "lag[lag=0.1] < lag");
  HOLDS("it calms as the damping increases", "lag[lag=0.1] < lag");
  HOLDS("unchanged", "abs(lag[lag=0.19] - lag) < 0.01");
  assert_holds("It is not " CLAIM("higher", "lag[lag=0.1] < lag"));
}

TEST(siunitx_is_read) {
  HOLDS("$\\qty{2.2}{\\metre\\per\\second}$", "speed");
  HOLDS("$\\SI[per-mode=symbol]{7.9}{\\kilo\\meter\\per\\hour}$", "speed");
  HOLDS("$\\qty{2.2}{m.s^{-1}}$", "speed");
  HOLDS("$\\num{192}\\,\\si{\\ms}$", "lag");
  HOLDS("$\\qty{1.917e5}{\\micro\\second}$", "lag");
  HOLDS("$\\qty{101}{\\kilo\\newton\\per\\metre\\squared}$", "pressure");
  HOLDS("$\\qty{2500}{\\square\\centi\\metre}$", "radius^2");
  HOLDS("$\\qty{27}{\\degreeCelsius}$", "warmth");
  HOLDS("$\\qty{62}{\\percent}$", "ratio");
  HOLDS("$\\ang{30}$", "tilt");
  HOLDS("$\\qty{0,192}{\\second}$", "lag");
  HOLDS("$\\qty{0.192(3)}{\\second}$", "lag ± 0.003");
  HOLDS("$\\qty{1.92 +- 0.03 e-1}{\\second}$", "lag ± 0.003");
  HOLDS("$\\qtyrange{100}{300}{\\milli\\second}$", "lag[lag=0.1:0.3:3]");

  FAILS("$\\qty{2.2}{\\kilo\\metre\\per\\second}$", "speed", "measures 0.0022");
  FAILS("$\\qty{2.2}{\\metre\\per\\second\\squared}$", "speed", "is in m/s");
  FAILS("$\\num{1,200}$", RATIO(1200), "measures");
  FAILS("$\\ang{30}$", RATIO(30), "has no unit");
  FAILS("$\\qtyrange{100}{200}{\\milli\\second}$", "lag[lag=0.1:0.3:3]", "measures 300");
  FIXES("$\\qty{?}{\\metre}$", "-radius", "$\\qty{-0.500}{\\metre}$");
}

TEST(the_language_decides_what_a_comma_is) {
  assert_holds(GERMAN CLAIM("0,19 s", "lag") " " CLAIM("0.19 s", "lag") " " CLAIM("1,234", RATIO(1.234)));
  assert_holds(GERMAN CLAIM("1.234,5", RATIO(1234.5)) " " CLAIM("$0{,}19$ s", "lag"));
  assert_fails(GERMAN CLAIM("1,234", RATIO(1234)), "measures");
  assert_fails(GERMAN CLAIM("1.234", RATIO(1.234)), "is ambiguous");
  assert_fails("---\nlang: de-CH\n---\n" CLAIM("0,19 s", "lag"), "is ambiguous");
  assert_fixed(GERMAN CLAIM("? s", "lag"), GERMAN CLAIM("0,192 s", "lag"));
  assert_fixed(GERMAN CLAIM("0,25 s", "lag"), GERMAN CLAIM("0,19 s", "lag"));
}

TEST(a_placeholder_is_filled_in) {
  FAILS("? s", "lag", "'verify --fix' writes it");
  FIXES("? s", "lag", "0.192 s");
  FIXES("?.?? s", "lag", "0.19 s");
  FIXES("?? ms", "lag", "192 ms");
  FIXES("about ? ms", "lag", "about 190 ms");
  FIXES("? beads", "beads", "5 beads");
  FIXES("? Pa", "pressure", "101325 Pa");
  FIXES("?", RATIO(-2.414e-16), "−2.41×10⁻¹⁶");
  FIXES("$?$", RATIO(2.414e-16), "$2.41\\times10^{-16}$");
  FIXES("?% lower", RATIO(-0.121), "12.1% lower");
  FIXES("under ?.?? s", "lag", "under 0.20 s");
  FIXES("?–? ms", "lag[lag=0.1:0.3:3]", "100–300 ms");
  FIXES("? ± ? s", "lag ± 0.0042", "0.192 ± 0.004 s");
  FIXES("? ± ? s", "lag ± 0.0142", "0.192 ± 0.014 s");
  FIXES("? ± ?", "1520 ± 230", "1500 ± 200");
  FIXES("?(?) s", "lag ± 0.0042", "0.192(4) s");
  FIXES("? ± 0.01 s", "lag", "0.19 ± 0.01 s");

  LEAVES("?", "lag");
  LEAVES("?% lower", CHANGE(0.121));
  LEAVES("? ± ? s", "lag");
  LEAVES("? s", "lag[lag=0.1:0.3:3]");
  LEAVES("under ? s", "lag < 1");
  HOLDS("is it short?", "lag < 1");
}

RUN_TESTS(SENTENCES(a_direction_is_checked_against_a_signed_change), SENTENCES(a_factor_is_checked_against_a_ratio),
          SENTENCES(ratios_can_be_words), SENTENCES(trailing_zeros_are_not_significant_after_a_hedge),
          SENTENCES(words_next_to_the_link_are_part_of_the_claim),
          SENTENCES(words_that_only_introduce_a_value_are_no_bound), SENTENCES(a_comparisons_number_needs_a_relation),
          SENTENCES(a_dimension_needs_a_unit_that_was_read), SENTENCES(siunitx_is_read),
          SENTENCES(a_table_has_the_labels_of_a_clinical_paper),
          SENTENCES(a_power_of_ten_in_a_denominator_is_part_of_the_unit),
          SENTENCES(a_ratio_a_relative_change_and_a_difference_are_told_apart),
          SENTENCES(a_name_that_may_be_a_ratio_is_no_change),
          SENTENCES(a_direction_outside_the_link_is_checked_as_one_inside_it),
          SENTENCES(above_and_a_parenthesis_give_a_change_its_direction),
          SENTENCES(a_predicate_with_no_number_must_agree_with_its_comparison),
          SENTENCES(the_language_decides_what_a_comma_is), SENTENCES(a_placeholder_is_filled_in))
