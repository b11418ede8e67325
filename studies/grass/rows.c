#include "studies/grass/rows.h"

#include "studies/grass/recording.h"

void grass_blades(fb_run *run, fb_table *table) {
  const fb_moment start = fb_at(run, 0);
  const grass_params *params = start.params;
  const grass_state *state = start.state;

  for (int index = 0; index < params->blades; index++) {
    const grass_blade blade = grass_blade_at(&start, index);
    const grass_blade_row row = {
        .x = grass_x(blade),
        .z = grass_z(blade),
        .length = grass_length(blade),
        .stiffness = grass_length(blade) / blade.pack->give[blade.lane],
        .lean = grass_lean(blade),
        .tracked = index == state->tracked,
    };
    fb_add_row(table, row);
  }
}

constexpr int MOST_STRIPS = 9 * GRASS_ROWS;

// The field's depth is cut into equal strips. This counts those in which something grows.
static int grown_strips(fb_values depths, int strips) {
  bool grown[MOST_STRIPS] = {0};
  for (size_t i = 0; i < depths.count; i++) {
    const double share = depths.at[i] / (GRASS_ROWS * GRASS_ROW_PITCH);
    const int strip = (int)fb_clamp(share * strips, 0, strips - 1);
    grown[strip] = true;
  }

  int count = 0;
  for (int strip = 0; strip < strips; strip++) count += grown[strip];
  return count;
}

void grass_measure_planting(fb_run *run, grass_planting_results *found) {
  // Nothing here needs the run to be stepped.
  fb_run *planted = fb_with(run, "duration=0");
  const fb_moment start = fb_at(planted, 0);
  const grass_state *state = start.state;
  found->tracked_length = grass_length(grass_tracked(&start));
  found->felt_gravity = state->design.weight / state->design.mass;

  const fb_values lengths = fb_column(planted, "blades", "length");
  found->shortest = fb_least(lengths);
  found->tallest = fb_most(lengths);

  const fb_values depths = fb_column(planted, "blades", "z");
  found->rows = grown_strips(depths, GRASS_ROWS);
  found->bare_depth = 1 - (double)grown_strips(depths, MOST_STRIPS) / MOST_STRIPS;
}

// The settled tips of the nearest row, from left to right.
typedef struct {
  fb_values *tips;
  size_t count;
} nearest_row;

static nearest_row read_nearest_row(fb_run *run) {
  const fb_trace trace = fb_trace_of(run, "tips");
  const grass_columns columns = grass_columns_of_row(fb_params(run), GRASS_NEAREST_ROW);

  fb_values *tips = fb_alloc(run, columns.count, sizeof *tips);
  for (size_t i = 0; i < columns.count; i++) tips[i] = fb_trace_column(run, trace, columns.first + i, GRASS_WARM_UP);
  return (nearest_row){.tips = tips, .count = columns.count};
}

// Each blade is scaled by its own swing, so that short ones show beside tall ones.
void grass_row_map(fb_run *run, fb_table *table) {
  const nearest_row nearest = read_nearest_row(run);
  if (nearest.count == 0) return;

  for (size_t i = 0; i < nearest.count; i++) {
    const fb_values tip = nearest.tips[i];
    nearest.tips[i] = fb_scaled(run, tip, 1 / fb_sd(tip), -fb_mean(tip) / fb_sd(tip));
  }

  const fb_trace trace = fb_trace_of(run, "tips");
  const size_t last = grass_rows_in(trace, GRASS_MAP_TIME);
  for (size_t k = 0; k <= last && k < nearest.tips[0].count; k++)
    for (size_t i = 0; i < nearest.count; i++) {
      const double t = GRASS_WARM_UP + (double)k * trace.interval;
      const double score = grass_for_map(nearest.tips[i].at[k]);
      fb_add_row(table, (grass_row_map_row){.blade = (double)i + 1, .t = t, .score = score});
    }
}

static double spread_of(const float *tips, size_t count) {
  if (count < 2) return NAN;

  double mean = 0;
  for (size_t i = 0; i < count; i++) mean += tips[i];
  mean /= (double)count;

  double squares = 0;
  for (size_t i = 0; i < count; i++) squares += (tips[i] - mean) * (tips[i] - mean);
  return sqrt(squares / (double)(count - 1));
}

void grass_row_spreads(fb_run *run, fb_table *table) {
  const grass_params *params = fb_params(run);
  const fb_trace trace = fb_trace_of(run, "tips");

  for (size_t k = grass_rows_in(trace, GRASS_WARM_UP); k < trace.rows; k++) {
    const float *tips = trace.at + k * trace.width;
    double sum = 0;
    for (int row = 0; row < GRASS_ROWS; row++) {
      const grass_columns columns = grass_columns_of_row(params, row);
      sum += spread_of(tips + columns.first, columns.count);
    }
    fb_add_row(table, (grass_spread_row){.t = (double)k * trace.interval, .spread = sum / GRASS_ROWS});
  }
}

void grass_measure_rows(fb_run *run, grass_row_results *found) {
  found->row_spread = fb_mean(fb_column(run, "row_spreads", "spread"));

  const nearest_row nearest = read_nearest_row(run);
  if (nearest.count < 2) return;

  double sum = 0;
  for (size_t i = 1; i < nearest.count; i++) sum += fb_pearson(nearest.tips[i - 1], nearest.tips[i]);
  found->row_coherence = sum / (double)(nearest.count - 1);
}
