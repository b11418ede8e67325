#include "kit/tables/import/rows.h"

const char *fb_skip_line(fb_rest *rest) {
  const char *end = rest->at;
  while (end < rest->end && *end != '\n' && *end != '\r') end++;

  rest->line++;
  rest->at = end + (end < rest->end);
  if (rest->at < rest->end && *end == '\r' && *rest->at == '\n') rest->at++;
  return end;
}

void fb_append_bytes(GString *text, const char *bytes, size_t size) {
  g_string_append_len(text, bytes, (gssize)size);
  char *end = text->str + text->len;
  for (char *zero = memchr(end - size, 0, size); zero; zero = memchr(zero, 0, (size_t)(end - zero))) *zero = '?';
}

void fb_rows_open(fb_rows *rows, fb_rest rest, char separator, const char *comment_marks) {
  *rows = (fb_rows){
      .rest = rest,
      .separator = separator,
      .comment_marks = comment_marks,
      .cells = g_string_new(NULL),
      .starts = g_array_new(FALSE, FALSE, sizeof(size_t)),
      .line = g_string_new(NULL),
  };
  csv_init(&rows->parser, CSV_EMPTY_IS_NULL);
  csv_set_delim(&rows->parser, (unsigned char)separator);
}

void fb_rows_close(fb_rows *rows) {
  csv_free(&rows->parser);
  g_string_free(rows->line, TRUE);
  g_array_unref(rows->starts);
  g_string_free(rows->cells, TRUE);
}

const char *fb_rows_cell(const fb_rows *rows, size_t index) {
  return index < rows->width ? rows->cells->str + g_array_index(rows->starts, size_t, index) : "";
}

static void take_cell(void *bytes, size_t size, void *context) {
  fb_rows *rows = context;
  if (!bytes && rows->separator == FB_BLANKS) return; // one more blank of a run

  if (rows->width == rows->starts->len) g_array_set_size(rows->starts, 2 * rows->starts->len + 1);
  const size_t start = rows->cells->len;
  g_array_index(rows->starts, size_t, rows->width) = start;
  rows->width++;

  g_string_append_len(rows->cells, bytes ? bytes : "", (gssize)size);
  g_string_append_c(rows->cells, '\0');
}

static void end_row(int ending, void *context) {
  fb_rows *rows = context;
  (void)ending;
  rows->has_ended = true;
}

// Copies the next line, with \n for whatever ended it. Returns how many quotes it has.
static size_t take_line(fb_rows *rows) {
  const char *start = rows->rest.at;
  const char *end = fb_skip_line(&rows->rest);
  g_string_truncate(rows->line, 0);
  fb_append_bytes(rows->line, start, (size_t)(end - start));
  g_string_append_c(rows->line, '\n');

  const char *blanks = rows->ignores_parentheses ? "\t()" : "\t";
  if (rows->separator == FB_BLANKS)
    for (char *at = strpbrk(rows->line->str, blanks); at; at = strpbrk(at, blanks)) *at = ' ';

  size_t quotes = 0;
  for (const char *at = strchr(rows->line->str, '"'); at; at = strchr(at + 1, '"')) quotes++;
  return quotes;
}

// A spreadsheet writes #N/A, #DIV/0! and their like for a cell that has no value, and #### for one that does not fit.
static bool is_spreadsheet_error(const char *text, char separator) {
  const char *name = text + 1;
  const size_t length = strspn(name, G_CSET_A_2_Z "/0");
  const char *after_marks = text + strspn(text, "#");

  if (length && (name[length] == '!' || name[length] == '?')) return true;
  return g_str_has_prefix(name, "N/A") ||
         (after_marks - text > 2 && *after_marks == separator && separator != FB_BLANKS);
}

// Returns how much of the line comes before its cells.
static size_t read_comment_mark(fb_rows *rows) {
  const char *line = rows->line->str;
  const size_t indent = *line == ' ' ? strspn(line, " ") : 0;
  const char first = line[indent];

  rows->starts_quoted = first == '"';
  rows->is_comment =
      first && strchr(rows->comment_marks, first) && !is_spreadsheet_error(line + indent, rows->separator);
  if (!rows->is_comment) return 0;

  const size_t length = indent + strspn(line + indent, rows->comment_marks);
  rows->mark_is_joined = !g_ascii_isspace(line[length]);
  return length;
}

static void parse_line(fb_rows *rows, size_t from) {
  csv_parse(&rows->parser, rows->line->str + from, rows->line->len - from, take_cell, end_row, rows);
}

// Between blanks, a comment may also follow a row.
static void drop_remark(fb_rows *rows) {
  for (size_t i = 1; i < rows->width; i++)
    if (*fb_rows_cell(rows, i) == '#' && !is_spreadsheet_error(fb_rows_cell(rows, i), FB_BLANKS)) rows->width = i;
}

static void read_row(fb_rows *rows) {
  rows->width = 0;
  rows->has_ended = false;
  g_string_truncate(rows->cells, 0);

  size_t quotes = take_line(rows);
  parse_line(rows, read_comment_mark(rows));

  // A quoted cell may run on over lines, though not from a comment.
  while (!rows->has_ended && quotes && !rows->is_comment && rows->rest.at < rows->rest.end) {
    quotes += take_line(rows);
    parse_line(rows, 0);
  }

  rows->is_unclosed = !rows->has_ended && quotes && !rows->is_comment;
  if (!rows->has_ended) csv_fini(&rows->parser, take_cell, end_row, rows);

  rows->is_all_quoted = quotes >= 2 * rows->width;
  if (rows->separator == FB_BLANKS) drop_remark(rows);
}

bool fb_rows_next(fb_rows *rows) {
  while (rows->rest.at < rows->rest.end) {
    read_row(rows);
    const bool has_text = rows->cells->len > rows->width; // more than the cells' zero bytes
    if (has_text || rows->is_unclosed) return true;
  }
  return false;
}
