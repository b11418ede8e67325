#include "kit/query/execution.h"

#include "kit/query/explain.h"

static bool check_not_cancelled(const fb_store *store, GError **error) {
  if (!store->root->cancelled) return true;

  fb_set_error(error, "cancelled");
  return fb_as_interruption(error);
}

static bool report_progress(const fb_run_request *request, double fraction, GError **error) {
  fb_execution *execution = request->context;
  fb_store_count(execution->entry->store, 0, 0, fraction - execution->counted_fraction);
  execution->counted_fraction = fraction;
  return check_not_cancelled(execution->entry->store, error);
}

static void *print_gap(fb_entry *entry, const void *gap, [[maybe_unused]] GError **error) {
  const fb_study *study = entry->spec->study;
  const char *advice =
      study->command ? "; if it reads nothing else that can change, list its files under \"inputs:\"" : "";
  fb_store_say(entry->store, "a run of %s is not stored, since %s%s", study->name, (const char *)gap,
               strstr(gap, "changed while") ? "" : advice);
  return g_malloc(1);
}

static void report_inputs(const fb_run_request *request, const GPtrArray *lists, const char *gap) {
  fb_entry *entry = ((const fb_execution *)request->context)->entry;
  if (!gap) {
    fb_add_current_inputs(entry->store, lists);
    return;
  }

  fb_mark_uncacheable(entry->store);
  const fb_question question = {
      .kind = "gap", .name = "", .compute = print_gap, .context = gap, .release = g_free, .is_leaf = true};
  if (entry->store->root->disk) fb_recall_for_study(entry, question, NULL);
}

static void *print_contested_file(fb_entry *entry, const void *path, [[maybe_unused]] GError **error) {
  fb_store_say(entry->store, "the runs of %s take turns, since each writes %s and reads it back",
               entry->spec->study->name, (const char *)path);
  return g_malloc(1);
}

// The second try has the machine to itself. A video's frames cannot be taken back.
static bool execute_with_retry(fb_entry *entry, fb_run_request *request, GError **error) {
  const fb_backend_context *context = &entry->store->root->backends;
  bool succeeded = fb_get_backend(entry)->execute_run(context, request, error);
  g_autofree char *contested_file = g_steal_pointer(&request->contested_file);
  if (!contested_file || request->tick_count > 1) return succeeded;

  const fb_question question = {.kind = "contested",
                                .name = "",
                                .compute = print_contested_file,
                                .context = contested_file,
                                .release = g_free,
                                .is_leaf = true};
  fb_recall_for_study(entry, question, NULL);
  g_clear_error(error);
  if (request->recording) g_clear_pointer(&request->recording->sim, fb_sim_free);

  succeeded = fb_get_backend(entry)->execute_run(context, request, error);
  g_free(request->contested_file);
  return succeeded;
}

bool fb_execute_request(fb_address address, fb_run_request *request, void *context, GError **error) {
  fb_entry *entry = address.entry;
  fb_store *store = entry->store;
  if (!check_not_cancelled(store, error)) return false;

  fb_execution execution = {.entry = entry, .context = context};
  request->spec = entry->spec;
  request->is_swept = store->swept_among > 1;
  request->report_progress = report_progress;
  request->report_inputs = report_inputs;
  request->context = &execution;

  // A batch has counted its own runs already.
  const bool is_whole_run = request->kind == FB_RECORD;
  const long uncounted = !is_whole_run || !store->batch_run || !fb_spec_equal(store->batch_run, entry->spec);
  if (is_whole_run) {
    fb_explain_miss(address);
    store->root->runs_stepped++;
    store->stepped = true;
  }

  if (uncounted) fb_store_count(store, 1, 0, 0);
  const bool succeeded = execute_with_retry(entry, request, error);
  if (uncounted || execution.counted_fraction > 0) fb_store_count(store, 0, uncounted, -execution.counted_fraction);
  return succeeded;
}
