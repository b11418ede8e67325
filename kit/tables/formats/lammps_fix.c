// The files of LAMMPS's fix ave/time, ave/chunk, ave/histo and ave/correlate. With a second line of headings, each step
// is a block: a line whose second value counts the rows that follow it. A row then has the values of both lines.
#include "kit/tables/formats/formats.h"
#include "kit/tables/import/lines.h"

static bool check_width(const fb_import *import, fb_lines *lines, size_t expected) {
  const size_t width = fb_split_words(lines, lines->text->str, "");
  return width == expected ||
         fb_import_fail(import, lines->rest.line, "%zu values under a header of %zu", width, expected);
}

// A file that was appended to repeats its comments.
static bool read_data_line(fb_lines *lines) {
  while (fb_read_line(lines))
    if (*lines->text->str != '#') return true;
  return false;
}

static bool read_block(fb_import *import, fb_lines *outer, size_t inner_width) {
  guint64 row_count;
  if (outer->words->len < 2 ||
      !g_ascii_string_to_unsigned(outer->words->pdata[1], 10, 0, G_MAXUINT64, &row_count, nullptr))
    return fb_import_fail(import, outer->rest.line, "the second value of a block's first line must be its row count");

  const guint outer_width = outer->words->len;
  g_auto(fb_lines) inner = fb_lines_open(outer->rest);
  for (size_t row = 0; row < row_count; row++) {
    if (!read_data_line(&inner))
      return fb_import_fail(import, outer->rest.line, "the file ends after %zu of this block's %zu rows", row,
                            (size_t)row_count);
    if (!check_width(import, &inner, inner_width)) return false;

    g_ptr_array_set_size(outer->words, (gint)outer_width);
    g_ptr_array_extend(outer->words, inner.words, nullptr, nullptr);
    if (!fb_store_words(import, outer->words, inner.rest.line)) return false;
    fb_append_row(import);
  }

  outer->rest = inner.rest;
  return true;
}

static bool read_fix(fb_import *import, fb_rest file) {
  fb_rest body;
  g_autoptr(GPtrArray) comments = fb_read_preamble(file, "#", &body);
  g_auto(fb_lines) lines = fb_lines_open(body);
  g_autoptr(GArray) headings = fb_headings_new();

  size_t widths[2] = {};
  for (size_t level = 0; level < 2 && level + 1 < comments->len; level++) {
    const char *comment = comments->pdata[level + 1];
    if (g_str_equal(comment, comments->pdata[0])) break;

    widths[level] = fb_split_words(&lines, comment + 1, "");
    for (size_t i = 0; i < widths[level]; i++) fb_parse_heading(headings, lines.words->pdata[i]);
  }
  if (!fb_bind_columns(import, headings, body.line)) return false;

  while (read_data_line(&lines)) {
    if (!check_width(import, &lines, widths[0])) return false;
    if (widths[1] ? !read_block(import, &lines, widths[1]) : !fb_store_words(import, lines.words, lines.rest.line))
      return false;
    if (!widths[1]) fb_append_row(import);
  }
  return true;
}

static bool is_fix(fb_rest file) {
  return fb_starts_with(file, "# Time-averaged data for fix") ||
         fb_starts_with(file, "# Chunk-averaged data for fix") || fb_starts_with(file, "# Histogrammed data for fix") ||
         fb_starts_with(file, "# Time-correlated data for fix");
}

const fb_format fb_lammps_fix_format = {.matches = is_fix, .read = read_fix};
