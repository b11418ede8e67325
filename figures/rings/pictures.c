// The rings as the scene shows them.
#include "figures/rings/figures.h"

enum { NARROW_PAIR_HEIGHT = 250 };

#define LABEL_DROP 32 // pixels from the top of the picture to the end of a pointer
#define POINTER_GAP 8 // pixels
#define PAIR_ROOM 1.6 // on the stage, round the two rings

void rings_draw_pattern(fb_run *run, fb_figure *figure) {
  const fb_tiles tiles = {.columns = 2, .gap = 16};

  const fb_box plain = fb_tile(figure, tiles, 0, "Rings of one size", NULL);
  paint_surface(figure, plain, fb_with(run, "modulation=off"), 0);

  const fb_box sized = fb_tile(figure, tiles, 1, "Sized by the slope", NULL);
  paint_surface(figure, sized, fb_with(run, "modulation=on"), 0);
}

void rings_draw_elevations(fb_run *run, fb_figure *figure) {
  static const int elevations[] = {20, 55, 90};
  const int count = FB_COUNT(elevations);

  for (int i = 0; i < count; i++) {
    const char *title = fb_format(run, "Camera at %d°", elevations[i]);
    const fb_box box = fb_tile(figure, (fb_tiles){.columns = count, .gap = 8}, i, title, NULL);
    paint_surface(figure, box, fb_with(run, "elevation=%d", elevations[i]), 0);
  }
}

// Fills in the hole of the ring that is centred on (s, t), as it was traced.
static void fill_hole(fb_run *run, const surface_picture *picture, double s, double t) {
  const fb_values centre_s = fb_column(run, "edges", "centre_s");
  const fb_values centre_t = fb_column(run, "edges", "centre_t");
  const fb_values hole_s = fb_column(run, "edges", "hole_s");
  const fb_values hole_t = fb_column(run, "edges", "hole_t");

  cairo_new_path(picture->cr);
  for (size_t i = 0; i < hole_s.count; i++) {
    if (centre_s.at[i] != s || centre_t.at[i] != t || isnan(hole_s.at[i])) continue;

    const vec2 at = picture_place(picture, hole_s.at[i], hole_t.at[i]);
    cairo_line_to(picture->cr, at.x, at.y);
  }

  fb_ink(picture->cr, FB_GOLD, 1);
  cairo_fill(picture->cr);
}

// The part of the stage round some points of the surface.
static fb_stage stage_near(const surface_picture *unpainted, fb_values s, fb_values t) {
  fb_stage stage = {.left = INFINITY, .right = -INFINITY, .bottom = INFINITY, .top = -INFINITY};
  for (size_t i = 0; i < s.count; i++) stage_widen(&stage, picture_place(unpainted, s.at[i], t.at[i]), PAIR_ROOM);
  return stage;
}

void rings_draw_pair(fb_run *run, fb_figure *figure) {
  if (fb_figure_is_narrow(figure)) fb_figure_set_height(figure, NARROW_PAIR_HEIGHT);

  const fb_values s = fb_column(run, "misleading_pair", "s");
  const fb_values t = fb_column(run, "misleading_pair", "t");
  const fb_values slope = fb_column(run, "misleading_pair", "slope");
  const fb_box box = fb_page_body(figure);
  if (s.count == 0) {
    paint_surface(figure, box, run, 0);
    return;
  }

  const surface_picture unpainted = picture_of(figure, run, 0);
  const surface_picture picture = paint_part(figure, box, stage_near(&unpainted, s, t), run, 0);

  // The labels stand apart, each on its own ring's side.
  const vec2 centres[] = {picture_place(&picture, s.at[0], t.at[0]), picture_place(&picture, s.at[1], t.at[1])};
  for (size_t i = 0; i < FB_COUNT(centres); i++) {
    const bool left = centres[i].x < centres[1 - i].x;
    const double label_x = box.x + box.width * (left ? 0.3 : 0.7);
    const double label_y = box.y + LABEL_DROP;

    // The pointer stops short, so as not to cover a thin hole.
    const double reach = 1 - POINTER_GAP / hypot(centres[i].x - label_x, centres[i].y - label_y);
    cairo_move_to(picture.cr, label_x, label_y);
    cairo_line_to(picture.cr, fb_mix(label_x, centres[i].x, reach), fb_mix(label_y, centres[i].y, reach));
    stroke_pointer(picture.cr, 1.2);

    fill_hole(run, &picture, s.at[i], t.at[i]);
    label_above(picture.cr, label_x, label_y, fb_format(run, "slope %.2f", slope.at[i]));
  }
}

void rings_draw_close_up(fb_run *run, fb_figure *figure) {
  const fb_tiles tiles = {.columns = 2, .gap = 16};
  const fb_shot *chart = &rings_scene.shots[SURFACE_CHART_SHOT];
  const fb_stage one_cube = {.left = -1.75, .right = 1.75, .bottom = -1.75, .top = 0.75};

  const fb_box at_point = fb_tile(figure, tiles, 0, "Slope at the shaded point", NULL);
  fb_figure_crop(figure, at_point, chart, one_cube, fb_with(run, "slope_at=point"), 0);

  const fb_box at_centre = fb_tile(figure, tiles, 1, "Slope at the ring's centre", NULL);
  fb_figure_crop(figure, at_centre, chart, one_cube, fb_with(run, "slope_at=centre"), 0);
}
