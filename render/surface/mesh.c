// A coarse mesh of what the camera sees. It only decides which point each pixel shows: normals come from the
// exact partials, and small triangles are dear on a software renderer.
#include "render/surface/surface.h"

#define FARTHEST 12.0f   // from the point looked at
#define WIDEST_CELL 1.25 // every cell's width divides this, and so the qubert's spacing

enum { MOST_DIVISIONS = 18 }; // of that width, so that a row of corners fits in a batch

#define ASPECT_OF(index, name, lean, yaw, zoom, aspect) [index] = (aspect),
static const double aspects[] = {SURFACE_SHAPES(ASPECT_OF)};

typedef struct {
  const fb_frame *frame;
  double width, length; // of a cell, along s and t
  int columns, rows;    // of cells
  mesh_vertex *corners; // row by row
  bool *rising;         // whether each cell is cut from its lowest corner to its highest, or the other way
  surface_mesh mesh;
} builder;

typedef enum { LOW, HIGH, LEFT, RIGHT } cell_side;

// A mesh's error in lift goes as the square of its cells' size, and shows less the more squarely it is seen.
// Cells that follow the creases can be larger still.
static void size_cells(builder *self, const surface_params *surface, surface_view view) {
  const double aspect = aspects[surface->surface];
  const double slant_squared = 1 - view.eye.z * view.eye.z;
  const double fineness = view.shading * (0.28 + 0.15 * slant_squared) * aspect * aspect;
  const double divisions = fb_clamp(round(fineness * sqrt(surface->relief / view.pixel)), 1, MOST_DIVISIONS);

  self->width = WIDEST_CELL / divisions;
  self->length = self->width * aspect;
  self->columns = 2 * (int)round(SURFACE_EDGE / self->width);
  self->rows = 2 * (int)ceil(SURFACE_EDGE / self->length - 1e-6);
}

// Rows are counted out from the middle, so the first and the last may be cut short.
static double row_place(const builder *self, int row) {
  return fb_clamp((row - self->rows / 2.0) * self->length, -SURFACE_EDGE, SURFACE_EDGE);
}

static mesh_vertex *corner(const builder *self, int i, int j) { return &self->corners[j * (self->columns + 1) + i]; }

mesh_vertex surface_make_vertex(surface_view view, float s, float t, float lift) {
  const vec3 seen = view_project(view, s, t, lift);
  return (mesh_vertex){
      .x = seen.x, .y = seen.y, .depth = -0.5f - 0.5f * seen.z / FARTHEST, .alpha = 1, .s = s, .t = t, .lift = lift};
}

static void lay_corners(builder *self, const surface_params *surface, surface_view view) {
  surface_batch row;

  for (int j = 0; j <= self->rows; j++) {
    const surface_line line = {
        .count = self->columns + 1, .s = -SURFACE_EDGE, .t = row_place(self, j), .step_s = self->width};
    surface_sample_line(surface, line, &row);

    for (int i = 0; i <= self->columns; i++) {
      const float lift = view_lift(view, batch_spot(&row, i)).value;
      *corner(self, i, j) = surface_make_vertex(view, row.s[i], row.t[i], lift);
    }
  }
}

// Each cell is cut along the diagonal that passes nearer to the surface.
static void choose_diagonals(builder *self, const surface_params *surface, surface_view view) {
  surface_batch middles;

  for (int j = 0; j < self->rows; j++) {
    const surface_line line = {.count = self->columns,
                               .s = self->width / 2 - SURFACE_EDGE,
                               .t = (row_place(self, j) + row_place(self, j + 1)) / 2,
                               .step_s = self->width};
    surface_sample_line(surface, line, &middles);

    for (int i = 0; i < self->columns; i++) {
      const float lift = view_lift(view, batch_spot(&middles, i)).value;
      const float rising = (corner(self, i, j)->lift + corner(self, i + 1, j + 1)->lift) / 2;
      const float falling = (corner(self, i + 1, j)->lift + corner(self, i, j + 1)->lift) / 2;
      self->rising[j * self->columns + i] = fabsf(rising - lift) <= fabsf(falling - lift);
    }
  }
}

// The third corner of the triangle that holds one side of a cell; NULL if there is no such cell.
static const mesh_vertex *opposite(const builder *self, int i, int j, cell_side side) {
  if (i < 0 || j < 0 || i >= self->columns || j >= self->rows) return NULL;

  if (self->rising[j * self->columns + i])
    return side == LOW || side == LEFT ? corner(self, i + 1, j + 1) : corner(self, i, j);
  return side == LOW || side == RIGHT ? corner(self, i, j + 1) : corner(self, i + 1, j);
}

// Positive if c lies to the left of the line from a to b.
static float side_of(const mesh_vertex *a, const mesh_vertex *b, const mesh_vertex *c) {
  return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

// The edge from a to b is an outline unless the triangles to `inner` and `outer` lie on either side of it.
static void add_if_outline(builder *self, const mesh_vertex *a, const mesh_vertex *b, const mesh_vertex *inner,
                           const mesh_vertex *outer) {
  const float side = side_of(a, b, inner);
  if (outer && side * side_of(a, b, outer) < 0) return;

  const float length = length_of(b->x - a->x, b->y - a->y);
  if (length == 0) return;

  const float outwards = copysignf((float)self->frame->pixel / length, side);
  mesh_vertex faded[] = {*a, *b};
  for (int end = 0; end < 2; end++) {
    faded[end].x += outwards * (b->y - a->y);
    faded[end].y -= outwards * (b->x - a->x);
    faded[end].alpha = 0;
  }

  const mesh_vertex strip[] = {*a, *b, faded[0], faded[0], *b, faded[1]};
  memcpy(self->mesh.fringe + self->mesh.fringe_count, strip, sizeof strip);
  self->mesh.fringe_count += FB_COUNT(strip);
}

static bool is_seen(const builder *self, int i, int j) {
  fb_stage bounds = {.left = INFINITY, .right = -INFINITY, .bottom = INFINITY, .top = -INFINITY};
  for (int k = 0; k < 4; k++) {
    const mesh_vertex *at = corner(self, i + k % 2, j + k / 2);
    bounds.left = fb_min(bounds.left, at->x);
    bounds.right = fb_max(bounds.right, at->x);
    bounds.bottom = fb_min(bounds.bottom, at->y);
    bounds.top = fb_max(bounds.top, at->y);
  }

  const fb_stage seen = self->frame->seen;
  return bounds.right >= seen.left && bounds.left <= seen.right && bounds.top >= seen.bottom &&
         bounds.bottom <= seen.top;
}

// Two triangles on the diagonal from `from` to `to`.
static void add_triangles(builder *self, const mesh_vertex *from, const mesh_vertex *to, const mesh_vertex *one,
                          const mesh_vertex *other) {
  const mesh_vertex triangles[] = {*from, *one, *to, *from, *to, *other};
  memcpy(self->mesh.solid + self->mesh.solid_count, triangles, sizeof triangles);
  self->mesh.solid_count += FB_COUNT(triangles);

  add_if_outline(self, from, to, one, other);
}

// A cell answers for its diagonal, its low and left sides, and any side on the surface's rim.
static void add_cell(builder *self, int i, int j) {
  if (!is_seen(self, i, j)) return;

  const mesh_vertex *low_left = corner(self, i, j);
  const mesh_vertex *low_right = corner(self, i + 1, j);
  const mesh_vertex *high_left = corner(self, i, j + 1);
  const mesh_vertex *high_right = corner(self, i + 1, j + 1);

  if (self->rising[j * self->columns + i]) add_triangles(self, low_left, high_right, low_right, high_left);
  else add_triangles(self, low_right, high_left, low_left, high_right);

  add_if_outline(self, low_left, low_right, opposite(self, i, j, LOW), opposite(self, i, j - 1, HIGH));
  add_if_outline(self, low_left, high_left, opposite(self, i, j, LEFT), opposite(self, i - 1, j, RIGHT));
  if (i + 1 == self->columns) add_if_outline(self, low_right, high_right, opposite(self, i, j, RIGHT), NULL);
  if (j + 1 == self->rows) add_if_outline(self, high_left, high_right, opposite(self, i, j, HIGH), NULL);
}

surface_mesh surface_mesh_of(const fb_frame *frame, const surface_params *surface, surface_view view) {
  builder self = {.frame = frame};
  size_cells(&self, surface, view);

  const size_t corners = (size_t)(self.columns + 1) * (size_t)(self.rows + 1);
  const size_t quad_size = 6 * sizeof(mesh_vertex);
  self.corners = fb_frame_scratch(frame, "mesh corners", corners * sizeof(mesh_vertex));
  self.rising = fb_frame_scratch(frame, "mesh diagonals", corners * sizeof(bool));
  self.mesh.solid = fb_frame_scratch(frame, "mesh solid", corners * quad_size);
  self.mesh.fringe = fb_frame_scratch(frame, "mesh fringe", 3 * corners * quad_size);

  lay_corners(&self, surface, view);
  choose_diagonals(&self, surface, view);

  // Near cells go first, so that what they hide is never shaded.
  for (int row = 0; row < self.rows; row++)
    for (int column = 0; column < self.columns; column++) {
      const int i = view.eye.x > 0 ? self.columns - 1 - column : column;
      const int j = view.eye.y > 0 ? self.rows - 1 - row : row;
      add_cell(&self, i, j);
    }
  return self.mesh;
}
