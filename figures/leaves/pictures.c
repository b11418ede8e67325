// Figures that are pictures of leaves.
#include "figures/leaves/figures.h"
#include "figures/ticks.h"

void leaves_fall_figure(fb_run *run, fb_figure *figure) {
  if (fb_figure_is_narrow(figure)) fb_figure_set_height(figure, 0.75 * fb_page(figure).width);
  fb_figure_paint(figure, fb_page(figure), leaves_scene.shots, run, leaves_scene.rest);
}

// Paints a leaf whose place and length are in the page's pixels.
static void paint_leaf(fb_figure *figure, fb_frame frame, leaf_pose leaf) {
  frame.pixel = 0.5; // sharp on a screen with two real pixels to each of the page's
  leaf.y = -leaf.y;

  cairo_t *cr = fb_canvas(figure);
  cairo_save(cr);
  cairo_scale(cr, 1, -1);
  leaf_paint(cr, &frame, &leaf, 1);
  cairo_restore(cr);
}

// One of each outline.
static const leaf_pose looks[] = {
    {.species = 0.1f, .hue = 0.2f},
    {.species = 0.6f, .hue = 0.6f},
    {.species = 0.75f, .hue = 0.35f},
    {.species = 0.9f, .hue = 0.8f},
};

// The leaves never lie quite edge-on here, where there would be nothing to print.
static const int sheet_angles[] = {0, 30, 60, 85, 120, 150, 180, 210, 240, 275, 300, 330};

void leaves_sheet_figure(fb_run *run, fb_figure *figure) {
  const leaves_params *params = fb_params(run);
  const fb_frame frame = fb_figure_frame(figure, run, 0);
  const fb_tiles columns = {.columns = FB_COUNT(sheet_angles), .least_width = 44};
  const double label_height = 24;

  for (int column = 0; column < columns.columns; column++) {
    const fb_box box = fb_tile(figure, columns, column, NULL, NULL);
    const double middle = box.x + box.width / 2;
    const fb_text_style label = {.colour = FB_MUTED, .size = FB_SMALL_TEXT, .align = FB_CENTRE};
    fb_text(fb_canvas(figure), middle, box.y + label_height / 2, label, "%d°", sheet_angles[column]);

    const size_t rows = FB_COUNT(looks);
    const double pitch = (box.height - label_height) / (double)rows;
    for (size_t row = 0; row < rows; row++) {
      leaf_pose leaf = leaf_specimen(&params->leaf, sheet_angles[column] / 360.0);
      leaf.species = looks[row].species;
      leaf.hue = looks[row].hue;
      leaf.x = (float)middle;
      leaf.y = (float)(box.y + label_height + pitch * ((double)row + 0.5));
      leaf.length = (float)(0.94 * fmin(pitch, box.width));
      paint_leaf(figure, frame, leaf);
    }
  }
}

constexpr size_t FLASHES = 16;
constexpr double FLASH_INTERVAL = 0.35; // s
constexpr double FIRST_FLASH = 1;       // s
constexpr int FLASH_LENGTH = 32;        // pixels

static fb_values during_flashes(fb_run *run, const char *series) {
  const size_t first = (size_t)count_ticks(run, FIRST_FLASH);
  const size_t last = first + (FLASHES - 1) * (size_t)count_ticks(run, FLASH_INTERVAL);
  return fb_slice(fb_series(run, series), first, last + 1);
}

// The pixels to a metre that would fit this run's fall into the box.
static double fitting_scale(fb_run *run, fb_box box) {
  const fb_values x = during_flashes(run, "x");
  const fb_values y = during_flashes(run, "y");

  const double across = (box.width - FLASH_LENGTH) / (fb_most(x) - fb_least(x));
  const double down = (box.height - FLASH_LENGTH) / (fb_most(y) - fb_least(y));
  return fmin(across, down);
}

static void paint_strobe(fb_figure *figure, fb_run *run, fb_box box, double scale) {
  const fb_values metres = during_flashes(run, "x");
  const fb_values heights = during_flashes(run, "y");
  if (metres.count < 2) return;

  const double middle = (fb_least(metres) + fb_most(metres)) / 2;
  const fb_values x = fb_scaled(run, metres, scale, box.x + box.width / 2 - scale * middle);
  const fb_values y = fb_scaled(run, heights, -scale, box.y + FLASH_LENGTH / 2.0 + scale * fb_most(heights));

  cairo_t *cr = fb_canvas(figure);
  const size_t flash_ticks = (size_t)count_ticks(run, FLASH_INTERVAL);
  for (size_t i = 0; i < x.count; i += flash_ticks / 6) cairo_line_to(cr, x.at[i], y.at[i]);
  fb_ink(cr, FB_GREY, 0.7);
  fb_stroke(cr, 1);

  for (size_t i = 0; i < x.count; i += flash_ticks) {
    const fb_frame frame = fb_figure_frame(figure, run, FIRST_FLASH + count_seconds(run, (double)i));
    const leaf_pose tracked = leaves_pose(&frame.now, 0);

    // A solid red maple shows its turning best, whichever leaf is tracked.
    const leaf_pose maple = {
        .x = (float)x.at[i],
        .y = (float)y.at[i],
        .length = FLASH_LENGTH,
        .spin = tracked.spin,
        .roll = tracked.roll,
        .opacity = 1,
        .hue = 0.35f,
        .back = tracked.back,
    };
    paint_leaf(figure, frame, maple);
  }
}

static const struct {
  const char *control;
  const char *title;
} strobes[] = {
    {.control = "", .title = "This run"},
    {.control = "no-tumble", .title = "No tumble"},
    {.control = "billboard", .title = "Billboard"},
    {.control = "one-face", .title = "One face"},
    {.control = LEAVES_OWN_SWAY, .title = "Own sway"},
    {.control = "dynamics-off", .title = "Only sinking"},
};

// All to one scale.
void leaves_strobe_figure(fb_run *run, fb_figure *figure) {
  enum { COUNT = FB_COUNT(strobes) };
  const fb_tiles columns = {.columns = COUNT, .gap = 6, .least_width = 96, .keep_height = true};
  const double title_height = 26;
  fb_run *runs[COUNT];
  fb_box boxes[COUNT];
  double scale = INFINITY;

  for (int i = 0; i < COUNT; i++) {
    fb_box box = fb_tile(figure, columns, i, NULL, NULL);
    const fb_text_style title = {.colour = i == 0 ? FB_INK : FB_PURPLE, .align = FB_CENTRE, .bold = true};
    fb_text(fb_canvas(figure), box.x + box.width / 2, box.y + 8, title, "%s", strobes[i].title);

    box.y += title_height;
    box.height -= title_height;
    boxes[i] = box;
    runs[i] = fb_with(run, "%s", strobes[i].control);
    scale = fmin(scale, fitting_scale(runs[i], box));
  }

  for (int i = 0; i < COUNT; i++) paint_strobe(figure, runs[i], boxes[i], scale);
}
