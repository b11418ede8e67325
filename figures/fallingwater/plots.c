// What is measured from the water.
#include "figures/fallingwater/figures.h"

#define SWEPT_VOLUME 24 // m³: enough to wet the compared share at every rate, and half as long to pour

static void add_sweep(fb_panel *panel, fb_run *run, const char *range, const char *measure, double scale,
                      fb_style style) {
  fb_sweep_result sweep;
  fb_sweep(run, range, measure, &sweep);
  fb_sweep_line(panel, fb_sweep_scaled(run, sweep, scale, 0), style);
}

void water_draw_islands(fb_run *run, fb_figure *figure) {
  const fb_panel_options in_time = {.title = "The slope rule's islands",
                                    .x = {.label = "time (s)"},
                                    .y = {.label = "count", .step = 1, .zero = true}};
  const fb_panel_options by_gain = {
      .title = "Ground that is wet too soon", .x = {.label = "gain k (m)"}, .y = {.label = "share of the ground (%)"}};
  fb_panel *counts = fb_add_panel(figure, in_time);
  fb_panel *shares = fb_add_panel(figure, by_gain);

  // The windmill goes on top, since its one island would be lost under the qubert's.
  const fb_style styles[SHOWN_SURFACES] = {{.colour = FB_RUST, .label = surface_titles[0], .width = 2.2},
                                           {.colour = FB_GOLD, .label = surface_titles[1], .width = 1.3}};
  for (int i = SHOWN_SURFACES - 1; i >= 0; i--) {
    fb_run *shown = water_by_rule(on_surface(run, i), "downhill");
    fb_table_line(counts, shown, "islands", "t", "islands", styles[i]);
    add_sweep(shares, shown, "slope_gain=0:1.6:9", "stranded_share", 100, styles[i]);
  }
}

static fb_panel *add_overlap_panel(fb_figure *figure, const char *title, int row, fb_axis x) {
  const fb_axis overlap = {.label = "overlap (%)", .from = 45, .to = 102, .step = 10};
  return fb_add_panel(figure, (fb_panel_options){.title = title, .row = row, .x = x, .y = overlap});
}

void water_draw_overlap(fb_run *run, fb_figure *figure) {
  for (int i = 0; i < SHOWN_SURFACES; i++) {
    const fb_axis share = {.label = "share of the ground that is wet (%)", .to = 70};
    const fb_axis inflow = {.label = "rate of pouring (m³/s)", .to = 8};
    fb_panel *by_share =
        add_overlap_panel(figure, fb_format(run, "%s, as the water spreads", surface_titles[i]), i, share);
    fb_panel *by_inflow =
        add_overlap_panel(figure, fb_format(run, "%s, poured slowly or fast", surface_titles[i]), i, inflow);

    for (int rule = 0; rule < COMPARED_RULES; rule++) {
      fb_run *shown = water_by_rule(on_surface(run, i), water_rules[rule].slope);
      const fb_values shares = fb_scaled(run, fb_column(shown, "overlaps", "share"), 100, 0);
      const fb_values overlaps = fb_scaled(run, fb_column(shown, "overlaps", "overlap"), 100, 0);

      fb_line(by_share, shares, overlaps, water_rules[rule].style);
      add_sweep(by_inflow, fb_with(shown, "volume=%d", SWEPT_VOLUME), "inflow=1:7:4", "overlap", 100,
                water_rules[rule].style);
    }
  }
}

static void add_along_ray(fb_panel *panel, fb_run *run, const char *column, fb_style style) {
  fb_table_line(panel, run, "front_slice", "distance", column, style);
}

void water_draw_slice(fb_run *run, fb_figure *figure) {
  fb_run *shown = water_by_rule(run, "downhill");
  const fb_values distance = fb_column(shown, "front_slice", "distance");
  const fb_values cover = fb_column(shown, "front_slice", "cover");
  const double front = fb_clamp(fb_column(shown, "front_slice", "reach").at[0], 4, fb_most(distance) - 3);
  fb_axis along = {.from = front - 4, .to = front + 3, .step = 1};

  const fb_panel_options ground = {.title = "The ground along a ray", .x = along, .y = {.label = "height (m)"}};
  add_along_ray(fb_add_panel(figure, ground), shown, "z", (fb_style){.colour = FB_BLUE, .name = "ground"});

  const fb_axis seems = {.label = "distance (m)", .from = along.from - 1, .to = along.to + 1};
  fb_panel *seeming =
      fb_add_panel(figure, (fb_panel_options){.title = "How far away it seems", .row = 1, .x = along, .y = seems});
  add_along_ray(seeming, shown, "seeming", water_rules[SLOPE_TERM].style);
  add_along_ray(seeming, water_by_rule(run, "off"), "seeming", water_rules[NO_TERM].style);
  add_along_ray(seeming, shown, "reach", (fb_style){.colour = FB_GREY, .label = "reach"});

  along.label = "distance from the source (m)";
  const fb_axis level = {.label = "level", .to = 1.05};
  fb_panel *colour = fb_add_panel(figure, (fb_panel_options){.title = "Its colour", .row = 2, .x = along, .y = level});
  fb_band(colour, distance, fb_scaled(run, cover, 0, 0), cover,
          (fb_style){.colour = FB_BLUE, .label = "wet", .alpha = 0.14});
  add_along_ray(colour, shown, "red", (fb_style){.colour = FB_RUST, .label = "red", .width = 1.2});
  add_along_ray(colour, shown, "blue", (fb_style){.colour = FB_BLUE, .label = "blue", .width = 1.2});
}

void water_draw_share(fb_run *run, fb_figure *figure) {
  const fb_axis time = {.label = "time (s)"};
  const fb_panel_options shares = {.title = "Wet ground", .x = time, .y = {.label = "share of the ground", .to = 1.05}};
  const fb_panel_options gaps = {.title = "Less a quarter circle's share", .x = time, .y = {.label = "difference"}};
  fb_panel *wet = fb_add_panel(figure, shares);
  fb_panel *excess = fb_add_panel(figure, gaps);

  const water_rule by_steepness = {.slope = "magnitude", .style = {.colour = FB_GOLD, .label = "steepness rule"}};
  const water_rule rules[] = {water_rules[SLOPE_TERM], by_steepness, water_rules[NO_TERM]};
  for (size_t i = 0; i < FB_COUNT(rules); i++) {
    fb_run *shown = water_by_rule(run, rules[i].slope);
    fb_table_line(wet, shown, "quarter_circle", "t", "wet", rules[i].style);
    fb_table_line(excess, shown, "quarter_circle", "t", "excess", rules[i].style);
  }
}

void water_draw_slide(fb_run *run, fb_figure *figure) {
  enum { ENLARGED = 5 };
  fb_run *on_ground = fb_with(run, "noise=sticky");
  fb_run *on_screen = fb_with(run, "noise=screen");

  const char *title = fb_format(run, "Fixed to the screen: slides × %d", ENLARGED);
  fb_panel *map = add_chart_panel(run, figure, title, " (m)", (fb_axis){0});
  fb_table_arrows(map, on_screen, "slides", "s", "t", "slide_s", "slide_t", ENLARGED,
                  (fb_style){.colour = FB_PURPLE, .width = 1.5, .name = fb_format(run, "slide, times %d", ENLARGED)});
  fb_table_points(map, on_screen, "slides", "s", "t", (fb_style){.colour = FB_GREY, .width = 0.7, .name = "patches"});

  const fb_panel_options options = {.title = "Median slide",
                                    .x = {.label = "turn of the camera (°)"},
                                    .y = {.label = "distance (m)", .from = -0.005, .to = 0.15}};
  fb_panel *medians = fb_add_panel(figure, options);
  add_sweep(medians, on_ground, "turn=0:2:5", "stone_slide", 1,
            (fb_style){.colour = FB_RUST, .label = "fixed to the ground"});
  add_sweep(medians, on_screen, "turn=0:2:5", "stone_slide", 1,
            (fb_style){.colour = FB_PURPLE, .label = "to the screen"});
}
