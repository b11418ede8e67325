#include "kit/tables/import/heading.h"

#include "kit/tables/import/cell.h"

char *fb_fold_case(const char *text) {
  if (g_str_is_ascii(text)) return g_strstrip(g_ascii_strdown(text, -1));

  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autofree char *plain = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
  return g_strstrip(g_utf8_casefold(plain, -1));
}

char *fb_make_name_key(const char *text) {
  char *key = fb_fold_case(text);
  char *end = key;
  for (const char *at = key; *at; at++) {
    const bool is_separator = strchr(" -_./,:([@=", *at);
    if (!is_separator && *at != ')' && *at != ']') *end++ = *at;
    else if (is_separator && (end == key || end[-1] != '_')) *end++ = '_';
  }
  const bool is_abbreviation = end > key && g_str_has_suffix(text, "."); // as in "Kinetic En."
  end[is_abbreviation ? -1 : 0] = '\0';
  return key;
}

// The bracket that closes the one at `opening`, or the end of the text.
static const char *closing_bracket(const char *opening) {
  int depth = 0;
  const char *at = opening;
  for (; *at; at++) {
    if (*at == '(' || *at == '[') depth++;
    if (*at == ')' || *at == ']') depth--;
    if (depth == 0) break;
  }
  return at;
}

char *fb_unit_in_cell(const char *text) {
  const bool is_bracketed = (*text == '(' || *text == '[') && strlen(closing_bracket(text)) <= 1;
  const size_t length = is_bracketed ? (size_t)(closing_bracket(text) - text) - 1 : strlen(text);
  g_autofree char *unit = g_strstrip(g_strndup(text + is_bracketed, length));

  // The last few describe times, which carry their own unit.
  static const char *const no_unit[] = {"", "-", "UTC", "hh:mm:ss", "HH:MM:SS", "ISO 8601", nullptr};
  return g_strv_contains(no_unit, unit) ? NULL : g_steal_pointer(&unit);
}

static fb_heading make_heading(const char *text, const char *name) {
  return (fb_heading){.text = g_strdup(text), .name = g_strstrip(g_strdup(name)), .key = fb_make_name_key(name)};
}

static fb_heading split_heading(const char *text) {
  const char *opening = text + strcspn(text, "([");
  const char *stroke = strstr(text, " / ");
  const char *name_end = stroke && stroke < opening ? stroke : opening;
  const char *closing = closing_bracket(opening);
  const char *after = closing + (*closing != '\0');

  if (!*name_end) return make_heading(text, text);

  g_autofree char *name = g_strndup(text, (size_t)(name_end - text));
  g_autofree char *unit =
      name_end == stroke ? g_strdup(stroke + strlen(" / ")) : g_strndup(opening, (size_t)(after - opening));
  fb_heading heading = make_heading(text, name);
  heading.unit = fb_unit_in_cell(unit);
  if (name_end == stroke) return heading;

  // "V(out)" may be all name, and "c[1] (m)" has its unit last.
  const bool is_joined = opening > text && opening[-1] != ' ';
  const bool has_second_bracket = is_joined && after[0] == ' ' && (after[1] == '(' || after[1] == '[');
  g_autofree char *long_name = is_joined ? g_strndup(text, has_second_bracket ? (size_t)(after - text) : strlen(text))
                                         : g_strconcat(heading.name, after, nullptr);
  heading.long_key = fb_make_name_key(long_name);
  heading.long_key_has_unit = is_joined && !has_second_bracket;
  if (has_second_bracket) {
    g_free(heading.unit);
    heading.unit = fb_unit_in_cell(after + 1);
  }
  return heading;
}

// More after the unit may be the other headings of a row that was split at the wrong mark.
static bool is_unsplit_row(const char *text, bool is_alone) {
  const char *closing = closing_bracket(text + strcspn(text, "(["));
  const char *after = closing + (*closing != '\0');
  const char *stroke = strstr(text, " / ");
  return strpbrk(after, ",;\t") || (is_alone && (*after || (stroke && strpbrk(stroke, ",;\t"))));
}

static bool has_open_bracket(const char *text) {
  const char *opening = strpbrk(text, "([");
  return opening && !*closing_bracket(opening);
}

// Between blanks, "a (m s^-2)" is three cells and one heading.
static bool continues_heading(const fb_rows *rows, const GString *heading, const char *cell) {
  enum { LONGEST_HEADING = 200 };
  if (rows->separator != FB_BLANKS || heading->len > LONGEST_HEADING) return false;

  // In a row of units, "[ms] [m]" is two.
  const bool opens_unit = (*cell == '(' || *cell == '[') && !strchr(heading->str, ' ') && strcspn(heading->str, "([");
  return opens_unit || has_open_bracket(heading->str);
}

static void clear_heading(void *item) {
  fb_heading *heading = item;
  g_free(heading->text);
  g_free(heading->name);
  g_free(heading->unit);
  g_free(heading->key);
  g_free(heading->long_key);
}

GArray *fb_headings_new(void) {
  GArray *headings = g_array_new(FALSE, FALSE, sizeof(fb_heading));
  g_array_set_clear_func(headings, clear_heading);
  return headings;
}

static fb_heading *append_heading(GArray *headings, fb_heading heading) {
  g_array_append_val(headings, heading);
  return fb_get_heading(headings, headings->len - 1);
}

fb_heading *fb_add_heading(GArray *headings, const char *name, const char *unit) {
  fb_heading *heading = append_heading(headings, make_heading(name, name));
  if (unit && *unit) heading->unit = fb_cell_text(unit);
  return heading;
}

fb_heading *fb_parse_heading(GArray *headings, const char *text) {
  g_autofree char *plain = fb_cell_text(text);
  return append_heading(headings, split_heading(plain));
}

GArray *fb_read_headings(const fb_rows *rows) {
  GArray *headings = fb_headings_new();
  for (size_t i = 0; i < rows->width;) {
    g_autoptr(GString) bytes = g_string_new(fb_rows_cell(rows, i));
    for (i++; i < rows->width && continues_heading(rows, bytes, fb_rows_cell(rows, i)); i++)
      g_string_append_printf(bytes, " %s", fb_rows_cell(rows, i));

    g_string_replace(bytes, "（", "(", 0);
    g_string_replace(bytes, "）", ")", 0);
    g_autofree char *text = fb_cell_text(bytes->str);
    append_heading(headings, is_unsplit_row(text, rows->width == 1) ? make_heading(text, text) : split_heading(text));
  }
  return headings;
}
