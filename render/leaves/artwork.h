// What a leaf looks like, lying flat.
#pragma once

#include "kit/fieldbook.h"
#include "render/leaves/outlines.h"

constexpr int LEAF_HUES = 7;

// The square that a leaf of unit length fills.
#define LEAF_STAGE ((fb_stage){.left = -0.5, .right = 0.5, .bottom = -0.5, .top = 0.5})

typedef struct {
  int species;
  int hue;
  bool back;
} leaf_look;

// A leaf as long as a clear square image is high, with its tip at the top. The caller owns it.
cairo_surface_t *leaf_bake(leaf_look look, int side);
