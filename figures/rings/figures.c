#include "figures/rings/figures.h"

#include "figures/surface.h"

static void pattern(fb_run *run, fb_figure *figure) {
  for (int i = 0; i < 2 * SHOWN_SURFACES; i++) {
    const bool control = i >= SHOWN_SURFACES;
    const char *title = fb_format(run, "%s%s", surface_titles[i % SHOWN_SURFACES], control ? ", modulation off" : "");
    const fb_box box = fb_tile(figure, (fb_tiles){SHOWN_SURFACES, 2, 8}, i, title, NULL);
    fb_figure_paint(figure, box, &rings_scene.shots[SURFACE_SHOT],
                    fb_with(on_surface(run, i % SHOWN_SURFACES), "%s", control ? "modulation-off" : ""), 0);
  }
}

static void map(fb_run *run, fb_figure *figure) {
  for (int i = 0; i < SHOWN_SURFACES; i++) {
    fb_panel *panel = add_chart_panel(figure, surface_titles[i], 0, (fb_axis){i ? "slope |∇z|" : NULL, 0, 2, 0.5});
    fb_table_map(panel, on_surface(run, i), "slope_map", "s", "t", "slope",
                 (fb_style){fb_colour_mix(FB_BLUE, FB_PAPER, 0.5)});
    fb_table_line(panel, on_surface(run, i), "edges", "s", "t",
                  (fb_style){fb_colour_mix(FB_RUST, FB_INK, 0.25), .width = 1.1});
  }
}

static void slice(fb_run *run, fb_figure *figure) {
  const char *title = fb_format(run, "The slope along t = %g", fb_column(run, "slice", "t").at[0]);
  const fb_axis along = {NULL, -SURFACE_EDGE, SURFACE_EDGE, 1};
  fb_table_line(fb_add_panel(figure, (fb_panel_options){title, .x = along, .y = {"|∇z|", .zero = true}}), run, "slice",
                "s", "slope", (fb_style){FB_BLUE});
  for (int control = 0; control < 2; control++) {
    fb_run *shown = control ? fb_with(run, "modulation-off") : run;
    const fb_values cover = fb_column(shown, "slice", "cover");
    fb_panel *panel = fb_add_panel(
        figure, (fb_panel_options){control ? "With modulation off" : "The rings that it cuts", 1 + control,
                                   .x = {control ? "s" : NULL, along.from, along.to, 1}, .y = {"cover", 0, 1.1, 1}});
    fb_band(panel, fb_column(shown, "slice", "s"), fb_scaled(run, cover, 0, 0), cover,
            (fb_style){control ? FB_PURPLE : FB_RUST, .alpha = 1});
  }
}

static void fit(fb_run *run, fb_figure *figure) {
  for (int i = 0; i < SHOWN_SURFACES; i++) {
    fb_run *shown = on_surface(run, i);
    const char *title =
        fb_format(run, "%s: correlation %s", surface_titles[i], fb_quote(shown, "radius_correlation", 3));
    fb_panel *panel = fb_add_panel(figure, (fb_panel_options){title, .x = {"slope |∇z| at the centre", 0, 1.8},
                                                              .y = {i ? NULL : "outer radius (spacings)", 0, 0.6}});
    fb_table_points(panel, shown, "each_ring", "slope", "outer", (fb_style){FB_RUST, "rings", 0.7, 0.6});
    fb_table_line(panel, shown, "fitted", "slope", "outer", (fb_style){FB_INK, "fit", 1});
    fb_table_line(panel, fb_with(shown, "modulation-off"), "fitted", "slope", "outer",
                  (fb_style){FB_PURPLE, "modulation off"});
  }
}

static void close_up(fb_run *run, fb_figure *figure) {
  static const char *const places[] = {"point", "centre"};
  static const char *const titles[] = {"Slope at the shaded point", "Slope at the ring's centre"};
  const fb_stage corner = {-1.75, 1.75, -0.75, 0.75};
  for (int i = 0; i < 2; i++) {
    const fb_box box = fb_tile(figure, (fb_tiles){2, .gap = 16}, i, titles[i], NULL);
    fb_figure_crop(figure, box, &rings_scene.shots[SURFACE_CHART_SHOT], corner, fb_with(run, "slope_at=%s", places[i]),
                   0);
  }
}

static void distortion(fb_run *run, fb_figure *figure) {
  for (int i = 0; i < SHOWN_SURFACES; i++) {
    fb_panel *panel = fb_add_panel(figure, (fb_panel_options){surface_titles[i], .x = {"rings a side"},
                                                              .y = {i ? NULL : "mean distortion (%)", -1, 42}});
    for (int control = 0; control < 2; control++) {
      fb_sweep_result sweep;
      fb_sweep(fb_with(on_surface(run, i), "%s", control ? "at-centre" : ""), "rings=9:29:5", "distortion", &sweep);
      fb_sweep_line(panel, fb_sweep_scaled(run, sweep, 100, 0),
                    control ? (fb_style){FB_PURPLE, "at the centre"} : (fb_style){FB_RUST, "at the point"});
    }
  }
}

static void partials(fb_run *run, fb_figure *figure) {
  for (int i = 0; i < SHOWN_SURFACES; i++) {
    fb_panel *panel =
        fb_add_panel(figure, (fb_panel_options){surface_titles[i], .x = {"step in s and t", .log = true},
                                                .y = {i ? NULL : "worst error of the partials", 1e-7, 1, .log = true}});
    fb_table_line(panel, on_surface(run, i), "differences", "step", "error", (fb_style){FB_PURPLE, "differences"});
    fb_rule_y(panel, fb_measure(on_surface(run, i), "float_derivative_error"),
              (fb_style){FB_BLUE, "dual numbers", 1.8});
  }
}

// In the order of the article.
const fb_figure_def rings_figures[] = {
    {"pattern", "the rings on both surfaces, with and without modulation", pattern, 610, .picture = true},
    {"map", "the rings' outlines over the magnitude of the partials", map, 440},
    {"slice", "the slope and the pattern along one row of rings", slice, 420},
    {"fit", "each ring's measured radius against the slope", fit, 360},
    {"close-up", "rings on a crease, sized at the point and at the centre", close_up, 242, .picture = true,
     .with = "surface=qubert"},
    {"distortion", "how far from round the rings are, against their number", distortion, 300},
    {"partials", "dual numbers against finite differences, in float", partials, 320},
    {0},
};
