// JSON and JSON Lines, with jansson. Each leaf is a value of the field that its path names, and the outermost array
// above it gives its row. Records are parsed one at a time, so that memory follows the columns that are read.
#include "kit/host/files.h"
#include "kit/tables/formats/formats.h"
#include "kit/tables/import/fields.h"
#include "kit/tables/import/lines.h"

#include <math.h>

enum { MAX_JSON_MIB = 256, MAX_PATH_LENGTH = 1024 };
constexpr size_t NO_ROW = SIZE_MAX;

typedef struct {
  char *path;
  char *unit;
  bool is_scalar;
  size_t length;
  size_t array_number; // of the array that gave its last value
  GArray *values;      // NULL unless its path matches a declared column
  bool has_value;
  fb_time_format time_format;
  char *unsupported;
} series;

typedef struct {
  fb_import *import;
  fb_rest file;
  GString *path;
  GPtrArray *series;
  GHashTable *series_by_path;
  size_t array_number; // of the array whose elements are the current rows
  size_t array_start;  // the index of the first series in it
  size_t value_count;
} reader;

typedef struct {
  size_t row;
  const char *unit; // may be NULL
  json_t *names;    // of the elements of a row that is an array; may be NULL
} context;

// Leaves.

static void free_series(void *item) {
  series *self = item;
  g_free(self->path);
  g_free(self->unit);
  g_free(self->unsupported);
  if (self->values) g_array_unref(self->values);
  g_free(self);
}

static bool is_declared(const reader *self, const char *path) {
  if (g_str_has_prefix(path, FB_UNNAMED_ARRAY)) return true;

  g_auto(fb_fields) fields = fb_fields_new(self->import);
  fb_add_field(&fields, path, nullptr, (fb_field){});
  return fb_count_matched_columns(self->import, fields.headings) > 0;
}

static series *get_series(reader *self, context where) {
  series *result = g_hash_table_lookup(self->series_by_path, self->path->str);
  if (result || self->series->len > FB_MAX_HEADING_COUNT) return result;

  result = g_new0(series, 1);
  result->path = g_strdup(self->path->str);
  result->unit = g_strdup(where.unit);
  result->is_scalar = where.row == NO_ROW;
  result->array_number = self->array_number;
  if (is_declared(self, result->path)) result->values = g_array_new(FALSE, FALSE, sizeof(double));

  g_ptr_array_add(self->series, result);
  g_hash_table_insert(self->series_by_path, result->path, result);
  return result;
}

static fb_cell read_leaf(json_t *value) {
  if (json_is_string(value)) return fb_read_cell(json_string_value(value));
  if (json_is_null(value)) return (fb_cell){.kind = FB_CELL_GAP, .value = fb_gap()};
  return (fb_cell){.kind = FB_CELL_NUMBER, .value = json_is_true(value) ? 1 : json_number_value(value)};
}

static const char *check_leaf(const series *target, fb_cell cell, context where, size_t array_number) {
  if (cell.kind == FB_CELL_TEXT || cell.mark == ',') return "is not a plain number";
  if (target->array_number != array_number && where.row != NO_ROW) return "is in two arrays";
  if (target->values->len > (where.row == NO_ROW ? 0 : where.row)) return "occurs twice";
  if (cell.kind != FB_CELL_NUMBER) return nullptr;
  if (g_strcmp0(target->unit, where.unit) != 0) return "changes its unit";
  return target->has_value && target->time_format != cell.time_format ? "changes its format of time" : nullptr;
}

static void add_leaf(reader *self, json_t *value, context where) {
  series *target = get_series(self, where);
  if (!target || !target->values || target->unsupported) return;

  const size_t row = where.row == NO_ROW ? 0 : where.row;
  const fb_cell cell = read_leaf(value);
  const char *reason = check_leaf(target, cell, where, self->array_number);
  self->value_count += reason ? 0 : row + 1 - target->values->len;
  if (self->value_count > (size_t)MAX_JSON_MIB << 19) reason = "exceeds the limit on a table's size";
  if (reason) {
    g_autofree char *text = fb_cell_start(json_is_string(value) ? json_string_value(value) : "");
    target->unsupported = g_strdup_printf("%s at index %zu%s%s", reason, row, *text ? ": " : "", text);
    return;
  }

  const double gap = fb_gap();
  while (target->values->len < row) g_array_append_val(target->values, gap);
  g_array_append_val(target->values, cell.value);
  target->has_value |= cell.kind == FB_CELL_NUMBER;
  if (cell.time_format) target->time_format = cell.time_format;
}

// Containers.

static void visit_value(reader *self, json_t *value, context where);

static void begin_rows(reader *self) {
  self->array_number++;
  self->array_start = self->series->len;
}

// A key that the last records lack is a gap in them.
static void end_rows(reader *self, size_t row_count) {
  for (size_t i = self->array_start; i < self->series->len; i++) ((series *)self->series->pdata[i])->length = row_count;
}

static void visit_member(reader *self, const char *key, json_t *value, context where) {
  const size_t length = self->path->len;
  if (length) g_string_append_c(self->path, '/');
  g_string_append_len(self->path, key, (gssize)strnlen(key, MAX_PATH_LENGTH));
  if (length < MAX_PATH_LENGTH) visit_value(self, value, where);
  g_string_truncate(self->path, length);
}

static void visit_components(reader *self, json_t *array, context where) {
  const size_t length = self->path->len;
  const context inner = {.row = where.row, .unit = where.unit};
  for (size_t i = 0; i < json_array_size(array) && length < MAX_PATH_LENGTH; i++) {
    const char *name = json_string_value(json_array_get(where.names, i));
    if (name) {
      visit_member(self, name, json_array_get(array, i), inner);
      continue;
    }

    g_string_append_printf(self->path, "%s[%zu]", length ? "" : FB_UNNAMED_ARRAY, i);
    visit_value(self, json_array_get(array, i), inner);
    g_string_truncate(self->path, length);
  }
}

static void visit_rows(reader *self, json_t *container, context where) {
  begin_rows(self);
  where.row = 0;
  for (; where.row < json_array_size(container); where.row++)
    visit_value(self, json_array_get(container, where.row), where);
  for (void *item = json_object_iter(container); item; item = json_object_iter_next(container, item), where.row++)
    visit_value(self, json_object_iter_value(item), where);
  end_rows(self, where.row);
}

// pandas writes a column as {"0": 1.5, "1": 2.5}.
static bool is_keyed_by_index(json_t *object) {
  for (void *item = json_object_iter(object); item; item = json_object_iter_next(object, item)) {
    const char *key = json_object_iter_key(item);
    if (!*key || key[strspn(key, G_CSET_DIGITS)]) return false;
  }
  return true;
}

// `units` is the unit of all the object's values, or an object with one for each key. "x_unit" is that of "x".
static const char *get_member_unit(json_t *object, const char *key, json_t *units) {
  char name[MAX_PATH_LENGTH + sizeof "_units"];
  char *end = mempcpy(name, key, strnlen(key, MAX_PATH_LENGTH));
  memcpy(end, "_units", sizeof "_units");
  json_t *own = json_object_get(object, name);

  end[strlen("_unit")] = '\0';
  if (!own) own = json_object_get(object, name);
  if (own) return json_string_value(own);
  return json_string_value(json_is_object(units) ? json_object_get(units, key) : units);
}

static void visit_object(reader *self, json_t *object, context where) {
  json_t *units = json_object_get(object, "units");
  if (!units) units = json_object_get(object, "unit");

  json_t *magnitude = json_is_string(units) ? json_object_get(object, "value") : nullptr;
  if (json_is_string(units) && !magnitude) magnitude = json_object_get(object, "values");
  const bool is_quantity = magnitude && self->path->len;
  if (is_quantity) visit_value(self, magnitude, (context){.row = where.row, .unit = json_string_value(units)});

  const char *key;
  json_t *value;
  json_object_foreach(object, key, value) {
    context inner = {.row = where.row, .unit = get_member_unit(object, key, units)};
    if (g_str_equal(key, "data")) inner.names = json_object_get(object, "columns");
    const bool is_metadata = value == units && (json_is_object(units) || json_is_string(units));
    if (!is_metadata && !(is_quantity && value == magnitude)) visit_member(self, key, value, inner);
  }
}

static void visit_value(reader *self, json_t *value, context where) {
  const bool is_list = json_is_array(value) || (json_is_object(value) && is_keyed_by_index(value));
  if (is_list && where.row == NO_ROW) visit_rows(self, value, where);
  else if (json_is_array(value)) visit_components(self, value, where);
  else if (json_is_object(value)) visit_object(self, value, where);
  else if (self->path->len) add_leaf(self, value, where);
  else visit_member(self, FB_UNNAMED_ARRAY "[0]", value, where);
}

// Text.

// Python writes NaN and Infinity, which JSON lacks. Returns a copy with null and strings for them, or NULL if there is
// none.
static GString *replace_nonfinite(fb_rest file) {
  static const char *const replacements[][2] = {{"NaN", "null"}, {"Infinity", "\"inf\""}, {"-Infinity", "\"-inf\""}};
  GString *copy = nullptr;
  const char *copied = file.at;
  bool is_in_string = false;

  for (; file.at < file.end; file.at++) {
    if (*file.at == '"') is_in_string = !is_in_string;
    else if (*file.at == '\\' && file.at + 1 < file.end) file.at++;
    if (is_in_string || (*file.at != 'N' && *file.at != 'I' && *file.at != '-')) continue;

    for (size_t i = 0; i < G_N_ELEMENTS(replacements); i++) {
      if (!fb_starts_with(file, replacements[i][0])) continue;
      if (!copy) copy = g_string_sized_new(fb_get_size(file));
      g_string_append(g_string_append_len(copy, copied, file.at - copied), replacements[i][1]);
      copied = file.at + strlen(replacements[i][0]);
      file.at = copied - 1;
    }
  }
  return copy ? g_string_append_len(copy, copied, file.end - copied) : nullptr;
}

// Returns the next character, or zero at the end.
static char skip_blanks(fb_rest *rest) {
  for (; rest->at < rest->end && g_ascii_isspace(*rest->at); rest->at++) {}
  return rest->at < rest->end ? *rest->at : '\0';
}

static bool report_syntax(const reader *self, const char *position, const char *cause) {
  size_t line = self->file.line + 1;
  for (const char *at = self->file.at; at < position; at++) line += *at == '\n';
  return fb_import_fail(self->import, line, "invalid JSON: %s", cause);
}

static json_t *parse_value(const reader *self, fb_rest *rest) {
  constexpr size_t flags = JSON_DISABLE_EOF_CHECK | JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES;
  json_error_t error;
  json_t *value = json_loadb(rest->at, fb_get_size(*rest), flags, &error);
  rest->at += MIN((size_t)error.position, fb_get_size(*rest));
  if (!value) report_syntax(self, rest->at, error.text);
  return value;
}

// The elements of an array, after its opening bracket, or else values that follow one another.
static bool read_records(reader *self, fb_rest rest, bool is_array) {
  begin_rows(self);
  for (size_t row = 0;; row++) {
    g_autoptr(json_t) record = parse_value(self, &rest);
    if (!record) return false;
    visit_value(self, record, (context){.row = row});

    const char next = skip_blanks(&rest);
    if (is_array && next != ',' && next != ']') return report_syntax(self, rest.at, "',' or ']' expected");
    rest.at += is_array;
    if (is_array ? next == ',' : rest.at < rest.end) continue;

    end_rows(self, row + 1);
    skip_blanks(&rest);
    return rest.at == rest.end || report_syntax(self, rest.at, "end of file expected");
  }
}

static bool read_document(reader *self) {
  fb_rest rest = self->file;
  const bool is_array = skip_blanks(&rest) == '[';
  fb_rest elements = {.at = rest.at + 1, .end = rest.end};
  const char first = skip_blanks(&elements);
  if (is_array && (first == '{' || first == '[')) return read_records(self, elements, true);

  g_autoptr(json_t) value = parse_value(self, &rest);
  if (!value) return false;
  if (skip_blanks(&rest) || (is_array && self->import->table->width > 1)) return read_records(self, self->file, false);

  visit_value(self, value, (context){.row = NO_ROW});
  return true;
}

static bool load_series(const fb_field *field, double *values) {
  const series *source = field->source;
  for (size_t i = 0; source->values && i < field->length; i++)
    values[i] = i < source->values->len ? g_array_index(source->values, double, i) : NAN;
  return source->values;
}

static bool read_series(const reader *self) {
  g_auto(fb_fields) fields = fb_fields_new(self->import);
  size_t unnamed_count = 0;
  for (size_t i = 0; i < self->series->len; i++) {
    const series *source = self->series->pdata[i];
    g_autofree char *unnamed_path = g_strdup_printf(FB_UNNAMED_ARRAY "[%zu]", i);
    unnamed_count += g_str_equal(source->path, unnamed_path);
    fb_add_field(&fields, source->path, source->time_format ? "s" : source->unit,
                 (fb_field){.source = source,
                            .length = source->is_scalar ? 1 : source->length,
                            .is_scalar = source->is_scalar,
                            .unsupported = source->unsupported});
  }

  if (unnamed_count == self->series->len) fields.unnamed_width = unnamed_count;
  return fb_read_fields(&fields, load_series);
}

static bool read_json(fb_import *import, fb_rest file) {
  if (fb_get_size(file) > (size_t)MAX_JSON_MIB << 20)
    return fb_import_fail(import, 0, "larger than the limit of %d MiB for JSON", MAX_JSON_MIB);

  g_autoptr(GString) copy = replace_nonfinite(file);
  g_autoptr(GString) path = g_string_new(nullptr);
  g_autoptr(GPtrArray) all_series = g_ptr_array_new_with_free_func(free_series);
  g_autoptr(GHashTable) series_by_path = g_hash_table_new(g_str_hash, g_str_equal);
  reader self = {.import = import,
                 .file = copy ? (fb_rest){.at = copy->str, .end = copy->str + copy->len, .line = file.line} : file,
                 .path = path,
                 .series = all_series,
                 .series_by_path = series_by_path};
  return read_document(&self) && read_series(&self);
}

// A title such as "[Data]" or "[2024-05-03 run]" above a table is not JSON.
static bool is_json(fb_rest file) {
  const char opening = skip_blanks(&file);
  if (opening != '{' && opening != '[') return false;

  fb_rest inner = {.at = file.at + 1, .end = file.end};
  const char first = skip_blanks(&inner);
  if (opening == '{' ? first == '"' || first == '}' || first == '\'' : first == '{' || first == '[') return true;

  while (file.end > file.at && g_ascii_isspace(file.end[-1])) file.end--;
  return opening == '[' && file.end[-1] == ']';
}

bool fb_find_final_json(fb_rest *file) {
  const char *end = file->end;
  while (end > file->at && g_ascii_isspace(end[-1])) end--;
  if (end == file->at || end[-1] != '}') return false;

  for (; file->at < end; fb_skip_line(file))
    if (*file->at == '{' && is_json(*file)) return true;
  return false;
}

const fb_format fb_json_format = {.matches = is_json, .read = read_json};
