// Figures that are pictures of the tracked blade.
#include "figures/grass/figures.h"
#include "figures/ticks.h"

enum { STILL_AIR_GAIN = 8 }; // the drag on the way back is too faint for the gust's scale

#define CALM_TIME 0.9    // s: just before the gust is sent
#define GHOST_DELAY 0.08 // s
#define KEY_X 0.24       // m

static const fb_tiles three_poses = {.columns = 3, .gap = 14, .least_width = 100};

enum { LOWEST = -1, HIGHEST = 1 };

// From a time on.
static double time_of_extreme(fb_run *run, const char *series, double from, int way) {
  const fb_values values = fb_series_between(run, series, from, INFINITY);

  size_t extreme = 0;
  for (size_t i = 1; i < values.count; i++)
    if (way * values.at[i] > way * values.at[extreme]) extreme = i;
  return from + count_seconds(run, (double)extreme);
}

static void key_arrow(cairo_t *cr, double y, double length, fb_colour colour, const char *words) {
  fb_ink(cr, colour, 1);
  fb_arrow(cr, KEY_X, y, length, 0, colour == FB_BLUE ? 1.2 : 2.4);
  fb_text(cr, KEY_X, y, (fb_text_style){.colour = colour, .size = FB_SMALL_TEXT, .dy = -14}, "%s", words);
}

// Leaves the tile's stage entered, for a key.
static cairo_t *paint_pose(fb_figure *figure, fb_box box, fb_run *run, double time, double drag_gain) {
  const fb_stage stage = {.left = -0.4, .right = 0.7, .bottom = -0.06, .top = 1.08};
  const fb_moment before = fb_at(run, time - GHOST_DELAY);
  const fb_moment now = fb_at(run, time);

  cairo_t *cr = fb_canvas(figure);
  grass_paint_ground(cr, fb_enter_stage(cr, box, stage, false));
  grass_paint_ghost(cr, &before, FB_RUST);
  grass_paint_arrows(cr, &now, drag_gain);
  grass_paint_chain(cr, &now, FB_RUST);
  return cr;
}

void grass_blade_figure(fb_run *run, fb_figure *figure) {
  const double windiest = time_of_extreme(run, "wind", 0, HIGHEST);
  const double calm_again = time_of_extreme(run, "wind", windiest, LOWEST);

  // Half way back the blade is at its fastest.
  const double bowed = time_of_extreme(run, "tip", 0, HIGHEST);
  const double sprung = time_of_extreme(run, "tip", bowed, LOWEST);
  const double returning = fmax((bowed + sprung + GHOST_DELAY) / 2, calm_again);

  cairo_t *cr = paint_pose(figure, fb_tile(figure, three_poses, 0, "Before", NULL), run, CALM_TIME, 1);
  key_arrow(cr, 0.48, 4 * GRASS_WIND_ARROW, FB_BLUE, "4 m/s");
  key_arrow(cr, 0.16, 0.005 * GRASS_DRAG_ARROW, GRASS_DRAG_COLOUR, "5 mN");
  cairo_restore(cr);

  paint_pose(figure, fb_tile(figure, three_poses, 1, "In the gust", NULL), run, windiest + GHOST_DELAY / 2, 1);
  cairo_restore(cr);

  paint_pose(figure, fb_tile(figure, three_poses, 2, "After", NULL), run, returning, STILL_AIR_GAIN);
  const fb_text_style small = {.colour = GRASS_DRAG_COLOUR, .size = FB_SMALL_TEXT, .dy = -14};
  fb_text(cr, 0.14, 0.16, small, "drag × %d", STILL_AIR_GAIN);
  cairo_restore(cr);
}

// Two seconds of the blade, with the last instant solid.
static void paint_sweep(fb_figure *figure, fb_box box, fb_run *run, fb_colour colour) {
  constexpr int FLASHES = 24;
  const fb_stage stage = {.left = -0.2, .right = 0.8, .bottom = -0.06, .top = 1.08};

  cairo_t *cr = fb_canvas(figure);
  grass_paint_ground(cr, fb_enter_stage(cr, box, stage, false));
  for (int flash = 0; flash <= FLASHES; flash++) {
    const fb_moment now = fb_at(run, fb_mix(10, 12, (double)flash / FLASHES));
    if (flash < FLASHES) grass_paint_ghost(cr, &now, colour);
    else grass_paint_chain(cr, &now, colour);
  }
  cairo_restore(cr);
}

void grass_shapes_figure(fb_run *run, fb_figure *figure) {
  fb_run *plain = fb_with(run, "profile=tapered, gravity_for=softest-joint");

  paint_sweep(figure, fb_tile(figure, three_poses, 0, "Tapered", NULL), plain, FB_RUST);
  paint_sweep(figure, fb_tile(figure, three_poses, 1, "Uniform", NULL), fb_with(plain, "uniform-stiffness"), FB_PURPLE);
  paint_sweep(figure, fb_tile(figure, three_poses, 2, "Heavy", NULL), fb_with(plain, "heavy"), FB_PURPLE);
}
