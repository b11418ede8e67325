// What a blade does when one gust has passed, in still air and in a steady breeze.
#pragma once

#include "kit/fieldbook.h"

void grass_gust_script(fb_script *script);

#define GRASS_SWING_RESULTS(R) R(swings, "", "swings back after a gust in still air, until they have died away")
FB_RESULTS(grass_swing_results, GRASS_SWING_RESULTS, grass_count_swings);

#define GRASS_BREEZE_RESULTS(R) R(breeze_swings, "", "swings back after a gust in a steady wind of `wind_speed`")
FB_RESULTS(grass_breeze_results, GRASS_BREEZE_RESULTS, grass_count_breeze_swings);

#define GRASS_RING_RESULTS(R)                                                                       \
  R(ring_frequency, "Hz", "frequency of a damped wave fitted to the tip after a gust in still air") \
  R(ring_decay, "1/s", "rate at which the swings decay after a gust in still air")                  \
  R(ring_residual, "", "RMS error of a damped wave fitted to the swings, over the gust's push")
FB_RESULTS(grass_ring_results, GRASS_RING_RESULTS, grass_measure_ringing);

#define GRASS_AGREEMENT_RESULTS(R)                                                         \
  R(agreement_in_gust, "", "correlation of tall neighbours as a gust passes in still air") \
  R(agreement_later, "", "correlation of tall neighbours four seconds after a gust in still air")
FB_RESULTS(grass_agreement_results, GRASS_AGREEMENT_RESULTS, grass_measure_agreement);

#define GRASS_RING_CURVE_COLUMNS(C) C(t, "s") C(tip, "rad")
FB_COLUMNS(grass_ring_curve_row, GRASS_RING_CURVE_COLUMNS);
void grass_ring_curve(fb_run *run, fb_table *table);

#define GRASS_NEIGHBOUR_COLUMNS(C) C(t, "s") C(left, "rad") C(middle, "rad") C(right, "rad")
FB_COLUMNS(grass_neighbour_row, GRASS_NEIGHBOUR_COLUMNS);
void grass_neighbours(fb_run *run, fb_table *table);

#define GRASS_AGREEMENT_COLUMNS(C) C(t, "s") C(agreement, "")
FB_COLUMNS(grass_agreement_row, GRASS_AGREEMENT_COLUMNS);
void grass_agreement(fb_run *run, fb_table *table);
