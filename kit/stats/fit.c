// Lines and curves through points.
#include "kit/stats/internal/least_squares.h"
#include "kit/stats/internal/points.h"

#include <glib.h>
#include <gsl/gsl_fit.h>

// For a formula in doubles: a central difference is then good to about ten digits.
#define STEP 6e-6
#define TOLERANCE 1e-10

fb_line_fit fb_fit_line(fb_values x, fb_values y) {
  FB_POINTS points = fb_points_of((fb_values[]){x, y}, 2);
  fb_line_fit fit = {.intercept = NAN, .slope = NAN, .slope_error = NAN};
  if (points.count < 2) return fit;

  double intercept_variance;
  double covariance;
  double slope_variance;
  double squares;
  gsl_fit_linear(points.columns[0].at, 1, points.columns[1].at, 1, points.count, &fit.intercept, &fit.slope,
                 &intercept_variance, &covariance, &slope_variance, &squares);
  fit.slope_error = sqrt(slope_variance);
  return fit;
}

fb_line_fit fb_fit_power(fb_values x, fb_values y) {
  FB_POINTS points = fb_points_of((fb_values[]){x, y}, 2);
  const size_t count = points.count;
  g_autofree double *log_x = g_new(double, count);
  g_autofree double *log_y = g_new(double, count);

  for (size_t i = 0; i < count; i++) {
    log_x[i] = log(points.columns[0].at[i]);
    log_y[i] = log(points.columns[1].at[i]);
  }
  return fb_fit_line((fb_values){.at = log_x, .count = count}, (fb_values){.at = log_y, .count = count});
}

// One of the two curves is set.
typedef struct {
  fb_values x;
  fb_curve *plain;
  double (*with_context)(double x, const double *coefficients, void *context);
  void *context;
} sampled_curve;

static void sample_curve(const double *coefficients, double *predicted, void *context) {
  const sampled_curve *self = context;
  for (size_t i = 0; i < self->x.count; i++) {
    const double x = self->x.at[i];
    predicted[i] = self->plain ? self->plain(x, coefficients) : self->with_context(x, coefficients, self->context);
  }
}

double fb_fit_curve(fb_values x, fb_values y, fb_curve *curve, double *coefficients, size_t count) {
  FB_POINTS points = fb_points_of((fb_values[]){x, y}, 2);
  sampled_curve sampled = {.x = points.columns[0], .plain = curve};
  const fb_least_squares problem = {
      .y = points.columns[1],
      .guess = {.at = coefficients, .count = count},
      .predict = sample_curve,
      .context = &sampled,
      .step = STEP,
      .tolerance = TOLERANCE,
  };

  double squares = NAN;
  const char *failure = fb_minimise(&problem, coefficients, &squares);
  if (!failure) return sqrt(squares / (double)points.count);

  for (size_t i = 0; i < count; i++) coefficients[i] = NAN;
  return NAN;
}

static bool is_absent_or_of(fb_values values, size_t count) { return !values.count || values.count == count; }

fb_fit fb_fit_weighted(fb_fit_options options) {
  if (options.x.count != options.y.count || !is_absent_or_of(options.error, options.y.count))
    return fb_failed_fit("x, y and the errors differ in length");
  if (!is_absent_or_of(options.least, options.guess.count) || !is_absent_or_of(options.most, options.guess.count))
    return fb_failed_fit("the guess and its ranges differ in length");

  const bool has_errors = options.error.count > 0;
  FB_POINTS points = fb_points_of((fb_values[]){options.x, options.y, options.error}, has_errors ? 3 : 2);
  sampled_curve sampled = {.x = points.columns[0], .with_context = options.curve, .context = options.context};
  const fb_least_squares problem = {
      .y = points.columns[1],
      .errors = has_errors ? points.columns[2].at : NULL,
      .guess = options.guess,
      .least = options.least.count ? options.least.at : NULL,
      .most = options.most.count ? options.most.at : NULL,
      .predict = sample_curve,
      .context = &sampled,
      .step = STEP,
      .tolerance = TOLERANCE,
  };
  return fb_estimate_all(&problem);
}
