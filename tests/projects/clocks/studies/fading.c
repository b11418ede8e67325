// A glow that fades in microseconds, for the tests of the window. A step can be made slow, or be held for good.
#include "kit/fieldbook.h"

#include <stdio.h>
#include <unistd.h>

#define FADING_PARAMS(P)                                                                   \
  P(NUMBER, lifetime, 2e-6, 1e-7, 1e-5, "s", FB_LIVE, "the time to fade by a factor of e") \
  P(NUMBER, delay, 0, 0, 10, "s", FB_RESTART, "the real time that a step takes")           \
  P(INTEGER, held_at, 0, 0, 1000, "", FB_RESTART, "a step that never ends, unless this is zero")
FB_PARAM_STRUCT(fading_params, FADING_PARAMS);
FB_PARAM_ROWS(fading_rows, fading_params, FADING_PARAMS);

static void start(const fb_step *step) {
  double *glow = step->state;
  *glow = 1;
}

// Adds a line to the file "held" first.
static void hold(void) {
  FILE *mark = fopen("held", "a");
  if (mark) {
    fputs("held\n", mark);
    fclose(mark);
  }
  for (;;) usleep(100000);
}

static bool advance(const fb_step *step) {
  const fading_params *params = step->params;
  if (params->delay > 0) usleep((useconds_t)(1e6 * params->delay));
  if (step->tick + 1 == params->held_at) hold();

  double *glow = step->state;
  *glow *= fb_exp(-step->dt / params->lifetime);
  return true;
}

static const fb_model model = {
    .clock = {.unit = "s", .dt = 1e-8, .play = 1e-6},
    .params = fading_rows,
    .params_size = sizeof(fading_params),
    .state_size = sizeof(double),
    .start = start,
    .step = advance,
};

static double glow(const fb_moment *now) { return *(const double *)now->state; }
static double mean_glow(fb_run *run) { return fb_mean(fb_series(run, "glow")); }

static void paint(cairo_t *cr, const fb_frame *frame) {
  fb_ink(cr, FB_RUST, 1);
  fb_dot(cr, 0, 0, 200 * glow(&frame->now));
}

static const fb_shot shots[] = {
    {.name = "spot", .stage = {.left = -1, .right = 1, .bottom = -1, .top = 1}, .paint = paint},
    {0},
};

const fb_study fading_study = {
    .name = "fading",
    .summary = "A glow that fades",
    .model = &model,
    .duration = 8e-6,
    .series = (const fb_series_def[]){{.name = "glow", .unit = "", .help = "of one at first", .sample = glow}, {0}},
    .measures =
        (const fb_measure_def[]){{.name = "mean_glow", .unit = "", .help = "over the run", .compute = mean_glow}, {0}},
    .headline = "mean_glow",
    .scene = &(const fb_scene){.shots = shots},
};
