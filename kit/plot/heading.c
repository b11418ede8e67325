// What stands above a panel's axes: its title and its key.
#include "kit/plot/layout.h"

constexpr int ENTRY_GAP = 14;
constexpr int KEY_LINE = 18;
constexpr int SPACE_BELOW = 10;
constexpr int BARE_HEIGHT = 8;

static double entry_width(const fb_layer *layer) {
  return FB_KEY_LABEL_INDENT + fb_guess_width(layer->style.label, (fb_text_style){0});
}

static double key_width(const fb_panel *panel) {
  double width = 0;
  FB_EACH_LAYER(layer, panel)
    if (fb_is_in_key(panel, layer)) width += entry_width(layer) + ENTRY_GAP;
  return fmax(width - ENTRY_GAP, 0);
}

// Entries run on like words, and their heights are from the panel's top. Returns the height of the last.
static double flow_key(fb_panel *panel, double left, double y) {
  const double right = panel->cell.x + panel->cell.width + 0.5;
  double x = left;
  FB_EACH_LAYER(layer, panel) {
    if (!fb_is_in_key(panel, layer)) continue;
    if (x > left && x + entry_width(layer) > right) {
      x = left;
      y += KEY_LINE;
    }

    layer->key_x = x;
    layer->key_y = y;
    x += entry_width(layer) + ENTRY_GAP;

    const double room = right - layer->key_x - FB_KEY_LABEL_INDENT;
    layer->key_lines = fb_wrap(panel->run, layer->style.label, (fb_text_style){0}, room);
    if (layer->key_lines.count == 1) continue;
    y += (layer->key_lines.count - 1) * FB_TEXT_LINE;
    x = right;
  }
  return y;
}

double fb_place_heading(fb_panel *panel) {
  const fb_box cell = panel->cell;
  const double width = key_width(panel);
  panel->title_lines = fb_wrap(panel->run, panel->title, FB_TITLE_STYLE, cell.width + 8);
  const int title_lines = panel->title_lines.count;
  if (!title_lines && width == 0) return BARE_HEIGHT;

  const double right_aligned = cell.x + cell.width - width;
  const bool fits_beside = title_lines == 1 && panel->title_lines.width + 2 * ENTRY_GAP + width <= cell.width;
  double last_line = FB_FIRST_LINE + (title_lines - 1) * FB_TITLE_LINE;
  if (fits_beside) {
    flow_key(panel, right_aligned, last_line);
  } else if (width > 0) {
    const double left = fb_clamp(right_aligned, cell.x, panel->plot.x);
    last_line = flow_key(panel, left, title_lines ? last_line + KEY_LINE + 3 : FB_FIRST_LINE);
  }
  return last_line + FB_SMALL_TEXT * 0.66 + SPACE_BELOW;
}
