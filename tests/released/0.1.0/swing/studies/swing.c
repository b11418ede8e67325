// The questions: what is recorded, what is measured, and against which control.
#include "figures/swing.h"
#include "models/swing.h"

static double angle(const fb_moment *now) { return ((const pendulum *)now->state)->angle; }

// The mean time between downward passes through zero; undefined if there are not two.
static double period(fb_run *run) {
  const fb_values times = fb_crossings(run, "angle", 0, FB_FALLING);
  return times.count > 1 ? (fb_most(times) - fb_least(times)) / (double)(times.count - 1) : NAN;
}

static double sweep(fb_run *run) { return fb_most(fb_series(run, "angle")) - fb_least(fb_series(run, "angle")); }

static double last_reach(fb_run *run) { return fb_most(fb_series_between(run, "angle", 9, 12)); }

static double misfit(fb_run *run) {
  return fb_rms_distance(fb_series(run, "t"), fb_series(run, "angle"), fb_column(run, "measured", "t"),
                         fb_column(run, "measured", "angle"));
}

const fb_study swing_study = {
    .name = "swing",
    .tables = (const fb_table_def[]){{"measured", "t (s), angle (rad), error (rad)", "from film", .csv = "measured.csv"}, {0}},
    .summary = "A damped pendulum",
    .model = &pendulum_model,
    .duration = 12,
    .controls = (const fb_control[]){{"dynamics-off", "dynamics=off", "hold the bob where it starts"},
                                     {"frictionless", "friction=0", "lose no energy"},
                                     {0}},
    .series = (const fb_series_def[]){{"angle", "rad", "from the vertical", angle, FB_RUST}, {0}},
    .measures = (const fb_measure_def[]){{"period", "s", "mean time of a swing", period},
                                         {"misfit", "rad", "RMS distance from the film", misfit},
                                         {"last_reach", "rad", "how far it swings at the end", last_reach},
                                         {"sweep", "rad", "whole angle that it covers", sweep},
                                         {0}},
    .headline = "period, sweep",
    .figures = pendulum_figures,
    .scene = &pendulum_scene,
    .keys = (const fb_key[]){{"G", "push the bob", .action = "push"},
                             {"D", "toggle the dynamics", .control = "dynamics-off"},
                             {0}},
};
