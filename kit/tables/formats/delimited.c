// Any other text. Programs differ in their separator and in what they put above the numbers, so the header is found by
// its names, and the separator is the one that reveals it.
#include "kit/tables/formats/formats.h"
#include "kit/tables/import/body.h"
#include "kit/tables/import/conversion.h"
#include "kit/tables/import/stated_units.h"

// Blanks come last, since they also stand inside headings; commas come late, since they also mark decimals.
#define SEPARATORS ";\t, "
#define HEADER_COMMENTS "#%"

enum { LAST_HEADER_LINE = 1000 };

typedef struct {
  fb_import *import;
  const fb_table *table;
  fb_rest file;
  fb_layout *layout;
} search;

typedef struct {
  GArray *headings; // NULL if none was found
  fb_rest preamble, after;
  char separator;
  bool is_comment;
  bool is_all_quoted;
} header;

static void clear_header(header *self) { g_clear_pointer(&self->headings, g_array_unref); }
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(header, clear_header)

static size_t count_cells(const fb_rows *rows, fb_cell_kind kind) {
  size_t count = 0;
  for (size_t i = 0; i < rows->width; i++) count += fb_read_cell(fb_rows_cell(rows, i)).kind == kind;
  return count;
}

static bool is_all_numbers(const fb_rows *rows) {
  for (size_t i = 0; i < rows->width; i++) {
    const char *text = fb_rows_cell(rows, i);
    const bool is_overflow = g_str_has_prefix(text, "***") && i > 0; // reported where the row is read
    if (fb_read_cell(text).kind == FB_CELL_TEXT && !is_overflow) return false;
  }
  return true;
}

// In "energy = 1.5" or "energy (eV): 1.5" a column's name stands before its value, not above it.
static bool is_assignment(const search *self, const GArray *headings) {
  for (size_t i = 0; i < headings->len; i++) {
    const fb_heading *heading = fb_get_heading(headings, i);
    const char *closing = strrchr(heading->text, ')');
    const char *next = i + 1 < headings->len ? fb_get_heading(headings, i + 1)->text : "";
    const char *after = closing && closing[1] ? closing + 1 + strspn(closing + 1, " ") : next;
    if (*after != '=' && *after != ':') continue;

    for (size_t column = 0; column < self->table->width; column++)
      if (fb_score_heading(self->import, column, heading)) return true;
  }
  return false;
}

static bool next_above_limit(fb_rows *rows) { return rows->rest.line < LAST_HEADER_LINE && fb_rows_next(rows); }

static bool next_uncommented(fb_rows *rows) {
  while (fb_rows_next(rows))
    if (!rows->is_comment) return true;
  return false;
}

// A header.

// The first row that names every column. A comment that does is the header only if no later line does better.
static header find_header(const search *self, char separator) {
  header found = {.separator = separator};
  g_auto(fb_rows) rows;
  fb_rows_open(&rows, self->file, separator, HEADER_COMMENTS);

  for (const char *row_start = rows.rest.at; next_above_limit(&rows); row_start = rows.rest.at) {
    g_autoptr(GArray) headings = is_all_numbers(&rows) ? NULL : fb_read_headings(&rows);
    if (headings && fb_count_matched_columns(self->import, headings) == self->table->width &&
        !is_assignment(self, headings)) {
      clear_header(&found);
      found.headings = g_steal_pointer(&headings);
      found.preamble = (fb_rest){.at = self->file.at, .end = row_start};
      found.after = rows.rest;
      found.is_comment = rows.is_comment;
      found.is_all_quoted = rows.is_all_quoted;
    }
    if (found.headings && !rows.is_comment) break;
  }
  return found;
}

// A row of units.

// The caller frees it.
static char *unit_under(const search *self, const GArray *cells, size_t column) {
  const size_t index = self->import->bindings[column].index;
  return index < cells->len ? fb_unit_in_cell(fb_get_heading(cells, index)->text) : NULL;
}

// A row is one of units if it has a unit under some column, and a number under none. In a comment it must also line up.
static bool are_units(const search *self, const GArray *cells, bool is_comment) {
  if (cells->len > self->layout->width || (is_comment && cells->len < self->layout->width)) return false;

  bool has_unit = false;
  for (size_t column = 0; column < self->table->width; column++) {
    g_autofree char *unit = unit_under(self, cells, column);
    const char *declared = self->table->units[column];
    if (!unit || (!*declared && g_str_equal(unit, "1"))) continue;
    if (fb_read_cell(unit).kind != FB_CELL_TEXT) return false;

    const bool is_bracketed = !g_str_equal(unit, fb_get_heading(cells, self->import->bindings[column].index)->text);
    fb_conversion conversion;
    has_unit |=
        is_bracketed || (*declared ? fb_find_conversion("", unit, declared, &conversion) != FB_INCOMPATIBLE_UNITS
                                   : fb_units_convert(unit, "", &conversion));
  }
  return has_unit;
}

static bool read_units_row(const search *self, const header *found) {
  g_auto(fb_rows) rows;
  fb_rows_open(&rows, found->after, found->separator, found->is_comment ? HEADER_COMMENTS : "#"); // % is also a unit
  if (!fb_rows_next(&rows)) return true;

  g_autoptr(GArray) cells = fb_read_headings(&rows);
  if (!are_units(self, cells, rows.is_comment)) return true;

  self->layout->body = rows.rest;
  for (size_t column = 0; column < self->table->width; column++) {
    g_autofree char *unit = unit_under(self, cells, column);
    if (!fb_bind_unit(self->import, column, unit, rows.rest.line)) return false;
  }
  return true;
}

// Lining the rows up with the header.

static void shift_columns(const search *self, int by) {
  self->layout->width += (size_t)by;
  GArray *unit_columns = self->layout->unit_columns;
  for (guint i = 0; i < unit_columns->len; i++) ((fb_unit_column *)(void *)unit_columns->data)[i].index += (size_t)by;
  for (size_t column = 0; column < self->table->width; column++) self->import->bindings[column].index += (size_t)by;
}

// Scripts write a comment for a header by hand, often with another separator, or as "# columns: t angle".
static void line_up_with_comment(const search *self, const header *found) {
  fb_layout *layout = self->layout;
  const char *first = fb_get_heading(found->headings, 0)->text;
  const bool may_be_preface = !*first || g_str_has_suffix(first, ":");

  for (const char *separator = SEPARATORS; *separator; separator++) {
    g_auto(fb_rows) rows;
    fb_rows_open(&rows, layout->body, *separator, HEADER_COMMENTS);
    if (!next_uncommented(&rows)) return;

    if (may_be_preface && rows.width + 1 == layout->width) shift_columns(self, -1);
    if (rows.width == layout->width) {
      layout->separator = *separator;
      return;
    }
  }
}

// R's write.table quotes its headings and starts each row with a quoted name, which has no heading.
static void line_up_with_row_names(const search *self) {
  g_auto(fb_rows) rows;
  fb_rows_open(&rows, self->layout->body, self->layout->separator, "#");
  if (next_uncommented(&rows) && rows.width == self->layout->width + 1 && rows.starts_quoted && !rows.is_all_quoted)
    shift_columns(self, 1);
}

static bool lay_out_by_header(const search *self, const header *found) {
  fb_layout *layout = self->layout;
  layout->body = found->after;
  layout->separator = found->separator;
  layout->width = found->headings->len;
  if (!fb_bind_columns(self->import, found->headings, found->after.line) ||
      !fb_bind_preamble_units(self->import, found->headings, found->preamble) || !read_units_row(self, found))
    return false;
  layout->unit_columns = fb_find_unit_columns(self->import, found->headings);

  if (found->is_comment) line_up_with_comment(self, found);
  else if (found->is_all_quoted) line_up_with_row_names(self);

  // Between blanks there is no telling which cell a short row lacks.
  layout->allows_short_rows = !found->is_comment && layout->separator != FB_BLANKS;
  return true;
}

// No header.

// A comment just above the numbers that has a heading for each column, though not the declared ones.
static bool is_other_header(const search *self, const fb_rows *rows) {
  g_autoptr(GArray) headings = fb_read_headings(rows);
  if (headings->len != self->table->width) return false;

  bool has_unit = false;
  for (size_t i = 0; i < headings->len; i++) has_unit |= fb_get_heading(headings, i)->unit != NULL;
  return has_unit || fb_count_matched_columns(self->import, headings) > 0 ||
         (rows->separator != FB_BLANKS && headings->len > 1);
}

static bool has_other_header(const search *self) {
  for (const char *separator = SEPARATORS; *separator; separator++) {
    g_auto(fb_rows) rows;
    fb_rows_open(&rows, self->file, *separator, HEADER_COMMENTS);

    bool last_is_header = false;
    while (next_above_limit(&rows) && rows.is_comment) last_is_header = is_other_header(self, &rows);
    if (last_is_header) return true;
  }
  return false;
}

// Returns how many columns of numbers the file starts with, or 0 if it starts with something else.
static size_t lay_out_by_order(const search *self) {
  size_t width = 0;
  for (const char *separator = SEPARATORS; *separator && width != self->table->width; separator++) {
    g_auto(fb_rows) rows;
    fb_rows_open(&rows, self->file, *separator, HEADER_COMMENTS);
    fb_rest body = rows.rest;
    while (fb_rows_next(&rows) && rows.is_comment) body = rows.rest;

    // A lone "1,5" is as likely two numbers as one.
    const bool is_doubtful = rows.width == 1 && strchr(fb_rows_cell(&rows, 0), ',');
    if (rows.is_comment || is_doubtful || !is_all_numbers(&rows) || !count_cells(&rows, FB_CELL_NUMBER) || width > 1)
      continue;

    width = rows.width;
    self->layout->body = body;
    self->layout->separator = *separator;
  }

  self->layout->width = width;
  return width;
}

// Failure.

// How much a row looks like the header that the user meant.
static size_t likeness(const search *self, const GArray *headings, const fb_rows *rows, size_t width_below) {
  size_t score = 8 * fb_count_matched_columns(self->import, headings);
  if (rows->width > 1 && headings->len == width_below) score += 4;
  if (!rows->is_comment) score += 2;
  if (rows->width > 1 && rows->separator != FB_BLANKS) score += 1;
  return score;
}

static size_t width_of_numbers(const search *self, char separator) {
  g_auto(fb_rows) rows;
  fb_rows_open(&rows, self->file, separator, HEADER_COMMENTS);
  while (next_above_limit(&rows))
    if (!rows.is_comment && 2 * count_cells(&rows, FB_CELL_NUMBER) > rows.width) return rows.width;
  return 0;
}

static header likeliest_header(const search *self) {
  header best = {0};
  size_t best_likeness = 0;

  for (const char *separator = SEPARATORS; *separator; separator++) {
    const size_t width = width_of_numbers(self, *separator);
    g_auto(fb_rows) rows;
    fb_rows_open(&rows, self->file, *separator, HEADER_COMMENTS);

    while (next_above_limit(&rows)) {
      if (count_cells(&rows, FB_CELL_NUMBER)) continue;

      g_autoptr(GArray) headings = fb_read_headings(&rows);
      const size_t score = likeness(self, headings, &rows, width);
      if (best.headings && score <= best_likeness) continue;

      clear_header(&best);
      best = (header){.headings = g_steal_pointer(&headings), .after = rows.rest};
      best_likeness = score;
    }
  }
  return best;
}

static bool report_missing_header(const search *self) {
  if (memchr(self->file.at, 0, MIN(fb_get_size(self->file), LAST_HEADER_LINE)))
    return fb_import_fail(self->import, 0, "not plain text; save it as CSV in UTF-8");

  g_auto(header) best = likeliest_header(self);
  if (best.headings && fb_count_matched_columns(self->import, best.headings) < self->table->width)
    return fb_bind_columns(self->import, best.headings, best.after.line); // fails, and lists the headings

  return fb_import_fail(self->import, 0, "found no header with a column called %s in its first %d lines",
                        self->table->names[0], LAST_HEADER_LINE);
}

static bool read_without_header(const search *self) {
  const size_t width = has_other_header(self) ? 0 : lay_out_by_order(self);
  if (width == self->table->width) return fb_read_body(self->import, self->layout);

  fb_rest json = self->file;
  if (fb_find_final_json(&json)) return fb_json_format.read(self->import, json);
  if (fb_assigns_every_column(self->import, self->file)) return fb_read_assignments(self->import, self->file);
  if (!width) return report_missing_header(self);

  return fb_import_fail(self->import, self->layout->body.line + 1,
                        "with no header, a row must have just the %zu declared columns, but this has %zu",
                        self->table->width, width);
}

bool fb_read_delimited(fb_import *import, fb_rest file) {
  fb_layout layout = {};
  const search self = {.import = import, .table = import->table, .file = file, .layout = &layout};
  for (const char *separator = SEPARATORS; *separator; separator++) {
    g_auto(header) found = find_header(&self, *separator);
    if (!found.headings) continue;

    const bool is_read = lay_out_by_header(&self, &found) && fb_read_body(import, &layout);
    g_clear_pointer(&layout.unit_columns, g_array_unref);
    return is_read;
  }

  return read_without_header(&self);
}
