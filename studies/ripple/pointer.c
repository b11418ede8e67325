// Experiments with a scripted pointer: one that hovers, and one that arrives, jumps and leaves.
#include "figures/ticks.h"
#include "studies/ripple/questions.h"

#define HOVER_X 0.27 // on the gap between two blobs
#define ARRIVAL 0.25 // s
#define JUMP 1.5
#define DEPARTURE 2.75

void ripple_hover_script(fb_script *script) { fb_script_pointer(script, 0, HOVER_X, 0); }

void ripple_visit_script(fb_script *script) {
  fb_script_pointer(script, ARRIVAL, -0.4, 0);
  fb_script_pointer(script, JUMP, 0.4, 0);
  fb_script_leave(script, DEPARTURE);
}

// Only the ticks at which the pointer is updated.
void ripple_follow(fb_run *run, fb_table *table) {
  const ripple_params *params = fb_params(run);
  fb_run *visited = fb_with(run, "visit");
  const fb_values t = fb_series(visited, "t");
  const fb_values strength = fb_series(visited, "strength");
  const fb_values x = fb_series(visited, "pointer_x");

  for (size_t frame = 0;; frame++) {
    const size_t tick = (size_t)count_ticks(run, (double)frame * ripple_get_frame_period(params));
    if (tick >= t.count) break;

    const bool arrived = t.at[tick] > ARRIVAL;
    fb_add_row(table,
               (ripple_follow_row){.t = t.at[tick], .strength = strength.at[tick], .x = arrived ? x.at[tick] : NAN});
  }
}

// How long after `from` the strength first crosses a level, between updates.
static double time_to_cross(fb_run *run, double from, double level) {
  const fb_values t = fb_column(run, "follow", "t");
  const fb_values strength = fb_column(run, "follow", "strength");

  for (size_t i = 1; i < t.count; i++) {
    const double share = (level - strength.at[i - 1]) / (strength.at[i] - strength.at[i - 1]);
    if (t.at[i] > from && share >= 0 && share <= 1) return fb_mix(t.at[i - 1], t.at[i], share) - from;
  }
  return NAN;
}

void ripple_find_easing(fb_run *run, ripple_easing *found) {
  const double held = fb_most(fb_column(run, "follow", "strength"));

  found->ease_time = time_to_cross(run, ARRIVAL, 1 - exp(-1));
  found->settle_time = time_to_cross(run, ARRIVAL, 0.95);
  found->heal_time = time_to_cross(run, DEPARTURE, held * exp(-1));
}

double ripple_rate_gap(fb_run *run) {
  const fb_values slow = fb_column(fb_with(run, "frame_ticks=2"), "follow", "strength");
  const fb_values fast = fb_column(fb_with(run, "frame_ticks=1"), "follow", "strength");
  double gap = 0;

  for (size_t i = 0; i < slow.count; i++) gap = fmax(gap, fabs(slow.at[i] - fast.at[2 * i]));
  return gap;
}

// Between two blooms, so that the pointer's push is the only warp, and late enough for it to have eased in.
double ripple_parting(fb_run *run) {
  const ripple_params *params = fb_params(run);
  const double blooms = ceil(20 * params->cursor_ease / params->bloom_sec);
  const ripple_shape shape = ripple_shape_at(ripple_lasting(fb_with(run, "hover"), blooms), blooms);

  if (ripple_field(shape, shape.pointer) > shape.threshold) return 0;
  return ripple_edge(shape, shape.pointer, 0, 1) + ripple_edge(shape, shape.pointer, FB_PI, 1);
}
