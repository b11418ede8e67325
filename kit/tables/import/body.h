// Reads the rows of a text file whose columns are bound.
#pragma once

#include "kit/tables/import/columns.h"

typedef struct {
  fb_rest body;
  char separator;
  size_t width;
  bool allows_short_rows;
  bool ignores_parentheses;   // between blanks
  const char *ignored_prefix; // of lines that are no rows; may be NULL
  GArray *unit_columns;       // see stated_units.h; may be NULL
} fb_layout;

bool fb_read_body(fb_import *import, const fb_layout *layout);
