// Which of a study's own functions a thread is in, so that a crash or an interruption there can be put down to it.
#pragma once

#include "kit/sim/spec.h"

typedef struct {
  const fb_spec *spec;
  const char *kind; // "start", "step" or "series" at `tick`; or "measure", "table", "figure" or "scene", with a name
  const char *name;
  int64_t tick;
} fb_activity;

// NULL outside a study's code. It is global because a signal handler can be given nothing.
extern _Thread_local const fb_activity *volatile fb_current_activity;

// Returns the activity to go back to afterwards.
FB_INLINE const fb_activity *fb_enter_activity(const fb_activity *activity) {
  const fb_activity *outer = fb_current_activity;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  fb_current_activity = activity;
  return outer;
}
