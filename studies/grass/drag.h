// What drag each segment of the tracked blade feels, and how much of the blade's damping that is.
#pragma once

#include "kit/fieldbook.h"

#define GRASS_DRAG_RESULTS(R)                                                                   \
  R(drag_growth, "", "mean drag on the last segment over that on the first")                    \
  R(most_dragged, "", "the segment with the most mean drag, counted from the root")             \
  R(drag_with_wind, "", "drag on the last segment while it moves downwind, over a still one's") \
  R(drag_against_wind, "", "drag on the last segment while it moves upwind, over a still one's")
FB_RESULTS(grass_drag_results, GRASS_DRAG_RESULTS, grass_measure_drag);

#define GRASS_LOSS_RESULTS(R) R(air_share, "", "share of the blade's damping that the air supplies, by energy")
FB_RESULTS(grass_loss_results, GRASS_LOSS_RESULTS, grass_measure_losses);

#define GRASS_DRAG_COLUMNS(C) C(segment, "") C(drag, "mN") C(with_wind, "") C(against_wind, "")
FB_COLUMNS(grass_drag_row, GRASS_DRAG_COLUMNS);
void grass_drag_profile(fb_run *run, fb_table *table);
