#include "kit/tables/import/fields.h"

#include "kit/tables/import.h"

#include <math.h>

fb_fields fb_fields_new(fb_import *import) {
  return (fb_fields){
      .import = import, .headings = fb_headings_new(), .fields = g_array_new(FALSE, FALSE, sizeof(fb_field))};
}

void fb_fields_clear(fb_fields *self) {
  g_array_unref(self->headings);
  g_array_unref(self->fields);
}

void fb_add_field(fb_fields *self, const char *path, const char *unit, fb_field field) {
  if (self->fields->len > FB_MAX_HEADING_COUNT) return; // fb_read_fields reports it

  const bool may_have_unit = !unit && (strchr(path, '(') || strstr(path, " ["));
  fb_heading *heading =
      may_have_unit ? fb_parse_heading(self->headings, path) : fb_add_heading(self->headings, path, unit);
  heading->is_path = true;
  g_array_append_val(self->fields, field);
}

static void add_component(fb_fields *self, const char *path, const char *unit, fb_field field, size_t component) {
  g_autofree char *name = g_strdup_printf("%s[%zu]", *path ? path : FB_UNNAMED_ARRAY, component);
  field.component = component;
  fb_add_field(self, name, unit, field);
}

// The index in a declared name such as position_2, or 0.
static size_t get_requested_component(const fb_import *import, size_t column) {
  const char *separator = strrchr(import->bindings[column].key, '_');
  return separator ? g_ascii_strtoull(separator + 1, nullptr, 10) : 0;
}

// A matrix may have millions of columns, so only the first few and those that are declared become fields.
static void add_matrix(fb_fields *self, const char *path, const char *unit, size_t width, fb_field field) {
  const size_t listed_count = MIN(width, MAX(3, self->import->table->width));
  for (size_t component = 0; component < listed_count; component++) add_component(self, path, unit, field, component);

  for (size_t column = 0; column < self->import->table->width; column++) {
    const size_t component = get_requested_component(self->import, column);
    bool is_new = component >= listed_count && component < width;
    for (size_t earlier = 0; is_new && earlier < column; earlier++)
      is_new = get_requested_component(self->import, earlier) != component;
    if (is_new) add_component(self, path, unit, field, component);
  }
}

void fb_add_array(fb_fields *self, const char *path, const char *unit, size_t rank, const size_t shape[static 2],
                  fb_field field) {
  field.is_scalar = rank == 0;
  field.length = rank ? shape[0] : 1;
  if (rank > 2) field.unsupported = "has more than 2 dimensions";
  if (!*path) self->unnamed_width = rank == 2 ? shape[1] : 1;

  const bool is_matrix = rank == 2 && !field.unsupported;
  if (is_matrix) add_matrix(self, path, unit, shape[1], field);
  if (is_matrix && (!*path || (shape[0] != 1 && shape[1] != 1))) return;

  if (is_matrix) field.length = shape[0] * shape[1];
  fb_add_field(self, *path ? path : FB_UNNAMED_ARRAY, unit, field);
}

static bool bind_fields(fb_fields *self) {
  fb_import *import = self->import;
  if (self->fields->len > FB_MAX_HEADING_COUNT)
    return fb_import_fail(import, 0, "more than the limit of %d named values", FB_MAX_HEADING_COUNT);
  if (!self->unnamed_width || !self->fields->len || fb_count_matched_columns(import, self->headings))
    return fb_bind_columns(import, self->headings, 0);

  const fb_field *first = &g_array_index(self->fields, fb_field, 0);
  if (first->unsupported) return fb_import_fail(import, 0, "the array %s", first->unsupported);
  if (self->unnamed_width != import->table->width)
    return fb_import_fail(import, 0,
                          "with no names, the array must have just the %zu declared columns, but it has %zu rows of "
                          "%zu; %s",
                          import->table->width, first->length, self->unnamed_width,
                          first->length == import->table->width ? "transpose it"
                                                                : "column_0, column_1 and so on select by index");

  for (size_t column = 0; column < import->table->width; column++)
    if (!fb_bind_unit(import, column, fb_get_heading(self->headings, column)->unit, 0)) return false;
  return true;
}

static const fb_field *get_bound_field(const fb_fields *self, size_t column) {
  return &g_array_index(self->fields, fb_field, self->import->bindings[column].index);
}

static const char *get_bound_name(const fb_fields *self, size_t column) {
  return fb_get_heading(self->headings, self->import->bindings[column].index)->text;
}

static bool count_rows(const fb_fields *self, size_t *row_count) {
  const size_t width = self->import->table->width;
  const char *first_array = nullptr;
  *row_count = 1;

  for (size_t column = 0; column < width; column++) {
    const fb_field *field = get_bound_field(self, column);
    const char *name = get_bound_name(self, column);
    if (field->unsupported) return fb_import_fail(self->import, 0, "'%s' %s", name, field->unsupported);
    if (field->is_scalar) continue;

    if (first_array && field->length != *row_count)
      return fb_import_fail(self->import, 0, "'%s' has %zu values, but '%s' has %zu; declare them in separate tables",
                            name, field->length, first_array, *row_count);
    first_array = name;
    *row_count = field->length;
  }

  if (*row_count <= FB_MAX_TABLE_BYTES / sizeof(double) / MAX(width, 1)) return true;
  return fb_import_fail(self->import, 0, "%zu rows are larger than the limit of %d MiB after decompression", *row_count,
                        FB_MOST_TABLE_MIB);
}

static bool load_column(const fb_fields *self, size_t column, fb_field_loader *load, double *values, size_t row_count) {
  const fb_field *field = get_bound_field(self, column);
  const char *name = get_bound_name(self, column);
  if (!load(field, values)) return fb_import_fail(self->import, 0, "cannot decode the values of '%s'", name);
  for (size_t row = field->length; row < row_count; row++) values[row] = values[0];

  const fb_conversion conversion = self->import->bindings[column].conversion;
  for (size_t row = 0; row < row_count; row++) {
    values[row] = isnan(values[row]) ? fb_gap() : fb_converted(conversion, values[row]);
    if (isinf(values[row])) return fb_import_fail(self->import, 0, "'%s' is infinite at index %zu", name, row);
  }
  return true;
}

bool fb_read_fields(fb_fields *self, fb_field_loader *load) {
  size_t row_count;
  if (!bind_fields(self) || !count_rows(self, &row_count)) return false;

  fb_table *table = self->import->table;
  bool is_loaded = true;
  for (size_t column = 0; row_count && is_loaded && column < table->width; column++) {
    GArray *values = g_array_set_size(table->columns[column], (guint)(table->rows + row_count));
    is_loaded = load_column(self, column, load, &g_array_index(values, double, table->rows), row_count);
  }

  if (is_loaded) table->rows += row_count;
  for (size_t column = 0; column < table->width; column++) g_array_set_size(table->columns[column], (guint)table->rows);
  return is_loaded;
}
