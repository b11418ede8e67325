// A study that is only painted, with every kind of cairo call that a page has. Its clock is its own, and its measure
// uses GSL and GLib, which a page must do without.
#include "kit/fieldbook.h"

#include <glib.h>
#include <gsl/gsl_sf_bessel.h>

typedef struct {
  double turn; // rad
} easel;

static bool advance(const fb_step *step) {
  easel *state = step->state;
  state->turn += step->dt / 100;
  return true;
}

static double turn(const fb_moment *now) { return ((const easel *)now->state)->turn; }

static double bessel(fb_run *run) {
  g_autofree char *words = g_strdup("only a measure says this");
  return gsl_sf_bessel_J0(fb_most(fb_series(run, "turn"))) + (double)strlen(words);
}

// Each of these paints within a unit square.

static void paint_paths(cairo_t *cr) {
  cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_arc(cr, 0.5, 0.5, 0.45, 0, FB_TAU);
  cairo_new_sub_path(cr);
  cairo_arc_negative(cr, 0.5, 0.5, 0.3, 0, 2);
  cairo_rel_curve_to(cr, 0, -0.2, 0.1, -0.4, 0.2, -0.3);
  cairo_fill(cr);
}

static void paint_strokes(cairo_t *cr) {
  cairo_move_to(cr, 0.15, 0.2);
  cairo_rel_line_to(cr, 0.6, 0.1);
  cairo_line_to(cr, 0.2, 0.8);

  cairo_scale(cr, 2, 1);
  cairo_set_line_width(cr, 0.12);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
  cairo_set_dash(cr, (const double[]){0.4, 0.15}, 2, 0.05);
  cairo_stroke(cr);
}

static void use_gradient(cairo_t *cr, cairo_pattern_t *gradient, cairo_extend_t extend) {
  cairo_pattern_add_color_stop_rgb(gradient, 0, 1, 0.8, 0);
  cairo_pattern_add_color_stop_rgba(gradient, 1, 0, 0, 0.6, 0.7);
  cairo_pattern_set_extend(gradient, extend);
  cairo_set_source(cr, gradient);
  cairo_pattern_destroy(gradient);
}

static void paint_sheared_gradient(cairo_t *cr) {
  cairo_transform(cr, &(cairo_matrix_t){.xx = 1, .xy = 0.8, .yy = 1});
  use_gradient(cr, cairo_pattern_create_linear(0, 0, 0.4, 0), CAIRO_EXTEND_REFLECT);
  cairo_identity_matrix(cr); // the source stays where it was set
  cairo_paint(cr);
}

static void paint_rings(cairo_t *cr) {
  cairo_scale(cr, 1, 0.6);
  use_gradient(cr, cairo_pattern_create_radial(0.5, 0.8, 0.1, 0.5, 0.8, 0.4), CAIRO_EXTEND_REPEAT);
  cairo_paint(cr);
}

// Drawn on, then written to by hand, then drawn on again.
static cairo_surface_t *new_tile(void) {
  enum { SIDE = 16 };
  cairo_surface_t *tile = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SIDE, SIDE);
  cairo_t *cr = cairo_create(tile);
  fb_ink(cr, FB_TEAL, 0.6);
  cairo_paint(cr);

  cairo_surface_flush(tile);
  uint32_t *pixels = (void *)cairo_image_surface_get_data(tile);
  for (int i = 0; i < SIDE * SIDE / 2; i++) pixels[i] = (pixels[i] & 0xff0000ff) | 0x900000;
  cairo_surface_mark_dirty(tile);

  cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
  cairo_rectangle(cr, 0, 4, 6, 8);
  cairo_fill(cr);
  cairo_destroy(cr);
  return tile;
}

static void paint_tile(cairo_t *cr, cairo_extend_t extend) {
  cairo_surface_t *tile = new_tile();
  cairo_scale(cr, 1 / 32.0, 1 / 32.0);
  cairo_set_source_surface(cr, tile, 8, 8);
  cairo_surface_destroy(tile);

  cairo_pattern_set_extend(cairo_get_source(cr), extend);
  cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
  cairo_arc(cr, 16, 16, 15, 0, FB_TAU);
  cairo_fill(cr);
}

static void paint_one_tile(cairo_t *cr) { paint_tile(cr, CAIRO_EXTEND_NONE); }
static void paint_padded_tile(cairo_t *cr) { paint_tile(cr, CAIRO_EXTEND_PAD); }
static void paint_repeated_tiles(cairo_t *cr) { paint_tile(cr, CAIRO_EXTEND_REPEAT); }
static void paint_reflected_tiles(cairo_t *cr) { paint_tile(cr, CAIRO_EXTEND_REFLECT); }

static void paint_group(cairo_t *cr) {
  cairo_push_group(cr);
  cairo_paint(cr);
  cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
  fb_ink(cr, FB_BLUE, 0.3);
  cairo_rectangle(cr, 0.2, 0.2, 0.6, 0.4);
  cairo_fill(cr);

  cairo_pop_group_to_source(cr);
  cairo_paint_with_alpha(cr, 0.7);
}

static void paint_masked(cairo_t *cr) {
  cairo_pattern_t *fade = cairo_pattern_create_linear(0, 0, 0, 1);
  cairo_pattern_add_color_stop_rgba(fade, 0, 0, 0, 0, 1);
  cairo_pattern_add_color_stop_rgba(fade, 1, 0, 0, 0, 0);
  cairo_mask(cr, fade);
  cairo_pattern_destroy(fade);
}

static void paint_blended(cairo_t *cr) {
  cairo_paint(cr);
  cairo_set_operator(cr, CAIRO_OPERATOR_DIFFERENCE);
  fb_ink(cr, FB_GOLD, 1);
  fb_arrow(cr, 0.1, 0.1, 0.8, 0.7, 20);
}

static void paint_words(cairo_t *cr) {
  const fb_text_style style = {.size = 20, .bold = true, .wrap = 90, .plate = true, .align = FB_CENTRE};
  cairo_paint(cr);
  fb_text(cr, 0.5, 0.2, style, "%d words wrap", 3);
}

static void paint(cairo_t *cr, const fb_frame *frame) {
  static void (*const squares[])(cairo_t *cr) = {
      paint_paths,    paint_strokes,     paint_sheared_gradient, paint_rings,
      paint_one_tile, paint_padded_tile, paint_repeated_tiles,   paint_reflected_tiles,
      paint_group,    paint_masked,      paint_blended,          paint_words,
  };

  for (int i = 0; i < (int)FB_COUNT(squares); i++) {
    const int row = i / 4;
    cairo_save(cr);
    cairo_translate(cr, i % 4, row);
    cairo_rectangle(cr, 0.03, 0.03, 0.94, 0.94);
    cairo_clip(cr);

    cairo_rotate(cr, fmin(turn(&frame->now), 0.1));
    fb_ink(cr, FB_RUST, 1);
    squares[i](cr);
    cairo_restore(cr);
  }
}

const fb_study easel_study = {
    .name = "easel",
    .summary = "A test",
    .model = &(const fb_model){.state_size = sizeof(easel), .step = advance, .clock = {.unit = "yr", .dt = 0.5}},
    .duration = 4000,
    .series = (const fb_series_def[]){{.name = "turn", .unit = "rad", .help = "of each square", .sample = turn}, {0}},
    .measures =
        (const fb_measure_def[]){{.name = "bessel", .unit = "", .help = "a measure by GSL", .compute = bessel}, {0}},
    .scene =
        &(const fb_scene){
            .shots = (const fb_shot[]){{.name = "squares", .stage = {.right = 4, .bottom = 3}, .paint = paint}, {0}}},
};
