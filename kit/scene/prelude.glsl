// What every shader starts with: the frame's geometry, and the GLSL half of kit/core/glsl.h.
precision highp float;
precision highp int;

uniform vec4 fb_seen;       // left, right, bottom and top of the picture, in the model's world
uniform vec2 fb_resolution; // of the target, in pixels
uniform float fb_pixel;     // the size of one of the frame's pixels, in the world

vec4 fb_to_clip(vec2 world) { return vec4(2.0 * (world - fb_seen.xz) / (fb_seen.yw - fb_seen.xz) - 1.0, 0.0, 1.0); }

#define FB_PI 3.14159265358979
#define FB_TAU 6.28318530717959
#define FB_INLINE
#define FB_UNROLL
#define FB_STRUCT(name) struct name
#define FB_UINT uint
#define fb_float float
#define fb_int int
#define fb_uint uint
#define fb_sinf sin
#define fb_cosf cos
#define fb_expf exp
#define fb_logf log
#define fb_atan2f atan
#define fb_minf min
#define fb_maxf max
#define fb_clampf clamp
#define fb_mixf mix
#define fb_smoothstepf smoothstep
#define sqrtf sqrt
#define fabsf abs
#define floorf floor

#include "kit/core/hash.glsl"
