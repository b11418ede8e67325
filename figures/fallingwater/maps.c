// Fronts on the flat chart.
#include "figures/fallingwater/figures.h"

#define ARROW_LENGTH 0.32 // m, for a slope of one

// These maps are smooth, and their numbers are published with them, so they are drawn from a coarser grid.
static fb_run *coarsely(fb_run *run) { return fb_with(run, "samples=112"); }

static void add_fronts(fb_panel *panel, fb_run *run, const char *table, fb_colour colour) {
  const fb_values times = FB_VALUES(2, 4, 6, 8, 10, 12, 14, 16, 18, 20);
  fb_table_contours(panel, run, table, "s", "t", "arrival", times,
                    (fb_style){.colour = colour, .width = 1.8, .name = "time of arrival (s)"});
}

static void add_arrival(fb_run *run, fb_figure *figure, int rule, const char *title, const char *bar_label) {
  fb_run *shown = water_by_rule(coarsely(run), water_rules[rule].slope);
  fb_panel *panel = add_chart_panel(run, figure, title, " (m)", (fb_axis){.label = bar_label, .one_way = true});

  fb_table_map(panel, shown, "arrivals", "s", "t", "z",
               (fb_style){.colour = fb_colour_mix(FB_GREY, FB_PAPER, 0.3), .name = "ground"});
  fb_table_arrows(panel, shown, "downhill", "s", "t", "fall_s", "fall_t", ARROW_LENGTH,
                  (fb_style){.colour = FB_BLUE, .name = "downhill"});
  add_fronts(panel, shown, "arrivals", water_rules[rule].style.colour);
}

void water_draw_arrival(fb_run *run, fb_figure *figure) {
  add_arrival(run, figure, NO_TERM, "Plain circles, every 2 s", NULL);
  add_arrival(run, figure, SLOPE_TERM, "The slope rule, every 2 s", "height (m)");
}

void water_draw_compared(fb_run *run, fb_figure *figure) {
  const water_params *params = fb_params(run);
  const fb_style water = {.colour = fb_colour_mix(FB_BLUE, FB_PAPER, 0.7), .name = "poured water"};
  const fb_values heights = FB_VALUES(-2.7, -0.9, 0.9, 2.7);

  for (int i = 0; i < SHOWN_SURFACES; i++) {
    fb_run *ground = on_surface(run, i);
    fb_panel *panel = add_chart_panel(run, figure, surface_titles[i], " (m)", (fb_axis){.to = 1});
    fb_table_map(panel, ground, "turns", "s", "t", "reached", water);
    fb_table_contours(panel, water_by_rule(coarsely(ground), "off"), "arrivals", "s", "t", "z", heights,
                      (fb_style){.colour = FB_GREY, .width = 0.7, .name = "height (m)"});

    for (int rule = 0; rule < COMPARED_RULES; rule++) {
      fb_style style = water_rules[rule].style;
      style.width = 1.8;
      style.name = fb_format(run, "share already wet, %s", style.label);
      fb_table_contours(panel, water_by_rule(ground, water_rules[rule].slope), "turns", "s", "t", "rule_turn",
                        FB_VALUES(params->compared_share), style);
    }
  }
}

void water_draw_paths(fb_run *run, fb_figure *figure) {
  fb_run *shown = water_by_rule(coarsely(run), "downhill");
  const fb_style early = {.colour = FB_BLUE, .name = "lead on plain circles"};
  fb_axis lead = {.from = -3, .to = 3};

  fb_panel *rule = add_chart_panel(run, figure, "The slope rule", " (m)", lead);
  fb_table_map(rule, shown, "paths", "s", "t", "lead", early);
  add_fronts(rule, shown, "arrivals", FB_INK);

  lead.label = "lead on plain circles (s)";
  fb_panel *walker = add_chart_panel(run, figure, "A walker", " (m)", lead);
  fb_table_map(walker, shown, "paths", "s", "t", "path_lead", early);
  add_fronts(walker, shown, "paths", FB_INK);
}
