// Least squares within ranges, which every curve fit and model fit goes through. For the kit's own use.
#pragma once

#include "kit/core/model.h"
#include "kit/stats/stats.h"

typedef struct {
  fb_values y;
  const double *errors; // of each y, or NULL
  fb_values guess;
  const double *least, *most; // either may be NULL

  // Gives a value for each y; NaN says that these coefficients cannot be used. It must return.
  void (*predict)(const double *coefficients, double *predicted, void *context);
  void *context;
  fb_threads *threads; // on which to call it side by side, or NULL

  double step;      // by what share of itself a coefficient is moved to find a slope
  double tolerance; // the share by which each may still be moving at the end
} fb_least_squares;

// Writes the best coefficients and the sum of the squared, weighted residuals. Returns NULL, or why there are none.
const char *fb_minimise(const fb_least_squares *problem, double *coefficients, double *chi2);

// The same with uncertainties, for at most FB_MOST_FITTED coefficients.
fb_fit fb_estimate_all(const fb_least_squares *problem);

fb_fit fb_failed_fit(const char *failure);
