// Splits a formula's result into curves, and averages them over seeds.
#pragma once

#include "kit/formula/evaluate.h"

// What stands beside a mean over seeds.
typedef enum { FB_ERROR_SEM, FB_ERROR_SD, FB_ERROR_CI95, FB_ERROR_NONE } fb_error_statistic;

constexpr size_t FB_NO_AXIS = SIZE_MAX;

typedef struct {
  const fb_formula_result *y;
  const double *x; // with y's shape; NULL for the values of the axis `along`, or their indices if it is a choice
  size_t along;    // the axis that a curve follows; FB_NO_AXIS for y's rows or, if it has none, for one point
  fb_error_statistic statistic;
} fb_curve_request;

typedef struct {
  fb_values x, y;
  fb_values x_margin, y_margin; // empty where there are none
  size_t group;                 // its index among the combinations of the axes that are neither `along` nor the seed
  size_t first_run;             // at which those axes can be read, with fb_shape_step
  size_t seed_count;            // that it is the mean of
} fb_curve_data;

typedef struct {
  const fb_curve_data *curves;
  size_t count, group_count;
} fb_curve_set;

// A group is one curve, unless its seeds give rows with different x: each of those is a curve of its own. The run owns
// the result.
fb_curve_set fb_split_curves(fb_run *run, fb_curve_request request);

size_t fb_find_seed_axis(const fb_shape *shape); // or FB_NO_AXIS
bool fb_is_group_axis(const fb_shape *shape, size_t axis, size_t along);

// A choice's word, or a number. The run owns it.
const char *fb_format_axis_value(fb_run *run, const fb_list_axis *axis, size_t index);

// A copy of a result in another unit, or in its own if `*unit` is NULL, which then gets that unit's name. `subject`
// names it in the error. The run owns the copy.
const fb_formula_result *fb_convert_result(fb_run *run, const fb_formula_result *result, const char **unit,
                                           const char *subject);
