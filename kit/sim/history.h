// The recent past of a run's plotted series, for the running plots beside a scene.
#pragma once

#include "kit/sim/spec.h"

enum { FB_MOST_PLOTS = 4 };

typedef struct {
  const fb_series_def *plotted[FB_MOST_PLOTS]; // those with a colour or, if none has one, the first few
  int plot_count;
  int64_t stride;                                   // ticks between samples
  int64_t window;                                   // ticks that a plot shows
  double least[FB_MOST_PLOTS], most[FB_MOST_PLOTS]; // of all that has been sampled
  struct fb_history_sample *samples;                // owned
} fb_history;

fb_history fb_history_new(const fb_spec *spec);
void fb_history_clear(fb_history *history);

// Keeps the values of the plotted series at a tick that is a multiple of the stride.
void fb_history_add(fb_history *history, int64_t tick, const double *values);
void fb_history_sample(fb_history *history, const fb_moment *now); // does that if this is such a tick

double fb_history_at(const fb_history *history, int plot, int64_t tick); // NaN where it is not known
