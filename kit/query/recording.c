#include "kit/query/recording.h"

#include "kit/backend/in_process.h"
#include "kit/query/callbacks.h"
#include "kit/query/execution.h"
#include "kit/query/outputs.h"
#include "kit/query/put_off.h"

constexpr size_t EAGER_TRACE_BYTES = 32 << 20;
constexpr size_t MAX_TRACE_BYTES = 1 << 30;
constexpr size_t MAX_RETAINED_BYTES = 64 << 20;
constexpr double MIN_STORED_SIM_SECONDS = 0.05; // a quicker run is stepped again sooner than its states are read
constexpr double SIM_BYTES_PER_SECOND = 4e6;    // of the disk, for each second that a run took
constexpr double IRREPLACEABLE_SECONDS = 2;

// Sims in memory.

// Called with the store's lock held.
static void stop_retaining(fb_store *root, fb_recorded_run *run) {
  if (run->retained_bytes) g_queue_unlink(&root->retained_runs, &run->retention_link);
  root->retained_bytes -= run->retained_bytes;
  run->retained_bytes = 0;
}

void fb_retain_sim(fb_recorded_run *run) {
  fb_store *root = run->address.entry->store->root;
  const fb_recording *recording = run->recording;
  const bool is_irreplaceable =
      !root->disk && recording->seconds > IRREPLACEABLE_SECONDS && run->address.entry->store == root;
  if (!recording->sim || is_irreplaceable) return;

  pthread_mutex_lock(&root->lock);
  stop_retaining(root, run);
  run->retention_link.data = run;
  run->retained_bytes = fb_sim_get_memory_size(recording->sim);
  root->retained_bytes += run->retained_bytes;
  g_queue_push_tail_link(&root->retained_runs, &run->retention_link);

  // A branch frees its own runs as soon as it has their measures.
  for (GList *link = root->retained_runs.head;
       link != &run->retention_link && root->retained_bytes > MAX_RETAINED_BYTES;) {
    fb_recorded_run *oldest = link->data;
    link = link->next;
    if (oldest->address.entry->store != root || pthread_mutex_trylock(&oldest->sim_lock) != 0) continue;

    stop_retaining(root, oldest);
    g_clear_pointer(&oldest->recording->sim, fb_sim_free);
    pthread_mutex_unlock(&oldest->sim_lock);
  }
  pthread_mutex_unlock(&root->lock);
}

void fb_free_recorded_run(void *memory) {
  fb_recorded_run *run = memory;
  if (!run) return;

  fb_store *root = run->address.entry->store->root;
  pthread_mutex_lock(&root->lock);
  stop_retaining(root, run);
  pthread_mutex_unlock(&root->lock);
  fb_recording_free(run->recording);
  g_free(run);
}

// The disk. The samples, the sim and an unfinished run are an entry each.

static fb_address get_address(fb_entry *entry, bool has_traces) {
  return (fb_address){
      .entry = entry, .made_by = FB_BY_RUNNING, .kind = "samples", .name = has_traces ? "traced" : "plain"};
}

static fb_address get_sim_address(fb_address address) {
  address.kind = "sim";
  address.name = "";
  return address;
}

static fb_address get_checkpoint_address(fb_address address) {
  address.kind = "unfinished";
  address.is_checkpoint = true;
  return address;
}

// Takes over the recording.
static fb_recorded_run *new_recorded_run(fb_address address, fb_recording *recording) {
  fb_recorded_run *run = g_new(fb_recorded_run, 1);
  *run = (fb_recorded_run){.recording = recording, .address = address, .sim_lock = PTHREAD_MUTEX_INITIALIZER};
  return run;
}

static fb_recorded_run *load_samples(fb_entry *entry, bool has_traces) {
  const fb_address address = get_address(entry, has_traces);
  g_autoptr(GBytes) bytes = fb_load(address);
  g_autoptr(fb_recording) recording = bytes ? fb_recording_new(entry->spec, has_traces, NULL) : NULL;
  const bool is_complete = recording &&
                           fb_read_samples(recording, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) &&
                           recording->tick == entry->spec->ticks;
  return is_complete ? new_recorded_run(address, g_steal_pointer(&recording)) : NULL;
}

void fb_load_sim(fb_recorded_run *run) {
  fb_recording *recording = run->recording;
  g_autoptr(GBytes) bytes = recording->sim ? NULL : fb_load(get_sim_address(run->address));
  if (!bytes) return;

  recording->sim = fb_sim_read(recording->spec, fb_store_threads(run->address.entry->store),
                               FB_INITIAL_CHECKPOINT_BYTES, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void write_samples(const void *recording, fb_sink sink) { fb_write_samples(recording, sink); }

static size_t get_sim_budget(const fb_recording *recording) {
  return (size_t)(recording->seconds * SIM_BYTES_PER_SECOND);
}

static void write_sim(const void *context, fb_sink sink) {
  const fb_recording *recording = context;
  fb_sim_write(recording->sim, get_sim_budget(recording), sink);
}

// A sim lets the window open at a run's end, and a new figure take a state, with few steps or none.
static bool is_sim_worth_storing(fb_entry *entry, const fb_recording *recording) {
  const size_t size = fb_sim_state_size(recording->sim) + entry->spec->model->params_size;
  if (entry->store->swept_among > 1)
    return recording->seconds > MIN_STORED_SIM_SECONDS && fb_is_state_worth_storing(entry, size, recording->seconds);
  return size <= FB_INITIAL_CHECKPOINT_BYTES / 16 || size <= get_sim_budget(recording);
}

static bool are_samples_worth_storing(fb_entry *entry, const fb_recording *recording) {
  return fb_is_worth_storing(entry, fb_get_sample_bytes(recording) + FB_SMALL_ENTRY_BYTES, recording->seconds);
}

static bool save_recording(fb_address address, const fb_recording *recording, bool was_checkpointed, GError **error) {
  fb_entry *entry = address.entry;
  if (!entry->store->root->disk) return true;

  // The series may be worth their room where the traces are not.
  fb_recording without_traces = *recording;
  without_traces.traces = NULL;
  if (!was_checkpointed && !are_samples_worth_storing(entry, recording)) {
    if (!are_samples_worth_storing(entry, &without_traces)) return true;
    recording = &without_traces;
    address = get_address(entry, false);
  }

  const bool saved =
      fb_save(address, write_samples, recording, recording->seconds, error) &&
      (!is_sim_worth_storing(entry, recording) || fb_save(get_sim_address(address), write_sim, recording, 0, error));
  if (saved && was_checkpointed) fb_discard(get_checkpoint_address(address));
  return saved;
}

// Recording.

typedef struct {
  fb_address address;
  bool was_checkpointed;
} recording_job;

static void write_bytes(const void *context, fb_sink sink) {
  GBytes *bytes = GSIZE_TO_POINTER(context);
  sink.write(sink.context, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static bool save_checkpoint(const fb_run_request *request, GBytes *bytes, GError **error) {
  recording_job *job = ((const fb_execution *)request->context)->context;
  job->was_checkpointed = true;
  return fb_save(get_checkpoint_address(job->address), write_bytes, bytes, 0, error);
}

// Carries on from where a killed process had got to, if one had.
static fb_recorded_run *record(fb_entry *entry, bool has_traces, GError **error) {
  const fb_store *root = entry->store->root;
  recording_job job = {.address = get_address(entry, has_traces)};
  g_autoptr(fb_recording) recording = fb_recording_new(entry->spec, has_traces, error);
  if (!recording) return NULL;

  g_autoptr(GBytes) unfinished = fb_load(get_checkpoint_address(job.address));
  job.was_checkpointed = unfinished && fb_deserialize_recording(recording, unfinished, root->backends.threads,
                                                                FB_INITIAL_CHECKPOINT_BYTES);

  fb_run_request request = {.kind = FB_RECORD,
                            .recording = recording,
                            .checkpoint_seconds = root->options.checkpoint_seconds,
                            .save_checkpoint = root->disk ? save_checkpoint : NULL};
  if (!fb_execute_request(job.address, &request, &job, error) ||
      !save_recording(job.address, recording, job.was_checkpointed, error))
    return NULL;

  fb_recorded_run *run = new_recorded_run(job.address, g_steal_pointer(&recording));
  pthread_mutex_lock(&run->sim_lock);
  fb_retain_sim(run);
  pthread_mutex_unlock(&run->sim_lock);
  return run;
}

static void *compute_recorded_run(fb_entry *entry, const void *context, GError **error) {
  const bool has_traces = *(const bool *)context;
  fb_recorded_run *stored = load_samples(entry, has_traces);
  if (!stored && !has_traces) stored = load_samples(entry, true);
  if (stored) return stored;

  if (!fb_spec_check(entry->spec, error) || fb_put_off_recording(entry, has_traces, error)) return NULL;
  return fb_check_repeatable(entry, error) ? record(entry, has_traces, error) : NULL;
}

static bool are_traces_eager(const fb_spec *spec) { return fb_get_trace_bytes(spec) <= EAGER_TRACE_BYTES; }

static void *load_series_alone(fb_entry *entry, [[maybe_unused]] const void *context, [[maybe_unused]] GError **error) {
  return load_samples(entry, false);
}

fb_recorded_run *fb_get_recorded_run(fb_entry *entry, bool needs_traces, GError **error) {
  const fb_study *study = entry->spec->study;
  if (study->command) {
    fb_set_error(error, "%s is made by a command, so it has tables but no series or states", study->name);
    return NULL;
  }

  const bool has_traces = needs_traces || are_traces_eager(entry->spec);
  const fb_question series_alone = {
      .kind = "stored series", .name = "", .compute = load_series_alone, .release = fb_free_recorded_run};
  fb_recorded_run *stored = has_traces && !needs_traces && study->traces ? fb_recall(entry, series_alone, NULL) : NULL;
  if (stored) return stored;

  const fb_question question = {.kind = "recording",
                                .name = has_traces ? "traced" : "plain",
                                .compute = compute_recorded_run,
                                .context = &has_traces,
                                .release = fb_free_recorded_run};
  return fb_recall(entry, question, error);
}

fb_recorded_run *fb_load_recorded_run(fb_entry *entry) {
  fb_recorded_run *plain = load_samples(entry, false);
  return plain ? plain : load_samples(entry, true);
}

double fb_store_get_run_seconds(fb_store *store, const fb_spec *spec) {
  fb_entry *entry = fb_entry_for(store, spec);
  if (spec->study->command) return fb_get_command_seconds(entry);

  fb_recorded_run *run = fb_load_recorded_run(entry);
  const double seconds = run ? run->recording->seconds : NAN;
  fb_free_recorded_run(run);
  return seconds;
}

// Series and traces.

static void *compute_times(fb_entry *entry, [[maybe_unused]] const void *context, GError **error) {
  double *times = g_try_new(double, (size_t)entry->spec->ticks + 1);
  if (!times) fb_set_error(error, "not enough memory for the times of %s", entry->spec->study->name);
  for (int64_t tick = 0; times && tick <= entry->spec->ticks; tick++) times[tick] = fb_spec_time(entry->spec, tick);
  return times;
}

bool fb_entry_series(fb_entry *entry, const char *name, fb_values *series, GError **error) {
  const bool is_time = fb_same_name(name, "t");
  const fb_series_def *def = is_time ? NULL : FB_FIND(entry->spec->study->series, "series", name, error);
  const fb_recorded_run *run = def || is_time ? fb_get_recorded_run(entry, false, error) : NULL;
  if (!run) return false;

  const fb_question times = {.kind = "series", .name = "t", .compute = compute_times, .release = g_free};
  series->count = (size_t)entry->spec->ticks + 1;
  series->at = def ? fb_get_series(run->recording, def) : fb_recall(entry, times, error);
  return series->at != NULL;
}

bool fb_entry_trace(fb_entry *entry, const char *name, fb_trace *trace, GError **error) {
  const fb_spec *spec = entry->spec;
  const fb_trace_def *def = FB_FIND(spec->study->traces, "trace", name, error);
  if (!def) return false;
  if (fb_get_trace_bytes(spec) > MAX_TRACE_BYTES)
    return fb_error(error, "tracing %s for %g %s would pass the limit of 1 GiB; shorten the duration", name,
                    fb_spec_duration(spec), fb_clock_of(spec->study).unit);

  const fb_recorded_run *run = fb_get_recorded_run(entry, true, error);
  if (!run) return false;

  const fb_recorded_trace recorded = fb_get_trace(run->recording, def);
  *trace = (fb_trace){
      .at = recorded.values, .rows = recorded.row_count, .width = recorded.width, .interval = recorded.interval};
  return true;
}

bool fb_store_series(fb_store *store, const fb_spec *spec, const char *name, fb_values *series, GError **error) {
  return fb_entry_series(fb_entry_for(store, spec), name, series, error);
}
