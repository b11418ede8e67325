// The parts of the trick, each beside the control that leaves it out.
#include "figures/leaves/figures.h"

static void add_areas(fb_figure *figure, fb_run *run) {
  const fb_panel_options options = {
      .title = "Painted area through a turn",
      .weight = 1.3,
      .x = {.label = "spin (°)", .from = 0, .to = 360, .step = 90},
      .y = {.label = "area (% of face-on)", .from = 0, .to = 110, .step = 25},
  };
  fb_panel *panel = fb_add_panel(figure, options);
  const fb_style broad = {.colour = FB_PURPLE, .label = "billboard", .width = 6, .alpha = 0.3};
  const fb_style dashed = {.colour = FB_PURPLE, .label = "no tumble", .dashed = true};

  fb_table_line(panel, run, "turn", "angle", "area", (fb_style){.colour = FB_BLUE, .label = "this run"});
  fb_table_line(panel, fb_with(run, "billboard"), "turn", "angle", "area", broad);
  fb_table_line(panel, fb_with(run, "no-tumble"), "turn", "angle", "area", dashed);
}

static void add_count(fb_panel *panel, fb_run *run, double place, const char *name, fb_colour colour) {
  const double count = fb_measure(run, "vanishings");
  const fb_text_style above = {.colour = colour, .align = FB_CENTRE, .dy = -11};

  fb_bars(panel, FB_VALUES(place), FB_VALUES(count), 0.55, (fb_style){.colour = colour, .name = name});
  fb_note(panel, place, count, above, fb_quote(run, "vanishings", 2));
}

void leaves_vanishing_figure(fb_run *run, fb_figure *figure) {
  add_areas(figure, run);

  const fb_panel_options options = {
      .title = "Vanishings",
      .x = {.label = "kind of leaf", .from = -0.6, .to = 2.6, .names = "this run|no tumble|billboard"},
      .y = {.label = "in a turn", .from = 0, .to = 2.4, .step = 1},
  };
  fb_panel *panel = fb_add_panel(figure, options);
  add_count(panel, run, 0, "this run", FB_BLUE);
  add_count(panel, fb_with(run, "no-tumble"), 1, "no tumble", FB_PURPLE);
  add_count(panel, fb_with(run, "billboard"), 2, "billboard", FB_PURPLE);
}

static void add_tones(fb_figure *figure, fb_run *run, const char *title, const char *quality) {
  const fb_panel_options options = {
      .title = title,
      .x = {.from = -0.5, .to = LEAF_HUES - 0.5, .names = "wine|red|flame|orange|amber|gold|lemon"},
      .y = {.label = quality, .from = 0, .to = 1, .step = 0.25},
  };
  fb_panel *panel = fb_add_panel(figure, options);
  const char *front = fb_format(run, "front_%s", quality);
  const char *back = fb_format(run, "back_%s", quality);

  const fb_style dots = {.colour = FB_RUST, .label = "front", .width = 1.2};
  const fb_style squares = {.colour = FB_TEAL, .label = "turned over", .width = 1.1, .marker = FB_SQUARE};
  const fb_style rings = {.colour = FB_PURPLE, .label = "with one face", .width = 2.2, .hollow = true};
  fb_table_points(panel, run, "tones", "hue", front, dots);
  fb_table_points(panel, run, "tones", "hue", back, squares);
  fb_table_points(panel, fb_with(run, "one-face"), "tones", "hue", back, rings);
}

void leaves_faces_figure(fb_run *run, fb_figure *figure) {
  add_tones(figure, run, "How pale", "lightness");
  add_tones(figure, run, "How vivid", "saturation");
}

static void add_history(fb_figure *figure, fb_run *run, int row, const char *title, fb_colour colour) {
  const fb_panel_options options = {
      .title = title,
      .row = row,
      .x = {.label = "time (s)", .from = 1, .to = 8, .step = 1},
      .y = {.label = "width, or speed (m/s)", .from = -1.15, .to = 1.15, .step = 0.5},
  };
  fb_panel *panel = fb_add_panel(figure, options);

  fb_rule_y(panel, 0, (fb_style){.colour = FB_GREY, .width = 0.8, .name = "zero"});
  fb_series_line(panel, run, "width", (fb_style){.colour = FB_BLUE, .label = "apparent width", .width = 1.4});
  fb_series_line(panel, run, "sideways", (fb_style){.colour = colour, .label = "sideways speed (m/s)", .width = 2.4});
}

void leaves_coupling_figure(fb_run *run, fb_figure *figure) {
  add_history(figure, run, 0, "This run", FB_RUST);
  add_history(figure, fb_with(run, LEAVES_OWN_SWAY), 1, "With its own sway", FB_PURPLE);
}

static void add_survey(fb_figure *figure, fb_run *run, const char *column, const char *title, fb_axis y) {
  fb_panel *panel = fb_add_panel(figure, (fb_panel_options){.title = title, .x.label = "turns made", .y = y});
  const fb_style loose = {.colour = FB_PURPLE, .label = "own sway", .width = 0.7, .hollow = true};

  fb_table_points(panel, fb_with(run, LEAVES_OWN_SWAY), "survey", "turns", column, loose);
  fb_table_points(panel, run, "survey", "turns", column,
                  (fb_style){.colour = FB_RUST, .label = "this run", .width = 0.6});
}

void leaves_phases_figure(fb_run *run, fb_figure *figure) {
  const fb_axis phase = {.label = "phase (°)", .from = -180, .to = 180, .step = 90};
  const fb_axis correlation = {.label = "correlation", .from = -1, .to = 1, .step = 0.5};

  add_survey(figure, run, "phase", "How far speed trails width", phase);
  add_survey(figure, run, "correlation", "Speed against width, unsigned", correlation);
}

// The cover is drawn from zero, since how little it moves is the finding.
void leaves_rhythm_figure(fb_run *run, fb_figure *figure) {
  fb_run *own = fb_with(run, "rates=own");
  fb_run *shared = fb_with(run, "rates=shared");
  const fb_style own_style = {.colour = FB_RUST, .label = "own rates"};
  const fb_style shared_style = {.colour = FB_PURPLE, .label = "shared rates", .width = 1.3};

  const fb_panel_options history = {
      .title = "Mean width of all the leaves",
      .x = {.label = "time (s)", .from = 0, .to = 8},
      .y = {.label = "share of the full width", .from = 0, .to = 1.02, .step = 0.25},
  };
  fb_panel *cover = fb_add_panel(figure, history);
  fb_series_line(cover, shared, "cover", shared_style);
  fb_series_line(cover, own, "cover", own_style);

  const fb_panel_options spectrum = {
      .title = "Its spectrum",
      .x = {.label = "frequency (Hz)", .from = 0, .to = 3},
      .y = {.label = "amplitude (% of full width)", .zero = true},
  };
  fb_panel *lines = fb_add_panel(figure, spectrum);
  fb_table_line(lines, shared, "spectrum", "frequency", "amplitude", shared_style);
  fb_table_line(lines, own, "spectrum", "frequency", "amplitude", own_style);
}
