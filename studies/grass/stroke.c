#include "studies/grass/stroke.h"

#include "studies/grass/recording.h"

#define STROKE_START 4.0 // s
#define STROKE_END 5.0   // s: when the pointer leaves

constexpr int FRAMES = 48;
constexpr int FRAME_RATE = 60;

// From left to right through the middle of the view, rising a little, as a window would sample it.
void grass_stroke_script(fb_script *script) {
  for (int frame = 0; frame <= FRAMES; frame++) {
    const double t = STROKE_START + (double)frame / FRAME_RATE;
    const double share = fb_smoothstep(0, FRAMES, frame);
    fb_script_pointer(script, t, fb_mix(-1.6, 1.6, share), fb_mix(0.8, 1.4, share));
  }
  fb_script_leave(script, STROKE_END);
}

static double greatest_gap(fb_run *one, fb_run *other, const char *series) {
  const fb_values a = fb_series(one, series);
  const fb_values b = fb_series(other, series);

  double gap = 0;
  for (size_t i = 0; i < a.count; i++) gap = fmax(gap, fabs(a.at[i] - b.at[i]));
  return gap;
}

// Against the same stroke with the pointer's hold on the air taken away.
void grass_measure_stroke(fb_run *run, grass_stroke_results *found) {
  fb_run *stroked = fb_with(run, "stroke");
  fb_run *idle = fb_with(stroked, "stir=0");

  found->stroke_tip = greatest_gap(stroked, idle, "tip");
  found->stroke_leaves = greatest_gap(stroked, idle, "leaf_speed");
}

void grass_measure_leaves(fb_run *run, grass_leaf_results *found) {
  found->mean_leaf_speed = fb_mean(grass_settled(run, "leaf_speed"));
}
