// Pictures of a patterned surface: the camera, the mesh, and its drawing by GL and on the CPU.
#pragma once

#include "kit/scene/gl.h"
#include "models/surface/surface.h"

#include "render/surface/view.glsl"

enum { SURFACE_SHOT, SURFACE_CHART_SHOT };

// Defines a pattern's scene from its functions paint_shot(cr, frame, shot) and draw_shot(gl, frame, shot).
// The remaining arguments are the other members of fb_scene.
#define SURFACE_SCENE(scene, paint_shot, draw_shot, ...)                                                     \
  static void paint_surface(cairo_t *cr, const fb_frame *frame) { paint_shot(cr, frame, SURFACE_SHOT); }     \
  static void paint_chart(cairo_t *cr, const fb_frame *frame) { paint_shot(cr, frame, SURFACE_CHART_SHOT); } \
  static void draw_surface(fb_gl *gl, const fb_frame *frame) { draw_shot(gl, frame, SURFACE_SHOT); }         \
  static void draw_chart(fb_gl *gl, const fb_frame *frame) { draw_shot(gl, frame, SURFACE_CHART_SHOT); }     \
  static const fb_shot shots[] = {{.name = "surface",                                                        \
                                   .stage = {.left = -7.1, .right = 7.1, .bottom = -5.4, .top = 5},          \
                                   .orbit = true,                                                            \
                                   .pitch_parameter = "elevation",                                           \
                                   .depth = true,                                                            \
                                   .paint = paint_surface,                                                   \
                                   .draw = draw_surface},                                                    \
                                  {.name = "chart",                                                          \
                                   .stage = {.left = -5.7, .right = 5.7, .bottom = -5.7, .top = 5.7},        \
                                   .depth = true,                                                            \
                                   .paint = paint_chart,                                                     \
                                   .draw = draw_chart},                                                      \
                                  {0}};                                                                      \
  const fb_scene scene = {.shots = shots, __VA_ARGS__}

// camera.c. `pixel` is the size of one on the stage.
surface_view surface_view_of(const surface_params *surface, int shot, fb_camera camera, double pixel);

// Completes the spots of a batch that has been sampled; see view_spot.
void surface_view_spots(surface_view view, const float *mesh_lifts, surface_batch *batch);

// Where the point (s, t) falls on the stage; see view_project.
vec3 surface_project(const surface_params *surface, surface_view view, double s, double t);

// The shadow lies straight under the sheet, on a level floor; see floor_light.
typedef struct {
  cairo_matrix_t to_stage; // from the floor
  float half_length;
} surface_shadow;

surface_shadow surface_shadow_of(surface_view view);

// mesh.c
typedef struct {
  float x, y;  // on the stage
  float depth; // from -1 (near) to 0
  float alpha;
  union {
    struct {
      float s, t, lift;
    };
    struct {
      float red, green, blue; // of an overlay's vertex
    };
  };
  float unused; // a shader takes attributes in fours
} mesh_vertex;

// Triangles, three vertices each, which the frame owns. The fringe is a strip that fades out over one pixel
// along every outline: blended over the rest, it antialiases them for far less than multisampling would cost.
typedef struct {
  mesh_vertex *solid, *fringe;
  size_t solid_count, fringe_count;
} surface_mesh;

// The vertex at the point (s, t) that stands `lift` off the sheet's plane.
mesh_vertex surface_make_vertex(surface_view view, float s, float t, float lift);

// Translucent triangles with a colour at each vertex, which are drawn last, in order, and which the surface can hide.
typedef struct {
  mesh_vertex *vertices;
  size_t count;
} surface_overlay;

surface_mesh surface_mesh_of(const fb_frame *frame, const surface_params *surface, surface_view view);

// paint.c
void surface_paint(cairo_t *cr, const fb_frame *frame, const surface_params *surface, int shot,
                   surface_pattern *pattern, const void *design, surface_overlay overlay);

enum { SURFACE_SHADER_SIZE = 100 }; // the most bytes in a shader's path and constants

// draw.c. The shader, with any constants of its own, includes sheet.glsl, and `prepare` sets its own uniforms.
void surface_draw(fb_gl *gl, const fb_frame *frame, const surface_params *surface, int shot, const char *shader,
                  void (*prepare)(fb_gl *gl, const fb_frame *frame, surface_view view));

void surface_draw_overlay(fb_gl *gl, surface_overlay overlay);

// Sets one field of a shader's `pattern` from a C variable of that name.
#define SURFACE_SET_PATTERN(name) fb_gl_set(gl, "pattern." #name, pattern.name);
