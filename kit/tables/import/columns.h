// The part of reading a file that all formats share: binding the declared columns to its headings, converting their
// units and appending rows.
#pragma once

#include "kit/tables/import/cell.h"
#include "kit/tables/import/heading.h"
#include "kit/tables/table.h"
#include "kit/units/units.h"

typedef struct {
  char *key;           // of the declared name
  char *key_with_unit; // of the whole declaration, since "V(out)" is declared like a name and a unit
  size_t index;        // among the file's headings
  fb_conversion conversion;

  // What the column's cells have been so far.
  bool has_value;
  fb_time_format time_format;
  double previous_time;
} fb_binding;

typedef struct {
  fb_table *table;
  const char *path;
  GError **error;
  fb_binding *bindings; // one for each declared column, initially in the declared order
  double *row;          // the row being read
} fb_import;

fb_import fb_import_begin(fb_table *table, const char *path, GError **error);
void fb_import_clear(fb_import *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fb_import, fb_import_clear)

// Sets the error, after the path and `line` unless that is 0. Returns false.
bool fb_import_fail(const fb_import *self, size_t line, const char *format, ...) FB_PRINTF(3);

// How closely `heading` names a declared column; 0 if it does not.
int fb_score_heading(const fb_import *self, size_t column, const fb_heading *heading);
size_t fb_count_matched_columns(const fb_import *self, const GArray *headings);

// Binds each declared column to the heading with the highest score, and to the conversion from its unit.
bool fb_bind_columns(fb_import *self, const GArray *headings, size_t line);
bool fb_bind_unit(fb_import *self, size_t column, const char *unit, size_t line); // `unit` may be NULL

// Stores a cell in self->row, in the declared unit. Returns NULL, or the end of the sentence "the cell is ...".
const char *fb_store_cell(fb_import *self, size_t column, fb_cell cell);
bool fb_report_cell(const fb_import *self, size_t line, size_t column, const char *text, const char *reason);

// Fills self->row from cells that a program wrote, of which there is one for each heading.
bool fb_store_words(fb_import *self, const GPtrArray *words, size_t line);
void fb_append_row(fb_import *self);
