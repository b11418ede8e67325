// The questions: what is recorded, what is measured, and against which control.
#include "figures/NAME.h"
#include "models/NAME.h"

static double angle(const fb_moment *now) { return ((const pendulum *)now->state)->angle; }

// The mean time between downward passes through zero; undefined if there are not two.
static double period(fb_run *run) {
  const fb_values times = fb_crossings(run, "angle", 0, FB_FALLING);
  return times.count > 1 ? (fb_most(times) - fb_least(times)) / (double)(times.count - 1) : NAN;
}

static double sweep(fb_run *run) { return fb_most(fb_series(run, "angle")) - fb_least(fb_series(run, "angle")); }

const fb_study NAME_study = {
    .name = "NAME",
    .summary = "A damped pendulum",
    .model = &pendulum_model,
    .duration = 12,
    .controls = (const fb_control[]){{"dynamics-off", "dynamics=off", "hold the bob where it starts"}, {0}},
    .series = (const fb_series_def[]){{"angle", "rad", "from the vertical", angle, FB_RUST}, {0}},
    .measures = (const fb_measure_def[]){{"period", "s", "mean time of a swing", period},
                                         {"sweep", "rad", "whole angle that it covers", sweep},
                                         {0}},
    .headline = "period, sweep",
    .figures = pendulum_figures,
    .scene = &pendulum_scene,
    .keys = (const fb_key[]){{"G", "push the bob", .action = "push"},
                             {"D", "toggle the dynamics", .control = "dynamics-off"},
                             {0}},
};
