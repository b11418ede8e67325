// What a pattern is told about a point of the surface, and what it answers. The fields are lists, so that C can
// lay out batches of them, and send a pattern's settings to its shader, without naming each one again.
#pragma once

#define FLOAT_FIELD(name) float name;

// s, t                            the point
// z, ds, dt                       its height, and the height's partials
// x, y                            where it falls in the picture
// s_across, t_across, s_up, t_up  how far s and t go from one pixel to the next
#define SPOT_FIELDS(F) F(s) F(t) F(z) F(ds) F(dt) F(x) F(y) F(s_across) F(t_across) F(s_up) F(t_up)
FB_STRUCT(spot) { SPOT_FIELDS(FLOAT_FIELD) };

// r, g, b           a linear colour
// bump_s, bump_t    what is added to the partials for diffuse light
// glint_s, glint_t  and for specular light
// gloss             how shiny it is
// cover, mark       for the measures: how much of the pixel is ring or water, and which ring or stone it shows
#define FINISH_FIELDS(F) F(r) F(g) F(b) F(bump_s) F(bump_t) F(glint_s) F(glint_t) F(gloss) F(cover) F(mark)
FB_STRUCT(finish) { FINISH_FIELDS(FLOAT_FIELD) };

FB_INLINE float length_of(float x, float y) { return sqrtf(x * x + y * y); }
FB_INLINE float saturated(float x) { return fb_clampf(x, 0.0f, 1.0f); }

// The width of a pixel along a unit direction of (s, t).
FB_INLINE float spot_blur(spot at, float s, float t) {
  float across = s * at.s_across + t * at.t_across;
  float up = s * at.s_up + t * at.t_up;
  return length_of(across, up);
}

FB_INLINE float spot_diagonal(spot at) {
  return sqrtf(at.s_across * at.s_across + at.t_across * at.t_across + at.s_up * at.s_up + at.t_up * at.t_up);
}

FB_INLINE finish finish_tinted(finish under, float r, float g, float b, float share) {
  under.r = fb_mixf(under.r, r, share);
  under.g = fb_mixf(under.g, g, share);
  under.b = fb_mixf(under.b, b, share);
  return under;
}
