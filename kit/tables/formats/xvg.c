// Grace's .xvg, as GROMACS writes it. Commands that start with @ label the axes and the sets.
#include "kit/tables/formats/formats.h"
#include "kit/tables/import/body.h"
#include "kit/tables/import/lines.h"

// Grace sets \S2\N as a superscript and \sX\N as a subscript.
static char *unescape_label(const char *quoted) {
  GString *label = g_string_new_len(quoted, (gssize)strcspn(quoted, "\""));
  g_string_replace(label, "\\S", "^", 0);
  g_string_replace(label, "\\s", "_", 0);
  g_string_replace(label, "\\N", "", 0);
  return g_string_free(label, FALSE);
}

// Maps commands with single blanks, such as "s0 legend", to their quoted arguments, and "TYPE xydy" to "".
static GHashTable *index_commands(const GPtrArray *preamble) {
  GHashTable *commands = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_auto(fb_lines) splitter = fb_lines_open((fb_rest){});
  for (size_t i = 0; i < preamble->len; i++) {
    const char *line = preamble->pdata[i];
    if (*line != '@') continue;

    const char *quote = strchr(line, '"');
    g_autofree char *command = g_ascii_strdown(line + 1, quote ? quote - line - 1 : -1);
    fb_split_words(&splitter, command, "");
    g_ptr_array_add(splitter.words, nullptr);
    g_hash_table_insert(commands, g_strjoinv(" ", (char **)splitter.words->pdata),
                        unescape_label(quote ? quote + 1 : ""));
  }
  return commands;
}

static const char *get_label(GHashTable *commands, const char *command) {
  const char *label = g_hash_table_lookup(commands, command);
  return label ? label : "";
}

// gmx energy lists each distinct unit once, as in "(kJ/mol), (K), (bar)". Unless there is one for each set, the
// declared unit's dimension tells which applies.
static const char *choose_unit(const fb_import *import, const fb_heading *heading, const char *label,
                               const GArray *axes, size_t set, size_t set_count) {
  if (axes->len == set_count) return fb_get_heading(axes, set)->unit;

  for (size_t column = 0; axes->len > 1 && column < import->table->width; column++) {
    if (!fb_score_heading(import, column, heading)) continue;
    for (size_t i = 0; i < axes->len; i++) {
      const char *unit = fb_get_heading(axes, i)->unit;
      fb_conversion conversion;
      if (fb_units_convert(unit ? unit : "", import->table->units[column], &conversion)) return unit;
    }
  }
  return axes->len == 1 ? fb_get_heading(axes, 0)->unit : label;
}

static GArray *parse_y_label(const char *label) {
  GArray *axes = fb_headings_new();
  g_auto(GStrv) parts = g_strsplit(label, "), (", -1);
  for (char **part = parts; *part; part++) {
    g_autofree char *text = g_strconcat(part > parts ? "(" : "", *part, part[1] ? ")" : "", nullptr);
    fb_parse_heading(axes, text);
  }
  if (!axes->len) fb_add_heading(axes, "", nullptr);
  return axes;
}

static void add_sets(const fb_import *import, GArray *headings, GHashTable *commands, size_t value_count) {
  const bool has_errors = g_hash_table_contains(commands, "type xydy") && value_count % 2 == 0;
  const size_t set_count = has_errors ? value_count / 2 : value_count;
  const char *y_label = get_label(commands, "yaxis label");
  g_autoptr(GArray) axes = parse_y_label(y_label);
  const char *axis_name = set_count == 1 ? fb_get_heading(axes, 0)->name : "";

  for (size_t set = 0; set < set_count; set++) {
    g_autofree char *command = g_strdup_printf("s%zu legend", set);
    g_autofree char *old_command = g_strdup_printf("legend string %zu", set);
    g_autofree char *default_name = *axis_name ? g_strdup(axis_name) : g_strdup_printf("column[%u]", headings->len);
    const char *legend = get_label(commands, *get_label(commands, command) ? command : old_command);

    // The parentheses of "LJ (SR)" hold no unit, since the axis has one.
    const bool may_have_unit = strstr(legend, " (") && axes->len == 1 && !fb_get_heading(axes, 0)->unit;
    fb_heading *heading = may_have_unit ? fb_parse_heading(headings, legend)
                                        : fb_add_heading(headings, *legend ? legend : default_name, nullptr);

    if (*axis_name && !heading->long_key) heading->long_key = fb_make_name_key(axis_name);
    if (!heading->unit) heading->unit = g_strdup(choose_unit(import, heading, y_label, axes, set, set_count));
    g_autofree char *error_name = g_strconcat(heading->name, "_error", nullptr);
    if (has_errors) fb_add_heading(headings, error_name, heading->unit);
  }
}

// A set ends at "&".
static bool end_at_first_set(const fb_import *import, fb_rest *body) {
  const char *ampersand = memchr(body->at, '&', fb_get_size(*body));
  if (!ampersand) return true;

  fb_rest after;
  g_autoptr(GPtrArray) commands = fb_read_preamble((fb_rest){.at = ampersand, .end = body->end}, "&@#", &after);
  g_auto(fb_lines) lines = fb_lines_open(after);
  body->end = ampersand;
  return !fb_read_line(&lines) ||
         fb_import_fail(import, 0, "several sets are separated by '&'; write them as columns of one set");
}

static bool read_xvg(fb_import *import, fb_rest file) {
  fb_layout layout = {.separator = FB_BLANKS, .ignored_prefix = "@"};
  g_autoptr(GPtrArray) preamble = fb_read_preamble(file, "#@", &layout.body);
  g_autoptr(GHashTable) commands = index_commands(preamble);

  g_auto(fb_lines) lines = fb_lines_open(layout.body);
  if (!fb_read_line(&lines)) return true;
  layout.width = fb_split_words(&lines, lines.text->str, "");
  if (layout.width > FB_MAX_HEADING_COUNT)
    return fb_import_fail(import, 0, "more than the limit of %d columns", FB_MAX_HEADING_COUNT);

  g_autoptr(GArray) headings = fb_headings_new();
  const char *x_label = get_label(commands, "xaxis label");
  fb_parse_heading(headings, *x_label ? x_label : "column[0]");
  add_sets(import, headings, commands, layout.width - 1);
  return fb_bind_columns(import, headings, layout.body.line) && end_at_first_set(import, &layout.body) &&
         fb_read_body(import, &layout);
}

static bool is_xvg(fb_rest file) {
  if (!fb_starts_with(file, "#") && !fb_starts_with(file, "@")) return false;

  fb_rest body;
  g_autoptr(GPtrArray) preamble = fb_read_preamble(file, "#@", &body);
  g_autoptr(GHashTable) commands = index_commands(preamble);
  return g_hash_table_contains(commands, "xaxis label") || g_hash_table_contains(commands, "s0 legend");
}

const fb_format fb_xvg_format = {.matches = is_xvg, .read = read_xvg};
