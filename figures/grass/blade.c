// The blade as a mechanism: its drag, its joints, its calibration and its ringing.
#include "figures/grass/figures.h"

static const fb_axis ring_time = {.label = "time (s)", .from = 1, .to = 8};

static const blade_params *blade_of(fb_run *run) {
  const grass_params *params = fb_params(run);
  return &params->blade;
}

static fb_axis along_chain(fb_run *run, const char *label) {
  const int segments = blade_of(run)->segments;
  return (fb_axis){.label = label, .from = 0.4, .to = segments + 0.6, .step = ceil(segments / 8.0)};
}

// A bar for each joint or segment, from two runs side by side.
typedef struct {
  const char *table;
  const char *x;
  fb_run *runs[2];
  fb_style styles[2];
} bar_pair;

static void add_bars(fb_panel *panel, const bar_pair *pair, const char *y) {
  const double width = 0.36;

  for (int i = 0; i < 2; i++) {
    fb_run *run = pair->runs[i];
    const double shift = (i - 0.5) * (width + 0.02);
    const fb_values x = fb_scaled(run, fb_column(run, pair->table, pair->x), 1, shift);
    fb_bars(panel, x, fb_column(run, pair->table, y), width, pair->styles[i]);
  }
}

static void add_mean_drag(fb_figure *figure, fb_run *run) {
  const grass_params *params = fb_params(run);
  const bar_pair winds = {
      .table = "drag_profile",
      .x = "segment",
      .runs = {run, fb_with(run, "shear=0")},
      .styles = {{.colour = GRASS_DRAG_COLOUR, .label = params->wind.shear > 0 ? "faster aloft" : "even wind"},
                 {.colour = FB_PURPLE, .label = "even wind"}},
  };
  const fb_panel_options options = {
      .title = "Mean drag",
      .x = along_chain(run, "segment, from base to tip"),
      .y = {.label = "drag (mN)", .zero = true},
  };
  add_bars(fb_add_panel(figure, options), &winds, "drag");
}

static void add_drag_ratios(fb_figure *figure, fb_run *run) {
  const fb_panel_options options = {
      .title = "Drag while moving",
      .x = along_chain(run, "segment, from base to tip"),
      .y = {.label = "against one held still", .zero = true},
  };
  fb_panel *panel = fb_add_panel(figure, options);
  const fb_style upwind = {.colour = FB_INK, .label = "upwind", .marker = FB_TRIANGLE};
  const fb_style downwind = {.colour = FB_TEAL, .label = "downwind", .marker = FB_CIRCLE};

  fb_rule_y(panel, 1, (fb_style){.dashed = true, .name = "held still"});
  fb_table_line(panel, run, "drag_profile", "segment", "against_wind", upwind);
  fb_table_line(panel, run, "drag_profile", "segment", "with_wind", downwind);
}

static void add_ring_downs(fb_figure *figure, fb_run *run) {
  const fb_panel_options options = {.title = "One gust in still air", .row = 1, .x = ring_time, .y.label = "tip (rad)"};
  fb_panel *panel = fb_add_panel(figure, options);
  fb_run *gusted = fb_with(run, "ring-down");
  const fb_style air_alone = {.colour = FB_PURPLE, .label = "no friction", .width = 1.3, .dashed = true};
  const char *label = fb_format(run, "damping %g", blade_of(run)->damping);

  fb_series_line(panel, fb_with(gusted, "damping=0"), "tip", air_alone);
  fb_series_line(panel, gusted, "tip", (fb_style){.colour = FB_RUST, .label = label, .width = 2.2});
}

static void add_air_shares(fb_figure *figure, fb_run *run) {
  const fb_panel_options options = {
      .title = "The air's share of the damping",
      .row = 1,
      .x = {.label = "mean wind (m/s)", .from = -0.2, .to = 4.2, .step = 1},
      .y = {.label = "share (%)", .from = 0, .to = 100, .step = 25},
  };
  fb_panel *panel = fb_add_panel(figure, options);

  fb_sweep_result gusty;
  fb_sweep(run, "wind_speed=0:4:5", "air_share", &gusty);
  fb_sweep_line(panel, fb_sweep_scaled(run, gusty, 100, 0), (fb_style){.colour = FB_BLUE, .label = "with gusts"});

  const double still = 100 * fb_measure(fb_with(run, "ring-down"), "air_share");
  const fb_style mark = {.colour = FB_RUST, .label = "still air", .width = 1.3, .marker = FB_SQUARE};
  fb_points(panel, FB_VALUES(0), FB_VALUES(still), mark);
}

void grass_drag_figure(fb_run *run, fb_figure *figure) {
  add_mean_drag(figure, run);
  add_drag_ratios(figure, run);
  add_ring_downs(figure, run);
  add_air_shares(figure, run);
}

void grass_joints_figure(fb_run *run, fb_figure *figure) {
  fb_run *plain = fb_with(run, "profile=tapered, gravity_for=softest-joint");
  const fb_axis joints = along_chain(run, "hinge, from base to tip");
  bar_pair pair = {
      .table = "joints",
      .x = "joint",
      .runs = {plain, fb_with(plain, "uniform-stiffness")},
      .styles = {{.colour = FB_RUST, .label = "tapered"}, {.colour = FB_PURPLE, .label = "uniform"}},
  };
  const fb_panel_options swing = {.title = "Swing", .x = joints, .y.label = "standard deviation (rad)"};
  add_bars(fb_add_panel(figure, swing), &pair, "swing");

  pair.runs[1] = fb_with(plain, "heavy");
  pair.styles[1].label = "heavy";
  const double clamp = blade_of(run)->clamp;
  fb_panel *bend = fb_add_panel(figure, (fb_panel_options){.title = "Mean bend", .x = joints, .y.label = "bend (rad)"});
  fb_rule_y(bend, clamp, (fb_style){.dashed = true, .name = "limit"});
  fb_note(bend, 0.5, clamp, (fb_text_style){.colour = FB_MUTED, .dy = 12}, "limit");
  add_bars(bend, &pair, "bend");

  const fb_axis share = {.label = "share of the time (%)", .from = 0, .to = 105};
  add_bars(fb_add_panel(figure, (fb_panel_options){.title = "At the limit", .x = joints, .y = share}), &pair,
           "clamped");
}

static void add_calibration(fb_panel *gusty, fb_panel *steady, fb_run *run, fb_style style) {
  style.label = fb_format(run, "drag %g", blade_of(run)->drag);
  fb_series_line(gusty, run, "tip", style);

  fb_sweep_result sweep;
  fb_sweep(run, "wind_speed=0:4:5", "steady_tip", &sweep);
  fb_sweep_line(steady, sweep, style);
}

void grass_calibration_figure(fb_run *run, fb_figure *figure) {
  const fb_axis tip = {.label = "tip (rad)", .zero = true};
  fb_panel *gusty =
      fb_add_panel(figure, (fb_panel_options){.title = "In gusts", .x = grass_time_window(run, 6), .y = tip});

  const fb_panel_options options = {.title = "In steady wind", .x.label = "wind (m/s)", .y = tip, .like = gusty};
  fb_panel *steady = fb_add_panel(figure, options);

  add_calibration(gusty, steady, run, (fb_style){.colour = FB_RUST});
  add_calibration(gusty, steady, fb_with(run, "weak-drag"), (fb_style){.colour = FB_PURPLE, .dashed = true});
}

static fb_panel *add_ringing(fb_figure *figure, fb_run *run, double damping, const fb_panel *like) {
  const fb_panel_options options = {
      .title = fb_format(run, "Damping %g", damping),
      .x = ring_time,
      .y = {.label = "tip (rad)", .step = 0.4},
      .like = like,
  };
  fb_panel *panel = fb_add_panel(figure, options);
  fb_run *damped = fb_with(run, "damping=%g", damping);

  fb_series_line(panel, damped, "tip", (fb_style){.colour = FB_RUST, .width = 2.2, .name = "tip"});
  const fb_style fit = {.colour = FB_INK, .label = "fit", .width = 1, .dashed = true};
  fb_table_line(panel, damped, "ring_curve", "t", "tip", fit);
  return panel;
}

static void add_against_damping(fb_figure *figure, fb_sweep_result sweep, const char *title, const char *label) {
  const fb_panel_options options = {
      .title = title, .row = 1, .x.label = "damping", .y = {.label = label, .zero = true}};
  fb_sweep_line(fb_add_panel(figure, options), sweep, (fb_style){.colour = FB_RUST, .name = title});
}

void grass_neighbours_figure(fb_run *run, fb_figure *figure) {
  const fb_panel_options three = {
      .title = fb_format(run, "Three tall neighbours, damping %g", blade_of(run)->damping),
      .weight = 2.2,
      .x = ring_time,
      .y.label = "tip (rad)",
  };
  fb_panel *panel = fb_add_panel(figure, three);
  fb_table_line(panel, run, "neighbours", "t", "left", (fb_style){.colour = FB_TEAL, .label = "left"});
  fb_table_line(panel, run, "neighbours", "t", "middle", (fb_style){.colour = FB_GOLD, .label = "middle"});
  fb_table_line(panel, run, "neighbours", "t", "right", (fb_style){.colour = FB_INK, .label = "right", .width = 1.2});

  const fb_panel_options all = {
      .title = "All tall neighbours",
      .x = ring_time,
      .y = {.label = "mean correlation", .from = -0.5, .to = 1.05},
  };
  fb_table_line(fb_add_panel(figure, all), run, "agreement", "t", "agreement",
                (fb_style){.colour = FB_RUST, .name = "tall neighbours"});
}

void grass_ringing_figure(fb_run *run, fb_figure *figure) {
  const fb_panel *lightest = add_ringing(figure, run, 0.02, NULL);
  add_ringing(figure, run, 0.16, lightest);

  enum { SWINGS, FREQUENCY, DECAY, SWEPT };
  fb_sweep_result sweeps[SWEPT];
  fb_sweep(run, "damping=0.02:0.3:5", "swings, ring_frequency, ring_decay", sweeps);
  add_against_damping(figure, sweeps[SWINGS], "Swings", "count");
  add_against_damping(figure, sweeps[FREQUENCY], "Frequency", "fitted (Hz)");
  add_against_damping(figure, sweeps[DECAY], "Decay", "fitted (1/s)");
}
