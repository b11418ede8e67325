// Plots of the height field, and of how beads behave on it.
#include "figures/taro/figures.h"

// Blanks all but the first row of each track. A bead that never moves has no line to show it.
static fb_values track_starts(fb_run *run, fb_values column) {
  double *starts = fb_alloc(run, column.count, sizeof *starts);

  for (size_t i = 0; i < column.count; i++) {
    const bool first = i == 0 || isnan(column.at[i - 1]);
    starts[i] = first ? column.at[i] : NAN;
  }
  return (fb_values){.at = starts, .count = column.count};
}

typedef struct {
  const char *title;
  const char *pose;   // the column of heights, and the stem of those of slopes
  const char *tracks; // a table
  double spacing;     // of the contours
  double arrow;       // the length of one for a slope of one
} terrain;

static fb_values contour_levels(fb_run *run, double spacing) {
  enum { LEVELS = 31 };
  double *levels = fb_alloc(run, LEVELS, sizeof *levels);

  for (int i = 0; i < LEVELS; i++) levels[i] = (i - 14.75) * spacing;
  return (fb_values){.at = levels, .count = LEVELS};
}

static void add_terrain(fb_figure *figure, fb_run *run, terrain map) {
  const fb_panel_options options = {
      .title = map.title,
      .x = {.label = FB_ITALIC("u") ", along the midrib (units)", .from = -350, .to = 490, .step = 200},
      .y = {.label = FB_ITALIC("v") ", across (units)", .from = -310, .to = 310, .step = 200},
      .square = true,
  };
  fb_panel *panel = fb_add_panel(figure, options);

  const fb_style height = {.colour = FB_TEAL,
                           .label = fb_format(run, "height, every %g", map.spacing),
                           .width = 0.8,
                           .alpha = 0.55,
                           .name = "height (units)"};
  fb_table_contours(panel, run, "terrain", "u", "v", map.pose, contour_levels(run, map.spacing), height);
  fb_table_line(panel, run, "edge", "u", "v", (fb_style){.colour = FB_INK, .width = 1.2, .name = "edge"});

  const char *along = fb_format(run, "%s_u", map.pose);
  const char *across = fb_format(run, "%s_v", map.pose);
  fb_table_arrows(panel, run, "forces", "u", "v", along, across, map.arrow,
                  (fb_style){.colour = FB_MUTED, .label = "downhill"});

  const fb_values starts = track_starts(run, fb_column(run, map.tracks, "u"));
  fb_table_line(panel, run, map.tracks, "u", "v",
                (fb_style){.colour = FB_BLUE, .label = "tracks", .width = 1.2, .alpha = 0.8});
  fb_points(panel, starts, fb_column(run, map.tracks, "v"),
            (fb_style){.colour = FB_BLUE, .width = 0.6, .name = "starts"});
}

void taro_terrain_figure(fb_run *run, fb_figure *figure) {
  const char *later = isfinite(fb_measure(run, "pour_middle")) ? "In a pour" : "At the end, with no whole pour";

  add_terrain(figure, run,
              (terrain){.title = "At rest", .pose = "resting", .tracks = "gathering", .spacing = 5, .arrow = 140});
  add_terrain(figure, run,
              (terrain){.title = later, .pose = "bowed", .tracks = "draining", .spacing = 25, .arrow = 45});
}

static void add_stranding(fb_panel *panel, fb_run *run, fb_style style) {
  fb_sweep_result sweep;
  fb_sweep(run, "drops=40:160:4, seeds=1..10", "stranded_water", &sweep);
  fb_sweep_line(panel, fb_sweep_scaled(run, sweep, 100, 0), style);
}

void taro_stranding_figure(fb_run *run, fb_figure *figure) {
  const fb_panel_options options = {
      .title = "Water that never reaches the cup",
      .x = {.label = "drops in the shower", .from = 30, .to = 170, .ticks = FB_VALUES(40, 80, 120, 160)},
      .y = {.label = "share of the shower (%)", .zero = true},
  };
  fb_panel *panel = fb_add_panel(figure, options);

  add_stranding(panel, fb_with(run, "no-merging"),
                (fb_style){.colour = FB_PURPLE, .label = "beads pass through", .marker = FB_SQUARE});
  add_stranding(panel, fb_with(run, "merge=keep-area"), (fb_style){.colour = FB_BLUE, .label = "beads merge"});
}

static void add_release_law(fb_figure *figure, fb_run *run) {
  const fb_panel_options options = {
      .title = "The slope that frees a bead",
      .x = {.label = "radius (units)", .from = 1.6, .to = 90, .log = true},
      .y = {.label = "slope", .from = 0.018, .to = 1.05, .log = true},
  };
  fb_panel *panel = fb_add_panel(figure, options);

  const double exponent = fb_measure(run, "release_exponent");
  const double scale = fb_measure(run, "release_scale");
  const fb_style fit = {.colour = FB_GREY,
                        .label = fb_format(run, "fit, exponent %s", fb_quote(run, "release_exponent", 3)),
                        .width = 1.4};
  fb_line(panel, FB_VALUES(1.7, 80), FB_VALUES(scale * pow(1.7, exponent), scale * pow(80, exponent)), fit);
  fb_table_points(panel, run, "release", "radius", "slope", (fb_style){.colour = FB_BLUE, .label = "found by tilting"});
}

// The reference curve is the closed form for the exponential smooth minimum.
static void add_neck_law(fb_figure *figure, fb_run *run) {
  constexpr int POINTS = 120;
  const double radius = fb_measure(run, "neck_radius");
  const double swell = fb_measure(run, "blend_width") * FB_LN2;
  double *gap = fb_alloc(run, POINTS, sizeof *gap);
  double *width = fb_alloc(run, POINTS, sizeof *width);

  for (int i = 0; i < POINTS; i++) {
    gap[i] = fb_mix(2 * swell, -12, pow(i / (POINTS - 1.0), 2));
    width[i] = 2 * sqrt(fmax(pow(radius + swell, 2) - pow(radius + gap[i] / 2, 2), 0));
  }

  const fb_panel_options options = {
      .title = "The neck between two beads",
      .x = {.label = "gap (units)"},
      .y = {.label = "width (units)", .zero = true},
  };
  fb_panel *panel = fb_add_panel(figure, options);
  const fb_style formula = {.colour = FB_GREY, .label = "formula", .width = 1.4};
  fb_line(panel, (fb_values){.at = gap, .count = POINTS}, (fb_values){.at = width, .count = POINTS}, formula);
  fb_table_points(panel, run, "necks", "gap", "width",
                  (fb_style){.colour = FB_BLUE, .label = "as drawn", .width = 0.8});
}

void taro_laws_figure(fb_run *run, fb_figure *figure) {
  add_release_law(figure, run);
  add_neck_law(figure, run);
}
