// What is measured from the rings.
#include "figures/rings/figures.h"

static const fb_style sized_style = {.colour = FB_RUST, .label = "sized by the slope"};
static const fb_style plain_style = {.colour = FB_PURPLE, .label = "of one size", .dashed = true};

// A measure that is a share, as a percentage over a range.
static void add_percentages(fb_panel *panel, fb_run *run, const char *range, const char *measure, fb_style style) {
  fb_sweep_result sweep;
  fb_sweep(run, range, measure, &sweep);
  fb_sweep_line(panel, fb_sweep_scaled(run, sweep, 100, 0), style);
}

void rings_draw_map(fb_run *run, fb_figure *figure) {
  const fb_style ground = {.colour = fb_colour_mix(FB_BLUE, FB_PAPER, 0.5), .name = "ground"};
  const fb_style outlines = {
      .colour = fb_colour_mix(FB_RUST, FB_INK, 0.25), .width = 1.1, .name = "outlines of the rings"};

  for (int i = 0; i < SHOWN_SURFACES; i++) {
    const bool last = i == SHOWN_SURFACES - 1;
    const fb_axis slope = {.label = last ? "slope" : NULL, .to = 2, .step = 0.5};
    fb_panel *panel = add_chart_panel(run, figure, surface_titles[i], "", slope);

    fb_table_map(panel, on_surface(run, i), "slope_map", "s", "t", "slope", ground);
    fb_table_line(panel, on_surface(run, i), "edges", "s", "t", outlines);
  }
}

static void add_reading(fb_run *run, fb_figure *figure, const char *title, const char *measure) {
  const fb_axis elevation = {.label = "camera's elevation (°)", .from = 15, .to = 95, .step = 10};
  const fb_axis right = {.label = "pairs ranked rightly (%)", .from = 40, .to = 104, .step = 10};
  fb_panel *panel = fb_add_panel(figure, (fb_panel_options){.title = title, .x = elevation, .y = right});

  fb_rule_y(panel, 50, (fb_style){.label = "a guess", .dash = FB_DOTTED});
  add_percentages(panel, fb_with(run, "modulation=on"), "elevation=20:90:8", measure, sized_style);
  add_percentages(panel, fb_with(run, "modulation=off"), "elevation=20:90:8", measure, plain_style);
}

void rings_draw_reading(fb_run *run, fb_figure *figure) {
  add_reading(run, figure, "Going by area", "right_by_area");
  add_reading(run, figure, "Going by width", "right_by_width");
}

void rings_draw_distortion(fb_run *run, fb_figure *figure) {
  const fb_style at_point = {.colour = FB_RUST, .label = "slope at the point"};
  const fb_style at_centre = {.colour = FB_PURPLE, .label = "at the centre", .dashed = true};

  for (int i = 0; i < SHOWN_SURFACES; i++) {
    const fb_panel_options options = {.title = surface_titles[i],
                                      .x = {.label = "rings a side"},
                                      .y = {.label = "mean distortion (%)", .from = -2, .to = 50}};
    fb_panel *panel = fb_add_panel(figure, options);

    add_percentages(panel, fb_with(on_surface(run, i), "slope_at=point"), "rings=9:29:5", "distortion", at_point);
    add_percentages(panel, fb_with(on_surface(run, i), "slope_at=centre"), "rings=9:29:5", "distortion", at_centre);
  }
}

void rings_draw_fit(fb_run *run, fb_figure *figure) {
  for (int i = 0; i < SHOWN_SURFACES; i++) {
    fb_run *sized = fb_with(on_surface(run, i), "modulation=on");
    fb_run *plain = fb_with(on_surface(run, i), "modulation=off");
    const fb_panel_options options = {
        .title = fb_format(run, "%s: r = %s", surface_titles[i], fb_quote(sized, "radius_correlation", 3)),
        .x = {.label = "slope at the centre", .from = -0.05, .to = 1.8},
        .y = {.label = "outer radius (spacings)", .to = 0.6}};
    fb_panel *panel = fb_add_panel(figure, options);

    const fb_style rings = {.colour = FB_RUST, .label = "rings", .width = 0.7, .alpha = 0.6};
    fb_table_points(panel, sized, "each_ring", "slope", "outer", rings);
    fb_table_line(panel, sized, "fitted", "slope", "outer", (fb_style){.colour = FB_INK, .label = "fit", .width = 1});
    fb_table_line(panel, plain, "fitted", "slope", "outer", plain_style);
  }
}

static void add_cover(fb_run *run, fb_figure *figure, fb_panel_options options, fb_colour colour) {
  const fb_values cover = fb_column(run, "slice", "cover");
  options.y = (fb_axis){.label = "blue", .to = 1.1, .step = 1};

  fb_band(fb_add_panel(figure, options), fb_column(run, "slice", "s"), fb_scaled(run, cover, 0, 0), cover,
          (fb_style){.colour = colour, .alpha = 1, .name = "rings"});
}

void rings_draw_slice(fb_run *run, fb_figure *figure) {
  const fb_axis along = {.from = -SURFACE_EDGE, .to = SURFACE_EDGE, .step = 1};
  fb_axis labelled = along;
  labelled.label = "s";

  const char *title = fb_format(run, "The ground along t = %g", fb_column(run, "slice", "t").at[0]);
  fb_panel *ground =
      fb_add_panel(figure, (fb_panel_options){.title = title, .x = along, .y = {.label = "slope", .zero = true}});
  fb_table_line(ground, run, "slice", "s", "slope", (fb_style){.colour = FB_BLUE, .name = "ground"});

  const fb_panel_options sized = {.title = "Rings sized by the slope", .row = 1, .x = along};
  add_cover(fb_with(run, "modulation=on"), figure, sized, FB_RUST);

  const fb_panel_options plain = {.title = "Rings of one size", .row = 2, .x = labelled};
  add_cover(fb_with(run, "modulation=off"), figure, plain, FB_PURPLE);
}

void rings_draw_partials(fb_run *run, fb_figure *figure) {
  for (int i = 0; i < SHOWN_SURFACES; i++) {
    fb_run *shown = on_surface(run, i);
    const fb_panel_options options = {
        .title = surface_titles[i],
        .x = {.label = "step in s and t", .log = true},
        .y = {.label = "worst error of the partials", .from = 1e-7, .to = 2, .log = true}};
    fb_panel *panel = fb_add_panel(figure, options);

    fb_table_line(panel, shown, "differences", "step", "error", (fb_style){.colour = FB_PURPLE, .label = "forward"});
    fb_table_line(panel, shown, "differences", "step", "central_error",
                  (fb_style){.colour = FB_TEAL, .label = "central", .dashed = true});
    fb_rule_y(panel, fb_measure(shown, "float_derivative_error"),
              (fb_style){.colour = FB_BLUE, .label = "dual numbers", .width = 1.8});
  }
}
