// The chain as a uniform, weightless beam in an even wind, for which the answer is known.
#pragma once

#include "kit/fieldbook.h"

#define GRASS_BEAM_RESULTS(R)                                                           \
  R(beam_tip_angle, "rad", "tip angle of a uniform beam at the Cauchy number `cauchy`") \
  R(beam_drag_ratio, "", "drag of a uniform beam over a rigid one's")                   \
  R(beam_reach, "", "how far downwind a uniform beam's tip lies, in lengths")
FB_RESULTS(grass_beam_results, GRASS_BEAM_RESULTS, grass_measure_beam);

#define GRASS_DRAG_LAW_RESULTS(R) \
  R(drag_exponent, "", "power of the wind that a beam's drag grows by, at Cauchy numbers of 100 to 1000")
FB_RESULTS(grass_drag_law_results, GRASS_DRAG_LAW_RESULTS, grass_measure_drag_law);

#define GRASS_BEAM_SHAPE_COLUMNS(C) C(x, "") C(y, "")
FB_COLUMNS(grass_beam_point, GRASS_BEAM_SHAPE_COLUMNS);
void grass_beam_shape(fb_run *run, fb_table *table);

#define GRASS_DRAG_LAW_COLUMNS(C) C(speed, "") C(drag, "")
FB_COLUMNS(grass_drag_law_row, GRASS_DRAG_LAW_COLUMNS);
void grass_drag_law(fb_run *run, fb_table *table);
