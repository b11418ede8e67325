// Trades the scene's resolution for frame rate. A pure function of frame times.
#pragma once

#include <stdbool.h>

#define FB_LOWEST_SCALE 0.3
#define FB_HIGHEST_SCENE_RATIO 1.5

typedef struct {
  double scale;                             // of the scene's resolution, from FB_LOWEST_SCALE to 1
  bool given_up;                            // GL is hopeless here; paint with cairo
  double slow_for, quick_for, hopeless_for; // s
  int slow_frames;
  double too_fine; // the scale that last proved too slow
  double patience; // s of quick frames before trying that one again
} fb_governor;

fb_governor fb_governor_new(void);
fb_governor fb_governor_after(fb_governor governor, double frame_seconds);

// The scene's pixels for each of the window's real ones.
double fb_governor_density(fb_governor governor, double pixel_ratio);
