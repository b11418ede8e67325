// The whole rows on three banks, each against the mist, so that a gust can be seen to bow a row and release it.
#include "kit/scene/backdrop.h"
#include "render/grass/meadow.h"

#define HALF_WIDTH 2.0  // m: a little more than the stage
#define MIST_DEPTH 0.42 // m under a row's roots, in which its bank fades
enum { MIST = 0xf7f0dc };

// From the back to the front. Neighbouring rows share a bank.
static const grass_row_style rows[GRASS_ROWS] = {
    {.row = 0, .ground = 1.84, .root = 0x9db8ab, .upright = 0xb4cabc, .bowed = 0xf0cf86},
    {.row = 1, .ground = 1.84, .root = 0x9db8ab, .upright = 0x9fbdb0, .bowed = 0xecc474},
    {.row = 2, .ground = 1.84, .root = 0x9db8ab, .upright = 0x88ada0, .bowed = 0xe6b862},
    {.row = 3, .ground = 1.14, .root = 0x5d8571, .upright = 0x76a083, .bowed = 0xf0bb55},
    {.row = 4, .ground = 1.14, .root = 0x5d8571, .upright = 0x4c8066, .bowed = 0xe8a93a},
    {.row = 5, .ground = GRASS_ROWS_GROUND, .root = 0x173420, .upright = 0x3f7a43, .bowed = 0xf5b52e},
    {.row = 6, .ground = GRASS_ROWS_GROUND, .root = 0x173420, .upright = 0x1d5028, .bowed = 0xeb9c14},
};

static void paint_bank(cairo_t *cr, grass_row_style row) {
  constexpr int POINT_COUNT = 60;
  constexpr double OVERLAP = 0.008; // m, which hides the roots' ends

  cairo_move_to(cr, -HALF_WIDTH, -1);
  for (int i = 0; i <= POINT_COUNT; i++) {
    const double x = fb_mix(-HALF_WIDTH, HALF_WIDTH, (double)i / POINT_COUNT);
    cairo_line_to(cr, x, grass_get_bank_height(row, x) + OVERLAP);
  }
  cairo_line_to(cr, HALF_WIDTH, -1);

  const fb_colour fading[] = {MIST, fb_colour_mix(MIST, row.root, 0.15), fb_colour_mix(MIST, row.root, 0.5), row.root};
  const fb_colour solid[] = {0x0c1e13, row.root};
  if (row.row == GRASS_NEAREST_ROW) fb_fill_upward(cr, 0, row.ground, solid, FB_COUNT(solid));
  else fb_fill_upward(cr, row.ground - MIST_DEPTH, row.ground, fading, FB_COUNT(fading));
}

static void paint_banks(cairo_t *cr) {
  static const fb_colour sky[] = {MIST, 0xfdf0d2, 0xeceddc, 0xcfe0e2};
  cairo_rectangle(cr, -HALF_WIDTH, -1, 2 * HALF_WIDTH, 4);
  fb_fill_upward(cr, 1.7, 2.6, sky, FB_COUNT(sky));

  for (int i = 0; i < GRASS_ROWS; i++)
    if (i == GRASS_NEAREST_ROW || rows[i].ground != rows[i + 1].ground) paint_bank(cr, rows[i]);
}

static ribbon_mesh build_rows(const fb_frame *frame) {
  ribbon_mesh mesh = grass_new_mesh(frame);
  for (size_t i = 0; i < FB_COUNT(rows); i++) grass_add_row(&mesh, rows[i]);
  return mesh;
}

void grass_paint_rows(cairo_t *cr, const fb_frame *frame) {
  const ribbon_mesh mesh = build_rows(frame);
  fb_paint_backdrop(cr, frame, paint_banks);
  ribbon_paint(cr, &mesh);
}

void grass_draw_rows(fb_gl *gl, const fb_frame *frame) {
  const ribbon_mesh mesh = build_rows(frame);
  fb_draw_backdrop(gl, frame, paint_banks);
  ribbon_draw(gl, &mesh);
}
