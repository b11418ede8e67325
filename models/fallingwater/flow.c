#include "models/fallingwater/flow.h"

#include "models/fallingwater/pattern.glsl"

FB_PARAM_ROWS(flow_param_rows, flow_params, FLOW_PARAMS);

#define WALL_HEIGHT 1e4f  // m
#define THINNEST 1e-4f    // m: a thinner film does not flow
#define SPOUT_RADIUS 0.8  // m: the water is poured evenly this far round the corner
#define COURANT_LIMIT 0.5 // of a cell that a wave may cross in one step; the scheme is stable up to 0.707

enum { PUSHED_S, PUSHED_T, AFFORDED, SCRATCH_FIELDS };

size_t flow_size(const flow_params *params) {
  return FLOW_FIELDS * (size_t)flow_field_length(params->cells) * sizeof(float);
}

size_t flow_scratch_size(const flow_params *params) {
  return SCRATCH_FIELDS * (size_t)flow_field_length(params->cells) * sizeof(float);
}

static float *field_of(float *block, int cells, int field) {
  return block + (ptrdiff_t)field * flow_field_length(cells);
}

void flow_lay_ground(float *flow, const flow_params *params, const surface_params *surface) {
  const int cells = params->cells;
  float *ground = field_of(flow, cells, FLOW_GROUND);
  for (int i = 0; i < flow_field_length(cells); i++) ground[i] = WALL_HEIGHT;

  surface_batch batch;
  for (int row = 0; row < cells; row++) {
    const surface_line line = {.count = cells,
                               .s = surface_cell_centre(0, cells),
                               .t = surface_cell_centre(row, cells),
                               .step_s = surface_cell_width(cells)};
    surface_sample_line(surface, line, &batch);
    memcpy(ground + flow_index(cells, 0, row), batch.z, (size_t)cells * sizeof(float));
  }
}

// What is the same for every cell in one step.
typedef struct {
  int first, end; // the cells, with the walls between their rows
  int stride;
  float pull;   // gravity times the step, over a cell's width
  float drag;   // the drag coefficient times the step
  float travel; // the step over a cell's width
  float time;   // at the step's end
} flow_step;

// The depth of water that can pass between two cells: the higher level less the higher ground.
FB_INLINE float depth_between(const float *ground, const float *depth, int here, int next) {
  const float level = fb_maxf(ground[here] + depth[here], ground[next] + depth[next]);
  return level - fb_maxf(ground[here], ground[next]);
}

// A discharge after the slope of the water's surface has pushed on it. It pushes on the cells' mean depth, which
// conserves momentum across a front. On the deeper one's, a front would run faster along the grid than across it.
FB_INLINE float pushed(flow_step step, const float *ground, const float *depth, int here, int next, float discharge) {
  const float passing = depth_between(ground, depth, here, next);
  const float fall = (ground[here] + depth[here]) - (ground[next] + depth[next]);
  const float pushed_depth = fb_minf(0.5f * (depth[here] + depth[next]), passing);
  return passing > THINNEST ? discharge + step.pull * pushed_depth * fall : 0;
}

FB_VECTORISED void flow_push_kernel(flow_step step, const float *restrict ground, const float *restrict depth,
                                    const float *restrict discharge, int way, float *restrict result) {
  for (int i = step.first; i < step.end; i++) result[i] = pushed(step, ground, depth, i, i + way, discharge[i]);
}

// The drag is taken at the step's end, so that it can stop a thin film but never reverse it: q + k |q| q = pushed,
// where k is the drag over the depth squared and |q| includes the flow across this one.
FB_VECTORISED void flow_drag_kernel(flow_step step, const float *restrict ground, const float *restrict depth,
                                    const float *restrict along, const float *restrict across, int way, int sideways,
                                    float *restrict discharge) {
  for (int i = step.first; i < step.end; i++) {
    const float passing = fb_maxf(depth_between(ground, depth, i, i + way), THINNEST);
    const float aside = 0.25f * (across[i] + across[i - sideways] + across[i + way] + across[i + way - sideways]);
    const float resisted = 4 * step.drag * length_of(along[i], aside);
    discharge[i] = 2 * passing * along[i] / (passing + sqrtf(passing * passing + resisted));
  }
}

// The share of its outflows that each cell holds the water for.
FB_VECTORISED void flow_afford_kernel(flow_step step, const float *restrict depth, const float *restrict along_s,
                                      const float *restrict along_t, float *restrict afforded) {
  for (int i = step.first; i < step.end; i++) {
    const float out_s = fb_maxf(along_s[i], 0) - fb_minf(along_s[i - 1], 0);
    const float out_t = fb_maxf(along_t[i], 0) - fb_minf(along_t[i - step.stride], 0);
    const float leaving = step.travel * (out_s + out_t);
    afforded[i] = leaving > depth[i] ? depth[i] / leaving : 1;
  }
}

FB_VECTORISED void flow_ration_kernel(flow_step step, const float *restrict afforded, int way,
                                      float *restrict discharge) {
  for (int i = step.first; i < step.end; i++) {
    const float here = afforded[i];
    const float next = afforded[i + way];
    discharge[i] *= discharge[i] > 0 ? here : next;
  }
}

FB_VECTORISED void flow_move_kernel(flow_step step, const float *restrict along_s, const float *restrict along_t,
                                    float *restrict depth, float *restrict first_wet) {
  for (int i = step.first; i < step.end; i++) {
    const float gained = (along_s[i - 1] - along_s[i]) + (along_t[i - step.stride] - along_t[i]);
    depth[i] = fb_maxf(depth[i] + step.travel * gained, 0);

    const float if_new = depth[i] > WATER_WET_DEPTH ? step.time : 0;
    first_wet[i] = first_wet[i] > 0 ? first_wet[i] : if_new;
  }
}

// Floats that are not negative are in the order of their bits, and a maximum of integers vectorises.
FB_VECTORISED float flow_deepest_kernel(const float *depth, int count) {
  uint32_t deepest = 0;
  for (int i = 0; i < count; i++) {
    const uint32_t bits = fb_to_bitsf(fabsf(depth[i]));
    deepest = bits > deepest ? bits : deepest;
  }
  return fb_from_bitsf(deepest);
}

// How many cells of a row lie under the spout.
static int spout_width(int cells, int row) {
  const double radius = SPOUT_RADIUS / surface_cell_width(cells);
  const double squared = radius * radius - (row + 0.5) * (row + 0.5);
  return squared > 0 ? (int)(sqrt(squared) + 0.5) : 0;
}

static void pour(float *depth, const flow_params *params, double time, double dt) {
  const int cells = params->cells;
  const double volume = fb_min(params->inflow * dt, params->volume - params->inflow * time);
  if (volume <= 0) return;

  int under_spout = 0;
  for (int row = 0; spout_width(cells, row); row++) under_spout += spout_width(cells, row);

  const double width = surface_cell_width(cells);
  const float rise = (float)(volume / (under_spout * width * width));
  for (int row = 0; spout_width(cells, row); row++) {
    const int columns = spout_width(cells, row);
    for (int column = 0; column < columns; column++) depth[flow_index(cells, column, row)] += rise;
  }
}

static void take_step(float *flow, float *scratch, const flow_params *params, double time, double dt) {
  const int cells = params->cells;
  const double width = surface_cell_width(cells);
  const flow_step step = {.first = flow_index(cells, 0, 0),
                          .end = flow_index(cells, cells, cells - 1),
                          .stride = flow_stride(cells),
                          .pull = (float)(params->gravity * dt / width),
                          .drag = (float)(params->drag * dt),
                          .travel = (float)(dt / width),
                          .time = (float)(time + dt)};

  const float *ground = field_of(flow, cells, FLOW_GROUND);
  float *depth = field_of(flow, cells, FLOW_DEPTH);
  float *along_s = field_of(flow, cells, FLOW_ALONG_S);
  float *along_t = field_of(flow, cells, FLOW_ALONG_T);
  float *pushed_s = field_of(scratch, cells, PUSHED_S);
  float *pushed_t = field_of(scratch, cells, PUSHED_T);
  float *afforded = field_of(scratch, cells, AFFORDED);

  pour(depth, params, time, dt);

  flow_push_kernel(step, ground, depth, along_s, 1, pushed_s);
  flow_push_kernel(step, ground, depth, along_t, step.stride, pushed_t);
  flow_drag_kernel(step, ground, depth, pushed_s, pushed_t, 1, step.stride, along_s);
  flow_drag_kernel(step, ground, depth, pushed_t, pushed_s, step.stride, 1, along_t);

  flow_afford_kernel(step, depth, along_s, along_t, afforded);
  flow_ration_kernel(step, afforded, 1, along_s);
  flow_ration_kernel(step, afforded, step.stride, along_t);
  flow_move_kernel(step, along_s, along_t, depth, field_of(flow, cells, FLOW_FIRST_WET));
}

bool flow_advance(float *flow, float *scratch, const flow_params *params, double time, double dt) {
  const int cells = params->cells;
  const float deepest = flow_deepest_kernel(field_of(flow, cells, FLOW_DEPTH), flow_field_length(cells));
  if (!(deepest < WALL_HEIGHT)) return false;

  // Waves are fastest in the deepest water, which the spout may be about to deepen.
  const double spout_rise = params->inflow * dt / (FB_PI / 4 * SPOUT_RADIUS * SPOUT_RADIUS);
  const double wave_speed = sqrt(params->gravity * (deepest + spout_rise));
  const int steps = 1 + (int)(wave_speed * dt / (COURANT_LIMIT * surface_cell_width(cells)));

  memset(scratch, 0, flow_scratch_size(params)); // for the rows of wall, which are read and never written
  for (int i = 0; i < steps; i++) take_step(flow, scratch, params, time + i * dt / steps, dt / steps);
  return true;
}

double flow_speed(const float *flow, int cells, int column, int row) {
  const float depth = flow_at(flow, cells, FLOW_DEPTH, column, row);
  const float s = flow_at(flow, cells, FLOW_ALONG_S, column - 1, row) + flow_at(flow, cells, FLOW_ALONG_S, column, row);
  const float t = flow_at(flow, cells, FLOW_ALONG_T, column, row - 1) + flow_at(flow, cells, FLOW_ALONG_T, column, row);
  return 0.5f * length_of(s, t) / fb_maxf(depth, WATER_WET_DEPTH);
}

double flow_wet_share(const float *flow, int cells) {
  int wet = 0;
  for (int row = 0; row < cells; row++)
    for (int column = 0; column < cells; column++)
      wet += flow_at(flow, cells, FLOW_DEPTH, column, row) > WATER_WET_DEPTH;
  return (double)wet / (cells * cells);
}
