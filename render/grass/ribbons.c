#include "render/grass/ribbons.h"

enum { VERTEX_VEC4S = 2 };
_Static_assert(sizeof(ribbon_vertex) == sizeof(float[VERTEX_VEC4S][4]), "a vertex is a whole number of attributes");

ribbon_mesh ribbon_mesh_new(const fb_frame *frame, size_t most_ribbons) {
  const size_t most_vertices = most_ribbons * RIBBON_MOST_POINTS * 2;
  const size_t most_indices = most_vertices * 3;

  return (ribbon_mesh){
      .frame = frame,
      .vertices = fb_frame_scratch(frame, "ribbon vertices", most_vertices * sizeof(ribbon_vertex)),
      .indices = fb_frame_scratch(frame, "ribbon indices", most_indices * sizeof(uint32_t)),
  };
}

// Of unit length, and square to the ribbon at one of its points.
static grass_point across(const ribbon *shape, int index) {
  const grass_point before = shape->points[index > 0 ? index - 1 : index];
  const grass_point after = shape->points[index < shape->count - 1 ? index + 1 : index];
  const double dx = after.x - before.x;
  const double dy = after.y - before.y;

  const double length = sqrt(dx * dx + dy * dy);
  return (grass_point){.x = dy / length, .y = -dx / length};
}

// One vertex on each side of a point.
static void add_rung(ribbon_mesh *mesh, const ribbon *shape, int index) {
  const double pixel = mesh->frame->pixel;
  const double along = (double)index / (shape->count - 1);
  const ribbon_width width = shape->width;
  const double reach = width.constant + along * (width.linear + along * width.square) + pixel / 2;

  const grass_point at = shape->points[index];
  const grass_point out = across(shape, index);
  const fb_rgb colour = fb_rgb_of(fb_colour_mix(shape->root, shape->tip, along));

  for (int side = -1; side <= 1; side += 2)
    mesh->vertices[mesh->vertex_count++] = (ribbon_vertex){
        .x = (float)(at.x + side * reach * out.x),
        .y = (float)(at.y + side * reach * out.y),
        .left = (float)((1 + side) * reach / pixel),
        .right = (float)((1 - side) * reach / pixel),
        .colour = colour,
        .alpha = (float)shape->alpha,
    };
}

void ribbon_add(ribbon_mesh *mesh, const ribbon *shape) {
  const size_t first = mesh->vertex_count;
  for (int i = 0; i < shape->count; i++) add_rung(mesh, shape, i);

  // Each three vertices in a row make a triangle.
  for (size_t vertex = first; vertex + 2 < mesh->vertex_count; vertex++)
    for (size_t corner = 0; corner < 3; corner++) mesh->indices[mesh->index_count++] = (uint32_t)(vertex + corner);
}

void ribbon_draw(fb_gl *gl, const ribbon_mesh *mesh) {
  const void *floats = mesh->vertices;
  fb_gl_use(gl, "render/grass/ribbon.glsl", FB_OVER);
  fb_gl_triangles(gl, floats, mesh->vertex_count, VERTEX_VEC4S, mesh->indices, mesh->index_count);
}
