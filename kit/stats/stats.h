// Statistics, fits and roots, on GSL. What is undefined (the correlation of a constant, a fit that does not
// converge) comes back as NaN, and so does whatever is worked out from a NaN. Callers own every array.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// A borrowed run of numbers.
typedef struct {
  const double *at;
  size_t count;
} fb_values;

#define FB_VALUES(...) \
  ((fb_values){(const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double)})

// A gap is a cell of a user's file that holds no measurement. It is a NaN of its own kind, which summaries, distances
// and fits pass over, as they never do a result that is undefined. Lags and spectra need every sample.
double fb_gap(void);
bool fb_is_gap(double value);
size_t fb_count(fb_values values); // of those that are not gaps

// Elements [from, to), cut to those that exist.
fb_values fb_slice(fb_values values, size_t from, size_t to);

double fb_mean(fb_values values);
double fb_sd(fb_values values); // of a sample: divides by n - 1
double fb_least(fb_values values);
double fb_most(fb_values values);
double fb_ci95(fb_values values); // the Student-t half-width of the mean
double fb_quantile(fb_values values, double share);
double fb_pearson(fb_values a, fb_values b); // over the length that they share

// For samples in time order, which may be correlated. Both need many autocorrelation times of samples.
double fb_mcse(fb_values values);                 // the standard error of their mean
double fb_autocorrelation_time(fb_values values); // integrated, in samples: 1/2 + the sum of the autocorrelations

#define FB_SIGNIFICANT_SCORE 3.0

typedef struct {
  size_t cluster_count;
  double independent_error; // of the mean, if the clusters were independent
  double inefficiency;      // the factor by which their autocorrelation multiplies its square
  double lag_one_score;     // the correlation of adjacent clusters, in standard deviations of that of independent ones
} fb_mean_error;

// What those two are made from. Adjacent samples with equal `labels` are one cluster; with no labels, each sample is.
fb_mean_error fb_estimate_mean_error(fb_values values, fb_values labels);

// y at x, by straight lines between points in rising x; NaN outside them.
double fb_interpolate(fb_values xs, fb_values ys, double x);

// The RMS of how far points lie above or below a curve; NaN if any lies beyond its ends.
double fb_rms_distance(fb_values curve_x, fb_values curve_y, fb_values x, fb_values y);

// The correlation of cause[i] with effect[i + shift] where they overlap.
double fb_correlation_at(fb_values cause, fb_values effect, long shift);

// The same for every shift from -reach to reach, into 2 * reach + 1 places.
void fb_correlogram(fb_values cause, fb_values effect, size_t reach, double *correlations);

typedef struct {
  double shift; // whole samples; positive when the effect comes later
  double fine;  // the same, between samples, from a parabola through the peak
  double correlation;
} fb_lag;

// The shift within `reach` either way that correlates best.
fb_lag fb_find_lag(fb_values cause, fb_values effect, size_t reach);

// Amplitudes of the Hann-windowed signal less its mean, at i / count cycles a sample, into count / 2 + 1 places.
void fb_spectrum(fb_values signal, double *amplitudes);

typedef struct {
  double intercept, slope, slope_error;
} fb_line_fit;

fb_line_fit fb_fit_line(fb_values x, fb_values y);
fb_line_fit fb_fit_power(fb_values x, fb_values y); // a line through the logarithms: the slope is the exponent

typedef double fb_curve(double x, const double *coefficients);

// Least squares from the guess in `coefficients`, which the fit replaces. Returns the RMS residual.
double fb_fit_curve(fb_values x, fb_values y, fb_curve *curve, double *coefficients, size_t count);

enum { FB_MOST_FITTED = 16 };

typedef struct {
  double value;
  double error;  // standard; see fb_fit
  bool at_limit; // of its range, beyond which a better fit lies
} fb_estimate;

// Where the points have errors, the estimates' errors follow from those alone, and chi2 tells whether to believe them.
// Where they have none, chi2 is the sum of the squared residuals, and the errors come from the scatter.
typedef struct {
  fb_estimate best[FB_MOST_FITTED];
  double covariance[FB_MOST_FITTED][FB_MOST_FITTED];
  double chi2;
  double freedom;      // the points that were used, less the coefficients
  double reduced_chi2; // chi2 / freedom
  double rms;          // of the residuals, unweighted
  const char *failure; // why the numbers are all NaN, or NULL; static
} fb_fit;

typedef struct {
  fb_values x, y;
  fb_values error; // the standard error of each y, whose weight is then 1 / error²; may be left out
  double (*curve)(double x, const double *coefficients, void *context);
  void *context;
  fb_values guess;
  fb_values least, most; // the coefficients' ranges; either may be left out
} fb_fit_options;

fb_fit fb_fit_weighted(fb_fit_options options);

// Where `function` changes sign between `from` and `to`, to within `tolerance`.
double fb_find_root(double (*function)(double x, void *context), void *context, double from, double to,
                    double tolerance);
