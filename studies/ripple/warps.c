// What the warp does in full bloom: how far it carries the ink, and whether it folds.
#include "studies/ripple/questions.h"

constexpr int SHIFTS_EACH_WAY = 7;
#define SHIFT_SPACING 0.1

// How far the ink lies from where the other shape has it, on a grid that fills a circle.
static void add_shifts(fb_table *table, ripple_shape shape, ripple_shape other) {
  for (int row = -SHIFTS_EACH_WAY; row <= SHIFTS_EACH_WAY; row++)
    for (int column = -SHIFTS_EACH_WAY; column <= SHIFTS_EACH_WAY; column++) {
      if (hypot(row, column) > SHIFTS_EACH_WAY - 0.3) continue;

      ripple_shift_row arrow = {.x = SHIFT_SPACING * column, .y = SHIFT_SPACING * row};
      const vec2 at = {.x = (float)arrow.x, .y = (float)arrow.y};
      const vec2 shift = ripple_between(ripple_warp(shape, at), ripple_warp(other, at));
      arrow.dx = shift.x;
      arrow.dy = shift.y;
      arrow.length = sqrtf(ripple_square(shift));
      fb_add_row(table, arrow);
    }
}

void ripple_shifts(fb_run *run, fb_table *table) {
  add_shifts(table, ripple_first_bloom(run), ripple_first_bloom(fb_with(run, "dynamics-off")));
}

void ripple_drift_shifts(fb_run *run, fb_table *table) {
  add_shifts(table, ripple_first_bloom(run), ripple_first_bloom(fb_with(run, "no-drift")));
}

double ripple_greatest_shift(fb_run *run) { return fb_most(fb_column(run, "shifts", "length")); }
double ripple_greatest_drift_shift(fb_run *run) { return fb_most(fb_column(run, "drift_shifts", "length")); }

// By a central difference.
static vec2 warp_derivative(ripple_shape shape, vec2 at, vec2 way) {
  const float step = 1e-3f;
  const vec2 behind = ripple_warp(shape, ripple_along(at, way, -step));
  const vec2 ahead = ripple_warp(shape, ripple_along(at, way, step));

  return ripple_scaled(ripple_between(behind, ahead), 0.5f / step);
}

// The least determinant of the warp's Jacobian, along spokes from the middle to the rim.
double ripple_least_stretch(fb_run *run) {
  constexpr int SPOKES = 8;
  constexpr int STEPS = 700;
  const ripple_shape shape = ripple_first_bloom(run);
  const float rim = 1 / sqrtf(shape.per_rim_squared);
  double least = INFINITY;

  for (int spoke = 0; spoke < SPOKES; spoke++) {
    const double angle = FB_TAU * spoke / SPOKES;
    const vec2 out = {.x = (float)cos(angle), .y = (float)sin(angle)};

    for (int step = 0; step < STEPS; step++) {
      const vec2 at = ripple_scaled(out, rim * (float)step / STEPS);
      const vec2 outwards = warp_derivative(shape, at, out);
      const vec2 around = warp_derivative(shape, at, vec2(-out.y, out.x));
      least = fmin(least, outwards.x * around.y - outwards.y * around.x);
    }
  }
  return least;
}
