#include "kit/formula/mean_errors.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <math.h>

constexpr double MIN_EFFECTIVE_SAMPLES = 5; // with fewer, the autocorrelation is badly underestimated
constexpr double UNMISTAKABLE_SCORE = 5;    // independent samples reach it in under one run of a million

typedef struct {
  double error, freedom;
} standard_error;

static const standard_error undefined_error = {.error = NAN, .freedom = NAN};

static bool is_long_enough(const fb_mean_error *estimate, const char **reason) {
  if (estimate->lag_one_score < FB_SIGNIFICANT_SCORE) return true;
  if ((double)estimate->cluster_count / estimate->inefficiency >= MIN_EFFECTIVE_SAMPLES) return true;

  *reason = "is too short for its autocorrelation (run it for longer, or exclude a transient with 'where'): it has "
            "fewer than 5 independent samples";
  return false;
}

// Whether x holds times in order, which are not all the same.
static bool is_in_time_order(const fb_sample *sample) {
  return sample->sampling == FB_SAMPLED_BY_ROW && sample->x.count && sample->is_x_monotonic &&
         sample->x.at[0] != sample->x.at[sample->x.count - 1];
}

// Rows that share a time are one cluster.
static fb_mean_error estimate_in_order(const fb_sample *sample) {
  return fb_estimate_mean_error(sample->y, is_in_time_order(sample) ? sample->x : (fb_values){0});
}

// Runs are independent however their rows are correlated, so the scatter between runs gives the error.
static standard_error compute_correlated_error(const fb_sample *sample, const char **reason) {
  if (sample->sampling == FB_SAMPLED_BY_RUN_ROW) {
    const fb_mean_error runs = fb_estimate_mean_error(sample->y, sample->x);
    if (runs.cluster_count > 1)
      return (standard_error){.error = runs.independent_error, .freedom = (double)runs.cluster_count - 1};
  }

  const fb_mean_error estimate = estimate_in_order(sample);
  if (estimate.cluster_count < 2 || !is_long_enough(&estimate, reason)) return undefined_error;

  const double effective_count = (double)estimate.cluster_count / fmax(estimate.inefficiency, 1);
  return (standard_error){.error = estimate.independent_error * sqrt(estimate.inefficiency),
                          .freedom = fmax(effective_count - 1, 1)};
}

static standard_error compute_error(const fb_sample *sample, const char **reason) {
  const bool is_pooled = sample->sampling == FB_SAMPLED_BY_RUN_ROW && sample->has_times;
  if (is_pooled || is_in_time_order(sample)) return compute_correlated_error(sample, reason);

  if (sample->sampling != FB_SAMPLED_BY_RUN && estimate_in_order(sample).lag_one_score > UNMISTAKABLE_SCORE) {
    *reason = "is ambiguous (write mcse(X) if the rows are in time order, or sd(X) / sqrt(count(X)) if they are "
              "independent): neighbouring rows are correlated";
    return undefined_error;
  }

  const double count = (double)sample->y.count;
  return (standard_error){.error = fb_sd(sample->y) / sqrt(count), .freedom = count - 1};
}

double fb_compute_sem(const fb_sample *sample, const char **reason) { return compute_error(sample, reason).error; }

double fb_compute_ci95(const fb_sample *sample, const char **reason) {
  const standard_error result = compute_error(sample, reason);
  return isfinite(result.error) ? gsl_cdf_tdist_Pinv(0.975, result.freedom) * result.error : NAN;
}

double fb_compute_mcse(const fb_sample *sample, const char **reason) {
  return compute_correlated_error(sample, reason).error;
}

// The usual interval between distinct times, or NaN if over a tenth of the intervals are not within 10% of it.
static double find_sampling_interval(fb_values times) {
  g_autofree double *intervals = g_new(double, times.count);
  size_t count = 0;
  for (size_t i = 1; i < times.count; i++)
    if (times.at[i] != times.at[i - 1]) intervals[count++] = fabs(times.at[i] - times.at[i - 1]);

  const double median = fb_quantile((fb_values){.at = intervals, .count = count}, 0.5);
  size_t uneven_count = 0;
  for (size_t i = 0; i < count; i++) uneven_count += fabs(intervals[i] - median) > 0.1 * median;
  return uneven_count * 10 <= count ? median : NAN;
}

double fb_compute_autocorrelation_time(const fb_sample *sample, const char **reason) {
  const double interval = sample->x.count ? find_sampling_interval(sample->x) : 1;
  if (sample->x.count && (!is_in_time_order(sample) || isnan(interval))) {
    *reason = "needs times that are in order and evenly spaced";
    return NAN;
  }

  const fb_mean_error estimate = estimate_in_order(sample);
  if (!(estimate.independent_error > 0) || !is_long_enough(&estimate, reason)) return NAN;
  return interval * estimate.inefficiency / 2;
}
