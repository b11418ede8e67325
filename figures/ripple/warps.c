// The warps, as arrows and as marks on the picture.
#include "figures/ripple/figures.h"

#define LONGEST_ARROW 0.12 // a little over the spacing of the table's points

// The arrows of a run's warp.
static void draw_arrows(fb_figure *figure, fb_tiles tiles, int index, const char *title, fb_run *run) {
  const fb_values x = fb_column(run, "shifts", "x");
  const fb_values y = fb_column(run, "shifts", "y");
  const fb_values dx = fb_column(run, "shifts", "dx");
  const fb_values dy = fb_column(run, "shifts", "dy");
  const double longest = fb_measure(run, "greatest_shift");

  const char *remark = fb_format(run, "up to %s", fb_quote(run, "greatest_shift", 3));
  const fb_box box = fb_tile(figure, tiles, index, title, remark);
  const fb_stage stage = ripple_stage_around(0, 0, 0.8);
  cairo_t *cr = fb_canvas(figure);

  if (longest == 0) {
    fb_text(cr, box.x + box.width / 2, box.y + box.height / 2, (fb_text_style){.colour = FB_MUTED, .align = FB_CENTRE},
            "nothing moves");
    return;
  }

  fb_enter_stage(cr, box, stage, false);
  fb_ink(cr, FB_BLUE, 1);
  for (size_t i = 0; i < x.count; i++) {
    const double across = dx.at[i] * LONGEST_ARROW / longest;
    const double up = dy.at[i] * LONGEST_ARROW / longest;
    if (hypot(across, up) > 0.1 * LONGEST_ARROW) fb_arrow(cr, x.at[i] - across / 2, y.at[i] - up / 2, across, up, 0.9);
  }
  cairo_restore(cr);
}

void ripple_warps_figure(fb_run *run, fb_figure *figure) {
  static const struct {
    const char *title;
    const char *choices;
  } warps[] = {
      {.title = "Ripple", .choices = "no-squeeze, no-twirl, no-drift, no-wobble"},
      {.title = "Squeeze", .choices = "no-ripple, no-twirl, no-drift, no-wobble"},
      {.title = "Twirl", .choices = "no-ripple, no-squeeze, no-drift, no-wobble"},
      {.title = "Drift", .choices = "no-ripple, no-squeeze, no-twirl, no-wobble"},
      {.title = "Wobble", .choices = "no-ripple, no-squeeze, no-twirl, no-drift"},
      {.title = "Pointer", .choices = "hover, no-ripple, no-squeeze, no-twirl, no-drift, no-wobble"},
  };
  const fb_tiles tiles = {.columns = 3, .rows = 2, .gap = 12, .least_width = 150, .keep_height = true};

  for (int i = 0; i < (int)FB_COUNT(warps); i++)
    draw_arrows(figure, tiles, i, warps[i].title, fb_with(run, "%s", warps[i].choices));
}

// Circles where the ripple squeezes the ink most.
static void mark_rings(cairo_t *cr, ripple_shape shape) {
  fb_ink(cr, FB_BLUE, 0.8);
  for (int ring = 0; ring < 12; ring++) {
    const double softened = (shape.ripple_phase + (double)ring) / shape.wavenumber;
    const double radius = sqrt(fmax(softened * softened - RIPPLE_CORE * RIPPLE_CORE, 0));
    cairo_arc(cr, shape.origin.x, shape.origin.y, radius, 0, FB_TAU);
    fb_stroke(cr, 1);
  }
}

static void mark_pointer(cairo_t *cr, vec2 pointer) {
  fb_ink(cr, FB_PAPER, 1);
  fb_dot(cr, pointer.x, pointer.y, 5.5);
  fb_ink(cr, FB_BLUE, 1);
  fb_dot(cr, pointer.x, pointer.y, 4);
}

void ripple_pointer_figure(fb_run *run, fb_figure *figure) {
  static const struct {
    const char *title;
    const char *choices;
    double blooms;
  } frames[] = {
      {.title = "Pointer, at rest", .choices = "hover", .blooms = 1},
      {.title = "No pointer, opening", .choices = "", .blooms = 0.28},
      {.title = "Pointer, opening", .choices = "hover", .blooms = 0.28},
  };
  const fb_stage stage = ripple_stage_around(0, 0, 0.68);
  cairo_t *cr = fb_canvas(figure);

  for (int i = 0; i < (int)FB_COUNT(frames); i++) {
    fb_run *shown = ripple_lasting(fb_with(run, "%s", frames[i].choices), 1);
    const fb_moment now = fb_at(shown, ripple_seconds(run, frames[i].blooms));
    const ripple_shape shape = ripple_shape_of(&now);
    const fb_box box = fb_tile(figure, (fb_tiles){.columns = 3, .gap = 12}, i, frames[i].title, NULL);
    ripple_paint(figure, box, stage, shown, frames[i].blooms);

    fb_enter_stage(cr, box, stage, false);
    if (shape.ripple > 1e-4) mark_rings(cr, shape);
    if (now.hands.present) mark_pointer(cr, shape.pointer);
    cairo_restore(cr);
  }
}
