// Results tables: a row for each swept value, and "mean ± error" in the cells. These are the cells alone, in no markup.
#pragma once

#include "kit/plot/curves.h"

constexpr size_t FB_MAX_RESULT_ROWS = 1000;

typedef struct {
  const fb_formula *formula;
  const char *label;
  const char *unit; // NULL for the formula's
  int digits;       // significant ones, of a value that has no error
  fb_error_statistic statistic;
} fb_result_column_def;

typedef struct fb_result_def {
  const char *name, *help;
  const fb_result_column_def *columns;
  size_t column_count;
} fb_result_def;

// A number is (value ± margin) × 10^exponent, rounded to its uncertainty, with an ASCII minus sign.
typedef struct {
  char *value;  // NULL if it is undefined
  char *margin; // or NULL
  int exponent;
  bool is_text; // `value` is the word of a choice
} fb_result_cell;

typedef struct {
  char *label;
  const char *unit; // static
} fb_result_heading;

// The first `key_count` columns hold the swept values. It owns all that it points to.
typedef struct {
  size_t column_count, row_count, key_count;
  fb_result_heading *headings;
  fb_result_cell *cells; // row after row
} fb_result_table;

fb_result_table *fb_compute_result_table(fb_store *store, const fb_spec *spec, const fb_result_def *def,
                                         GError **error);
void fb_result_table_free(fb_result_table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_result_table, fb_result_table_free)

// The margin keeps two digits if it starts with 1 or 2, and otherwise one; the value ends at the same decimal place.
// Where the margin is NaN or zero, the value has `digits` significant digits. The caller frees the two strings.
fb_result_cell fb_round_result(double value, double margin, int digits);
