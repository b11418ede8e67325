// The C half of hash.glsl, with none of the unprefixed names that glsl.h gives.
#pragma once

#include "kit/core/maths.h"

#define FB_UINT uint32_t
#define fb_float(x) ((float)(x))
#define fb_int(x) ((int)(x))
#define fb_uint(x) ((uint32_t)(x))

#include "kit/core/hash.glsl"
