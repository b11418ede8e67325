// Lets C include a .glsl file that keeps to what both languages share, so that a measure and a shader run
// the same function. kit/scene/prelude.glsl is the other half.
//
// In such a file: start functions with FB_INLINE and structs with FB_STRUCT(name), write literals as 1.0f,
// convert with fb_float and fb_int, use maths.h's float functions, and do vector arithmetic by component.
#pragma once

#include "kit/core/hash.h"

#define FB_STRUCT(name)     \
  typedef struct name name; \
  struct name

typedef uint32_t uint;
FB_STRUCT(vec2) { float x, y; };
FB_STRUCT(vec3) { float x, y, z; };
FB_STRUCT(vec4) { float x, y, z, w; };

#define vec2(x, y) ((vec2){x, y})
#define vec3(x, y, z) ((vec3){x, y, z})
#define vec4(x, y, z, w) ((vec4){x, y, z, w})
