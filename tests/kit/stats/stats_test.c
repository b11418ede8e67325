// Statistics against known answers, and the correlogram against GSL's correlation at each shift.
#include "tests/support/support.h"

enum { COUNT = 500, REACH = 40 };

TEST(summaries) {
  const fb_values values = FB_VALUES(2, 4, 4, 4, 5, 5, 7, 9);
  assert_near(fb_mean(values), 5, 1e-15);
  assert_near(fb_sd(values), sqrt(32 / 7.), 1e-14);
  assert_near(fb_ci95(values), 2.364624 * sqrt(32 / 7. / 8), 1e-6);
  assert_near(fb_quantile(values, 0.5), 4.5, 1e-15);

  assert_true(isnan(fb_mean(fb_slice(values, 9, 12))));
  assert_true(isnan(fb_sd(FB_VALUES(1))));
  assert_true(isnan(fb_most(FB_VALUES(1, NAN, 2))));

  assert_near(fb_interpolate(FB_VALUES(0, 1, 3), FB_VALUES(0, 10, 30), 2.5), 25, 1e-13);
  assert_near(fb_rms_distance(FB_VALUES(0, 2), FB_VALUES(0, 2), FB_VALUES(0, 1), FB_VALUES(3, -3)), sqrt(12.5), 1e-14);
  assert_true(isnan(fb_rms_distance(FB_VALUES(0, 2), FB_VALUES(0, 2), FB_VALUES(3), FB_VALUES(3))));
}

TEST(a_planted_lag_is_found_either_way) {
  double walk[COUNT + 2 * REACH] = {1000};
  fb_random random = fb_random_stream(3, "walk");
  for (size_t i = 1; i < FB_COUNT(walk); i++) walk[i] = walk[i - 1] + fb_random_between(&random, -1, 1);

  for (long shift = -REACH; shift <= REACH; shift += 8) {
    const fb_values cause = {walk + REACH, COUNT};
    const fb_values effect = {walk + REACH - shift, COUNT};
    const fb_lag lag = fb_find_lag(cause, effect, REACH);
    assert_near(lag.shift, (double)shift, 0);
    assert_near(lag.correlation, 1, 1e-12);

    double correlations[2 * REACH + 1];
    fb_correlogram(cause, effect, REACH, correlations);
    for (long at = -REACH; at <= REACH; at++)
      assert_near(correlations[at + REACH], fb_correlation_at(cause, effect, at), 1e-10);
  }
}

TEST(periodic_and_flat_signals) {
  double wave[COUNT];
  double later[COUNT];
  double flat[COUNT];
  for (int i = 0; i < COUNT; i++) {
    wave[i] = 3 * sin(FB_TAU * i / 25);
    later[i] = sin(FB_TAU * (i - 2.3) / 25);
    flat[i] = 0.1;
  }

  const fb_values signal = {wave, COUNT};
  assert_near(fb_find_lag(signal, signal, REACH).shift, 0, 0);
  assert_near(fb_find_lag(signal, (fb_values){later, COUNT}, 10).fine, 2.3, 0.02);
  assert_true(isnan(fb_find_lag(signal, (fb_values){flat, COUNT}, REACH).shift));

  double amplitudes[COUNT / 2 + 1];
  fb_spectrum(signal, amplitudes);
  assert_near(amplitudes[COUNT / 25], 3, 1e-9);
}

TEST(gaps_are_passed_over_and_undefined_values_are_not) {
  const double gap = fb_gap();
  const fb_values values = FB_VALUES(gap, 1, 2, gap, 6, gap);
  assert_int_equal(fb_count(values), 3);
  assert_near(fb_mean(values), 3, 1e-15);
  assert_near(fb_least(values), 1, 0);
  assert_near(fb_quantile(values, 0.5), 2, 0);
  assert_near(fb_ci95(values), fb_ci95(FB_VALUES(1, 2, 6)), 0);
  assert_true(isnan(fb_mean(FB_VALUES(1, NAN, gap))));
  assert_false(fb_is_gap(fb_mean(FB_VALUES(gap))));

  const fb_values x = FB_VALUES(0, 1, 2, 3, 6, gap);
  assert_near(fb_pearson(x, values), 1, 1e-15);
  assert_near(fb_fit_line(x, values).slope, 1, 1e-15);
  assert_near(fb_fit_power(x, values).slope, 1, 1e-15);
  assert_near(fb_rms_distance(FB_VALUES(0, 6), FB_VALUES(1, 7), x, values), 1, 1e-15);
}

TEST(interpolation_bridges_any_pattern_of_gaps) {
  enum { POINTS = 9 };
  for (unsigned present = 0; present < 1 << POINTS; present++) {
    double xs[POINTS];
    double ys[POINTS];
    for (int i = 0; i < POINTS; i++) {
      xs[i] = i;
      ys[i] = i * i;
      double *column = i % 2 ? xs : ys;
      if (!(present >> i & 1)) column[i] = fb_gap();
    }

    for (int cell = 0; cell + 1 < POINTS; cell++) {
      int below = cell;
      int above = cell + 1;
      while (below >= 0 && !(present >> below & 1)) below--;
      while (above < POINTS && !(present >> above & 1)) above++;

      const double x = cell + 0.5;
      const double found = fb_interpolate((fb_values){xs, POINTS}, (fb_values){ys, POINTS}, x);
      if (below < 0 || above == POINTS) assert_true(isnan(found));
      else assert_near(found, (below + above) * x - below * above, 1e-12);
    }
  }
}

static double amplitude_by_definition(fb_values signal, size_t frequency) {
  const double count = (double)signal.count;
  const double mean = fb_mean(signal);
  double real = 0;
  double imaginary = 0;

  for (size_t i = 0; i < signal.count; i++) {
    const double windowed = (signal.at[i] - mean) * (1 - cos(FB_TAU * (double)i / count));
    const double phase = FB_TAU * (double)(i * frequency % signal.count) / count;
    real += windowed * cos(phase);
    imaginary += windowed * sin(phase);
  }
  return (2 * frequency < signal.count ? 2 : 1) * hypot(real, imaginary) / count;
}

// 683 and 1009 are prime. The first needs a transform of exactly 1024, with no room to spare.
TEST(a_spectrum_of_any_length_is_the_definitions) {
  enum { LONGEST = 1009 };
  static const size_t lengths[] = {2, 3, 97, 360, 502, 683, LONGEST};
  double noise[LONGEST];
  double amplitudes[LONGEST / 2 + 1];
  fb_random random = fb_random_stream(1, "noise");
  for (size_t i = 0; i < LONGEST; i++) noise[i] = fb_random_between(&random, 0, 1);

  for (size_t k = 0; k < FB_COUNT(lengths); k++) {
    const fb_values signal = {noise, lengths[k]};
    fb_spectrum(signal, amplitudes);
    for (size_t i = 1; i <= signal.count / 2; i++)
      assert_near(amplitudes[i], amplitude_by_definition(signal, i), 1e-13);
  }
}

static double decay(double x, const double *c) { return c[0] * exp(-c[1] * x); }

static double less_two(double x, void *context) {
  (void)context;
  return x * x - 2;
}

TEST(fits_and_roots) {
  double guess[] = {1, 1};
  assert_near(fb_fit_line(FB_VALUES(0, 1, 2), FB_VALUES(1, 3, 5)).slope, 2, 1e-14);
  assert_near(fb_fit_power(FB_VALUES(1, 2, 4), FB_VALUES(3, 24, 192)).slope, 3, 1e-13);
  assert_near(fb_fit_curve(FB_VALUES(0, 1, 2, 3), FB_VALUES(8, 4, 2, 1), decay, guess, 2), 0, 1e-8);
  assert_near(guess[1], log(2), 1e-8);
  assert_near(fb_find_root(less_two, NULL, 0, 2, 1e-12), sqrt(2), 1e-11);
  assert_true(isnan(fb_find_root(less_two, NULL, 2, 3, 1e-12)));
}

RUN_TESTS(CASE(gaps_are_passed_over_and_undefined_values_are_not), CASE(interpolation_bridges_any_pattern_of_gaps),
          CASE(a_spectrum_of_any_length_is_the_definitions), CASE(summaries), CASE(a_planted_lag_is_found_either_way),
          CASE(periodic_and_flat_signals), CASE(fits_and_roots))
