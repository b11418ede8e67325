// One side of the player: the run, or its twin under a control. It can be rewound and added to.
#pragma once

#include "kit/sim/history.h"
#include "kit/sim/sim.h"

// Lets a host with threads take slow steps off the thread that draws.
typedef struct fb_background_step fb_background_step;
typedef struct {
  // Starts the step after `from`, on copies of it and of the spec.
  fb_background_step *(*start)(const fb_spec *spec, const fb_snapshot *from, fb_threads *threads);

  // Waits until `deadline` at most, and returns whether the step has ended. If so, it hands over the new snapshot or,
  // leaving that empty, the error; and says how long the step took.
  bool (*collect)(fb_background_step *step, double deadline, fb_snapshot *after, double *seconds, fb_fault **error);
  void (*release)(fb_background_step *step); // whether or not it has ended
} fb_background;

// Owns all that it points to, but `threads` and `background`.
typedef struct {
  fb_spec *spec;
  fb_sim *sim;
  fb_history history;
  void *params; // for fb_side_params

  fb_threads *threads;
  const fb_background *background; // may be NULL
  fb_background_step *under_way;   // the step after the present tick, or NULL
  double step_seconds;             // how long the last one took
} fb_side;

enum { FB_SIDE_CHECKPOINT_BYTES = 96 << 20 };

// Takes over `spec`, even on failure. `stepped` is NULL, or a sim of that very spec to take over as well.
fb_side *fb_side_new(fb_spec *spec, fb_sim *stepped, fb_threads *threads, fb_fault **error);
void fb_side_free(fb_side *side);

int64_t fb_side_tick(const fb_side *side);

// Goes towards a tick until it is there or fb_wall_seconds passes `deadline`. After an error it stands on the last
// good tick.
bool fb_side_advance(fb_side *side, int64_t tick, double deadline, fb_fault **error);

// Adds an input, which replaces a like one at its tick. These three leave the side at or before that tick.
void fb_side_add(fb_side *side, fb_input input);
void fb_side_drop_inputs_after(fb_side *side, int64_t tick);
void fb_side_forget_after(fb_side *side, int64_t tick); // before the inputs from `tick` on are changed

bool fb_side_has_input(const fb_side *side, int64_t tick);

// The parameters as the step from `tick` finds them. Valid until the next call.
const void *fb_side_params(fb_side *side, int64_t tick);

// A plotted series at the present tick, or at an earlier multiple of the history's stride; NaN where it is not known.
double fb_side_sample(const fb_side *side, int plot, int64_t tick);
