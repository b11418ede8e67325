#include "kit/view/help.h"

#include "kit/view/keys.h"

constexpr int WIDTH = 400;
constexpr int LINE = 23;
constexpr int FIRST_LINE = 27;
constexpr int KEYS_END = 112;
constexpr int HELP_START = 130;

// Over the middle of the scenes.
static fb_box place_card(const fb_view *view, double width, double height) {
  const double middle = view->player->twin ? view->scenes[1].x : view->scenes[0].width / 2;
  return (fb_box){
      .x = fmax(round(middle - width / 2), 0),
      .y = fmax(round((view->scenes[0].height - height) / 2), 0),
      .width = width,
      .height = height,
  };
}

static void paint_card(cairo_t *cr, double height) {
  fb_rounded_box(cr, (fb_box){.x = 0.5, .y = 0.5, .width = WIDTH - 1, .height = height - 1}, 10);
  fb_ink(cr, FB_PAPER, 1);
  cairo_fill_preserve(cr);

  fb_ink(cr, FB_GREY, 1);
  fb_stroke(cr, 1);
}

void fb_view_paint_help(fb_view *view) {
  g_autoptr(GArray) lines = fb_view_list_keys(view);
  const double height = LINE * lines->len + 32.0;
  const double scale = fmin(fmin(view->area.width / WIDTH, view->area.height / height), 1); // all of it, in any window

  const fb_box box = place_card(view, scale * WIDTH, scale * height);
  g_autoptr(cairo_t) cr = fb_sheet_begin(&view->sheets[FB_HELP_SHEET], box, view->ratio);
  cairo_scale(cr, scale, scale);
  paint_card(cr, height);

  const double size = scale * FB_BODY_TEXT;
  const fb_text_style of_keys = {.colour = FB_INK, .size = size, .align = FB_RIGHT, .bold = true};
  const fb_text_style of_help = {.colour = FB_MUTED, .size = size, .limit = scale * (WIDTH - HELP_START - 10)};
  for (guint i = 0; i < lines->len; i++) {
    const fb_key_help line = g_array_index(lines, fb_key_help, i);
    const double y = FIRST_LINE + LINE * i;
    fb_text(cr, KEYS_END, y, of_keys, "%s", line.keys);
    fb_text(cr, HELP_START, y, of_help, "%s", line.help);
  }
}
