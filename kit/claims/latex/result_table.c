#include "kit/claims/latex/result_table.h"

#include "kit/plot/names.h"
#include "kit/units/units.h"

// From U+03B1. A capital that looks Latin has no command, and the omicron has none.
#define GREEK_NAMES                                                                                                  \
  "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi o pi rho varsigma sigma tau upsilon " \
  "varphi chi psi omega"
#define GREEK_CAPITALS "ΓΔΘΛΞΠΣΥΨΩ"

// pdfLaTeX has no Greek letters outside maths. NULL for any other character; the caller frees the result.
static char *spell_greek(gunichar letter) {
  if (letter == U'Φ') return g_strdup("$\\Phi$");

  const bool is_capital = g_utf8_strchr(GREEK_CAPITALS, -1, letter);
  const gunichar small = is_capital ? g_unichar_tolower(letter) : letter;
  if (small < U'α' || small > U'ω') return NULL;

  g_auto(GStrv) names = g_strsplit(GREEK_NAMES, " ", -1);
  char *name = names[small - U'α'];
  if (is_capital) *name = g_ascii_toupper(*name);
  return g_strdup_printf("$%s%s$", name[1] ? "\\" : "", name);
}

static void append_text(GString *source, const char *text) {
  g_autofree char *escaped = fb_unit_latex(text);
  const char *start = escaped + (g_str_has_prefix(escaped, "\\,") ? strlen("\\,") : 0);

  // After \\ or a rule, a bracket or a star would be taken for that command's argument.
  if (*start == '[' || *start == '*') g_string_append(source, "{}");
  for (const char *at = start; *at; at = g_utf8_find_next_char(at, NULL)) {
    g_autofree char *greek = spell_greek(g_utf8_get_char(at));
    if (greek) g_string_append(source, greek);
    else g_string_append_unichar(source, g_utf8_get_char(at));
  }
}

static void append_cell(GString *source, const fb_result_cell *cell) {
  if (!cell->value || cell->is_text) {
    append_text(source, cell->value ? cell->value : "undefined");
    return;
  }

  const bool is_bracketed = cell->margin && cell->exponent;
  g_string_append_printf(source, "$%s%s", is_bracketed ? "(" : "", cell->value);
  if (cell->margin) g_string_append_printf(source, " \\pm %s%s", cell->margin, is_bracketed ? ")" : "");
  if (cell->exponent) g_string_append_printf(source, " \\times 10^{%d}", cell->exponent);
  g_string_append_c(source, '$');
}

char *fb_format_booktabs_table(const fb_result_table *table, const char *line_break) {
  GString *source = g_string_new("\\begin{tabular}{");
  for (size_t column = 0; column < table->column_count; column++)
    g_string_append_c(source, table->cells[column].is_text ? 'l' : 'r');
  g_string_append_printf(source, "}%s  \\toprule%s", line_break, line_break);

  for (size_t column = 0; column < table->column_count; column++) {
    g_autofree char *heading = fb_format_heading(table->headings[column].label, table->headings[column].unit);
    g_string_append(source, column ? " & " : "  ");
    append_text(source, heading);
  }
  g_string_append_printf(source, " \\\\%s  \\midrule%s", line_break, line_break);

  for (size_t row = 0; row < table->row_count; row++) {
    for (size_t column = 0; column < table->column_count; column++) {
      g_string_append(source, column ? " & " : "  ");
      append_cell(source, &table->cells[row * table->column_count + column]);
    }
    g_string_append_printf(source, " \\\\%s", line_break);
  }

  g_string_append_printf(source, "  \\bottomrule%s\\end{tabular}", line_break);
  return g_string_free(source, FALSE);
}

static bool is_equal_without_spaces(const char *first, const char *second) {
  for (;; first++, second++) {
    first += strspn(first, " \t");
    second += strspn(second, " \t");
    if (*first != *second || !*first) return *first == *second;
  }
}

char *fb_compare_booktabs_table(const fb_result_table *table, const char *source) {
  g_autofree char *expected_source = fb_format_booktabs_table(table, "\n");
  g_auto(GStrv) expected = g_strsplit(expected_source, "\n", -1);
  g_auto(GStrv) lines = g_regex_split_simple("\\r\\n|[\\r\\n]", source, 0, 0);
  if (g_strv_length(lines) != g_strv_length(expected))
    return g_strdup_printf("it has %u lines, and should have %u", g_strv_length(lines), g_strv_length(expected));

  const bool opens_table =
      g_regex_match_simple("^\\s*\\\\begin\\{tabular\\}\\{(?:[lcr| ]|@\\{\\})+\\}\\s*$", lines[0], 0, 0);
  for (size_t i = opens_table; lines[i]; i++)
    if (!is_equal_without_spaces(lines[i], expected[i]))
      return g_strdup_printf("its line %zu says '%s', and should say '%s'", i + 1, g_strstrip(lines[i]),
                             g_strstrip(expected[i]));
  return NULL;
}
