// Colour scales in which equal steps of a value look equal. They are worked out in Björn Ottosson's Oklab, a space
// whose distances follow what the eye sees.
#pragma once

#include "kit/plot/chart.h"

constexpr int FB_MAP_COLOURS = 253; // one of which lies exactly at a half, a third or a quarter, where zero often is

typedef struct {
  fb_colour at[FB_MAP_COLOURS]; // from the start of the axis to its end
} fb_colour_map;

// From paper to `colour`, or from rust through paper at zero, or through many hues, as the axis asks.
fb_colour_map fb_make_colour_map(const fb_axis *z, fb_colour colour, fb_colour paper);
