// The falling card, and the trick held up to it.
#include "figures/leaves/figures.h"

typedef struct {
  const char *name;
  double inertia;
  fb_colour colour;
} regime;

enum { FLUTTER, TUMBLE, CHAOS, ROCK, REGIMES };

static const regime regimes[REGIMES] = {
    [FLUTTER] = {.name = "Flutter", .inertia = 1.1, .colour = FB_BLUE},
    [TUMBLE] = {.name = "Tumble", .inertia = 1.4, .colour = FB_TEAL},
    [CHAOS] = {.name = "Chaos", .inertia = 2.2, .colour = FB_GOLD},
    [ROCK] = {.name = "Rock", .inertia = 3, .colour = FB_INK},
};

static fb_run *regime_run(fb_run *run, int index) { return fb_with(run, "inertia=%g", regimes[index].inertia); }

#define CHORD 1.1       // as drawn
#define VIEW_WIDTH 17.0 // in the card's units of length
#define VIEW_HEIGHT 30.0

enum { ROWS_A_FLASH = 6 };

// How many rows of a path fit in the view.
static size_t rows_in_view(fb_values x, fb_values y) {
  double left = 0;
  double right = 0;

  for (size_t i = 0; i < x.count; i++) {
    left = fmin(left, x.at[i]);
    right = fmax(right, x.at[i]);
    if (right - left > VIEW_WIDTH - CHORD || -y.at[i] > VIEW_HEIGHT - 2 * CHORD) return i;
  }
  return x.count;
}

static void paint_path(cairo_t *cr, fb_box box, fb_run *run, fb_colour colour) {
  const fb_values y = fb_column(run, "card_path", "y");
  const fb_values angle = fb_column(run, "card_path", "angle");
  const fb_values whole_x = fb_column(run, "card_path", "x");
  const fb_values x = fb_slice(whole_x, 0, rows_in_view(whole_x, y));

  const double left = (fb_least(x) + fb_most(x) - VIEW_WIDTH) / 2;
  const fb_stage stage = {.left = left, .right = left + VIEW_WIDTH, .bottom = CHORD - VIEW_HEIGHT, .top = CHORD};
  fb_enter_stage(cr, box, stage, false);

  for (size_t i = 0; i < x.count; i += 2) cairo_line_to(cr, x.at[i], y.at[i]);
  fb_ink(cr, FB_GREY, 0.7);
  fb_stroke(cr, 0.8);

  for (size_t i = 0; i < x.count; i += ROWS_A_FLASH) {
    const double dx = CHORD * cos(angle.at[i]);
    const double dy = CHORD * sin(angle.at[i]);
    cairo_move_to(cr, x.at[i] - dx / 2, y.at[i] - dy / 2);
    cairo_rel_line_to(cr, dx, dy);
  }
  fb_ink(cr, colour, 1);
  fb_stroke(cr, 2);
  cairo_restore(cr);
}

void leaves_cards_figure(fb_run *run, fb_figure *figure) {
  const fb_tiles tiles = {.columns = REGIMES, .gap = 24, .least_width = 130};

  for (int i = 0; i < REGIMES; i++) {
    const char *title = fb_format(run, "%s, " FB_ITALIC("I") " = %g", regimes[i].name, regimes[i].inertia);
    const fb_box box = fb_tile(figure, tiles, i, title, NULL);
    paint_path(fb_canvas(figure), box, regime_run(run, i), regimes[i].colour);
  }
}

// In units of its own mean descent.
static void add_cycle(fb_panel *panel, fb_run *run, const char *table, const char *column, fb_style style) {
  const double descent = fb_mean(fb_column(run, table, "descent"));
  const fb_values speed = fb_scaled(run, fb_column(run, table, column), 1 / descent, 0);
  fb_line(panel, fb_column(run, table, "angle"), speed, style);
}

static void add_comparison(fb_figure *figure, fb_run *run, const char *title, const char *column) {
  const fb_panel_options options = {
      .title = title,
      .x = {.label = "angle turned (°)", .from = 0, .to = 360, .step = 90},
      .y = {.label = "speed, over the mean descent", .from = -2.5, .to = 5, .step = 1},
  };
  fb_panel *panel = fb_add_panel(figure, options);
  fb_run *trick = fb_with(run, "dynamics=on, motion=coupled, slip=coupled");
  const fb_style card = {.colour = regimes[TUMBLE].colour, .label = "tumbling card", .width = 2.2};

  fb_rule_y(panel, 0, (fb_style){.colour = FB_GREY, .width = 0.8, .name = "at rest"});
  add_cycle(panel, regime_run(run, TUMBLE), "card_cycle", column, card);
  add_cycle(panel, trick, "cycle", column, (fb_style){.colour = FB_RUST, .label = "the trick", .dashed = true});
}

void leaves_verdict_figure(fb_run *run, fb_figure *figure) {
  add_comparison(figure, run, "Sideways", "sideways");
  add_comparison(figure, run, "Downward", "descent");
}

// The values of the cards that make this many turns in a period, with gaps for the rest.
static fb_values with_turns(fb_run *run, fb_values values, fb_values turns, double wanted) {
  double *kept = fb_alloc(run, values.count, sizeof *kept);
  for (size_t i = 0; i < values.count; i++) kept[i] = turns.at[i] == wanted ? values.at[i] : NAN;
  return (fb_values){.at = kept, .count = values.count};
}

// A band from the first card that never repeats itself to the last.
static void shade_chaos(fb_panel *panel, fb_sweep_result repeats) {
  double from = NAN;
  double to = NAN;
  for (size_t i = 0; i < repeats.x.count; i++) {
    if (repeats.value.at[i] != 0) continue;

    from = fmin(from, repeats.x.at[i]);
    to = fmax(to, repeats.x.at[i]);
  }

  const fb_style shade = {.colour = regimes[CHAOS].colour, .alpha = 0.14, .name = "chaos"};
  fb_band(panel, FB_VALUES(from, to), FB_VALUES(0, 0), FB_VALUES(90, 90), shade);
  fb_note(panel, (from + to) / 2, 45, (fb_text_style){.colour = FB_MUTED, .align = FB_CENTRE}, "chaos");
}

void leaves_tilts_figure(fb_run *run, fb_figure *figure) {
  enum { REPEATS, TURNS, TILT, SWEPT };
  fb_sweep_result wide[SWEPT];
  fb_sweep_result close[SWEPT];
  fb_sweep(run, "inertia=0.7:4.9:22", "card_repeats, card_turns, card_peak_tilt", wide);
  fb_sweep(run, "inertia=1.23:1.47:13", "card_repeats, card_turns, card_peak_tilt", close);

  const fb_panel_options options = {
      .title = "How a card lies when it slips fastest",
      .x = {.label = "moment of inertia, " FB_ITALIC("I"), .from = 0.5, .to = 5.1},
      .y = {.label = "tilt from level (°)", .from = 0, .to = 104, .step = 30},
  };
  fb_panel *panel = fb_add_panel(figure, options);
  shade_chaos(panel, wide[REPEATS]);
  fb_rule_y(panel, 90, (fb_style){.colour = FB_RUST, .dashed = true, .name = "the trick: on edge"});
  fb_note(panel, 0.55, 90, (fb_text_style){.colour = FB_RUST, .dy = -11}, "the trick: on edge");

  const fb_style swings = {.colour = FB_INK, .label = "turns back", .hollow = true};
  const fb_style tumbles = {.colour = regimes[TUMBLE].colour, .label = "tumbles"};
  fb_points(panel, wide[TILT].x, with_turns(run, wide[TILT].value, wide[TURNS].value, 0), swings);
  fb_points(panel, close[TILT].x, with_turns(run, close[TILT].value, close[TURNS].value, 1), tumbles);
}

static void add_speeds(fb_figure *figure, fb_run *run) {
  enum { DESCENT, DRIFT, SWEPT };
  fb_sweep_result sweeps[SWEPT];
  fb_sweep(run, "inertia=0.9:1.42:27", "card_descent, card_drift", sweeps);

  const fb_panel_options options = {
      .title = "From flutter to tumble",
      .x.label = "moment of inertia, " FB_ITALIC("I"),
      .y = {.label = "mean speed", .zero = true},
  };
  fb_panel *panel = fb_add_panel(figure, options);
  const double transition = fb_measure(run, "card_transition");
  const fb_text_style beside = {.colour = FB_MUTED, .align = FB_RIGHT, .dx = -7};
  fb_rule_x(panel, transition, (fb_style){.dashed = true, .name = "flutter gives way to tumbling"});
  fb_note(panel, transition, 0.2, beside, fb_quote(run, "card_transition", 5));

  const fb_style descent = {.colour = FB_INK, .label = "descent", .width = 0.8};
  const fb_style drift = {.colour = FB_RUST, .label = "drift", .width = 0.8, .marker = FB_SQUARE};
  fb_points(panel, sweeps[DESCENT].x, sweeps[DESCENT].value, descent);
  fb_points(panel, sweeps[DRIFT].x, sweeps[DRIFT].value, drift);
}

void leaves_regimes_figure(fb_run *run, fb_figure *figure) {
  add_speeds(figure, run);

  const fb_panel_options options = {
      .title = "Two cards released almost alike",
      .x.label = "time",
      .y = {.label = "gap, against the first gap", .log = true},
      .labels_at_ends = true,
  };
  fb_panel *panel = fb_add_panel(figure, options);
  for (int i = FLUTTER; i <= CHAOS; i++) {
    const fb_style style = {.colour = regimes[i].colour, .label = regimes[i].name, .width = 1.5};
    fb_table_line(panel, regime_run(run, i), "card_twins", "t", "gap", style);
  }
}
