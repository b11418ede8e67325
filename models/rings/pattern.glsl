// Rings of blue enamel on the corners of a grid of cells. The corners on the surface's own edge have none.
#pragma once

#include "models/surface/shapes.glsl"
#include "models/surface/spot.glsl"

// cells    how many a side
// radius   the outer radius on level ground, in cells
// gain     what a slope of one adds to it
// hole     the inner radius over the outer
// centred  1 to take the slope at a ring's centre, or 0 at the shaded point
#define RINGS_FIELDS(F) F(cells) F(radius) F(gain) F(hole) F(centred)
FB_STRUCT(rings_pattern) { RINGS_FIELDS(FLOAT_FIELD) };

// Only the four corners of a point's cell are searched, so no ring may reach the next centre.
#define RINGS_LARGEST 0.95f

FB_INLINE float rings_spacing(rings_pattern pattern) { return 2.0f * SURFACE_EDGE / pattern.cells; }
FB_INLINE float rings_in_cells(rings_pattern pattern, float s) { return (s + SURFACE_EDGE) / rings_spacing(pattern); }

// The number of the ring on corner (i, j).
FB_INLINE float rings_mark(rings_pattern pattern, float i, float j) { return j * (pattern.cells + 1.0f) + i; }

FB_INLINE float rings_cell(rings_pattern pattern, float s) {
  return fb_clampf(floorf(rings_in_cells(pattern, s)), 0.0f, pattern.cells - 1.0f);
}

FB_INLINE float rings_centre_slope(rings_pattern pattern, int shape, float relief, float i, float j) {
  float spacing = rings_spacing(pattern);
  dual height = surface_height(shape, relief, i * spacing - SURFACE_EDGE, j * spacing - SURFACE_EDGE);
  return length_of(height.ds, height.dt);
}

// A point against one ring. Lengths are in cells.
FB_STRUCT(ring_hit) {
  float outside;    // how far it lies outside the blue band
  float offset;     // and outside the band's middle line
  float half_width; // of the band
  float s;          // the way to it from the centre
  float t;
  float mark;
};

FB_INLINE ring_hit rings_hit(rings_pattern pattern, spot at, float i, float j, float centre_slope) {
  float slope = fb_mixf(length_of(at.ds, at.dt), centre_slope, pattern.centred);
  float outer = fb_minf(pattern.radius + pattern.gain * slope, RINGS_LARGEST);
  float from_rim = fb_minf(fb_minf(i, j), pattern.cells - fb_maxf(i, j));

  ring_hit hit;
  hit.s = rings_in_cells(pattern, at.s) - i;
  hit.t = rings_in_cells(pattern, at.t) - j;
  hit.half_width = outer * (0.5f - 0.5f * pattern.hole);
  hit.offset = length_of(hit.s, hit.t) - outer + hit.half_width;
  hit.outside = from_rim > 0.5f ? fabsf(hit.offset) - hit.half_width : 1e6f;
  hit.mark = rings_mark(pattern, i, j);
  return hit;
}

// Chosen field by field, which vectorises.
FB_INLINE ring_hit rings_nearer(ring_hit a, ring_hit b) {
  bool first = a.outside < b.outside;
  a.outside = first ? a.outside : b.outside;
  a.offset = first ? a.offset : b.offset;
  a.half_width = first ? a.half_width : b.half_width;
  a.s = first ? a.s : b.s;
  a.t = first ? a.t : b.t;
  a.mark = first ? a.mark : b.mark;
  return a;
}

// `slopes` are those at the corners of the spot's cell, s varying fastest.
FB_INLINE ring_hit rings_nearest(rings_pattern pattern, spot at, vec4 slopes) {
  float i = rings_cell(pattern, at.s);
  float j = rings_cell(pattern, at.t);

  ring_hit low_left = rings_hit(pattern, at, i, j, slopes.x);
  ring_hit low_right = rings_hit(pattern, at, i + 1.0f, j, slopes.y);
  ring_hit high_left = rings_hit(pattern, at, i, j + 1.0f, slopes.z);
  ring_hit high_right = rings_hit(pattern, at, i + 1.0f, j + 1.0f, slopes.w);
  return rings_nearer(rings_nearer(low_left, low_right), rings_nearer(high_left, high_right));
}

FB_INLINE finish rings_finish(rings_pattern pattern, spot at, vec4 slopes) {
  ring_hit hit = rings_nearest(pattern, at, slopes);
  float to_unit = 1.0f / (length_of(hit.s, hit.t) + 1e-12f);
  float outward_s = hit.s * to_unit;
  float outward_t = hit.t * to_unit;

  // The part of the pixel within the near edge, less that beyond the far one: a band thinner than a pixel fades.
  float pixels_a_cell = rings_spacing(pattern) / (spot_blur(at, outward_s, outward_t) + 1e-12f);
  float within = saturated(0.5f - hit.outside * pixels_a_cell);
  float beyond = saturated(0.5f - (hit.outside + 2.0f * hit.half_width) * pixels_a_cell);

  finish made;
  made.cover = within - beyond;
  made.mark = hit.mark;

  // The enamel stands proud, with a rounded top.
  float bevel = -0.55f * made.cover * fb_clampf(hit.offset / hit.half_width, -1.0f, 1.0f);
  made.bump_s = bevel * outward_s;
  made.bump_t = bevel * outward_t;
  made.glint_s = made.bump_s;
  made.glint_t = made.bump_t;
  made.gloss = 0.12f + 0.5f * made.cover;

  made.r = 0.78f;
  made.g = 0.73f;
  made.b = 0.63f;
  return finish_tinted(made, 0.012f, 0.11f, 0.42f, made.cover);
}
