// Units in sentences and through formulas.
#include "tests/claims/sentences.h"

#define STUDY "lab"

TEST(a_unit_converts_or_fails) {
  HOLDS("101 kPa", "pressure");
  HOLDS("1.00 atm", "pressure");
  HOLDS("228 million km", "orbit");
  HOLDS("1.52 astronomical units", "orbit");
  HOLDS("154 mM", "salt");
  HOLDS("154 mol m⁻³", "salt");
  HOLDS("12 decibels", "gain");
  HOLDS("7.9 kilometres an hour", "speed");
  HOLDS("192\u00a0Milliseconds", "lag");
  HOLDS("0.19s", "lag");
  HOLDS("0.19 seconds later", "lag");
  HOLDS("0.16", "share / 1");
  HOLDS("16 per cent", "share");
  HOLDS("62%", "ratio");

  FAILS("101 Pa", "pressure", "measures 101325 Pa");
  FAILS("0.19 years", "lag", "measures 6.07e-09 years");
  FAILS("0.19 K", "lag", "in K, but lag is in s");
  FAILS("0.19 m/s²", "lag", "is in s");
  FAILS("19%", "lag", "is in s");
  FAILS("0.62 s", "ratio", "has no unit");
  FAILS("1200%", "gain", "is in dB");
  FAILS("0.62 million", "ratio", "measures");
}

TEST(the_word_after_a_number_must_be_its_unit) {
  FAILS("0.19 frames", "lag", "'frames' is not a unit");
  FAILS("101325 kpa", "pressure", "'kpa' is not a unit");
  FAILS("0.5 in total", "radius", "with no unit");
  FAILS("0.5 m/blade", "radius", "goes on with '/blade'");
  FAILS("0.19 ss", "lag", "is not a unit");
  FAILS("under 0.3 frames", "lag < 0.3", "'frames' is not a unit");
  FAILS("0.19 €", "lag", "'€' is not a unit");
  FAILS("0.19 (frames)", "lag", "is not a unit");
  FAILS("(0.19) ms", "lag", "measures 191.7 ms");
  FAILS("0.19秒", "lag", "is not a unit");

  HOLDS("5 beads", "beads");
  HOLDS("5 turns", "beads");
  HOLDS("5 degrees of freedom", "beads");
  HOLDS("19.7 in", "radius");
  HOLDS("0.19 s per swing", "lag");
  assert_holds(CLAIM("0.5 m", "radius") " bar");
}

TEST(a_unit_counts_however_it_is_set) {
  HOLDS("$192\\,\\mathrm{ms}$", "lag");
  HOLDS("$2.2\\ \\mathrm{m\\,s^{-1}}$", "speed");
  HOLDS("$62\\%$", "ratio");
  HOLDS("$30^\\circ$", "tilt");
  HOLDS("$27\\,^{\\circ}\\mathrm{C}$", "warmth");
  HOLDS("2.2 m s-1", "speed");
  HOLDS("2 1/s", "beat");

  FAILS("$0.19\\text{ ms}$", "lag", "measures 191.7 ms");
  FAILS("0.19 us", "lag", "191700 us");
  FAILS("0.5 m^2", "radius", "in m^2");
  FAILS("0.5 m<sup>2</sup>", "radius", "in m^2");
  FAILS("0.19‑ms", "lag", "191.7 ms");
  FAILS("0.19&ensp;ms", "lag", "191.7 ms");
  FAILS("0.19 (ms)", "lag", "measures 191.7");
}

TEST(a_unit_after_the_link_counts) {
  assert_holds(CLAIM("192", "lag") " ms, or " CLAIM("192", "lag") " (ms), or " CLAIM("2", "beat") " 1/s");
  assert_fails(CLAIM("0.19", "lag") " ms", "measures 191.7 ms");
  assert_fails(CLAIM("0.19 ", "lag") "ms", "measures 191.7 ms");
  assert_fails(CLAIM("0.19", "lag") " sweeps", "is in s");
  assert_fails(CLAIM("0.5 m", "radius") "/s", "is in m");
  assert_fails(CLAIM("0.5 m", "radius") "m", "measures 500 mm");
  assert_fails(CLAIM("0.5 m", "radius") " per second", "is in m");

  assert_holds(CLAIM("5", "beads") " in all, " CLAIM("5", "beads") " a side, " CLAIM("5", "beads") " at rest");
  assert_fails(CLAIM("0.5", "radius") " in all", "with no unit");
  assert_holds(CLAIM("0.62", "ratio") " as before, and " CLAIM("0.5 m", "radius") " a second time");
  assert_holds(CLAIM("0.62", "ratio") " (second run), " CLAIM("62%", "ratio") " per year");
}

TEST(the_ends_of_a_range_share_a_unit) {
  assert_holds(CLAIM("192", "lag") "–" CLAIM("383 ms", "lag + lag") ", " CLAIM("62", "ratio") " to 70%");
  assert_holds(CLAIM("0.62", "ratio") " and 30%, " CLAIM("0.62", "ratio") " to 3 s");
  assert_holds(CLAIM("192", "lag") " ± " CLAIM("19 ms", "lag / 10"));
  assert_fails(CLAIM("0.19", "lag") "–300 ms", "measures 191.7 ms");

  HOLDS("between 100 and 300 ms", "lag > 0.1 and lag < 0.3");
  HOLDS("60%–70%", "ratio > 0.6 and ratio < 0.7");
  FAILS("200–300 ms", "lag > 0.1 and lag < 0.3", "says 200 ms, which is not");
  FAILS("between 0.1 and 300 ms", "lag > 0.1 and lag < 0.3", "says 0.1 ms, which is not");
}

#define CELL(heading, claim) "| run | " heading " |\n|---|---|\n| a | " claim " |"

TEST(a_cell_is_in_the_unit_of_its_heading) {
  assert_holds(CELL("lag (ms)", CLAIM("192", "lag")));
  assert_holds(CELL("lag in ms", CLAIM("192 ± 1", "lag")));
  assert_holds(CELL("lag (ms)", CLAIM("0.19 s", "lag")));
  assert_fails(CELL("lag (mean)", CLAIM("0.19", "lag")), "with no unit");
  assert_holds(CELL("ratio, %", CLAIM("62", "ratio")));
  assert_fails(CELL("lag [ms]", CLAIM("0.19", "lag")), "measures 191.7 ms");
  assert_fails(CELL("lag (m)", CLAIM("0.19", "lag")), "is in s");

  static const char *const rules[] = {"|-|-|", "|:-|-:|", "| - | - |", "|--|:-:|"};
  for (size_t i = 0; i < FB_COUNT(rules); i++) {
    assert_holds(test_format("| run | lag (ms) |\n%s\n| a | " CLAIM("192", "lag") " |", rules[i]));
    assert_fails(test_format("| run | lag (ms) |\n%s\n| a | " CLAIM("0.19", "lag") " |", rules[i]), "191.7 ms");
  }
}

TEST(a_studys_own_unit_matches_itself) {
  HOLDS("1,200 sweeps", "settling");
  HOLDS("1,200-sweep", "settling");
  HOLDS("1.2 thousand sweeps", "settling");
  HOLDS("0.25 per sweep", "rate");
  HOLDS("4 sweeps", "1 / rate");
  HOLDS("300", "rate * settling");
  HOLDS("5 sweeps", "beads");

  HOLDS("$19.50", "price");
  HOLDS("$1.2 million", "price[price=1.2e6]");
  FAILS("€19.50", "price", "is in $");
  FAILS("1,200 steps", "settling", "not a unit");
  FAILS("1,200 s", "settling", "is in sweeps");
  FAILS("0.25 sweeps", "rate", "is in 1/sweeps");
  FAILS("1,200 sweeps per second", "settling", "is in sweeps");
}

TEST(a_tick_is_the_step_of_the_claims_runs) {
  HOLDS("100 ticks", "duration");
  HOLDS("1,000 ticks", "duration[dt=0.001]");
  HOLDS("3.6525 days", "dt");
  HOLDS("25 ticks", "pendulum.seconds");
  HOLDS("0.5 s", "pendulum.blow_up[blow_up=60]");
  FAILS("100 ticks", "max(duration[dt=0.01,0.1])", "ticks of different lengths");
  FAILS("100 ticks", "duration + duration[dt=0.1]", "ticks of different lengths");
}

TEST(temperatures_have_offsets_and_their_differences_do_not) {
  HOLDS("27 °C", "warmth");
  HOLDS("68 °F", "room");
  HOLDS("293 kelvin", "room");
  HOLDS("7 °C", "warmth - room");
  HOLDS("7 K", "warmth - room");
  HOLDS("9 °F", "rise");
  HOLDS("298 K", "room + rise");
  HOLDS("288 K", "room - rise");
  HOLDS("298 K", "(room + room[room=30]) / 2");
  HOLDS("27.0 ± 1.0 °C", "mean(warmth[warmth=299.15:301.15:3]) ± sd(warmth[warmth=299.15:301.15:3])");
  HOLDS("26 °C ± 2 K", "warmth");
  HOLDS("warmer", "warmth > room");
  HOLDS("above 25 °C", "warmth > 298.15");
  HOLDS("within 8 °C", "abs(warmth - room) < 8");
  HOLDS("346 Pa/K", "pressure / (room - 0[K])");

  FAILS("300 °C", "warmth", "measures 27");
  FAILS("5 °C", "drop", "declare its unit as ΔK");
  FAILS("24 °C ± 2 K", "warmth", "measures 27");
  FAILS("5066", "pressure / room", "whose zero is arbitrary");
  FAILS("25 °C", "room + drop", "may be a difference");
  FAILS("warmer", "warmth - 20 > room", "may be a difference");
}

TEST(hertz_are_not_radians_a_second) {
  HOLDS("120 rpm", "beat");
  HOLDS("57.3 rpm", "spin");
  HOLDS("0.5 s", "1 / beat");
  HOLDS("12.6 rad/s", "2 * pi * beat");
  HOLDS("0.95 Hz", "spin / (2 * pi)");
  HOLDS("1.05 s", "2 * pi / spin");
  HOLDS("3 m/s", "spin * radius");
  HOLDS("66°", "spin * lag");

  FAILS("2 rad/s", "beat", "is in Hz");
  FAILS("6 Hz", "spin", "is in rad/s");
  FAILS("12 Hz", "2 * spin", "is in rad/s");
  FAILS("faster", "spin > beat", "mixes rad/s with Hz");
}

TEST(products_carry_their_units) {
  HOLDS("42 cm", "speed * lag");
  HOLDS("0.42 m", "speed * lag");
  HOLDS("383 ms", "2 * lag");
  HOLDS("−383 ms", "-(lag + lag)");
  HOLDS("292 ms", "abs(lag + 0.1)");
  HOLDS("2,500 cm²", "radius ^ 2");
  HOLDS("50 cm", "sqrt(radius * radius)");
  HOLDS("25%", "radius / best_radius");
  HOLDS("8 cm", "share * radius");
  HOLDS("25 kN", "pressure * radius^2");

  FAILS("0.42 s", "speed * lag", "is in m");
  FAILS("0.38 ms", "2 * lag", "measures 383.4 ms");
  FAILS("42%", "speed * lag", "is in m");
  FAILS("0.7", "lag + radius", "mixes s with m");
  FAILS("less", "speed * lag < speed", "mixes m with m/s");
  FAILS("less", "lag < ratio", "mixes s with a pure number");
  FAILS("1", "radius ^ seed[seeds=1..2]", "no one unit");
}

TEST(a_bare_constant_may_stand_for_a_quantity) {
  HOLDS("longer", "pendulum.period > 2 * pi * sqrt(pendulum.length / 9.81)");
  HOLDS("within 5 ms", "abs(pendulum.period - 2 * pi * sqrt(pendulum.length / 9.81)) < 0.005");
  FAILS("1.42", "2 * pi * sqrt(radius / 9.81)", "as in 9.81[m/s^2]");
  FAILS("1.42 s", "2 * pi * sqrt(radius / 9.81)", "as in 9.81[m/s^2]");
  HOLDS("1.42 s", "2 * pi * sqrt(radius / 9.81[m/s^2])");
  HOLDS("under 0.2 s", "lag < 200[ms]");
  FAILS("so", "lag < 200[m]", "mixes s with m");
}

TEST(a_conversion_by_hand_is_not_done_twice) {
  HOLDS("101 kPa", "pressure / 1000");
  HOLDS("27 °C", "warmth - 273.15");
  HOLDS("293 K", "room + 273.15");
  HOLDS("68 °F", "room * 9 / 5 + 32");
  HOLDS("0.52 rad", "tilt * pi / 180");
  HOLDS("5.7°", "pendulum.release * 180 / pi");
  HOLDS("62%", "100 * ratio");
  FAILS("101 MPa", "pressure / 1000", "measures");
}

RUN_TESTS(SENTENCES(a_unit_converts_or_fails), SENTENCES(the_word_after_a_number_must_be_its_unit),
          SENTENCES(a_unit_counts_however_it_is_set), SENTENCES(a_unit_after_the_link_counts),
          SENTENCES(the_ends_of_a_range_share_a_unit), SENTENCES(a_cell_is_in_the_unit_of_its_heading),
          SENTENCES(a_studys_own_unit_matches_itself), SENTENCES(a_tick_is_the_step_of_the_claims_runs),
          SENTENCES(temperatures_have_offsets_and_their_differences_do_not), SENTENCES(hertz_are_not_radians_a_second),
          SENTENCES(products_carry_their_units), SENTENCES(a_bare_constant_may_stand_for_a_quantity),
          SENTENCES(a_conversion_by_hand_is_not_done_twice))
