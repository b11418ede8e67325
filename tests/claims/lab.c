#include "tests/claims/lab.h"

#include "tests/pendulum/pendulum.h"

// Most of these are there only to be named. The model is Euler's method on d(amount)/dt = -decay * amount.
#define LAB_PARAMS(P)                                                      \
  P(NUMBER, decay, 1, 0, 10, "1/yr", FB_RESTART, "of the amount")          \
  P(CHOICE, flask, 0, "glass|steel", FB_RESTART, "steel doubles the peak") \
  P(NUMBER, pressure, 101325, -1e30, 1e30, "Pa", FB_LIVE, "")              \
  P(NUMBER, warmth, 300.15, 0, 1e4, "K", FB_LIVE, "")                      \
  P(NUMBER, room, 20, -273, 1e4, "°C", FB_LIVE, "")                        \
  P(NUMBER, rise, 5, 0, 100, "ΔK", FB_LIVE, "")                            \
  P(NUMBER, drop, 5, 0, 100, "K", FB_LIVE, "a difference, undeclared")     \
  P(NUMBER, orbit, 1.524, -1e30, 1e30, "au", FB_LIVE, "")                  \
  P(NUMBER, radius, 0.5, -1e30, 1e30, "m", FB_LIVE, "")                    \
  P(NUMBER, speed, 2.2, -1e30, 1e30, "m/s", FB_LIVE, "")                   \
  P(NUMBER, lag, 0.1917, -1e30, 1e30, "s", FB_LIVE, "")                    \
  P(NUMBER, salt, 0.154, -1e30, 1e30, "mol/L", FB_LIVE, "")                \
  P(NUMBER, gain, 12, -100, 100, "dB", FB_LIVE, "")                        \
  P(NUMBER, beat, 2, 0, 100, "Hz", FB_LIVE, "")                            \
  P(NUMBER, spin, 6, 0, 100, "rad/s", FB_LIVE, "")                         \
  P(NUMBER, tilt, 30, -360, 360, "°", FB_LIVE, "")                         \
  P(NUMBER, share, 16, -1e30, 1e30, "%", FB_LIVE, "")                      \
  P(NUMBER, settling, 1200, 0, 1e9, "sweeps", FB_LIVE, "")                 \
  P(NUMBER, rate, 0.25, 0, 1, "1/sweeps", FB_LIVE, "")                     \
  P(NUMBER, price, 19.5, 0, 1e9, "$", FB_LIVE, "")                         \
  P(NUMBER, ratio, 0.62, -1e30, 1e30, "", FB_LIVE, "")                     \
  P(NUMBER, change, 0, -1e30, 1e30, "", FB_LIVE, "relative")               \
  P(NUMBER, dose, 0.512, 0, 1e9, "g", FB_LIVE, "")                         \
  P(INTEGER, beads, 5, 0, 1000000, "", FB_LIVE, "")                        \
  P(NUMBER, tan, 7, 0, 10, "", FB_LIVE, "named like a function")
FB_PARAM_STRUCT(lab_params, LAB_PARAMS);
FB_PARAM_ROWS(lab_param_rows, lab_params, LAB_PARAMS);

static void start(const fb_step *step) { *(double *)step->state = 1; }

static bool advance(const fb_step *step) {
  const lab_params *params = step->params;
  double *amount = step->state;
  *amount -= params->decay * *amount * step->dt;
  return true;
}

static double amount(const fb_moment *now) { return *(const double *)now->state; }

static double error(fb_run *run) {
  const lab_params *params = fb_params(run);
  const fb_moment end = fb_at(run, fb_duration(run));
  return fabs(amount(&end) - exp(-params->decay * fb_duration(run)));
}

// Greatest at a radius of 2 m, and a tenth higher with each seed.
static double peak(fb_run *run) {
  const lab_params *params = fb_params(run);
  const double height = 10 - pow(params->radius - 2, 2) + 0.1 * (double)fb_seed(run);
  return params->flask ? 2 * height : height;
}

static double best_radius(fb_run *run) {
  (void)run;
  return 200;
}

static void fill_squares(fb_run *run, fb_table *table) {
  const lab_params *params = fb_params(run);
  for (int n = 1; n <= params->beads; n++) fb_row(table, n, n * n);
}

const fb_study lab_study = {
    .name = "lab",
    .summary = "A sample that decays",
    .model = &(const fb_model){.params = lab_param_rows,
                               .params_size = sizeof(lab_params),
                               .state_size = sizeof(double),
                               .start = start,
                               .step = advance,
                               .clock = {.unit = "yr", .dt = 0.01}},
    .duration = 1,
    .series = (const fb_series_def[]){{"amount", "mol", "what is left", amount},
                                      {"peak", "mol", "the same, named like a measure", amount},
                                      {0}},
    .tables = (const fb_table_def[]){{"squares", "side (m), floor area (m²)", "a row a bead", fill_squares},
                                     {"measured", "t (s), angle (rad)", "a user's file", .csv = "measured.csv"},
                                     {"pendulum", "amplitude (m), swings", "named like a study", fill_squares},
                                     {0}},
    .measures = (const fb_measure_def[]){{"error", "mol", "against the closed form", error},
                                         {"peak", "N", "a parabola in the radius", peak},
                                         {"best_radius", "cm", "where the peak is", best_radius},
                                         {"median", "cm", "named like a function", best_radius},
                                         {0}},
};

const fb_project lab_project = {.studies = (const fb_study *const[]){&lab_study, &pendulum_study, NULL}};
