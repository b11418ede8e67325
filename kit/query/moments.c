#include "kit/query/moments.h"

#include "kit/backend/in_process.h"
#include "kit/query/execution.h"
#include "kit/query/put_off.h"

constexpr double LONG_RUN_SECONDS = 2;

void fb_free_moment(void *copy) {
  if (copy) fb_snapshot_clear(copy);
  g_free(copy);
}

// Takes over the snapshot.
static void *restore_moment(const fb_entry *entry, fb_snapshot *snapshot, fb_moment *moment, GError **error) {
  const fb_workspace work = {.spec = entry->spec, .threads = fb_store_threads(entry->store)};
  if (!fb_snapshot_restore(snapshot, &work, error)) {
    fb_snapshot_clear(snapshot);
    return NULL;
  }

  *moment = fb_snapshot_moment(snapshot, entry->spec);
  return g_memdup2(snapshot, sizeof *snapshot);
}

static bool load_state(fb_address address, fb_snapshot *state) {
  g_autoptr(GBytes) stored = fb_load(address);
  gsize size = 0;
  const char *bytes = stored ? g_bytes_get_data(stored, &size) : NULL;
  return stored && fb_snapshot_read(state, address.entry->spec, &bytes, bytes + size);
}

typedef struct {
  const fb_snapshot *snapshot;
  const fb_spec *spec;
} state_of_run;

static void write_state(const void *context, fb_sink sink) {
  const state_of_run *state = context;
  fb_snapshot_write(state->snapshot, state->spec, sink);
}

static bool copy_visited_state(const fb_run_request *request, const fb_snapshot *state, GError **error) {
  return fb_snapshot_copy(((const fb_execution *)request->context)->context, state, request->spec, error);
}

// From the run's checkpoints if it can be resumed, and otherwise from its start. Called with its sim's lock held.
static bool seek_state(fb_recorded_run *run, fb_address address, int64_t tick, fb_snapshot *state, GError **error) {
  fb_recording *recording = run->recording;
  fb_entry *entry = address.entry;
  fb_load_sim(run);

  const fb_snapshot *known = recording->sim ? fb_sim_find_snapshot(recording->sim, tick) : NULL;
  if (known) return fb_snapshot_copy(state, known, entry->spec, error);
  if (fb_put_off_moment(entry, tick, error)) return false;

  const bool is_in_process = fb_get_backend(entry) == &fb_in_process_backend;
  if (is_in_process && !recording->sim)
    recording->sim = fb_sim_new(entry->spec, fb_store_threads(entry->store), FB_INITIAL_CHECKPOINT_BYTES, error);
  if (is_in_process && !recording->sim) return false;

  // The end is often asked for again.
  if (is_in_process && fb_sim_snapshot(recording->sim)->tick == entry->spec->ticks)
    fb_sim_keep_checkpoint(recording->sim, 2 * fb_sim_state_size(recording->sim) + 4096);

  fb_run_request request = {.kind = FB_VISIT_STATES,
                            .sim = recording->is_resumable ? recording->sim : NULL,
                            .ticks = &tick,
                            .tick_count = 1,
                            .visit_state = copy_visited_state};
  return fb_execute_request(address, &request, state, error);
}

static bool find_state(fb_entry *entry, int64_t tick, fb_snapshot *state, GError **error) {
  const fb_digits name = fb_exact((double)tick);
  const fb_address address = {.entry = entry, .made_by = FB_BY_RUNNING, .kind = "state", .name = name.text};
  if (load_state(address, state)) return true;

  fb_recorded_run *run = fb_get_recorded_run(entry, false, error);
  if (!run) {
    fb_put_off_moment(entry, tick, NULL); // so that one job brings both
    return false;
  }

  pthread_mutex_lock(&run->sim_lock);
  const bool is_found = seek_state(run, address, tick, state, error);
  fb_retain_sim(run);
  pthread_mutex_unlock(&run->sim_lock);

  const double seconds = run->recording->seconds;
  const size_t size = state->state.size + entry->spec->model->params_size + FB_SMALL_ENTRY_BYTES;
  if (!is_found || !entry->store->root->disk || !fb_is_state_worth_storing(entry, size, seconds)) return is_found;
  return fb_save(address, write_state, &(state_of_run){.snapshot = state, .spec = entry->spec}, seconds, error);
}

void *fb_entry_moment(fb_entry *entry, int64_t tick, fb_moment *moment, GError **error) {
  fb_snapshot state = {0};
  fb_answer *result = fb_begin_result();
  const bool is_found = find_state(entry, tick, &state, error);
  fb_end_result(entry->store, result);

  if (is_found) return restore_moment(entry, &state, moment, error);
  fb_snapshot_clear(&state);
  return NULL;
}

void *fb_store_moment(fb_store *store, const fb_spec *spec, int64_t tick, fb_moment *moment, GError **error) {
  return fb_entry_moment(fb_entry_for(store, spec), tick, moment, error);
}

// Visiting.

typedef struct {
  fb_state_visitor *visit;
  void *context;
} visitor;

static bool forward_state(const fb_run_request *request, const fb_snapshot *state, GError **error) {
  const visitor *target = ((const fb_execution *)request->context)->context;
  return target->visit(target->context, state, error);
}

bool fb_store_visit_states(fb_store *store, const fb_spec *spec, const int64_t *ticks, size_t tick_count,
                           fb_state_visitor *visit, void *context, GError **error) {
  if (spec->study->command) return fb_error(error, "%s is made by a command, so it has no states", spec->study->name);

  fb_run_request request = {
      .kind = FB_VISIT_STATES, .ticks = ticks, .tick_count = tick_count, .visit_state = forward_state};
  return fb_execute_request((fb_address){.entry = fb_entry_for(store, spec)}, &request, &(visitor){visit, context},
                            error);
}

void *fb_copy_moment(fb_store *store, const fb_spec *spec, const fb_snapshot *state, fb_moment *moment,
                     GError **error) {
  fb_snapshot copy = {0};
  if (fb_snapshot_copy(&copy, state, spec, error))
    return restore_moment(fb_entry_for(store, spec), &copy, moment, error);

  fb_snapshot_clear(&copy);
  return NULL;
}

void *fb_store_glance(fb_store *store, const fb_spec *spec, int64_t tick, fb_moment *moment, GError **error) {
  fb_entry *entry = fb_entry_for(store, spec);
  fb_recorded_run *stored = fb_load_recorded_run(entry);
  fb_free_recorded_run(stored);
  if (stored) return fb_entry_moment(entry, tick, moment, error);

  fb_snapshot state = {0};
  fb_run_request request = {
      .kind = FB_VISIT_STATES, .ticks = &tick, .tick_count = 1, .visit_state = copy_visited_state};
  if (fb_execute_request((fb_address){.entry = entry}, &request, &state, error))
    return restore_moment(entry, &state, moment, error);

  fb_snapshot_clear(&state);
  return NULL;
}

// The window.

static void fill_history(fb_history *history, const fb_recording *recording) {
  for (int64_t tick = 0; tick <= recording->spec->ticks; tick += history->stride) {
    double values[FB_MOST_PLOTS] = {0};
    for (int i = 0; i < history->plot_count; i++) values[i] = fb_get_series(recording, history->plotted[i])[tick];
    fb_history_add(history, tick, values);
  }
}

// The side's sim must be of the side's own spec, whose inputs it will change.
static fb_side *make_finished_side(const fb_recording *recording, fb_threads *threads) {
  g_autoptr(GString) bytes = g_string_new(NULL);
  fb_sim_write(recording->sim, SIZE_MAX, fb_string_sink(bytes));
  g_autoptr(fb_spec) spec = fb_spec_copy(recording->spec);
  g_autoptr(fb_sim) sim = fb_sim_read(spec, threads, FB_SIDE_CHECKPOINT_BYTES, bytes->str, bytes->len);
  if (!sim || !fb_sim_approach(sim, spec->ticks, NULL)) return NULL;

  fb_side *side = fb_side_new(g_steal_pointer(&spec), g_steal_pointer(&sim), threads, NULL);
  if (side) fill_history(&side->history, recording);
  return side;
}

fb_side *fb_store_finished_side(fb_store *store, const fb_spec *spec) {
  fb_recorded_run *run = fb_load_recorded_run(fb_entry_for(store, spec));
  const bool is_long = run && run->recording->is_resumable &&
                       run->recording->seconds > MIN(LONG_RUN_SECONDS, store->root->options.checkpoint_seconds);
  if (is_long) fb_load_sim(run);

  fb_side *side = is_long && run->recording->sim ? make_finished_side(run->recording, fb_store_threads(store)) : NULL;
  fb_free_recorded_run(run);
  return side;
}
