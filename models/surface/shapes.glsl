// The surfaces. Each is a square sheet over (s, t), with a shape pressed into it, that lies level or leans.
// To add one, write the function that gives its lift off the sheet's plane, and list it here.
#pragma once

#include "models/surface/dual.glsl"

#define SURFACE_EDGE 5.0f // s and t run from minus this to this

#define WINDMILL_AMPLITUDE 2.8f
#define WINDMILL_FADE 18.0f // the square of the radius over which the vanes die away

#define QUBERT_SPACING 2.5f     // between the cubes' front corners
#define QUBERT_SHARPNESS 16.0f  // of their edges
#define QUBERT_LEAN 1.41421356f // the slope of a face on the sheet, so that leaning by it levels the tops

// Each row: the index; the function; the tangent of the lean towards +t; the yaw and zoom that show it best; and the
// length over the width of a mesh's cells, chosen so that their sides and diagonals follow any creases.
// clang-format off
#define SURFACE_SHAPES(SHAPE) SHAPE(0, windmill, 0.0f, -0.42, 0, 1) SHAPE(1, qubert, QUBERT_LEAN, 3.32, -0.2, 0.57735027) SHAPE(2, plane, 0.0f, -0.42, 0, 1)
// clang-format on

// Four vanes round a flat hub: A s t (s^2 - t^2) exp(-(s^2 + t^2) / F) / (1 + s^2 + t^2)^1.5
FB_INLINE dual windmill(dual s, dual t) {
  dual ss = dual_mul(s, s);
  dual tt = dual_mul(t, t);
  dual radius_squared = dual_add(ss, tt);

  dual vanes = dual_mul(dual_mul(s, t), dual_sub(ss, tt));
  dual fade = dual_exp(dual_scale(radius_squared, -1.0f / WINDMILL_FADE));
  dual hub = dual_shift(radius_squared, 1.0f);
  dual over_hub = dual_inverse(dual_mul(hub, dual_sqrt(hub)));
  return dual_scale(dual_mul(dual_mul(vanes, fade), over_hub), WINDMILL_AMPLITUDE);
}

// Where a point lies from the nearest pit, which is the hollow corner where three cubes meet.
FB_STRUCT(pit_offset) {
  scalar s;
  scalar t;
};

// The pits lie on two rectangular lattices, the second half a cell from the first.
FB_INLINE pit_offset qubert_nearest_pit(scalar s, scalar t) {
  const scalar cell_length = 4.33012702f; // the spacing times the root of three
  scalar u = s / QUBERT_SPACING;
  scalar v = t / cell_length + 1.0f / 3.0f;
  u -= scalar_floor(u + 0.5f);
  v -= scalar_floor(v + 0.5f);

  scalar other_u = u < 0.0f ? u + 0.5f : u - 0.5f;
  scalar other_v = v < 0.0f ? v + 0.5f : v - 0.5f;
  bool first = u * u + 3.0f * v * v < other_u * other_u + 3.0f * other_v * other_v;

  pit_offset offset;
  offset.s = QUBERT_SPACING * (first ? u : other_u);
  offset.t = cell_length * (first ? v : other_v);
  return offset;
}

// The smooth maximum of cubes that stand on a corner, each the smooth minimum of its three upper faces. Three
// cubes meet at each pit, and three more lie just behind them. The rest add less than rounding does, so the sum over
// the lattice is taken over these six, from the exponentials of the pit's three faces.
FB_INLINE dual qubert(dual s, dual t) {
  const scalar pit_depth = 2.04124145f;
  const scalar hidden = 5.29664e-22f; // exp(-1.5 sharpness pit_depth): a face that points away from the pit

  pit_offset offset = qubert_nearest_pit(s.value, t.value);
  dual x = dual_scale(dual_chain(s, offset.s, 1.0f), QUBERT_SHARPNESS * 1.22474487f);
  dual y = dual_scale(dual_chain(t, offset.t, 1.0f), QUBERT_SHARPNESS * -0.70710678f);

  dual a = dual_exp(dual_add(y, y));
  dual b = dual_exp(dual_sub(x, y));
  dual c = dual_inverse(dual_mul(a, b));
  dual bc = dual_add(b, c);
  dual ca = dual_add(c, a);
  dual ab = dual_add(a, b);

  dual cubes = dual_add(dual_add(dual_inverse(bc), dual_inverse(ca)), dual_inverse(ab));
  cubes = dual_add(cubes, dual_inverse(dual_add(a, dual_scale(bc, hidden))));
  cubes = dual_add(cubes, dual_inverse(dual_add(b, dual_scale(ca, hidden))));
  cubes = dual_add(cubes, dual_inverse(dual_add(c, dual_scale(ab, hidden))));
  return dual_shift(dual_scale(dual_log(cubes), 1.0f / QUBERT_SHARPNESS), -pit_depth);
}

// A slope of exactly a quarter.
FB_INLINE dual plane(dual s, dual t) { return dual_add(dual_scale(s, -0.2f), dual_scale(t, -0.15f)); }

// The height of a point that stands `lift` off a leaning sheet. The relief scales both the lift and the lean.
FB_INLINE dual leaning_height(dual lift, dual t, scalar lean, scalar relief) {
  if (lean == 0.0f) return dual_scale(lift, relief);

  scalar cosine = 1.0f / scalar_sqrt(1.0f + relief * lean * relief * lean);
  return dual_scale(dual_sub(lift, dual_scale(t, lean)), relief * cosine);
}

// clang-format off
#define SURFACE_IF_CHOSEN(index, name, lean, yaw, zoom, aspect) if (shape == index) height = leaning_height(name(along_s, along_t), along_t, lean, relief);
// clang-format on

// The height z of a point, measured straight up, and its partials.
FB_INLINE dual surface_height(int shape, scalar relief, scalar s, scalar t) {
  dual along_s = dual_of(s, 1.0f, 0.0f);
  dual along_t = dual_of(t, 0.0f, 1.0f);
  dual height = dual_of(0.0f, 0.0f, 0.0f);
  SURFACE_SHAPES(SURFACE_IF_CHOSEN)
  return height;
}
