#include "render/rings/scene.h"

static void paint(cairo_t *cr, const fb_frame *frame, int shot) {
  const rings_params *params = frame->now.params;
  const rings_design design = rings_design_of(params);
  surface_paint(cr, frame, &params->ground, shot, rings_evaluate, &design, (surface_overlay){0});
}

static void set_pattern(fb_gl *gl, const fb_frame *frame, [[maybe_unused]] surface_view view) {
  const rings_params *params = frame->now.params;
  const rings_pattern pattern = rings_pattern_of(params);
  RINGS_FIELDS(SURFACE_SET_PATTERN)
  if (params->slope_at == RINGS_AT_CENTRE) fb_gl_bind(gl, "corner_slopes");
}

static void bake_corner_slopes(fb_gl *gl, const rings_params *params) {
  const rings_pattern pattern = rings_pattern_of(params);
  const fb_texture_options texels = {.width = params->rings + 1,
                                     .height = params->rings + 1,
                                     .precise = true,
                                     .nearest = true,
                                     .key = params,
                                     .key_size = sizeof *params};
  if (!fb_gl_begin_texture(gl, "corner_slopes", texels)) return;

  fb_gl_use(gl, "render/rings/corners.glsl", FB_OPAQUE);
  fb_gl_set(gl, "shape", params->ground.surface);
  fb_gl_set(gl, "relief", params->ground.relief);
  RINGS_FIELDS(SURFACE_SET_PATTERN)
  fb_gl_fill(gl);
  fb_gl_end_texture(gl);
}

static void draw(fb_gl *gl, const fb_frame *frame, int shot) {
  const rings_params *params = frame->now.params;
  if (params->slope_at == RINGS_AT_POINT) {
    surface_draw(gl, frame, &params->ground, shot, "render/rings/rings.glsl CENTRED=0", set_pattern);
    return;
  }

  bake_corner_slopes(gl, params);
  surface_draw(gl, frame, &params->ground, shot, "render/rings/rings.glsl CENTRED=1", set_pattern);
}

static const fb_inactive_rule inactive[] = {
    {.parameters = "gain, slope_at", .when = "modulation=off"},
    {.parameters = "samples, margin"},
    {0},
};

SURFACE_SCENE(rings_scene, paint, draw, .inactive = inactive);
