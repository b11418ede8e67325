// Making a generated SVG smaller for the web, without changing what is seen.
#pragma once

#include <glib.h>

// Rounds the coordinates that are in pixels to a hundredth, or to a tenth far from the origin, where no letter's
// outline lies; and drops the spaces that mean nothing. The caller owns the result.
GBytes *fb_svg_trim(GBytes *svg);
