// The pieces of gnuplot's language that every part of a script needs.
#include "kit/plot/script.h"

void fb_say(fb_gnuplot_script *script, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(script->text, format, arguments);
  va_end(arguments);
}

void fb_say_spot(GString *text, const fb_gnuplot_script *script, double x, double y) {
  g_string_append_printf(text, " screen %.6f, screen %.6f", x / script->figure->width, 1 - y / script->figure->height);
}

static void say_line_colour(GString *text, const fb_gnuplot_script *script, fb_style style) {
  const unsigned transparency = style.alpha > 0 ? (unsigned)round(255 * (1 - fmin(style.alpha, 1))) : 0;
  const fb_colour colour = style.colour == FB_PAPER ? script->figure->paper : style.colour;
  g_string_append_printf(text, " linecolor rgb '#%02x%06x'", transparency, colour & 0xffffff);
}

fb_style fb_line_style(const fb_layer *layer) {
  fb_style style = layer->style;
  if (!(style.width > 0)) style.width = layer->kind == FB_LINE ? 1.8 : 1;
  return style;
}

// A line's round ends lengthen each dash by its width, at the gap's expense.
static void say_dashes(GString *text, fb_style style) {
  static const double patterns[][4] = {
      [FB_DASHED] = {4.5, 3}, [FB_DOTTED] = {0.1, 2.2}, [FB_DASH_DOT] = {7, 2.5, 0.1, 2.5}, [FB_LONG_DASHES] = {11, 4}};

  const double *pattern = patterns[style.dash];
  for (int i = 0; i < 4 && pattern[i] > 0; i++) {
    const double pixels = i % 2 ? pattern[i] + style.width : pattern[i];
    g_string_append_printf(text, "%s%.3f*dash", i ? "," : " dashtype (", pixels / style.width);
  }
  g_string_append_c(text, ')');
}

void fb_say_stroke(GString *text, const fb_gnuplot_script *script, fb_style style) {
  // gnuplot's SVG goes on with the last path, dashes or none, unless the width or the colour changes.
  g_string_append_printf(text, " linewidth %g", style.width + 0.002 * (int)style.dash);
  if (style.dash) say_dashes(text, style);
  say_line_colour(text, script, style);
}

void fb_say_marker(GString *text, const fb_gnuplot_script *script, fb_style style) {
  // Sized to look as large as the circle, on each of the two terminals that draw them.
  static const struct {
    int filled, hollow;
    double svg_size, cairo_size;
  } shapes[] = {
      [FB_CIRCLE] = {.filled = 7, .hollow = 6, .svg_size = 1, .cairo_size = 1},
      [FB_SQUARE] = {.filled = 5, .hollow = 4, .svg_size = 0.88, .cairo_size = 0.92},
      [FB_TRIANGLE] = {.filled = 9, .hollow = 8, .svg_size = 1, .cairo_size = 1.45},
      [FB_DIAMOND] = {.filled = 13, .hollow = 12, .svg_size = 0.88, .cairo_size = 1.35},
      [FB_WEDGE] = {.filled = 11, .hollow = 10, .svg_size = 1, .cairo_size = 1.45},
      [FB_PLUS] = {.filled = 1, .hollow = 1, .svg_size = 1.25, .cairo_size = 1.25},
      [FB_CROSS] = {.filled = 2, .hollow = 2, .svg_size = 1, .cairo_size = 1},
  };

  const fb_marker marker = style.marker ? style.marker : FB_CIRCLE;
  const int type = style.hollow ? shapes[marker].hollow : shapes[marker].filled;
  const double shape_size =
      script->figure->format == FB_FORMAT_SVG ? shapes[marker].svg_size : shapes[marker].cairo_size;
  const double size = shape_size * (style.width > 0 ? style.width : 1);
  g_string_append_printf(text, " pointtype %d pointsize %g*dot linewidth %g", type, size,
                         style.hollow || marker >= FB_PLUS ? 1.1 : 0.25);
  say_line_colour(text, script, style);
}

void fb_say_fill(GString *text, fb_style style) {
  g_string_append_printf(text, " fillstyle transparent solid %g noborder fillcolor rgb '#%06x'",
                         style.alpha > 0 ? fmin(style.alpha, 1) : 1, style.colour & 0xffffff);
}

void fb_say_segment(fb_gnuplot_script *script, fb_spot from, fb_spot to, fb_style style) {
  fb_say(script, "set arrow from");
  fb_say_spot(script->text, script, from.x, from.y);
  fb_say(script, " to");
  fb_say_spot(script->text, script, to.x, to.y);
  fb_say(script, " nohead front");
  fb_say_stroke(script->text, script, style);
  fb_say(script, "\n");
}

void fb_begin_plot(fb_gnuplot_script *script, fb_box box) {
  const double width = script->figure->width;
  const double height = script->figure->height;
  const double right = box.x + box.width;
  const double bottom = box.y + box.height;
  fb_say(script, "set margins at screen %.6f, at screen %.6f, at screen %.6f, at screen %.6f\n", box.x / width,
         right / width, 1 - bottom / height, 1 - box.y / height);

  // A point on the edge must not be lost to rounding.
  const double slack = 0.01;
  fb_say(script, "set xrange [%.4f:%.4f]\n", box.x - slack, right + slack);
  fb_say(script, "set yrange [%.4f:%.4f]\n", bottom + slack, box.y - slack);
  g_string_truncate(script->clauses, 0);
}

void fb_say_source(GString *text, fb_gnuplot_script *script, const void *bytes, size_t size) {
  g_string_append_printf(text, "data binary skip=%u", script->data->len);
  g_byte_array_append(script->data, bytes, (guint)size);
}

bool fb_begin_clause(fb_gnuplot_script *script, const GArray *numbers, unsigned columns, const char *with) {
  if (!numbers->len) return false;

  GString *text = script->clauses;
  g_string_append(text, ", ");
  fb_say_source(text, script, numbers->data, numbers->len * sizeof(double));
  g_string_append_printf(text, " record=%u format='%%%ufloat64' using 1", numbers->len / columns, columns);
  for (unsigned column = 2; column <= columns; column++) g_string_append_printf(text, ":%u", column);
  g_string_append_printf(text, " with %s", with);
  return true;
}

// NaN makes a plot of a panel that has no data.
void fb_end_plot(fb_gnuplot_script *script) {
  fb_say(script, "plot NaN%s\nunset label\nunset arrow\nunset object\n", script->clauses->str);
}
