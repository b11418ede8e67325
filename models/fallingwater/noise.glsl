// The two noises: a bed of pebbles, and ripples. Both hang on hashes of a grid's cells.
#pragma once

#include "models/surface/dual.glsl"
#include "models/surface/spot.glsl"

#define RIPPLE_PERIOD 256 // cells along the flow after which the ripples repeat, so that their drift can wrap

FB_INLINE float cell_hash(int column, int row, int key) {
  return fb_hash_unit(fb_uint(column + 1024 * row) + fb_uint(key) * 0x9e3779b9u);
}

FB_INLINE float fraction(float x) { return x - floorf(x); }

// What lies on top at a point.
FB_STRUCT(bed) {
  float height; // from 0 to 1
  float ds;     // its partials
  float dt;
  float light; // how much reaches it
  float tone;  // two random numbers that belong to the pebble
  float hue;
};

// A point of the ground in space, in cells of the top layer, with the ground's partials there.
FB_STRUCT(bed_point) {
  vec3 position;
  float ds;
  float dt;
  float cosine; // of the ground's slope
};

// An orthogonal matrix that is symmetric, and so its own inverse.
FB_STRUCT(lattice_frame) {
  vec3 diagonal;
  vec3 off_diagonal; // yz, zx and xy
};

FB_INLINE lattice_frame make_lattice_frame(vec3 diagonal, vec3 off_diagonal, float norm) {
  lattice_frame frame;
  frame.diagonal = vec3(diagonal.x / norm, diagonal.y / norm, diagonal.z / norm);
  frame.off_diagonal = vec3(off_diagonal.x / norm, off_diagonal.y / norm, off_diagonal.z / norm);
  return frame;
}

FB_INLINE vec3 apply_lattice_frame(lattice_frame frame, vec3 v) {
  float x = frame.diagonal.x * v.x + frame.off_diagonal.z * v.y + frame.off_diagonal.y * v.z;
  float y = frame.off_diagonal.z * v.x + frame.diagonal.y * v.y + frame.off_diagonal.x * v.z;
  float z = frame.off_diagonal.y * v.x + frame.off_diagonal.x * v.y + frame.diagonal.z * v.z;
  return vec3(x, y, z);
}

// The offset of a point from the nearest site of a body-centred cubic lattice and, in w, that site's hash.
FB_INLINE vec4 find_lattice_site(vec3 point, int key) {
  vec3 corner = vec3(floorf(point.x), floorf(point.y), floorf(point.z));
  vec3 offset = vec3(point.x - corner.x - 0.5f, point.y - corner.y - 0.5f, point.z - corner.z - 0.5f);

  // From the cell's centre to its nearest corner, if that is nearer.
  float shift = fabsf(offset.x) + fabsf(offset.y) + fabsf(offset.z) > 0.75f ? 0.5f : 0.0f;
  vec3 site =
      vec3(offset.x > 0.0f ? shift : -shift, offset.y > 0.0f ? shift : -shift, offset.z > 0.0f ? shift : -shift);

  int column = fb_int(2.0f * (corner.x + site.x)) + 1048576 * fb_int(2.0f * (corner.z + site.z));
  float hash = cell_hash(column, fb_int(2.0f * (corner.y + site.y)), key);
  return vec4(offset.x - site.x, offset.y - site.y, offset.z - site.z, hash);
}

// Lays pebbles over those laid before. They are the ground's sections through ellipsoids on a lattice in space, so no
// slope stretches them. Each keeps, with its shadow, near its own site, so no neighbour is searched; it takes several
// layers, askew, to hide the lattices.
FB_INLINE bed lay_pebbles(bed under, bed_point at, float scale, float blur, lattice_frame frame, float level, int key) {
  vec3 turned = apply_lattice_frame(frame, at.position);
  vec4 site = find_lattice_site(vec3(scale * turned.x + level, scale * turned.y + 0.13f, scale * turned.z), key);
  vec3 offset = apply_lattice_frame(frame, vec3(site.x, site.y, site.z));

  // One hash has bits enough for all that is random about a pebble.
  float tone = site.w;
  float hue = fraction(tone * 32.0f);
  float size = fraction(tone * 1024.0f);
  float turn = fraction(tone * 32768.0f);

  // From the pebble's middle, in its own radii.
  float squash_x = 1.2f * turn - 0.6f;
  float squash_y = 0.65f * fraction(turn * 16.0f);
  float squashed = offset.x * squash_x + offset.y * squash_y;
  float to_radii = 2.42f + 0.35f * size * size;
  float x = (offset.x + squashed * squash_x) * to_radii;
  float y = (offset.y + squashed * squash_y) * to_radii;
  float z = offset.z * to_radii;

  // The same in radii of the section, which is smaller the further the middle lies from the ground.
  float buried = (z - at.ds * x - at.dt * y) * at.cosine;
  float to_section = 1.0f / sqrtf(fb_maxf(1.0f - buried * buried, 0.2f));
  float within = 1.0f - x * x - y * y - z * z;
  float inside = within * to_section * to_section;

  float cover = saturated(0.5f + within * to_section * (0.21f / (scale * blur)));
  float steep = (0.75f * inside - 1.25f) * to_section;
  float shadow = saturated(1.0f + 5.0f * within);

  under.height = fb_mixf(under.height, level * (0.6f + 0.4f * inside), cover);
  under.ds = fb_mixf(under.ds, steep * (x + at.ds * z), cover);
  under.dt = fb_mixf(under.dt, steep * (y + at.dt * z), cover);
  under.light = fb_mixf(under.light * (1.0f - 0.6f * shadow * shadow), 0.3f + 0.7f * level, cover);
  under.tone = fb_mixf(under.tone, tone, cover);
  under.hue = fb_mixf(under.hue, hue, cover);
  return under;
}

// `blur`, the width of a pixel, is in cells of the top layer.
FB_INLINE bed pebble_bed(bed_point at, float blur, int key) {
  bed top;
  top.height = 0.0f;
  top.ds = 0.0f;
  top.dt = 0.0f;
  top.light = 0.34f;
  top.tone = 0.4f;
  top.hue = 0.4f;

  lattice_frame low = make_lattice_frame(vec3(2.0f, -6.0f, -3.0f), vec3(2.0f, 6.0f, 3.0f), 7.0f);
  lattice_frame middle = make_lattice_frame(vec3(1.0f, 7.0f, 1.0f), vec3(-4.0f, 8.0f, 4.0f), 9.0f);
  lattice_frame high = make_lattice_frame(vec3(2.0f, 7.0f, 2.0f), vec3(-6.0f, 9.0f, 6.0f), 11.0f);
  top = lay_pebbles(top, at, 1.2f, blur, low, 0.4f, key);
  top = lay_pebbles(top, at, 0.95f, blur, middle, 0.7f, key + 1);
  return lay_pebbles(top, at, 0.8f, blur, high, 1.0f, key + 2);
}

// A ripple takes only the top bits of a hash, so half the mixing does, and neighbouring corners share the rest.
FB_INLINE float corner_hash(int column, int row, int key) {
  uint x = fb_uint(column) * 0x7feb352du + fb_uint(row + key) * 0x9e3779b9u;
  x = (x ^ x >> 15) * 0x846ca68bu;
  return fb_float(fb_int(x >> 8)) * (1.0f / 16777216.0f);
}

// Value noise on [-1, 1], with its partials in x and y, that has drifted along `way` by `drift` cells.
FB_INLINE dual ripples(float x, float y, vec2 way, float drift, int key) {
  const float narrowing = 0.62f; // ripples are longer across the flow than along it
  float u = way.x * x + way.y * y - drift;
  float v = narrowing * (way.x * y - way.y * x);
  float column = floorf(u);
  float row = floorf(v);
  u -= column;
  v -= row;

  int left = fb_int(column) & (RIPPLE_PERIOD - 1);
  int right = (left + 1) & (RIPPLE_PERIOD - 1);
  int low = fb_int(row);
  float corner = corner_hash(left, low, key);
  float along = corner_hash(right, low, key) - corner;
  float aside = corner_hash(left, low + 1, key) - corner;
  float twist = corner_hash(right, low + 1, key) - corner - along - aside;

  float ease_u = u * u * (3.0f - 2.0f * u);
  float ease_v = v * v * (3.0f - 2.0f * v);
  float value = corner + along * ease_u + (aside + twist * ease_u) * ease_v;
  float du = 12.0f * u * (1.0f - u) * (along + twist * ease_v);
  float dv = narrowing * 12.0f * v * (1.0f - v) * (aside + twist * ease_u);
  return dual_of(2.0f * value - 1.0f, way.x * du - way.y * dv, way.y * du + way.x * dv);
}
