// COMSOL's exports of tables and data, as text or CSV: lines of "% Key: value", of which the last has the headings.
#include "kit/tables/formats/formats.h"
#include "kit/tables/import/body.h"
#include "kit/tables/import/lines.h"

// NULL if no line has the key.
static const char *find_property(const GPtrArray *preamble, const char *key) {
  for (size_t i = 0; i < preamble->len; i++) {
    const char *value = fb_skip_prefix(fb_skip_prefix(preamble->pdata[i], "%"), key);
    if (value && (*value == ':' || *value == ',')) return fb_skip_prefix(value + 1, "");
  }
  return nullptr;
}

// Headings have single blanks inside, and are padded to a width. A long one is followed by one blank, so with
// `ends_at_unit` its unit ends it too, unless a qualifier such as "@ t=1" follows.
static GArray *split_padded_headings(const char *text, bool ends_at_unit) {
  GArray *headings = fb_headings_new();
  while (*text) {
    const char *end = text + 1;
    for (; *end && *end != '\t'; end++)
      if (*end == ' ' && (end[1] == ' ' || (ends_at_unit && end[-1] == ')' && end[1] != '@' && end[1] != '('))) break;

    g_autofree char *heading = g_strndup(text, (size_t)(end - text));
    fb_parse_heading(headings, heading);
    text = fb_skip_prefix(end, "");
  }
  return headings;
}

static GArray *split_headings(const char *text, const fb_layout *layout) {
  if (layout->separator == FB_BLANKS) {
    g_autoptr(GArray) headings = split_padded_headings(text, false);
    return headings->len == layout->width ? g_steal_pointer(&headings) : split_padded_headings(text, true);
  }

  GArray *headings = fb_headings_new();
  g_auto(fb_rows) rows;
  fb_rows_open(&rows, (fb_rest){.at = text, .end = text + strlen(text)}, layout->separator, "");
  fb_rows_next(&rows);
  for (size_t i = 0; i < rows.width; i++) fb_parse_heading(headings, fb_rows_cell(&rows, i));
  return headings;
}

// The coordinates come first, and have their unit in a property.
static void assign_length_unit(GArray *headings, const GPtrArray *preamble) {
  const char *unit = find_property(preamble, "Length unit");
  const char *dimension = find_property(preamble, "Dimension");
  for (size_t i = 0; unit && dimension && i < MIN(headings->len, g_ascii_strtoull(dimension, nullptr, 10)); i++) {
    fb_heading *heading = fb_get_heading(headings, i);
    if (!heading->unit && strlen(heading->key) == 1 && strchr("xyzr", *heading->key))
      heading->unit = fb_cell_text(unit);
  }
}

static bool read_comsol(fb_import *import, fb_rest file) {
  fb_layout layout = {};
  g_autoptr(GPtrArray) preamble = fb_read_preamble(file, "%", &layout.body);
  g_auto(fb_lines) lines = fb_lines_open(layout.body);
  if (!fb_read_line(&lines)) return true;

  const char *separator = strchr(lines.text->str, ';');
  if (!separator) separator = strchr(lines.text->str, ',');
  layout.separator = separator ? *separator : FB_BLANKS;
  layout.width = fb_split_words(&lines, lines.text->str, (char[]){layout.separator, '\0'});

  g_autoptr(GArray) headings = split_headings(fb_skip_prefix(preamble->pdata[preamble->len - 1], "%"), &layout);
  if (headings->len != layout.width)
    return fb_import_fail(import, layout.body.line,
                          "found %u COMSOL headings for %zu columns; export the table as CSV, in spreadsheet format",
                          headings->len, layout.width);

  assign_length_unit(headings, preamble);
  return fb_bind_columns(import, headings, layout.body.line) && fb_read_body(import, &layout);
}

static bool is_comsol(fb_rest file) {
  return fb_starts_with(file, "% Model") &&
         (fb_contains_near_start(file, ".mph") || fb_contains_near_start(file, "COMSOL"));
}

const fb_format fb_comsol_format = {.matches = is_comsol, .read = read_comsol};
