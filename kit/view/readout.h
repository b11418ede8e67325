// A study's headline measures at the settings of the moment, worked out on a thread of their own.
#pragma once

#include "kit/query/store.h"

enum { FB_MOST_READINGS = 4 };

typedef struct {
  const fb_measure_def *defs[FB_MOST_READINGS];
  int count;
  double values[2][FB_MOST_READINGS]; // of the run, and of its twin
  bool fresh;                         // whether they belong to the last request
} fb_readings;

typedef struct fb_readout fb_readout;

// `wake` is called from the other thread when there is something new. The caller frees the result.
fb_readout *fb_readout_new(const fb_project *project, const fb_study *study, fb_store_options store,
                           void (*wake)(void));

// Waits only a moment for a model that is in the middle of a step; its thread then frees the readout later.
void fb_readout_free(fb_readout *readout);

// Asks for a run with the opening spec's seed, these parameters and no hands, and for the same under `compared`, if
// there is one. It is as long as the opening spec or, if that has inputs, as the study's usual run. Asking again for
// the same costs nothing.
void fb_readout_request(fb_readout *readout, const fb_spec *opening, const void *params, const fb_control *compared);

// Returns whether they have changed since the last call.
bool fb_readout_take(fb_readout *readout, fb_readings *readings);
bool fb_readout_waiting(fb_readout *readout); // the same, without taking them
