// The blades, the probe and the tracked blade as ribbons, from the back of the field to the front.
#pragma once

#include "render/grass/ribbons.h"

ribbon_mesh grass_meadow(const fb_frame *frame);

// The blades alone, seen from higher up, where their rows show.
ribbon_mesh grass_meadow_from_above(const fb_frame *frame);

// One row alone, with its roots on a bank.
typedef struct {
  double ground; // the bank's mean height on the stage
  int row;
  fb_colour root;
  fb_colour upright, bowed; // of a tip
} grass_row_style;

FB_INLINE double grass_get_bank_height(grass_row_style style, double x) {
  return style.ground + 0.05 * sin(1.1 * x + 6 * style.ground);
}

ribbon_mesh grass_new_mesh(const fb_frame *frame); // with room for every blade that is drawn
void grass_add_row(ribbon_mesh *mesh, grass_row_style style);
