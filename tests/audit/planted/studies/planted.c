// A study with one artefact of each kind that an audit must find, and measures that are sound.
#include "kit/fieldbook.h"

#define PLANTED_PARAMS(P)                                                       \
  P(NUMBER, rate, 1, 0.1, 1.5, "1/s", FB_RESTART, "of the decay")               \
  P(NUMBER, friction, 0.98, 0, 10, "", FB_RESTART, "what is lost of each push") \
  P(INTEGER, cells, 2, 1, 64, "", FB_RESTART, "of the midpoint rule")           \
  P(NUMBER, lifetime, 100, 0, 1000, "s", FB_RESTART, "the step fails after this time")
FB_PARAM_STRUCT(planted_params, PLANTED_PARAMS);
FB_PARAM_ROWS(planted_rows, planted_params, PLANTED_PARAMS);

typedef struct {
  double euler, exact; // the same decay, by Euler's method and by its closed form
  double warmth;       // rises towards 1, with a time constant longer than the run
  double score;        // uniform on [0, 1]
} planted_state;

static void start_run(const fb_step *step) {
  fb_random stream = fb_random_stream(step->seed, "points");
  *(planted_state *)step->state = (planted_state){.euler = 1, .exact = 1, .score = fb_random_between(&stream, 0, 1)};
}

static bool advance_run(const fb_step *step) {
  const planted_params *params = step->params;
  planted_state *state = step->state;
  state->euler -= params->rate * state->euler * step->dt;
  state->exact *= fb_exp(-params->rate * step->dt);
  state->warmth = 1 - (1 - state->warmth) * fb_exp(-step->dt / 5);
  return step->t < params->lifetime;
}

static const planted_state *get_state(fb_run *run, double time) { return fb_at(run, time).state; }

static double measure_euler(fb_run *run) { return get_state(run, 1)->euler; }
static double measure_exact(fb_run *run) { return get_state(run, 1)->exact; }
static double measure_warmth(fb_run *run) { return get_state(run, fb_duration(run))->warmth; }
static double measure_score(fb_run *run) { return get_state(run, 1)->score; }

static double measure_loss(fb_run *run) {
  const planted_params *params = fb_params(run);
  return params->friction * measure_exact(run);
}

// The integral of x² from 0 to 1, which the midpoint rule misses by 1 / (12 cells²).
static double measure_area(fb_run *run) {
  const planted_params *params = fb_params(run);
  double area = 0;
  for (int i = 0; i < params->cells; i++) area += fb_pow((i + 0.5) / params->cells, 2) / params->cells;
  return area;
}

const fb_study planted_study = {
    .name = "planted",
    .summary = "Artefacts for an audit to find",
    .model = &(const fb_model){.params = planted_rows,
                               .params_size = sizeof(planted_params),
                               .state_size = sizeof(planted_state),
                               .start = start_run,
                               .step = advance_run,
                               .clock = {.unit = "s", .dt = 0.25}},
    .duration = 4,
    .controls =
        (const fb_control[]){{"brief", "duration=2", "a shorter run"}, {"slow", "brief, rate=0.5", "and slower"}, {0}},
    .measures = (const fb_measure_def[]){{"euler", "m", "after 1 s, with a step that is too long", measure_euler},
                                         {"exact", "m", "after 1 s", measure_exact},
                                         {"loss", "m", "nearly as large as exact", measure_loss},
                                         {"warmth", "", "at the end, before it has settled", measure_warmth},
                                         {"score", "", "of which the default seed's is lucky", measure_score},
                                         {"area", "", "on a coarse grid", measure_area},
                                         {0}},
};
