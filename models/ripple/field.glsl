// The whole picture, for C and for the shader: where a point is warped to, and the field that it finds there.
#include "models/ripple/shape.glsl"

#include "models/ripple/lattice.glsl"
#include "models/ripple/warp.glsl"

FB_INLINE vec2 ripple_in_pitches(ripple_shape shape, vec2 at) { return ripple_scaled(at, 1.0f / shape.pitch); }

FB_INLINE float ripple_field(ripple_shape shape, vec2 at) {
  return ripple_lattice(shape, ripple_in_pitches(shape, ripple_warp(shape, at)));
}

// How much of a pixel is ink, given how much the field changes across it.
FB_INLINE float ripple_cover(float field, float threshold, float change) {
  return fb_smoothstepf(-0.7f, 0.7f, (field - threshold) / fb_maxf(change, 1e-6f));
}
