#include "kit/view/readout.h"

#include "kit/host/crash.h"
#include "kit/host/pool.h"
#include "kit/query/batch.h"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

enum { SLIDER_PLACES = 10000, LOW_PRIORITY = 10 };
#define CLOSING_PATIENCE 0.25 // s

struct fb_readout {
  const fb_project *project;
  fb_store_options store;
  char *folder; // the store's, copied because the thread may outlive the view
  void (*wake)(void);
  pthread_t thread;
  char *key; // of the last request

  pthread_mutex_t lock; // for all that follows
  pthread_cond_t asked;
  int owners;      // the view and the thread
  fb_spec *wanted; // a request that the thread has not yet taken
  const fb_control *compared;
  fb_store *working; // to be cancelled by the next request
  fb_readings readings;
  bool changed, closing;
};

static void release(fb_readout *self) {
  pthread_mutex_lock(&self->lock);
  self->owners--;
  const bool last = self->owners == 0;
  pthread_mutex_unlock(&self->lock);
  if (!last) return;

  g_free(self->folder);
  g_free(self->key);
  g_free(self);
}

// A slider passes through many runs, as a sweep does, so only the costly ones are worth their room in the store.
static void measure_all(fb_store *store, const fb_spec *spec, const fb_readings *shape, double *values) {
  const fb_among among = {.runs = SLIDER_PLACES};
  const fb_reading *found[FB_MOST_READINGS] = {0};
  g_autoptr(fb_batch) batch = fb_batch_new(store);
  for (int i = 0; spec && i < shape->count; i++) found[i] = fb_batch_add(batch, spec, shape->defs[i]->name, among);
  fb_batch_run(batch);

  for (int i = 0; i < shape->count; i++) values[i] = found[i] ? found[i]->value : NAN;
}

// Called, and returns, with the lock held.
static void serve_request(fb_readout *self, fb_threads *threads) {
  g_autoptr(fb_spec) spec = g_steal_pointer(&self->wanted);
  g_autoptr(fb_store) store = fb_store_new(self->project, threads);
  fb_store_configure(store, self->store);
  self->working = store;
  const fb_control *compared = self->compared;
  fb_readings found = self->readings;
  pthread_mutex_unlock(&self->lock);

  measure_all(store, spec, &found, found.values[0]);
  const bool has_twin = compared && fb_spec_control(spec, compared->name, NULL);
  measure_all(store, has_twin ? spec : NULL, &found, found.values[1]);

  pthread_mutex_lock(&self->lock);
  self->working = NULL;
  if (self->wanted || self->closing) return;

  self->readings = found;
  self->readings.fresh = true;
  self->changed = true;
  self->wake();
}

static void *serve(void *context) {
  fb_readout *self = context;
  fb_threads *alone = fb_threads_new(1);
  fb_watch_this_thread();
  setpriority(PRIO_PROCESS, (id_t)gettid(), LOW_PRIORITY); // frames come first

  pthread_mutex_lock(&self->lock);
  while (!self->closing) {
    if (self->wanted) serve_request(self, alone);
    else pthread_cond_wait(&self->asked, &self->lock);
  }
  pthread_mutex_unlock(&self->lock);

  fb_unwatch_this_thread();
  fb_threads_free(alone);
  release(self);
  return NULL;
}

static fb_readings blank_readings(const fb_study *study) {
  fb_readings readings = {0};
  g_auto(GStrv) names = fb_split(study->headline, ',');
  for (char **name = names; *name && readings.count < FB_MOST_READINGS; name++) {
    const fb_measure_def *def = FB_FIND(study->measures, "", *name, NULL);
    if (!def) continue;

    readings.defs[readings.count] = def;
    readings.values[0][readings.count] = NAN;
    readings.values[1][readings.count] = NAN;
    readings.count++;
  }
  return readings;
}

fb_readout *fb_readout_new(const fb_project *project, const fb_study *study, fb_store_options store,
                           void (*wake)(void)) {
  fb_readout *self = g_new(fb_readout, 1);
  *self = (fb_readout){.project = project,
                       .store = store,
                       .folder = g_strdup(store.folder),
                       .wake = wake,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .asked = PTHREAD_COND_INITIALIZER,
                       .owners = 2,
                       .readings = blank_readings(study)};
  self->store.folder = self->folder;
  self->store.say = NULL;
  self->store.progress = NULL;

  pthread_create(&self->thread, NULL, serve, self);
  return self;
}

// Takes over `spec`; with none, the thread ends.
static void replace_request(fb_readout *self, fb_spec *spec, const fb_control *compared) {
  pthread_mutex_lock(&self->lock);
  if (self->working) fb_store_cancel(self->working);
  fb_spec_free(self->wanted);

  self->wanted = spec;
  self->compared = compared;
  self->closing = !spec;
  self->readings.fresh = false;
  self->changed = true;

  pthread_cond_signal(&self->asked);
  pthread_mutex_unlock(&self->lock);
}

void fb_readout_free(fb_readout *readout) {
  replace_request(readout, NULL, NULL);

  const double until = (double)g_get_real_time() / G_USEC_PER_SEC + CLOSING_PATIENCE;
  const struct timespec limit = {.tv_sec = (time_t)until, .tv_nsec = (long)(fb_fract(until) * 1e9)};
  if (pthread_timedjoin_np(readout->thread, NULL, &limit) != 0) pthread_detach(readout->thread);
  release(readout);
}

void fb_readout_request(fb_readout *readout, const fb_spec *opening, const void *params, const fb_control *compared) {
  g_autoptr(fb_spec) spec = fb_spec_new(opening->study);
  spec->seed = opening->seed;
  if (fb_has_clock(spec->study)) fb_spec_set(spec, "dt", fb_exact(opening->dt).text, NULL);
  if (!opening->input_count) fb_spec_end_at(spec, opening->ticks);
  memcpy(spec->params, params, opening->model->params_size);

  g_autofree char *run = fb_spec_key(spec);
  g_autofree char *key = g_strconcat(run, compared ? compared->name : "", NULL);
  if (g_strcmp0(key, readout->key) == 0) return;

  g_free(readout->key);
  readout->key = g_steal_pointer(&key);
  replace_request(readout, g_steal_pointer(&spec), compared);
}

bool fb_readout_take(fb_readout *readout, fb_readings *readings) {
  pthread_mutex_lock(&readout->lock);
  const bool changed = readout->changed;
  *readings = readout->readings;
  readout->changed = false;
  pthread_mutex_unlock(&readout->lock);
  return changed;
}

bool fb_readout_waiting(fb_readout *readout) {
  pthread_mutex_lock(&readout->lock);
  const bool changed = readout->changed;
  pthread_mutex_unlock(&readout->lock);
  return changed;
}
