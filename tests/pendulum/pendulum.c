#include "tests/pendulum/pendulum.h"

#define PENDULUM_PARAMS(P)                                                                                \
  P(CHOICE, dynamics, 1, "off|on", FB_LIVE, "whether it swings")                                          \
  P(NUMBER, length, 1, 0.1, 10, "m", FB_LIVE, "length of the rod")                                        \
  P(NUMBER, release, 0.1, -3, 3, "rad", FB_RESTART, "starting angle, before a seeded nudge")              \
  P(NUMBER, value, 0.2083, -1e30, 1e30, "", FB_LIVE, "what the measures `seconds` and `plain` come to")   \
  P(INTEGER, blow_up, 0, 0, 100000, "ticks", FB_RESTART, "when the state stops being finite; 0 is never") \
  P(TEXT, title, "Swing", "words on the figures")
FB_PARAM_STRUCT(pendulum_params, PENDULUM_PARAMS);
FB_PARAM_ROWS(pendulum_param_rows, pendulum_params, PENDULUM_PARAMS);

enum { KICK, BRAKE };

// The state grows by the tick of each kick.
typedef struct {
  double angle, speed;
  size_t kicks;
  int64_t kick_ticks[];
} pendulum;

static size_t live_size(const void *params, const void *state) {
  (void)params;
  return sizeof(pendulum) + (state ? ((const pendulum *)state)->kicks + 1 : 0) * sizeof(int64_t);
}

static const char *refusal(const void *values) {
  const pendulum_params *params = values;
  return params->length > 9 && params->release > 2 ? "a rod that long would hit the ceiling" : NULL;
}

static void start(const fb_step *step) {
  fb_random random = fb_random_stream(step->seed, "nudge");
  ((pendulum *)step->state)->angle =
      ((const pendulum_params *)step->params)->release * fb_random_between(&random, 0.9, 1.1);
}

static bool advance(const fb_step *step) {
  const pendulum_params *params = step->params;
  pendulum *state = step->state;
  if (fb_acting(&step->hands, KICK)) {
    state->speed += 1;
    state->kick_ticks[state->kicks++] = step->tick;
  }
  if (fb_acting(&step->hands, BRAKE)) state->speed *= 0.9;
  if (step->hands.present) state->speed += step->hands.x * FB_DT;
  if (step->tick + 1 == params->blow_up) state->angle = NAN;
  if (params->dynamics) {
    state->speed -= 9.81 / params->length * fb_sin(state->angle) * FB_DT;
    state->angle += state->speed * FB_DT;
  }
  return isfinite(state->angle);
}

static double angle(const fb_moment *now) { return ((const pendulum *)now->state)->angle; }
static double kicks(const fb_moment *now) { return (double)((const pendulum *)now->state)->kicks; }

static void crossings(fb_run *run, fb_table *table) {
  const fb_values times = fb_crossings(run, "angle", 0, FB_FALLING);
  for (size_t i = 0; i < times.count; i++) fb_row(table, times.at[i]);
}

static double period(fb_run *run) {
  const fb_values times = fb_column(run, "crossings", "t");
  return times.count > 1 ? (times.at[times.count - 1] - times.at[0]) / (double)(times.count - 1) : NAN;
}

static double amplitude(fb_run *run) { return fb_most(fb_series(run, "angle")); }
static double value(fb_run *run) { return ((const pendulum_params *)fb_params(run))->value; }

static void paint(cairo_t *cr, const fb_frame *frame) {
  const double x = sin(angle(&frame->now)), y = -cos(angle(&frame->now));
  fb_ink(cr, FB_RUST, 1);
  fb_segment(cr, 0, 0, x, y, 3);
  fb_dot(cr, x, y, 20);
}

static const fb_scene scene = {(const fb_shot[]){{"rod", {-1.2, 1.2, -1.2, 0.2}, .paint = paint}, {0}}, .rest = 1};

static void swing_figure(fb_run *run, fb_figure *figure) {
  const char *title = ((const pendulum_params *)fb_params(run))->title;
  fb_sweep_result sweep;
  fb_panel *panel = fb_add_panel(figure, (fb_panel_options){title, .x = {title}, .y = {"angle (rad)"}});
  fb_series_line(panel, run, "angle", (fb_style){.label = title});
  fb_note(panel, 1, 0, (fb_text_style){0}, fb_quote(run, "period", 2));
  fb_sweep(run, "length=1:2:3, seeds=1..3", "period", &sweep);
  fb_sweep_line(fb_add_panel(figure, (fb_panel_options){.y = {.names = title}}), sweep, (fb_style){0});
}

static void rod_figure(fb_run *run, fb_figure *figure) {
  const fb_box box =
      fb_titled(fb_canvas(figure), fb_page_body(figure), "%s", ((const pendulum_params *)fb_params(run))->title);
  fb_figure_paint(figure, box, scene.shots, run, 1);
}

static void kick_twice(fb_script *script) {
  fb_script_action(script, 1, KICK, true);
  fb_script_action(script, 2, KICK, true);
}

const fb_study pendulum_study = {
    .name = "pendulum",
    .summary = "A bob on a rod",
    .model = &(const fb_model){pendulum_param_rows, sizeof(pendulum_params),
                               (const fb_action[]){{"kick"}, {"brake", .held = true}, {0}}, refusal,
                               .live_size = live_size, .start = start, .step = advance},
    .duration = 10,
    .controls = (const fb_control[]){{"dynamics-off", "dynamics=off", "hold it still"},
                                     {"long", "length=4", "lengthen the rod"},
                                     {"kicked", "", "kick it twice", kick_twice},
                                     {0}},
    .series = (const fb_series_def[]){{"angle", "rad", "from the vertical", angle, FB_RUST},
                                      {"kicks", "", "so far", kicks},
                                      {0}},
    .tables = (const fb_table_def[]){{"crossings", "t (s)", "downward zero crossings", crossings},
                                     {"measured", "t (s), angle (rad)", "a user's file", .csv = "measured.csv"},
                                     {0}},
    .measures = (const fb_measure_def[]){{"period", "s", "of a swing", period},
                                         {"amplitude", "rad", "greatest angle", amplitude},
                                         {"seconds", "s", "a chosen time", value},
                                         {"plain", "", "a chosen number", value},
                                         {0}},
    .headline = "period",
    .figures = (const fb_figure_def[]){{"swing", "the angle, and the period against length", swing_figure},
                                       {"rod", "the pendulum", rod_figure, .with = "kicked"},
                                       {0}},
    .scene = &scene,
    .keys = (const fb_key[]){{"K", "kick it", .action = "kick"},
                             {"Left", "brake it", .action = "brake"},
                             {"D", "toggle the dynamics", .control = "dynamics-off"},
                             {0}},
};
