#include "studies/grass/drag.h"

#include "studies/grass/recording.h"

// One segment at each tick after the warm-up.
typedef struct {
  fb_values drag;  // N, as the step applied it
  fb_values still; // N: what the same air would have put on the segment held still
  fb_values own;   // m/s: the segment's own speed, in the direction of both
} segment_history;

static segment_history read_segment(fb_run *run, size_t segment) {
  const grass_params *params = fb_params(run);
  const double link = fb_measure(run, "tracked_length") / params->blade.segments;

  const fb_values air = fb_trace_column(run, fb_trace_of(run, "air_speeds"), segment, GRASS_WARM_UP);
  double *still = fb_alloc(run, air.count, sizeof *still);
  for (size_t i = 0; i < air.count; i++) still[i] = params->blade.drag * link * fabs(air.at[i]) * air.at[i];

  return (segment_history){
      .drag = fb_trace_column(run, fb_trace_of(run, "drags"), segment, GRASS_WARM_UP),
      .still = {.at = still, .count = air.count},
      .own = fb_trace_column(run, fb_trace_of(run, "own_speeds"), segment, GRASS_WARM_UP),
  };
}

enum { AGAINST_WIND = -1, WITH_WIND = 1 };

// The drag over a still segment's, while the segment moves that way.
static double drag_ratio(segment_history segment, int way) {
  double applied = 0;
  double still = 0;

  for (size_t i = 0; i < segment.drag.count; i++) {
    const double downwind = copysign(1, segment.still.at[i]);
    if (way * downwind * segment.own.at[i] <= 0) continue;

    applied += downwind * segment.drag.at[i];
    still += downwind * segment.still.at[i];
  }
  return still > 0 ? applied / still : NAN;
}

void grass_drag_profile(fb_run *run, fb_table *table) {
  const grass_params *params = fb_params(run);

  for (size_t j = 0; j < (size_t)params->blade.segments; j++) {
    const segment_history segment = read_segment(run, j);
    const grass_drag_row row = {
        .segment = (double)j + 1,
        .drag = 1000 * fb_mean(segment.drag),
        .with_wind = drag_ratio(segment, WITH_WIND),
        .against_wind = drag_ratio(segment, AGAINST_WIND),
    };
    fb_add_row(table, row);
  }
}

void grass_measure_drag(fb_run *run, grass_drag_results *found) {
  const fb_values drag = fb_column(run, "drag_profile", "drag");
  const size_t last = drag.count - 1;
  found->drag_with_wind = fb_column(run, "drag_profile", "with_wind").at[last];
  found->drag_against_wind = fb_column(run, "drag_profile", "against_wind").at[last];

  size_t most = 0;
  for (size_t j = 1; j <= last; j++)
    if (drag.at[j] > drag.at[most]) most = j;

  if (drag.at[most] > 0) found->most_dragged = (double)most + 1;
  if (drag.at[0] > 0) found->drag_growth = drag.at[last] / drag.at[0];
}

// In joules: the work done against the part of the drag that the segment's own motion causes.
static double lost_to_air(fb_run *run, size_t j) {
  const segment_history segment = read_segment(run, j);

  double energy = 0;
  for (size_t i = 0; i < segment.drag.count; i++) {
    const double brake = segment.still.at[i] - segment.drag.at[i];
    energy += brake * segment.own.at[i] * fb_dt(run);
  }
  return energy;
}

// In joules: the work done against the joint's own friction.
static double lost_in_joint(fb_run *run, size_t j) {
  const fb_moment start = fb_at(run, 0);
  const grass_state *state = start.state;
  const grass_blade blade = grass_tracked(&start);
  const double stiffness = 1 / (state->design.compliance[j] * blade.pack->give[blade.lane]);
  const double frequency = state->design.frequency * blade.pack->pace[blade.lane];
  const double friction = 2 * state->design.damping * stiffness / frequency;

  const fb_values bend = fb_trace_column(run, fb_trace_of(run, "bends"), j, GRASS_WARM_UP);
  double energy = 0;
  for (size_t i = 1; i < bend.count; i++) {
    const double rate = (bend.at[i] - bend.at[i - 1]) / fb_dt(run);
    energy += friction * rate * rate * fb_dt(run);
  }
  return energy;
}

void grass_measure_losses(fb_run *run, grass_loss_results *found) {
  const grass_params *params = fb_params(run);
  if (params->dynamics != GRASS_DYNAMIC && params->dynamics != GRASS_MASSLESS) return;

  double air = 0;
  double joints = 0;
  for (size_t j = 0; j < (size_t)params->blade.segments; j++) {
    air += lost_to_air(run, j);
    joints += lost_in_joint(run, j);
  }
  if (air + joints > 0) found->air_share = air / (air + joints);
}
