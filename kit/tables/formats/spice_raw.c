// SPICE3's rawfile, as ngspice and Xyce write it, in text or binary. It is a sequence of plots, each with a header of
// "Key: value" lines, a list of variables, and all their values for one point after another.
#include "kit/tables/formats/formats.h"
#include "kit/tables/import/lines.h"

#include <math.h>

typedef struct {
  GArray *headings; // two for each variable if they are complex
  size_t point_count;
  bool is_complex, is_binary;
} plot;

static const char *get_type_unit(const char *type) {
  static const char *const units[][2] = {{"time", "s"}, {"frequency", "Hz"}, {"voltage", "V"}, {"current", "A"}};
  for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
    if (g_str_equal(type, units[i][0])) return units[i][1];
  return nullptr;
}

// The first variable is the scale, whose imaginary part means nothing.
static void add_variable(plot *self, const char *name, const char *type) {
  g_autofree char *real = g_strconcat(name, self->is_complex && self->headings->len ? "_real" : "", nullptr);
  g_autofree char *imaginary = g_strconcat(name, "_imag", nullptr);
  fb_add_heading(self->headings, real, get_type_unit(type));
  if (self->is_complex) fb_add_heading(self->headings, imaginary, get_type_unit(type));
}

static bool read_header(const fb_import *import, fb_lines *lines, plot *self) {
  bool is_in_variables = false;
  while (fb_read_line(lines)) {
    const char *text = lines->text->str;
    self->is_binary = g_str_equal(text, "Binary:");
    if ((self->is_binary || g_str_equal(text, "Values:")) && self->headings->len) return true;

    const char *point_count = fb_skip_prefix(text, "No. Points:");
    if (point_count) self->point_count = g_ascii_strtoull(point_count, nullptr, 10);
    if (g_str_has_prefix(text, "Flags:")) self->is_complex = strstr(text, "complex");
    if (g_str_has_prefix(text, "Command:") && strstr(text, "LTspice"))
      return fb_import_fail(import, lines->rest.line, "LTspice's rawfile is not supported; export its data as text");

    if (is_in_variables && fb_split_words(lines, text, "") >= 3)
      add_variable(self, lines->words->pdata[1], lines->words->pdata[2]);
    is_in_variables |= g_str_equal(text, "Variables:");
  }
  return fb_import_fail(import, lines->rest.line, "the SPICE rawfile ends within a header");
}

static bool read_point(fb_lines *lines, const plot *self, double *values) {
  const size_t width = self->headings->len;
  if (self->is_binary) {
    if (fb_get_size(lines->rest) < width * sizeof(double)) return false;
    memcpy(values, lines->rest.at, width * sizeof(double));
    lines->rest.at += width * sizeof(double);
    return true;
  }

  // The first line starts with the point's index.
  const size_t part_count = self->is_complex ? 2 : 1;
  for (size_t i = 0; i < width; i++) {
    const size_t part = i % part_count;
    if (part == 0 && (!fb_read_line(lines) || fb_split_words(lines, lines->text->str, ",") != part_count + (i == 0)))
      return false;

    const fb_cell cell = fb_read_cell(lines->words->pdata[lines->words->len - part_count + part]);
    values[i] = cell.kind == FB_CELL_TEXT ? INFINITY : cell.value;
  }
  return true;
}

static bool read_points(fb_import *import, fb_lines *lines, const plot *self, bool is_bound) {
  g_autofree double *values = g_new(double, self->headings->len);
  for (size_t point = 0; point < self->point_count; point++) {
    if (!read_point(lines, self, values))
      return fb_import_fail(import, lines->rest.line, "the SPICE rawfile is truncated or corrupt at point %zu of %zu",
                            point, self->point_count);

    for (size_t column = 0; is_bound && column < import->table->width; column++) {
      const double value = values[import->bindings[column].index];
      const fb_cell cell = isnan(value) ? fb_read_cell("") : (fb_cell){.kind = FB_CELL_NUMBER, .value = value};
      if (fb_store_cell(import, column, cell))
        return fb_import_fail(import, 0, "%s is not a finite number at point %zu", import->table->names[column], point);
    }
    if (is_bound) fb_append_row(import);
  }
  return true;
}

static bool read_raw(fb_import *import, fb_rest file) {
  g_auto(fb_lines) lines = fb_lines_open(file);
  bool has_bound_plot = false;
  for (;;) {
    g_autoptr(GArray) headings = fb_headings_new();
    plot self = {.headings = headings};
    if (!read_header(import, &lines, &self)) return false;

    const bool is_bound = fb_count_matched_columns(import, headings) == import->table->width;
    if (is_bound && has_bound_plot)
      return fb_import_fail(import, 0, "two plots have the declared columns; declare the scale too, or write one plot");
    if (is_bound && !fb_bind_columns(import, headings, 0)) return false;
    if (!read_points(import, &lines, &self, is_bound)) return false;
    has_bound_plot |= is_bound;

    while (lines.rest.at < lines.rest.end && g_ascii_isspace(*lines.rest.at)) lines.rest.at++;
    if (lines.rest.at == lines.rest.end) return has_bound_plot || fb_bind_columns(import, headings, 0);
  }
}

static bool is_raw(fb_rest file) {
  return fb_starts_with(file, "Title:") && fb_contains_near_start(file, "\nPlotname:");
}

const fb_format fb_spice_raw_format = {.matches = is_raw, .read = read_raw};
