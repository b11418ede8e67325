// The part of a table that a study's code sees: appending a row.
#pragma once

#include "kit/stats/stats.h"

typedef struct fb_table fb_table;

// Adds a row to the table being filled: a struct from FB_COLUMNS, or the values in the order of the columns.
#define fb_add_row(table, ...) \
  fb_table_append(table,       \
                  (fb_values){(const double *)(const void *)&(__VA_ARGS__), sizeof(__VA_ARGS__) / sizeof(double)})
#define fb_row(table, ...) fb_table_append(table, FB_VALUES(__VA_ARGS__))
void fb_table_append(fb_table *table, fb_values row);
