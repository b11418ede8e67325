// Figures that are pictures of the scene.
#include "figures/taro/figures.h"

void taro_leaf_figure(fb_run *run, fb_figure *figure) {
  static const fb_stage stage = {.left = 40, .right = 860, .bottom = 745, .top = 55};

  if (fb_figure_is_narrow(figure)) fb_figure_set_height(figure, 0.8 * fb_page(figure).width);
  fb_figure_crop(figure, fb_page(figure), taro_scene.shots, stage, run, taro_scene.rest);
}

static void paint_moment(fb_figure *figure, fb_run *run, fb_tiles tiles, int index, const char *title, double seconds) {
  static const fb_stage stage = {.left = 70, .right = 850, .bottom = 800, .top = 10};
  const fb_box box = fb_tile(figure, tiles, index, title, fb_format(run, "%.1f s", seconds));

  fb_figure_crop(figure, box, taro_scene.shots, stage, run, seconds);
}

void taro_cycle_figure(fb_run *run, fb_figure *figure) {
  const fb_tiles tiles = {.columns = 4, .gap = 8, .least_width = 150};
  const double start = fb_measure(run, "pour_start");
  const double middle = fb_measure(run, "pour_middle");

  if (isnan(start)) {
    for (int i = 0; i < tiles.columns; i++)
      paint_moment(figure, run, tiles, i, "No whole pour", fb_duration(run) * (i + 1) / tiles.columns);
    return;
  }

  paint_moment(figure, run, tiles, 0, "Giving way", start);
  paint_moment(figure, run, tiles, 1, "Bowing", fb_mix(start, middle, 0.55));
  paint_moment(figure, run, tiles, 2, "Half gone", middle);
  paint_moment(figure, run, tiles, 3, "Afterwards", fmin(fb_measure(run, "pour_end") + 2.5, fb_duration(run)));
}

static void trace_slice(cairo_t *cr, fb_run *run, int frame, double most) {
  const fb_values frames = fb_column(run, "merge_slices", "frame");
  const fb_values x = fb_column(run, "merge_slices", "x");
  const fb_values distance = fb_column(run, "merge_slices", "distance");

  for (size_t i = 0; i < frames.count; i++)
    if (frames.at[i] == frame) cairo_line_to(cr, x.at[i], fmin(distance.at[i], most));
}

static void draw_slice(cairo_t *cr, fb_run *run, fb_box box, int frame) {
  const fb_stage seen = fb_enter_stage(cr, box, (fb_stage){.left = -60, .right = 60, .bottom = -32, .top = 32}, false);

  trace_slice(cr, run, frame, 0);
  fb_ink(cr, FB_BLUE, 0.18);
  cairo_fill(cr);

  fb_ink(cr, FB_GREY, 1);
  fb_segment(cr, seen.left, 0, seen.right, 0, 1);

  trace_slice(cr, run, frame, INFINITY);
  fb_ink(cr, FB_BLUE, 1);
  fb_stroke(cr, 1.8);
  cairo_restore(cr);
}

// From the state itself, so that it holds for any run.
static const char *merge_stage(const taro_state *state) {
  if (state->count == 0) return "Gone";

  const taro_bead *first = &state->beads[0];
  if (state->count == 1) return taro_length(first->stretch.x, first->stretch.y) > 0.01f ? "Wobbling" : "Settled";

  const taro_bead *second = &state->beads[1];
  if (taro_within(first, second, 1)) return "Touching";

  const vec2 middle = taro_between(vec2(first->x, first->y), vec2(second->x, second->y), 0.5f);
  const taro_field field = taro_field_join(taro_field_of(taro_level_blob(first), middle.x, middle.y),
                                           taro_field_of(taro_level_blob(second), middle.x, middle.y));
  return taro_field_distance(field) < 0 ? "Bridged" : "Apart";
}

void taro_merge_figure(fb_run *run, fb_figure *figure) {
  static const fb_stage stage = {
      .left = TARO_JOIN_X - 60, .right = TARO_JOIN_X + 60, .bottom = TARO_JOIN_Y + 36, .top = TARO_JOIN_Y - 36};
  const fb_values times = fb_column(run, "merge_frames", "t");
  const fb_tiles tiles = {.columns = (int)times.count, .gap = 6, .least_width = 100, .keep_height = true};
  fb_run *pair = fb_with(run, "pair");

  for (int i = 0; i < tiles.columns; i++) {
    const char *title = merge_stage(fb_at(pair, times.at[i]).state);
    const fb_box box = fb_tile(figure, tiles, i, title, fb_format(run, "%.2f s", times.at[i]));

    fb_figure_crop(figure, fb_cell(box, 1, 2, 0, 6), taro_scene.shots, stage, pair, times.at[i]);
    draw_slice(fb_canvas(figure), run, fb_cell(box, 1, 2, 1, 6), i);
  }
}
