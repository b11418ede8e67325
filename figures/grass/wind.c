// How gusts cross a row, under each kind of dynamics and in three winds, and what the pointer does to the wind.
#include "figures/grass/figures.h"

// Only the last map of a row has the colour bar.
static void add_row_map(fb_figure *figure, fb_run *run, const char *title, int row, bool last) {
  const fb_panel_options options = {
      .title = title,
      .row = row,
      .x.label = "blade of the nearest row",
      .y = {.label = "time (s)", .step = 1},
      .z = {.label = last ? "tip (σ of that blade)" : NULL, .from = -2.5, .to = 2.5, .one_way = true},
  };
  fb_table_map(fb_add_panel(figure, options), run, "row_map", "blade", "t", "score",
               (fb_style){.colour = FB_RUST, .name = "lean of the tip"});
}

void grass_spread_figure(fb_run *run, fb_figure *figure) {
  fb_run *const runs[] = {run, fb_with(run, "massless"), fb_with(run, "dynamics-off")};

  for (size_t i = 0; i < FB_COUNT(runs); i++)
    add_row_map(figure, runs[i], grass_dynamics_name(runs[i]), 0, i + 1 == FB_COUNT(runs));
}

static void add_damping_sweep(fb_figure *figure, fb_run *run, const char *measure, const char *title, fb_axis y) {
  const char *dampings = "damping=0.04,0.08,0.16,0.32,0.64";
  const fb_axis x = {.label = "damping of the hinges",
                     .log = true,
                     .from = 0.03,
                     .to = 0.85,
                     .ticks = FB_VALUES(0.04, 0.08, 0.16, 0.32, 0.64)};
  fb_panel *panel = fb_add_panel(figure, (fb_panel_options){.title = title, .x = x, .y = y});
  fb_run *massless = fb_with(run, "massless");
  fb_run *balanced = fb_with(run, "dynamics-off");

  fb_sweep_result sweep;
  fb_sweep(run, dampings, measure, &sweep);
  fb_sweep_line(panel, sweep, (fb_style){.colour = FB_RUST, .label = grass_dynamics_name(run)});
  fb_sweep(massless, dampings, measure, &sweep);
  fb_sweep_line(panel, sweep,
                (fb_style){.colour = FB_TEAL, .label = grass_dynamics_name(massless), .marker = FB_SQUARE});

  const double level = fb_measure(balanced, measure);
  const fb_style control = {.colour = FB_PURPLE, .label = grass_dynamics_name(balanced), .dashed = true};
  fb_line(panel, FB_VALUES(x.from, x.to), FB_VALUES(level, level), control);
}

void grass_damping_figure(fb_run *run, fb_figure *figure) {
  const fb_axis spread = {.label = "standard deviation (rad)", .span = 0.02};
  const fb_axis coherence = {.label = "correlation", .span = 0.1};
  add_damping_sweep(figure, run, "row_spread", "Spread of the tips within a row", spread);
  add_damping_sweep(figure, run, "row_coherence", "How closely neighbours move together", coherence);
}

static void add_wind_map(fb_figure *figure, fb_run *run, const char *title, bool last) {
  const fb_panel_options options = {
      .title = title,
      .x.label = "distance downwind (m)",
      .y = {.label = "time (s)", .step = 1},
      .z = {.label = last ? "wind (m/s)" : NULL, .from = 0, .to = 4.5},
  };
  fb_table_map(fb_add_panel(figure, options), run, "wind_map", "x", "t", "wind",
               (fb_style){.colour = FB_BLUE, .name = "wind"});
}

void grass_gusts_figure(fb_run *run, fb_figure *figure) {
  for (size_t i = 0; i < FB_COUNT(grass_wind_kinds); i++) {
    const grass_wind_kind *kind = &grass_wind_kinds[i];
    const bool last = i + 1 == FB_COUNT(grass_wind_kinds);
    fb_run *blown = fb_with(run, "%s", kind->choice);

    add_wind_map(figure, blown, fb_format(run, "%s: the wind", kind->name), last);
    add_row_map(figure, blown, fb_format(run, "%s: the grass", kind->name), 1, last);
  }
}

void grass_coherence_figure(fb_run *run, fb_figure *figure) {
  const fb_panel_options options = {
      .title = "How like its first sight a gust stays",
      .x = {.label = "time followed (s)", .from = 0, .to = 6},
      .y = {.label = "correlation", .from = -0.2, .to = 1.05, .step = 0.4},
  };
  fb_panel *panel = fb_add_panel(figure, options);
  fb_rule_y(panel, fb_measure(run, "lost_shape"), (fb_style){.dashed = true, .name = "shape lost"});

  for (size_t i = 0; i < FB_COUNT(grass_wind_kinds); i++) {
    const grass_wind_kind *kind = &grass_wind_kinds[i];
    const fb_style style = {.colour = kind->colour, .label = kind->name, .dash = kind->dash};
    fb_table_line(panel, fb_with(run, "%s", kind->choice), "gust_shape", "delay", "correlation", style);
  }
}

typedef struct {
  const char *series;
  const char *title;
  const char *axis;
  fb_colour colour;
} response;

static const response responses[] = {
    {.series = "wind", .title = "The wind", .axis = "at the probe (m/s)", .colour = FB_BLUE},
    {.series = "tip", .title = "The blade", .axis = "tip (rad)", .colour = FB_RUST},
    {.series = "leaf_speed", .title = "The leaves", .axis = "mean speed (m/s)", .colour = FB_GOLD},
};

void grass_stroke_figure(fb_run *run, fb_figure *figure) {
  fb_run *idle = fb_with(run, "stir=0");

  for (size_t i = 0; i < FB_COUNT(responses); i++) {
    const response *shown = &responses[i];
    const fb_panel_options options = {
        .title = shown->title,
        .x = {.label = "time (s)", .from = 3, .to = 8, .step = 1},
        .y = {.label = shown->axis, .zero = true},
    };
    fb_panel *panel = fb_add_panel(figure, options);

    fb_series_line(panel, idle, shown->series, (fb_style){.colour = FB_PURPLE, .label = "none", .dashed = true});
    fb_series_line(panel, run, shown->series, (fb_style){.colour = shown->colour, .label = "stroke"});
  }
}
