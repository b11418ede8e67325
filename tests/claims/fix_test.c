// --fix writes only what it understood.
#include "tests/claims/sentences.h"

#define STUDY "lab"

TEST(a_number_is_corrected_in_the_unit_that_is_written) {
  FIXES("99 kPa", "pressure", "101 kPa");
  FIXES("25 °C", "warmth", "27 °C");
  FIXES("0.19 ms", "lag", "191.70 ms");
  FIXES("900 sweeps", "settling", "1200 sweeps");
  FIXES("400 ms", "2 * lag", "383 ms");
  FIXES("40%", "1 - ratio", "38%");
  FIXES("99 kPa", "pressure / 1000", "101 kPa");
  FIXES("0.25 s", "lag", "0.19 s");
  FIXES("0.00 s", "lag", "0.19 s");
}

TEST(a_correction_keeps_its_notation) {
  FIXES("Four beads", "beads", "Five beads");
  FIXES("four", "21", "twenty-one");
  FIXES("0.301(2)", "0.299 ± 0.012", "0.299(12)");
  FIXES("(3.10 ± 0.05)×10⁻¹", "0.299 ± 0.002", "(2.99 ± 0.02)×10⁻¹");
  FIXES("$0.301 \\pm 0.005$", "-0.299 ± 0.002", "$-0.299 \\pm 0.002$");
  FIXES("$1.0\\times10^{-3}$", "2.4e-15", "$2.4\\times10^{-15}$");
  FIXES("$1{,}200$", "1234567", "$1{,}234{,}567$");

  LEAVES("four", "120");
  LEAVES("four", "5.4");
  LEAVES("$1.0\\times10^3$", "2.4e-15");
}

TEST(a_bound_is_left_alone) {
  LEAVES("under 0.1 s", "lag");
  LEAVES("at least 0.2 s", "lag");
  LEAVES("0.3 s or more", "lag");
  LEAVES("exactly 0.2 s", "lag");
  LEAVES("up to 0.15 s", "lag");
  LEAVES("0.30(1) s", "lag");
  assert_left("It is " CLAIM("0.3 s", "lag") " or more.");
  assert_left("It is under " CLAIM("about 0.10 s", "lag"));
  assert_left("It is under " CLAIM("0.10 s", "lag"));
}

TEST(a_number_that_may_have_been_misread_is_left_alone) {
  LEAVES("101 kpa", "pressure");
  LEAVES("12 frames", "lag");
  LEAVES("840k", "beads");
  LEAVES("0.2π", "ratio");
  LEAVES("6 °C", "drop");
  LEAVES("26%", "100 * radius / best_radius");
  LEAVES("0.30 s ± 0.02 m", "lag ± lag");

  LEAVES("101", "pressure");
  LEAVES("27", "warmth");
  assert_left("It is minus " CLAIM("0.25 s", "lag"));
  assert_left(CLAIM("1.6", "radius") " shaku");
  assert_left(CLAIM("19.7", "radius") " in");
  assert_left("| run | a |\n|---|---|\n| speed, in shaku | " CLAIM("4.9", "speed") " |");
}

RUN_TESTS(SENTENCES(a_number_is_corrected_in_the_unit_that_is_written), SENTENCES(a_correction_keeps_its_notation),
          SENTENCES(a_bound_is_left_alone), SENTENCES(a_number_that_may_have_been_misread_is_left_alone))
