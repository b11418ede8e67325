// How leaves move, each followed through one unbroken fall. Speeds are differences of recorded places.
#pragma once

#include "kit/fieldbook.h"

#define LEAVES_SURVEY_RESULTS(R)                                                                       \
  R(slip_phase, "°", "how far the sideways speed trails the width; undefined unless the leaves agree") \
  R(phase_lock, "", "how well the leaves agree on the phase of their slip, from 0 to 1")               \
  R(slip_correlation, "", "mean correlation of a leaf's sideways speed with its width, both unsigned") \
  R(vanishings, "", "times in a turn that a leaf thins to under a tenth of its width")                 \
  R(reversals, "", "times in a turn that a leaf's sideways motion reverses")                           \
  R(mean_drift, "m/s", "mean net speed of a leaf to one side or the other")                            \
  R(mean_descent, "m/s", "mean speed of descent")                                                      \
  R(surveyed, "", "leaves in the survey")
FB_RESULTS(leaves_survey_results, LEAVES_SURVEY_RESULTS, leaves_measure_survey);

#define LEAVES_CYCLE_RESULTS(R) \
  R(descent_swing, "", "standard deviation of the tracked leaf's descent in a turn, over its mean")
FB_RESULTS(leaves_cycle_results, LEAVES_CYCLE_RESULTS, leaves_measure_cycle);

#define LEAVES_CAST_COLUMNS(C) \
  C(x, "m") C(y, "m") C(z, "m") C(spin, "rad") C(roll, "rad") C(length, "m") C(opacity, "") C(identity, "")
FB_COLUMNS(leaves_cast_row, LEAVES_CAST_COLUMNS);
void leaves_cast(fb_run *run, fb_table *table);

#define LEAVES_SURVEY_COLUMNS(C) \
  C(phase, "°") C(correlation, "") C(turns, "") C(vanishings, "") C(reversals, "") C(drift, "m/s") C(descent, "m/s")
FB_COLUMNS(leaves_survey_row, LEAVES_SURVEY_COLUMNS);
void leaves_survey(fb_run *run, fb_table *table);

#define LEAVES_CYCLE_COLUMNS(C) C(angle, "°") C(sideways, "m/s") C(descent, "m/s")
FB_COLUMNS(leaves_cycle_row, LEAVES_CYCLE_COLUMNS);
void leaves_cycle(fb_run *run, fb_table *table);
