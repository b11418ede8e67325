#include "studies/grass/recording.h"

static double probe_wind(const fb_moment *now) { return grass_probe_wind(now); }
static double tracked_tip(const fb_moment *now) { return grass_tip(grass_tracked(now)); }

static double leaf_speed(const fb_moment *now) {
  const grass_state *state = now->state;
  double sum = 0;
  for (int i = 0; i < GRASS_LEAVES; i++) sum += state->leaves.carried_x[i];
  return sum / GRASS_LEAVES;
}

static double deepest_bend(const fb_moment *now) {
  const grass_state *state = now->state;
  return state->deepest_bend;
}

const fb_series_def grass_series[] = {
    {.name = "wind", .unit = "m/s", .help = "wind at the probe, 1 m up", .sample = probe_wind, .colour = FB_BLUE},
    {.name = "tip", .unit = "rad", .help = "lean of the tracked blade's tip", .sample = tracked_tip, .colour = FB_RUST},
    {.name = "leaf_speed", .unit = "m/s", .help = "mean speed of the loose leaves in the wind", .sample = leaf_speed},
    {.name = "bend", .unit = "rad", .help = "deepest bend of any joint in the field", .sample = deepest_bend},
    {0},
};

// The whole field. A large one is traced a pack at a time, with gaps between the packs.

enum { MOST_TRACED = 128 * BLADE_PACK };

// In blades, from the start of one traced pack to the start of the next.
static size_t pack_spacing(const grass_params *params) {
  const size_t packs = (size_t)(params->blades - 1) / MOST_TRACED + 1;
  return packs * BLADE_PACK;
}

// How many of the blades before this one are traced.
static size_t traced_before(const grass_params *params, int blade) {
  const size_t whole_packs = (size_t)blade / pack_spacing(params);
  const size_t beyond = (size_t)blade % pack_spacing(params);
  return whole_packs * BLADE_PACK + (beyond < BLADE_PACK ? beyond : BLADE_PACK);
}

static size_t traced_blades(const void *values) {
  const grass_params *params = values;
  return traced_before(params, params->blades);
}

grass_blade grass_traced(const fb_moment *now, size_t column) {
  const size_t index = column / BLADE_PACK * pack_spacing(now->params) + column % BLADE_PACK;
  return grass_blade_at(now, (int)index);
}

grass_columns grass_columns_of_row(const grass_params *params, int row) {
  const size_t first = traced_before(params, grass_row_start(params, row));
  const size_t end = traced_before(params, grass_row_start(params, row + 1));
  return (grass_columns){.first = first, .count = end - first};
}

// The last pack may have lanes to spare.
static void copy_lanes(float *row, size_t width, size_t first, const float *lanes) {
  const size_t left = width - first;
  memcpy(row + first, lanes, (left < BLADE_PACK ? left : BLADE_PACK) * sizeof *row);
}

static void sample_tips(const fb_moment *now, float *row) {
  const size_t width = traced_blades(now->params);

  for (size_t first = 0; first < width; first += BLADE_PACK) {
    const grass_blade blade = grass_traced(now, first);
    blade_lanes tips = {0};
    for (int j = 0; j < blade.segments; j++)
      for (int i = 0; i < BLADE_PACK; i++) tips[i] += blade.pack->joints[j].bend[i];

    copy_lanes(row, width, first, tips);
  }
}

static void sample_winds(const fb_moment *now, float *row) {
  const size_t width = traced_blades(now->params);
  for (size_t first = 0; first < width; first += BLADE_PACK)
    copy_lanes(row, width, first, grass_traced(now, first).pack->wind);
}

// A line through the wind.

constexpr int LINE_POINTS = 6 * WIND_BATCH;
#define LINE_STEP 0.125f // m

float grass_line_x(size_t column) { return LINE_STEP * ((float)column - LINE_POINTS / 2.0f); }

static size_t line_points(const void *params) {
  (void)params;
  return LINE_POINTS;
}

static void sample_line(const fb_moment *now, float *row) {
  const float z[LINE_POINTS] = {0};
  float x[LINE_POINTS];
  for (size_t i = 0; i < LINE_POINTS; i++) x[i] = grass_line_x(i);

  const wind_field wind = grass_wind(now);
  wind_sample(&wind, x, z, row, LINE_POINTS);
}

// Each segment of the tracked blade.

static size_t segments(const void *values) {
  const grass_params *params = values;
  return (size_t)params->blade.segments;
}

static void sample_bends(const fb_moment *now, float *row) {
  const grass_blade blade = grass_tracked(now);
  for (int j = 0; j < blade.segments; j++) row[j] = grass_bend(blade, j);
}

static void sample_drags(const fb_moment *now, float *row) {
  const grass_state *state = now->state;
  for (int j = 0; j < state->design.segments; j++) row[j] = state->forces[j].drag;
}

static void sample_air_speeds(const fb_moment *now, float *row) {
  const grass_state *state = now->state;
  for (int j = 0; j < state->design.segments; j++) row[j] = state->forces[j].air;
}

static void sample_own_speeds(const fb_moment *now, float *row) {
  const grass_state *state = now->state;
  for (int j = 0; j < state->design.segments; j++) row[j] = state->forces[j].own;
}

const fb_trace_def grass_traces[] = {
    {.name = "tips", .interval = GRASS_TRACE_INTERVAL, .width = traced_blades, .sample = sample_tips},
    {.name = "winds", .interval = GRASS_TRACE_INTERVAL, .width = traced_blades, .sample = sample_winds},
    {.name = "wind_line", .interval = GRASS_TRACE_INTERVAL, .width = line_points, .sample = sample_line},
    {.name = "bends", .every = 1, .width = segments, .sample = sample_bends},
    {.name = "drags", .every = 1, .width = segments, .sample = sample_drags},
    {.name = "air_speeds", .every = 1, .width = segments, .sample = sample_air_speeds},
    {.name = "own_speeds", .every = 1, .width = segments, .sample = sample_own_speeds},
    {0},
};
