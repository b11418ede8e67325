// Fits against certified values and closed forms.
#include "tests/support/support.h"

static double three_decays(double x, const double *b, void *context) {
  (void)context;
  return b[0] * exp(-b[1] * x) + b[2] * exp(-b[3] * x) + b[4] * exp(-b[5] * x);
}

// Lanczos3, of NIST's Statistical Reference Datasets for nonlinear regression, after C. Lanczos, Applied Analysis
// (1956). Its points are a stated curve rounded to four decimals, so they are made here by that rule.
TEST(the_certified_values_of_lanczos3_are_reached_from_both_starts) {
  enum { POINTS = 24 };
  static const double generator[] = {0.0951, 1, 0.8607, 3, 1.5576, 5};
  static const double starts[][6] = {{1.2, 0.3, 5.6, 5.5, 6.5, 7.6}, {0.5, 0.7, 3.6, 4.2, 4, 6.3}};
  static const fb_estimate certified[] = {
      {.value = 8.6816414977E-02, .error = 1.7197908859E-02}, {.value = 9.5498101505E-01, .error = 9.7041624475E-02},
      {.value = 8.4400777463E-01, .error = 4.1488663282E-02}, {.value = 2.9515951832E+00, .error = 1.0766312506E-01},
      {.value = 1.5825685901E+00, .error = 5.8371576281E-02}, {.value = 4.9863565084E+00, .error = 3.4436403035E-02},
  };

  double x[POINTS];
  double y[POINTS];
  for (int i = 0; i < POINTS; i++) {
    x[i] = 0.05 * i;
    y[i] = round(1e4 * three_decays(x[i], generator, NULL)) / 1e4;
  }

  for (size_t start = 0; start < FB_COUNT(starts); start++) {
    const fb_fit fit = fb_fit_weighted(
        (fb_fit_options){.x = {x, POINTS}, .y = {y, POINTS}, .curve = three_decays, .guess = {starts[start], 6}});
    assert_near(fit.chi2 / 1.6117193594E-08, 1, 1e-9);
    assert_near(fit.freedom, 18, 0);
    for (size_t i = 0; i < FB_COUNT(certified); i++) {
      assert_near(fit.best[i].value / certified[i].value, 1, 1e-6);
      assert_near(fit.best[i].error / certified[i].error, 1, 1e-5);
    }
  }
}

static double scaled_line(double x, const double *c, void *scale) { return *(const double *)scale * (c[0] + c[1] * x); }

// With weights 1, 4 and 1 the normal equations are 6a + 6b = 17 and 6a + 8b = 20.
TEST(a_weighted_line_has_its_closed_form_in_any_unit) {
  static const double scales[] = {1, 1e-12, 1e12};
  for (size_t i = 0; i < FB_COUNT(scales); i++) {
    double scale = scales[i];
    const fb_fit fit = fb_fit_weighted((fb_fit_options){
        .x = FB_VALUES(0, 1, 2, 3, 4),
        .y = FB_VALUES(scale, 3 * scale, 4 * scale, fb_gap(), 99),
        .error = FB_VALUES(scale, scale / 2, scale, scale, fb_gap()),
        .curve = scaled_line,
        .context = &scale,
        .guess = FB_VALUES(0, 0),
    });

    assert_near(fit.best[0].value, 4 / 3., 1e-7);
    assert_near(fit.best[1].value, 1.5, 1e-7);
    assert_near(fit.best[0].error, sqrt(8 / 12.), 1e-7);
    assert_near(fit.best[1].error, sqrt(6 / 12.), 1e-7);
    assert_near(fit.covariance[0][1], -0.5, 1e-7);
    assert_near(fit.chi2, 1 / 3., 1e-12);
    assert_near(fit.freedom, 1, 0);
    assert_near(fit.rms / scale, sqrt(1 / 12.), 1e-7);
  }
}

static double guarded_line(double x, const double *c, void *context) {
  (void)context;
  assert_between(c[0], 0, 5);
  return c[0] + c[1] * x;
}

static fb_fit line_within_limits(fb_values y, double intercept) {
  return fb_fit_weighted((fb_fit_options){
      .x = FB_VALUES(1, 2, 3),
      .y = y,
      .curve = guarded_line,
      .guess = FB_VALUES(intercept, 1),
      .least = FB_VALUES(0, -INFINITY),
      .most = FB_VALUES(5, INFINITY),
  });
}

TEST(a_fit_keeps_to_its_ranges) {
  for (int start = -1; start <= 6; start++) {
    const fb_fit pressed = line_within_limits(FB_VALUES(1, 3, 5), start);
    assert_near(pressed.best[0].value, 0, 0);
    assert_near(pressed.best[1].value, 22 / 14., 1e-7);
    assert_true(pressed.best[0].at_limit && !pressed.best[1].at_limit);

    const fb_fit inside = line_within_limits(FB_VALUES(3, 5, 7), start);
    assert_near(inside.best[0].value, 1, 1e-7);
    assert_false(inside.best[0].at_limit);
  }
}

static double sum_of_both(double x, const double *c, void *context) {
  (void)context;
  return (c[0] + c[1]) * x;
}

static double with_cliff(double x, const double *c, void *context) {
  (void)context;
  return c[0] < 1.5 ? c[0] * x : NAN;
}

TEST(a_fit_that_means_nothing_is_undefined) {
  const fb_fit_options usual = {
      .x = FB_VALUES(1, 2, 3), .y = FB_VALUES(2, 4.1, 6), .curve = sum_of_both, .guess = FB_VALUES(1, 3)};
  assert_contains(fb_fit_weighted(usual).failure, "fit fewer coefficients");
  assert_true(isnan(fb_fit_weighted(usual).best[0].value));

  fb_fit_options options = usual;
  options.y = FB_VALUES(2, NAN, 6);
  assert_contains(fb_fit_weighted(options).failure, "not finite");

  options = usual;
  options.error = FB_VALUES(1, 0, 1);
  assert_contains(fb_fit_weighted(options).failure, "not above zero");

  options = usual;
  options.curve = with_cliff;
  options.guess = FB_VALUES(1);
  assert_contains(fb_fit_weighted(options).failure, "short of a minimum");
}

static double decay(double x, const double *c) { return c[0] * exp(-c[1] * x); }

TEST(a_guess_that_is_already_best_is_kept) {
  const fb_values x = FB_VALUES(0, 1, 2, 3);
  double exact[] = {8, 0};
  assert_near(fb_fit_curve(x, FB_VALUES(8, 8, 8, 8), decay, exact, 2), 0, 0);
  assert_near(exact[0], 8, 0);

  double rounded[] = {8, log(2)};
  assert_near(fb_fit_curve(x, FB_VALUES(8, 4, 2, 1), decay, rounded, 2), 0, 1e-14);

  double again[] = {1, 1};
  const fb_values noisy = FB_VALUES(8.1, 3.9, 2.2, 0.9);
  const double first = fb_fit_curve(x, noisy, decay, again, 2);
  assert_near(fb_fit_curve(x, noisy, decay, again, 2), first, 1e-12);
}

// Of many fits to noisy points, about 68% must lie within one error of the truth.
TEST(errors_cover_the_truth_as_often_as_they_should) {
  enum { TRIALS = 1000, POINTS = 30 };
  fb_random random = fb_random_stream(5, "noise");
  double scale = 1;
  int covered = 0;

  for (int trial = 0; trial < TRIALS; trial++) {
    double x[POINTS];
    double y[POINTS];
    for (int i = 0; i < POINTS; i++) {
      x[i] = i;
      y[i] = 2 + 0.5 * i + fb_random_between(&random, -1, 1);
    }
    const fb_fit fit = fb_fit_weighted((fb_fit_options){
        .x = {x, POINTS}, .y = {y, POINTS}, .curve = scaled_line, .context = &scale, .guess = FB_VALUES(1, 1)});
    covered += fabs(fit.best[1].value - 0.5) < fit.best[1].error;
  }
  assert_between(covered, 630, 720);
}

RUN_TESTS(CASE(the_certified_values_of_lanczos3_are_reached_from_both_starts),
          CASE(a_weighted_line_has_its_closed_form_in_any_unit), CASE(a_fit_keeps_to_its_ranges),
          CASE(a_fit_that_means_nothing_is_undefined), CASE(a_guess_that_is_already_best_is_kept),
          CASE(errors_cover_the_truth_as_often_as_they_should))
