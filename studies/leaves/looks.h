// What reaches the eye, measured from the pixels of a leaf that the scene's own code has painted.
#pragma once

#include "kit/fieldbook.h"

#define LEAVES_AREA_RESULTS(R) R(least_area, "%", "least painted area of a leaf in a turn, against face-on")
FB_RESULTS(leaves_area_results, LEAVES_AREA_RESULTS, leaves_measure_area);

#define LEAVES_TONE_RESULTS(R)                                  \
  R(front_lightness, "", "mean lightness of a painted front")   \
  R(back_lightness, "", "mean lightness of a leaf's back")      \
  R(front_saturation, "", "mean saturation of a painted front") \
  R(back_saturation, "", "mean saturation of a leaf's back")
FB_RESULTS(leaves_tone_results, LEAVES_TONE_RESULTS, leaves_measure_tones);

#define LEAVES_TURN_COLUMNS(C) C(angle, "°") C(area, "%")
FB_COLUMNS(leaves_turn_row, LEAVES_TURN_COLUMNS);
void leaves_turn(fb_run *run, fb_table *table);

#define LEAVES_TONE_COLUMNS(C) \
  C(hue, "") C(front_lightness, "") C(back_lightness, "") C(front_saturation, "") C(back_saturation, "")
FB_COLUMNS(leaves_tone_row, LEAVES_TONE_COLUMNS);
void leaves_tones(fb_run *run, fb_table *table);
