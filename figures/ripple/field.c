// Plots of the field, of the outline that it makes, and of what it costs.
#include "figures/ripple/figures.h"

static double threshold_of(fb_run *run) {
  const ripple_params *params = fb_params(run);
  return params->threshold;
}

static fb_panel *add_slice(fb_figure *figure, fb_run *run, const char *title, const char *column,
                           const fb_panel *above) {
  const fb_panel_options options = {
      .title = title,
      .row = above ? 1 : 0,
      .x = {.label = "distance from the middle hill (pitches)", .from = -1.5, .to = 4.5},
      .y = {.label = "height", .zero = true},
      .like = above,
  };
  fb_panel *panel = fb_add_panel(figure, options);

  fb_table_line(panel, run, "single_slices", "distance", column,
                (fb_style){.colour = FB_BLUE, .label = "single hills", .width = 1.2});
  fb_table_line(panel, run, "slices", "distance", column,
                (fb_style){.colour = FB_RUST, .label = "their sum", .width = 2.2, .alpha = 0.9});
  fb_rule_y(panel, threshold_of(run), (fb_style){.colour = FB_INK, .label = "threshold", .dashed = true});
  return panel;
}

void ripple_slices_figure(fb_run *run, fb_figure *figure) {
  const fb_panel *first = add_slice(figure, run, "Along a row", "axis", NULL);
  add_slice(figure, run, "Along a diagonal", "diagonal", first);
}

static void add_map(fb_figure *figure, fb_run *run, const char *title, const char *column, bool with_key) {
  const fb_panel_options options = {
      .title = title,
      .x = {.label = "x (view units)"},
      .y = {.label = "y (view units)"},
      .z = {.label = with_key ? "height" : NULL, .from = 0, .to = 1.2},
      .square = true,
  };
  fb_panel *panel = fb_add_panel(figure, options);
  const fb_style edge = {.colour = FB_INK, .label = with_key ? "threshold" : NULL, .width = 1.4, .name = "height"};

  fb_table_map(panel, run, "field_map", "x", "y", column, (fb_style){.colour = FB_RUST, .name = "landscape"});
  fb_table_contours(panel, run, "field_map", "x", "y", column, FB_VALUES(threshold_of(run)), edge);
}

void ripple_contours_figure(fb_run *run, fb_figure *figure) {
  add_map(figure, run, "At rest", "rest", false);
  add_map(figure, run, "In full bloom", "bloom", true);
}

static void add_outlines(fb_figure *figure, fb_run *run, fb_run *lone) {
  const fb_panel_options options = {
      .title = "The middle blob",
      .weight = 0.46,
      .x = {.label = "x (pitches)", .from = -0.48, .to = 0.48, .step = 0.2},
      .y = {.label = "y (pitches)", .from = -0.48, .to = 0.48, .step = 0.2},
      .square = true,
  };
  fb_panel *panel = fb_add_panel(figure, options);

  fb_table_line(panel, lone, "outline", "x", "y", (fb_style){.colour = FB_PURPLE, .name = "a lone hill"});
  fb_table_line(panel, run, "outline", "x", "y", (fb_style){.colour = FB_RUST, .width = 2.2, .name = "this run"});
}

static void note_radius(fb_panel *panel, fb_run *run, const char *measure, double angle, double dy) {
  const fb_text_style style = {.colour = FB_RUST, .align = FB_CENTRE, .dy = dy};
  fb_note(panel, angle, fb_measure(run, measure), style, fb_quote(run, measure, 3));
}

void ripple_radius_figure(fb_run *run, fb_figure *figure) {
  fb_run *lone = fb_with(run, "lone-source");
  add_outlines(figure, run, lone);

  const double least = fb_measure(lone, "axis_radius");
  const double most = fb_most(fb_column(run, "outline", "radius"));
  const fb_panel_options options = {
      .title = "Its radius",
      .x = {.label = "angle from a row (°)", .from = 0, .to = 360, .step = 90},
      .y = {.label = "radius (pitches)", .from = 0.96 * least, .to = 1.04 * most},
  };
  fb_panel *panel = fb_add_panel(figure, options);

  fb_table_line(panel, run, "outline", "angle", "radius",
                (fb_style){.colour = FB_RUST, .label = "this run", .width = 2.2});
  fb_table_line(panel, lone, "outline", "angle", "radius", (fb_style){.colour = FB_PURPLE, .label = "a lone hill"});
  note_radius(panel, run, "axis_radius", 180, -12);
  note_radius(panel, run, "diagonal_radius", 225, 13);
}

void ripple_merging_figure(fb_run *run, fb_figure *figure) {
  const double merge = fb_measure(run, "merge_threshold");
  const double blobs = fb_measure(run, "blobs_at_rest");
  const char *joining = fb_format(run, "neighbours join at %s", fb_quote(run, "merge_threshold", 4));
  const fb_panel_options options = {
      .title = "Blobs at rest", .x = {.label = "threshold"}, .y = {.label = "blobs", .zero = true}};
  fb_panel *panel = fb_add_panel(figure, options);

  if (isfinite(merge)) fb_rule_x(panel, merge, (fb_style){.label = joining, .dashed = true});
  fb_table_line(panel, run, "thresholds", "threshold", "blobs",
                (fb_style){.colour = FB_RUST, .width = 2.2, .name = "blobs"});
  fb_points(panel, FB_VALUES(threshold_of(run)), FB_VALUES(blobs),
            (fb_style){.colour = FB_RUST, .label = "this run", .width = 1.4});
}

static void add_bearings(fb_panel *panel, fb_run *run, const char *column, fb_style style) {
  const fb_values percent = fb_scaled(run, fb_column(run, "bearings", column), 100, 0);
  fb_line(panel, fb_column(run, "bearings", "angle"), percent, style);
}

void ripple_bearings_figure(fb_run *run, fb_figure *figure) {
  const fb_panel_options options = {
      .title = "Which way the edge of the ink runs",
      .x = {.label = "angle to a circle round the middle (°)", .from = 0, .to = 90, .step = 22.5},
      .y = {.label = "share of the edge (%)", .zero = true},
  };
  fb_panel *panel = fb_add_panel(figure, options);

  add_bearings(panel, run, "rest", (fb_style){.colour = FB_GREY, .label = "at rest", .dashed = true});
  add_bearings(panel, fb_with(run, "no-squeeze, no-twirl"), "bloom",
               (fb_style){.colour = FB_TEAL, .label = "no squeeze or twirl", .marker = FB_SQUARE});
  add_bearings(panel, fb_with(run, "no-ripple"), "bloom",
               (fb_style){.colour = FB_PURPLE, .label = "no ripple", .marker = FB_TRIANGLE});
  add_bearings(panel, run, "bloom", (fb_style){.colour = FB_RUST, .label = "this run", .width = 2.6});
}

void ripple_separable_figure(fb_run *run, fb_figure *figure) {
  static const fb_style direct = {.colour = FB_PURPLE, .label = "every hill"};
  static const fb_style factored = {.colour = FB_TEAL, .label = "columns × rows"};
  static const fb_style shader = {.colour = FB_RUST, .label = "the shader"};

  fb_sweep_result calls[3];
  fb_sweep(run, "grid_nx=2:12:6", "direct_exp_calls, factored_exp_calls, exp_calls", calls);
  const fb_panel_options cost_options = {
      .title = "Exponentials for each pixel",
      .x = {.label = "columns each side of the middle"},
      .y = {.label = "calls", .zero = true},
  };
  fb_panel *cost = fb_add_panel(figure, cost_options);
  fb_sweep_line(cost, calls[0], direct);
  fb_sweep_line(cost, calls[1], factored);
  fb_sweep_line(cost, calls[2], shader);

  fb_sweep_result errors[2];
  fb_sweep(run, "sigma=0.15:0.45:13", "factored_error, separable_error", errors);
  const fb_panel_options error_options = {
      .title = "Worst gap from the sum over every hill",
      .x = {.label = "σ (pitches)"},
      .y = {.label = "error in the field", .from = 1e-18, .to = 1e-3, .log = true},
  };
  fb_panel *error = fb_add_panel(figure, error_options);
  fb_sweep_line(error, errors[0], factored);
  fb_sweep_line(error, errors[1], shader);
}
