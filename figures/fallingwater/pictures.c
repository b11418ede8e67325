// The water as the scene shows it.
#include "figures/fallingwater/figures.h"

enum { LEAST_ISLAND_CELLS = 12 }; // a smaller island is lost among the stones

#define STRONG_GAIN 2.0  // m
#define NARROW_BAND 0.05 // m: the usual one would blur the shape of the front
#define CLOSE_UP 2.5     // m from the middle of a close-up to its top

void water_draw_frames(fb_run *run, fb_figure *figure) {
  static const double times[] = {3, 7, 11};
  const int count = FB_COUNT(times);

  for (int i = 0; i < count; i++) {
    const char *title = fb_format(run, "After %g s", fmin(times[i], fb_duration(run)));
    const fb_box box = fb_tile(figure, (fb_tiles){.columns = count, .gap = 8}, i, title, NULL);
    paint_surface(figure, box, run, times[i]);
  }
}

void water_draw_stairs(fb_run *run, fb_figure *figure) {
  const fb_tiles tiles = {.columns = 2, .gap = 16};
  fb_run *shown = fb_with(run, "slope_gain=%g, band=%g", STRONG_GAIN, NARROW_BAND);

  const fb_box plain = fb_tile(figure, tiles, 0, "Plain circles", NULL);
  paint_surface(figure, plain, water_by_rule(shown, "off"), water_scene.rest);

  const fb_box sloped = fb_tile(figure, tiles, 1, "The slope rule", fb_format(run, "gain %g m", STRONG_GAIN));
  paint_surface(figure, sloped, water_by_rule(shown, "downhill"), water_scene.rest);
}

typedef struct {
  vec2 centre; // on the page
  double radius;
  size_t cells;
} island_circle;

static island_circle circle_round(fb_run *run, const surface_picture *picture, int island) {
  const fb_values s = fb_column(run, "island_cells", "s");
  const fb_values t = fb_column(run, "island_cells", "t");
  const fb_values islands = fb_column(run, "island_cells", "island");
  vec2 least = vec2(INFINITY, INFINITY);
  vec2 most = vec2(-INFINITY, -INFINITY);
  size_t cells = 0;

  for (size_t i = 0; i < s.count; i++) {
    if (islands.at[i] != island) continue;

    const vec2 at = picture_place(picture, s.at[i], t.at[i]);
    least = vec2(fminf(least.x, at.x), fminf(least.y, at.y));
    most = vec2(fmaxf(most.x, at.x), fmaxf(most.y, at.y));
    cells++;
  }

  return (island_circle){.centre = vec2((least.x + most.x) / 2, (least.y + most.y) / 2),
                         .radius = 0.5 * fmaxf(most.x - least.x, most.y - least.y) + 0.25 * picture->to_page.xx,
                         .cells = cells};
}

static int count_islands(fb_run *run) { return (int)fmax(fb_most(fb_column(run, "island_cells", "island")), 0); }

// All zero if there is none.
static island_circle largest_island(fb_run *run, const surface_picture *picture) {
  island_circle largest = {0};
  for (int island = 1; island <= count_islands(run); island++) {
    const island_circle circle = circle_round(run, picture, island);
    if (circle.cells > largest.cells) largest = circle;
  }
  return largest;
}

// Circles all that can be made out, and names the largest.
static void point_out_islands(fb_run *run, const surface_picture *picture, fb_box box) {
  cairo_t *cr = picture->cr;
  cairo_save(cr);
  cairo_rectangle(cr, box.x, box.y, box.width, box.height);
  cairo_clip(cr);

  for (int island = 1; island <= count_islands(run); island++) {
    const island_circle circle = circle_round(run, picture, island);
    if (circle.cells < LEAST_ISLAND_CELLS) continue;

    cairo_arc(cr, circle.centre.x, circle.centre.y, circle.radius, 0, FB_TAU);
    stroke_pointer(cr, 2);
  }

  const island_circle largest = largest_island(run, picture);
  if (largest.cells >= LEAST_ISLAND_CELLS)
    label_above(cr, largest.centre.x, largest.centre.y - largest.radius, "island");
  cairo_restore(cr);
}

// Halfway from the largest island to the middle of the sheet, so that the water that it is cut off from shows too.
static fb_stage close_to_islands(fb_run *run, const surface_picture *unpainted) {
  const vec2 island = largest_island(run, unpainted).centre;
  const double x = island.x / 2;
  const double y = island.y / 2;
  return (fb_stage){.left = x - CLOSE_UP, .right = x + CLOSE_UP, .bottom = y - CLOSE_UP, .top = y + CLOSE_UP};
}

void water_draw_island_view(fb_run *run, fb_figure *figure) {
  static const int elevations[SHOWN_SURFACES] = {85, 30}; // °: over the windmill's ridges, and towards the cubes' walls

  for (int i = 0; i < SHOWN_SURFACES; i++) {
    fb_run *shown = fb_with(on_surface(run, i), "water=rule");
    const double island_time = fb_measure(shown, "island_time");
    const double time = isnan(island_time) ? water_scene.rest : island_time;

    const char *title = fb_format(run, "%s, after %.1f s", surface_titles[i], time);
    const char *remark = isnan(island_time) ? "no islands" : NULL;
    const fb_box box = fb_tile(figure, (fb_tiles){.columns = SHOWN_SURFACES, .gap = 16}, i, title, remark);

    fb_run *seen = fb_with(shown, "band=%g, duration=%g, elevation=%d", NARROW_BAND, ceil(time), elevations[i]);
    const surface_picture unpainted = picture_of(figure, seen, time);
    const surface_picture picture = paint_part(figure, box, close_to_islands(shown, &unpainted), seen, time);
    point_out_islands(shown, &picture, box);
  }
}

void water_draw_poured(fb_run *run, fb_figure *figure) {
  for (int i = 0; i < SHOWN_SURFACES; i++) {
    fb_run *poured = water_poured(on_surface(run, i));
    const double time = fmin(water_scene.rest, fb_duration(poured));

    const char *title = fb_format(run, "%s, after %g s", surface_titles[i], time);
    const fb_box box = fb_tile(figure, (fb_tiles){.columns = SHOWN_SURFACES, .gap = 16}, i, title, NULL);
    paint_surface(figure, box, poured, time);
  }
}
