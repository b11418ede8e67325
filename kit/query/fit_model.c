// Each trial is a query of its own. So one that fails unwinds no further than itself, and never through GSL.
#include "kit/query/fit_model.h"

#include "kit/query/ask.h"
#include "kit/query/parameter_fit.h"
#include "kit/stats/internal/points.h"
#include "kit/tables/table.h"
#include "kit/units/units.h"

enum { AGAINST, MEASURED, ERRORS };

typedef struct {
  fb_model_fit options;
  fb_parameter_list parameters;
  fb_values against;
  const char *longer; // the choice that makes a run last until the last row, or ""
} fitting;

// Trials.

typedef struct {
  const fitting *fit;
  const fb_trial_run *trial;
} trial_query;

static void predict_series(fb_run *run, void *context) {
  const trial_query *query = context;
  const fitting *fit = query->fit;
  fb_run *extended = fb_with(run, "%s", fit->longer);

  const fb_values times = fb_series(extended, "t");
  const fb_values series = fb_series(extended, fit->options.series);
  for (size_t row = 0; row < fit->against.count; row++)
    query->trial->predicted[row] = fb_interpolate(times, series, fit->against.at[row]);
}

static void predict_measure(fb_run *run, void *context) {
  const trial_query *query = context;
  const fb_model_fit *options = &query->fit->options;
  const size_t row = query->trial->part;
  fb_run *row_run = fb_with(run, "%s=%s", options->against, fb_exact(query->fit->against.at[row]).text);
  query->trial->predicted[row] = fb_measure(row_run, options->measure);
}

static bool predict_rows(const fb_trial_run *trial, void *context, GError **error) {
  trial_query query = {.fit = context, .trial = trial};
  return fb_ask(trial->store, trial->spec, query.fit->options.series ? predict_series : predict_measure, &query, NULL,
                error);
}

// Setting up, which may unwind.

static void free_list(void *list) { fb_free_list(list); }

static void choose_parameters(fb_run *run, fitting *fit) {
  char **names = fb_keep(run, fb_split(fit->options.parameters, ','), free_list);
  fb_params(run); // notes that the result depends on the starting values

  for (char **name = names; *name; name++) {
    fb_must(run, fb_add_fitted_parameter(&fit->parameters, fb_spec_of(run), *name, fb_slot(run)));
    if (fit->options.measure && fb_same_name(fit->options.against, *name))
      fb_fail(run, "%s cannot be fitted, since each row sets it", *name);
  }
}

// A column that declares no unit is taken to be in the model's.
static fb_values column_in(fb_run *run, const char *table_name, const char *column, const char *unit,
                           bool is_difference) {
  const fb_values values = fb_column(run, table_name, column);
  const fb_table *table = fb_table_of(run, table_name);
  char *const *name = fb_find(table->names, sizeof *name, "column", column, NULL);
  const char *declared = table->units[name - table->names];
  if (!*declared || !unit || g_str_equal(declared, unit)) return values;

  fb_conversion conversion;
  if (!fb_units_convert(declared, unit, &conversion))
    fb_fail(run, "column %s of %s is in %s, which does not convert to the model's %s", column, table_name, declared,
            *unit ? unit : "pure number");

  if (is_difference) conversion.shift = 0;
  double *converted = fb_alloc(run, values.count, sizeof(double));
  for (size_t i = 0; i < values.count; i++)
    converted[i] = isnan(values.at[i]) ? values.at[i] : fb_converted(conversion, values.at[i]);
  return (fb_values){.at = converted, .count = values.count};
}

static const char *unit_of_result(fb_run *run, const fb_model_fit *options) {
  const fb_study *study = fb_study_of(run);
  if (options->series) {
    const fb_series_def *series = FB_FIND(study->series, "series", options->series, fb_slot(run));
    fb_must(run, series);
    return series->unit;
  }

  const fb_measure_def *measure = FB_FIND(study->measures, "measure", options->measure, fb_slot(run));
  fb_must(run, measure);
  return measure->unit;
}

static const char *unit_of_against(fb_run *run, const fb_model_fit *options) {
  if (options->series) return fb_clock_of(fb_study_of(run)).unit;

  fb_param spare;
  const fb_param *row = fb_spec_setting(fb_spec_of(run), options->against, &spare, fb_slot(run));
  fb_must(run, row);
  return row->unit;
}

static void free_points(void *points) { fb_points_clear(points); }

static const fb_points *read_points(fb_run *run, const fb_model_fit *options) {
  const char *unit = unit_of_result(run, options);
  fb_values columns[FB_MOST_POINT_COLUMNS] = {0};
  columns[AGAINST] = column_in(run, options->table, options->against, unit_of_against(run, options), false);
  columns[MEASURED] = column_in(run, options->table, options->column, unit, false);
  if (options->error) columns[ERRORS] = column_in(run, options->table, options->error, unit, true);

  for (size_t row = 0; row < columns[ERRORS].count; row++)
    if (columns[ERRORS].at[row] <= 0)
      fb_fail(run, "row %zu of %s has an error of %g, but an error must be above zero", row + 1, options->table,
              columns[ERRORS].at[row]);

  fb_points *points = fb_alloc(run, 1, sizeof *points);
  *points = fb_points_of(columns, options->error ? 3 : 2);
  return fb_keep(run, points, free_points);
}

static const char *choice_to_cover(fb_run *run, const fitting *fit) {
  if (fb_least(fit->against) < 0)
    fb_fail(run, "%s has a row at the time %g, before the run starts", fit->options.table, fb_least(fit->against));

  const double last = fb_most(fit->against);
  if (!(last > fb_duration(run))) return "";
  return fb_format(run, "duration=%s", fb_exact(last + fb_dt(run)).text);
}

static fb_model_fit with_defaults(fb_run *run, fb_model_fit options) {
  if (!options.parameters || !options.table || !options.series == !options.measure)
    fb_fail(run, "a fit needs .parameters, a .table, and either a .series or a .measure");
  if (options.measure && !options.against) fb_fail(run, "a fit of a measure needs the parameter that it is .against");

  if (!options.against) options.against = "t";
  if (!options.column) options.column = options.series ? options.series : options.measure;
  return options;
}

fb_fit fb_fit_model(fb_run *run, fb_model_fit options) {
  fitting fit = {.options = with_defaults(run, options)};
  choose_parameters(run, &fit);

  const fb_points *points = read_points(run, &fit.options);
  fit.against = points->columns[AGAINST];
  if (options.series) fit.longer = choice_to_cover(run, &fit);

  const fb_parameter_fit problem = {
      .store = fb_store_of(run),
      .spec = fb_spec_of(run),
      .parameters = &fit.parameters,
      .y = points->columns[MEASURED],
      .errors = options.error ? points->columns[ERRORS].at : NULL,
      .part_count = options.series ? 1 : fit.against.count,
      .predict = predict_rows,
      .context = &fit,
  };
  fb_fit result;
  fb_must(run, fb_fit_parameters(&problem, &result, fb_slot(run)));
  return result;
}
