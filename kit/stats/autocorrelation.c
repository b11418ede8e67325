// The error of a mean of correlated samples, by Geyer's initial monotone sequence (Statistical Science 7, 1992).
#include "kit/stats/stats.h"

#include <glib.h>
#include <gsl/gsl_cblas.h>
#include <math.h>

// Past this lag the samples are summed in pairs, which leaves the variance of their total as it is and keeps the cost
// linear in their count.
enum { MAX_LAG = 64 };

static double sum_lagged_products(const double *deviations, size_t count, size_t lag) {
  return lag < count ? cblas_ddot((int)(count - lag), deviations, 1, deviations + lag, 1) : 0;
}

typedef struct {
  double variance; // of the total of the samples
  double window;   // the fraction of their length that the summed lags span
} autocovariance_sum;

// Overwrites `deviations`.
static autocovariance_sum sum_autocovariances(double *deviations, size_t count) {
  double variance = -sum_lagged_products(deviations, count, 0);
  double previous_pair = INFINITY;
  size_t lag = 0;
  for (; lag < MAX_LAG; lag += 2) {
    const double pair = sum_lagged_products(deviations, count, lag) + sum_lagged_products(deviations, count, lag + 1);
    if (!(pair > 0)) break;
    previous_pair = fmin(pair, previous_pair);
    variance += 2 * previous_pair;
  }
  if (lag < MAX_LAG) return (autocovariance_sum){.variance = variance, .window = (2 * (double)lag - 1) / (double)count};

  for (size_t i = 0; i < count; i += 2) deviations[i / 2] = deviations[i] + (i + 1 < count ? deviations[i + 1] : 0);
  return sum_autocovariances(deviations, (count + 1) / 2);
}

// Adjacent samples with one label make one cluster. Returns the count of clusters.
static size_t sum_cluster_deviations(fb_values values, fb_values labels, double *deviations) {
  const double mean = fb_mean(values);
  size_t count = 0;
  size_t previous = 0;
  for (size_t i = 0; i < values.count; i++) {
    if (fb_is_gap(values.at[i])) continue;
    if (!count || i >= labels.count || labels.at[i] != labels.at[previous]) count++;
    deviations[count - 1] += values.at[i] - mean;
    previous = i;
  }
  return count;
}

fb_mean_error fb_estimate_mean_error(fb_values values, fb_values labels) {
  g_autofree double *deviations = g_new0(double, values.count + 1);
  const size_t count = sum_cluster_deviations(values, labels, deviations);
  const double squares = sum_lagged_products(deviations, count, 0);
  const double clusters = (double)count;

  fb_mean_error result = {.cluster_count = count, .independent_error = NAN, .inefficiency = NAN, .lag_one_score = NAN};
  if (count < 2 || isnan(squares)) return result;

  result.independent_error = sqrt(squares * clusters / (clusters - 1)) / (double)fb_count(values);
  result.inefficiency = 1;
  result.lag_one_score = squares > 0 ? sum_lagged_products(deviations, count, 1) / squares * sqrt(clusters) : 0;
  if (squares == 0) return result;

  // Subtracting the samples' own mean lowers each autocovariance; see Wolff, Comput. Phys. Commun. 156 (2004).
  const autocovariance_sum sum = sum_autocovariances(deviations, count);
  const double inefficiency = 1 + (sum.variance / squares - 1) * (1 + sum.window);

  // An error below that of independent samples needs an anticorrelation that chance does not explain.
  result.inefficiency = fmax(inefficiency, result.lag_one_score < -FB_SIGNIFICANT_SCORE ? 1 / log10(clusters) : 1);
  return result;
}

double fb_mcse(fb_values values) {
  const fb_mean_error estimate = fb_estimate_mean_error(values, (fb_values){0});
  return estimate.independent_error * sqrt(estimate.inefficiency);
}

double fb_autocorrelation_time(fb_values values) {
  const fb_mean_error estimate = fb_estimate_mean_error(values, (fb_values){0});
  return estimate.independent_error > 0 ? estimate.inefficiency / 2 : NAN;
}
