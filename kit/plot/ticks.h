// Where an axis's ticks go, and what they say.
#pragma once

#include "kit/plot/chart.h"
#include "kit/plot/words.h"

typedef struct {
  double share; // of the way along the axis
  const char *label;
  int tier; // names that would touch side by side take turns on several lines
} fb_tick;

typedef struct {
  fb_tick *at;
  int count, tiers;
  double widest;
} fb_tick_list;

typedef enum { FB_ACROSS, FB_UPRIGHT } fb_axis_direction;

// For an axis `length` pixels long, on which no two labels may touch. The run owns the result.
fb_tick_list fb_choose_ticks(fb_run *run, const fb_axis *axis, fb_axis_direction direction, double length);

// 0 at the axis's start and 1 at its end; not finite for what a log axis cannot show.
double fb_axis_share(const fb_axis *axis, double value);

double fb_round_step(double rough);            // the nearest of 1, 2 and 5 times a power of ten
double fb_tidied(double value, double beside); // without the rounding errors of sums as large as `beside`
