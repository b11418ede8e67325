#include "render/grass/meadow.h"

// A larger field is thinned to this many, which already cover every pixel.
enum { MOST_DRAWN = 14000, MARKERS = 3 };

#define HORIZON 1.5       // m, on the stage
#define SUNKEN 0.21       // m: puts the nearest roots just below the picture
#define RAISED_EYE 3.6    // m above the usual one
#define PROBE_HEIGHT 1.45 // m
#define GUST_BEND 1.55    // rad: of a standard 1 m blade in a strong gust, were it linear
#define FARTHEST (GRASS_ROWS * GRASS_ROW_PITCH)

enum {
  NEAR_ROOT = 0x10260f,
  NEAR_GREEN = 0x3f8029,
  NEAR_STRAW = 0xc2bd45,
  SHEEN = 0xfbeca6,
  FAR_ROOT = 0x6a988a,
  FAR_TIP = 0xbcd5c0,
};

grass_point grass_project(double x, double y, double z) {
  const double scale = grass_scale(z);
  return (grass_point){.x = x * scale, .y = HORIZON * (1 - scale) + (y - SUNKEN) * scale};
}

// The chain, smoothed: the angle runs evenly from the middle of one segment to the middle of the next.
static void trace_blade(ribbon *shape, grass_blade blade) {
  float angles[BLADE_MOST_SEGMENTS + 1];
  float angle = grass_lean(blade);
  for (int j = 0; j < blade.segments; j++) {
    angle += grass_bend(blade, j);
    angles[j] = angle;
  }
  angles[blade.segments] = angle + grass_bend(blade, blade.segments - 1) / 2;

  const int pieces = shape->count - 1;
  const double piece = grass_length(blade) * grass_scale(grass_z(blade)) / pieces;
  shape->points[0] = grass_project(grass_x(blade), 0, grass_z(blade));

  for (int i = 0; i < pieces; i++) {
    const float along = ((float)i + 0.5f) / (float)pieces;
    const float place = fb_maxf(along * (float)blade.segments - 0.5f, 0);
    const int j = (int)place;

    float sine;
    float cosine;
    fb_sincosf(fb_mixf(angles[j], angles[j + 1], place - (float)j), &sine, &cosine);
    shape->points[i + 1].x = shape->points[i].x + piece * sine;
    shape->points[i + 1].y = shape->points[i].y + piece * cosine;
  }
}

// How far a blade is bowed, from 0 to 1, against how far a strong gust would bow one of its length and compliance. So
// short and tall blades in the same gust have the same value.
static double compute_bow(grass_blade blade) {
  const double length = grass_length(blade);
  const double gust_bend = GUST_BEND * blade.pack->give[blade.lane] * length * length * length;

  double bend = 0;
  for (int j = 0; j < blade.segments; j++) bend += grass_bend(blade, j);
  return fb_smoothstep(0.25, 1, fabs(bend) * (1 + 0.35 * gust_bend) / gust_bend);
}

// A bowed blade catches the light, which is what shows a gust crossing real grass.
static fb_colour tip_colour(int index, double bow) {
  const double dryness = fb_hash_unit((uint32_t)index);
  const fb_colour own = fb_colour_mix(NEAR_GREEN, NEAR_STRAW, 0.55 * dryness * dryness);
  return fb_colour_mix(own, SHEEN, 0.9 * bow);
}

// Depth is carried by size, by alpha, and by colour that cools from yellow-green to blue-grey.
static ribbon blade_ribbon(const fb_moment *now, int index, double breadth) {
  const grass_blade blade = grass_blade_at(now, index);
  const double bow = compute_bow(blade);
  const double haze = grass_z(blade) / FARTHEST;
  const double width = (0.008 + 0.007 * grass_length(blade)) * grass_scale(grass_z(blade)) * breadth;

  // A short blade hardly bends, and needs fewer points.
  const double stature = (grass_length(blade) - GRASS_SHORTEST) / (GRASS_TALLEST - GRASS_SHORTEST);
  ribbon shape = {
      .count = (int)fb_mix(5, RIBBON_MOST_POINTS + 0.5, stature),
      .width = {.constant = 0.45 * width, .linear = 2.1 * width, .square = -2.55 * width},
      .root = fb_colour_mix(fb_colour_mix(NEAR_ROOT, FAR_ROOT, haze), NEAR_STRAW, 0.18 * bow),
      .tip = fb_colour_mix(tip_colour(index, bow), FAR_TIP, 0.6 * haze),
      .alpha = 1 - 0.3 * haze,
  };
  trace_blade(&shape, blade);
  return shape;
}

static ribbon tracked_ribbon(const fb_moment *now) {
  const grass_state *state = now->state;
  ribbon shape = blade_ribbon(now, state->tracked, 1.25);

  shape.root = fb_colour_mix(FB_RUST, FB_INK, 0.25);
  shape.tip = fb_colour_mix(FB_RUST, 0xff8a3c, 0.35);
  shape.alpha = 1;
  return shape;
}

grass_point grass_tracked_tip(const fb_moment *now) {
  const ribbon shape = tracked_ribbon(now);
  return shape.points[shape.count - 1];
}

static grass_point probe_point(const fb_moment *now, double height) {
  return grass_project(grass_probe_x(now), height, grass_z(grass_tracked(now)));
}

grass_point grass_probe_top(const fb_moment *now) { return probe_point(now, PROBE_HEIGHT); }

// A pole, and a pennant as long as the wind is fast.
static void add_probe(ribbon_mesh *mesh, const fb_moment *now) {
  const grass_point top = grass_probe_top(now);
  const ribbon pole = {
      .points = {probe_point(now, 0), top},
      .count = 2,
      .width.constant = 0.0035,
      .root = FB_BLUE,
      .tip = FB_BLUE,
      .alpha = 1,
  };
  ribbon_add(mesh, &pole);

  const double half_height = 0.024;
  const double length = 0.06 * grass_probe_wind(now);
  const ribbon pennant = {
      .points = {{.x = top.x, .y = top.y - half_height}, {.x = top.x + length, .y = top.y - half_height}},
      .count = 2,
      .width = {.constant = half_height, .linear = -half_height},
      .root = FB_BLUE,
      .tip = FB_BLUE,
      .alpha = 1,
  };
  if (fabs(length) > 1e-4) ribbon_add(mesh, &pennant);
}

static bool in_sight(const fb_frame *frame, const ribbon *shape) {
  const double margin = 0.05;
  const double root = shape->points[0].x;
  const double tip = shape->points[shape->count - 1].x;
  return fmax(root, tip) > frame->seen.left - margin && fmin(root, tip) < frame->seen.right + margin;
}

typedef struct {
  int stride;     // one blade in this many is drawn
  double breadth; // against the usual
  double rise;    // m, of the eye
  int left_out;   // a blade that is drawn apart, or -1
} planting;

static planting planting_of(const grass_params *params) {
  const int stride = (params->blades + MOST_DRAWN - 1) / MOST_DRAWN;
  const double crowding = params->blades / (1500.0 * stride);
  return (planting){.stride = stride, .breadth = fb_clamp(1 / sqrt(crowding), 0.35, 1), .left_out = -1};
}

static void add_half_row(ribbon_mesh *mesh, planting plan, int row, bool front) {
  const fb_moment *now = &mesh->frame->now;
  const int end = grass_row_start(now->params, row + 1);

  for (int index = grass_row_start(now->params, row); index < end; index += plan.stride) {
    const double z = grass_z(grass_blade_at(now, index));
    const bool in_front = z <= grass_row_depth(row);
    if (in_front != front || index == plan.left_out) continue;

    ribbon shape = blade_ribbon(now, index, plan.breadth);
    for (int i = 0; i < shape.count; i++) shape.points[i].y += plan.rise * (1 - grass_scale(z));
    if (in_sight(mesh->frame, &shape)) ribbon_add(mesh, &shape);
  }
}

ribbon_mesh grass_new_mesh(const fb_frame *frame) {
  const grass_params *params = frame->now.params;
  return ribbon_mesh_new(frame, (size_t)(params->blades / planting_of(params).stride) + GRASS_ROWS + MARKERS);
}

// The back of a row goes before its front, or every blade would overlap the one to its left.
static ribbon_mesh blades_of(const fb_frame *frame, planting plan) {
  ribbon_mesh mesh = grass_new_mesh(frame);

  for (int row = 0; row < GRASS_ROWS; row++) {
    add_half_row(&mesh, plan, row, false);
    add_half_row(&mesh, plan, row, true);
  }
  return mesh;
}

ribbon_mesh grass_meadow(const fb_frame *frame) {
  const grass_state *state = frame->now.state;
  planting plan = planting_of(frame->now.params);
  plan.left_out = state->tracked;

  ribbon_mesh mesh = blades_of(frame, plan);
  add_probe(&mesh, &frame->now);

  const ribbon tracked = tracked_ribbon(&frame->now);
  ribbon_add(&mesh, &tracked);
  return mesh;
}

ribbon_mesh grass_meadow_from_above(const fb_frame *frame) {
  planting plan = planting_of(frame->now.params);
  plan.rise = RAISED_EYE;
  return blades_of(frame, plan);
}

void grass_add_row(ribbon_mesh *mesh, grass_row_style style) {
  const fb_moment *now = &mesh->frame->now;
  const planting plan = planting_of(now->params);
  const int end = grass_row_start(now->params, style.row + 1);

  for (int index = grass_row_start(now->params, style.row); index < end; index += plan.stride) {
    ribbon shape = blade_ribbon(now, index, plan.breadth);
    const double rise = grass_get_bank_height(style, shape.points[0].x) - shape.points[0].y;
    for (int i = 0; i < shape.count; i++) shape.points[i].y += rise;

    const double bow = compute_bow(grass_blade_at(now, index));
    shape.root = fb_colour_mix(style.root, style.bowed, 0.25 * bow);
    shape.tip = fb_colour_mix(style.upright, style.bowed, bow);
    shape.alpha = 1;
    if (in_sight(mesh->frame, &shape)) ribbon_add(mesh, &shape);
  }
}
