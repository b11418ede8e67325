#include "kit/formula/fit.h"

#include "kit/formula/binding.h"
#include "kit/formula/evaluate.h"
#include "kit/formula/reduce.h"

// Binding.

void fb_bound_fit_free(void *fit) {
  fb_bound_fit *self = fit;
  fb_spec_free(self->spec);
  g_clear_error(&self->error);
  g_free(self);
}

static int compare_rows(const void *a, const void *b) {
  return strcmp((*(const fb_param *const *)a)->name, (*(const fb_param *const *)b)->name);
}

fb_bound_fit *fb_bind_fit(const fb_term *call, fb_store *store, fb_spec *spec, const fb_study *study, GError **error) {
  fb_bound_fit *fit = g_new(fb_bound_fit, 1);
  *fit = (fb_bound_fit){.store = store, .spec = spec, .study = study};

  for (size_t i = 0; i < call->fit->count; i++) {
    const char *name = call->fit->names[i];
    const double start = call->fit->starts[i];
    if (fb_add_fitted_parameter(&fit->parameters, spec, name, error) &&
        (isnan(start) || fb_spec_set(spec, name, fb_exact(start).text, error)))
      continue;
    fb_bound_fit_free(fit);
    return NULL;
  }

  // In one order, so that the calls for each estimate try the same runs and the store answers all but the first.
  qsort((void *)fit->parameters.rows, fit->parameters.count, sizeof(const fb_param *), compare_rows);
  return fit;
}

char *fb_get_fit_key(const fb_term *call, const fb_bound_fit *fit) {
  g_autofree char *run_key = fb_spec_key(fit->spec);
  GString *key = g_string_new(NULL);
  g_string_printf(key, "%s %s %s", run_key, fit->study ? fit->study->name : "", call->fit->arguments_text);
  for (size_t i = 0; i < fit->parameters.count; i++) g_string_append_printf(key, " %s", fit->parameters.rows[i]->name);
  return g_string_free(key, FALSE);
}

// Comparing the model with the data.

// A column that declares no unit is taken to be in the model's.
static bool find_conversion(const fb_term *call, const fb_kind *from, const fb_kind *to, fb_conversion *conversion,
                            GError **error) {
  *conversion = (fb_conversion){.scale = 1};
  if (!from->unit.count || !to->unit.count || fb_kind_conversion(from, &to->unit, conversion) || from->loose)
    return true;
  return fb_error(error, "%.*s mixes %s with %s", FB_TERM_TEXT(call), fb_unit_name(&from->unit),
                  fb_unit_name(&to->unit));
}

static bool has_timed_rows(const fb_quantity *quantity) {
  return quantity->shape.rows && !quantity->shape.axis_count && fb_rows_have_times(quantity->shape.rows);
}

static bool resample_model(fb_evaluation *evaluation, const fb_term *call, const fb_quantity *model,
                           const fb_quantity *data, fb_quantity *resampled) {
  g_auto(fb_quantity) times = {0};
  fb_get_row_times(&data->shape, &times);
  times.kind.bare = !times.kind.unit.count || !*model->shape.rows->time_unit;
  for (size_t i = 0; i < times.count; i++)
    if (isnan(data->values[i])) times.values[i] = NAN;

  fb_term interpolation = *call;
  interpolation.function = FB_FIND(fb_functions, "", "interpolate", NULL);
  interpolation.third = NULL;
  return fb_reduce(evaluation, &interpolation, (fb_reduction_arguments){.list = model, .parameter = &times}, resampled);
}

// The model's value for each element of the data, in the data's unit.
static bool align_model(fb_evaluation *evaluation, const fb_term *call, const fb_quantity *model,
                        const fb_quantity *data, fb_quantity *aligned) {
  const char *reason;
  fb_conversion conversion;
  if (!find_conversion(call, &model->kind, &data->kind, &conversion, evaluation->error)) return false;

  if (fb_shape_covers(&data->shape, &model->shape, &reason)) {
    *aligned = *data;
    aligned->values = fb_shape_spread(&data->shape, &model->shape, model->values);
  } else if (!has_timed_rows(model) || !has_timed_rows(data)) {
    return fb_error(evaluation->error,
                    "the model and the data in %.*s %s; write the model as interpolate(Y, X, DATA_X)",
                    FB_TERM_TEXT(call), reason);
  } else if (!resample_model(evaluation, call, model, data, aligned)) {
    return false;
  }

  for (size_t i = 0; i < aligned->count; i++) aligned->values[i] = fb_converted(conversion, aligned->values[i]);
  return true;
}

// The search.

// The elements of the data that have no gap.
typedef struct {
  const fb_term *call;
  const fb_quantity *data;
  size_t *indices;
  double *y, *errors;
  size_t count;
} data_points;

static void clear_data_points(data_points *points) {
  g_free(points->indices);
  g_free(points->y);
  g_free(points->errors);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(data_points, clear_data_points)

static bool predict_points(const fb_trial_run *trial, void *context, GError **error) {
  const data_points *points = context;
  const fb_term *call = points->call;
  g_autoptr(fb_batch) batch = fb_batch_new(trial->store);
  g_autoptr(fb_binder) binder = fb_binder_new(trial->store, batch, NULL);
  g_autoptr(fb_formula) formula = fb_formula_copy(&(fb_formula){.value = call->left});
  fb_binder_start_from(binder, trial->spec);
  if (!fb_bind(binder, formula, call->bound_fit->study, error)) return false;
  fb_binder_run(binder);

  fb_term trial_call = *call;
  trial_call.allocations = formula->allocations;
  g_auto(fb_evaluation) evaluation = {.error = error};
  g_auto(fb_quantity) model = {0};
  g_auto(fb_quantity) aligned = {0};
  if (!fb_evaluate_term(&evaluation, formula->value, &model)) return false;
  if (!align_model(&evaluation, &trial_call, &model, points->data, &aligned)) return false;

  for (size_t i = 0; i < points->count; i++) {
    trial->predicted[i] = aligned.values[points->indices[i]];
    if (isfinite(trial->predicted[i])) continue;
    return fb_error(error, "%s", evaluation.undefined_reason ? evaluation.undefined_reason : "the model has a gap");
  }
  return true;
}

static bool read_errors(const fb_term *call, const fb_quantity *data, const fb_quantity *errors, double **values,
                        GError **error) {
  const char *reason;
  fb_conversion conversion;
  if (!fb_shape_covers(&data->shape, &errors->shape, &reason))
    return fb_error(error, "the data and the errors in %.*s %s", FB_TERM_TEXT(call), reason);
  if (!find_conversion(call, &errors->kind, &data->kind, &conversion, error)) return false;

  *values = fb_shape_spread(&data->shape, &errors->shape, errors->values);
  for (size_t i = 0; i < data->count; i++) {
    (*values)[i] *= conversion.scale;
    if (!((*values)[i] <= 0) || isnan(data->values[i])) continue;

    g_autofree char *location = fb_element_place(data, i);
    return fb_error(error, "%.*s is %g%s, but an error must be above zero", FB_TERM_TEXT(call->third), (*values)[i],
                    location);
  }
  return true;
}

static bool gather_points(data_points *points, const fb_quantity *data, const fb_quantity *errors, GError **error) {
  points->data = data;
  if (points->call->third && !read_errors(points->call, data, errors, &points->errors, error)) return false;

  points->indices = g_new(size_t, data->count + 1);
  points->y = g_new(double, data->count + 1);
  for (size_t i = 0; i < data->count; i++) {
    if (isnan(data->values[i]) || (points->errors && isnan(points->errors[i]))) continue;
    if (points->errors) points->errors[points->count] = points->errors[i];
    points->y[points->count] = data->values[i];
    points->indices[points->count++] = i;
  }
  return true;
}

static void solve_fit(fb_bound_fit *fit, data_points *points) {
  const fb_parameter_fit problem = {.store = fit->store,
                                    .spec = fit->spec,
                                    .parameters = &fit->parameters,
                                    .y = {.at = points->y, .count = points->count},
                                    .errors = points->errors,
                                    .part_count = 1,
                                    .predict = predict_points,
                                    .context = points};
  fb_fit_parameters(&problem, &fit->result, &fit->error);
  fit->is_solved = true;
}

static void read_output(fb_evaluation *evaluation, const fb_term *call, size_t index, fb_quantity *result) {
  const fb_fit *fit = &call->bound_fit->result;
  const fb_fit_output output = call->function->of_fit;
  const double estimate = output == FB_FIT_VALUE ? fit->best[index].value : fit->best[index].error;
  result->values[0] = output == FB_FIT_CHI2 ? fit->reduced_chi2 : estimate;

  g_autofree char *reason = NULL;
  if (fit->failure)
    reason = g_strdup_printf("failed: %s (a start is written as in '%s from 0.5')", fit->failure, call->fit->names[0]);
  else if (output == FB_FIT_ERROR && fit->best[index].at_limit)
    reason = g_strdup_printf("is undefined, since %s rests on a limit of its range", call->fit->names[0]);
  else if (!isfinite(result->values[0])) reason = g_strdup("needs more points than parameters");
  if (reason) fb_set_undefined(evaluation, call, reason, result, 0);
}

bool fb_evaluate_fit(fb_evaluation *evaluation, const fb_term *call, const fb_quantity *arguments,
                     fb_quantity *result) {
  fb_bound_fit *fit = call->bound_fit;
  size_t index = 0;
  while (!fb_same_name(fit->parameters.rows[index]->name, call->fit->names[0])) index++;

  const fb_fit_output output = call->function->of_fit;
  fb_kind kind = {.unit = fb_unit_declared(output == FB_FIT_CHI2 ? "" : fit->parameters.rows[index]->unit)};
  kind.unit.difference |= output == FB_FIT_ERROR;
  fb_quantity_init(result, (fb_shape){0}, kind);
  result->values[0] = FB_UNDEFINED;

  g_auto(fb_evaluation) check = {.error = evaluation->error};
  g_auto(fb_quantity) aligned = {0};
  g_auto(data_points) points = {.call = call};
  const fb_quantity *data = &arguments[1];
  if (!align_model(&check, call, &arguments[0], data, &aligned)) return false;
  if (!gather_points(&points, data, &arguments[2], evaluation->error)) return false;
  if (!fit->store || fb_has_undefined(data)) return true;

  if (!fit->is_solved) solve_fit(fit, &points);
  if (fit->error) {
    g_propagate_prefixed_error(evaluation->error, g_error_copy(fit->error), "cannot fit %s: ", call->fit->names[0]);
    return false;
  }

  read_output(evaluation, call, index, result);
  return true;
}
