// Elementary functions that give the same bits on every machine, and vectorise. Each comes in double
// (fb_sin) and float (fb_sinf): sin, cos, sincos, sincos_each, sin_turns, exp, log, atan2, and min, max, clamp, mix,
// smoothstep.
//
// Errors are at most 4 ulp. For sin and cos that holds up to |x| = 100 in float and 1e5 in double, so reduce
// a growing phase with fb_fract before narrowing it. From libm, only exact functions (sqrt, fabs, floor) may
// enter a model.
#pragma once

#include "kit/core/compiler.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define FB_PI 3.14159265358979323846
#define FB_TAU 6.28318530717958647692
#define FB_LN2 0.69314718055994530942

static const double fb_inverse_factorial[] = {1,
                                              1,
                                              1 / 2.,
                                              1 / 6.,
                                              1 / 24.,
                                              1 / 120.,
                                              1 / 720.,
                                              1 / 5040.,
                                              1 / 40320.,
                                              1 / 362880.,
                                              1 / 3628800.,
                                              1 / 39916800.,
                                              1 / 479001600.,
                                              1 / 6227020800.,
                                              1 / 87178291200.,
                                              1 / 1307674368000.,
                                              1 / 20922789888000.,
                                              1 / 355687428096000.,
                                              1 / 6402373705728000.,
                                              1 / 121645100408832000.,
                                              1 / 2432902008176640000.,
                                              1 / 51090942171709440000.};

#define FB_REAL float
#define FB_BITS uint32_t
#define FB_NAME(name) name##f
#define FB_PER_TYPE(in_float, in_double) (in_float)
#include "kit/core/maths_generic.h"

#define FB_REAL double
#define FB_BITS uint64_t
#define FB_NAME(name) name
#define FB_PER_TYPE(in_float, in_double) (in_double)
#include "kit/core/maths_generic.h"

FB_INLINE double fb_fract(double x) { return x - floor(x); }

// For a positive base. The error grows with |exponent * log(base)|.
FB_INLINE double fb_pow(double base, double exponent) { return fb_exp(exponent * fb_log(base)); }
