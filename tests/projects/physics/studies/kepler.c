// A planet round a star, in years and astronomical units, by three integrators of known order.
#include "kit/fieldbook.h"

#define KEPLER_PARAMS(P)                                                        \
  P(CHOICE, method, 1, "euler|leapfrog|yoshida", FB_RESTART, "the integrator")  \
  P(NUMBER, axis, 1, 0.1, 50, "au", FB_RESTART, "half the orbit's longer axis") \
  P(NUMBER, eccentricity, 0.3, 0, 0.9, "", FB_RESTART, "how far it is from round")
FB_PARAM_STRUCT(kepler_params, KEPLER_PARAMS);
FB_PARAM_ROWS(kepler_rows, kepler_params, KEPLER_PARAMS);

enum { EULER, LEAPFROG, YOSHIDA };
enum { BOOST };
#define SUN (FB_TAU * FB_TAU) // GM, in au³/yr²

typedef struct {
  double x, y;   // au
  double vx, vy; // au/yr
} planet;

// At its nearest to the star.
static void start(const fb_step *step) {
  const kepler_params *params = step->params;
  planet *body = step->state;

  body->x = params->axis * (1 - params->eccentricity);
  body->vy = sqrt(SUN * (1 + params->eccentricity) / body->x);
}

static void drift(planet *body, double dt) {
  body->x += body->vx * dt;
  body->y += body->vy * dt;
}

static void kick(planet *body, planet at, double dt) {
  const double squared = at.x * at.x + at.y * at.y;
  const double pull = SUN / (squared * sqrt(squared));
  body->vx -= pull * at.x * dt;
  body->vy -= pull * at.y * dt;
}

static void leapfrog(planet *body, double dt) {
  drift(body, dt / 2);
  kick(body, *body, dt);
  drift(body, dt / 2);
}

static bool advance(const fb_step *step) {
  const kepler_params *params = step->params;
  planet *body = step->state;
  if (fb_acting(&step->hands, BOOST)) body->vy *= 1.05;

  if (params->method == EULER) {
    const planet before = *body;
    drift(body, step->dt);
    kick(body, before, step->dt);
  } else if (params->method == LEAPFROG) {
    leapfrog(body, step->dt);
  } else {
    const double outer = 1 / (2 - fb_pow(2, 1.0 / 3));
    leapfrog(body, outer * step->dt);
    leapfrog(body, (1 - 2 * outer) * step->dt);
    leapfrog(body, outer * step->dt);
  }
  return isfinite(body->x + body->y);
}

static const fb_model model = {
    .clock = {.unit = "yr", .dt = 0.001, .play = 0.5},
    .params = kepler_rows,
    .params_size = sizeof(kepler_params),
    .state_size = sizeof(planet),
    .actions = (const fb_action[]){[BOOST] = {.name = "boost"}, {0}},
    .start = start,
    .step = advance,
};

static double x_of(const fb_moment *now) { return ((const planet *)now->state)->x; }
static double y_of(const fb_moment *now) { return ((const planet *)now->state)->y; }

static double period(fb_run *run) {
  const fb_values returns = fb_crossings(run, "y", 0, FB_RISING);
  return returns.count ? returns.at[0] : NAN;
}

// From where Kepler's equation puts it when the run ends.
static double error(fb_run *run) {
  const kepler_params *params = fb_params(run);
  const fb_moment end = fb_at(run, fb_duration(run));
  const double e = params->eccentricity;
  const double mean_anomaly = FB_TAU * end.t / pow(params->axis, 1.5);

  double anomaly = mean_anomaly;
  for (int i = 0; i < 50; i++) anomaly -= (anomaly - e * sin(anomaly) - mean_anomaly) / (1 - e * cos(anomaly));

  const double x = params->axis * (cos(anomaly) - e);
  const double y = params->axis * sqrt(1 - e * e) * sin(anomaly);
  return hypot(x_of(&end) - x, y_of(&end) - y);
}

#define STEPS "dt=1e-4:1e-3:4:log"

static double order(fb_run *run) {
  fb_sweep_result errors;
  fb_sweep(run, STEPS, "error", &errors);
  return fb_fit_power(errors.x, errors.value).slope;
}

static void convergence(fb_run *run, fb_figure *figure) {
  const fb_panel_options options = {.x = {.label = "step (yr)", .log = true},
                                    .y = {.label = "error (au)", .log = true}};
  fb_panel *panel = fb_add_panel(figure, options);

  static const fb_style styles[] = {{.label = "euler", .colour = FB_PURPLE},
                                    {.label = "leapfrog", .colour = FB_RUST},
                                    {.label = "yoshida", .colour = FB_BLUE}};
  for (size_t i = 0; i < FB_COUNT(styles); i++) {
    fb_sweep_result errors;
    fb_sweep(fb_with(run, "method=%s", styles[i].label), STEPS, "error", &errors);
    fb_sweep_line(panel, errors, styles[i]);
  }
}

static void paint(cairo_t *cr, const fb_frame *frame) {
  fb_ink(cr, FB_GOLD, 1);
  fb_dot(cr, 0, 0, 12);

  fb_ink(cr, FB_BLUE, 1);
  fb_dot(cr, x_of(&frame->now), y_of(&frame->now), 6);
}

static void boost_once(fb_script *script) { fb_script_action(script, 1.25, BOOST, true); }

static const fb_series_def series[] = {
    {.name = "x", .unit = "au", .help = "towards the nearest point", .sample = x_of},
    {.name = "y", .unit = "au", .help = "across", .sample = y_of},
    {0},
};

static const fb_measure_def measures[] = {
    {.name = "period", .unit = "yr", .help = "time to come round once", .compute = period},
    {.name = "error", .unit = "au", .help = "distance from the true orbit at the end", .compute = error},
    {.name = "order", .unit = "", .help = "power of the step that the error follows", .compute = order},
    {0},
};

static const fb_shot shots[] = {
    {.name = "orbit", .stage = {.left = -1.5, .right = 1.5, .bottom = -1.2, .top = 1.2}, .paint = paint},
    {0},
};

const fb_study kepler_study = {
    .name = "kepler",
    .summary = "A planet round a star",
    .model = &model,
    .duration = 1.5,
    .controls =
        (const fb_control[]){{.name = "boosted", .settings = "", .help = "one push", .script = boost_once}, {0}},
    .series = series,
    .measures = measures,
    .headline = "period",
    .figures = (const fb_figure_def[]){{.name = "convergence", .help = "error against step", .draw = convergence}, {0}},
    .scene = &(const fb_scene){.shots = shots},
};
