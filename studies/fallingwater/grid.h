// Earliest times over a grid, for a front that must get to each cell from another.
#pragma once

#include "kit/fieldbook.h"

enum { GRID_MOST_STRIDE = 3 };

// The time at cell `to` by way of cell `from`, which the front reached at `time`, `cells` away on the chart.
typedef double grid_move(const void *context, double time, int from, int to, double cells);

typedef struct {
  int side;
  int stride; // the longest move along an axis; 0 for moves between cells that share a side
  grid_move *move;
  const void *context;
} grid_rules;

// Lowers `times`, which the caller owns and has set at the sources and to infinity elsewhere, until no move helps.
void grid_earliest(fb_run *run, grid_rules rules, double *times);
