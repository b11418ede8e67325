// The surface by GL: paper, the mesh, its shadow where the mesh left room, and then the fringe over them all.
#include "render/surface/surface.h"

#include <stdio.h>

#define SET_VECTOR(name) fb_gl_set(gl, "view." #name, view.name.x, view.name.y, view.name.z);
#define SET_NUMBER(name) fb_gl_set(gl, "view." #name, view.name);

static void draw_shadow(fb_gl *gl, surface_shadow shadow) {
  static const uint32_t two_triangles[] = {0, 1, 2, 2, 1, 3};
  vec4 corners[4];

  for (int i = 0; i < 4; i++) {
    const float floor_x = (i % 2 ? 1.0f : -1.0f) * (SURFACE_EDGE + SHADOW_SPREAD);
    const float floor_y = (i / 2 ? 1.0f : -1.0f) * (shadow.half_length + SHADOW_SPREAD);
    double x = floor_x;
    double y = floor_y;
    cairo_matrix_transform_point(&shadow.to_stage, &x, &y);
    corners[i] = vec4((float)x, (float)y, floor_x, floor_y);
  }

  fb_gl_use(gl, "render/surface/shadow.glsl", FB_SOLID);
  fb_gl_set_colour(gl, "paper", FB_PAPER);
  fb_gl_set(gl, "shadow_length", shadow.half_length);
  fb_gl_triangles(gl, &corners->x, FB_COUNT(corners), 1, two_triangles, FB_COUNT(two_triangles));
}

void surface_draw(fb_gl *gl, const fb_frame *frame, const surface_params *surface, int shot, const char *shader,
                  void (*prepare)(fb_gl *gl, const fb_frame *frame, surface_view view)) {
  const surface_view view = surface_view_of(surface, shot, frame->camera, frame->pixel);
  const surface_mesh mesh = surface_mesh_of(frame, surface, view);

  // A program for each shape, since a software renderer would take every branch of a choice between them.
  char program[2 * SURFACE_SHADER_SIZE];
  snprintf(program, sizeof program, "%s SHAPE=%d", shader, surface->surface);

  fb_gl_clear(gl, FB_PAPER);

  fb_gl_use(gl, program, FB_SOLID);
  VIEW_VECTORS(SET_VECTOR)
  VIEW_NUMBERS(SET_NUMBER)
  fb_gl_set(gl, "relief", surface->relief);
  prepare(gl, frame, view);
  fb_gl_triangles(gl, &mesh.solid->x, mesh.solid_count, 2, NULL, 0);

  draw_shadow(gl, surface_shadow_of(view));

  fb_gl_use(gl, program, FB_SOLID_OVER);
  fb_gl_triangles(gl, &mesh.fringe->x, mesh.fringe_count, 2, NULL, 0);
}

void surface_draw_overlay(fb_gl *gl, surface_overlay overlay) {
  if (!overlay.count) return;

  fb_gl_use(gl, "render/surface/overlay.glsl", FB_SOLID_OVER);
  fb_gl_triangles(gl, &overlay.vertices->x, overlay.count, 2, NULL, 0);
}
