// A bead of water, and a grid that finds the beads near each other in time proportional to their number.
#pragma once

#include "models/taro/leaf.h"

typedef struct {
  double area; // units²; zero once the bead has merged away or spilled
  float x, y;
  float radius;
  uint32_t drop;   // which drop of the run it began as, from 1; zero for mist
  vec2 velocity;   // units/s
  vec2 stretch;    // the wobble: the cos 2θ and sin 2θ parts of the outline, against the radius
  vec2 stretching; // their rates
} taro_bead;

#define TARO_LARGEST_MIST 2.4 // radius

FB_INLINE double taro_area_of(double radius) { return FB_PI * radius * radius; }
FB_INLINE float taro_radius_of(double area) { return (float)sqrt(area * (1 / FB_PI)); }
FB_INLINE bool taro_nonzero(vec2 vector) { return vector.x != 0 || vector.y != 0; }
FB_INLINE bool taro_wobbles(const taro_bead *bead) {
  return taro_nonzero(bead->stretch) || taro_nonzero(bead->stretching);
}

// Whether two beads would touch if their radii were `scale` times what they are.
FB_INLINE bool taro_within(const taro_bead *a, const taro_bead *b, float scale) {
  return taro_square(a->x - b->x) + taro_square(a->y - b->y) <= taro_square(scale * (a->radius + b->radius));
}

// Each pair is found from its larger bead, which then need look no further than twice its own radius.
FB_INLINE bool taro_leads(const taro_bead *a, const taro_bead *b) {
  return a->radius > b->radius || (a->radius == b->radius && a < b);
}

// Each cell heads a chain of the beads whose centres lie in it. A link is an index plus one, or zero at the end.
typedef struct {
  int side;
  float cells_a_unit;
  uint32_t *heads; // by cell
  uint32_t *next;  // by bead
} taro_grid;

FB_INLINE int taro_grid_side(size_t beads) { return (int)(2 * sqrtf((float)beads)) + 1; }

FB_INLINE size_t taro_grid_cells(size_t beads) {
  const size_t side = (size_t)taro_grid_side(beads);
  return side * side;
}

FB_INLINE size_t taro_grid_size(size_t beads) { return (taro_grid_cells(beads) + beads) * sizeof(uint32_t); }

// An empty grid over the page for up to so many beads, in taro_grid_size bytes that the caller owns.
FB_INLINE taro_grid taro_grid_in(void *memory, size_t beads) {
  const int side = taro_grid_side(beads);
  const size_t cells = taro_grid_cells(beads);
  uint32_t *heads = memory;

  memset(heads, 0, cells * sizeof *heads);
  return (taro_grid){
      .side = side, .cells_a_unit = (float)side / TARO_PAGE_WIDTH, .heads = heads, .next = heads + cells};
}

// The column of an x, or the row of a y. What is off the page belongs to the cells round its edge.
FB_INLINE int taro_grid_line(const taro_grid *grid, float place) {
  const float line = place * grid->cells_a_unit;
  return (int)fb_minf(line > 0 ? line : 0, (float)(grid->side - 1));
}

FB_INLINE int taro_cell_of(const taro_grid *grid, const taro_bead *bead) {
  return taro_grid_line(grid, bead->y) * grid->side + taro_grid_line(grid, bead->x);
}

FB_INLINE void taro_grid_add(const taro_grid *grid, int cell, uint32_t index) {
  grid->next[index] = grid->heads[cell];
  grid->heads[cell] = index + 1;
}

// Columns and rows, with both ends included.
typedef struct {
  int left, right;
  int top, bottom;
} taro_cells;

FB_INLINE taro_cells taro_cells_round(const taro_grid *grid, const taro_bead *bead, float reach) {
  return (taro_cells){
      .left = taro_grid_line(grid, bead->x - reach),
      .right = taro_grid_line(grid, bead->x + reach),
      .top = taro_grid_line(grid, bead->y - reach),
      .bottom = taro_grid_line(grid, bead->y + reach),
  };
}

typedef void taro_visitor(void *context, uint32_t found);

// Visits every bead whose centre is within `reach` of this one's, and some that are further.
FB_INLINE void taro_grid_visit(const taro_grid *grid, const taro_bead *bead, float reach, taro_visitor *visit,
                               void *context) {
  const taro_cells cells = taro_cells_round(grid, bead, reach);

  for (int row = cells.top; row <= cells.bottom; row++) {
    const uint32_t *heads = grid->heads + (ptrdiff_t)row * grid->side;
    for (int column = cells.left; column <= cells.right; column++)
      for (uint32_t link = heads[column]; link; link = grid->next[link - 1]) visit(context, link - 1);
  }
}
