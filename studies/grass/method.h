// The choices that the measures make. They are measures too, so that the article can state them as claims.
#pragma once

#include "kit/fieldbook.h"

#define GRASS_WARM_UP 3.0 // s: the blades start upright, and that must not be measured
#define GRASS_SMALLEST_SWING 0.02
#define GRASS_LOST_SHAPE 0.8

#define GRASS_METHOD_RESULTS(R)                                                      \
  R(warm_up, "s", "time at the start that the measures leave out")                   \
  R(smallest_swing, "", "share of a gust's push below which a swing does not count") \
  R(lost_shape, "", "correlation below which a gust counts as another one")
FB_RESULTS(grass_method_results, GRASS_METHOD_RESULTS, grass_state_method);
