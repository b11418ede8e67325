// Plots against time: the ledger, the pours, and the beads' sizes.
#include "figures/taro/figures.h"

static fb_axis whole_run(fb_run *run) { return (fb_axis){.label = "time (s)", .to = fmax(fb_duration(run), 1)}; }

static void scaled_line(fb_panel *panel, fb_run *run, const char *series, double scale, fb_style style) {
  fb_line(panel, fb_series(run, "t"), fb_scaled(run, fb_series(run, series), scale, 0), style);
}

static void add_accounts(fb_figure *figure, fb_run *run, const char *title) {
  const fb_panel_options options = {
      .title = title, .x = whole_run(run), .y = {.label = "area (thousand units²)", .zero = true}};
  fb_panel *panel = fb_add_panel(figure, options);

  scaled_line(panel, run, "area_landed", 1e-3,
              (fb_style){.colour = FB_GREY, .label = "landed", .width = 5, .alpha = 0.5});
  scaled_line(panel, run, "area_spilled", 1e-3, (fb_style){.colour = FB_GOLD, .label = "spilled", .dashed = true});
  scaled_line(panel, run, "area_on_leaf", 1e-3, (fb_style){.colour = FB_BLUE, .label = "on the leaf"});
}

static void add_residual(fb_figure *figure, fb_run *run, const char *title, fb_colour colour) {
  const bool tiny = fb_measure(run, "area_error") < 1e-12;
  const fb_panel_options options = {
      .title = title,
      .row = 1,
      .x = whole_run(run),
      .y = {.label = tiny ? "share of landed (10⁻¹⁶)" : "share of landed", .zero = true},
  };

  scaled_line(fb_add_panel(figure, options), run, "area_residual", tiny ? 1e16 : 1,
              (fb_style){.colour = colour, .width = 0.8, .name = "unaccounted for"});
}

void taro_ledger_figure(fb_run *run, fb_figure *figure) {
  add_accounts(figure, run, "This run");
  add_residual(figure, run, "Unaccounted for in this run", FB_BLUE);

  fb_run *wrong = fb_with(run, "sum-radii");
  add_accounts(figure, wrong, "Adding radii");
  add_residual(figure, wrong, "Unaccounted for, adding radii", FB_PURPLE);
}

static void add_pool(fb_figure *figure, fb_run *run) {
  const taro_params *params = fb_params(run);
  const fb_panel_options options = {
      .title = "The pool", .x = whole_run(run), .y = {.label = "radius (units)", .zero = true}};
  fb_panel *panel = fb_add_panel(figure, options);

  fb_rule_y(panel, params->capacity, (fb_style){.label = "what the stalk can hold", .dashed = true});
  fb_series_line(panel, run, "pool", (fb_style){.colour = FB_BLUE, .label = "largest bead"});
}

static void add_weather(fb_figure *figure, fb_run *run) {
  const fb_panel_options options = {
      .title = "The rain and the stalk",
      .row = 1,
      .x = whole_run(run),
      .y = {.label = "level", .to = 1.05, .step = 0.5},
  };
  fb_panel *panel = fb_add_panel(figure, options);

  fb_series_line(panel, run, "rain",
                 (fb_style){.colour = FB_GREY, .label = "rain (share of its peak)", .dash = FB_DOTTED});
  fb_series_line(panel, run, "dip", (fb_style){.colour = FB_TEAL, .label = "dip (slope)"});
}

void taro_pours_figure(fb_run *run, fb_figure *figure) {
  add_pool(figure, run);
  add_weather(figure, run);
}

static void add_sizes(fb_figure *figure, fb_run *run, const char *title, fb_colour colour) {
  const taro_params *params = fb_params(run);
  const fb_panel_options options = {
      .title = title,
      .x = {.label = "time (s)", .to = params->shower + params->lull},
      .y = {.label = "radius (units)", .from = 3.5, .to = 90, .log = true},
  };

  fb_table_line(fb_add_panel(figure, options), run, "tracks", "t", "radius",
                (fb_style){.colour = colour, .width = 1.2, .alpha = 0.75, .name = "beads"});
}

void taro_sizes_figure(fb_run *run, fb_figure *figure) {
  add_sizes(figure, run, "This run", FB_BLUE);
  add_sizes(figure, fb_with(run, "no-pinning"), "No pinning", FB_PURPLE);
  add_sizes(figure, fb_with(run, "dynamics-off"), "Nothing moves", FB_PURPLE);
}

static void add_with_and_without_tilt(fb_figure *figure, fb_run *run, fb_panel_options options, const char *series,
                                      double scale) {
  options.x = (fb_axis){.label = "time (s)", .from = 12, .to = 32, .step = 4};
  fb_panel *panel = fb_add_panel(figure, options);

  scaled_line(panel, fb_with(run, "most_tilt=0"), series, scale,
              (fb_style){.colour = FB_PURPLE, .label = "no tilt", .dashed = true});
  scaled_line(panel, run, series, scale, (fb_style){.colour = FB_BLUE, .label = "this run"});
}

void taro_gathering_figure(fb_run *run, fb_figure *figure) {
  const fb_panel_options share = {.title = "Water in the largest bead", .y = {.label = "share (%)", .to = 102}};
  const fb_panel_options count = {.title = "Beads on the leaf", .y = {.label = "beads", .zero = true}};

  add_with_and_without_tilt(figure, run, share, "pool_share", 100);
  add_with_and_without_tilt(figure, run, count, "beads", 1);
}
