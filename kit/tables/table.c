#include "kit/tables/table.h"

// Up to the last bracket, since a unit may hold its own: "viscosity (kg/(m s))".
static char *unit_within(const char *opening) {
  const char *closing = strrchr(opening, ')');
  return closing ? g_strndup(opening + 1, (gsize)(closing - opening - 1)) : g_strdup(opening + 1);
}

// The bracket that opens the unit. An earlier one may be part of the name, as in "V(out) (mV)".
static char *find_unit(char *declaration) {
  char *first = strchr(declaration, '(');
  if (!first || first == declaration || first[-1] == ' ') return first;

  char *closing = strpbrk(first + 1, "()");
  return closing && g_str_has_prefix(closing, ") (") ? closing + 2 : first;
}

fb_table *fb_table_new(const char *columns) {
  fb_table *table = g_new0(fb_table, 1);
  table->names = fb_split(columns, ',');
  table->width = g_strv_length(table->names);
  table->units = g_new0(char *, table->width + 1);
  table->columns = g_new(GArray *, table->width);

  for (size_t i = 0; i < table->width; i++) {
    char *bracket = find_unit(table->names[i]);
    table->units[i] = bracket ? unit_within(bracket) : g_strdup("");
    if (bracket) *bracket = '\0';
    g_strchomp(table->names[i]);

    table->columns[i] = g_array_new(FALSE, FALSE, sizeof(double));
  }
  return table;
}

void fb_table_free(fb_table *table) {
  if (!table) return;
  for (size_t i = 0; i < table->width; i++) g_array_unref(table->columns[i]);
  g_free(table->columns);
  g_strfreev(table->names);
  g_strfreev(table->units);
  g_free(table);
}

void fb_table_append(fb_table *table, fb_values row) {
  if (row.count != table->width) {
    table->stray_width = row.count;
    return;
  }

  for (size_t i = 0; i < row.count; i++) g_array_append_vals(table->columns[i], &row.at[i], 1);
  table->rows++;
}

fb_values fb_table_values(const fb_table *table, size_t column) {
  return (fb_values){.at = (const double *)(const void *)table->columns[column]->data, .count = table->rows};
}

void fb_write_csv_text(FILE *stream, const char *name) {
  g_autoptr(GString) text = g_string_new(name);

  // A spreadsheet would run a cell that starts like a formula.
  if (*name && strchr("=+-@\t\r", *name)) g_string_prepend_c(text, '\'');

  g_string_replace(text, "\"", "\"\"", 0);
  fprintf(stream, strpbrk(name, ",\"\r\n") ? "\"%s\"" : "%s", text->str);
}

void fb_write_csv(FILE *stream, const char *const *names, const fb_values *columns, size_t width) {
  for (size_t i = 0; i < width; i++) {
    fb_write_csv_text(stream, names[i]);
    fputc(i + 1 < width ? ',' : '\n', stream);
  }

  for (size_t row = 0; width && row < columns[0].count && !ferror(stream); row++)
    for (size_t i = 0; i < width; i++) {
      fputs(fb_exact(columns[i].at[row]).text, stream);
      fputc(i + 1 < width ? ',' : '\n', stream);
    }
}

void fb_table_write_csv(FILE *stream, const fb_table *table) {
  g_autofree fb_values *columns = g_new(fb_values, table->width);
  for (size_t i = 0; i < table->width; i++) columns[i] = fb_table_values(table, i);
  fb_write_csv(stream, (const char *const *)table->names, columns, table->width);
}
