// The tracked blade alone: its segments, its hinges, the wind that meets it and the drag that it feels.
#include "render/grass/scene.h"

#define WIND_ARROWS_X (-0.38) // m

constexpr int WIND_ARROWS = 10; // in the first metre of height

typedef struct {
  grass_point joints[BLADE_MOST_SEGMENTS + 1]; // and then the tip
  int segments;
} chain;

static chain chain_of(const fb_moment *now) {
  const grass_blade blade = grass_tracked(now);
  const double link = (double)grass_length(blade) / blade.segments;
  chain shape = {.segments = blade.segments};

  double angle = grass_lean(blade);
  for (int j = 0; j < blade.segments; j++) {
    angle += grass_bend(blade, j);
    shape.joints[j + 1].x = shape.joints[j].x + link * sin(angle);
    shape.joints[j + 1].y = shape.joints[j].y + link * cos(angle);
  }
  return shape;
}

// In metres.
static double thickness(const chain *shape, int segment) {
  return fb_mix(0.03, 0.011, (double)segment / (shape->segments - 1));
}

void grass_paint_ghost(cairo_t *cr, const fb_moment *now, fb_colour colour) {
  const chain shape = chain_of(now);
  for (int j = 0; j <= shape.segments; j++) cairo_line_to(cr, shape.joints[j].x, shape.joints[j].y);

  fb_ink(cr, fb_colour_mix(FB_PAPER, colour, 0.28), 1);
  fb_stroke(cr, 1.4);
}

void grass_paint_chain(cairo_t *cr, const fb_moment *now, fb_colour colour) {
  const chain shape = chain_of(now);

  fb_ink(cr, colour, 1);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  for (int j = 0; j < shape.segments; j++) {
    cairo_set_line_width(cr, thickness(&shape, j));
    cairo_move_to(cr, shape.joints[j].x, shape.joints[j].y);
    cairo_line_to(cr, shape.joints[j + 1].x, shape.joints[j + 1].y);
    cairo_stroke(cr);
  }

  for (int j = 0; j < shape.segments; j++) {
    const grass_point hinge = shape.joints[j];
    const double radius = 0.45 * thickness(&shape, j) + 0.03 / shape.segments;
    fb_ink(cr, colour, 1);
    cairo_arc(cr, hinge.x, hinge.y, radius, 0, FB_TAU);
    cairo_fill(cr);

    fb_ink(cr, FB_PAPER, 1);
    cairo_arc(cr, hinge.x, hinge.y, radius / 2, 0, FB_TAU);
    cairo_fill(cr);
  }
}

void grass_paint_ground(cairo_t *cr, fb_stage seen) {
  fb_ink(cr, FB_RULE, 0.6);
  cairo_rectangle(cr, seen.left, 0, seen.right - seen.left, seen.bottom);
  cairo_fill(cr);
}

void grass_paint_arrows(cairo_t *cr, const fb_moment *now, double drag_gain) {
  const grass_state *state = now->state;
  const grass_blade blade = grass_tracked(now);

  fb_ink(cr, FB_BLUE, 0.75);
  for (int i = 1; i <= WIND_ARROWS; i++) {
    const float height = (float)i / WIND_ARROWS;
    const double wind = wind_aloft(blade.pack->wind[blade.lane], state->design.shear, height);
    fb_arrow(cr, WIND_ARROWS_X, height, GRASS_WIND_ARROW * wind, 0, 1.2);
  }

  const chain shape = chain_of(now);
  fb_ink(cr, GRASS_DRAG_COLOUR, 1);
  for (int j = 0; j < shape.segments; j++) {
    const grass_force force = state->forces[j];
    const double length = drag_gain * GRASS_DRAG_ARROW * force.drag;
    const double x = (shape.joints[j].x + shape.joints[j + 1].x) / 2;
    const double y = (shape.joints[j].y + shape.joints[j + 1].y) / 2;
    fb_arrow(cr, x, y, length * force.cosine, -length * force.sine, 2.4);
  }
}

void grass_paint_blade(cairo_t *cr, const fb_frame *frame) {
  grass_paint_ground(cr, frame->seen);
  grass_paint_arrows(cr, &frame->now, 1);
  grass_paint_chain(cr, &frame->now, FB_RUST);
}
