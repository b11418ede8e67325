// Units against known values, as they are declared and as sentences write them.
#include "kit/units/reading.h"
#include "tests/support/support.h"

typedef struct {
  double value;
  const char *from;
  double expected;
  const char *to;
} equality;

static void assert_equalities(const equality *each) {
  for (; each->from; each++) {
    fb_conversion conversion;
    if (!fb_units_convert(each->from, each->to, &conversion)) fail_msg("%s is not %s", each->from, each->to);

    const double found = fb_converted(conversion, each->value);
    if (!(fabs(found - each->expected) <= 1e-9 * fabs(each->expected)))
      fail_msg("%g %s is %.12g %s", each->value, each->from, found, each->to);
  }
}

#define ASSERT_EQUALITIES(...) assert_equalities((const equality[]){__VA_ARGS__, {0}})

TEST(common_units_convert) {
  ASSERT_EQUALITIES({101325, "Pa", 101.325, "kPa"}, {1, "atm", 1013.25, "mbar"}, {760, "Torr", 1, "atm"},
                    {1, "mol/L", 1000, "mM"}, {1, "au", 149597870.7, "km"}, {1, "kpc", 648e6 / FB_PI, "AU"},
                    {1, "kcal/mol", 4.184, "kJ/mol"}, {1, "keV", 1.602176634e-16, "J"}, {1, "kWh", 3.6, "MJ"},
                    {1, "mph", 0.44704, "m/s"}, {1, "knots", 1.852, "km/h"}, {1, "nmi", 1852, "m"}, {1, "Å", 100, "pm"},
                    {1, "µm", 1, "μm"}, {1, "kΩ", 1000, "ohms"}, {1, "T", 1e4, "G"}, {1, "MB", 8e6, "bits"},
                    {1, "in", 2.54, "cm"}, {1, "turns", 360, "°"}, {50, "%", 0.5, ""}, {1, "dB", 1, "decibels"},
                    {1, "kNm", 1, "kJ"}, {2, "M☉", 2, "solar masses"}, {1, "-", 100, "%"}, {1, "dam", 10, "m"},
                    {1, "mg", 1e-6, "kg"});
}

TEST(a_year_is_julian) {
  ASSERT_EQUALITIES({1, "yr", 365.25, "days"}, {1, "Myr", 1e6, "years"}, {1, "year", 12, "months"},
                    {1, "ly/yr", 299792458, "m/s"}, {2, "centuries", 200, "yr"});
}

TEST(compounds_have_many_spellings) {
  static const char *const spellings[] = {"m/s^2",
                                          "m/s²",
                                          "m s⁻²",
                                          "m s-2",
                                          "m/s/s",
                                          "m·s^-2",
                                          "m.s-2",
                                          "m*s**-2",
                                          "m/s2",
                                          "N/kg",
                                          "m / s^(2)",
                                          "(m/s)/s",
                                          "\\mathrm{m\\,s^{-2}}",
                                          "metres per second squared",
                                          "Meters per second per second"};
  for (size_t i = 0; i < FB_COUNT(spellings); i++) ASSERT_EQUALITIES({1, spellings[i], 100, "cm/s²"});

  ASSERT_EQUALITIES({1, "W/m·K", 1, "W/(m K)"}, {1, "V/√Hz", 1, "V s^(1/2)"}, {1, "square metres", 1e4, "cm²"},
                    {1, "1/s", 60, "per minute"}, {1, "light years", 1, "ly"}, {1, "newton-metres", 1, "J"});
}

TEST(a_temperature_has_an_offset_and_its_difference_has_none) {
  ASSERT_EQUALITIES({300, "K", 26.85, "°C"}, {100, "degrees Celsius", 212, "°F"}, {-40, "degF", -40, "℃"},
                    {5, "ΔK", 9, "°F"}, {5, "°C/s", 300, "K/min"}, {1, "mK", -273.149, "°C"});
}

TEST(hertz_count_turns_and_not_radians) {
  ASSERT_EQUALITIES({1, "Hz", 1, "1/s"}, {1, "Hz", 60, "rpm"}, {60, "rpm", 2 * FB_PI, "rad/s"},
                    {1, "kHz", 1000, "cycles per second"});
}

TEST(a_studys_own_word_composes) {
  ASSERT_EQUALITIES({1, "sweeps", 1, "sweep"}, {1, "1/sweeps", 1, "per sweep"}, {1, "km/sweep", 1000, "m sweeps⁻¹"},
                    {1, "bodies", 1, "body"}, {1, "units/s", 60, "units/min"}, {1, "pitch²", 1, "pitches^2"});
}

TEST(unlike_things_do_not_convert) {
  static const char *const pairs[][2] = {{"Hz", "rad/s"},    {"1/s", "rad/s"}, {"rad", ""},     {"dB", ""},
                                         {"dB", "dBm"},      {"sweeps", "s"},  {"sweeps", ""},  {"sweeps", "beads"},
                                         {"units", "cd/m²"}, {"grains", "kg"}, {"chains", "m"}, {"ms", "mS"},
                                         {"ticks", "s"},     {"kpa", "Pa"},    {"a.u.", "au"},  {"ksweeps", "sweeps"},
                                         {"K", "°"},         {"Δm", "m"}};
  for (size_t i = 0; i < FB_COUNT(pairs); i++) {
    fb_conversion conversion;
    if (fb_units_convert(pairs[i][0], pairs[i][1], &conversion)) fail_msg("%s is %s", pairs[i][0], pairs[i][1]);
  }
}

TEST(a_tick_is_the_runs_step) {
  const fb_tick_size tick = {.length = 0.001, .unit = fb_unit_declared("yr")};
  const fb_unit ticks = fb_unit_declared("ticks");
  const fb_unit days = fb_unit_declared("days");

  fb_conversion conversion;
  assert_true(fb_unit_conversion(&ticks, &days, &tick, &conversion));
  assert_near(conversion.scale, 0.36525, 1e-15);
}

// Each text has a '|' where its unit ends.
static void assert_units_end(const fb_lexicon *lexicon, const char *const *texts) {
  for (; *texts; texts++) {
    g_autoptr(GString) text = g_string_new(*texts);
    g_string_replace(text, "|", "", 1);

    const size_t length = fb_unit_in_prose(text->str, lexicon);
    if (length != strcspn(*texts, "|")) fail_msg("in '%s' the unit is '%.*s'", *texts, (int)length, text->str);
  }
}

#define ASSERT_UNITS_END(lexicon, ...) assert_units_end(lexicon, (const char *const[]){__VA_ARGS__, NULL})

TEST(a_unit_ends_where_the_sentence_goes_on) {
  ASSERT_UNITS_END(NULL, " s| later", " s| in all", " m| bar", "°| turn", "-second| gust", " m s⁻¹|, so", "%|-30%",
                   " kilometres an hour| or so", " m| a side", " m| per blade", " million years| ago", " 1/s|.",
                   " s|. A", " (ms)| and", " per cent| of", "\u00a0°C|", "\\,\\mathrm{ms|}", " <b>kPa|</b>", " N m| on",
                   " hour| day", " Seconds|", " kilowatt hours|", " m<sup>2|</sup>");
}

TEST(prose_is_no_unit) {
  ASSERT_UNITS_END(NULL, "| in a row", "| a day", "| at most", "| as before", "| are left", "| units", "| rods",
                   "| bars", "| pm", "|d", "|b", "| turns", "| million", "| degrees of freedom", "| Newton wrote",
                   "| (second run)", "|\ns", "| sweeps", "| cats", "|-fold", "| per blade", "|", "| \xff");
}

TEST(a_lexicon_brings_a_studys_words) {
  g_autoptr(fb_lexicon) lexicon = fb_lexicon_new();
  fb_lexicon_add(lexicon, "1/sweeps");
  fb_lexicon_add(lexicon, "lattice units");
  fb_lexicon_add(lexicon, "m of water");
  fb_lexicon_add(lexicon, "a.u.");

  ASSERT_UNITS_END(lexicon, " sweeps| later", " sweep|", " m per sweep|", " lattice unit|", " m of water|", "| of them",
                   " a.u.| high", "| sweepstakes", " m| sweep");
}

TEST(units_are_named_and_set_in_latex) {
  const fb_unit unit = fb_unit_declared("kg m^2 s-1 K-1");
  assert_string_equal(fb_unit_name(&unit), "kg·m²/(s·K)");

  static const char *const cases[][2] = {{"", ""},
                                         {"%", "\\%"},
                                         {"°C", "\\,\\ensuremath{^\\circ}C"},
                                         {"m/s^2", "\\,m/s\\ensuremath{^2}"},
                                         {"µm s⁻¹", "\\,\\ensuremath{\\mu}m s\\ensuremath{^{-1}}"},
                                         {"\\a_{b}^", "\\,\\textbackslash{}a\\_\\{b\\}\\textasciicircum{}"}};
  for (size_t i = 0; i < FB_COUNT(cases); i++)
    assert_string_equal(test_keep(fb_unit_latex(cases[i][0]), g_free), cases[i][1]);
}

RUN_TESTS(CASE(common_units_convert), CASE(a_year_is_julian), CASE(compounds_have_many_spellings),
          CASE(a_temperature_has_an_offset_and_its_difference_has_none), CASE(hertz_count_turns_and_not_radians),
          CASE(a_studys_own_word_composes), CASE(unlike_things_do_not_convert), CASE(a_tick_is_the_runs_step),
          CASE(a_unit_ends_where_the_sentence_goes_on), CASE(prose_is_no_unit), CASE(a_lexicon_brings_a_studys_words),
          CASE(units_are_named_and_set_in_latex))
