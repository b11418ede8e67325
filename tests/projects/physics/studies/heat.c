// Heat leaving a silicon wafer through its two cooled faces, in microseconds and micrometres.
#include "kit/fieldbook.h"

#define HEAT_PARAMS(P)                                                           \
  P(INTEGER, cells, 40, 4, 400, "", FB_RESTART, "across the wafer")              \
  P(NUMBER, thickness, 100, 10, 1000, "µm", FB_RESTART, "of the wafer")          \
  P(NUMBER, diffusivity, 88, 1, 200, "µm²/µs", FB_LIVE, "how fast heat spreads") \
  P(NUMBER, excess, 50, 1, 500, "K", FB_RESTART, "above the faces, at the start")
FB_PARAM_STRUCT(heat_params, HEAT_PARAMS);
FB_PARAM_ROWS(heat_rows, heat_params, HEAT_PARAMS);

// The state is each cell's excess temperature, in kelvin.
static size_t cell_count(const void *params) { return (size_t)((const heat_params *)params)->cells; }

static size_t state_size(const void *params, const void *state) {
  (void)state;
  return cell_count(params) * sizeof(double);
}

static double cell_width(const heat_params *params) { return params->thickness / params->cells; }
static double depth_of(const heat_params *params, size_t cell) { return ((double)cell + 0.5) * cell_width(params); }

static double longest_step(const void *values) {
  const heat_params *params = values;
  return cell_width(params) * cell_width(params) / (2 * params->diffusivity);
}

static void start(const fb_step *step) {
  const heat_params *params = step->params;
  double *excess = step->state;
  for (int i = 0; i < params->cells; i++) excess[i] = params->excess;
}

// A face is held at zero by a mirror cell of the opposite sign.
static bool advance(const fb_step *step) {
  const heat_params *params = step->params;
  const double share = params->diffusivity * step->dt / (cell_width(params) * cell_width(params));
  double *excess = step->state;

  double left = -excess[0];
  for (int i = 0; i < params->cells; i++) {
    const double here = excess[i];
    const double right = i + 1 < params->cells ? excess[i + 1] : -here;
    excess[i] += share * (left - 2 * here + right);
    left = here;
  }
  return isfinite(excess[0]);
}

static const fb_model model = {
    .clock = {.unit = "µs", .dt = 0.005},
    .longest_step = longest_step,
    .params = heat_rows,
    .params_size = sizeof(heat_params),
    .live_size = state_size,
    .start = start,
    .step = advance,
};

static double middle(const fb_moment *now) { return ((const double *)now->state)[cell_count(now->params) / 2]; }

static void copy_profile(const fb_moment *now, float *row) {
  for (size_t i = 0; i < cell_count(now->params); i++) row[i] = (float)((const double *)now->state)[i];
}

// The sum of the odd sine modes, each decaying at its own rate.
static double closed_form(const heat_params *params, double depth, double time) {
  double sum = 0;
  for (int mode = 1; mode < 200; mode += 2) {
    const double k = mode * FB_PI / params->thickness;
    sum += 4 / (mode * FB_PI) * sin(k * depth) * exp(-params->diffusivity * k * k * time);
  }
  return params->excess * sum;
}

#define MAP_COLUMNS(C) C(depth, "µm") C(t, "µs") C(excess, "K")
FB_COLUMNS(map_row, MAP_COLUMNS);

static void fill_map(fb_run *run, fb_table *table) {
  const fb_trace profiles = fb_trace_of(run, "profile");
  for (size_t row = 0; row < profiles.rows; row++)
    for (size_t cell = 0; cell < profiles.width; cell++)
      fb_add_row(table, (map_row){.depth = depth_of(fb_params(run), cell),
                                  .t = (double)row * profiles.interval,
                                  .excess = profiles.at[row * profiles.width + cell]});
}

#define SLICE_COLUMNS(C) C(depth, "µm") C(stepped, "K") C(exact, "K")
FB_COLUMNS(slice_row, SLICE_COLUMNS);

static void fill_slice(fb_run *run, fb_table *table) {
  const heat_params *params = fb_params(run);
  const fb_moment now = fb_at(run, fb_duration(run) / 4);
  const double *excess = now.state;

  for (size_t cell = 0; cell < cell_count(params); cell++) {
    const double depth = depth_of(params, cell);
    fb_add_row(table, (slice_row){.depth = depth, .stepped = excess[cell], .exact = closed_form(params, depth, now.t)});
  }
}

#define HEAT_RESULTS(R)                                        \
  R(worst_error, "K", "of the slice, against the closed form") \
  R(cooling_time, "µs", "for the middle to fall by e, late on")
FB_RESULTS(heat_results, HEAT_RESULTS, measure_heat);

void measure_heat(fb_run *run, heat_results *found) {
  const fb_values stepped = fb_column(run, "slice", "stepped");
  const fb_values exact = fb_column(run, "slice", "exact");
  found->worst_error = 0;
  for (size_t i = 0; i < stepped.count; i++)
    found->worst_error = fmax(found->worst_error, fabs(stepped.at[i] - exact.at[i]));

  const fb_moment early = fb_at(run, fb_duration(run) / 2);
  const fb_moment late = fb_at(run, fb_duration(run));
  found->cooling_time = (late.t - early.t) / log(middle(&early) / middle(&late));
}

static void cooling(fb_run *run, fb_figure *figure) {
  const fb_axis depth = {.label = "depth (µm)"};
  const fb_axis excess = {.label = "excess temperature (K)"};

  fb_panel *map = fb_add_panel(figure, (fb_panel_options){.x = depth, .y = {.label = "time (µs)"}, .z = excess});
  fb_table_map(map, run, "map", "depth", "t", "excess", (fb_style){.colour = FB_RUST});

  fb_panel *slice = fb_add_panel(figure, (fb_panel_options){.x = depth, .y = excess});
  fb_table_line(slice, run, "slice", "depth", "exact", (fb_style){.colour = FB_GREY, .label = "closed form"});
  fb_table_points(slice, run, "slice", "depth", "stepped", (fb_style){.colour = FB_RUST, .label = "stepped"});
}

static const fb_table_def tables[] = {
    {.name = "map", .columns = FB_HEADINGS(MAP_COLUMNS), .help = "every depth at every time", .fill = fill_map},
    {.name = "slice",
     .columns = FB_HEADINGS(SLICE_COLUMNS),
     .help = "a quarter of the way through",
     .fill = fill_slice},
    {0},
};

const fb_study heat_study = {
    .name = "heat",
    .summary = "A wafer cooling through its faces",
    .model = &model,
    .duration = 40,
    .series = (const fb_series_def[]){{.name = "middle", .unit = "K", .help = "at the middle", .sample = middle}, {0}},
    .traces =
        (const fb_trace_def[]){{.name = "profile", .interval = 1, .width = cell_count, .sample = copy_profile}, {0}},
    .tables = tables,
    .measures = (const fb_measure_def[]){FB_MEASURES(HEAT_RESULTS){0}},
    .figures = (const fb_figure_def[]){{.name = "cooling", .help = "a map and a slice", .draw = cooling}, {0}},
};
