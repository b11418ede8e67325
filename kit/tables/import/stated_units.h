// Units that a delimited file states outside its header: in a comment above it, or in a column of their own.
#pragma once

#include "kit/tables/import/columns.h"

// Applies "t: ms", "t in ms", "t [ms]" and "units: ms, rad" from `preamble` to the columns whose headings have no unit.
bool fb_bind_preamble_units(fb_import *import, const GArray *headings, fb_rest preamble);

typedef struct {
  size_t column;   // declared
  size_t index;    // of the heading "t_unit" or "unit"
  bool is_certain; // a plain "unit" is certain only for the column just before it
  char *last_unit; // NULL before the first row
} fb_unit_column;

// An array of fb_unit_column, which the caller frees.
GArray *fb_find_unit_columns(const fb_import *import, const GArray *headings);

// Sets the conversions for the current row.
bool fb_bind_row_units(fb_import *import, GArray *unit_columns, const fb_rows *rows);
