// Dropping the points of a curve that make no difference to its picture.
#pragma once

#include "kit/plot/script.h"

// For an unbroken curve on the page. Works in place, and returns how many points are left.
size_t fb_thin_curve(fb_spot *points, size_t count);
