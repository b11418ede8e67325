// One number from a run of numbers.
#include "kit/stats/internal/points.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

fb_values fb_slice(fb_values values, size_t from, size_t to) {
  const size_t end = MIN(to, values.count);
  if (from >= end) return (fb_values){.at = values.at, .count = 0};
  return (fb_values){.at = values.at + from, .count = end - from};
}

typedef double statistic(const double *values, size_t stride, size_t count);

static double summarise(fb_values values, statistic *find, size_t fewest) {
  FB_POINTS points = fb_points_of(&values, 1);
  return points.count >= fewest ? find(points.columns[0].at, 1, points.count) : NAN;
}

double fb_mean(fb_values values) { return summarise(values, gsl_stats_mean, 1); }
double fb_sd(fb_values values) { return summarise(values, gsl_stats_sd, 2); }
double fb_least(fb_values values) { return summarise(values, gsl_stats_min, 1); }
double fb_most(fb_values values) { return summarise(values, gsl_stats_max, 1); }

double fb_ci95(fb_values values) {
  const double count = (double)fb_count(values);
  if (count < 2) return NAN;
  return gsl_cdf_tdist_Pinv(0.975, count - 1) * fb_sd(values) / sqrt(count);
}

double fb_quantile(fb_values values, double share) {
  if (isnan(fb_least(values)) || !(share >= 0 && share <= 1)) return NAN;

  FB_POINTS points = fb_points_of(&values, 1);
  g_autofree double *sorted = g_memdup2(points.columns[0].at, points.count * sizeof(double));
  gsl_sort(sorted, 1, points.count);
  return gsl_stats_quantile_from_sorted_data(sorted, 1, points.count, share);
}

double fb_pearson(fb_values a, fb_values b) {
  FB_POINTS points = fb_points_of((fb_values[]){a, b}, 2);
  if (points.count < 3) return NAN;
  return gsl_stats_correlation(points.columns[0].at, 1, points.columns[1].at, 1, points.count);
}

// The first point in [from, to) that has no gap, or `to`.
static size_t next_point(fb_values xs, fb_values ys, size_t from, size_t to) {
  while (from < to && (fb_is_gap(xs.at[from]) || fb_is_gap(ys.at[from]))) from++;
  return from;
}

// GSL's bisection cannot step over gaps, and to take them out first would cost a pass over the curve at each call.
double fb_interpolate(fb_values xs, fb_values ys, double x) {
  size_t end = MIN(xs.count, ys.count);
  while (end > 0 && next_point(xs, ys, end - 1, end) == end) end--;

  size_t below = next_point(xs, ys, 0, end);
  if (below + 1 >= end) return NAN;
  size_t above = end - 1;
  if (!(x >= xs.at[below] && x <= xs.at[above])) return NAN;

  for (size_t unsearched = above; unsearched > below + 1;) {
    const size_t half = (below + unsearched) / 2;
    const size_t middle = next_point(xs, ys, half, unsearched);
    if (middle < unsearched && xs.at[middle] <= x) {
      below = middle;
    } else {
      if (middle < unsearched) above = middle;
      unsearched = half;
    }
  }

  const double rise = ys.at[above] - ys.at[below];
  return ys.at[below] + rise * (x - xs.at[below]) / (xs.at[above] - xs.at[below]);
}

double fb_rms_distance(fb_values curve_x, fb_values curve_y, fb_values x, fb_values y) {
  FB_POINTS curve = fb_points_of((fb_values[]){curve_x, curve_y}, 2);
  FB_POINTS points = fb_points_of((fb_values[]){x, y}, 2);
  if (!points.count) return NAN;

  double squares = 0;
  for (size_t i = 0; i < points.count; i++) {
    const double on_curve = fb_interpolate(curve.columns[0], curve.columns[1], points.columns[0].at[i]);
    const double distance = points.columns[1].at[i] - on_curve;
    squares += distance * distance;
  }
  return sqrt(squares / (double)points.count);
}
