// Words inside a panel, and the grid lines, which stop short of them.
#include "kit/plot/script.h"

constexpr int CLEARANCE = 3;
constexpr int MOST_MOVES = 3;

static const fb_box *first_in_the_way(const GArray *taken, fb_box box) {
  for (guint i = 0; i < taken->len; i++)
    if (fb_boxes_overlap(fb_inset(box, 1), g_array_index(taken, fb_box, i))) return &g_array_index(taken, fb_box, i);
  return NULL;
}

// A note keeps to its panel. On a narrow page it may land on an earlier one, and then it moves further the way
// that it was offset, which is away from what it labels.
static fb_box clear_place(const fb_panel *panel, const GArray *taken, fb_box box, double dy) {
  const double right = panel->cell.x + panel->cell.width;
  const double left = fmax(fmin(panel->plot.x + CLEARANCE, right - box.width), panel->cell.x);
  box.x = fmax(fmin(box.x, right - box.width), left);

  const bool upward = dy != 0 ? dy < 0 : box.y > panel->plot.y + panel->plot.height / 2;
  for (int moves = 0; moves < MOST_MOVES; moves++) {
    const fb_box *other = first_in_the_way(taken, box);
    if (!other) break;
    box.y = upward ? other->y - box.height : other->y + other->height;
  }
  return box;
}

static void say_note(fb_gnuplot_script *script, const fb_panel *panel, GArray *taken, fb_spot at, fb_text_style style,
                     const char *text) {
  if (!text || !isfinite(at.x + at.y)) return;

  const fb_lines lines = fb_wrap(panel->run, text, style, panel->plot.width);
  const double line = FB_LINE_SPACING * (style.size > 0 ? style.size : FB_SMALL_TEXT);
  const double anchor = 0.5 * (int)style.align * lines.width;
  const fb_box wanted = {.x = at.x + style.dx - anchor,
                         .y = at.y + style.dy - line * lines.count / 2,
                         .width = lines.width,
                         .height = line * lines.count};

  const fb_box box = clear_place(panel, taken, wanted, style.dy);
  g_array_append_val(taken, box);
  fb_say_words(script, (fb_spot){.x = box.x + anchor, .y = box.y + line / 2}, style, lines);
}

// Why a panel shows no data, or NULL if it shows some or was given only reference marks.
static const char *why_blank(const fb_panel *panel) {
  const char *reason = NULL;
  bool flat_bars = false;
  FB_EACH_LAYER(layer, panel) {
    if (layer->kind == FB_NOTE || fb_is_rule(layer)) continue;

    reason = "undefined in this run";
    for (size_t row = 0; row < layer->rows; row++) {
      const double value = layer->columns[fb_is_grid(layer) ? FB_Z : FB_Y][row];
      if (layer->kind == FB_BARS && value == 0) flat_bars = true;
      else if (isfinite(value) && isfinite(layer->columns[FB_X][row])) return NULL;
    }
  }
  return flat_bars ? "all zero in this run" : reason;
}

static bool is_in_view(const fb_panel *panel, fb_spot at) {
  return fb_box_holds(fb_inset(panel->plot, -20), at.x, at.y);
}

static int by_left(const void *a, const void *b) {
  const fb_box *first = a;
  const fb_box *second = b;
  return (first->x > second->x) - (first->x < second->x);
}

static void add_stretch(GArray *numbers, double from, double to, double y) {
  const double rows[] = {from, y, to, y, NAN, NAN};
  if (from < to) g_array_append_vals(numbers, rows, FB_COUNT(rows));
}

static void say_grid(fb_gnuplot_script *script, const fb_panel *panel, GArray *notes) {
  const fb_box plot = panel->plot;
  const fb_tick_list ticks = panel->scales[FB_Y].ticks;
  g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
  g_array_sort(notes, by_left);

  for (int i = 0; i < ticks.count; i++) {
    const double y = plot.y + (1 - ticks.at[i].share) * plot.height;
    double x = plot.x;
    for (guint k = 0; k < notes->len; k++) {
      const fb_box note = g_array_index(notes, fb_box, k);
      if (y < note.y || y > note.y + note.height) continue;
      add_stretch(numbers, x, note.x - CLEARANCE, y);
      x = fmax(x, note.x + note.width + CLEARANCE);
    }
    add_stretch(numbers, x, plot.x + plot.width, y);
  }

  if (fb_begin_clause(script, numbers, 2, "lines"))
    fb_say_stroke(script->clauses, script, (fb_style){.colour = FB_RULE, .width = 1});
}

void fb_say_grid_and_notes(fb_gnuplot_script *script, const fb_panel *panel) {
  g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(fb_box));
  FB_EACH_LAYER(layer, panel) {
    if (layer->kind != FB_NOTE) continue;
    const fb_spot at = {.x = fb_page_x(panel, layer->columns[FB_X][0]), .y = fb_page_y(panel, layer->columns[FB_Y][0])};
    if (is_in_view(panel, at)) say_note(script, panel, taken, at, layer->text_style, layer->text);
  }

  const fb_spot middle = {.x = panel->plot.x + panel->plot.width / 2, .y = panel->plot.y + panel->plot.height / 2};
  say_note(script, panel, taken, middle, (fb_text_style){.colour = FB_MUTED, .align = FB_CENTRE}, why_blank(panel));
  say_grid(script, panel, taken);
}
