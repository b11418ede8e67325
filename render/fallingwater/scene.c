#include "render/fallingwater/scene.h"

#include <stdio.h>

static surface_view get_view(const fb_frame *frame, int shot) {
  const water_params *params = frame->now.params;
  return surface_view_of(&params->ground, shot, frame->camera, frame->pixel);
}

static water_pattern build_pattern(const fb_frame *frame, surface_view view) {
  water_pattern pattern = water_pattern_at(&frame->now);
  const float rise = fmaxf((view.eye.z - view.lean * view.eye.y) / view.secant, 0.1f);

  pattern.sight_s = view.eye.x / rise;
  pattern.sight_t = view.eye.y / rise;
  pattern.shading = view.shading;
  return pattern;
}

static void paint(cairo_t *cr, const fb_frame *frame, int shot) {
  const water_params *params = frame->now.params;
  const surface_view view = get_view(frame, shot);
  uint32_t *flow_map = fb_frame_scratch(frame, "flow map", water_map_size(params));
  water_design design = water_design_at(&frame->now, flow_map);
  design.pattern = build_pattern(frame, view);

  surface_paint(cr, frame, &params->ground, shot, water_evaluate, &design, water_build_sides(frame, view));
}

static void set_pattern(fb_gl *gl, const fb_frame *frame, surface_view view) {
  const water_params *params = frame->now.params;
  const water_pattern pattern = build_pattern(frame, view);
  WATER_FIELDS(SURFACE_SET_PATTERN)
  if (params->water == WATER_POURED) fb_gl_bind(gl, "flow_map");
}

static void upload_flow(fb_gl *gl, const fb_frame *frame) {
  const water_params *params = frame->now.params;
  const int cells = params->flow.cells;
  uint32_t *pixels = fb_frame_scratch(frame, "flow map", water_map_size(params));
  water_map_flow(&frame->now, pixels);

  const int stride = cells * (int)sizeof *pixels;
  cairo_surface_t *image =
      cairo_image_surface_create_for_data((unsigned char *)pixels, CAIRO_FORMAT_RGB24, cells, cells, stride);
  fb_gl_upload(gl, "flow_map", image, (fb_texture_options){0});
  cairo_surface_destroy(image);
}

static void draw(fb_gl *gl, const fb_frame *frame, int shot) {
  const water_params *params = frame->now.params;
  const bool poured = params->water == WATER_POURED;
  const bool usual = params->noise == NOISE_STICKY && (params->slope == SLOPE_OFF || params->slope == SLOPE_DOWNHILL);

  char shader[SURFACE_SHADER_SIZE];
  snprintf(shader, sizeof shader, "render/fallingwater/water.glsl POURED=%d USUAL=%d", poured, usual);

  if (poured) upload_flow(gl, frame);
  surface_draw(gl, frame, &params->ground, shot, shader, set_pattern);
  if (poured) surface_draw_overlay(gl, water_build_sides(frame, get_view(frame, shot)));
}

// The rule has finished once its foam has left the sheet, and poured water once it has had time to settle.
static bool is_finished(const fb_moment *now) {
  constexpr double FOAM_WIDTH = 2;     // m
  constexpr double SETTLING_TIME = 10; // s
  const water_params *params = now->params;
  if (params->water == WATER_POURED) return now->t > params->flow.volume / params->flow.inflow + SETTLING_TIME;

  fb_moment earlier = *now;
  earlier.t -= FOAM_WIDTH / params->speed;
  return earlier.t > 0 && water_wet_share(&earlier) >= 1;
}

static const fb_inactive_rule inactive[] = {
    {.parameters = "slope, slope_gain", .when = "water=poured"},
    {.parameters = "slope_gain", .when = "slope=off"},
    {.parameters = "gravity, inflow, volume, drag, cells", .when = "water=rule"},
    {.parameters = "compared_share, hurry, turn"},
    {0},
};

SURFACE_SCENE(water_scene, paint, draw, .rest = 8, .inactive = inactive, .is_finished = is_finished);
