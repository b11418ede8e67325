// GSL's Levenberg–Marquardt knows no ranges. So a step that leaves one is cut short at the limit, and the search starts
// afresh from there, with each coefficient that presses on its limit held still.
#include "kit/stats/internal/least_squares.h"

#include <glib.h>
#include <gsl/gsl_blas.h>
#include <gsl/gsl_multifit_nlinear.h>

enum { MOST_ITERATIONS = 500 };

#define HOPELESS 1e100 // the residual of coefficients that cannot be used

// A prediction may cost a whole run, so the last residuals and the last slopes are kept.
typedef struct {
  const fb_least_squares *problem;
  size_t points, count;
  double *best;

  double *tried;     // the coefficients of `residuals`
  double *residuals; // weighted
  double *sloped;    // the coefficients of `slopes`
  gsl_matrix *slopes;

  size_t *moving; // the indices of the coefficients that are not held
  size_t moving_count;
  int iterations;
} search;

static double least_of(const search *self, size_t i) {
  return self->problem->least ? self->problem->least[i] : -INFINITY;
}
static double most_of(const search *self, size_t i) { return self->problem->most ? self->problem->most[i] : INFINITY; }

static double within_range(const search *self, size_t i, double value) {
  return fmin(fmax(value, least_of(self, i)), most_of(self, i));
}

// A coefficient near zero takes its size from the guess, or failing that from its range.
static double size_of(const search *self, size_t i, double value) {
  const double guess = fabs(self->problem->guess.at[i]);
  const double usual = guess > 0 ? guess : fmin(most_of(self, i) - least_of(self, i), 1);
  return fmax(fabs(value), 0.01 * usual);
}

static bool is_finite(const double *values, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!isfinite(values[i])) return false;
  return true;
}

static bool is_same(const search *self, const double *a, const double *b) {
  return memcmp(a, b, self->count * sizeof(double)) == 0;
}

// Residuals and slopes.

static void find_residuals(const search *self, const double *coefficients, double *residuals) {
  const fb_least_squares *problem = self->problem;
  problem->predict(coefficients, residuals, problem->context);

  for (size_t i = 0; i < self->points; i++) {
    residuals[i] -= problem->y.at[i];
    if (problem->errors) residuals[i] /= problem->errors[i];
  }
}

static const double *residuals_at(search *self, const double *coefficients) {
  if (!is_same(self, self->tried, coefficients)) {
    memcpy(self->tried, coefficients, self->count * sizeof(double));
    find_residuals(self, coefficients, self->residuals);
  }
  return self->residuals;
}

// Probes 2i and 2i + 1 lie below and above the coefficient i.
typedef struct {
  const search *search;
  double *places;
  double *residuals; // probe after probe
} probes;

static void run_probe(void *context, size_t probe) {
  const probes *all = context;
  const search *self = all->search;
  const size_t i = probe / 2;
  double *residuals = all->residuals + probe * self->points;

  g_autofree double *moved = g_memdup2(self->tried, self->count * sizeof(double));
  const double step = self->problem->step * size_of(self, i, moved[i]);
  moved[i] = within_range(self, i, probe % 2 ? moved[i] + step : moved[i] - step);
  all->places[probe] = moved[i];

  if (moved[i] != self->tried[i]) {
    find_residuals(self, moved, residuals);
    if (is_finite(residuals, self->points)) return;
  }

  // There is nothing on this side, so the slope is taken from the other alone.
  all->places[probe] = self->tried[i];
  memcpy(residuals, self->residuals, self->points * sizeof(double));
}

static const gsl_matrix *slopes_at(search *self, const double *coefficients) {
  if (is_same(self, self->sloped, coefficients)) return self->slopes;
  memcpy(self->sloped, coefficients, self->count * sizeof(double));
  residuals_at(self, coefficients);

  const size_t count = 2 * self->count;
  g_autofree double *places = g_new(double, count);
  g_autofree double *residuals = g_new(double, count * self->points);
  probes all = {.search = self, .places = places, .residuals = residuals};
  fb_threads *threads = self->problem->threads;
  if (threads) threads->each(threads, count, run_probe, &all);
  for (size_t probe = 0; !threads && probe < count; probe++) run_probe(&all, probe);

  for (size_t i = 0; i < self->count; i++) {
    const double *below = residuals + 2 * i * self->points;
    const double *above = below + self->points;
    const double width = places[2 * i + 1] - places[2 * i];
    for (size_t point = 0; point < self->points; point++)
      gsl_matrix_set(self->slopes, point, i, width > 0 ? (above[point] - below[point]) / width : 0);
  }
  return self->slopes;
}

static double best_chi2(search *self) {
  const gsl_vector_const_view residuals = gsl_vector_const_view_array(residuals_at(self, self->best), self->points);
  const double length = gsl_blas_dnrm2(&residuals.vector);
  return length * length;
}

// How far the coefficient i would have to move, alone, to reach the least chi2, and how far it can before that tells.
typedef struct {
  double wanted;
  double noticeable;
} pull;

static pull pull_on(search *self, size_t i) {
  const gsl_vector_const_view slope = gsl_matrix_const_column(slopes_at(self, self->best), i);
  const gsl_vector_const_view residuals = gsl_vector_const_view_array(residuals_at(self, self->best), self->points);
  const double steepness = gsl_blas_dnrm2(&slope.vector);
  if (steepness == 0) return (pull){0};

  double gradient;
  gsl_blas_ddot(&slope.vector, &residuals.vector, &gradient);
  const double scatter = sqrt(best_chi2(self) / (double)self->points);
  return (pull){.wanted = -gradient / steepness / steepness, .noticeable = 0.3 * scatter / steepness};
}

static bool presses_on_limit(search *self, size_t i) {
  if (self->best[i] <= least_of(self, i)) return pull_on(self, i).wanted < 0;
  if (self->best[i] >= most_of(self, i)) return pull_on(self, i).wanted > 0;
  return false;
}

// The search, on GSL.

// All the coefficients, with those that move taken from `position`. The caller frees them.
static double *coefficients_at(const search *self, const gsl_vector *position) {
  double *coefficients = g_memdup2(self->best, self->count * sizeof(double));
  for (size_t k = 0; k < self->moving_count; k++)
    coefficients[self->moving[k]] = within_range(self, self->moving[k], gsl_vector_get(position, k));
  return coefficients;
}

static int give_residuals(const gsl_vector *position, void *context, gsl_vector *out) {
  search *self = context;
  g_autofree double *coefficients = coefficients_at(self, position);
  const double *residuals = residuals_at(self, coefficients);

  const bool is_usable = is_finite(residuals, self->points);
  for (size_t i = 0; i < self->points; i++) gsl_vector_set(out, i, is_usable ? residuals[i] : HOPELESS);
  return GSL_SUCCESS;
}

static int give_slopes(const gsl_vector *position, void *context, gsl_matrix *out) {
  search *self = context;
  g_autofree double *coefficients = coefficients_at(self, position);
  const gsl_matrix *slopes = slopes_at(self, coefficients);

  for (size_t k = 0; k < self->moving_count; k++) {
    const gsl_vector_const_view column = gsl_matrix_const_column(slopes, self->moving[k]);
    gsl_matrix_set_col(out, k, &column.vector);
  }
  return GSL_SUCCESS;
}

typedef enum { MOVING, SETTLED, CUT_SHORT } progress;

// GSL's own test is passed at once by data in small units, so the steps are judged against the coefficients alone.
static progress take_step(search *self, gsl_multifit_nlinear_workspace *work) {
  self->iterations++;
  if (gsl_multifit_nlinear_iterate(work) != GSL_SUCCESS) return SETTLED; // no step helps

  bool has_moved = false;
  bool was_cut = false;
  for (size_t k = 0; k < self->moving_count; k++) {
    const size_t i = self->moving[k];
    const double wanted = gsl_vector_get(gsl_multifit_nlinear_position(work), k);
    const double value = within_range(self, i, wanted);

    has_moved |= fabs(value - self->best[i]) > self->problem->tolerance * size_of(self, i, value);
    was_cut |= value != wanted;
    self->best[i] = value;
  }

  if (!has_moved) return SETTLED;
  return was_cut ? CUT_SHORT : MOVING;
}

static progress descend(search *self) {
  gsl_multifit_nlinear_fdf system = {
      .f = give_residuals, .df = give_slopes, .n = self->points, .p = self->moving_count, .params = self};
  const gsl_multifit_nlinear_parameters options = gsl_multifit_nlinear_default_parameters();
  gsl_multifit_nlinear_workspace *work =
      gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &options, system.n, system.p);

  gsl_vector *start = gsl_vector_alloc(self->moving_count);
  for (size_t k = 0; k < self->moving_count; k++) gsl_vector_set(start, k, self->best[self->moving[k]]);
  gsl_multifit_nlinear_init(start, &system, work);
  gsl_vector_free(start);

  progress outcome = MOVING;
  while (outcome == MOVING && self->iterations < MOST_ITERATIONS) outcome = take_step(self, work);
  gsl_multifit_nlinear_free(work);
  return outcome;
}

// Returns whether that changed which are held.
static bool choose_moving(search *self) {
  size_t count = 0;
  bool has_changed = false;
  for (size_t i = 0; i < self->count; i++) {
    if (presses_on_limit(self, i)) continue;
    has_changed |= count >= self->moving_count || self->moving[count] != i;
    self->moving[count] = i;
    count++;
  }

  has_changed |= count != self->moving_count;
  self->moving_count = count;
  return has_changed;
}

// A search can also come to rest against coefficients that cannot be used, or where the curve is rough.
static bool is_at_minimum(search *self) {
  for (size_t k = 0; k < self->moving_count; k++) {
    const size_t i = self->moving[k];
    const pull left = pull_on(self, i);
    if (fabs(left.wanted) > fmax(left.noticeable, self->problem->step * size_of(self, i, self->best[i]))) return false;
  }
  return true;
}

static const char *find_minimum(search *self) {
  if (!is_finite(residuals_at(self, self->best), self->points))
    return "a point, or the curve at the guess, is not finite";

  progress outcome = MOVING;
  while (best_chi2(self) > 0) {
    const bool has_changed = choose_moving(self);
    if (!self->moving_count || (outcome == SETTLED && !has_changed))
      return is_at_minimum(self) ? NULL : "the search came to rest short of a minimum; try another start";
    if (self->iterations >= MOST_ITERATIONS) return "the search did not settle; try another start";

    outcome = descend(self);
  }
  return NULL;
}

static const char *refusal(const fb_least_squares *problem) {
  if (!problem->guess.count) return "there is nothing to fit";
  if (problem->y.count < problem->guess.count) return "there are fewer points than coefficients";
  if (!is_finite(problem->guess.at, problem->guess.count)) return "the guess is not finite";

  for (size_t i = 0; problem->errors && i < problem->y.count; i++)
    if (!(problem->errors[i] > 0 && isfinite(problem->errors[i]))) return "a point's error is not above zero";
  for (size_t i = 0; problem->least && problem->most && i < problem->guess.count; i++)
    if (!(problem->least[i] < problem->most[i])) return "a coefficient's range is empty";
  return NULL;
}

static search start_search(const fb_least_squares *problem) {
  const size_t count = problem->guess.count;
  const search self = {
      .problem = problem,
      .points = problem->y.count,
      .count = count,
      .best = g_new(double, count),
      .tried = g_new(double, count),
      .residuals = g_new0(double, problem->y.count),
      .sloped = g_new(double, count),
      .slopes = gsl_matrix_alloc(problem->y.count, count),
      .moving = g_new0(size_t, count),
  };

  for (size_t i = 0; i < count; i++) {
    self.best[i] = within_range(&self, i, problem->guess.at[i]);
    self.tried[i] = NAN;
    self.sloped[i] = NAN;
  }
  return self;
}

static void end_search(search *self) {
  g_free(self->moving);
  gsl_matrix_free(self->slopes);
  g_free(self->sloped);
  g_free(self->residuals);
  g_free(self->tried);
  g_free(self->best);
}

const char *fb_minimise(const fb_least_squares *problem, double *coefficients, double *chi2) {
  if (refusal(problem)) return refusal(problem);

  search self = start_search(problem);
  const char *failure = find_minimum(&self);
  memcpy(coefficients, self.best, self.count * sizeof(double));
  *chi2 = best_chi2(&self);

  end_search(&self);
  return failure;
}

// Uncertainties.

fb_fit fb_failed_fit(const char *failure) {
  fb_fit fit = {.chi2 = NAN, .freedom = NAN, .reduced_chi2 = NAN, .rms = NAN, .failure = failure};
  for (size_t i = 0; i < FB_MOST_FITTED; i++) {
    fit.best[i] = (fb_estimate){.value = NAN, .error = NAN};
    for (size_t j = 0; j < FB_MOST_FITTED; j++) fit.covariance[i][j] = NAN;
  }
  return fit;
}

// Each column is first brought to length one, so that GSL's test of their independence does not depend on units.
static bool find_covariance(search *self, double variance, fb_fit *fit) {
  gsl_matrix *slopes = gsl_matrix_alloc(self->points, self->count);
  gsl_matrix_memcpy(slopes, slopes_at(self, self->best));

  double lengths[FB_MOST_FITTED];
  for (size_t i = 0; i < self->count; i++) {
    gsl_vector_view column = gsl_matrix_column(slopes, i);
    lengths[i] = gsl_blas_dnrm2(&column.vector);
    if (lengths[i] > 0) gsl_vector_scale(&column.vector, 1 / lengths[i]);
  }

  const double slope_error = 10 * self->problem->step * self->problem->step;
  gsl_matrix_view covariance =
      gsl_matrix_view_array_with_tda(*fit->covariance, self->count, self->count, FB_MOST_FITTED);
  gsl_multifit_nlinear_covar(slopes, slope_error, &covariance.matrix);
  gsl_matrix_free(slopes);

  for (size_t i = 0; i < self->count; i++) {
    if (!(fit->covariance[i][i] > 0)) return false;
    for (size_t j = 0; j < self->count; j++) fit->covariance[i][j] *= variance / (lengths[i] * lengths[j]);
  }
  return true;
}

static double plain_rms(search *self) {
  const double *residuals = residuals_at(self, self->best);
  double squares = 0;
  for (size_t i = 0; i < self->points; i++) {
    const double residual = residuals[i] * (self->problem->errors ? self->problem->errors[i] : 1);
    squares += residual * residual;
  }
  return sqrt(squares / (double)self->points);
}

static fb_fit describe_minimum(search *self) {
  fb_fit fit = fb_failed_fit(NULL);
  fit.chi2 = best_chi2(self);
  fit.freedom = (double)(self->points - self->count);
  fit.reduced_chi2 = fit.freedom > 0 ? fit.chi2 / fit.freedom : NAN;
  fit.rms = plain_rms(self);

  if (!find_covariance(self, self->problem->errors ? 1 : fit.reduced_chi2, &fit))
    return fb_failed_fit(
        "the search ended where the curve does not depend on each coefficient separately; try another start, or fit fewer coefficients");

  for (size_t i = 0; i < self->count; i++)
    fit.best[i] = (fb_estimate){
        .value = self->best[i], .error = sqrt(fit.covariance[i][i]), .at_limit = presses_on_limit(self, i)};
  return fit;
}

fb_fit fb_estimate_all(const fb_least_squares *problem) {
  if (problem->guess.count > FB_MOST_FITTED) return fb_failed_fit("there are too many coefficients");
  if (refusal(problem)) return fb_failed_fit(refusal(problem));

  search self = start_search(problem);
  const char *failure = find_minimum(&self);
  const fb_fit fit = failure ? fb_failed_fit(failure) : describe_minimum(&self);

  end_search(&self);
  return fit;
}
