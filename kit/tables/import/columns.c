#include "kit/tables/import/columns.h"

#include "kit/tables/import/conversion.h"

#include <math.h>

enum { MAX_LISTED_HEADINGS = 30 };

// Letter case counts most, since t is a time and T a temperature or a period.
enum { SCORE_SAME_UNIT = 1, SCORE_PATH_SUFFIX = 2, SCORE_LONG_NAME = 4, SCORE_NAME = 6, SCORE_EXACT_CASE = 8 };

fb_import fb_import_begin(fb_table *table, const char *path, GError **error) {
  fb_binding *bindings = g_new(fb_binding, table->width);
  for (size_t column = 0; column < table->width; column++) {
    g_autofree char *declaration = g_strdup_printf("%s(%s)", table->names[column], table->units[column]);
    bindings[column] = (fb_binding){.key = fb_make_name_key(table->names[column]),
                                    .key_with_unit = fb_make_name_key(declaration),
                                    .index = column,
                                    .conversion = {.scale = 1}};
  }
  return (fb_import){
      .table = table, .path = path, .error = error, .bindings = bindings, .row = g_new(double, table->width)};
}

void fb_import_clear(fb_import *self) {
  for (size_t column = 0; column < self->table->width; column++) {
    g_free(self->bindings[column].key);
    g_free(self->bindings[column].key_with_unit);
  }
  g_free(self->bindings);
  g_free(self->row);
}

bool fb_import_fail(const fb_import *self, size_t line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *bytes = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  g_autofree char *message = g_utf8_make_valid(bytes, -1);
  if (line) return fb_error(self->error, "%s:%zu: %s", self->path, line, message);
  return fb_error(self->error, "%s: %s", self->path, message);
}

// Names.

static bool matches_declaration(const fb_binding *binding, const fb_heading *heading) {
  return strchr(heading->name, '(') && g_str_equal(heading->key, binding->key_with_unit);
}

static int score_path_suffix(const fb_import *self, size_t column, const fb_heading *heading) {
  for (const char *slash = strchr(heading->name, '/'); slash; slash = strchr(slash + 1, '/')) {
    g_autofree char *key = fb_make_name_key(slash + 1);
    if (g_str_equal(key, self->bindings[column].key))
      return SCORE_PATH_SUFFIX + (g_str_equal(slash + 1, self->table->names[column]) ? SCORE_EXACT_CASE : 0);
  }
  return 0;
}

int fb_score_heading(const fb_import *self, size_t column, const fb_heading *heading) {
  const fb_binding *binding = &self->bindings[column];
  if (g_str_equal(heading->key, binding->key)) {
    const bool has_same_case = g_str_equal(heading->name, self->table->names[column]);
    const bool has_same_unit = g_strcmp0(heading->unit, self->table->units[column]) == 0;
    return SCORE_NAME + (has_same_case ? SCORE_EXACT_CASE : 0) + (has_same_unit ? SCORE_SAME_UNIT : 0);
  }

  if (g_strcmp0(heading->long_key, binding->key) == 0 || matches_declaration(binding, heading)) return SCORE_LONG_NAME;
  return heading->is_path && g_str_has_suffix(heading->key, binding->key) ? score_path_suffix(self, column, heading)
                                                                          : 0;
}

// The first heading from `start` on with the highest score, or SIZE_MAX.
static size_t find_heading(const fb_import *self, const GArray *headings, size_t column, size_t start, int *score) {
  size_t best = SIZE_MAX;
  *score = 0;
  for (size_t index = start; index < headings->len; index++) {
    const int candidate = fb_score_heading(self, column, fb_get_heading(headings, index));
    if (candidate <= *score) continue;
    *score = candidate;
    best = index;
  }
  return best;
}

size_t fb_count_matched_columns(const fb_import *self, const GArray *headings) {
  size_t count = 0;
  int score;
  for (size_t column = 0; column < self->table->width; column++)
    count += find_heading(self, headings, column, 0, &score) != SIZE_MAX;
  return count;
}

static bool report_missing_column(const fb_import *self, const GArray *headings, size_t column, size_t line) {
  g_autoptr(GString) list = g_string_new(headings->len ? NULL : "missing");
  for (size_t i = 0; i < MIN(headings->len, MAX_LISTED_HEADINGS); i++) {
    g_autofree char *start = fb_cell_start(fb_get_heading(headings, i)->text);
    g_string_append_printf(list, "%s'%s'", i ? ", " : "", start);
  }
  if (headings->len > MAX_LISTED_HEADINGS) g_string_append(list, " and more");

  return fb_import_fail(self, line, "found no header with a column called %s; the headings are %s",
                        self->table->names[column], list->str);
}

static bool bind_name(fb_import *self, const GArray *headings, size_t column, size_t line) {
  int score;
  const size_t index = find_heading(self, headings, column, 0, &score);
  if (index == SIZE_MAX) return report_missing_column(self, headings, column, line);

  int other_score;
  const size_t other = find_heading(self, headings, column, index + 1, &other_score);
  const char *name = self->table->names[column];
  g_autofree char *text = fb_cell_start(fb_get_heading(headings, index)->text);
  if (other_score == score) {
    g_autofree char *other_text = fb_cell_start(fb_get_heading(headings, other)->text);
    return fb_import_fail(self, line, "two columns are called %s: '%s' and '%s'", name, text, other_text);
  }

  for (size_t earlier = 0; earlier < column; earlier++)
    if (self->bindings[earlier].index == index)
      return fb_import_fail(self, line, "the declared columns %s and %s both match the heading '%s'",
                            self->table->names[earlier], name, text);

  self->bindings[column].index = index;
  return true;
}

// Units.

bool fb_bind_unit(fb_import *self, size_t column, const char *unit, size_t line) {
  if (!unit) return true;

  const char *name = self->table->names[column];
  const char *declared = self->table->units[column];
  const fb_conversion_status status = fb_find_conversion(name, unit, declared, &self->bindings[column].conversion);
  if (status == FB_CONVERTIBLE) return true;
  if (!fb_units_load(self->error)) return false;

  g_autofree char *shown = fb_cell_start(unit);
  if (status == FB_AMBIGUOUS_OFFSET)
    return fb_import_fail(self, line,
                          "column %s is in %s, and its conversion to %s is ambiguous: declare it in %s if it holds "
                          "temperatures, or in Δ%s if it holds differences",
                          name, shown, declared, shown, declared);
  if (!*declared)
    return fb_import_fail(self, line,
                          "column %s has the scale '%s', but declares no unit; declare it as '%s (%s)' to read the "
                          "cells as they are, or remove the scale from the file",
                          name, shown, name, shown);

  return fb_import_fail(self, line, "column %s is in %s, which does not convert to the declared %s%s", name, shown,
                        declared, strstr(unit, "\ufffd") ? "; save the file as UTF-8" : "");
}

// The brackets of "V(out)" or "c[1]" hold no unit if they were matched as part of the name. Those of "t(ms)" still do.
static const char *get_stated_unit(const fb_import *self, size_t column, const fb_heading *heading) {
  const fb_binding *binding = &self->bindings[column];
  if (!heading->unit || g_str_equal(heading->key, binding->key)) return heading->unit;
  if (matches_declaration(binding, heading)) return NULL;
  if (!heading->long_key_has_unit || !g_str_equal(heading->long_key, binding->key)) return heading->unit;

  fb_conversion conversion;
  const bool is_index = !heading->unit[strspn(heading->unit, G_CSET_DIGITS)];
  if (!is_index && fb_units_convert(heading->unit, self->table->units[column], &conversion)) return heading->unit;

  const char *implied = fb_get_trace_unit(heading->text);
  return implied && fb_units_convert(implied, self->table->units[column], &conversion) ? implied : NULL;
}

bool fb_bind_columns(fb_import *self, const GArray *headings, size_t line) {
  for (size_t column = 0; column < self->table->width; column++)
    if (!bind_name(self, headings, column, line)) return false;

  for (size_t column = 0; column < self->table->width; column++) {
    fb_binding *binding = &self->bindings[column];
    binding->conversion = (fb_conversion){.scale = 1};
    if (!fb_bind_unit(self, column, get_stated_unit(self, column, fb_get_heading(headings, binding->index)), line))
      return false;
  }
  return true;
}

// Values.

static const char *check_time(fb_binding *binding, const char *declared_unit, fb_cell cell) {
  constexpr double half_day = 12 * 3600;
  if (binding->has_value && cell.time_format != binding->time_format)
    return "not in the format of the cells above it; numbers, times of day, and dates with and without a time zone "
           "cannot be mixed";
  if (!cell.time_format) return nullptr;

  if (!binding->has_value && fb_find_conversion("", "s", declared_unit, &binding->conversion) != FB_CONVERTIBLE)
    return "a time, but the declared unit is not a unit of time";
  if (binding->has_value && cell.time_format == FB_TIME_OF_DAY && cell.value < binding->previous_time - half_day)
    return "ambiguous, since midnight may have passed; write the date too";

  binding->time_format = cell.time_format;
  binding->previous_time = cell.value;
  return nullptr;
}

const char *fb_store_cell(fb_import *self, size_t column, fb_cell cell) {
  if (cell.kind == FB_CELL_TEXT) return "not a plain number";
  self->row[column] = cell.value;
  if (cell.kind != FB_CELL_NUMBER) return nullptr;

  fb_binding *binding = &self->bindings[column];
  const char *reason = check_time(binding, self->table->units[column], cell);
  if (reason) return reason;

  binding->has_value = true;
  self->row[column] = fb_converted(binding->conversion, cell.value);
  return isfinite(self->row[column]) ? nullptr : "too large in the declared unit";
}

static const char *get_cell_hint(const char *text) {
  if (g_str_has_prefix(text, "***")) return "; the value overflowed its Fortran format";
  if (g_regex_match_simple("^\\d+(:\\d+$|[/.]\\d+[/.]\\d{2}|[ -][A-Za-z]{3,}[ -]\\d)", text, 0, 0))
    return "; write a date as 2024-05-31, and a time as 14:19:00";
  return "";
}

bool fb_report_cell(const fb_import *self, size_t line, size_t column, const char *text, const char *reason) {
  g_autofree char *start = fb_cell_start(text);
  return fb_import_fail(self, line, "column %zu (%s): '%s' is %s%s", self->bindings[column].index + 1,
                        self->table->names[column], start, reason, get_cell_hint(start));
}

bool fb_store_words(fb_import *self, const GPtrArray *words, size_t line) {
  for (size_t column = 0; column < self->table->width; column++) {
    const char *word = words->pdata[self->bindings[column].index];
    const fb_cell cell = fb_read_cell(word);
    const char *reason = cell.mark == ',' ? "not a plain number" : fb_store_cell(self, column, cell);
    if (reason) return fb_report_cell(self, line, column, word, reason);
  }
  return true;
}

void fb_append_row(fb_import *self) {
  fb_table_append(self->table, (fb_values){.at = self->row, .count = self->table->width});
}
