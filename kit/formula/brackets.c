#include "kit/formula/brackets.h"

#include "kit/formula/evaluate.h"

static void clear_embedded(void *embedded) { fb_formula_free(((fb_embedded *)embedded)->formula); }

// Any other choice ends at a comma that is not in quotes.
static size_t choice_length(const char *text) {
  size_t length = 0;
  for (bool quoted = false; text[length] && (quoted || text[length] != ','); length++)
    if (text[length] == '"') quoted = !quoted;
  return length;
}

// A value, or one part of a range.
static size_t value_length(const char *text) {
  size_t length = 0;
  for (int depth = 0; text[length] && (depth > 0 || !strchr(",:", text[length])); length++) {
    if (strchr("[(", text[length])) depth++;
    if (strchr("])", text[length])) depth--;
  }
  return length;
}

static bool is_formula(const char *value) {
  double number;
  const bool is_seeds = strstr(value, "..") && !strchr(value, '[');
  return *value && !is_seeds && !fb_parse_number(value, &number) && !fb_same_name(value, "log");
}

static bool add_embedded(GArray *formulas, const char *choices, fb_embedded embedded, GError **error) {
  g_autofree char *value = g_strstrip(g_strndup(choices + embedded.start, embedded.end - embedded.start));
  if (!is_formula(value)) return true;

  embedded.formula = fb_formula_parse(value, error);
  if (!embedded.formula) {
    g_prefix_error(error, "cannot read %s=%.80s: ", embedded.name, value);
    return false;
  }

  g_array_append_val(formulas, embedded);
  if (!embedded.formula->margin && !fb_is_truth(embedded.formula->value)) return true;
  return fb_error(error, "%s takes one number, not %.80s", embedded.name, value);
}

// Near the setting's own value, and distinct for each formula, since a list may not repeat a value.
static double choose_placeholder(const fb_spec *spec, const fb_param *row, size_t index) {
  const double value = fb_spec_value(spec, row->name);
  const bool is_integer = row->type == FB_INTEGER || g_str_equal(row->name, "seed");
  const double offset = (double)(index + 1) * (is_integer ? 1 : 1e-6 * (value != 0 ? fabs(value) : 1));
  return value + offset <= row->most ? value + offset : value - offset;
}

GArray *fb_find_embedded(const fb_spec *spec, const char *choices, GError **error) {
  g_autoptr(GArray) formulas = g_array_new(FALSE, FALSE, sizeof(fb_embedded));
  g_array_set_clear_func(formulas, clear_embedded);

  for (size_t at = 0; choices[at]; at += choices[at] == ',') {
    const size_t name_length = strcspn(choices + at, "=,");
    g_autofree char *name = g_strndup(choices + at, name_length);
    fb_param spare;
    const fb_param *row = choices[at + name_length] == '=' ? fb_spec_setting(spec, name, &spare, NULL) : NULL;
    if (!row || row->type == FB_CHOICE || row->type == FB_TEXT) {
      at += choice_length(choices + at);
      continue;
    }

    for (at += name_length; choices[at] && choices[at] != ',';) {
      const size_t start = at + 1;
      at = start + value_length(choices + start);
      const fb_embedded embedded = {.start = start,
                                    .end = at,
                                    .name = row->name,
                                    .unit = row->unit,
                                    .placeholder = choose_placeholder(spec, row, formulas->len)};
      if (!add_embedded(formulas, choices, embedded, error)) return NULL;
    }
  }
  return g_steal_pointer(&formulas);
}

// One number, or a column's distinct values as a list.
static bool append_values(GString *choices, const fb_embedded *embedded, bool is_dry_run, GError **error) {
  const char *text = embedded->formula->text;
  g_auto(fb_formula_result) result = {0};
  const fb_quantity *quantity = &result.value;
  if (!fb_evaluate_formula(embedded->formula, is_dry_run ? FB_ALLOW_UNDEFINED : FB_REQUIRE_DEFINED, &result, error))
    return false;
  const bool is_column = quantity->shape.rows && quantity->shape.rows->table && !quantity->shape.axis_count;
  if (fb_shape_is_list(&quantity->shape) && !is_column)
    return fb_error(error, "%s takes one number, but %s is a list", embedded->name, text);

  fb_conversion conversion;
  if (!fb_convert_to_declared(&quantity->kind, embedded->unit, &conversion))
    return fb_error(error, "%s is in '%s', but %s is in '%s'", embedded->name, embedded->unit, text,
                    fb_unit_name(&quantity->kind.unit));

  size_t count;
  g_autofree double *values = fb_list_distinct(quantity, &count);
  for (size_t i = 0; i < count; i++)
    g_string_append_printf(choices, "%s%s", i ? "," : "", fb_exact(fb_converted(conversion, values[i])).text);
  if (!count) g_string_append(choices, fb_exact(embedded->placeholder).text);

  // A list of one value still has a range.
  if (is_column && count < 2)
    g_string_append_printf(choices, ":%s:1",
                           fb_exact(count ? fb_converted(conversion, values[0]) : embedded->placeholder).text);
  return true;
}

char *fb_fill_embedded(const char *choices, const GArray *formulas, bool is_dry_run, GError **error) {
  g_autoptr(GString) filled = g_string_new(NULL);
  size_t copied = 0;
  for (guint i = 0; i < formulas->len; i++) {
    const fb_embedded *embedded = &g_array_index(formulas, fb_embedded, i);
    g_string_append_len(filled, choices + copied, (gssize)(embedded->start - copied));
    if (!append_values(filled, embedded, is_dry_run, error)) return NULL;
    copied = embedded->end;
  }
  return g_strconcat(filled->str, choices + copied, NULL);
}
