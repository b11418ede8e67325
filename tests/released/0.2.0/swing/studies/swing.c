// The questions: what is recorded, what is measured, and against which control. Each list ends with {0}.
#include "figures/swing.h"
#include "models/swing.h"

static double angle(const fb_moment *now) { return ((const pendulum *)now->state)->angle; }

// The mean time between downward passes through zero; undefined if there are not two.
static double period(fb_run *run) {
  const fb_values times = fb_crossings(run, "angle", 0, FB_FALLING);
  if (times.count < 2) return NAN;

  return (fb_most(times) - fb_least(times)) / (double)(times.count - 1);
}

static double sweep(fb_run *run) { return fb_most(fb_series(run, "angle")) - fb_least(fb_series(run, "angle")); }

static const fb_measure_def measures[] = {
    {.name = "period", .unit = "s", .help = "mean time of a swing", .compute = period},
    {.name = "sweep", .unit = "rad", .help = "whole angle that it covers", .compute = sweep},
    {0},
};

static const fb_series_def series[] = {
    {.name = "angle", .unit = "rad", .help = "from the vertical", .sample = angle, .colour = FB_RUST},
    {0},
};

const fb_study swing_study = {
    .name = "swing",
    .summary = "A damped pendulum",
    .model = &pendulum_model,
    .duration = 12,
    .controls = (const fb_control[]){{.name = "dynamics-off", .settings = "dynamics=off", .help = "hold the bob"}, {0}},
    .series = series,
    .measures = measures,
    .headline = "period, sweep",
    .figures = pendulum_figures,
    .scene = &pendulum_scene,
};
