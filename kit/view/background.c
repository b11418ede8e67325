#include "kit/view/background.h"

#include "kit/host/crash.h"
#include "kit/host/pool.h"
#include "kit/host/spec.h"

#include <pthread.h>
#include <stdlib.h>

// Shares nothing with the player, so that it can be abandoned: whichever of the two ends last frees it.
struct fb_background_step {
  fb_spec *spec;
  fb_snapshot snapshot;
  int thread_count;

  pthread_mutex_t lock;
  pthread_cond_t ended;
  int owners;
  bool done;
  double seconds;
  GError *error;
};

static void release(fb_background_step *step) {
  pthread_mutex_lock(&step->lock);
  step->owners--;
  const bool last = step->owners == 0;
  pthread_mutex_unlock(&step->lock);
  if (!last) return;

  fb_snapshot_clear(&step->snapshot);
  fb_spec_free(step->spec);
  g_clear_error(&step->error);
  g_free(step);
}

static void take_step(fb_background_step *step) {
  const double began = fb_wall_seconds();
  fb_workspace work = {.spec = step->spec, .threads = fb_threads_new(step->thread_count)};
  if (step->error || !fb_snapshot_step(&step->snapshot, &work, &step->error)) fb_snapshot_clear(&step->snapshot);
  fb_threads_free(work.threads);
  free(work.scratch.bytes);

  pthread_mutex_lock(&step->lock);
  step->done = true;
  step->seconds = fb_wall_seconds() - began;
  pthread_cond_signal(&step->ended);
  pthread_mutex_unlock(&step->lock);
  release(step);
}

static void *serve(void *step) {
  fb_watch_this_thread();
  take_step(step);
  fb_unwatch_this_thread();
  return NULL;
}

static fb_background_step *start(const fb_spec *spec, const fb_snapshot *from, fb_threads *threads) {
  fb_background_step *step = g_new(fb_background_step, 1);
  *step = (fb_background_step){.spec = fb_spec_copy(spec),
                               .thread_count = fb_threads_count(threads),
                               .lock = PTHREAD_MUTEX_INITIALIZER,
                               .ended = PTHREAD_COND_INITIALIZER,
                               .owners = 2};
  fb_snapshot_copy(&step->snapshot, from, spec, &step->error);

  pthread_t thread;
  if (pthread_create(&thread, NULL, serve, step) == 0) pthread_detach(thread);
  else take_step(step);
  return step;
}

static bool collect(fb_background_step *step, double deadline, fb_snapshot *after, double *seconds, GError **error) {
  const double until = fb_clamp(deadline, 0, 1e12);
  const struct timespec limit = {.tv_sec = (time_t)until, .tv_nsec = (long)(fb_fract(until) * 1e9)};

  pthread_mutex_lock(&step->lock);
  while (!step->done && pthread_cond_clockwait(&step->ended, &step->lock, CLOCK_MONOTONIC, &limit) == 0) continue;
  const bool done = step->done;
  pthread_mutex_unlock(&step->lock);
  if (!done) return false;

  *after = step->snapshot;
  *seconds = step->seconds;
  step->snapshot = (fb_snapshot){0};
  if (step->error) g_propagate_error(error, g_steal_pointer(&step->error));
  return true;
}

const fb_background fb_on_a_thread = {.start = start, .collect = collect, .release = release};
