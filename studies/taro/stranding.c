// What one shower leaves behind: beads that never reach the cup, and mist that nothing rolls through.
#include "studies/taro/questions.h"

#define CUP_RADIUS 120.0f   // units from the join: as far as a circle can reach and stay on the leaf
#define RESTING_SPEED 0.05f // units/s

// One shower on a leaf that stays level, and then dry weather up to this time.
static fb_run *one_shower(fb_run *run, double end) {
  return fb_with(taro_drops_alone(run), "stalk=rigid, lull=120, duration=%.0f", end);
}

// A bead can creep toward its resting place for ever, so rest is any speed too low to carry it anywhere.
static bool is_at_rest(const taro_state *state) {
  for (size_t i = 0; i < state->count; i++) {
    const taro_bead *bead = &state->beads[i];
    if (taro_length(bead->velocity.x, bead->velocity.y) > RESTING_SPEED || taro_wobbles(bead)) return false;
  }
  return true;
}

// Most showers settle in the first wait, and the rest are run again for longer. NULL if this one never does.
static const taro_state *resting_state(fb_run *run) {
  static const int waits[] = {9, 20, 100}; // s
  const int shower_end = (int)ceil(taro_params_of(run)->shower);
  int second = shower_end;

  for (size_t i = 0; i < FB_COUNT(waits); i++) {
    fb_run *shower = one_shower(run, shower_end + waits[i]);
    for (; second <= shower_end + waits[i]; second++) {
      const taro_state *state = taro_state_at(shower, second);
      if (is_at_rest(state)) return state;
    }
  }
  return NULL;
}

void taro_find_stranding(fb_run *run, taro_stranding *found) {
  const taro_state *state = resting_state(run);
  found->cup_radius = CUP_RADIUS;
  if (!state) return;

  double water = 0;
  double beads = 0;
  for (size_t i = 0; i < state->count; i++) {
    const taro_bead *bead = &state->beads[i];
    if (taro_length(bead->x - TARO_JOIN_X, bead->y - TARO_JOIN_Y) <= CUP_RADIUS) continue;

    water += bead->area;
    beads++;
  }

  found->resting_time = fb_seconds(state->clock);
  found->stranded_water = water / taro_total(state->landed);
  found->stranded_beads = beads / (double)state->landings.count;
}

void taro_resting(fb_run *run, fb_table *table) {
  const taro_state *state = resting_state(run);
  if (!state) return;

  for (size_t i = 0; i < state->count; i++) {
    const taro_bead *bead = &state->beads[i];
    fb_add_row(table, (taro_resting_row){.x = bead->x, .y = bead->y, .radius = bead->radius});
  }
}

static double mist_on(const taro_state *state) {
  double count = 0;
  for (size_t i = 0; i < state->count; i++) count += state->beads[i].drop == 0;
  return count;
}

// Undefined for a run that has no mist, or that ends before its second shower is due.
double taro_mist_swept(fb_run *run) {
  const taro_params *params = taro_params_of(run);
  const double cycle = params->shower + params->lull;
  if (!params->mist || fb_duration(run) < cycle) return NAN;

  return 1 - mist_on(taro_state_at(run, cycle)) / mist_on(taro_state_at(run, 0));
}
