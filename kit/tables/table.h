// Named columns of numbers with units.
#pragma once

#include "kit/host/text.h"
#include "kit/tables/row.h"

#include <stdio.h>

struct fb_table {
  size_t width, rows;
  GStrv names, units;
  GArray **columns;   // of double
  size_t stray_width; // of a row that did not fit the columns, or zero
};

// `columns` is written "shift (s), correlation". The caller owns the table, and the table owns its columns.
fb_table *fb_table_new(const char *columns);
void fb_table_free(fb_table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_table, fb_table_free)

fb_values fb_table_values(const fb_table *table, size_t column);

void fb_write_csv_text(FILE *stream, const char *name); // as one cell, which stays text

// Columns of equal length as CSV with a header, at round-trip precision.
void fb_write_csv(FILE *stream, const char *const *names, const fb_values *columns, size_t width);
void fb_table_write_csv(FILE *stream, const fb_table *table);

// Reads the named columns of a file in any format of docs/measurements.md, adding its rows to `table`.
bool fb_table_read_csv(fb_table *table, const char *path, GError **error);
