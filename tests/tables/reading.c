#include "tests/tables/reading.h"

#include "kit/tables/import.h"

static const char *format_rows(const fb_table *table) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (size_t row = 0; row < table->rows; row++)
    for (size_t column = 0; column < table->width; column++) {
      const double value = fb_table_values(table, column).at[row];
      if (fb_is_gap(value)) g_string_append_c(text, '_');
      else g_string_append_printf(text, "%.12g", value);
      g_string_append_c(text, column + 1 < table->width ? ' ' : '|');
    }
  return test_format("%s", text->str);
}

const char *read_bytes(const char *columns, const char *bytes, size_t size) {
  g_autoptr(fb_table) table = fb_table_new(columns);
  g_autoptr(GError) error = NULL;
  return fb_table_parse(table, "a.csv", bytes, size, &error) ? format_rows(table) : test_format("%s", error->message);
}

const char *read_as(const char *columns, const char *content) { return read_bytes(columns, content, strlen(content)); }

const char *read_path(const char *columns, const char *path) {
  g_autoptr(fb_table) table = fb_table_new(columns);
  g_autoptr(GError) error = NULL;
  return fb_table_read_csv(table, path, &error) ? format_rows(table) : test_format("%s", error->message);
}

static void assert_outcomes(const reading_case *cases, size_t count, const char *(*read)(const char *, const char *)) {
  size_t failure_count = 0;
  for (const reading_case *item = cases; item < cases + count; item++) {
    const char *actual = read(item->columns, item->input);
    const bool expects_rows = g_str_has_suffix(item->expected, "|");
    if (expects_rows ? g_str_equal(actual, item->expected) : g_str_has_prefix(actual, item->expected)) continue;

    print_error("%s\ncolumns:  %s\nexpected: %s\nactual:   %s\n", item->input, item->columns, item->expected, actual);
    failure_count++;
  }
  assert_int_equal(failure_count, 0);
}

void assert_cases(const reading_case *cases, size_t count) { assert_outcomes(cases, count, read_as); }
void assert_file_cases(const reading_case *cases, size_t count) { assert_outcomes(cases, count, read_path); }
