// Sweeps the grid from each corner in turn, moving on only from cells whose time has fallen since their last visit.
#include "studies/fallingwater/grid.h"

#include <stdlib.h>

typedef struct {
  int across, up;
  double cells;
} offset;

typedef struct {
  grid_rules rules;
  offset offsets[(2 * GRID_MOST_STRIDE + 1) * (2 * GRID_MOST_STRIDE + 1)];
  int offset_count;
  double *times;
  bool *settled;
} search;

static int common_factor(int a, int b) {
  while (b) {
    const int rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

static void list_offsets(search *self) {
  const bool sides_only = self->rules.stride == 0;
  const int most = sides_only ? 1 : self->rules.stride;

  for (int up = -most; up <= most; up++)
    for (int across = -most; across <= most; across++) {
      if (sides_only && across && up) continue;
      if (common_factor(abs(across), abs(up)) != 1) continue; // a multiple of a shorter move adds no direction

      self->offsets[self->offset_count] = (offset){.across = across, .up = up, .cells = hypot(across, up)};
      self->offset_count++;
    }
}

static void move_on(const search *self, int i, int j) {
  const int side = self->rules.side;
  const int from = j * side + i;
  double *times = self->times;
  self->settled[from] = true;

  for (int k = 0; k < self->offset_count; k++) {
    const offset by = self->offsets[k];
    const int column = i + by.across;
    const int row = j + by.up;
    if (column < 0 || row < 0 || column >= side || row >= side) continue;

    const int to = row * side + column;
    if (times[to] <= times[from]) continue;

    const double time = self->rules.move(self->rules.context, times[from], from, to, by.cells);
    if (time >= times[to]) continue;

    times[to] = time;
    self->settled[to] = false;
  }
}

// Returns whether there was any cell to move on from.
static bool sweep_from(const search *self, int corner) {
  const int side = self->rules.side;
  bool moved = false;

  for (int row = 0; row < side; row++)
    for (int column = 0; column < side; column++) {
      const int i = corner & 1 ? side - 1 - column : column;
      const int j = corner & 2 ? side - 1 - row : row;
      if (self->settled[j * side + i] || isinf(self->times[j * side + i])) continue;

      move_on(self, i, j);
      moved = true;
    }
  return moved;
}

void grid_earliest(fb_run *run, grid_rules rules, double *times) {
  search self = {.rules = rules, .settled = fb_alloc(run, (size_t)rules.side * (size_t)rules.side, sizeof(bool))};
  self.times = times;
  list_offsets(&self);

  int corner = 0;
  while (sweep_from(&self, corner)) corner = (corner + 1) % 4;
}
