// The field: a still landscape, and the blades and the leaves over it.
#include "render/grass/meadow.h"
#include "render/leaves/sprites.h"

#define HALF_WIDTH 1.6  // m: a little more than the stage
#define GROUND_TOP 1.02 // m, on the stage

typedef struct {
  double height;
  double relief;
  uint32_t cell; // of the noise that shapes it
} ridge;

static void trace_ridge(cairo_t *cr, ridge hills) {
  constexpr int POINTS = 160;

  cairo_move_to(cr, -HALF_WIDTH, -0.1);
  for (int i = 0; i <= POINTS; i++) {
    const float x = (float)fb_mix(-HALF_WIDTH, HALF_WIDTH, (double)i / POINTS);
    const double shape = fb_noise(hills.cell, 1.1f * x) + 0.25 * fb_noise(hills.cell + 99, 3.3f * x);
    cairo_line_to(cr, x, hills.height + hills.relief * shape);
  }
  cairo_line_to(cr, HALF_WIDTH, -0.1);
}

static void paint_sky(cairo_t *cr) {
  static const fb_colour sky[] = {0xfdeac6, 0xf0eedd, 0xd3e4e6, 0xb4d2e4};
  cairo_rectangle(cr, -2, -1, 4, 4);
  fb_fill_upward(cr, 1.15, 2, sky, FB_COUNT(sky));

  const grass_point sun = {.x = -0.85, .y = 1.45};
  cairo_rectangle(cr, -2, -1, 4, 4);
  fb_fill_glow(cr, sun.x, sun.y, 1.1, 0xfff6d8, 0.95);
  cairo_arc(cr, sun.x, sun.y, 0.062, 0, FB_TAU);
  fb_ink(cr, 0xfffef6, 1);
  cairo_fill(cr);
}

static void paint_landscape(cairo_t *cr) {
  paint_sky(cr);

  static const fb_colour far_hills[] = {0xefe8d2, 0xcad8d8};
  trace_ridge(cr, (ridge){.height = 1.3, .relief = 0.07, .cell = 11});
  fb_fill_upward(cr, 1.1, 1.4, far_hills, FB_COUNT(far_hills));

  static const fb_colour near_hills[] = {0xd9e1cd, 0xaec7c4};
  trace_ridge(cr, (ridge){.height = 1.18, .relief = 0.05, .cell = 40});
  fb_fill_upward(cr, 0.95, 1.25, near_hills, FB_COUNT(near_hills));

  static const fb_colour ground[] = {0x10220f, 0x264626, 0x4b7254, 0x7ea48e, 0xbfd2bf};
  trace_ridge(cr, (ridge){.height = GROUND_TOP, .relief = 0.012, .cell = 70});
  fb_fill_upward(cr, 0, GROUND_TOP, ground, FB_COUNT(ground));
}

// On the stage, far ones first.
static void stage_leaves(const fb_moment *now, leaf_pose *poses) {
  const grass_state *state = now->state;

  for (int i = 0; i < GRASS_LEAVES; i++) {
    leaf_pose leaf = leaf_pose_of(&state->leaves, i, &grass_leaf_params);
    const grass_point at = grass_project(leaf.x, leaf.y, leaf.z);
    leaf.x = (float)at.x;
    leaf.y = (float)at.y;
    leaf.length *= (float)grass_scale(leaf.z);
    poses[GRASS_LEAVES - 1 - i] = leaf;
  }
}

void grass_paint_field(cairo_t *cr, const fb_frame *frame) {
  const ribbon_mesh meadow = grass_meadow(frame);
  leaf_pose leaves[GRASS_LEAVES];
  stage_leaves(&frame->now, leaves);

  fb_paint_backdrop(cr, frame, paint_landscape);
  ribbon_paint(cr, &meadow);
  leaf_paint(cr, frame, leaves, GRASS_LEAVES);
}

void grass_draw_field(fb_gl *gl, const fb_frame *frame) {
  const ribbon_mesh meadow = grass_meadow(frame);
  leaf_pose leaves[GRASS_LEAVES];
  stage_leaves(&frame->now, leaves);

  fb_draw_backdrop(gl, frame, paint_landscape);
  ribbon_draw(gl, &meadow);
  leaf_draw(gl, frame, leaves, GRASS_LEAVES);
}

void grass_paint_from_above(cairo_t *cr, const fb_frame *frame) {
  static const fb_colour soil[] = {0x6f7f45, 0xa9b88c, 0xe9e9d8};
  const fb_stage seen = frame->seen;
  cairo_rectangle(cr, seen.left, seen.bottom, seen.right - seen.left, seen.top - seen.bottom);
  fb_fill_upward(cr, seen.bottom, seen.top, soil, FB_COUNT(soil));

  const ribbon_mesh meadow = grass_meadow_from_above(frame);
  ribbon_paint(cr, &meadow);
}
