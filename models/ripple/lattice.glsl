// The sum of the sources, which splits into one factor for each axis. It follows shape.glsl.
//
// Only the nearest two on each side are taken: the next gives under 3e-10 at the default sigma and 6e-5 at the
// widest. Seen from h past the middle of a gap, they lie at h ± 1/2 and h ± 3/2. Multiplied out, their gaussians
// share the factor exp(-k (h² + 1/4)), and what is left of each is a power of exp(k h).

// The height of a column or row of sources.
FB_INLINE float ripple_weight(float index, float lit) { return fb_clampf(lit - fabsf(index), 0.0f, 1.0f); }

// What is left of the four sources round the gap that follows source `before`. `lean` is exp(k h).
FB_INLINE float ripple_axis_sum(float before, float lean, float far_share, float lit) {
  float back = 1.0f / lean;
  float ahead = ripple_weight(before + 1.0f, lit) + ripple_weight(before + 2.0f, lit) * far_share * lean * lean;
  float behind = ripple_weight(before, lit) + ripple_weight(before - 1.0f, lit) * far_share * back * back;

  return lean * ahead + back * behind;
}

// At a point given in pitches.
FB_INLINE float ripple_lattice(ripple_shape shape, vec2 cell) {
  vec2 before = vec2(floorf(cell.x), floorf(cell.y));
  vec2 past = vec2(cell.x - before.x - 0.5f, cell.y - before.y - 0.5f);

  float columns = ripple_axis_sum(before.x, fb_expf(shape.sharpness * past.x), shape.far_share, shape.lit.x);
  float rows = ripple_axis_sum(before.y, fb_expf(shape.sharpness * past.y), shape.far_share, shape.lit.y);

  return fb_expf(-shape.sharpness * (ripple_square(past) + 0.5f)) * columns * rows;
}
