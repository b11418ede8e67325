// The part of a gnuplot script that draws curves, points, bars, bands and arrows.
#include "kit/plot/thinning.h"

#define FAR 1e6 // pixels; gnuplot clips in integers, which a point much further off would overflow

enum { MOST_MARKED_POINTS = 32, MARKER_SPACING = 46 };

#define ADD_ROW(numbers, ...) \
  g_array_append_vals(numbers, FB_VALUES(__VA_ARGS__).at, (guint)FB_VALUES(__VA_ARGS__).count)

static GArray *new_numbers(void) { return g_array_new(FALSE, FALSE, sizeof(double)); }

static bool is_placed(fb_spot spot) { return isfinite(spot.x) && isfinite(spot.y); }

static fb_spot spot_at(const fb_panel *panel, double x, double y) {
  const fb_spot spot = {.x = fb_page_x(panel, x), .y = fb_page_y(panel, y)};
  if (!is_placed(spot)) return spot;
  return (fb_spot){.x = fb_clamp(spot.x, -FAR, FAR), .y = fb_clamp(spot.y, -FAR, FAR)};
}

static fb_spot spot_of(const fb_panel *panel, const fb_layer *layer, size_t row) {
  return spot_at(panel, layer->columns[FB_X][row], layer->columns[FB_Y][row]);
}

static bool is_shown(const fb_panel *panel, fb_spot spot) {
  return fb_box_holds(fb_inset(panel->plot, -0.005), spot.x, spot.y);
}

// The end of a bar or a band. On a log axis zero and below lie past the low end, rather than nowhere.
static double reach(const fb_panel *panel, fb_role role, double value) {
  const fb_axis *axis = &panel->scales[role].axis;
  if (!isfinite(value)) return NAN;
  if (axis->log) value = fmax(value, fmin(axis->from, axis->to) / 2);

  const double place = role == FB_X ? fb_page_x(panel, value) : fb_page_y(panel, value);
  return fb_clamp(place, -FAR, FAR);
}

static void say_lines(fb_gnuplot_script *script, const GArray *numbers, fb_style style) {
  if (fb_begin_clause(script, numbers, 2, "lines")) fb_say_stroke(script->clauses, script, style);
}

static void say_markers(fb_gnuplot_script *script, const GArray *numbers, fb_style style) {
  if (fb_begin_clause(script, numbers, 2, "points")) fb_say_marker(script->clauses, script, style);
}

// Points nearer than `spacing` to the last one drawn are left out.
static void say_points(fb_gnuplot_script *script, const fb_panel *panel, const fb_layer *layer, fb_style style,
                       double spacing) {
  g_autoptr(GArray) numbers = new_numbers();
  fb_spot last = {.x = -FAR};
  for (size_t row = 0; row < layer->rows; row++) {
    const fb_spot spot = spot_of(panel, layer, row);
    if (!is_shown(panel, spot) || hypot(spot.x - last.x, spot.y - last.y) < spacing) continue;
    ADD_ROW(numbers, spot.x, spot.y);
    last = spot;
  }
  say_markers(script, numbers, style);
}

// Adds the unbroken piece of curve that has been gathered. A point between two gaps would not show as a line.
static void end_piece(GArray *piece, GArray *lines, GArray *lone_points) {
  fb_spot *points = (fb_spot *)(void *)piece->data;
  if (piece->len == 1) ADD_ROW(lone_points, points->x, points->y);
  if (piece->len > 1) {
    const size_t count = fb_thin_curve(points, piece->len);
    g_array_append_vals(lines, points, (guint)(2 * count));
    ADD_ROW(lines, NAN, NAN);
  }
  g_array_set_size(piece, 0);
}

static void say_curve(fb_gnuplot_script *script, const fb_panel *panel, const fb_layer *layer) {
  g_autoptr(GArray) piece = g_array_new(FALSE, FALSE, sizeof(fb_spot));
  g_autoptr(GArray) lines = new_numbers();
  g_autoptr(GArray) lone_points = new_numbers();
  for (size_t row = 0; row < layer->rows; row++) {
    const fb_spot spot = spot_of(panel, layer, row);
    if (is_placed(spot)) g_array_append_val(piece, spot);
    else end_piece(piece, lines, lone_points);
  }
  end_piece(piece, lines, lone_points);

  fb_style style = fb_line_style(layer);
  say_lines(script, lines, style);
  say_markers(script, lone_points,
              (fb_style){.colour = style.colour, .alpha = style.alpha, .width = 0.3 * style.width});

  style.width = 1;
  if (style.marker) say_points(script, panel, layer, style, layer->rows > MOST_MARKED_POINTS ? MARKER_SPACING : 0);
}

static void say_rule(fb_gnuplot_script *script, const fb_panel *panel, const fb_layer *layer) {
  const fb_box plot = panel->plot;
  const double x = fb_page_x(panel, layer->columns[FB_X][0]);
  const double y = fb_page_y(panel, layer->columns[FB_Y][0]);

  g_autoptr(GArray) numbers = new_numbers();
  if (is_shown(panel, (fb_spot){.x = x, .y = plot.y})) ADD_ROW(numbers, x, plot.y + plot.height, x, plot.y);
  if (is_shown(panel, (fb_spot){.x = plot.x, .y = y})) ADD_ROW(numbers, plot.x, y, plot.x + plot.width, y);
  say_lines(script, numbers, fb_line_style(layer));
}

// A margin that is a gap leaves the point without its bar.
static void say_error_bars(fb_gnuplot_script *script, const fb_panel *panel, const fb_layer *layer) {
  g_autoptr(GArray) numbers = new_numbers();
  for (size_t row = 0; row < layer->rows; row++) {
    const fb_spot spot = spot_of(panel, layer, row);
    const double x = layer->columns[FB_X][row];
    const double y = layer->columns[FB_Y][row];
    const double across = layer->columns[FB_X_MARGIN] ? layer->columns[FB_X_MARGIN][row] : NAN;
    const double up = layer->columns[FB_Y_MARGIN] ? layer->columns[FB_Y_MARGIN][row] : NAN;
    if (!is_placed(spot)) continue;

    if (isfinite(across))
      ADD_ROW(numbers, reach(panel, FB_X, x - across), spot.y, reach(panel, FB_X, x + across), spot.y, NAN, NAN);
    if (isfinite(up))
      ADD_ROW(numbers, spot.x, reach(panel, FB_Y, y - up), spot.x, reach(panel, FB_Y, y + up), NAN, NAN);
  }

  say_lines(script, numbers, (fb_style){.colour = layer->style.colour, .alpha = layer->style.alpha, .width = 1.2});
  say_points(script, panel, layer, layer->style, 0);
}

static void say_bars(fb_gnuplot_script *script, const fb_panel *panel, const fb_layer *layer) {
  const fb_box plot = panel->plot;
  const double foot = fb_clamp(reach(panel, FB_Y, 0), plot.y, plot.y + plot.height);
  g_autoptr(GArray) numbers = new_numbers();
  for (size_t row = 0; row < layer->rows; row++) {
    const double x = layer->columns[FB_X][row];
    const double end = layer->kind == FB_HISTOGRAM ? layer->columns[FB_X_END][row] : x + layer->bar_width / 2;
    const double from = reach(panel, FB_X, x - layer->bar_width / 2);
    const double to = reach(panel, FB_X, end);
    const double height = reach(panel, FB_Y, layer->columns[FB_Y][row]);
    if (!isfinite(from + to + height)) continue;

    const double seam = layer->kind == FB_HISTOGRAM && fabs(to - from) > 4 ? 0.4 : 0;
    const double left = fmax(fmin(from, to) + seam, plot.x);
    const double right = fmin(fmax(from, to) - seam, plot.x + plot.width);
    const double top = fb_clamp(height, plot.y, plot.y + plot.height);
    if (left < right && top != foot) ADD_ROW(numbers, left, top, left, right, fmin(top, foot), fmax(top, foot));
  }

  if (fb_begin_clause(script, numbers, 6, "boxxyerror")) fb_say_fill(script->clauses, layer->style);
}

static void say_outline(fb_gnuplot_script *script, const fb_panel *panel, const fb_layer *layer) {
  g_autoptr(GArray) numbers = new_numbers();
  const double foot = reach(panel, FB_Y, 0);
  for (size_t row = 0; row < layer->rows; row++) {
    const double from = reach(panel, FB_X, layer->columns[FB_X][row]);
    const double to = reach(panel, FB_X, layer->columns[FB_X_END][row]);
    const double top = reach(panel, FB_Y, layer->columns[FB_Y][row]);

    if (row == 0) ADD_ROW(numbers, from, foot);
    ADD_ROW(numbers, from, top, to, top);
    if (row + 1 == layer->rows) ADD_ROW(numbers, to, foot);
  }

  fb_style style = layer->style;
  if (!(style.width > 0)) style.width = 1.5;
  say_lines(script, numbers, style);
}

static void add_edge(GArray *polygons, GArray *edge) {
  fb_spot *points = (fb_spot *)(void *)edge->data;
  const size_t count = fb_thin_curve(points, edge->len);
  g_array_append_vals(polygons, points, (guint)(2 * count));
}

// Each stretch between gaps is a polygon: along its low edge, and back along its high one.
static void say_band(fb_gnuplot_script *script, const fb_panel *panel, const fb_layer *layer) {
  g_autoptr(GArray) edge = g_array_new(FALSE, FALSE, sizeof(fb_spot));
  for (size_t first = 0, end; first < layer->rows; first = end + 1) {
    g_array_set_size(edge, 0);
    for (end = first; end < layer->rows; end++) {
      const fb_spot low = {.x = fb_page_x(panel, layer->columns[FB_X][end]),
                           .y = reach(panel, FB_Y, layer->columns[FB_Y][end])};
      if (!is_placed(low) || !isfinite(layer->columns[FB_Y_END][end])) break;
      const fb_spot near = {.x = fb_clamp(low.x, -FAR, FAR), .y = low.y};
      g_array_append_val(edge, near);
    }
    if (end - first < 2) continue;

    for (size_t row = end; row-- > first;) {
      const fb_spot high = {.x = g_array_index(edge, fb_spot, row - first).x,
                            .y = reach(panel, FB_Y, layer->columns[FB_Y_END][row])};
      g_array_append_val(edge, high);
    }

    g_autoptr(GArray) polygon = new_numbers();
    add_edge(polygon, edge);
    if (fb_begin_clause(script, polygon, 2, "filledcurves closed")) fb_say_fill(script->clauses, layer->style);
  }
}

static void say_arrows(fb_gnuplot_script *script, const fb_panel *panel, const fb_layer *layer) {
  g_autoptr(GArray) numbers = new_numbers();
  for (size_t row = 0; row < layer->rows; row++) {
    const fb_spot tail = spot_of(panel, layer, row);
    const fb_spot head = spot_at(panel, layer->columns[FB_X][row] + layer->columns[FB_DX][row],
                                 layer->columns[FB_Y][row] + layer->columns[FB_DY][row]);
    if (is_placed(tail) && is_placed(head)) ADD_ROW(numbers, tail.x, tail.y, head.x - tail.x, head.y - tail.y);
  }
  if (!fb_begin_clause(script, numbers, 4, "vectors")) return;

  const double head_length = 5.4;
  g_string_append_printf(script->clauses, " head filled size screen %g,22", head_length / script->figure->width);
  fb_say_stroke(script->clauses, script, fb_line_style(layer));
}

void fb_say_layer(fb_gnuplot_script *script, const fb_panel *panel, const fb_layer *layer) {
  switch (layer->kind) {
  case FB_LINE: say_curve(script, panel, layer); break;
  case FB_POINTS: say_points(script, panel, layer, layer->style, 0); break;
  case FB_BARS: say_bars(script, panel, layer); break;
  case FB_HISTOGRAM: (layer->style.hollow ? say_outline : say_bars)(script, panel, layer); break;
  case FB_BAND: say_band(script, panel, layer); break;
  case FB_ERROR_BARS: say_error_bars(script, panel, layer); break;
  case FB_ARROWS: say_arrows(script, panel, layer); break;
  case FB_HEAT_MAP: fb_say_heat_map(script, panel, layer); break;
  case FB_CONTOURS: fb_say_contours(script, panel, layer); break;
  case FB_RULE_X:
  case FB_RULE_Y: say_rule(script, panel, layer); break;
  case FB_NOTE: break;
  }
}
