#include "figures/fallingwater/figures.h"

#include "figures/surface.h"

#define ARROW_LENGTH 0.32 // for a slope of one

static void frames(fb_run *run, fb_figure *figure) {
  static const double times[] = {4, 8, 12};
  const int count = FB_COUNT(times);
  for (int i = 0; i < SHOWN_SURFACES * count; i++) {
    const char *title = fb_format(run, "%s, %g s", surface_titles[i / count], fmin(times[i % count], fb_duration(run)));
    const fb_box box = fb_tile(figure, (fb_tiles){count, SHOWN_SURFACES, 4}, i, title, NULL);
    fb_figure_paint(figure, box, &water_scene.shots[SURFACE_SHOT], on_surface(run, i / count), times[i % count]);
  }
}

static void fronts(fb_panel *panel, fb_run *run, const char *table, fb_colour colour) {
  fb_table_contours(panel, run, table, "s", "t", "arrival", FB_VALUES(2, 4, 6, 8, 10, 12, 14, 16, 18, 20),
                    (fb_style){colour, .width = 1.8});
}

static void arrival(fb_run *run, fb_figure *figure) {
  for (int control = 0; control < 2; control++) {
    fb_panel *panel = add_chart_panel(figure, control ? "With the slope off" : "The front, every 2 s", 0,
                                      (fb_axis){control ? "height z" : NULL, .one_way = true});
    fb_table_map(panel, run, "arrivals", "s", "t", "z", (fb_style){fb_colour_mix(FB_GREY, FB_PAPER, 0.3)});
    fb_table_arrows(panel, run, "downhill", "s", "t", "fall_s", "fall_t", ARROW_LENGTH, (fb_style){FB_BLUE});
    fronts(panel, control ? fb_with(run, "slope-off") : run, "arrivals", control ? FB_PURPLE : FB_RUST);
  }
}

static void share(fb_run *run, fb_figure *figure) {
  fb_run *control = fb_with(run, "slope-off");
  fb_panel *wet =
      fb_add_panel(figure, (fb_panel_options){"Wet ground", .x = {"time (s)"}, .y = {"share of the chart", 0, 1.05}});
  fb_table_line(wet, run, "quarter_circle", "t", "wet", (fb_style){FB_RUST, "downhill"});
  fb_table_line(wet, control, "quarter_circle", "t", "wet", (fb_style){FB_PURPLE, "slope off", 4, 0.45});
  fb_table_line(wet, run, "quarter_circle", "t", "share", (fb_style){FB_INK, "closed form", 1.2, .dashed = true});
  fb_panel *excess =
      fb_add_panel(figure, (fb_panel_options){"Less the closed form", .x = {"time (s)"}, .y = {"share of the chart"}});
  fb_table_line(excess, run, "quarter_circle", "t", "excess", (fb_style){FB_RUST, "downhill"});
  fb_table_line(excess, fb_with(run, "slope-magnitude"), "quarter_circle", "t", "excess",
                (fb_style){FB_GOLD, "magnitude"});
  fb_table_line(excess, control, "quarter_circle", "t", "excess", (fb_style){FB_PURPLE, "slope off"});
}

static void slice(fb_run *run, fb_figure *figure) {
  const fb_values distance = fb_column(run, "front_slice", "distance"), cover = fb_column(run, "front_slice", "cover");
  const double front = fb_clamp(fb_column(run, "front_slice", "reach").at[0], 4, fb_most(distance) - 3);
  const fb_axis along = {NULL, front - 4, front + 3, 1};
  fb_table_line(fb_add_panel(figure, (fb_panel_options){"The ground along a ray", .x = along, .y = {"height z"}}), run,
                "front_slice", "distance", "z", (fb_style){FB_BLUE});
  fb_panel *seeming = fb_add_panel(figure, (fb_panel_options){"How far away it seems", 1, .x = along,
                                                              .y = {"distance", along.from - 1, along.to + 1}});
  fb_table_line(seeming, run, "front_slice", "distance", "seeming", (fb_style){FB_RUST, "downhill"});
  fb_table_line(seeming, fb_with(run, "slope-off"), "front_slice", "distance", "seeming",
                (fb_style){FB_PURPLE, "slope off"});
  fb_table_line(seeming, run, "front_slice", "distance", "reach", (fb_style){FB_GREY, "reach", .dashed = true});
  fb_panel *colour = fb_add_panel(figure, (fb_panel_options){"Its colour", 2,
                                                             .x = {"distance from the source", along.from, along.to, 1},
                                                             .y = {"level", 0, 1.05}});
  fb_band(colour, distance, fb_scaled(run, cover, 0, 0), cover, (fb_style){FB_BLUE, "wet", .alpha = 0.14});
  fb_table_line(colour, run, "front_slice", "distance", "red", (fb_style){FB_RUST, "red", 1.2});
  fb_table_line(colour, run, "front_slice", "distance", "blue", (fb_style){FB_BLUE, "blue", 1.2});
}

static void slide(fb_run *run, fb_figure *figure) {
  fb_run *control = fb_with(run, "screen-noise");
  fb_panel *map = add_chart_panel(figure, "Screen noise: slides, 5 times enlarged", 0, (fb_axis){0});
  fb_table_arrows(map, control, "slides", "s", "t", "slide_s", "slide_t", 5, (fb_style){FB_PURPLE, .width = 1.5});
  fb_table_points(map, control, "slides", "s", "t", (fb_style){FB_GREY, .width = 0.7});
  fb_panel *panel = fb_add_panel(figure, (fb_panel_options){"Median slide", .x = {"turn of the camera (°)"},
                                                            .y = {"distance in (s, t)", -0.005, 0.15}});
  fb_sweep_result sweep;
  fb_sweep(run, "turn=0:2:5", "stone_slide", &sweep);
  fb_sweep_line(panel, sweep, (fb_style){FB_RUST, "sticky"});
  fb_sweep(control, "turn=0:2:5", "stone_slide", &sweep);
  fb_sweep_line(panel, sweep, (fb_style){FB_PURPLE, "screen noise"});
}

static void islands(fb_run *run, fb_figure *figure) {
  static const fb_colour colours[SHOWN_SURFACES] = {FB_RUST, FB_TEAL};
  fb_panel *count =
      fb_add_panel(figure, (fb_panel_options){"Islands", .x = {"time (s)"}, .y = {"count", .step = 1, .zero = true}});
  fb_panel *gain = fb_add_panel(figure, (fb_panel_options){"Ground that is wet too soon", .x = {"slope gain k"},
                                                           .y = {"share of the chart (%)"}});
  for (int i = SHOWN_SURFACES - 1; i >= 0; i--) {
    const fb_style style = {colours[i], surface_titles[i], i ? 1.3 : 2.2};
    fb_sweep_result sweep;
    fb_table_line(count, on_surface(run, i), "islands", "t", "islands", style);
    fb_sweep(on_surface(run, i), "slope_gain=0:1.6:9", "stranded_share", &sweep);
    fb_sweep_line(gain, fb_sweep_scaled(run, sweep, 100, 0), style);
  }
}

static void paths(fb_run *run, fb_figure *figure) {
  for (int real_paths = 0; real_paths < 2; real_paths++) {
    fb_panel *panel = add_chart_panel(figure, real_paths ? "Real paths" : "The shader", 0,
                                      (fb_axis){real_paths ? "lead on the quarter circles (s)" : NULL, -3, 3});
    fb_table_map(panel, run, "paths", "s", "t", real_paths ? "path_lead" : "lead", (fb_style){FB_BLUE});
    fronts(panel, run, real_paths ? "paths" : "arrivals", FB_INK);
  }
}

// In the order of the article.
const fb_figure_def water_figures[] = {
    {"frames", "the water spreading over each surface", frames, 490, .picture = true},
    {"arrival", "arrival times over the height field, beside the control's", arrival, 440},
    {"share", "the wet share against the closed form", share, 320},
    {"slice", "a slice through the front", slice, 520},
    {"slide", "how far the stones slide when the camera turns", slide, 380},
    {"islands", "islands in time, and against the slope's gain", islands, 310},
    {"paths", "the shader's lead beside that of real paths", paths, 440},
    {0},
};
