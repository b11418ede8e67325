// Figures that are pictures of many blades.
#include "figures/grass/figures.h"

// A label at the end of a line that points at something.
static void call_out(cairo_t *cr, grass_point at, grass_point offset, fb_colour colour, const char *words) {
  const grass_point end = {.x = at.x + offset.x, .y = at.y + offset.y};
  fb_ink(cr, colour, 0.8);
  fb_segment(cr, fb_mix(at.x, end.x, 0.12), fb_mix(at.y, end.y, 0.12), end.x, end.y, 1);

  const fb_text_style style = {
      .colour = colour, .align = offset.x < 0 ? FB_RIGHT : FB_LEFT, .bold = true, .plate = true};
  fb_text(cr, end.x, end.y, style, "%s", words);
}

void grass_field_figure(fb_run *run, fb_figure *figure) {
  const bool narrow = fb_figure_is_narrow(figure);
  if (narrow) fb_figure_set_height(figure, 0.75 * fb_page(figure).width);

  fb_shot shot = grass_scene.shots[GRASS_FIELD_SHOT];
  shot.stage.top = 1.7;
  fb_figure_paint(figure, fb_page(figure), &shot, run, grass_scene.rest);

  const fb_moment now = fb_at(run, grass_scene.rest);
  cairo_t *cr = fb_canvas(figure);
  fb_enter_stage(cr, fb_page(figure), shot.stage, true);
  call_out(cr, grass_probe_top(&now), (grass_point){.x = -0.16, .y = 0.1}, FB_BLUE, "probe");
  call_out(cr, grass_tracked_tip(&now), (grass_point){.x = 0.24, .y = 0.1}, FB_RUST,
           narrow ? "blade" : "tracked blade");
  cairo_restore(cr);
}

void grass_hedges_figure(fb_run *run, fb_figure *figure) {
  const fb_shot shot = {
      .name = "above",
      .stage = {.left = -1.8, .right = 1.8, .bottom = 0.8, .top = 2.3},
      .cover = true,
      .paint = grass_paint_from_above,
  };
  const fb_tiles tiles = {.columns = 2, .gap = 16, .keep_height = true};
  const double time = 4;
  fb_run *dense = fb_with(run, "blades=2100, duration=%g", time);

  const fb_box scattered = fb_tile(figure, tiles, 0, "Scattered within each row", NULL);
  fb_figure_paint(figure, scattered, &shot, fb_with(dense, "depth_jitter=1"), time);

  const fb_box lined = fb_tile(figure, tiles, 1, "Each row on a line", NULL);
  fb_figure_paint(figure, lined, &shot, fb_with(dense, "depth_jitter=0"), time);
}

constexpr int INSTANTS = 4;
constexpr int SHADES = 6;

#define FIRST_INSTANT 4.9   // s
#define INSTANT_GAP 0.3     // s
#define TIME_TOLERANCE 0.01 // s, well within the interval between a map's rows
#define TIME_WIDTH 38.0     // pixels, kept for the times

// A stalk of the given height, which leans with the score.
static void trace_stalk(cairo_t *cr, grass_point root, double height, double score) {
  const double lean = 0.35 + 0.3 * fb_clamp(score, -2.5, 2.5);
  const double across = height * sin(lean);
  const double up = height * cos(lean);
  cairo_move_to(cr, root.x, root.y);
  cairo_rel_curve_to(cr, 0, -0.45 * up, 0.35 * across, -0.85 * up, across, -up);
}

static int shade_of(double score) { return (int)round((SHADES - 1) * fb_smoothstep(-1.5, 1.8, score)); }

// The nearest row at one time, as the table "row_map" has it. Only so many blades are drawn as there is room for.
static void paint_instant(cairo_t *cr, fb_box box, fb_run *run, double time) {
  const fb_values blade = fb_column(run, "row_map", "blade");
  const fb_values t = fb_column(run, "row_map", "t");
  const fb_values score = fb_column(run, "row_map", "score");
  const double ground = box.y + box.height;
  fb_text(cr, box.x, ground - 7, (fb_text_style){.colour = FB_MUTED, .size = FB_SMALL_TEXT}, "%.1f s", time);

  const double height = 0.85 * box.height;
  const double room = box.width - TIME_WIDTH - 0.85 * height;
  const double count = fb_most(blade);
  const double stride = ceil(3 * count / room);

  // The further a stalk leans the darker it is, and each shade is one stroke.
  for (int shade = 0; shade < SHADES; shade++) {
    for (size_t i = 0; i < t.count; i++) {
      const bool shown = fabs(t.at[i] - time) < TIME_TOLERANCE && fmod(blade.at[i], stride) == 0 && !isnan(score.at[i]);
      if (!shown || shade_of(score.at[i]) != shade) continue;

      const grass_point root = {.x = box.x + TIME_WIDTH + room * blade.at[i] / count, .y = ground};
      trace_stalk(cr, root, height, score.at[i]);
    }

    fb_ink(cr, fb_colour_mix(FB_PAPER, FB_RUST, fb_mix(0.22, 1, shade / (SHADES - 1.0))), 1);
    fb_stroke(cr, 1.3);
  }
}

static void paint_row(fb_figure *figure, fb_box box, fb_run *run) {
  for (int i = 0; i < INSTANTS; i++)
    paint_instant(fb_canvas(figure), fb_cell(box, 1, INSTANTS, i, 4), run, FIRST_INSTANT + i * INSTANT_GAP);
}

void grass_row_figure(fb_run *run, fb_figure *figure) {
  const fb_tiles tiles = {.columns = 3, .gap = 20, .least_width = 165, .keep_height = true};
  fb_run *const runs[] = {run, fb_with(run, "massless"), fb_with(run, "dynamics-off")};

  for (int i = 0; i < (int)FB_COUNT(runs); i++)
    paint_row(figure, fb_tile(figure, tiles, i, grass_dynamics_name(runs[i]), NULL), runs[i]);
}

void grass_winds_figure(fb_run *run, fb_figure *figure) {
  const fb_tiles tiles = {.columns = 3, .gap = 20, .least_width = 165, .keep_height = true};

  for (int i = 0; i < (int)FB_COUNT(grass_wind_kinds); i++) {
    const grass_wind_kind *kind = &grass_wind_kinds[i];
    paint_row(figure, fb_tile(figure, tiles, i, kind->name, NULL), fb_with(run, "%s", kind->choice));
  }
}
