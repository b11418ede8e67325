// The format is specified in numpy.lib.format: a signature, a Python dictionary and the array's memory. Debian has no C
// library for it.
#include "kit/tables/formats/npy.h"

#include "kit/tables/formats/formats.h"
#include "kit/tables/import.h"
#include "kit/tables/import/lines.h"

#include <math.h>
#include <stdckdint.h>

#define SIGNATURE "\x93NUMPY"

enum { MAX_NESTING = 16, MAX_HEADER_SIZE = 1 << 20 };

typedef struct {
  size_t rank;
  size_t lengths[2];
  size_t count; // of elements
} array_shape;

// A scalar type within the array's item, or a subarray of them.
typedef struct {
  char *path;
  char kind; // as in "<f8"
  bool is_big_endian;
  size_t size, offset;
  array_shape shape;
  const char *unit;

  const char *data;
  size_t row_stride, component_stride;
} member;

typedef struct {
  const char *at;
  GPtrArray *members;
  GPtrArray *allocations;
  size_t item_size;
  bool has_objects;
} parser;

// Values.

uint64_t fb_decode_unsigned(const char *bytes, size_t size, bool is_big_endian) {
  uint64_t bits = 0;
  for (size_t i = 0; i < size; i++) bits = bits << 8 | (unsigned char)bytes[is_big_endian ? i : size - 1 - i];
  return bits;
}

static double decode_float(uint64_t bits, size_t size) {
  if (size == 8)
    return (union {
             uint64_t bits;
             double value;
           }){bits}
        .value;
  if (size == 4)
    return (union {
             uint32_t bits;
             float value;
           }){(uint32_t)bits}
        .value;

  const int exponent = (int)(bits >> 10 & 31);
  const double fraction = (double)(bits & 1023);
  double magnitude = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
  if (exponent == 31) magnitude = fraction == 0 ? INFINITY : NAN;
  return bits >> 15 ? -magnitude : magnitude;
}

static double decode_value(const member *type, const char *bytes) {
  const uint64_t bits = fb_decode_unsigned(bytes, type->size, type->is_big_endian);
  if (type->kind == 'f') return decode_float(bits, type->size);
  if (type->kind == 'u' || type->kind == 'b') return (double)bits;

  const size_t unused_bits = 64 - 8 * type->size;
  const int64_t value = (int64_t)(bits << unused_bits) >> unused_bits;
  return type->kind != 'i' && value == INT64_MIN ? NAN : (double)value; // NaT
}

bool fb_load_npy_field(const fb_field *field, double *values) {
  const member *type = field->source;
  const char *first = type->data + field->component * type->component_stride;
  for (size_t i = 0; i < field->length; i++) values[i] = decode_value(type, first + i * type->row_stride);
  return true;
}

// The header.

static bool accept(parser *self, const char *token) {
  const char *after = fb_skip_prefix(self->at, token);
  if (after) self->at = after;
  return after;
}

static char *parse_string(parser *self) {
  const char *closing = *self->at == '\'' || *self->at == '"' ? strchr(self->at + 1, *self->at) : nullptr;
  if (!closing) return nullptr;

  char *text = g_strndup(self->at + 1, (size_t)(closing - self->at - 1));
  g_ptr_array_add(self->allocations, text);
  self->at = fb_skip_prefix(closing + 1, "");
  return text;
}

static bool parse_shape(parser *self, array_shape *shape) {
  *shape = (array_shape){.count = 1};
  if (!accept(self, "(")) return false;

  while (g_ascii_isdigit(*self->at)) {
    char *end;
    const size_t length = g_ascii_strtoull(self->at, &end, 10);
    if (ckd_mul(&shape->count, shape->count, length)) return false;
    if (shape->rank < 2) shape->lengths[shape->rank] = length;
    shape->rank++;

    self->at = end + (*end == 'L'); // Python 2's suffix
    accept(self, ",");
  }
  return accept(self, ")");
}

static const char *get_time_unit(const char *bracket) {
  static const char *const units[][2] = {{"[W]", "week"}, {"[D]", "day"}, {"[h]", "h"},   {"[m]", "min"},
                                         {"[s]", "s"},    {"[ms]", "ms"}, {"[us]", "µs"}, {"[ns]", "ns"},
                                         {"[ps]", "ps"},  {"[fs]", "fs"}};
  for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
    if (g_str_equal(bracket, units[i][0])) return units[i][1];
  return nullptr;
}

static bool parse_scalar_type(parser *self, const char *path) {
  const char *code = parse_string(self);
  if (!code || strlen(code) < 2) return false;

  char *end;
  member type = {.path = g_strdup(path), .kind = code[1], .is_big_endian = *code == '>', .offset = self->item_size};
  type.size = MIN(g_ascii_strtoull(code + 2, &end, 10), FB_MAX_TABLE_BYTES) * (type.kind == 'U' ? 4 : 1);
  type.shape.count = 1;
  type.unit = get_time_unit(end);
  self->has_objects |= type.kind == 'O';
  self->item_size += type.size;

  member *copy = g_memdup2(&type, sizeof type);
  g_ptr_array_add(self->allocations, copy->path);
  g_ptr_array_add(self->allocations, copy);
  g_ptr_array_add(self->members, copy);
  return true;
}

static bool parse_type(parser *self, const char *path, int depth);

// ('name', type) or ('name', type, shape)
static bool parse_member(parser *self, const char *parent, int depth) {
  const char *name = parse_string(self);
  if (!name || !accept(self, ",")) return false;

  const size_t first = self->members->len;
  const size_t offset = self->item_size;
  g_autofree char *path = g_strconcat(parent, *parent ? "/" : "", *name ? name : "(padding)", nullptr);
  if (strlen(path) > 1024 || !parse_type(self, path, depth + 1)) return false;

  array_shape shape = {.count = 1};
  if (accept(self, ",") && !parse_shape(self, &shape)) return false;
  size_t size;
  if (ckd_mul(&size, self->item_size - offset, shape.count) || size > FB_MAX_TABLE_BYTES) return false;
  self->item_size = offset + size;

  for (size_t i = first; shape.rank && i < self->members->len; i++) {
    member *type = self->members->pdata[i];
    const bool is_contiguous = self->members->len == first + 1 && !type->shape.rank;
    type->shape = is_contiguous ? shape : (array_shape){.rank = 3};
  }
  return accept(self, ")");
}

static bool parse_type(parser *self, const char *path, int depth) {
  if (!accept(self, "[")) return parse_scalar_type(self, path);

  while (accept(self, "(")) {
    if (depth == MAX_NESTING || !parse_member(self, path, depth)) return false;
    accept(self, ",");
  }
  return accept(self, "]");
}

static bool parse_header(parser *self, const char *name, array_shape *shape, bool *is_fortran_order) {
  if (!accept(self, "{")) return false;

  bool has_shape = false;
  for (const char *key = parse_string(self); key && accept(self, ":"); key = parse_string(self)) {
    if (g_str_equal(key, "descr")) {
      if (!parse_type(self, name, 0)) return false;
    } else if (g_str_equal(key, "shape")) {
      has_shape = parse_shape(self, shape);
    } else {
      *is_fortran_order = accept(self, "True");
      accept(self, "False");
    }
    accept(self, ",");
  }
  return accept(self, "}") && has_shape && self->members->len;
}

// Fields.

static const char *check_type(const member *type) {
  if (type->kind == 'c') return "is complex; save its real and imaginary parts";
  if (!strchr("fiubmM", type->kind)) return "is not numeric";
  if (strchr("mM", type->kind) && !type->unit)
    return "is a time in a unit that is not supported; convert it to seconds";

  const bool has_valid_size =
      type->size == 8 || type->size == 4 || type->size == 2 || (type->size == 1 && type->kind != 'f');
  return has_valid_size ? nullptr : "has a precision that is not supported; save it as float64";
}

// The array's shape is followed by the member's own.
static void list_member(fb_fields *fields, member *type, array_shape outer, size_t item_size, bool is_fortran_order) {
  const size_t rank = outer.rank + type->shape.rank;
  size_t lengths[2] = {outer.lengths[0], outer.lengths[1]};
  type->row_stride = item_size;
  type->component_stride = item_size;

  if (outer.rank == 2 && is_fortran_order) {
    type->component_stride *= lengths[0];
  } else if (outer.rank == 2) {
    type->row_stride *= lengths[1];
  } else if (outer.rank == 1) {
    lengths[1] = type->shape.lengths[0];
    type->component_stride = type->size;
  } else {
    memcpy(lengths, type->shape.lengths, sizeof lengths);
    type->row_stride = type->size * (rank == 2 ? lengths[1] : 1);
    type->component_stride = type->size;
  }
  if (rank == 2 && lengths[0] == 1) type->row_stride = type->component_stride; // it may be read as one vector

  fb_add_array(fields, type->path, type->unit, rank, lengths,
               (fb_field){.source = type, .unsupported = check_type(type)});
}

bool fb_list_npy(fb_fields *fields, const char *name, fb_rest file, GPtrArray *allocations) {
  const fb_import *import = fields->import;
  g_autofree char *subject = *name ? g_strdup_printf("the array '%s'", name) : g_strdup("the array");
  if (fb_get_size(file) < 12 || !fb_starts_with(file, SIGNATURE) || file.at[6] < 1 || file.at[6] > 3)
    return fb_import_fail(import, 0, "%s is not in version 1, 2 or 3 of the .npy format", subject);

  const size_t prefix_size = file.at[6] == 1 ? 10 : 12;
  const size_t header_size = fb_decode_unsigned(file.at + 8, prefix_size - 8, false);
  if (header_size > MIN(fb_get_size(file) - prefix_size, MAX_HEADER_SIZE))
    return fb_import_fail(import, 0, "%s has a header that is truncated, or larger than 1 MiB", subject);

  // Versions 1 and 2 are in Latin-1.
  g_autofree char *raw = g_strndup(file.at + prefix_size, header_size);
  const bool is_latin1 = file.at[6] < 3 && !g_str_is_ascii(raw);
  g_autofree char *header = is_latin1 ? g_convert(raw, -1, "UTF-8", "ISO-8859-1", nullptr, nullptr, nullptr) : nullptr;
  g_autoptr(GPtrArray) members = g_ptr_array_new();
  parser self = {.at = header ? header : raw, .members = members, .allocations = allocations};
  array_shape shape = {};
  bool is_fortran_order = false;
  if (!parse_header(&self, name, &shape, &is_fortran_order))
    return fb_import_fail(import, 0, "%s has an invalid .npy header", subject);

  // Unpickling would run code.
  if (self.has_objects) {
    const fb_field field = {.unsupported = "holds pickled Python objects; save arrays of numbers"};
    fb_add_array(fields, name, nullptr, 0, shape.lengths, field);
    return true;
  }

  file.at += prefix_size + header_size;
  size_t data_size;
  if (ckd_mul(&data_size, shape.count, self.item_size) || data_size > fb_get_size(file))
    return fb_import_fail(import, 0, "%s is truncated: it has %zu bytes of data for %zu items of %zu bytes", subject,
                          fb_get_size(file), shape.count, self.item_size);
  if (data_size < fb_get_size(file))
    return fb_import_fail(import, 0, "%s is followed by %zu more bytes; save several arrays with numpy.savez", subject,
                          fb_get_size(file) - data_size);

  for (size_t i = 0; i < members->len; i++) {
    member *type = members->pdata[i];
    type->data = file.at + MIN(type->offset, data_size);
    list_member(fields, type, shape, self.item_size, is_fortran_order);
  }
  return true;
}

static bool is_npy(fb_rest file) { return fb_starts_with(file, SIGNATURE); }

static bool read_npy(fb_import *import, fb_rest file) {
  g_autoptr(GPtrArray) allocations = g_ptr_array_new_with_free_func(g_free);
  g_auto(fb_fields) fields = fb_fields_new(import);
  return fb_list_npy(&fields, "", file, allocations) && fb_read_fields(&fields, fb_load_npy_field);
}

const fb_format fb_npy_format = {.matches = is_npy, .read = read_npy};
