// All that one frame depends on, for C and for the shader. Lengths are in the view's units unless they say otherwise.
FB_STRUCT(ripple_shape) {
  float pitch;
  float threshold;
  float sharpness; // a source is exp(-sharpness d²) at d pitches
  float far_share; // exp(-2 sharpness)
  vec2 grid;       // sources each side of the middle one
  vec2 lit;        // the first column and row that are dark, or how far short of that a dimmed one falls

  float per_rim_squared; // the rim is the radius at which the drift and the squeeze have their stated sizes
  vec2 drift;            // how far the rim is carried off centre
  float squeeze;         // as a share of the radius
  float twirl;           // turns for each unit of radius

  vec2 origin; // of the rings
  float ripple;
  float wavenumber;   // rings in a unit of length
  float ripple_phase; // turns

  float wobble;
  float wobble_phase; // turns

  vec2 pointer;
  float push;
  float push_sharpness; // it fades as exp(-push_sharpness d²)
};

FB_INLINE vec2 ripple_between(vec2 from, vec2 to) { return vec2(to.x - from.x, to.y - from.y); }
FB_INLINE vec2 ripple_scaled(vec2 way, float scale) { return vec2(scale * way.x, scale * way.y); }
FB_INLINE float ripple_square(vec2 way) { return way.x * way.x + way.y * way.y; }

FB_INLINE vec2 ripple_along(vec2 from, vec2 way, float share) {
  return vec2(from.x + share * way.x, from.y + share * way.y);
}
