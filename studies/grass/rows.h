// How the blades of a row stand and move together.
#pragma once

#include "kit/fieldbook.h"

#define GRASS_ROW_RESULTS(R)                                                     \
  R(row_coherence, "", "mean correlation between neighbours in the nearest row") \
  R(row_spread, "rad", "mean standard deviation of the tips within a row")
FB_RESULTS(grass_row_results, GRASS_ROW_RESULTS, grass_measure_rows);

#define GRASS_PLANTING_RESULTS(R)                           \
  R(rows, "", "rows of the field that hold a blade")        \
  R(shortest, "m", "length of the shortest blade")          \
  R(tallest, "m", "length of the tallest blade")            \
  R(tracked_length, "m", "length of the tracked blade")     \
  R(felt_gravity, "m/s²", "a blade's weight over its mass") \
  R(bare_depth, "", "share of the field's depth with no roots")
FB_RESULTS(grass_planting_results, GRASS_PLANTING_RESULTS, grass_measure_planting);

#define GRASS_BLADE_COLUMNS(C) C(x, "m") C(z, "m") C(length, "m") C(stiffness, "") C(lean, "rad") C(tracked, "")
FB_COLUMNS(grass_blade_row, GRASS_BLADE_COLUMNS);
void grass_blades(fb_run *run, fb_table *table);

#define GRASS_ROW_MAP_COLUMNS(C) C(blade, "") C(t, "s") C(score, "")
FB_COLUMNS(grass_row_map_row, GRASS_ROW_MAP_COLUMNS);
void grass_row_map(fb_run *run, fb_table *table);

#define GRASS_SPREAD_COLUMNS(C) C(t, "s") C(spread, "rad")
FB_COLUMNS(grass_spread_row, GRASS_SPREAD_COLUMNS);
void grass_row_spreads(fb_run *run, fb_table *table);
