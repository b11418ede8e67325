// A random walk in sweeps, for the tests of the store. They edit it at the numbers marked EDIT. It adds a line to
// steps.log whenever a run takes a tick that is a multiple of 50, and can be made to misbehave.
#include "kit/fieldbook.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define WALK_PARAMS(P)                                                                   \
  P(NUMBER, bias, 0.1, -1, 1, "", FB_LIVE, "mean stride")                                \
  P(CHOICE, fault, 0, "none|crash|hang|kill|fail|dawdle", FB_RESTART, "what goes wrong") \
  P(INTEGER, fault_tick, 120, 0, 1000000, "", FB_RESTART, "when it does")
FB_PARAM_STRUCT(walk_params, WALK_PARAMS);
FB_PARAM_ROWS(walk_rows, walk_params, WALK_PARAMS);

enum { NONE, CRASH, HANG, KILL, FAIL, DAWDLE };

typedef struct {
  fb_random random;
  double place;
} walker;

static void append_to(const char *path, const fb_step *step) {
  FILE *log = fopen(path, "a");
  if (!log) return;
  fprintf(log, "%lld\n", (long long)step->tick + 1);
  fclose(log);
}

// Whether this is the first time, in any process, that it has been asked.
static bool happens_once(void) {
  FILE *mark = fopen("happened", "wx");
  if (mark) fclose(mark);
  return mark != NULL;
}

static bool is_mended(void) {
  FILE *mark = fopen("mended", "r");
  if (mark) fclose(mark);
  return mark != NULL;
}

static void hang(const fb_step *step) {
  append_to("hanging", step);
  for (;;) usleep(1000);
}

// Returns whether the run can go on.
static bool misbehave(const fb_step *step, int fault) {
  if (fault == CRASH) raise(SIGSEGV);
  if (fault == KILL && happens_once()) raise(SIGKILL);
  if (fault == HANG) hang(step);
  return fault != FAIL || step->seed != 3 || is_mended();
}

static void start(const fb_step *step) {
  const walk_params *params = step->params;
  walker *state = step->state;
  if (params->fault == KILL) append_to("starts.log", step);
  state->random = fb_random_stream(step->seed, "strides");
}

static bool advance(const fb_step *step) {
  const walk_params *params = step->params;
  walker *state = step->state;
  if ((step->tick + 1) % 50 == 0) append_to("steps.log", step);
  if (step->tick + 1 == params->fault_tick && !misbehave(step, params->fault)) return false;
  if (params->fault == DAWDLE) usleep(3000);

  const double reach = 1.5; // EDIT model
  state->place += params->bias + fb_random_between(&state->random, -reach, reach);
  return true;
}

static const fb_model model = {
    .clock = {.unit = "sweeps", .dt = 1, .play = 100},
    .params = walk_rows,
    .params_size = sizeof(walk_params),
    .state_size = sizeof(walker),
    .start = start,
    .step = advance,
};

static double place(const fb_moment *now) {
  const double scale = 1.5; // EDIT series
  return scale * ((const walker *)now->state)->place;
}

static double farthest(fb_run *run) {
  const double margin = 1.5; // EDIT measure
  return fb_most(fb_series(run, "place")) + margin;
}

static double halfway(fb_run *run) {
  const fb_moment now = fb_at(run, fb_duration(run) / 2);
  return place(&now);
}

static double typical(fb_run *run) {
  fb_sweep_result sweep;
  fb_sweep(run, "seeds=1..6", "farthest", &sweep);
  return fb_mean(sweep.value);
}

static double misfit(fb_run *run) {
  return fb_rms_distance(fb_series(run, "t"), fb_series(run, "place"), fb_column(run, "seen", "t"),
                         fb_column(run, "seen", "place"));
}

static double mean_seen(fb_run *run) { return fb_mean(fb_column(run, "seen", "place")); }

// From a file that the kit is not told about.
static double calibrated(fb_run *run) {
  char line[40] = "";
  FILE *file = fopen("gain.txt", "r");
  if (!file) return NAN;

  const bool read = fgets(line, sizeof line, file) != NULL;
  fclose(file);
  return read ? strtod(line, NULL) * fb_measure(run, "farthest") : NAN;
}

static void path(fb_run *run, fb_figure *figure) {
  const double width = 1.5; // EDIT figure
  fb_panel *panel = fb_add_panel(figure, (fb_panel_options){.x = {.label = "time (sweeps)"}});
  fb_series_line(panel, run, "place", (fb_style){.width = width});
}

static void spread(fb_run *run, fb_figure *figure) {
  fb_sweep_result sweep;
  fb_sweep(run, "bias=0,0.2, seeds=1..3", "farthest", &sweep);
  fb_sweep_line(fb_add_panel(figure, (fb_panel_options){.x = {.label = "bias"}}), sweep, (fb_style){0});
}

static void paint(cairo_t *cr, const fb_frame *frame) {
  const double radius = 1.5; // EDIT scene
  fb_ink(cr, FB_RUST, 1);
  fb_dot(cr, place(&frame->now), 0, 4 * radius);
}

static const fb_shot shots[] = {
    {.name = "line", .stage = {.left = -50, .right = 50, .bottom = -10, .top = 10}, .paint = paint},
    {0},
};

static void halfway_picture(fb_run *run, fb_figure *figure) {
  fb_figure_paint(figure, fb_page_body(figure), shots, run, 75);
}

#ifdef WITH_FIT
static double best_bias(fb_run *run) {
  return fb_fit_model(run, (fb_model_fit){.parameters = "bias", .table = "seen", .series = "place"}).best[0].value;
}
#endif

static const fb_measure_def measures[] = {
#ifdef WITH_FIT
    {.name = "best_bias", .unit = "", .help = "that fits what was seen", .compute = best_bias},
#endif
    {.name = "farthest", .unit = "", .help = "greatest place", .compute = farthest},
    {.name = "halfway", .unit = "", .help = "place halfway through", .compute = halfway},
    {.name = "typical", .unit = "", .help = "mean of the greatest place over seeds", .compute = typical},
    {.name = "misfit", .unit = "", .help = "distance from what was seen", .compute = misfit},
    {.name = "mean_seen", .unit = "", .help = "mean of what was seen", .compute = mean_seen},
    {.name = "calibrated", .unit = "", .help = "greatest place, times a gain", .compute = calibrated},
    {0},
};

static const fb_figure_def figures[] = {
    {.name = "path", .help = "place against time", .draw = path},
    {.name = "spread", .help = "greatest place against bias", .draw = spread},
    {.name = "picture", .help = "the walker", .draw = halfway_picture},
    {0},
};

const fb_study walk_study = {
    .name = "walk",
    .summary = "A random walk",
    .model = &model,
    .duration = 200,
    .controls = (const fb_control[]){{.name = "fair", .settings = "bias=0", .help = "no bias"}, {0}},
    .series = (const fb_series_def[]){{.name = "place", .unit = "", .help = "from the start", .sample = place}, {0}},
    .tables =
        (const fb_table_def[]){{.name = "seen", .columns = "t, place", .help = "made up", .csv = "seen.csv"}, {0}},
    .measures = measures,
    .headline = "farthest",
    .figures = figures,
    .scene = &(const fb_scene){.shots = shots},
};
