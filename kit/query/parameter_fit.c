// Each trial has a branch of the store, so its run is freed as soon as it has been compared.
#include "kit/query/parameter_fit.h"

#include "kit/query/sweep.h"
#include "kit/stats/internal/least_squares.h"

// A model may well step in floats, or print six digits, whose rounding would swamp the slope over a smaller step.
constexpr double STEP = 1e-3;
constexpr double TOLERANCE = 1e-7;

bool fb_add_fitted_parameter(fb_parameter_list *list, const fb_spec *spec, const char *name, GError **error) {
  if (list->count == FB_MOST_FITTED)
    return fb_error(error, "at most %d parameters can be fitted at once", FB_MOST_FITTED);

  const fb_param *row = FB_FIND(fb_spec_rows(spec), "parameter", name, error);
  if (!row) return false;
  if (row->type != FB_NUMBER)
    return fb_error(error, "%s cannot be fitted, since it does not vary smoothly; sweep it instead", row->name);
  for (size_t i = 0; i < list->count; i++)
    if (list->rows[i] == row) return fb_error(error, "%s is listed twice among the parameters to fit", row->name);

  list->rows[list->count++] = row;
  return true;
}

typedef struct {
  const fb_parameter_fit *problem;
  GMutex lock;
  bool has_predicted;
  GError *first_error; // of the first trial, or of one that was interrupted
} search_state;

typedef struct {
  search_state *search;
  const double *values;
  double *predicted;
} trial_values;

static void execute_part(void *context, size_t part) {
  const trial_values *trial = context;
  search_state *search = trial->search;
  const fb_parameter_fit *problem = search->problem;

  g_autoptr(GError) error = NULL;
  g_autoptr(fb_spec) spec = fb_spec_copy(problem->spec);
  for (size_t i = 0; !error && i < problem->parameters->count; i++)
    fb_spec_set(spec, problem->parameters->rows[i]->name, fb_exact(trial->values[i]).text, &error);

  g_autoptr(fb_store) branch = fb_store_branch(problem->store);
  const fb_trial_run run = {.store = branch, .spec = spec, .part = part, .predicted = trial->predicted};
  if (!error && problem->predict(&run, problem->context, &error)) return;

  trial->predicted[part] = NAN;
  g_mutex_lock(&search->lock);
  if ((!search->has_predicted || fb_is_interruption(error)) && !search->first_error)
    search->first_error = g_steal_pointer(&error);
  g_mutex_unlock(&search->lock);
}

static bool has_failed(search_state *search) {
  g_mutex_lock(&search->lock);
  const bool failed = search->first_error;
  g_mutex_unlock(&search->lock);
  return failed;
}

static void predict_all(const double *values, double *predicted, void *context) {
  search_state *search = context;
  const fb_parameter_fit *problem = search->problem;
  for (size_t i = 0; i < problem->y.count; i++) predicted[i] = NAN;

  // Once a trial has been deferred to the cluster, the search's next guesses are not worth a run.
  if (has_failed(search)) return;

  trial_values trial = {.search = search, .values = values, .predicted = predicted};
  fb_query_in_parallel(problem->store, problem->part_count, execute_part, &trial);

  g_mutex_lock(&search->lock);
  search->has_predicted = true;
  g_mutex_unlock(&search->lock);
}

bool fb_fit_parameters(const fb_parameter_fit *problem, fb_fit *fit, GError **error) {
  double guess[FB_MOST_FITTED];
  double min[FB_MOST_FITTED];
  double max[FB_MOST_FITTED];
  for (size_t i = 0; i < problem->parameters->count; i++) {
    const fb_param *row = problem->parameters->rows[i];
    guess[i] = fb_param_get(row, problem->spec->params);
    min[i] = row->least;
    max[i] = row->most;
  }

  search_state search = {.problem = problem};
  const fb_least_squares least_squares = {
      .y = problem->y,
      .errors = problem->errors,
      .guess = {.at = guess, .count = problem->parameters->count},
      .least = min,
      .most = max,
      .predict = predict_all,
      .context = &search,
      .threads = fb_store_threads(problem->store),
      .step = STEP,
      .tolerance = TOLERANCE,
  };
  g_mutex_init(&search.lock);
  *fit = fb_estimate_all(&least_squares);
  g_mutex_clear(&search.lock);

  if (!search.first_error) return true;
  g_propagate_error(error, search.first_error);
  return false;
}
