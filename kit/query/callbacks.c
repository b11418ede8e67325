#include "kit/query/callbacks.h"

#include "kit/query/cache.h"

#include <dlfcn.h>

bool fb_is_cacheable_code(const fb_code *code) { return code->purity <= FB_ALLOCATES; }

static void *compute_uncacheable(fb_entry *entry, [[maybe_unused]] const void *context,
                                 [[maybe_unused]] GError **error) {
  fb_codebase *codebase = fb_store_codebase(entry->store);
  const fb_study *study = entry->spec->study;
  bool *result = g_new0(bool, 1);
  FB_EACH(measure, study->measures) *result |= !fb_is_cacheable_code(fb_get_measure_code(codebase, study, measure));
  FB_EACH(table, study->tables) *result |= !fb_is_cacheable_code(fb_get_table_code(codebase, study, table));
  return result;
}

bool fb_has_uncacheable_measures(fb_entry *entry) {
  const fb_question question = {
      .kind = "uncacheable", .name = "", .compute = compute_uncacheable, .release = g_free, .is_leaf = true};
  return *(const bool *)fb_recall_for_study(entry, question, NULL);
}

// Trials.

// Zero if copies of the run disagree, or if it crashes.
static fb_digest try_run(fb_entry *entry, fb_request_kind kind) {
  fb_run_request request = {.kind = kind, .spec = entry->spec};
  const bool succeeded = fb_get_backend(entry)->execute_run(&entry->store->root->backends, &request, NULL);
  g_free(request.contested_file);
  return succeeded ? request.trial_digest : (fb_digest){0};
}

static void *compute_independence(fb_entry *entry, [[maybe_unused]] const void *context,
                                  [[maybe_unused]] GError **error) {
  const fb_digest among_others = try_run(entry, FB_TRY_INTERLEAVED);
  bool *result = g_new(bool, 1);
  *result = !fb_digest_equal(among_others, (fb_digest){0});
  if (fb_get_backend(entry) != &fb_worker_backend) return result;

  // With no state of the kit's or behind a handle, whatever changes must be in globals.
  const fb_model *model = entry->spec->model;
  const bool has_state = model->state_size || model->live_size || model->create_state;
  *result = *result && has_state && fb_digest_equal(among_others, try_run(entry, FB_TRY_ALONE));
  return result;
}

// Whether several of the study's runs can share a process.
static bool are_runs_independent(fb_entry *entry) {
  const fb_question question = {
      .kind = "independence", .name = "", .compute = compute_independence, .release = g_free, .is_leaf = true};
  return *(const bool *)fb_recall_for_study(entry, question, NULL);
}

bool fb_check_repeatable(fb_entry *entry, GError **error) {
  return fb_get_backend(entry) != &fb_in_process_backend || are_runs_independent(entry) ||
         fb_error(error,
                  "the model of %s cannot be repeated: the same run, started twice, gave two states. The likely causes "
                  "are a pointer in the state, scratch memory that is read before it is written, and threads that race",
                  entry->spec->study->name);
}

bool fb_store_check_interactive(fb_store *store, const fb_spec *spec, GError **error) {
  fb_entry *entry = fb_entry_for(store, spec);
  const fb_study *study = spec->study;
  if (study->command) return fb_error(error, "%s is made by a command, so it cannot be stepped", study->name);
  if (!fb_spec_check(spec, error)) return false;

  // A trial takes some twenty steps, which may be slow, so it is made only where the code leaves doubt.
  const fb_code *code = fb_get_stepping_code(fb_store_codebase(store), study);
  const bool is_in_doubt = spec->model->create_state || code->purity == FB_HAS_HIDDEN_STATE || code->allocates;
  if (spec->model->create_state && !spec->model->deserialize_state)
    return fb_error(error,
                    "%s cannot be paused and rewound, since its model has no serialize_state and deserialize_state",
                    study->name);
  if (fb_get_backend(entry) != &fb_worker_backend || !is_in_doubt || are_runs_independent(entry)) return true;

  const char *impurity = code->impurity;
  return fb_error(
      error,
      "%s cannot be paused and rewound, since its runs depend on more than their states%s%s. Move that into "
      "the state, or behind a handle; `render` makes its videos as it is",
      study->name, impurity ? ": its model " : "", impurity ? impurity : "");
}

// Callbacks.

static void *compute_constancy(fb_entry *entry, [[maybe_unused]] const void *context, [[maybe_unused]] GError **error) {
  const bool are_constant = are_runs_independent(entry) && try_run(entry, FB_TRY_GLOBALS).low;
  return g_memdup2(&are_constant, sizeof are_constant);
}

// Whether the model's globals are only tables, which this process can fill for itself.
static bool are_globals_constant(fb_entry *entry) {
  const fb_question question = {
      .kind = "constancy", .name = "", .compute = compute_constancy, .release = g_free, .is_leaf = true};
  return *(const bool *)fb_recall_for_study(entry, question, NULL);
}

// A program with C++ names in it has C++'s runtime.
static char *demangle(const char *symbol) {
  char *(*demangler)(const char *, char *, size_t *, int *) = dlsym(RTLD_DEFAULT, "__cxa_demangle");
  char *name = demangler && g_str_has_prefix(symbol, "_Z") ? demangler(symbol, NULL, NULL, NULL) : NULL;
  return name ? name : g_strndup(symbol, strcspn(symbol, "."));
}

// Starting a run here fills the tables that the model computes once.
static void *initialize_globals(fb_entry *entry, [[maybe_unused]] const void *context, GError **error) {
  g_autoptr(fb_sim) sim = fb_sim_new(entry->spec, fb_store_threads(entry->store), 0, error);
  return sim ? g_malloc(1) : NULL;
}

static bool refuse_callback(const fb_entry *entry, const char *kind, const char *name, const char *what,
                            const char *symbol, GError **error) {
  g_autofree char *readable_name = demangle(symbol);
  return fb_error(error,
                  "the %s %s of %s %s %s, but each run has a process of its own, where only series and traces are "
                  "sampled. Record the value as a series or in the state; a variable that never changes must be const",
                  kind, name, entry->spec->study->name, what, readable_name);
}

bool fb_prepare_callback(fb_entry *entry, const fb_code *code, const char *kind, const char *name, GError **error) {
  if (code->random_call && !g_str_equal(kind, "scene") && !g_str_equal(kind, "figure"))
    return fb_error(error,
                    "the %s %s of %s cannot be repeated: it calls %s(), whose numbers depend on what ran before. Draw "
                    "from fb_random_stream(fb_seed(run), \"name\")",
                    kind, name, entry->spec->study->name, code->random_call);

  // A handle's library is asked about the handle, which this process has too.
  const char *shared_call = entry->spec->model->create_state ? NULL : code->shared_call;
  if (!(code->shared_variable || shared_call) || fb_get_backend(entry) != &fb_worker_backend) return true;
  if (!are_globals_constant(entry))
    return code->shared_variable
               ? refuse_callback(entry, kind, name, "uses the model's variable", code->shared_variable, error)
               : refuse_callback(entry, kind, name, "shares the model's library, through", shared_call, error);

  const fb_question question = {.kind = "globals", .name = "", .compute = initialize_globals, .release = g_free};
  return fb_recall_for_study(entry, question, error);
}

bool fb_check_unread_run(fb_entry *entry, const fb_code *code, const char *kind, const char *name, GError **error) {
  if (fb_get_backend(entry) != &fb_worker_backend) return true;

  return !code->library_call || are_runs_independent(entry) ||
         refuse_callback(entry, kind, name, "reads nothing of its run, and calls", code->library_call, error);
}

bool fb_store_prepare_drawing(fb_store *store, const fb_spec *spec, const fb_figure_def *figure, GError **error) {
  fb_entry *entry = fb_entry_for(store, spec);
  if (fb_get_backend(entry) != &fb_worker_backend) return true;

  fb_codebase *codebase = fb_store_codebase(store);
  return figure ? fb_prepare_callback(entry, fb_get_figure_code(codebase, spec->study, figure), "figure", figure->name,
                                      error)
                : fb_prepare_callback(entry, fb_get_scene_code(codebase, spec->study), "scene", "code", error);
}
