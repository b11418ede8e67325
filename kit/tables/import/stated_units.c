#include "kit/tables/import/stated_units.h"

static const fb_heading *get_bound_heading(const fb_import *import, const GArray *headings, size_t column) {
  return fb_get_heading(headings, import->bindings[column].index);
}

static bool lacks_stated_unit(const fb_import *import, const GArray *headings, size_t column) {
  return *import->table->units[column] && !get_bound_heading(import, headings, column)->unit;
}

static bool changes_values(const fb_import *import, size_t column, const char *unit) {
  fb_conversion conversion;
  return fb_units_convert(unit, import->table->units[column], &conversion) &&
         (conversion.scale != 1 || conversion.shift != 0);
}

// The preamble.

// Each match's first group. The caller frees the array.
static GPtrArray *find_groups(const char *pattern, const char *text) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  GPtrArray *groups = g_ptr_array_new_with_free_func(g_free);
  for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL))
    g_ptr_array_add(groups, g_strstrip(g_match_info_fetch(match, 1)));
  return groups;
}

// "t (ms) = 5" gives a setting's value, so a bracket must not be followed by one.
static GPtrArray *find_named_units(const char *name, const char *text) {
  g_autofree char *escaped = g_regex_escape_string(name, -1);
  g_autofree char *pattern =
      g_strdup_printf("(?:^[#%% \\t]*|[,;:] *|\\band )(?i:%s)"
                      "(?| *[(\\[]([^()[\\]\\r\\n]+)[)\\]](?! *[:=,;]? *[-+.\\d])"
                      "|(?: *: *| (?:is )?in )([^\\d,;\\r\\n][^,;\\r\\n]*?)(?=[,;]| and |\\.?$))",
                      escaped);
  return find_groups(pattern, text);
}

// The entry at `index` of each "units:" line that has one for every heading.
static void add_listed_units(GPtrArray *units, const char *text, size_t index, size_t heading_count) {
  g_autoptr(GPtrArray) lists = find_groups("^[#% \\t]*(?i:units?) *[:=](.+)", text);
  for (guint i = 0; i < lists->len; i++) {
    const char *list = lists->pdata[i];
    g_auto(GStrv) entries = g_regex_split_simple(strpbrk(list, ",;") ? "\\s*[,;]\\s*" : "\\s+", list, 0, 0);
    char *unit = g_strv_length(entries) == heading_count ? fb_unit_in_cell(entries[index]) : NULL;
    if (unit) g_ptr_array_add(units, unit);
  }
}

bool fb_bind_preamble_units(fb_import *import, const GArray *headings, fb_rest preamble) {
  g_autofree char *text = g_utf8_make_valid(preamble.at, (gssize)fb_get_size(preamble));
  for (size_t column = 0; *text && column < import->table->width; column++) {
    if (!lacks_stated_unit(import, headings, column)) continue;

    g_autoptr(GPtrArray) units = find_named_units(get_bound_heading(import, headings, column)->name, text);
    add_listed_units(units, text, import->bindings[column].index, headings->len);

    // Text that does not convert may be a description, as in "t: time since release".
    for (guint i = 0; i < units->len; i++)
      if (changes_values(import, column, units->pdata[i]) && !fb_bind_unit(import, column, units->pdata[i], 0))
        return false;
  }
  return true;
}

// Columns of units.

// The index of the heading PREFIXunit or PREFIXunits, or SIZE_MAX.
static size_t find_unit_heading(const GArray *headings, const char *prefix) {
  for (size_t index = 0; index < headings->len; index++) {
    const char *key = fb_get_heading(headings, index)->key;
    if (!g_str_has_prefix(key, prefix)) continue;
    if (g_str_equal(key + strlen(prefix), "unit") || g_str_equal(key + strlen(prefix), "units")) return index;
  }
  return SIZE_MAX;
}

static void clear_unit_column(void *item) { g_free(((fb_unit_column *)item)->last_unit); }

GArray *fb_find_unit_columns(const fb_import *import, const GArray *headings) {
  GArray *unit_columns = g_array_new(FALSE, FALSE, sizeof(fb_unit_column));
  g_array_set_clear_func(unit_columns, clear_unit_column);

  for (size_t column = 0; column < import->table->width; column++) {
    if (!lacks_stated_unit(import, headings, column)) continue;

    g_autofree char *prefix = g_strconcat(get_bound_heading(import, headings, column)->key, "_", nullptr);
    fb_unit_column found = {.column = column, .index = find_unit_heading(headings, prefix), .is_certain = true};
    if (found.index == SIZE_MAX) {
      found.index = find_unit_heading(headings, "");
      found.is_certain = found.index == import->bindings[column].index + 1;
    }
    if (found.index != SIZE_MAX) g_array_append_val(unit_columns, found);
  }
  return unit_columns;
}

bool fb_bind_row_units(fb_import *import, GArray *unit_columns, const fb_rows *rows) {
  for (guint i = 0; i < unit_columns->len; i++) {
    fb_unit_column *source = (fb_unit_column *)(void *)unit_columns->data + i;
    const char *cell = fb_rows_cell(rows, source->index);

    // An empty cell repeats the unit above it, and a number identifies an experimental unit.
    if (g_strcmp0(cell, source->last_unit) == 0 || fb_read_cell(cell).kind != FB_CELL_TEXT) continue;
    g_free(source->last_unit);
    source->last_unit = g_strdup(cell);

    g_autofree char *unit = fb_cell_text(cell);
    const char *name = import->table->names[source->column];
    if (source->is_certain && !fb_bind_unit(import, source->column, unit, rows->rest.line)) return false;
    if (!source->is_certain && changes_values(import, source->column, unit))
      return fb_import_fail(
          import, rows->rest.line,
          "the unit %s may or may not be that of column %s; if it is, declare %s in %s, and otherwise "
          "write its unit in its heading",
          unit, name, name, unit);
  }
  return true;
}
