#include "studies/grass/chain.h"

#include "studies/grass/recording.h"

#define AT_REST 1e-4 // rad: the most that a tip at rest moves in the last quarter of a run

void grass_measure_tip(fb_run *run, grass_tip_results *found) {
  const fb_values tip = grass_settled(run, "tip");
  found->mean_tip = fb_mean(tip);
  found->tip_swing = fb_sd(tip);
  found->deepest_bend = fb_most(fb_series(run, "bend"));
}

// Longer and longer runs, until one ends at rest.
void grass_measure_steady(fb_run *run, grass_steady_results *found) {
  for (int seconds = 12; seconds <= 192; seconds *= 4) {
    fb_run *steady = fb_with(run, "gustiness=0, duration=%d", seconds);
    const fb_values end = fb_series_between(steady, "tip", 0.75 * seconds, INFINITY);

    if (fb_most(end) - fb_least(end) < AT_REST) {
      found->steady_tip = fb_mean(end);
      return;
    }
  }
}

static double share_clamped(fb_values bend, float clamp) {
  if (bend.count == 0) return NAN;

  double clamped = 0;
  for (size_t i = 0; i < bend.count; i++) clamped += fabs(bend.at[i]) >= clamp;
  return clamped / (double)bend.count;
}

void grass_joints(fb_run *run, fb_table *table) {
  const grass_params *params = fb_params(run);
  const fb_trace bends = fb_trace_of(run, "bends");

  for (size_t j = 0; j < bends.width; j++) {
    const fb_values bend = fb_trace_column(run, bends, j, GRASS_WARM_UP);
    const grass_joint_row row = {
        .joint = (double)j + 1,
        .bend = fb_mean(bend),
        .swing = fb_sd(bend),
        .clamped = 100 * share_clamped(bend, (float)params->blade.clamp),
    };
    fb_add_row(table, row);
  }
}

void grass_measure_joints(fb_run *run, grass_joint_results *found) {
  const fb_values swing = fb_column(run, "joints", "swing");
  const fb_values clamped = fb_column(run, "joints", "clamped");
  const size_t last = swing.count - 1;
  if (isnan(clamped.at[0])) return;

  if (swing.at[0] > 0) found->whip = swing.at[last] / swing.at[0];
  found->tip_clamp_time = clamped.at[last] / 100;
  found->next_clamp_time = clamped.at[last - 1] / 100;
  found->base_clamp_time = clamped.at[0] / 100;

  found->clamped_joints = 0;
  for (size_t j = 0; j <= last; j++) found->clamped_joints += clamped.at[j] > 0;
}
