// Reductions that read their sample as a curve.
#pragma once

#include "kit/formula/functions.h"

fb_sample_function fb_find_argmax, fb_find_argmin, fb_compute_slope, fb_compute_exponent;
fb_sample_function fb_interpolate_sample, fb_find_crossing, fb_find_upcrossing, fb_find_downcrossing;

bool fb_is_monotonic(fb_values values); // in either direction; it may repeat a value, and NaN is skipped
