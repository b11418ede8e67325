// The warps. Each says where a point of the view looks the field up, so the ink moves the opposite way.
// It follows shape.glsl.

#define RIPPLE_CORE 0.06f // radial warps fade out within this distance of their middle, where they have no direction
#define RIPPLE_RIM_ATTENUATION 10.0f // the ripple is halved where the squeeze lengthens a radius by a tenth
#define RIPPLE_WOBBLE_WAVES 1.75f // in a unit of length

// The sine of a number of turns, to 3e-7. Software GL takes several times as long over
// its own, and a pixel needs five.
FB_INLINE float ripple_sine(float turns) {
  float from_trough = turns + 0.25f;
  float x = fabsf(from_trough - floorf(from_trough + 0.5f)) - 0.25f;
  float square = x * x;

  float tail = 81.601004f + square * (-76.5497823f + square * 39.5367061f);
  return x * (6.2831855f + square * (-41.341655f + square * tail));
}

FB_INLINE float ripple_cosine(float turns) { return ripple_sine(turns + 0.25f); }

FB_INLINE vec2 ripple_push(ripple_shape shape, vec2 at) {
  vec2 toward = ripple_between(at, shape.pointer);
  float square = ripple_square(toward);
  float push = shape.push * fb_expf(-shape.push_sharpness * square);

  return ripple_scaled(toward, push / sqrtf(square + RIPPLE_CORE * RIPPLE_CORE));
}

FB_INLINE vec2 ripple_sway(ripple_shape shape, vec2 at) {
  return vec2(ripple_sine(RIPPLE_WOBBLE_WAVES * at.y + shape.wobble_phase),
              ripple_cosine(RIPPLE_WOBBLE_WAVES * at.x - shape.wobble_phase));
}

// The middle stays on its source, which keeps the rosette there whole, and the outer rings lean away.
FB_INLINE vec2 ripple_drifted(ripple_shape shape, vec2 at) {
  float square = ripple_square(at) * shape.per_rim_squared;
  return ripple_along(at, shape.drift, -2.0f * square / (square + 1.0f));
}

// The three small warps are added up, so that the processor can work on them all at once.
FB_INLINE vec2 ripple_nudged(ripple_shape shape, vec2 at) {
  vec2 wobbled = ripple_along(ripple_drifted(shape, at), ripple_sway(shape, at), shape.wobble);
  return ripple_along(wobbled, ripple_push(shape, at), 1.0f);
}

// The fraction by which the squeeze lengthens a radius. The eighth power spares the inside, and draws the lattice's
// corners in to a round edge.
FB_INLINE float ripple_get_squeeze(ripple_shape shape, vec2 at) {
  float square = fb_minf(ripple_square(at) * shape.per_rim_squared, 2.0f);
  float fourth = square * square;

  return shape.squeeze * fourth * fourth;
}

// The wave dies away where the squeeze is strong, or a fold there would pull a corner blob out past the edge.
FB_INLINE vec2 ripple_rippled(ripple_shape shape, vec2 at) {
  vec2 away = ripple_between(shape.origin, at);
  float radius = sqrtf(ripple_square(away) + RIPPLE_CORE * RIPPLE_CORE);
  float shift = shape.ripple * ripple_sine(shape.wavenumber * radius - shape.ripple_phase);
  float squeeze = RIPPLE_RIM_ATTENUATION * ripple_get_squeeze(shape, at);
  float attenuation = squeeze * squeeze;

  return ripple_along(at, away, shift / (radius * (1.0f + attenuation * attenuation)));
}

FB_INLINE vec2 ripple_squeezed(ripple_shape shape, vec2 at) {
  return ripple_along(at, at, ripple_get_squeeze(shape, at));
}

// Each circle turns in proportion to its radius.
FB_INLINE vec2 ripple_twirled(ripple_shape shape, vec2 at) {
  float turns = shape.twirl * sqrtf(ripple_square(at));
  return ripple_along(ripple_scaled(at, ripple_cosine(turns)), vec2(at.y, -at.x), ripple_sine(turns));
}

FB_INLINE vec2 ripple_warp(ripple_shape shape, vec2 at) {
  return ripple_twirled(shape, ripple_squeezed(shape, ripple_rippled(shape, ripple_nudged(shape, at))));
}
