// What a model is: parameters, one block of state, and a step. The only header that most models need.
#pragma once

#include "kit/core/maths.h"
#include "kit/core/param.h"
#include "kit/core/random.h"

enum { FB_STATE_ALIGNMENT = 64 };

// How a model keeps time. Durations, series, scripts and claims are all in its unit.
typedef struct {
  const char *unit; // physical, such as "yr", or the model's own, such as "sweeps"
  double dt;        // the time that one tick takes, unless the run chooses another
  double play;      // how much of that time the view plays in a second; by default a tenth of the study's duration
} fb_clock;

// A model that declares no clock runs in seconds, at this fixed step.
constexpr int FB_TICK_RATE = 120;
#define FB_DT (1.0 / FB_TICK_RATE)

// What the user is doing during a tick.
typedef struct {
  double x, y;      // the pointer, in the model's coordinates
  bool present;     // whether it is over the scene
  bool pressed;     // whether its button is down
  uint32_t actions; // bit i is the model's action i
} fb_hands;

typedef struct {
  const char *name;
  bool held; // lasts until it is released, rather than for one tick
} fb_action;

// A read-only view of a run after `tick` ticks. The kit owns what it points to.
typedef struct {
  const void *params, *state;
  int64_t tick;
  uint64_t seed;
  fb_hands hands;
  double t;  // the time, in the clock's unit
  double dt; // the run's step
} fb_moment;

typedef void fb_job(void *context, size_t index);

// Calls job(context, i) for each i below count, in any order, and returns when all are done.
typedef struct fb_threads {
  void (*each)(struct fb_threads *threads, size_t count, fb_job *job, void *context);
} fb_threads;

// What a model gets to go from `tick` to `tick + 1`. The kit owns what it points to.
typedef struct {
  const void *params;
  void *state;   // zeroed at the start, aligned and pointer-free: the kit copies and hashes it
  void *scratch; // aligned, never hashed, and undefined at the start of each call
  int64_t tick;
  uint64_t seed;
  fb_hands hands;
  fb_threads *threads;
  double t;  // the time at `tick`, in the clock's unit
  double dt; // the time to advance by
} fb_step;

// Every member is optional: a study may have no state at all.
typedef struct {
  const fb_param *params;
  size_t params_size;
  const fb_action *actions; // up to 32, ended by one with no name

  // Why these values, each within its range, cannot run together; NULL if they can. The string is static.
  const char *(*refusal)(const void *params);

  // The state's size: fixed, or asked for before `start` (with no state) and before each step. Growth is zeroed.
  size_t state_size;
  size_t (*live_size)(const void *params, const void *state);
  size_t (*scratch_size)(const void *params, const void *state);

  void (*start)(const fb_step *step);
  bool (*step)(const fb_step *step); // returns whether the state is still finite

  fb_clock clock;
  double (*longest_step)(const void *params); // at which it is stable, if there is one; a longer dt is refused

  // For a state that a library holds behind a handle, in place of the block that the kit owns. The handle is then the
  // `state` of every step and moment.
  void *(*create_state)(const fb_step *step); // for tick zero, with no scratch; NULL if it cannot be made
  void (*destroy_state)(void *state);

  // With these it has a hash, scenes and checkpoints too. The first returns the number of bytes that it needs, and
  // writes them if they fit in `capacity`. The second loads them into a handle that has just been created.
  size_t (*serialize_state)(const void *state, void *buffer, size_t capacity);
  bool (*deserialize_state)(void *state, const void *bytes, size_t size);
} fb_model;

// For a model with no clock.
FB_INLINE double fb_seconds(int64_t ticks) { return (double)ticks / FB_TICK_RATE; }
FB_INLINE int64_t fb_ticks(double seconds) { return (int64_t)floor(seconds * FB_TICK_RATE + 0.5); }

FB_INLINE bool fb_acting(const fb_hands *hands, int action) { return hands->actions >> action & 1; }
