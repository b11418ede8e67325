// Experiments on one bead and on two: the slope that frees it, the neck between them, and their merge.
#include "figures/ticks.h"
#include "studies/taro/questions.h"

#define TILT_GROWTH 1.002f // a tick
#define NECK_RADIUS 20.0f

// A bead is set at the bottom of the cup, where the leaf is level, and the leaf is tilted until the bead moves.
static double release_slope(fb_run *run, float radius) {
  taro_state *state = fb_alloc(run, 1, sizeof *state + sizeof(taro_bead));
  void *scratch = fb_alloc(run, 1, taro_water_scratch(1));
  const taro_params *params = taro_params_of(run);

  taro_land(state, (taro_bead){.x = TARO_JOIN_X, .y = TARO_JOIN_Y, .radius = radius});
  state->leaf.tilt.x = 0.005f;
  while (state->leaf.tilt.x < 5) {
    taro_water_step(state, params, scratch, (float)fb_dt(run));
    if (taro_nonzero(state->beads[0].velocity)) return state->leaf.tilt.x;
    state->leaf.tilt.x *= TILT_GROWTH;
  }
  return NAN;
}

void taro_release(fb_run *run, fb_table *table) {
  for (int i = 0; i <= 10; i++) {
    const double radius = 2 * pow(2, i / 2.0);
    const double slope = release_slope(run, (float)radius);
    fb_add_row(table, (taro_release_row){.radius = radius, .slope = slope});
  }
}

void taro_find_release_law(fb_run *run, taro_release_law *found) {
  const fb_line_fit fit = fb_fit_power(fb_column(run, "release", "radius"), fb_column(run, "release", "slope"));

  found->release_exponent = fit.slope;
  found->release_scale = exp(fit.intercept);
}

static double distance_to_water(const taro_bead *beads, size_t count, double x, double y) {
  taro_field field = {0};

  for (size_t i = 0; i < count; i++)
    field = taro_field_join(field, taro_field_of(taro_level_blob(&beads[i]), (float)x, (float)y));
  return taro_field_distance(field);
}

// Midway between two equal beads, and so far off the line that joins them.
static double distance_in_gap(double gap, double off) {
  const float x = NECK_RADIUS + (float)gap / 2;
  const taro_bead pair[] = {{.x = -x, .radius = NECK_RADIUS}, {.x = x, .radius = NECK_RADIUS}};

  return distance_to_water(pair, FB_COUNT(pair), 0, off);
}

static double across_neck(double off, void *gap) { return distance_in_gap(*(double *)gap, off); }

static double along_gaps(double gap, void *unused) {
  (void)unused;
  return distance_in_gap(gap, 0);
}

static double neck_width(double gap) {
  if (distance_in_gap(gap, 0) > 0) return 0;
  return 2 * fb_find_root(across_neck, &gap, 0, 2 * NECK_RADIUS, 1e-6);
}

void taro_necks(fb_run *run, fb_table *table) {
  (void)run;
  for (int step = -24; step <= 12; step++) {
    const double gap = step / 2.0;
    fb_add_row(table, (taro_neck_row){.gap = gap, .width = neck_width(gap)});
  }
}

void taro_find_neck(fb_run *run, taro_neck *found) {
  (void)run;
  found->neck_radius = NECK_RADIUS;
  found->blend_width = taro_blend_width(NECK_RADIUS);
  found->bridge_gap = fb_find_root(along_gaps, NULL, 0, NECK_RADIUS, 1e-6);
  found->touching_neck = neck_width(0);
}

// Minus infinity once the pair is one bead.
static double gap_at(fb_run *pair, int64_t tick) {
  const taro_state *state = taro_state_at(pair, count_seconds(pair, (double)tick));
  if (state->count < 2) return -INFINITY;

  const taro_bead *a = &state->beads[0];
  const taro_bead *b = &state->beads[1];
  return taro_length(a->x - b->x, a->y - b->y) - a->radius - b->radius;
}

static int64_t first_tick_within(fb_run *pair, double gap) {
  const int64_t last = count_ticks(pair, fb_duration(pair));
  int64_t tick = 0;

  while (tick < last && gap_at(pair, tick) > gap) tick++;
  return tick;
}

void taro_find_merging(fb_run *run, taro_merging *found) {
  fb_run *pair = fb_with(run, "pair");
  if (taro_last(fb_series(pair, "beads")) != 1) return;

  const int64_t touch = first_tick_within(pair, 0);
  const int64_t joined = first_tick_within(pair, -INFINITY);
  found->touch_time = count_seconds(pair, (double)touch);
  found->merge_time = count_seconds(pair, (double)(joined - touch));
  found->merged_radius = taro_last(fb_series(pair, "pool")) / taro_params_of(pair)->pair;
}

// Apart, bridged, pulling together, newly one, at the far side of the wobble, and settled. A pair that never
// merges is seen at even intervals instead.
void taro_merge_frames(fb_run *run, fb_table *table) {
  fb_run *pair = fb_with(run, "pair");
  const bool merges = isfinite(fb_measure(run, "merge_time"));
  const int64_t joined = first_tick_within(pair, -INFINITY);
  const int64_t ticks[] = {
      first_tick_within(pair, 9),        first_tick_within(pair, 0.5),    first_tick_within(pair, -9), joined,
      joined + count_ticks(pair, 0.175), joined + count_ticks(pair, 1.5),
  };

  for (size_t i = 0; i < FB_COUNT(ticks); i++)
    fb_add_row(table, (taro_frame_row){.t = merges ? count_seconds(pair, (double)ticks[i]) : 0.25 * (double)i});
}

void taro_merge_slices(fb_run *run, fb_table *table) {
  fb_run *pair = fb_with(run, "pair");
  const fb_values times = fb_column(run, "merge_frames", "t");

  for (size_t frame = 0; frame < times.count; frame++) {
    const taro_state *state = taro_state_at(pair, times.at[frame]);
    for (int x = -60; x <= 60; x++) {
      const double distance =
          distance_to_water(state->beads, (size_t)state->count, TARO_JOIN_X + (double)x, TARO_JOIN_Y);
      fb_add_row(table, (taro_slice_row){.frame = (double)frame, .x = x, .distance = distance});
    }
  }
}
