// The lag, how it varies, and two ways of measuring the wrong thing.
#include "figures/grass/figures.h"

#define WINDOW 6.0 // s of each history

static const fb_axis shift_axis = {.label = "delay given to the wind (s)", .from = -1, .to = 1};
static const fb_axis correlation_axis = {.label = "correlation", .from = -1, .to = 1.45, .step = 0.5};

// The wind and the tip have different units, so each is drawn in its own standard deviations.
static fb_values scores(fb_run *run, const char *series) {
  const fb_values settled = fb_series_between(run, series, grass_time_window(run, WINDOW).from, INFINITY);
  const double spread = fb_sd(settled);
  return fb_scaled(run, fb_series(run, series), 1 / spread, -fb_mean(settled) / spread);
}

static void add_history(fb_figure *figure, fb_run *run, int row) {
  const fb_panel_options options = {
      .title = grass_dynamics_name(run),
      .row = row,
      .x = grass_time_window(run, WINDOW),
      .y = {.label = "from the mean (σ)", .from = -3, .to = 3, .step = 2},
  };
  fb_panel *panel = fb_add_panel(figure, options);
  const fb_values t = fb_series(run, "t");
  const double lag = fb_measure(run, "lag");

  // With no lag the tip would hide a thin line.
  const fb_style broad = {.colour = FB_BLUE, .label = "wind", .width = 6, .alpha = 0.3};
  const fb_style thin = {.colour = FB_BLUE, .label = "wind", .width = 1.4, .alpha = 0.5};
  fb_line(panel, t, scores(run, "wind"), lag == 0 ? broad : thin);
  fb_line(panel, t, scores(run, "tip"), (fb_style){.colour = FB_RUST, .label = "tip", .width = 2.2});
  if (lag == 0 || isnan(lag)) return;

  const char *later = fb_format(run, "wind, %s later", fb_quote(run, "lag", 2));
  const fb_values delayed = fb_scaled(run, t, 1, lag);
  fb_line(panel, delayed, scores(run, "wind"), (fb_style){.colour = FB_BLUE, .label = later, .dashed = true});
}

// The curve, and its peak with the numbers beside it.
static void add_correlogram(fb_panel *panel, fb_run *run, fb_style style, fb_align side) {
  const double lag = fb_measure(run, "lag");
  const double peak = fb_measure(run, "correlation");
  fb_table_line(panel, run, "correlogram", "shift", "correlation", style);
  fb_points(panel, FB_VALUES(lag), FB_VALUES(peak),
            (fb_style){.colour = style.colour, .width = 1.3, .name = fb_format(run, "%s, peak", style.label)});

  const char *words = fb_format(run, "%s at %s", fb_quote(run, "correlation", 3), fb_quote(run, "lag", 2));
  const fb_text_style above = {.colour = style.colour, .align = side, .dx = side == FB_LEFT ? 4 : -4, .dy = -14};
  fb_note(panel, lag, peak, above, words);
}

void grass_lag_figure(fb_run *run, fb_figure *figure) {
  fb_run *massless = fb_with(run, "massless");
  fb_run *balanced = fb_with(run, "dynamics-off");
  add_history(figure, run, 0);
  add_history(figure, massless, 1);
  add_history(figure, balanced, 2);

  const fb_panel_options options = {.title = "How well they match", .row = 3, .x = shift_axis, .y = correlation_axis};
  fb_panel *panel = fb_add_panel(figure, options);
  const fb_style control = {.colour = FB_PURPLE, .label = grass_dynamics_name(balanced), .dashed = true};
  add_correlogram(panel, balanced, control, FB_RIGHT);
  const fb_style damped = {.colour = FB_TEAL, .label = grass_dynamics_name(massless), .dash = FB_DOTTED};
  fb_table_line(panel, massless, "correlogram", "shift", "correlation", damped);
  add_correlogram(panel, run, (fb_style){.colour = FB_RUST, .label = grass_dynamics_name(run)}, FB_LEFT);
}

void grass_probe_figure(fb_run *run, fb_figure *figure) {
  fb_run *beside = fb_with(run, "probe_offset=0");
  fb_run *upwind = fb_with(run, "probe-offset");
  const fb_panel_options options = {.title = "Where the probe stands", .x = shift_axis, .y = correlation_axis};
  fb_panel *panel = fb_add_panel(figure, options);

  add_correlogram(panel, beside, (fb_style){.colour = FB_RUST, .label = "at the blade"}, FB_RIGHT);
  add_correlogram(panel, upwind, (fb_style){.colour = FB_PURPLE, .label = "upwind", .dashed = true}, FB_RIGHT);

  const double lag = fb_measure(beside, "lag");
  const double dip = fb_measure(upwind, "true_lag_correlation");
  const fb_style ring = {.colour = FB_PURPLE, .width = 1.3, .hollow = true, .name = "at the true lag"};
  fb_points(panel, FB_VALUES(lag), FB_VALUES(dip), ring);

  const fb_text_style below = {.colour = FB_PURPLE, .align = FB_CENTRE, .dy = 16};
  fb_note(panel, lag, dip, below, fb_quote(upwind, "true_lag_correlation", 2));
}

static void add_tip(fb_panel *panel, fb_run *run, fb_colour colour) {
  const char *label = fb_format(run, "%s tall", fb_quote(run, "tracked_length", 2));
  fb_series_line(panel, run, "tip", (fb_style){.colour = colour, .label = label});
}

void grass_short_figure(fb_run *run, fb_figure *figure) {
  const fb_panel_options options = {
      .title = "Which blade is tracked",
      .x = grass_time_window(run, WINDOW),
      .y = {.label = "tip (rad)", .zero = true},
      .labels_at_ends = true,
  };
  fb_panel *panel = fb_add_panel(figure, options);

  add_tip(panel, fb_with(run, "tracked=tall"), FB_RUST);
  add_tip(panel, fb_with(run, "tracked=short"), FB_PURPLE);
}

static void add_blades(fb_figure *figure, fb_run *run, const char *measure, const char *title, fb_axis y) {
  const fb_panel_options options = {.title = title, .x.label = "length of the blade (m)", .y = y};
  fb_panel *panel = fb_add_panel(figure, options);

  const fb_style speck = {.colour = fb_colour_mix(FB_TEAL, FB_PAPER, 0.25), .width = 0.5, .name = "every blade"};
  fb_table_points(panel, run, "blade_lags", "length", measure, speck);

  const double length = fb_measure(run, "tracked_length");
  const fb_style tracked = {.colour = FB_RUST, .label = "tracked blade", .width = 1.5};
  fb_points(panel, FB_VALUES(length), FB_VALUES(fb_measure(run, measure)), tracked);
}

static void add_seeds(fb_figure *figure, fb_sweep_result sweep, const char *title, fb_axis y) {
  const double end = (double)sweep.x.count + 1;
  const fb_panel_options options = {.title = title, .row = 1, .x = {.label = "field", .to = end, .step = 4}, .y = y};
  fb_panel *panel = fb_add_panel(figure, options);

  const double low = fb_mean(sweep.value) - fb_ci95(sweep.value);
  const double high = fb_mean(sweep.value) + fb_ci95(sweep.value);
  const fb_style band = {.colour = FB_RUST, .label = "mean, 95% interval"};
  fb_band(panel, FB_VALUES(0, end), FB_VALUES(low, low), FB_VALUES(high, high), band);
  fb_points(panel, sweep.x, sweep.value, (fb_style){.colour = FB_RUST, .name = "tracked blade"});
}

void grass_seeds_figure(fb_run *run, fb_figure *figure) {
  const fb_axis lag = {.label = "lag (s)", .zero = true, .span = 0.02};
  const fb_axis correlation = {.label = "correlation", .span = 0.02};
  add_blades(figure, run, "lag", "Lag of every blade", lag);
  add_blades(figure, run, "correlation", "Its match to the wind", correlation);

  enum { LAG, CORRELATION, SWEPT };
  fb_sweep_result sweeps[SWEPT];
  fb_sweep(run, "seeds=1..16", "lag, correlation", sweeps);
  add_seeds(figure, sweeps[LAG], "Lag in other fields", lag);
  add_seeds(figure, sweeps[CORRELATION], "Match in other fields", correlation);
}
