#include "kit/tables/import/body.h"

#include "kit/tables/import/stated_units.h"

typedef struct {
  fb_import *import;
  const fb_layout *layout;
  fb_rows *rows;

  char mark;           // the decimal mark that the file has shown, or zero
  GError *point_doubt; // about the first cell such as 1.200, which a later one may settle
  GError *comma_doubt;

  size_t marked_line; // the first of a row that starts with '#'
  bool has_unmarked_row;

  size_t numbered_row_count; // of rows whose first cell is a number
  size_t summary_line;       // the first after the last of those, if its first cell is text

  size_t summary_label_line; // the first whose label is a word such as "Total"
  bool has_other_label;
} reader;

static const char *get_bound_cell(const reader *self, size_t column) {
  return fb_rows_cell(self->rows, self->import->bindings[column].index);
}

static bool report_mark(const reader *self, GError **error, size_t column, const char *cause, char mark) {
  fb_import import = *self->import;
  import.error = error;
  g_autofree char *reason = g_strdup_printf("ambiguous, since %s '%c'", cause, mark);
  return fb_report_cell(&import, self->rows->rest.line, column, get_bound_cell(self, column), reason);
}

static bool check_mark(reader *self, size_t column, fb_cell cell) {
  if (cell.could_be_thousands) {
    GError **doubt = cell.mark == '.' ? &self->point_doubt : &self->comma_doubt;
    if (!*doubt) report_mark(self, doubt, column, "thousands or decimals could be set off by", cell.mark);
    return true;
  }

  if (!self->mark) self->mark = cell.mark;
  if (!cell.mark || cell.mark == self->mark) return true;
  return report_mark(self, self->import->error, column, "other cells mark decimals with", self->mark);
}

static bool check_width(const reader *self) {
  const fb_rows *rows = self->rows;
  const fb_layout *layout = self->layout;

  // An empty cell at the end is harmless, unless a decimal comma could have pushed it there.
  size_t width = rows->width;
  while (layout->separator != ',' && width > layout->width && !*fb_rows_cell(rows, width - 1)) width--;
  if (width == layout->width || (width < layout->width && layout->allows_short_rows)) return true;

  const char *hint = "";
  if (width > layout->width && layout->separator == ',')
    hint = "; is a decimal comma unquoted, or a comma left at the end?";
  if (width < layout->width) hint = "; write NA where there is no measurement";
  if (width > layout->width && layout->separator == FB_BLANKS && memchr(rows->cells->str, ':', rows->cells->len))
    hint = "; write T between a date and its time";
  if (memchr(rows->cells->str, '(', rows->cells->len))
    hint = "; values in parentheses need a heading for each component";
  return fb_import_fail(self->import, rows->rest.line, "%zu cell%s under a header of %zu%s", width,
                        width == 1 ? "" : "s", layout->width, hint);
}

// "Mean,1.5,3" under rows that are numbered 1 and 2 is no measurement, though its label is not read.
static void track_summary_row(reader *self) {
  const char *label = fb_rows_cell(self->rows, 0);
  if (g_ascii_isdigit(*label) || *label == '-') {
    self->numbered_row_count += !label[strspn(label, "0123456789+-.,:eEdDTZ ")];
    self->summary_line = 0;
  } else if (!self->summary_line && self->numbered_row_count > 1 &&
             self->numbered_row_count == self->import->table->rows && fb_read_cell(label).kind == FB_CELL_TEXT) {
    self->summary_line = self->rows->rest.line;
  }
}

// "Total", "Mean (n = 3)" or "Subtotal:"
static bool is_summary_label(const char *label) {
  static const char *const words[] = {"total",   "totals", "subtotal", "grand total", "sum",        "mean",
                                      "average", "avg",    "median",   "overall",     "summe",      "gesamt",
                                      "totale",  "totaal", "moyenne",  "promedio",    "mittelwert", nullptr};
  for (const char *const *word = words; *word; word++) {
    if (g_ascii_tolower(*label) != **word || g_ascii_strncasecmp(label, *word, strlen(*word)) != 0) continue;

    const char *rest = label + strlen(*word);
    rest += strspn(rest, " .:*");
    if (!*rest || *rest == '(') return true;
  }
  return false;
}

// The label is the row's first cell that is not empty.
static void track_summary_label(reader *self) {
  size_t index = 0;
  while (index + 1 < self->rows->width && !*fb_rows_cell(self->rows, index)) index++;

  if (!is_summary_label(fb_rows_cell(self->rows, index))) self->has_other_label = true;
  else if (!self->summary_label_line) self->summary_label_line = self->rows->rest.line;
}

static bool read_row(reader *self) {
  const size_t line = self->rows->rest.line;
  if (self->rows->is_unclosed) return fb_import_fail(self->import, line, "a quote is never closed");
  if (!check_width(self)) return false;
  if (self->layout->unit_columns && !fb_bind_row_units(self->import, self->layout->unit_columns, self->rows))
    return false;

  for (size_t column = 0; column < self->import->table->width; column++) {
    const char *text = get_bound_cell(self, column);
    const fb_cell cell = fb_read_cell(text);
    const char *reason = fb_store_cell(self->import, column, cell);
    if (reason) return fb_report_cell(self->import, line, column, text, reason);
    if (!check_mark(self, column, cell)) return false;
  }

  track_summary_row(self);
  track_summary_label(self);
  fb_append_row(self->import);
  return true;
}

// "#1,0.5,0.2" is a row, if the first column holds labels and is not read.
static bool is_labelled_row(const reader *self) {
  if (!self->rows->mark_is_joined || self->rows->width != self->layout->width) return false;

  for (size_t column = 0; column < self->import->table->width; column++)
    if (self->import->bindings[column].index == 0 || fb_read_cell(get_bound_cell(self, column)).kind == FB_CELL_TEXT)
      return false;
  return true;
}

static void open_rows(fb_rows *rows, fb_rest rest, const fb_layout *layout) {
  fb_rows_open(rows, rest, layout->separator, "#");
  rows->ignores_parentheses = layout->ignores_parentheses;
}

// A line such as "End of run" or "-----": it is not shaped like a row of unreadable values.
static bool is_prose(const reader *self, const fb_rows *rows) {
  const fb_layout *layout = self->layout;
  const char *first = fb_rows_cell(rows, 0);
  if (g_ascii_isdigit(*first) || rows->is_unclosed) return false;

  // Between blanks, the numbers of "Elapsed: 3.2 s" are cells.
  const bool is_labelled =
      g_ascii_isalpha(*first) && fb_read_cell(first).kind == FB_CELL_TEXT && !fb_is_infinity(first);
  if (layout->separator == FB_BLANKS && is_labelled && self->numbered_row_count == self->import->table->rows &&
      (rows->width != layout->width || g_str_has_suffix(first, ":")))
    return true;

  size_t filled_count = 0;
  for (size_t i = 0; i < rows->width; i++) {
    const char *text = fb_rows_cell(rows, i);
    if (*text && (fb_read_cell(text).kind != FB_CELL_TEXT || fb_is_infinity(text))) return false;
    filled_count += *text != '\0';
  }

  if (layout->separator == FB_BLANKS)
    return filled_count != layout->width || (layout->width > 1 && g_ascii_isalpha(*first));
  return *first && (filled_count == 1 || rows->width < layout->width) && (layout->width > 1 || strchr(first, ' '));
}

// Whether the current row and all that follow it are prose, and few.
static bool is_trailer(const reader *self) {
  enum { MAX_TRAILER_LINES = 100 };
  if (!self->import->table->rows || !is_prose(self, self->rows)) return false;

  g_auto(fb_rows) rows;
  open_rows(&rows, self->rows->rest, self->layout);
  for (int count = 0; fb_rows_next(&rows); count++)
    if (count == MAX_TRAILER_LINES || (!rows.is_comment && !is_prose(self, &rows))) return false;
  return true;
}

// A line of dashes under the header.
static bool is_header_rule(const reader *self) {
  const char *line = self->rows->line->str;
  return !self->import->table->rows && !line[strspn(line, "-=+ \t\n")] && (strstr(line, "---") || strstr(line, "==="));
}

static bool read_rows(reader *self) {
  const char *ignored_prefix = self->layout->ignored_prefix;
  while (fb_rows_next(self->rows)) {
    const bool is_marked = self->rows->is_comment;
    if (is_marked && !is_labelled_row(self)) continue;
    if (ignored_prefix && g_str_has_prefix(self->rows->line->str, ignored_prefix)) continue;
    if (is_header_rule(self)) continue;
    if (!is_marked && is_trailer(self)) break;

    if (is_marked && !self->marked_line) self->marked_line = self->rows->rest.line;
    self->has_unmarked_row |= !is_marked;
    if (!read_row(self)) return false;
  }

  if (self->summary_line)
    return fb_import_fail(self->import, self->summary_line,
                          "this could be a row or a summary of the rows, since only its first cell is text; start the "
                          "line with '# ' if it is a summary");
  if (self->summary_label_line && self->has_other_label)
    return fb_import_fail(self->import, self->summary_label_line,
                          "this could be a row or a summary of the rows, since its label names one; start the line "
                          "with '# ' if it is a summary, or else change the label");
  if (!self->marked_line || !self->has_unmarked_row) return true;
  return fb_import_fail(self->import, self->marked_line,
                        "this could be a comment or a row; put a space after its #, or quote its first cell");
}

// A point is taken as a point, unless the file uses decimal commas, or semicolons as if it might.
static bool settle_doubts(reader *self) {
  const bool has_semicolons = self->layout->separator == ';' && self->layout->width > 1;
  const bool is_point = self->mark == '.' || (!self->mark && !has_semicolons);

  GError **doubt = NULL;
  if (self->comma_doubt && self->mark != ',') doubt = &self->comma_doubt;
  if (self->point_doubt && !is_point) doubt = &self->point_doubt;
  if (doubt) g_propagate_error(self->import->error, g_steal_pointer(doubt));
  return !doubt;
}

bool fb_read_body(fb_import *import, const fb_layout *layout) {
  g_auto(fb_rows) rows;
  open_rows(&rows, layout->body, layout);
  reader self = {.import = import, .layout = layout, .rows = &rows};
  const bool is_read = read_rows(&self) && settle_doubts(&self);

  g_clear_error(&self.point_doubt);
  g_clear_error(&self.comma_doubt);
  return is_read;
}
