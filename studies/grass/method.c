#include "studies/grass/method.h"

void grass_state_method(fb_run *run, grass_method_results *found) {
  (void)run;

  found->warm_up = GRASS_WARM_UP;
  found->smallest_swing = GRASS_SMALLEST_SWING;
  found->lost_shape = GRASS_LOST_SHAPE;
}
