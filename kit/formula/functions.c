#include "kit/formula/functions.h"

#include "kit/formula/curves.h"
#include "kit/formula/mean_errors.h"

#include <math.h>

static double median(fb_values values) { return fb_quantile(values, 0.5); }
static double count(fb_values values) { return (double)values.count; }

static double sum(fb_values values) {
  double total = 0;
  for (size_t i = 0; i < values.count; i++) total += values.at[i];
  return values.count ? total : NAN;
}

static double root_mean_square(fb_values values) {
  double squares = 0;
  for (size_t i = 0; i < values.count; i++) squares += values.at[i] * values.at[i];
  return sqrt(squares / (double)values.count);
}

static double get_first(fb_values values) { return values.count ? values.at[0] : NAN; }
static double get_last(fb_values values) { return values.count ? values.at[values.count - 1] : NAN; }
static double compute_quantile(const fb_sample *sample, const char **) {
  return fb_quantile(sample->y, sample->parameter);
}

#define CROSSING(function)                                                                            \
  .of_sample = (function), .x_usage = FB_X_REQUIRED, .parameter = FB_PARAMETER_Y, .is_ordered = true, \
  .usage = "(Y, LEVEL) or (Y, X, LEVEL)"

const fb_function fb_functions[] = {
    {"abs", FB_KEEPS_UNIT, .of_one = fabs},
    {"sqrt", FB_ROOT, .of_one = sqrt},
    {"exp", FB_DROPS_UNIT, .of_one = exp},
    {"log", FB_DROPS_UNIT, .of_one = log},
    {"log2", FB_DROPS_UNIT, .of_one = log2},
    {"log10", FB_DROPS_UNIT, .of_one = log10},

    {"sin", FB_OF_ANGLE, .of_one = sin},
    {"cos", FB_OF_ANGLE, .of_one = cos},
    {"tan", FB_OF_ANGLE, .of_one = tan},
    {"asin", FB_TO_ANGLE, .of_one = asin},
    {"acos", FB_TO_ANGLE, .of_one = acos},
    {"atan", FB_TO_ANGLE, .of_one = atan},
    {"atan2", FB_TO_ANGLE, .of_two = atan2},
    {"sinh", FB_NEEDS_PURE, .of_one = sinh},
    {"cosh", FB_NEEDS_PURE, .of_one = cosh},
    {"tanh", FB_NEEDS_PURE, .of_one = tanh},
    {"asinh", FB_NEEDS_PURE, .of_one = asinh},
    {"acosh", FB_NEEDS_PURE, .of_one = acosh},
    {"atanh", FB_NEEDS_PURE, .of_one = atanh},

    {"mean", FB_KEEPS_UNIT, .of_list = fb_mean},
    {"median", FB_KEEPS_UNIT, .of_list = median},
    {"min", FB_KEEPS_UNIT, .of_list = fb_least, .of_two = fmin},
    {"max", FB_KEEPS_UNIT, .of_list = fb_most, .of_two = fmax},
    {"sum", FB_ADDS_UP, .of_list = sum},
    {"rms", FB_ADDS_UP, .of_list = root_mean_square},
    {"sd", FB_SPREAD, .of_list = fb_sd},
    {"count", FB_DROPS_UNIT, .of_list = count},
    {"first", FB_KEEPS_UNIT, .of_list = get_first, .is_ordered = true},
    {"last", FB_KEEPS_UNIT, .of_list = get_last, .is_ordered = true},
    {"quantile", FB_UNIT_OF_Y, .of_sample = compute_quantile, .parameter = FB_PARAMETER_FRACTION,
     .usage = "(Y, FRACTION)"},

    {"sem", FB_SPREAD, .of_sample = fb_compute_sem, .x_usage = FB_X_SAMPLING},
    {"ci95", FB_SPREAD, .of_sample = fb_compute_ci95, .x_usage = FB_X_SAMPLING},
    {"mcse", FB_SPREAD, .of_sample = fb_compute_mcse, .x_usage = FB_X_SAMPLING, .needs_rows = true},
    {"autocorrelation_time", FB_UNIT_OF_X, .of_sample = fb_compute_autocorrelation_time, .x_usage = FB_X_OPTIONAL,
     .is_ordered = true, .needs_rows = true},

    {"argmax", FB_UNIT_OF_X, .of_sample = fb_find_argmax, .x_usage = FB_X_REQUIRED},
    {"argmin", FB_UNIT_OF_X, .of_sample = fb_find_argmin, .x_usage = FB_X_REQUIRED},
    {"slope", FB_UNIT_OF_Y_BY_X, .of_sample = fb_compute_slope, .x_usage = FB_X_REQUIRED},
    {"exponent", FB_FREE_OF_SCALE, .of_sample = fb_compute_exponent, .x_usage = FB_X_REQUIRED},
    {"interpolate", FB_UNIT_OF_Y, .of_sample = fb_interpolate_sample, .x_usage = FB_X_REQUIRED,
     .parameter = FB_PARAMETER_X, .is_ordered = true, .usage = "(Y, AT) or (Y, X, AT)"},
    {"crossing", FB_UNIT_OF_X, CROSSING(fb_find_crossing)},
    {"upcrossing", FB_UNIT_OF_X, CROSSING(fb_find_upcrossing)},
    {"downcrossing", FB_UNIT_OF_X, CROSSING(fb_find_downcrossing)},

    {"fit", FB_DROPS_UNIT, .of_fit = FB_FIT_VALUE},
    {"fit_error", FB_DROPS_UNIT, .of_fit = FB_FIT_ERROR},
    {"reduced_chi2", FB_DROPS_UNIT, .of_fit = FB_FIT_CHI2},
    {0},
};
