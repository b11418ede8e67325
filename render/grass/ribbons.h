// Tapered, shaded ribbons as one mesh of triangles, in painting order. GL draws it, or the CPU fills it.
#pragma once

#include "render/grass/scene.h"

constexpr int RIBBON_MOST_POINTS = 9;

// Half of a ribbon's width, as a quadratic in the share of the way from its root to its tip.
typedef struct {
  double constant;
  double linear;
  double square;
} ribbon_width;

// In the units of the stage.
typedef struct {
  grass_point points[RIBBON_MOST_POINTS]; // evenly spaced along its middle
  int count;
  ribbon_width width;
  fb_colour root;
  fb_colour tip;
  double alpha;
} ribbon;

// As ribbon.glsl reads it. A ribbon's triangles are half a pixel wider on each side than it is, so that its edges can
// be smoothed: `left` and `right` are the distances, in pixels, from those outer edges.
typedef struct {
  float x;
  float y;
  float left;
  float right;
  fb_rgb colour;
  float alpha;
} ribbon_vertex;

typedef struct {
  const fb_frame *frame; // which owns the arrays
  ribbon_vertex *vertices;
  size_t vertex_count;
  uint32_t *indices; // three to a triangle
  size_t index_count;
} ribbon_mesh;

ribbon_mesh ribbon_mesh_new(const fb_frame *frame, size_t most_ribbons);
void ribbon_add(ribbon_mesh *mesh, const ribbon *shape);

void ribbon_draw(fb_gl *gl, const ribbon_mesh *mesh);
void ribbon_paint(cairo_t *cr, const ribbon_mesh *mesh);
