#include "kit/declare/rewrite.h"

#include "kit/plot/names.h"
#include "kit/scene/markup.h"

static int compare_positions(const void *a, const void *b) {
  const char *first = (*(const fb_term *const *)a)->text;
  const char *second = (*(const fb_term *const *)b)->text;
  return (first > second) - (first < second);
}

// In the order of the text. The array borrows them.
static GPtrArray *list_names(const fb_formula *formula) {
  GPtrArray *names = g_ptr_array_new();
  for (guint i = 0; i < formula->terms->len; i++)
    if (((const fb_term *)formula->terms->pdata[i])->operation == FB_NAMED)
      g_ptr_array_add(names, formula->terms->pdata[i]);
  g_ptr_array_sort(names, compare_positions);
  return names;
}

// A term's text includes any parentheses around it. This is the name with its brackets.
static void find_name_span(const fb_term *term, const char **start, const char **end) {
  *start = term->text + strspn(term->text, "( ");
  *end = term->text + term->length;
  while (strchr(") ", (*end)[-1])) --*end;
}

static bool is_in_data_file(const fb_study *study, const fb_term *name) {
  g_auto(GStrv) parts = g_strsplit(name->name, ".", -1);
  const guint count = g_strv_length(parts);
  const fb_table_def *table = count > 1 ? FB_FIND(study->tables, "table", parts[count - 2], nullptr) : nullptr;
  return table && table->csv;
}

char *fb_insert_choices(const fb_study *study, const fb_formula *formula, const char *choices, bool only_bare) {
  g_autoptr(GPtrArray) names = list_names(formula);
  GString *text = g_string_new(nullptr);
  const char *copied = formula->text;
  for (guint i = 0; i < names->len; i++) {
    const fb_term *name = names->pdata[i];
    if (is_in_data_file(study, name) || (only_bare && name->choices)) continue;

    const char *start, *end;
    find_name_span(name, &start, &end);
    g_string_append_len(text, copied, start - copied);
    g_string_append_printf(text, "%s[%s%s%s]", name->name, choices, name->choices ? ", " : "",
                           name->choices ? name->choices : "");
    copied = end;
  }
  return g_string_free(g_string_append(text, copied), FALSE);
}

const fb_term *fb_find_bracketed_name(const fb_formula *formula) {
  g_autoptr(GPtrArray) names = list_names(formula);
  for (guint i = 0; i < names->len; i++)
    if (((const fb_term *)names->pdata[i])->choices) return names->pdata[i];
  return nullptr;
}

const fb_term *fb_find_total_reduction(const fb_formula *formula) {
  for (guint i = 0; i < formula->terms->len; i++) {
    const fb_term *term = formula->terms->pdata[i];
    const fb_function *function = term->function;
    if (function && !term->over && !function->of_one && !(term->right && function->of_two)) return term;
  }
  return nullptr;
}

static void replace_matches(char **text, const char *pattern, const char *replacement) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, nullptr);
  g_autofree char *old = *text;
  *text = g_regex_replace(regex, old, -1, 0, replacement, 0, nullptr);
}

// Names lose their tables and brackets, and any ± loses its right side.
static char *simplify_names(const fb_formula *formula, bool use_markup) {
  g_autoptr(GPtrArray) names = list_names(formula);
  GString *text = g_string_new(nullptr);
  const char *copied = formula->value->text;
  const char *value_end = copied + formula->value->length;
  for (guint i = 0; i < names->len; i++) {
    const fb_term *name = names->pdata[i];
    if (name->text >= value_end) break;

    const char *start, *end;
    find_name_span(name, &start, &end);
    const char *dot = strrchr(name->name, '.');
    g_autofree char *shown = fb_format_name(dot ? dot + 1 : name->name, use_markup);
    g_string_append(g_string_append_len(text, copied, start - copied), shown);
    copied = end;
  }
  return g_string_free(g_string_append_len(text, copied, value_end - copied), FALSE);
}

char *fb_derive_label(const fb_formula *formula, bool use_markup) {
  char *label = simplify_names(formula, use_markup);
  if (formula->value->operation == FB_NAMED) return label;

  replace_matches(&label, " (?:over|by|where) (?:[^()]|(\\((?:[^()]|(?1))*\\)))*", "");
  replace_matches(&label, "^(mean|median)\\(([^()*/^+-]*)\\)$", "\\1 \\2");
  replace_matches(&label, "\\babs\\(([^()]*)\\)", "|\\1|");
  replace_matches(&label, "\\bsqrt\\(([^()*/^+-]*)\\)", "√\\1");
  replace_matches(&label, "(?<=\\d)\\[([^]]*)\\]", " \\1");
  replace_matches(&label, "\\bpi\\b", "π");
  replace_matches(&label, " *\\* *", " · ");
  replace_matches(&label, "(?<!\\de)-", "−");
  if (use_markup) replace_matches(&label, "\\^(−?[\\d.]+)", FB_SUP("\\1"));
  else replace_matches(&label, "\\^2(?![\\d.])", "²");
  return label;
}

char *fb_convert_label_tags(const char *label) {
  char *converted = g_strdup(label);
  if (!strchr(label, '<')) return converted;

  replace_matches(&converted, "<i>(.*?)</i>", FB_ITALIC("\\1"));
  replace_matches(&converted, "<sub>(.*?)</sub>", FB_SUB("\\1"));
  replace_matches(&converted, "<sup>(.*?)</sup>", FB_SUP("\\1"));
  return converted;
}
