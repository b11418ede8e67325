#include "kit/backend/trial.h"

#include "kit/backend/linking.h"

#include <stdlib.h>

constexpr int64_t MAX_TRIAL_TICKS = 7;
constexpr int64_t RUN_TICKS_PER_TRIAL_TICK = 16;

typedef struct {
  fb_workspace work;
  fb_snapshot now;
  fb_digest digest;
} trial_run;

static void clear_trial(trial_run *run) {
  fb_snapshot_clear(&run->now);
  free(run->work.scratch.bytes);
}

static bool step_trial(trial_run *run, int scratch_filler) {
  if (run->work.scratch.bytes) memset(run->work.scratch.bytes, scratch_filler, run->work.scratch.room);
  if (!fb_snapshot_step(&run->now, &run->work, NULL)) return false;

  const fb_moment now = fb_snapshot_moment(&run->now, run->work.spec);
  FB_EACH(series, run->work.spec->study->series) {
    const double sample = series->sample(&now);
    FB_DIGEST_ADD(&run->digest, sample);
  }
  return true;
}

// A library may serialize more than its state, such as the time that it has taken.
static fb_digest finish_trial(trial_run *run) {
  const uint64_t hash = run->now.handle ? 0 : fb_snapshot_hash(&run->now);
  FB_DIGEST_ADD(&run->digest, hash);
  clear_trial(run);
  return run->digest;
}

fb_digest fb_try_first_ticks(const fb_spec *spec, int copy_count, fb_threads *threads) {
  const int64_t tick_count = MIN(spec->ticks, CLAMP(spec->ticks / RUN_TICKS_PER_TRIAL_TICK, 1, MAX_TRIAL_TICKS));
  trial_run runs[2] = {{.work = {.spec = spec, .threads = threads}}, {.work = {.spec = spec, .threads = threads}}};

  bool is_running = true;
  for (int i = 0; i < copy_count; i++) is_running &= fb_snapshot_start(&runs[i].now, &runs[i].work, NULL);
  for (int64_t tick = 0; is_running && tick < tick_count; tick++)
    for (int i = 0; is_running && i < copy_count; i++) is_running = step_trial(&runs[i], i ? 0x3f : 0);

  const fb_digest first = finish_trial(&runs[0]);
  const fb_digest second = finish_trial(&runs[1]);
  if (!is_running) return (fb_digest){.low = 1};
  return copy_count == 1 || fb_digest_equal(first, second) ? first : (fb_digest){0};
}

bool fb_are_globals_constant(const fb_spec *spec, fb_threads *threads) {
  trial_run run = {.work = {.spec = spec, .threads = threads}};
  bool is_running = fb_snapshot_start(&run.now, &run.work, NULL) && step_trial(&run, 0);
  const fb_digest before = fb_digest_globals();
  while (is_running && run.now.tick < MIN(spec->ticks, MAX_TRIAL_TICKS)) is_running = step_trial(&run, 0);

  const bool are_constant = fb_digest_equal(before, fb_digest_globals());
  clear_trial(&run);
  return are_constant;
}

void fb_try_other_run(const fb_spec *spec, fb_threads *threads) {
  constexpr double NUDGE = 1e-3;
  g_autoptr(fb_spec) other = fb_spec_copy(spec);
  other->seed++;

  FB_EACH(row, fb_spec_rows(other)) {
    if (row->type != FB_NUMBER) continue;
    const double value = fb_param_get(row, other->params);
    const double change = NUDGE * (value == 0 ? 1 : fabs(value));
    fb_param_put(row, other->params, value + change <= row->most ? value + change : fmax(value - change, row->least));
  }

  trial_run run = {.work = {.spec = other, .threads = threads}};
  if (fb_snapshot_start(&run.now, &run.work, NULL)) step_trial(&run, 0);
  clear_trial(&run);
}
