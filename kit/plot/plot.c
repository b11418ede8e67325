#include "kit/plot/plot.h"

#include "kit/plot/pdf.h"
#include "kit/plot/png.h"
#include "kit/plot/script.h"
#include "kit/plot/svg.h"

// The factors make type, lines, dashes and points the same size on each terminal. A terminal remembers its options,
// so all that matter are given each time.
static void say_terminal(fb_gnuplot_script *script) {
  const fb_figure *figure = script->figure;
  if (figure->format == FB_FORMAT_SVG) {
    fb_say(script, "dash = 2.0\ndot = 0.62\n");
    fb_say(script, "set terminal svg size %d,%d", figure->width, figure->height);
  } else if (figure->format == FB_FORMAT_PDF) {
    // gnuplot cuts a page's size down to whole points.
    const double scale = fb_pdf_scale(figure);
    fb_say(script, "dash = 3.4\ndot = %g\n", 0.85 * scale);
    fb_say(script, "set terminal pdfcairo size %.6fin,%.6fin fontscale %g linewidth %g",
           (figure->width * scale + 0.01) / 72, (figure->height * scale + 0.01) / 72, 0.75 * scale, 2 * scale);
  } else {
    fb_say(script, "dash = 3.4\ndot = %g\n", 0.85 * figure->ratio);
    fb_say(script, "set terminal pngcairo size %.0f,%.0f fontscale %g linewidth %g", figure->width * figure->ratio,
           figure->height * figure->ratio, 0.75 * figure->ratio, figure->ratio);
  }
  fb_say(script, " enhanced rounded font '" FB_TYPEFACE ",%d' background '#%06x'\n", FB_SMALL_TEXT, figure->paper);
}

static void say_figure(fb_gnuplot_script *script) {
  fb_say(script, "set encoding utf8\n");
  say_terminal(script);
  fb_say(script, "set output picture\n");
  fb_say(script, "unset key\nunset tics\nunset border\nunset colorbox\nset clip two\nset samples 2\n");

  fb_say(script, "set multiplot\n");
  FB_EACH_PANEL(panel, script->figure->panels) {
    fb_begin_plot(script, panel->plot);
    fb_say_frame(script, panel);
    fb_say_grid_and_notes(script, panel);
    FB_EACH_LAYER(layer, panel) fb_say_layer(script, panel, layer);
    fb_end_plot(script);
    fb_say_colour_bar(script, panel);
  }
  fb_say(script, "unset multiplot\nunset output\n");
}

// Decoding it shows that it is whole.
static bool take_png(fb_figure *figure, const GString *file, GError **error) {
  cairo_surface_t *image = fb_png_decode(file, error);
  if (!image) return false;

  const bool encoded = fb_png_append(figure->bytes, image, fb_dots_per_inch(figure), error);
  cairo_surface_destroy(image);
  return encoded;
}

static bool take_file(fb_figure *figure, const GString *file, const char *svg_words, GError **error) {
  if (figure->format == FB_FORMAT_PNG) return take_png(figure, file, error);

  g_string_append_len(figure->bytes, file->str, (gssize)file->len);
  if (figure->format == FB_FORMAT_PDF) return fb_pdf_settle(figure->bytes, error);
  return fb_svg_finish_plot(figure, svg_words, error);
}

bool fb_plot_panels(fb_figure *figure, GError **error) {
  fb_lay_out_panels(figure);
  if (!fb_page_is_within_limits(figure, error)) return false;

  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(GString) clauses = g_string_new(NULL);
  g_autoptr(GString) words = g_string_new(NULL);
  g_autoptr(GByteArray) data = g_byte_array_new();
  fb_gnuplot_script script = {.figure = figure, .text = text, .clauses = clauses, .data = data, .svg_words = words};
  say_figure(&script);

  g_autoptr(GString) file = fb_gnuplot_run(figure->options.plotters, text, data, error);
  if (!file) return false;
  if (take_file(figure, file, words->str, error)) return true;

  g_prefix_error(error, "gnuplot left no whole picture: ");
  return false;
}
