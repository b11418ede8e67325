#include "kit/host/pool.h"

#include "kit/host/crash.h"
#include "kit/sim/activity.h"

#include <glib.h>
#include <pthread.h>
#include <stdatomic.h>

// A model opens a loop on every tick, sooner than a sleeping thread could wake.
enum { SPIN_MICROSECONDS = 100 };

typedef struct {
  fb_job *job;
  void *context;
  size_t count;
  const fb_activity *activity; // the owner's, which its guests share
  atomic_size_t claimed, from_back;
  atomic_int guests;
} loop;

// POSIX locks rather than GLib's, which ThreadSanitizer cannot see.
typedef struct {
  fb_threads threads;
  pthread_mutex_t lock;
  pthread_cond_t work_arrived, guest_left;
  GSList *open; // newest first
  atomic_uint openings;
  int wanted, started;
  bool closing;
  pthread_t workers[FB_MOST_THREADS];
} pool;

// The owner works from the front and guests from the back, so that on every tick of a model each meets the
// memory that is already in its cache.
static void drain(loop *work, bool owner) {
  for (size_t from_front = 0; atomic_fetch_add(&work->claimed, 1) < work->count; from_front++) {
    const size_t index = owner ? from_front : work->count - 1 - atomic_fetch_add(&work->from_back, 1);
    work->job(work->context, index);
  }
}

static loop *unfinished_loop(const pool *self) {
  for (const GSList *link = self->open; link; link = link->next) {
    loop *work = link->data;
    if (work->claimed < work->count) return work;
  }
  return NULL;
}

static void await_work(pool *self) {
  const unsigned seen = self->openings;
  pthread_mutex_unlock(&self->lock);

  const gint64 until = g_get_monotonic_time() + SPIN_MICROSECONDS;
  while (self->openings == seen && g_get_monotonic_time() < until) continue;

  pthread_mutex_lock(&self->lock);
  if (self->openings == seen && !self->closing) pthread_cond_wait(&self->work_arrived, &self->lock);
}

// Called, and returns, with the lock held.
static void help_with(pool *self, loop *work) {
  work->guests++;
  pthread_mutex_unlock(&self->lock);

  fb_enter_activity(work->activity);
  drain(work, false);
  fb_enter_activity(NULL);
  work->guests--; // the loop may be gone from here on

  pthread_mutex_lock(&self->lock);
  pthread_cond_broadcast(&self->guest_left);
}

static void *serve(void *context) {
  pool *self = context;
  fb_watch_this_thread();

  pthread_mutex_lock(&self->lock);
  while (!self->closing) {
    loop *work = unfinished_loop(self);
    if (work) help_with(self, work);
    else await_work(self);
  }
  pthread_mutex_unlock(&self->lock);

  fb_unwatch_this_thread();
  return NULL;
}

static void open_loop(pool *self, loop *work) {
  pthread_mutex_lock(&self->lock);
  while (self->started < self->wanted && pthread_create(&self->workers[self->started], NULL, serve, self) == 0)
    self->started++;

  self->open = g_slist_prepend(self->open, work);
  self->openings++;
  pthread_mutex_unlock(&self->lock);
  pthread_cond_broadcast(&self->work_arrived);
}

static void close_loop(pool *self, loop *work) {
  const gint64 until = g_get_monotonic_time() + SPIN_MICROSECONDS;
  while (work->guests && g_get_monotonic_time() < until) continue;

  pthread_mutex_lock(&self->lock);
  self->open = g_slist_remove(self->open, work);
  while (work->guests) pthread_cond_wait(&self->guest_left, &self->lock);
  pthread_mutex_unlock(&self->lock);
}

static void each(fb_threads *threads, size_t count, fb_job *job, void *context) {
  pool *self = (pool *)threads;
  loop work = {.job = job, .context = context, .count = count, .activity = fb_current_activity};
  const bool shared = count > 1 && self->wanted > 0;
  if (shared) open_loop(self, &work);
  drain(&work, true);
  if (shared) close_loop(self, &work);
}

fb_threads *fb_threads_new(int count) {
  pool *self = g_new0(pool, 1);
  self->threads.each = each;
  self->wanted = MIN(count > 0 ? count : (int)g_get_num_processors(), FB_MOST_THREADS) - 1;
  pthread_mutex_init(&self->lock, NULL);
  pthread_cond_init(&self->work_arrived, NULL);
  pthread_cond_init(&self->guest_left, NULL);
  return &self->threads;
}

int fb_threads_count(const fb_threads *threads) { return ((const pool *)threads)->wanted + 1; }

void fb_threads_free(fb_threads *threads) {
  pool *self = (pool *)threads;
  pthread_mutex_lock(&self->lock);
  self->closing = true;
  pthread_cond_broadcast(&self->work_arrived);
  pthread_mutex_unlock(&self->lock);

  for (int i = 0; i < self->started; i++) pthread_join(self->workers[i], NULL);
  g_free(self);
}
