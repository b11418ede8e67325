// Figures that are line drawings of the leaf from above, where small beads show better than in the scene.
// Water is blue in all of them, unless it belongs to a control.
#include "figures/taro/figures.h"

#define TRAIL_TIME 0.9 // s
constexpr int TRAIL_STEPS = 5;

// The rows of a table's u and v, with a break at each empty one.
static void trace_table(cairo_t *cr, fb_run *run, const char *table) {
  const fb_values u = fb_column(run, table, "u");
  const fb_values v = fb_column(run, table, "v");

  for (size_t i = 0; i < u.count; i++) {
    const vec2 at = taro_to_page((float)u.at[i], (float)v.at[i]);
    if (isnan(at.x)) cairo_new_sub_path(cr);
    else cairo_line_to(cr, at.x, at.y);
  }
}

// Draws the leaf in a tile, and stays in the page's coordinates until cairo_restore.
static cairo_t *enter_leaf(fb_figure *figure, fb_run *run, fb_box box) {
  static const fb_stage whole_leaf = {.left = 80, .right = 855, .bottom = 735, .top = 60};
  const vec2 tip = taro_to_page(TARO_LENGTH, 0);
  cairo_t *cr = fb_canvas(figure);
  fb_enter_stage(cr, box, whole_leaf, false);

  trace_table(cr, run, "edge");
  fb_ink(cr, FB_TEAL, 0.1);
  cairo_fill_preserve(cr);
  fb_ink(cr, FB_TEAL, 0.8);
  fb_stroke(cr, 1.2);

  fb_ink(cr, FB_TEAL, 0.4);
  fb_segment(cr, TARO_JOIN_X, TARO_JOIN_Y, tip.x, tip.y, 1);
  return cr;
}

static void add_disc(cairo_t *cr, double x, double y, double radius) {
  cairo_new_sub_path(cr);
  cairo_arc(cr, x, y, radius, 0, FB_TAU);
}

static void draw_discs(cairo_t *cr, fb_run *run, const char *table, fb_colour colour) {
  const fb_values x = fb_column(run, table, "x");
  const fb_values y = fb_column(run, table, "y");
  const fb_values radius = fb_column(run, table, "radius");

  for (size_t i = 0; i < x.count; i++) add_disc(cr, x.at[i], y.at[i], radius.at[i]);
  fb_ink(cr, colour, 0.85);
  cairo_fill(cr);
}

static void draw_resting(fb_figure *figure, fb_run *run, int index, const char *title, fb_colour colour) {
  const double stranded = fb_measure(run, "stranded_water");
  const char *remark = isnan(stranded) ? "never at rest" : fb_format(run, "%.0f%% outside the cup", 100 * stranded);
  const fb_box box = fb_tile(figure, (fb_tiles){.columns = 2, .gap = 32, .least_width = 150}, index, title, remark);
  cairo_t *cr = enter_leaf(figure, run, box);

  add_disc(cr, TARO_JOIN_X, TARO_JOIN_Y, fb_measure(run, "cup_radius"));
  fb_ink(cr, FB_GREY, 1);
  fb_stroke(cr, 1);

  draw_discs(cr, run, "resting", colour);
  cairo_restore(cr);
}

void taro_resting_figure(fb_run *run, fb_figure *figure) {
  draw_resting(figure, fb_with(run, "merge=keep-area"), 0, "Beads merge", FB_BLUE);
  draw_resting(figure, fb_with(run, "no-merging"), 1, "Beads pass through", FB_PURPLE);
}

// Mist is too fine to print.
static void draw_beads(cairo_t *cr, const taro_state *state, bool only_moving) {
  for (size_t i = 0; i < state->count; i++) {
    const taro_bead *bead = &state->beads[i];
    if (bead->radius > 1.5f && (!only_moving || taro_nonzero(bead->velocity)))
      add_disc(cr, bead->x, bead->y, bead->radius);
  }
  cairo_fill(cr);
}

// Moving beads have a pale trail, and the pointer is a dot.
static void draw_moment(fb_figure *figure, fb_run *run, int index, double seconds) {
  const fb_moment now = fb_at(run, seconds);
  const char *title = fb_format(run, "%.1f s", now.t);
  cairo_t *cr = enter_leaf(figure, run, fb_tile(figure, (fb_tiles){.columns = 4, .gap = 8}, index, title, NULL));

  fb_ink(cr, FB_BLUE, 0.075);
  for (int back = TRAIL_STEPS; back > 0; back--)
    draw_beads(cr, fb_at(run, fmax(now.t - TRAIL_TIME * back / TRAIL_STEPS, 0)).state, true);

  fb_ink(cr, FB_BLUE, 1);
  draw_beads(cr, now.state, false);

  fb_ink(cr, FB_RUST, 1);
  if (now.hands.present) fb_dot(cr, now.hands.x, now.hands.y, 4.5);
  cairo_restore(cr);
}

void taro_hand_figure(fb_run *run, fb_figure *figure) {
  static const double moments[] = {15.9, 18.5, 21.5, 32};
  for (int i = 0; i < (int)FB_COUNT(moments); i++) draw_moment(figure, run, i, moments[i]);
}

static cairo_t *enter_worded_leaf(fb_figure *figure, fb_run *run, int index, const char *title, const char *remark) {
  const taro_state *state = fb_at(run, 0).state;
  const fb_tiles tiles = {.columns = 3, .gap = 16, .least_width = 150};
  cairo_t *cr = enter_leaf(figure, run, fb_tile(figure, tiles, index, title, remark));

  fb_ink(cr, FB_GREY, 0.24);
  for (int i = 0; i < state->words.count; i++) {
    const taro_box at = state->words.at[i];
    const fb_box box = {.x = at.left, .y = at.top, .width = at.right - at.left, .height = at.bottom - at.top};

    fb_rounded_box(cr, fb_inset(box, -TARO_CALM), TARO_CALM);
    cairo_fill(cr);
    cairo_rectangle(cr, box.x, box.y, box.width, box.height);
    cairo_fill(cr);
  }
  return cr;
}

static void draw_landings(fb_figure *figure, fb_run *run, int index, const char *title, fb_colour colour) {
  const char *remark = fb_format(run, "%s too near", fb_quote(run, "calm_landings", 0));
  cairo_t *cr = enter_worded_leaf(figure, run, index, title, remark);

  draw_discs(cr, run, "landings", colour);
  cairo_restore(cr);
}

void taro_words_figure(fb_run *run, fb_figure *figure) {
  fb_run *unruled = fb_with(run, "no-calm");
  draw_landings(figure, fb_with(run, "calm=on"), 0, "With the rule", FB_BLUE);
  draw_landings(figure, unruled, 1, "Without it", FB_PURPLE);

  cairo_t *cr = enter_worded_leaf(figure, run, 2, "Without it: tracks", NULL);
  trace_table(cr, unruled, "gathering");
  fb_ink(cr, FB_PURPLE, 0.85);
  fb_stroke(cr, 1.1);
  cairo_restore(cr);
}
