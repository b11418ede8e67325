// Formats that hold named arrays rather than rows. A reader lists the arrays as fields, and only those that are bound
// to declared columns are loaded.
#pragma once

#include "kit/tables/import/columns.h"

typedef struct {
  const void *source; // the reader's description of the array
  size_t length;
  size_t component;        // the index in the second dimension
  bool is_scalar;          // it is repeated in every row
  const char *unsupported; // NULL, or why it cannot be a column, as in "has 3 dimensions"
} fb_field;

typedef struct {
  fb_import *import;
  GArray *headings;
  GArray *fields; // of fb_field, one for each heading

  // If the file is one array without names, its columns are taken in order.
  size_t unnamed_width;
} fb_fields;

#define FB_UNNAMED_ARRAY "column"

fb_fields fb_fields_new(fb_import *import);
void fb_fields_clear(fb_fields *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fb_fields, fb_fields_clear)

// `path` has its parts between slashes. With no `unit`, it may end in one.
void fb_add_field(fb_fields *self, const char *path, const char *unit, fb_field field);

// Adds an array of `rank` dimensions. A matrix gives the fields path[0], path[1] and so on, or `path` if it is a
// vector. An empty path stands for an unnamed array.
void fb_add_array(fb_fields *self, const char *path, const char *unit, size_t rank, const size_t shape[static 2],
                  fb_field field);

// Writes field->length values, with NaN for a gap. Returns false if they cannot be decoded.
typedef bool fb_field_loader(const fb_field *field, double *values);

bool fb_read_fields(fb_fields *self, fb_field_loader *load);
