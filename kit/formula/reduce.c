#include "kit/formula/reduce.h"

#include "kit/formula/curves.h"
#include "kit/formula/dimensions.h"
#include "kit/formula/partition.h"

#include <gsl/gsl_sort.h>

typedef struct {
  const fb_term *call;
  const fb_quantity *list;
  fb_partition partition;
  fb_quantity x;   // for each element of the list; it has no values if the function gets none
  bool x_is_range; // and so has an order of its own, however it was listed
  fb_unit_plan plan;

  // The subset that was gathered last.
  fb_sample sample;
  double *sample_x, *sample_y;
  bool is_undefined;
} reduction;

static void clear_reduction(reduction *self) {
  fb_partition_clear(&self->partition);
  fb_quantity_clear(&self->x);
  g_free(self->sample_x);
  g_free(self->sample_y);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(reduction, clear_reduction)

// The x of each element.

static void fill_run_indices(const fb_shape *shape, fb_quantity *x) {
  fb_quantity_init(x, *shape, (fb_kind){0});
  const size_t run_count = fb_shape_runs(shape);
  for (size_t run = 0; run < run_count; run++)
    for (size_t i = shape->rows->starts[run]; i < shape->rows->starts[run + 1]; i++) x->values[i] = (double)run;
}

static bool fill_swept_values(reduction *self, GError **error) {
  const fb_shape *shape = &self->list->shape;
  const fb_list_axis *axis = shape->axes[self->partition.along];
  if (axis->labels)
    return fb_error(error, "%.*s runs over %s, which is not a number", FB_TERM_TEXT(self->call), axis->name);

  const fb_shape range = {.axes = {axis}, .axis_count = 1};
  self->x = *self->list;
  self->x.kind = (fb_kind){.unit = fb_unit_declared(axis->unit)};
  self->x.values = fb_shape_spread(shape, &range, axis->values);
  self->x_is_range = true;
  return true;
}

static bool fill_given_x(reduction *self, const fb_quantity *given, GError **error) {
  const char *reason;
  if (!fb_shape_covers(&self->list->shape, &given->shape, &reason))
    return fb_error(error, "the lists in %.*s %s", FB_TERM_TEXT(self->call), reason);

  self->x = *self->list;
  self->x.kind = given->kind;
  self->x.values = fb_shape_spread(&self->list->shape, &given->shape, given->values);
  return true;
}

static fb_sampling get_sampling(const fb_partition *partition) {
  const fb_shape *shape = partition->list_shape;
  if (!shape->rows || partition->along < FB_ALONG_ROWS) return FB_SAMPLED_BY_RUN;
  return partition->along == FB_ALONG_ROWS || fb_shape_runs(shape) == 1 ? FB_SAMPLED_BY_ROW : FB_SAMPLED_BY_RUN_ROW;
}

static bool find_x(reduction *self, const fb_quantity *given, GError **error) {
  const fb_function *function = self->call->function;
  const fb_shape *shape = &self->list->shape;
  const fb_sampling sampling = get_sampling(&self->partition);
  self->sample.sampling = sampling;
  self->sample.has_times = shape->rows && fb_rows_have_times(shape->rows);

  if (function->x_usage == FB_X_UNUSED) return true;
  if (given) return fill_given_x(self, given, error);
  if (!shape->rows || sampling == FB_SAMPLED_BY_RUN)
    return function->x_usage != FB_X_REQUIRED || fill_swept_values(self, error);

  if (sampling == FB_SAMPLED_BY_RUN_ROW) fill_run_indices(shape, &self->x);
  else if (self->sample.has_times) fb_get_row_times(shape, &self->x);
  else if (function->x_usage == FB_X_REQUIRED)
    return fb_error(error, "%.*s needs the column that it runs along, as in %s(%s.Y, %s.X%s)", FB_TERM_TEXT(self->call),
                    function->name, shape->rows->table, shape->rows->table, function->parameter ? ", VALUE" : "");
  return true;
}

// One subset.

static void gather_sample(reduction *self, size_t index) {
  const fb_subset subset = fb_get_subset(&self->partition, index);
  const double *ys = self->list->values;
  const double *xs = self->x.values;
  const bool needs_x = xs && self->call->function->x_usage != FB_X_SAMPLING;
  self->sample_y = g_renew(double, self->sample_y, subset.count + 1);
  if (xs) self->sample_x = g_renew(double, self->sample_x, subset.count + 1);
  self->is_undefined = self->partition.has_undefined_key;

  size_t count = 0;
  for (size_t k = 0; k < subset.count; k++) {
    const size_t i = fb_get_member(&subset, k);
    self->is_undefined |= isinf(ys[i]) && !(needs_x && self->call->right && isnan(xs[i]));
    if (isnan(ys[i]) || (needs_x && isnan(xs[i]))) continue;

    self->is_undefined |= needs_x && isinf(xs[i]);
    self->sample_y[count] = fb_converted(self->plan.left, ys[i]);
    if (xs) self->sample_x[count] = fb_converted(self->plan.right, xs[i]);
    count++;
  }

  self->sample.y = (fb_values){.at = self->sample_y, .count = count};
  self->sample.x = (fb_values){.at = self->sample_x, .count = xs ? count : 0};
  self->sample.is_x_monotonic = fb_is_monotonic(self->sample.x);
  if (!self->x_is_range || self->sample.is_x_monotonic || !self->call->function->is_ordered) return;

  gsl_sort2(self->sample_x, 1, self->sample_y, 1, count);
  self->sample.is_x_monotonic = true;
}

static double reduce_sample(const reduction *self, const char **reason) {
  const fb_function *function = self->call->function;
  if (function->of_sample && !self->sample.y.count) return NAN;
  return self->plan.scale *
         (function->of_sample ? function->of_sample(&self->sample, reason) : function->of_list(self->sample.y));
}

static void compute_element(fb_evaluation *evaluation, const reduction *self, fb_quantity *result, size_t element) {
  const double parameter = self->sample.parameter;
  const char *reason = "is not finite";
  if (self->is_undefined || !isfinite(parameter)) {
    result->values[element] = NAN;
    if (!isnan(parameter)) fb_set_undefined(evaluation, self->call, reason, result, element);
    return;
  }

  result->values[element] = reduce_sample(self, &reason);
  if (isfinite(result->values[element])) return;

  // A group or a row with no values is a gap. A run with none is undefined, or a mean would pass over it unnoticed.
  const bool is_empty = !self->sample.y.count;
  if (is_empty && (self->partition.members || self->partition.shape.rows)) return;
  fb_set_undefined(evaluation, self->call, is_empty ? "has no values" : reason, result, element);
}

// The parameter.

static bool check_fractions(const fb_term *call, const fb_quantity *parameter, fb_conversion *conversion,
                            GError **error) {
  bool is_valid = fb_kind_conversion(&parameter->kind, &(fb_unit){0}, conversion);
  for (size_t i = 0; is_valid && i < parameter->count; i++) {
    const double fraction = fb_converted(*conversion, parameter->values[i]);
    is_valid = !isfinite(fraction) || (fraction >= 0 && fraction <= 1);
  }
  return is_valid || fb_error(error, "%.*s needs a fraction from 0 to 1, such as 0.9 or 90[%%]", FB_TERM_TEXT(call));
}

static bool find_parameter_conversion(const reduction *self, const fb_quantity *parameter, fb_conversion *conversion,
                                      GError **error) {
  const fb_parameter_kind kind = self->call->function->parameter;
  if (kind == FB_PARAMETER_FRACTION) return check_fractions(self->call, parameter, conversion, error);
  return fb_find_operand_conversion(self->call, kind == FB_PARAMETER_X ? &self->x : self->list, parameter, conversion,
                                    error);
}

// A parameter that is a list gives a result for each of its elements, in each subset.
static bool reduce_with_parameter(fb_evaluation *evaluation, reduction *self, const fb_quantity *parameter,
                                  fb_quantity *result) {
  const fb_shape *subsets = &self->partition.shape;
  fb_shape shape;
  fb_conversion conversion;
  if (!fb_find_common_shape(self->call, subsets, &parameter->shape, &shape, evaluation->error)) return false;
  if (!find_parameter_conversion(self, parameter, &conversion, evaluation->error)) return false;

  g_autofree double *parameters = fb_shape_spread(&shape, &parameter->shape, parameter->values);
  g_autofree double *indices = fb_shape_spread_indices(&shape, subsets);
  fb_quantity_init(result, shape, self->plan.kind);
  for (size_t i = 0; i < result->count; i++) {
    if (i == 0 || indices[i] != indices[i - 1]) gather_sample(self, (size_t)indices[i]);
    self->sample.parameter = fb_converted(conversion, parameters[i]);
    compute_element(evaluation, self, result, i);
  }
  return true;
}

bool fb_reduce(fb_evaluation *evaluation, const fb_term *call, fb_reduction_arguments arguments, fb_quantity *result) {
  GError **error = evaluation->error;
  g_auto(reduction) self = {.call = call, .list = arguments.list};
  if (!fb_partition_list(call, arguments.list, arguments.keys, &self.partition, error)) return false;
  if (!find_x(&self, arguments.x, error)) return false;

  const fb_x_usage x_usage = call->function->x_usage;
  const bool has_x = x_usage == FB_X_REQUIRED || x_usage == FB_X_OPTIONAL;
  if (!fb_plan_units(call, arguments.list, has_x ? &self.x : NULL, &self.plan, error)) return false;
  if (arguments.parameter) return reduce_with_parameter(evaluation, &self, arguments.parameter, result);

  fb_quantity_init(result, self.partition.shape, self.plan.kind);
  for (size_t i = 0; i < result->count; i++) {
    gather_sample(&self, i);
    compute_element(evaluation, &self, result, i);
  }
  return true;
}
