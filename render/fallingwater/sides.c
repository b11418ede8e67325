// The sides of poured water, as if the walls round the sheet were glass. They show its depth and its level surface.
#include "render/fallingwater/scene.h"

enum { WALL_COUNT = 4, VERTICES_PER_CELL = 24 };

#define DEPTH_BIAS 0.004f // keeps a wall in front of the coarse mesh's edge
#define LINE_WIDTH 1.6f   // pixels over which an edge fades

// The water over one point of the sheet's edge, from the ground up.
typedef struct {
  mesh_vertex below_bottom, bottom, below_line, line, above_line;
  bool is_wet;
} water_column;

static mesh_vertex tint_vertex(mesh_vertex vertex, vec3 linear_colour, float alpha) {
  vertex.red = sqrtf(linear_colour.x);
  vertex.green = sqrtf(linear_colour.y);
  vertex.blue = sqrtf(linear_colour.z);
  vertex.alpha = alpha;
  vertex.depth -= DEPTH_BIAS;
  return vertex;
}

// `top`, moved away from `bottom` in the picture by a fraction of the distance between them.
static mesh_vertex extend_column(mesh_vertex bottom, mesh_vertex top, float ratio) {
  top.x += ratio * (top.x - bottom.x);
  top.y += ratio * (top.y - bottom.y);
  return top;
}

// The depth at the corner (i, j) of the flow's cells: the mean of those that meet there.
static float get_corner_depth(const fb_moment *now, int i, int j) {
  const water_params *params = now->params;
  const int cells = params->flow.cells;
  float sum = 0;

  for (int k = 0; k < 4; k++) {
    const int column = (int)fb_clamp(i - k % 2, 0, cells - 1);
    const int row = (int)fb_clamp(j - (k >> 1), 0, cells - 1);
    sum += flow_at(water_flow(now), cells, FLOW_DEPTH, column, row);
  }
  return sum / 4;
}

static water_column build_column(const fb_frame *frame, surface_view view, int i, int j, bool is_near) {
  const water_params *params = frame->now.params;
  const double width = surface_cell_width(params->flow.cells);
  const spot at = surface_spot_at(&params->ground, i * width - SURFACE_EDGE, j * width - SURFACE_EDGE);
  const float depth = get_corner_depth(&frame->now, i, j);
  const float lift = view_lift(view, at).value;

  const mesh_vertex bottom = surface_make_vertex(view, at.s, at.t, lift);
  const mesh_vertex top = surface_make_vertex(view, at.s, at.t, lift + depth * view.secant);

  // The edges fade along the column as it is seen.
  const float seen_length = fmaxf(length_of(top.x - bottom.x, top.y - bottom.y), 1e-6f);
  const float fade = LINE_WIDTH * (float)frame->pixel / seen_length;
  const mesh_vertex below = extend_column(bottom, top, -fminf(fade, 1));
  const mesh_vertex above = extend_column(bottom, top, fade);

  // A far wall is seen through the surface, and so has the colour of the bed beside it.
  const vec3 bed_colour = vec3(0.4f, 0.4f, 0.4f);
  const vec3 deep = compute_pond_colour(bed_colour, sqrtf(saturated(depth / WATER_DEEPEST_SHOWN)));
  const vec3 base = is_near ? vec3(0.4f * deep.x, 0.4f * deep.y, 0.5f * deep.z) : deep;
  const vec3 shallow = is_near ? vec3(0.05f, 0.36f, 0.52f) : vec3(0.04f, 0.26f, 0.42f);
  const vec3 line = vec3(0.6f, 0.84f, 0.95f);
  const float opacity = fb_smoothstepf(WATER_WET_DEPTH, 0.15f, depth);

  return (water_column){
      .below_bottom = tint_vertex(extend_column(top, bottom, fade), base, 0),
      .bottom = tint_vertex(bottom, base, 0.95f * opacity),
      .below_line = tint_vertex(below, shallow, (is_near ? 0.8f : 0.95f) * opacity),
      .line = tint_vertex(top, line, opacity),
      .above_line = tint_vertex(above, line, 0),
      .is_wet = opacity > 0,
  };
}

static void add_quad(surface_overlay *overlay, mesh_vertex a, mesh_vertex b, mesh_vertex above_a, mesh_vertex above_b) {
  const mesh_vertex triangles[] = {a, b, above_a, above_a, b, above_b};
  memcpy(overlay->vertices + overlay->count, triangles, sizeof triangles);
  overlay->count += FB_COUNT(triangles);
}

// The wall along s or along t, at the high or the low end of the other.
static void add_wall(surface_overlay *overlay, const fb_frame *frame, surface_view view, bool along_s, bool is_near) {
  const water_params *params = frame->now.params;
  const int cells = params->flow.cells;
  const bool is_high = ((along_s ? view.eye.y : view.eye.x) > 0) == is_near;
  const int across = is_high ? cells : 0;

  water_column previous = {0};
  for (int along = 0; along <= cells; along++) {
    const water_column next = build_column(frame, view, along_s ? along : across, along_s ? across : along, is_near);
    if (along > 0 && (previous.is_wet || next.is_wet)) {
      add_quad(overlay, previous.below_bottom, next.below_bottom, previous.bottom, next.bottom);
      add_quad(overlay, previous.bottom, next.bottom, previous.below_line, next.below_line);
      add_quad(overlay, previous.below_line, next.below_line, previous.line, next.line);
      add_quad(overlay, previous.line, next.line, previous.above_line, next.above_line);
    }
    previous = next;
  }
}

surface_overlay water_build_sides(const fb_frame *frame, surface_view view) {
  const water_params *params = frame->now.params;
  if (params->water != WATER_POURED || view.shading == 0) return (surface_overlay){0};

  const size_t max_count = (size_t)params->flow.cells * WALL_COUNT * VERTICES_PER_CELL;
  surface_overlay overlay = {.vertices = fb_frame_scratch(frame, "water sides", max_count * sizeof(mesh_vertex))};

  // The far walls go first.
  for (int wall = 0; wall < WALL_COUNT; wall++) add_wall(&overlay, frame, view, wall % 2, wall >= 2);
  return overlay;
}
