// Results that a program prints as "energy = 1.5 eV" or "step: 3, loss: 0.1". Each occurrence of a name is a row.
#include "kit/tables/formats/formats.h"
#include "kit/tables/import/fields.h"
#include "kit/tables/import/lines.h"

typedef struct {
  char *name, *value;
  char *unit; // may be empty
} assignment;

// What separates assignments within a line, besides blanks. A comma between digits is part of a value.
static bool is_delimiter(const char *at) { return *at == ';' || *at == '|' || (*at == ',' && !g_ascii_isdigit(at[1])); }

static char *find_operator(char *text) {
  for (char *at = text; *at; at++)
    if (*at == '=' || (*at == ':' && !(at > text && g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[1])))) return at;
  return nullptr;
}

// Splits the next assignment off `*text`, in place. What follows its value is its unit if a delimiter or the end of the
// line comes next, and otherwise the next name.
static bool split_assignment(char **text, assignment *result) {
  char *operator_sign = find_operator(*text);
  if (!operator_sign) return false;
  *operator_sign = '\0';
  result->name = g_strstrip(*text);

  char *at = operator_sign + 1;
  result->value = at += strspn(at, " \t");
  while (*at && !g_ascii_isspace(*at) && !is_delimiter(at)) at++;
  char *value_end = at;

  const char *next_operator = find_operator(at);
  while (*at && at != next_operator && !is_delimiter(at)) at++;
  const bool is_next_name = at == next_operator;
  result->unit = is_next_name || at == value_end ? value_end : value_end + 1;

  *text = is_next_name ? value_end + 1 : at + (*at != '\0');
  if (!is_next_name) *at = '\0';
  *value_end = '\0';
  return true;
}

// The declared column that `heading` names best, or SIZE_MAX.
static size_t find_column(const fb_import *import, const fb_heading *heading) {
  size_t best = SIZE_MAX;
  int best_score = 0;
  for (size_t column = 0; column < import->table->width; column++) {
    const int score = fb_score_heading(import, column, heading);
    if (score <= best_score) continue;
    best = column;
    best_score = score;
  }
  return best;
}

typedef struct {
  char *name; // as the file first spells it
  GArray *values;
} series;

static bool append_value(fb_import *import, size_t column, const assignment *item, const fb_heading *heading,
                         size_t line, series *target) {
  if (!target->name) target->name = g_strdup(heading->name);
  if (!g_str_equal(target->name, heading->name))
    return fb_import_fail(import, line, "two columns are called %s: '%s' and '%s'", import->table->names[column],
                          target->name, heading->name);

  // Text that starts with a sign or a digit is more of the value, as in "1 234" or "3 ± 1", and no unit.
  g_autofree char *text = fb_cell_text(item->unit);
  g_autofree char *unit = fb_unit_in_cell(text);
  fb_cell cell = fb_read_cell(item->value);
  const bool has_more = unit && (g_ascii_isdigit(*unit) ? !g_str_has_prefix(unit, "1/")
                                                        : strchr("+-x*", *unit) || g_str_has_prefix(unit, "±"));
  if (cell.mark == ',' || has_more) cell.kind = FB_CELL_TEXT;

  if (!cell.time_format) import->bindings[column].conversion = (fb_conversion){.scale = 1};
  if (cell.kind != FB_CELL_TEXT && !fb_bind_unit(import, column, unit ? unit : heading->unit, line)) return false;

  const char *reason = fb_store_cell(import, column, cell);
  if (reason)
    return fb_import_fail(import, line, "%s is '%.60s%s%.60s', which is %s", import->table->names[column], item->value,
                          unit ? " " : "", unit ? unit : "", reason);
  g_array_append_val(target->values, import->row[column]);
  return true;
}

static bool read_line(fb_import *import, char *text, size_t line, series *columns) {
  for (assignment item; split_assignment(&text, &item);) {
    g_autoptr(GArray) headings = fb_headings_new();
    const fb_heading *heading = fb_parse_heading(headings, item.name);
    const size_t column = find_column(import, heading);
    if (column != SIZE_MAX && !append_value(import, column, &item, heading, line, &columns[column])) return false;
  }
  return true;
}

static bool load_series(const fb_field *field, double *values) {
  const series *source = field->source;
  memcpy(values, source->values->data, field->length * sizeof(double));
  return true;
}

static bool read_series(fb_import *import, fb_rest file, series *columns, size_t width) {
  g_auto(fb_lines) lines = fb_lines_open(file);
  while (fb_read_line(&lines))
    if (*lines.text->str != '#' && !read_line(import, lines.text->str, lines.rest.line, columns)) return false;

  g_auto(fb_fields) fields = fb_fields_new(import);
  for (size_t column = 0; column < width; column++)
    if (columns[column].name)
      fb_add_field(&fields, import->table->names[column], "",
                   (fb_field){.source = &columns[column], .length = columns[column].values->len});
  return fb_read_fields(&fields, load_series);
}

bool fb_read_assignments(fb_import *import, fb_rest file) {
  const size_t width = import->table->width;
  g_autofree series *columns = g_new0(series, width);
  for (size_t column = 0; column < width; column++) columns[column].values = g_array_new(FALSE, FALSE, sizeof(double));

  const bool is_read = read_series(import, file, columns, width);
  for (size_t column = 0; column < width; column++) {
    g_free(columns[column].name);
    g_array_unref(columns[column].values);
  }
  return is_read;
}

bool fb_assigns_every_column(const fb_import *import, fb_rest file) {
  g_autofree bool *is_assigned = g_new0(bool, import->table->width);
  size_t missing_count = import->table->width;

  g_auto(fb_lines) lines = fb_lines_open(file);
  while (missing_count && fb_read_line(&lines)) {
    char *text = lines.text->str;
    for (assignment item; *lines.text->str != '#' && split_assignment(&text, &item);) {
      g_autoptr(GArray) headings = fb_headings_new();
      const size_t column = find_column(import, fb_parse_heading(headings, item.name));
      if (column == SIZE_MAX || is_assigned[column]) continue;
      is_assigned[column] = true;
      missing_count--;
    }
  }
  return !missing_count;
}
