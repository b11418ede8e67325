// What a stroke of the pointer does to the blades and the leaves, though it touches only the wind.
#pragma once

#include "kit/fieldbook.h"

void grass_stroke_script(fb_script *script);

#define GRASS_STROKE_RESULTS(R)                                           \
  R(stroke_tip, "rad", "most that a stroke of the pointer moves the tip") \
  R(stroke_leaves, "m/s", "most that a stroke of the pointer changes the leaves' mean speed")
FB_RESULTS(grass_stroke_results, GRASS_STROKE_RESULTS, grass_measure_stroke);

#define GRASS_LEAF_RESULTS(R) R(mean_leaf_speed, "m/s", "mean speed at which the wind carries the loose leaves")
FB_RESULTS(grass_leaf_results, GRASS_LEAF_RESULTS, grass_measure_leaves);
