#include "kit/backend/worker_process.h"

#include "kit/backend/channel.h"
#include "kit/backend/in_process.h"
#include "kit/backend/trial.h"
#include "kit/host/crash.h"
#include "kit/host/pool.h"

#include <gsl/gsl_errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

// Addresses.

// No sane double or count lies in this range, so the kernel is seldom asked whether a page is mapped.
static bool is_address(uint64_t word) {
  if (word < (uint64_t)1 << 40 || word >= (uint64_t)1 << 48) return false;

  const uint64_t page_size = (uint64_t)getpagesize();
  return mincore((void *)(word - word % page_size), 1, &(unsigned char){0}) == 0;
}

// A pointer in the state means nothing in another process, and would make the hash differ from one to the next.
// Returns whether there is any.
static bool find_addresses(const fb_snapshot *snapshot, const fb_spec *spec, bool must_clear) {
  if (spec->model->create_state) return false;

  bool has_address = false;
  for (size_t offset = 0; offset + sizeof(uint64_t) <= snapshot->state.size; offset += sizeof(uint64_t)) {
    uint64_t word;
    memcpy(&word, snapshot->state.bytes + offset, sizeof word);
    if (!is_address(word)) continue;

    has_address = true;
    if (must_clear) memset(snapshot->state.bytes + offset, 0, sizeof word);
  }
  return has_address;
}

// Messages.

static void send_or_exit(int channel, int type, const void *bytes, size_t size) {
  if (!fb_send_message(channel, type, bytes, size)) _exit(EXIT_FAILURE);
}

static int get_channel(const fb_run_request *request) { return *(const int *)request->context; }

static void send_bytes(const fb_run_request *request, int type, GBytes *bytes) {
  send_or_exit(get_channel(request), type, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static bool send_progress(const fb_run_request *request, double fraction, [[maybe_unused]] GError **error) {
  send_or_exit(get_channel(request), FB_WORKER_PROGRESS, &fraction, sizeof fraction);
  return true;
}

static bool send_checkpoint(const fb_run_request *request, GBytes *bytes, [[maybe_unused]] GError **error) {
  fb_recording *recording = request->recording;
  recording->is_resumable = !find_addresses(fb_sim_snapshot(recording->sim), request->spec, false);
  if (recording->is_resumable) send_bytes(request, FB_WORKER_CHECKPOINT, bytes);
  return true;
}

static bool send_state(const fb_run_request *request, const fb_snapshot *state, GError **error) {
  fb_snapshot copy = {0};
  const bool copied = fb_snapshot_copy(&copy, state, request->spec, error);
  if (copied) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    find_addresses(&copy, request->spec, true);
    fb_snapshot_write(&copy, request->spec, fb_string_sink(bytes));
    send_or_exit(get_channel(request), FB_WORKER_STATE, bytes->str, bytes->len);
  }
  fb_snapshot_clear(&copy);
  return copied;
}

static void send_result(const fb_run_request *request) {
  fb_recording *recording = request->recording;
  if (!recording) {
    send_or_exit(get_channel(request), FB_WORKER_RESULT, &request->trial_digest, sizeof request->trial_digest);
    return;
  }

  if (find_addresses(fb_sim_snapshot(recording->sim), request->spec, true)) {
    recording->is_resumable = false;
    recording->hash = fb_sim_hash(recording->sim);
  }
  g_autoptr(GBytes) bytes = fb_serialize_recording(recording, recording->is_resumable ? SIZE_MAX : 0);
  send_bytes(request, FB_WORKER_RESULT, bytes);
}

// The request. Its sender is this very program, so it is trusted, and nothing is freed.

static const void *receive_part(int channel, size_t *size) {
  GBytes *bytes = fb_receive_message(channel, &(int){0});
  if (!bytes) _exit(EXIT_FAILURE);
  return g_bytes_get_data(bytes, size);
}

static fb_spec *receive_spec(const fb_project *project, int channel, const fb_worker_header *header) {
  size_t size;
  fb_spec *spec = fb_spec_new(fb_study_find(project, receive_part(channel, &size), NULL));
  spec->seed = header->seed;
  spec->dt = header->dt;
  spec->asked_duration = header->asked_duration;
  spec->ticks = header->ticks;

  const void *params = receive_part(channel, &size);
  if (size) memcpy(spec->params, params, size);
  const fb_input *inputs = receive_part(channel, &size);
  for (size_t i = 0; i < size / sizeof *inputs; i++) fb_spec_add_input(spec, inputs[i]);
  return spec;
}

static bool prepare_request(fb_run_request *request, const fb_worker_header *header, fb_threads *threads,
                            GError **error) {
  size_t size;
  request->ticks = receive_part(get_channel(request), &size);
  request->tick_count = size / sizeof *request->ticks;
  const char *start = receive_part(get_channel(request), &size);

  if (request->kind == FB_VISIT_STATES && size) request->sim = fb_sim_read(request->spec, threads, 0, start, size);
  if (request->kind == FB_TRY_INTERLEAVED) fb_try_other_run(request->spec, threads);
  if (request->kind != FB_RECORD) return true;

  request->recording = fb_recording_new(request->spec, header->has_traces, error);
  if (!request->recording) return false;
  if (size)
    fb_deserialize_recording(request->recording, g_bytes_new_static(start, size), threads, FB_INITIAL_CHECKPOINT_BYTES);
  request->recording->is_resumable = header->is_resumable;
  return true;
}

static bool can_resume(const fb_run_request *request) {
  if (request->sim) return fb_sim_approach(request->sim, request->ticks[0], NULL) && fb_sim_can_resume(request->sim);
  return !request->recording || !request->recording->sim || fb_sim_can_resume(request->recording->sim);
}

static void report_exit(void) { fb_report_activity("called exit, or stopped,"); }

void fb_run_worker(const fb_project *project, int channel, int crash_report) {
  signal(SIGINT, SIG_IGN); // the main process reports that, and its end is this one's
  fb_watch_for_crashes();
  fb_redirect_crash_reports(crash_report);
  atexit(report_exit);
  gsl_set_error_handler_off();

  size_t size;
  const fb_worker_header *header = receive_part(channel, &size);
  fb_run_request request = {.kind = header->kind,
                            .spec = receive_spec(project, channel, header),
                            .is_swept = header->is_swept,
                            .checkpoint_seconds = header->checkpoint_seconds,
                            .report_progress = send_progress,
                            .save_checkpoint = header->saves_checkpoints ? send_checkpoint : NULL,
                            .visit_state = send_state,
                            .context = &channel};

  // A C program starts as if from srand(1), which is also the default seed.
  srand((unsigned)header->seed);

  GError *error = NULL;
  fb_threads *threads = fb_threads_new(header->thread_count);
  const bool is_prepared = prepare_request(&request, header, threads, &error);
  if (is_prepared && !can_resume(&request)) send_or_exit(channel, FB_WORKER_RESTART, "", 0);
  else if (is_prepared && fb_step_request(&request, threads, &error)) send_result(&request);
  else send_or_exit(channel, FB_WORKER_ERROR, error->message, strlen(error->message));

  exit(EXIT_SUCCESS); // so that the runtimes of C++ and Fortran flush their files
}
