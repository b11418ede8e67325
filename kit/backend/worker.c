// The worker backend: a process for each run, which makes globals, rand and libraries' hidden state safe as they are.
#include "kit/backend/channel.h"
#include "kit/backend/in_process.h"
#include "kit/backend/linking.h"
#include "kit/backend/worker_process.h"
#include "kit/host/pool.h"
#include "kit/sim/activity.h"

#include <poll.h>
#include <unistd.h>

constexpr int POLL_MILLISECONDS = 250;
constexpr size_t MAX_START_BYTES = 64 << 20;
constexpr size_t MAX_REPORT_BYTES = 1 << 14;

typedef struct {
  const fb_backend_context *context;
  fb_run_request *request;
  fb_server *server;
  int channel;
  double fraction_done;
  bool has_ended, must_restart;
} worker_run;

// OpenMP takes every core unless it is told otherwise, as it would in a program of its own.
static int count_cores_needed(void) {
  if (!fb_is_openmp_loaded()) return 1;

  const char *thread_count = g_getenv("OMP_NUM_THREADS");
  return thread_count ? (int)CLAMP(g_ascii_strtoll(thread_count, NULL, 10), 1, FB_MOST_THREADS) : FB_MOST_THREADS;
}

// Whether all that a step depends on is in its snapshot. The worker still looks for pointers there.
static bool is_resumable(const worker_run *run) {
  const fb_spec *spec = run->request->spec;
  const fb_code *code = fb_get_stepping_code(run->context->codebase, spec->study);
  if (spec->model->create_state) return spec->model->deserialize_state && !code->has_variables && !code->random_call;
  return code->purity != FB_HAS_HIDDEN_STATE;
}

static GBytes *serialize_start(const fb_run_request *request) {
  if (request->recording && request->recording->sim) return fb_serialize_recording(request->recording, SIZE_MAX);

  GString *bytes = g_string_new(NULL);
  if (request->sim) fb_sim_write(request->sim, MAX_START_BYTES, fb_string_sink(bytes));
  return g_string_free_to_bytes(bytes);
}

// A failure here shows as the worker's end.
static void send_request(const worker_run *run) {
  const fb_run_request *request = run->request;
  const fb_spec *spec = request->spec;
  fb_worker_header header;
  memset(&header, 0, sizeof header); // its padding is sent too
  header.kind = request->kind;
  header.seed = spec->seed;
  header.dt = spec->dt;
  header.asked_duration = spec->asked_duration;
  header.checkpoint_seconds = request->checkpoint_seconds;
  header.ticks = spec->ticks;
  header.thread_count = request->is_swept ? 1 : fb_threads_count(run->context->threads);
  header.is_swept = request->is_swept;
  header.has_traces = request->recording && request->recording->traces;
  header.is_resumable = is_resumable(run);
  header.saves_checkpoints = request->save_checkpoint != NULL;

  g_autoptr(GBytes) start = serialize_start(request);
  fb_send_message(run->channel, 0, &header, sizeof header);
  fb_send_message(run->channel, 0, spec->study->name, strlen(spec->study->name));
  fb_send_message(run->channel, 0, spec->params, spec->model->params_size);
  fb_send_message(run->channel, 0, spec->inputs, spec->input_count * sizeof *spec->inputs);
  fb_send_message(run->channel, 0, request->ticks, request->tick_count * sizeof *request->ticks);
  fb_send_message(run->channel, 0, g_bytes_get_data(start, NULL), g_bytes_get_size(start));
}

static bool report_damage(const fb_run_request *request, GError **error) {
  return fb_error(error, "the process of %s sent a damaged result; its model may write outside its arrays",
                  request->spec->study->name);
}

static bool receive_state(const fb_run_request *request, GBytes *message, GError **error) {
  gsize size;
  const char *bytes = g_bytes_get_data(message, &size);
  fb_snapshot state = {0};
  const bool visited = fb_snapshot_read(&state, request->spec, &bytes, bytes + size)
                           ? request->visit_state(request, &state, error)
                           : report_damage(request, error);
  fb_snapshot_clear(&state);
  return visited;
}

static bool receive_result(worker_run *run, GBytes *message, GError **error) {
  fb_run_request *request = run->request;
  run->has_ended = true;
  if (request->recording)
    return fb_deserialize_recording(request->recording, message, run->context->threads, FB_INITIAL_CHECKPOINT_BYTES) ||
           report_damage(request, error);

  if (g_bytes_get_size(message) != sizeof request->trial_digest) return report_damage(request, error);
  memcpy(&request->trial_digest, g_bytes_get_data(message, NULL), sizeof request->trial_digest);
  return true;
}

static bool report_progress(const worker_run *run, GError **error) {
  return !run->request->report_progress || run->request->report_progress(run->request, run->fraction_done, error);
}

static bool handle_message(worker_run *run, int type, GBytes *message, GError **error) {
  const fb_run_request *request = run->request;
  gsize size;
  const char *bytes = g_bytes_get_data(message, &size);

  switch (type) {
  case FB_WORKER_PROGRESS:
    if (size == sizeof run->fraction_done) memcpy(&run->fraction_done, bytes, size);
    return report_progress(run, error);
  case FB_WORKER_CHECKPOINT:
    fb_report_observed_inputs(request, run->server->observer, false);
    return request->save_checkpoint(request, message, error);
  case FB_WORKER_STATE: return receive_state(request, message, error);
  case FB_WORKER_RESULT: return receive_result(run, message, error);
  case FB_WORKER_ERROR: return fb_error(error, "%s", bytes);
  case FB_WORKER_RESTART: run->has_ended = run->must_restart = true; return true;
  default: return report_damage(request, error);
  }
}

// Until the worker ends, or closes its socket without a result.
static bool receive_messages(worker_run *run, GError **error) {
  while (!run->has_ended) {
    if (poll(&(struct pollfd){.fd = run->channel, .events = POLLIN}, 1, POLL_MILLISECONDS) <= 0) {
      if (!report_progress(run, error)) return false;
      continue;
    }

    int type;
    g_autoptr(GBytes) message = fb_receive_message(run->channel, &type);
    if (!message) break;
    if (!handle_message(run, type, message, error)) return false;
  }
  return true;
}

static bool report_crash(const worker_run *run, int status, GError **error) {
  g_autoptr(GBytes) report = fb_read_captured(run->server->errors, MAX_REPORT_BYTES);
  g_autofree char *text = g_strstrip(g_strndup(g_bytes_get_data(report, NULL), g_bytes_get_size(report)));
  if (text && *text) return fb_error(error, "%s", text);

  g_autofree char *label = fb_describe_spec(run->request->spec);
  g_autofree char *ending = fb_describe_wait_status(status);
  return fb_error(error, "the process of the run %s ended early, with %s", label, ending);
}

static bool run_worker(const fb_backend_context *context, fb_run_request *request, bool *must_restart, GError **error) {
  g_autoptr(fb_server) server = fb_acquire_server(context->launcher, FB_WORKER_SERVER, count_cores_needed(), error);
  if (!server) return false;

  fb_reset_observer(server->observer, (const char *const[]){NULL});
  worker_run run = {.context = context, .request = request, .server = server, .channel = fb_start_run(server, error)};
  if (run.channel < 0) return false;

  const fb_activity activity = {.spec = request->spec, .kind = "process"};
  const fb_activity *outer = fb_enter_activity(&activity);
  send_request(&run);
  const bool received = receive_messages(&run, error);
  if (!received) fb_kill_run(server);
  close(run.channel);

  int status;
  fb_wait_for_run(server, -1, &status);
  fb_enter_activity(outer);
  if (!fb_check_uncontested(request, server, error)) return false;
  if (!received || (!run.has_ended && !report_crash(&run, status, error))) return false;

  *must_restart = run.must_restart;
  fb_report_observed_inputs(request, server->observer, false);
  return true;
}

static bool execute_run(const fb_backend_context *context, fb_run_request *request, GError **error) {
  bool must_restart = false;
  const bool succeeded = run_worker(context, request, &must_restart, error);
  if (!must_restart) return succeeded;

  request->sim = NULL;
  if (request->recording) g_clear_pointer(&request->recording->sim, fb_sim_free);
  return run_worker(context, request, &must_restart, error);
}

const fb_backend fb_worker_backend = {
    .name = "worker", .get_fingerprint = fb_get_model_fingerprint, .execute_run = execute_run};
