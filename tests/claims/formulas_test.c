// The formula language: names, brackets, lists, functions, series and columns.
#include "tests/claims/sentences.h"

#define STUDY "lab"

TEST(brackets_choose_runs) {
  HOLDS("4.0 s", "pendulum.period[long]");
  HOLDS("2.0 s", "pendulum.period[long, length=1, seed=3, duration=6]");
  HOLDS("3", "seed[seed=3]");
  HOLDS("0.1 yr", "dt[dt=0.1]");
  HOLDS("10.1 N", "peak[radius=2]");

  FAILS("2", "peek", "did you mean 'peak'");
  FAILS("2", "pendulum.period[lung]", "did you mean 'long'");
  FAILS("2", "pendulm.period", "did you mean 'pendulum'");
  FAILS("2", "peak[decay=99]", "from 0 to 10");
  FAILS("1", "flask", "not a number");
  FAILS("2", "pendulum.period[length=10, release=3]", "hit the ceiling");
}

TEST(a_notebook_names_its_study) {
  assert_holds("---\nStudy: \"Pendulum\" # which\n---\n" CLAIM("1 m", "length"));
  assert_fails("---\n\nstudy: pendulum\n---\n[1 m](#x \"\u00a0= length\") " CLAIM("9 m", "length"), "measures 1 m");
  assert_fails("---\nstudy: lob\n---\n", "2:8: unknown study");
}

TEST(a_list_holds_for_every_element) {
  HOLDS("2.0 s", "pendulum.period[seeds=1..4]");
  HOLDS("grows", "pendulum.period[length=1:4:4] > 1.9 * sqrt(pendulum.length[length=1:4:4])");
  HOLDS("2", "mean(seed[seed=1..3])");
  HOLDS("30", "mean(beads[beads=8,16,32,64])");
  HOLDS("111", "sum(ratio[ratio=1:100:3:log])");
  HOLDS("15.7 N", "max(peak[flask=glass,steel])");
  HOLDS("2 m", "mean(pendulum.length[long, length=1:3:3, kicked])");

  FAILS("small", "ratio[ratio=1:3:3] < 3", "false at ratio=3");
  FAILS("small", "peak[flask=glass,steel] < 10", "false at flask=steel");
  FAILS("1", "ratio[ratio=1:3:3]", "measures 2 at ratio=2");
  FAILS("no", "peak[seeds=1..2] < peak[seeds=2..3]", "different ranges");
  FAILS("2", "mean(pendulum.length[length=1:3:3, long])", "'long' overrides the range of length");
  FAILS("1", "mean(ratio)", "needs a list");
  FAILS("2", "peak[seeds=1..99999999]", "at most 100000 runs");
}

TEST(functions_give_known_values) {
  HOLDS("0.500", "sin(tilt)");
  HOLDS("0.866", "cos(tilt)");
  HOLDS("1.000", "tan(pi / 4)");
  HOLDS("30.0°", "asin(0.5)");
  HOLDS("60.0°", "acos(radius / 1[m])");
  HOLDS("45.0°", "atan(1)");
  HOLDS("14.04°", "atan2(radius, best_radius)");
  HOLDS("1.1752", "sinh(1)");
  HOLDS("1.5431", "cosh(1)");
  HOLDS("0.7616", "tanh(1)");
  HOLDS("0.8814", "asinh(1)");
  HOLDS("1.3170", "acosh(2)");
  HOLDS("0.5493", "atanh(0.5)");
  HOLDS("5.006", "log10(pressure)");
  HOLDS("3.000", "log2(8) * log(exp(1))");
  HOLDS("2 m", "max(radius, best_radius)");
  HOLDS("0.1 s", "min(lag, 0.1)");
  HOLDS("150°", "pi - tilt");
  HOLDS("less", "sin(tilt) < tilt");

  FAILS("0.19", "sin(lag)", "needs a pure number, but is given s");
  FAILS("0.5", "sin(tilt * pi / 180)", "converts ° to radians itself");
  FAILS("1", "asin(2)", "not finite");
}

TEST(a_functions_name_is_free_for_a_measure) {
  HOLDS("7", "tan");
  HOLDS("2 m", "median");
  HOLDS("2 m", "median(median[seeds=1..3])");
}

TEST(reductions_give_known_values) {
  HOLDS("3.000 s", "median(lag[lag=1,2,4,9])");
  HOLDS("3.559 s", "sd(lag[lag=1,2,4,9])");
  HOLDS("1.780 s", "sem(lag[lag=1,2,4,9])");
  HOLDS("5.663 s", "ci95(lag[lag=1,2,4,9])");
  HOLDS("5.050 s", "rms(lag[lag=1,2,4,9])");
  HOLDS("4", "count(lag[lag=1,2,4,9])");

  HOLDS("200 cm", "argmax(peak[radius=0:3:7])");
  HOLDS("0 m", "argmin(peak[radius=0:3:7])");
  HOLDS("2.00 N/m", "slope(peak[radius=0,1,2])");
  HOLDS("0.100 N", "slope(peak[seeds=1..4])");
  HOLDS("1.00", "exponent(error[dt=1e-4:1e-2:3:log])");
  HOLDS("1.00", "slope(log(error[dt=0.001,0.01]), log(dt[dt=0.001,0.01]))");

  FAILS("1", "argmax(peak[flask=glass,steel])", "not a number");
  FAILS("1", "exponent(ratio[ratio=-1,1,2])", "not finite");
}

#define GRID "peak[radius=0:3:4, seeds=1..3]"

TEST(a_reduction_can_go_over_one_range) {
  HOLDS("8.70 N", "mean(" GRID ")");
  HOLDS("0.100 N", "sd(" GRID " over seeds)");
  HOLDS("10.20 N", "max(mean(" GRID " over seeds))");
  HOLDS("2 m", "argmax(mean(" GRID " over seed))");
  HOLDS("2 m", "argmax(" GRID " over radius)");
  HOLDS("10.20 N", "mean(max(peak[seeds=1..3, radius=0:3:4] over radius))");
  HOLDS("0.100 N", "max(" GRID " - mean(" GRID " over seeds))");
  HOLDS("0.200 N", "max(peak[seeds=1..3, radius=0:3:4] - peak[radius=0:3:4])");

  FAILS("high", "mean(" GRID " over seeds) > 7", "false at radius=0: ");
  FAILS("2 m", "argmax(" GRID ")", "end it with 'over radius' or 'over seeds'");
  FAILS("1", "mean(" GRID " over lag)", "has no range lag");
  FAILS("1", "mean(" GRID ", seeds)", "as in mean(x over seeds)");
}

TEST(a_bracket_takes_a_formula) {
  HOLDS("10.1 N", "peak[radius=best_radius]");
  HOLDS("10.2 N", "peak[seed=2, radius = argmax(peak[radius=0:3:4, flask=steel]), flask=glass]");
  HOLDS("9.1 N", "peak[radius=100[cm]]");
  HOLDS("1.0 m", "radius[radius=radius[radius=best_radius] / 2]");
  HOLDS("1.0 m", "min(radius[radius=best_radius / 2:max(best_radius, radius):3])");
  HOLDS("high at 2 m", "peak[radius=best_radius] > 10");

  FAILS("1", "peak[radius=best_radiu]", "did you mean 'best_radius'");
  FAILS("1", "peak[radius=lag]", "radius is in 'm', but lag is in 's'");
  FAILS("1", "peak[radius=best_radius[seeds=1..2]]", "is a list");
  FAILS("1", "peak[decay=100 * decay]", "from 0 to 10");
  FAILS("1", "radius[radius=radius[radius=radius / 0]]", "radius / 0 is not finite");
  FAILS("1", "peak[radius=2 m]", "a unit in brackets");
}

TEST(formulas_reach_series) {
  HOLDS("0.366 mol", "min(amount)");
  HOLDS("101", "count(amount)");
  HOLDS("0.133 mol", "min(amount[decay=2])");
  HOLDS("12 months", "argmin(amount)");
  HOLDS("−1.005 per year", "slope(log(amount))");
  HOLDS("close", "abs(amount / 1[mol] - exp(-decay * t)) < 0.002");
  HOLDS("0.249 mol", "mean(min(amount[decay=1,2] over t))");
  HOLDS("0.366 mol", "max(min(amount[dt=0.01,0.1] over t))");
  HOLDS("1.00 mol", "max(series.peak)");

  FAILS("high", "amount > 0.985", "false at t=0.02");
  FAILS("1", "max(amount - amount[dt=0.1, duration=10])", "different rows or times");
  FAILS("1", "mean(amount[dt=0.01,0.1] over dt)", "reduce those first, with 'over t'");
  FAILS("1", "max(amount[duration=1e6])", "more than 50000000 values");
}

TEST(formulas_reach_columns) {
  HOLDS("25 m²", "max(squares.floor_area)");
  HOLDS("9 m²", "max(lab.squares.floor_area[beads=3])");
  HOLDS("2.00", "exponent(squares.floor_area, squares.side)");
  HOLDS("5 m", "argmax(squares.floor_area, squares.side)");
  HOLDS("9.5 m²", "mean(sum(squares.floor_area[beads=2,3] over rows))");
  HOLDS("square", "squares.floor_area == squares.side^2");

  FAILS("small", "squares.side < 3", "false at row 3");
  FAILS("so", "squares.side[beads=0] < 3", "has no values");
  FAILS("1", "max(squares.sides)", "did you mean 'side'");
  FAILS("1", "max(squares)", "is a table");
  FAILS("1", "argmax(squares.side)", "needs the column that it runs along");
  FAILS("1", "max(squares.side / amount)", "different rows");
}

TEST(a_name_that_is_both_a_study_and_a_table_is_told_apart) {
  HOLDS("1 m", "pendulum.length");
  HOLDS("25", "max(pendulum.swings)");
  HOLDS("5 m", "max(lab.pendulum.amplitude)");
  FAILS("5", "max(pendulum.amplitude)", "write lab.pendulum.amplitude for the column");
}

TEST(gaps_in_a_file_are_passed_over) {
  FAILS("1", "max(measured.angle)", "measured.csv");

  test_write("measured.csv", "t (s),angle (rad)\n1,0.1\n2,NA\n3,0.5\n4,0.3\n");
  HOLDS("0.5 rad", "max(measured.angle)");
  HOLDS("17°", "mean(measured.angle)");
  HOLDS("0.115 rad", "sem(measured.angle)");
  HOLDS("3", "count(2 * measured.angle)");
  HOLDS("3 s", "argmax(measured.angle, measured.t)");
  HOLDS("positive", "measured.angle > 0");

  FAILS("so", "measured.angle > 0 and measured.t != 2", "false at row 2");
  FAILS("1", "mean(log(measured.angle - 0.2))", "not finite at row 1");
  FAILS("0.5 rad", "max(measured.angle[seeds=1..3])", "the same for every seed");

  test_write("measured.csv", "t (s),angle (rad)\n1,NA\n2,NA\n");
  FAILS("so", "measured.angle > 0", "no ");
}

TEST(formulas_that_cannot_be_read) {
  FAILS("1", "ratio +", "expected a number, a name or '(' at the end");
  FAILS("1", "ratio = 1", "equality is written ==");
  FAILS("1", "(ratio", "expected ')'");
  FAILS("1", "ratio[long", "expected ']'");
  FAILS("1", "system(1)", "unknown function");
  FAILS("1", "atan2(1)", "takes two arguments");
  FAILS("1", "abs(ratio over seeds)", "'over' has no place");
  FAILS("so", "0 < ratio < 1", "join comparisons with 'and'");
  FAILS("so", "ratio and 1", "where a comparison is needed");
  FAILS("1", "", "expected");

  g_autofree char *deep = g_strnfill(200, '(');
  g_autofree char *wide = g_strnfill(3000, '1');
  assert_fails(test_format(CLAIM("1", "%s"), deep), "nested more than 64");
  assert_fails(test_format(CLAIM("1", "%s"), wide), "longer than 2000");
}

RUN_TESTS(SENTENCES(brackets_choose_runs), SENTENCES(a_notebook_names_its_study),
          SENTENCES(a_list_holds_for_every_element), SENTENCES(functions_give_known_values),
          SENTENCES(a_functions_name_is_free_for_a_measure), SENTENCES(reductions_give_known_values),
          SENTENCES(a_reduction_can_go_over_one_range), SENTENCES(a_bracket_takes_a_formula),
          SENTENCES(formulas_reach_series), SENTENCES(formulas_reach_columns),
          SENTENCES(a_name_that_is_both_a_study_and_a_table_is_told_apart), SENTENCES(gaps_in_a_file_are_passed_over),
          SENTENCES(formulas_that_cannot_be_read))
