#include "kit/claims/result_markdown.h"

#include "kit/plot/names.h"
#include "kit/units/typeset.h"

constexpr long MIN_COLUMN_WIDTH = 3;

static char *escape_text(const char *text) {
  GString *escaped = g_string_new(nullptr);
  for (const char *at = text; *at; at++) {
    if (strchr("\\`*_[]<>|$~^@&", *at)) g_string_append_c(escaped, '\\');
    g_string_append_c(escaped, g_ascii_iscntrl(*at) ? ' ' : *at);
  }
  return g_strstrip(g_string_free(escaped, FALSE));
}

static char *format_cell(const fb_result_cell *cell) {
  if (!cell->value) return g_strdup("undefined");
  if (cell->is_text) return escape_text(cell->value);

  GString *text = g_string_new(cell->value);
  g_string_replace(text, "-", "−", 1);
  if (cell->margin) g_string_append_printf(text, " ± %s", cell->margin);
  if (!cell->exponent) return g_string_free(text, FALSE);

  if (cell->margin) g_string_append_c(g_string_prepend_c(text, '('), ')');
  g_string_append(text, " × 10");
  const fb_digits exponent = fb_exact(cell->exponent);
  for (const char *at = exponent.text; *at; at++) g_string_append(text, *at == '-' ? "⁻" : fb_raised_text(*at - '0'));
  return g_string_free(text, FALSE);
}

// The headings, and then each row.
static GPtrArray *format_cells(const fb_result_table *table) {
  GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
  for (size_t column = 0; column < table->column_count; column++) {
    g_autofree char *heading = fb_format_heading(table->headings[column].label, table->headings[column].unit);
    g_ptr_array_add(cells, escape_text(heading));
  }
  for (size_t i = 0; i < table->row_count * table->column_count; i++)
    g_ptr_array_add(cells, format_cell(&table->cells[i]));
  return cells;
}

static void append_repeated(GString *text, char character, long count) {
  for (long i = 0; i < count; i++) g_string_append_c(text, character);
}

char *fb_format_markdown_table(const fb_result_table *table, const char *line_break) {
  const size_t column_count = table->column_count;
  g_autoptr(GPtrArray) cells = format_cells(table);
  g_autofree long *widths = g_new0(long, column_count);
  for (guint i = 0; i < cells->len; i++)
    widths[i % column_count] = MAX(MAX(widths[i % column_count], MIN_COLUMN_WIDTH), g_utf8_strlen(cells->pdata[i], -1));

  GString *text = g_string_new(nullptr);
  for (guint i = 0; i < cells->len; i++) {
    const size_t column = i % column_count;
    const long padding = widths[column] - g_utf8_strlen(cells->pdata[i], -1);
    const bool is_text = table->cells[column].is_text;
    if (!column) g_string_append_printf(text, "%s|", i ? line_break : "");
    append_repeated(text, ' ', 1 + (is_text ? 0 : padding));
    g_string_append(text, cells->pdata[i]);
    append_repeated(text, ' ', 1 + (is_text ? padding : 0));
    g_string_append_c(text, '|');
    if (i + 1 != column_count) continue;

    g_string_append_printf(text, "%s|", line_break);
    for (size_t ruled = 0; ruled < column_count; ruled++) {
      g_string_append_c(text, ' ');
      append_repeated(text, '-', widths[ruled] - 1);
      g_string_append(text, table->cells[ruled].is_text ? "- |" : ": |");
    }
  }
  return g_string_free(text, FALSE);
}

// The trimmed cells of one row.
static GPtrArray *split_row(const char *row) {
  GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
  for (const char *start = strchr(row, '|') + 1; start[strspn(start, " \t")];) {
    const char *end = start;
    while (*end && *end != '|') end += *end == '\\' && end[1] ? 2 : 1;
    g_ptr_array_add(cells, g_strstrip(g_strndup(start, (gsize)(end - start))));
    start = end + (*end != '\0');
  }
  return cells;
}

char *fb_compare_markdown_table(const fb_result_table *table, const char *rows) {
  constexpr size_t HEADER_LINES = 2;
  g_auto(GStrv) lines = g_regex_split_simple("\\r\\n|[\\r\\n]", rows, 0, 0);
  const size_t line_count = g_strv_length(lines);
  if (line_count != table->row_count + HEADER_LINES)
    return g_strdup_printf("it has %zu rows, and should have %zu", MAX(line_count, HEADER_LINES) - HEADER_LINES,
                           table->row_count);

  g_autoptr(GPtrArray) expected = format_cells(table);
  for (size_t line = 0; line < line_count; line++) {
    g_autoptr(GPtrArray) cells = split_row(lines[line]);
    if (cells->len != table->column_count)
      return g_strdup_printf("its line %zu has %u cells, and should have %zu", line + 1, cells->len,
                             table->column_count);

    for (size_t column = 0; column < cells->len; column++) {
      const char *cell = cells->pdata[column];
      const char *expected_cell = line == 1 ? "---" : expected->pdata[(line ? line - 1 : 0) * cells->len + column];
      if (line == 1 ? g_regex_match_simple("^:?-+:?$", cell, 0, 0) : g_str_equal(cell, expected_cell)) continue;
      return g_strdup_printf("its line %zu says '%s', and should say '%s'", line + 1, cell, expected_cell);
    }
  }
  return nullptr;
}
