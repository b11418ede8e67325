#include "kit/backend/in_process.h"

#include "kit/backend/kit_digests.h"
#include "kit/backend/linking.h"
#include "kit/backend/trial.h"

constexpr double CHECKPOINT_BYTES_PER_SECOND = 20e6;
constexpr double MAX_CHECKPOINT_BYTES = 256e6;
constexpr double REPORT_SECONDS = 0.25;
constexpr double MAX_SAVING_FRACTION = 0.05; // of a run's time
constexpr double CLOCK_READ_SECONDS = 0.002;
constexpr int64_t MAX_CLOCK_STRIDE = 4096;

// When the periodic tasks of a run are next due.
typedef struct {
  double started_at, clock_read_at, report_due, save_due;
  int64_t clock_stride; // ticks between reads of the clock, which would cost a cheap step as much again
  int64_t next_clock_tick;
} run_schedule;

static run_schedule start_schedule(const fb_run_request *request, double earlier_seconds) {
  const double now = fb_wall_seconds();
  return (run_schedule){.started_at = now - earlier_seconds,
                        .clock_read_at = now,
                        .report_due = now + REPORT_SECONDS,
                        .save_due = request->save_checkpoint ? now + request->checkpoint_seconds : INFINITY,
                        .clock_stride = 1};
}

static bool read_clock_if_due(run_schedule *schedule, int64_t tick) {
  if (tick < schedule->next_clock_tick) return false;

  const double now = fb_wall_seconds();
  const bool is_early = now - schedule->clock_read_at < CLOCK_READ_SECONDS;
  schedule->clock_stride =
      is_early ? MIN(2 * schedule->clock_stride, MAX_CLOCK_STRIDE) : MAX(schedule->clock_stride / 2, 1);
  schedule->clock_read_at = now;
  schedule->next_clock_tick = tick + schedule->clock_stride;
  return true;
}

static bool is_report_due(run_schedule *schedule) {
  if (schedule->clock_read_at < schedule->report_due) return false;
  schedule->report_due = schedule->clock_read_at + REPORT_SECONDS;
  return true;
}

static bool report_progress(const fb_run_request *request, int64_t tick, int64_t last_tick, GError **error) {
  return !request->report_progress || request->report_progress(request, (double)tick / (double)last_tick, error);
}

// Recording.

static bool save_checkpoint(const fb_run_request *request, run_schedule *schedule, GError **error) {
  g_autoptr(GBytes) bytes = fb_serialize_recording(request->recording, SIZE_MAX);
  if (!request->save_checkpoint(request, bytes, error)) return false;

  const double now = fb_wall_seconds();
  schedule->save_due = now + fmax(request->checkpoint_seconds, (now - schedule->clock_read_at) / MAX_SAVING_FRACTION);
  return true;
}

static bool do_periodic_tasks(const fb_run_request *request, run_schedule *schedule, GError **error) {
  fb_recording *recording = request->recording;
  recording->seconds = schedule->clock_read_at - schedule->started_at;

  if (is_report_due(schedule)) {
    const double room = FB_INITIAL_CHECKPOINT_BYTES + CHECKPOINT_BYTES_PER_SECOND * recording->seconds;
    if (recording->is_resumable && !request->is_swept)
      fb_sim_keep_checkpoint(recording->sim, (size_t)fmin(room, MAX_CHECKPOINT_BYTES));
    if (!report_progress(request, recording->tick, request->spec->ticks, error)) return false;
  }
  return !recording->is_resumable || schedule->clock_read_at < schedule->save_due ||
         save_checkpoint(request, schedule, error);
}

static bool record(const fb_run_request *request, fb_threads *threads, GError **error) {
  fb_recording *recording = request->recording;
  const int64_t last_tick = request->spec->ticks;
  run_schedule schedule = start_schedule(request, recording->seconds);

  if (!recording->sim) {
    recording->sim =
        fb_sim_new(request->spec, threads, recording->is_resumable ? FB_INITIAL_CHECKPOINT_BYTES : 0, error);
    if (!recording->sim) return false;
    fb_sample_present(recording);
  }

  while (recording->tick < last_tick) {
    if (!fb_sim_step(recording->sim, error)) return false;
    fb_sample_present(recording);

    const bool has_tasks = recording->tick < last_tick && read_clock_if_due(&schedule, recording->tick);
    if (has_tasks && !do_periodic_tasks(request, &schedule, error)) return false;
  }

  recording->hash = fb_sim_hash(recording->sim);
  recording->seconds = fb_wall_seconds() - schedule.started_at;
  return true;
}

// Visiting.

static bool visit_states(const fb_run_request *request, fb_threads *threads, GError **error) {
  g_autoptr(fb_sim) own_sim = request->sim ? NULL : fb_sim_new(request->spec, threads, 0, error);
  fb_sim *sim = request->sim ? request->sim : own_sim;
  if (!sim) return false;

  run_schedule schedule = start_schedule(request, 0);
  for (size_t i = 0; i < request->tick_count; i++) {
    if (!fb_sim_approach(sim, request->ticks[i], error)) return false;

    for (int64_t tick = fb_sim_snapshot(sim)->tick; tick < request->ticks[i]; tick++) {
      if (!fb_sim_step(sim, error)) return false;
      const bool must_report = read_clock_if_due(&schedule, tick) && is_report_due(&schedule);
      if (must_report && !report_progress(request, tick, request->ticks[request->tick_count - 1], error)) return false;
    }
    if (!request->visit_state(request, fb_sim_snapshot(sim), error)) return false;
  }
  return true;
}

bool fb_step_request(fb_run_request *request, fb_threads *threads, GError **error) {
  if (request->kind == FB_RECORD) return record(request, threads, error);
  if (request->kind == FB_VISIT_STATES) return visit_states(request, threads, error);

  if (request->kind == FB_TRY_GLOBALS) request->trial_digest.low = fb_are_globals_constant(request->spec, threads);
  else request->trial_digest = fb_try_first_ticks(request->spec, request->kind == FB_TRY_ALONE ? 1 : 2, threads);
  return true;
}

fb_digest fb_get_model_fingerprint(const fb_backend_context *context, const fb_study *study, GHashTable *components) {
  fb_digest fingerprint = fb_get_stepping_code(context->codebase, study)->digest;
  if (components) fb_add_stepping_components(context->codebase, study, components);

  fb_add_component(&fingerprint, components, "the C library or the kind of processor", fb_get_system_digest());
  fb_add_component(&fingerprint, components, "fieldbook's own stepping code",
                   fb_digest_of(fb_kit_stepping_digest, strlen(fb_kit_stepping_digest)));
  return fingerprint;
}

static bool execute_run(const fb_backend_context *context, fb_run_request *request, GError **error) {
  if (request->kind == FB_RECORD) request->recording->is_resumable = true;

  // A program that cannot start workers runs any model here.
  const fb_study *study = request->spec->study;
  if (request->report_inputs && study->model && fb_get_stepping_code(context->codebase, study)->purity != FB_PURE)
    request->report_inputs(request, NULL,
                           "this program does not call fb_main, so what its models read cannot be traced");
  return fb_step_request(request, context->threads, error);
}

const fb_backend fb_in_process_backend = {
    .name = "in_process", .get_fingerprint = fb_get_model_fingerprint, .execute_run = execute_run};
