// The sections "parameters" and "controls". A study's model has parameters and a clock, and no step.
#include "kit/declare/project.h"
#include "kit/declare/sections.h"

#include <limits.h>

static bool reject_keys(const fb_yaml_entry *entry, const char *keys, const char *reason, GError **error) {
  g_auto(GStrv) names = fb_split(keys, ',');
  for (char **name = names; *name; name++) {
    const fb_yaml_node *value = fb_yaml_get(entry->value, *name);
    if (value)
      return fb_yaml_fail(value, error, "parameter \"%s\" %s, so it takes no \"%s\"", entry->key->text, reason, *name);
  }
  return true;
}

static bool read_choices(fb_declaration *declaration, const fb_yaml_node *choices, fb_param *row, GError **error) {
  g_autoptr(GString) joined = g_string_new(nullptr);
  for (size_t i = 0; i < choices->entry_count; i++) {
    const fb_yaml_node *choice = choices->entries[i].value;
    if (!*choice->text || strpbrk(choice->text, "|,:=\"[]"))
      return fb_yaml_fail(choice, error, "the choice '%.80s' cannot be empty, or hold any of |,:=\"[]", choice->text);

    for (size_t earlier = 0; earlier < i; earlier++)
      if (fb_same_name(choice->text, choices->entries[earlier].value->text))
        return fb_yaml_fail(choice, error, "parameter \"%s\" has the choice '%.80s' twice", row->name, choice->text);
    g_string_append_printf(joined, "%s%s", i ? "|" : "", choice->text);
  }

  row->text = fb_yaml_retain(declaration->document, g_strdup(joined->str));
  return true;
}

static bool read_range(const fb_yaml_node *node, fb_param *row, GError **error) {
  const double limit = row->type == FB_INTEGER ? INT_MAX : FB_UNBOUNDED;
  row->least = fmax(fb_yaml_get_number(node, "min", -limit), -limit);
  row->most = fmin(fb_yaml_get_number(node, "max", limit), limit);
  return row->least <= row->most || fb_yaml_fail(node, error, "parameter \"%s\" has a min of %g, above its max of %g",
                                                 row->name, row->least, row->most);
}

static fb_param_type get_parameter_type(const fb_yaml_node *node) {
  const fb_yaml_node *value = fb_yaml_get_main(node, "default");
  const char *type = fb_yaml_get_text(node, "type", "");
  if (fb_yaml_get(node, "choices")) return FB_CHOICE;
  if (*type) return g_str_equal(type, "text") ? FB_TEXT : g_str_equal(type, "integer") ? FB_INTEGER : FB_NUMBER;
  if (value->type == FB_YAML_BOOLEAN) return FB_CHOICE;
  return value->type == FB_YAML_NUMBER || fb_yaml_get(node, "min") || fb_yaml_get(node, "max") ? FB_NUMBER : FB_TEXT;
}

// `2 m`, `0,5` and `10_000` would otherwise reach the command as text, which no range or formula can use.
static bool check_text_is_intended(const fb_yaml_entry *entry, const fb_yaml_node *value, GError **error) {
  const bool starts_as_number = g_ascii_isdigit(value->text[strspn(value->text, "+-.")]);
  if (!starts_as_number || value->is_quoted || fb_yaml_get(entry->value, "type")) return true;
  return fb_yaml_fail(value, error,
                      "the default of \"%s\", '%.80s', is not a number; write a number as 0.5 or 1e4, with any unit as "
                      "{default: 0.5, unit: m}, or put text in quotes",
                      entry->key->text, value->text);
}

static bool read_parameter(fb_declaration *declaration, const fb_yaml_entry *entry, fb_param *row, GError **error) {
  const fb_yaml_node *node = entry->value;
  const fb_yaml_node *value = fb_yaml_get_main(node, "default");
  *row = (fb_param){.name = entry->key->text,
                    .type = get_parameter_type(node),
                    .unit = fb_yaml_get_text(node, "unit", ""),
                    .help = fb_yaml_get_text(node, "help", "")};

  if (row->type == FB_CHOICE) {
    const fb_yaml_node *choices = fb_yaml_get(node, "choices");
    row->text = "false|true";
    if (!reject_keys(entry, "type, min, max, unit", "is a choice", error)) return false;
    if (choices && !read_choices(declaration, choices, row, error)) return false;
  } else if (row->type == FB_TEXT) {
    row->text = value->text;
    if (!check_text_is_intended(entry, value, error) || !reject_keys(entry, "min, max, unit", "is text", error))
      return false;
  } else if (!read_range(node, row, error)) {
    return false;
  }

  alignas(double) char parsed[FB_TEXT_SIZE];
  if (!fb_param_parse(row, parsed, value->text, error)) return fb_yaml_locate_error(value, error);
  if (row->type != FB_TEXT) row->standard = fb_param_get(row, parsed);
  return true;
}

static bool read_time(const fb_yaml_entry *entry, double *time, fb_clock *clock, GError **error) {
  const char *name = entry->key->text;
  const fb_yaml_node *value = fb_yaml_get_main(entry->value, "default");
  if (!reject_keys(entry, "type, choices, min, max", "is the run's own", error)) return false;
  if (value->type != FB_YAML_NUMBER || !(value->number > 0))
    return fb_yaml_fail(value, error, "parameter \"%s\" must be a number above zero, not '%.80s'", name, value->text);
  *time = value->number;

  const fb_yaml_node *unit = fb_yaml_get(entry->value, "unit");
  if (unit && clock->unit && !g_str_equal(unit->text, clock->unit))
    return fb_yaml_fail(unit, error, "dt and duration need one unit, not both '%s' and '%s'", clock->unit, unit->text);
  if (unit) clock->unit = unit->text;
  return true;
}

static bool check_parameter_name(const fb_yaml_node *key, const fb_param *rows, GError **error) {
  static const char *const reserved[] = {"seed", "seeds", "project", "cores", "help", "dt", "duration", nullptr};
  if (FB_FIND(reserved, "", key->text, nullptr))
    return fb_yaml_fail(key, error, "the name '%s' is reserved, so the parameter needs another%s", key->text,
                        fb_same_name(key->text, "seed") ? "; every run has a {seed} already" : "");
  return fb_check_formula_name(key, "parameter", error) && FB_CHECK_UNIQUE(key, rows, "parameter", error);
}

bool fb_declare_parameters(fb_declaration *declaration, GError **error) {
  const fb_yaml_node *section = fb_get_section(declaration, "parameters");
  if (!section && !fb_get_section(declaration, "command")) return true;

  fb_param *rows = fb_yaml_allocate(declaration->document, fb_yaml_count_entries(section) + 1, sizeof *rows);
  fb_model *model = fb_yaml_allocate(declaration->document, 1, sizeof *model);
  model->params = rows;
  declaration->study.model = model;

  fb_param *row = rows;
  for (size_t i = 0; section && i < section->entry_count; i++) {
    const fb_yaml_entry *entry = &section->entries[i];
    const bool is_step = g_str_equal(entry->key->text, "dt");
    if (is_step || g_str_equal(entry->key->text, "duration")) {
      if (!fb_get_section(declaration, "command"))
        return fb_yaml_fail(entry->key, error, "parameter \"%s\" needs a \"command\"", entry->key->text);
      if (!read_time(entry, is_step ? &model->clock.dt : &declaration->study.duration, &model->clock, error))
        return false;
      continue;
    }

    if (!check_parameter_name(entry->key, rows, error) || !read_parameter(declaration, entry, row, error)) return false;
    row->offset = model->params_size;
    model->params_size += row->type == FB_TEXT ? FB_TEXT_SIZE : sizeof(double);
    row++;
  }
  if (!model->clock.unit && (model->clock.dt > 0 || declaration->study.duration > 0)) model->clock.unit = "";
  return true;
}

// Controls.

static const char *read_settings(fb_declaration *declaration, const fb_yaml_node *node, GError **error) {
  if (node->text) return node->text;

  g_autoptr(fb_spec) spec = fb_spec_new(&declaration->study);
  g_autoptr(GString) settings = g_string_new(nullptr);
  for (size_t i = 0; i < node->entry_count; i++) {
    const fb_yaml_node *key = node->entries[i].key;
    const fb_yaml_node *value = node->entries[i].value;
    if (g_str_equal(key->text, "help")) continue;

    fb_param run_setting;
    const bool is_known = fb_spec_setting(spec, key->text, &run_setting, error);
    if (!is_known || !fb_spec_set(spec, key->text, value->text, error)) {
      fb_yaml_locate_error(is_known ? value : key, error);
      return nullptr;
    }
    if (strchr(value->text, '"')) {
      fb_yaml_fail(value, error, "a control's value cannot hold a double quote");
      return nullptr;
    }

    const char *quote = strpbrk(value->text, ", ") ? "\"" : "";
    g_string_append_printf(settings, "%s%s=%s%s%s", settings->len ? ", " : "", key->text, quote, value->text, quote);
  }
  return fb_yaml_retain(declaration->document, g_strdup(settings->str));
}

static bool check_control(const fb_study *study, const fb_yaml_entry *entry, GError **error) {
  g_autoptr(fb_spec) default_spec = fb_spec_new(study);
  g_autoptr(fb_spec) spec = fb_spec_new(study);
  if (!fb_spec_control(spec, entry->key->text, error)) return fb_yaml_locate_error(entry->value, error);
  return !fb_spec_equal(spec, default_spec) ||
         fb_yaml_fail(entry->value, error, "control \"%s\" changes nothing", entry->key->text);
}

bool fb_declare_controls(fb_declaration *declaration, GError **error) {
  fb_study *study = &declaration->study;
  const fb_yaml_node *section = fb_get_section(declaration, "controls");
  if (!section) return true;

  fb_control *controls;
  study->controls = FB_EXTEND_LIST(declaration, study->controls, section, &controls);
  for (size_t i = 0; i < section->entry_count; i++) {
    const fb_yaml_entry *entry = &section->entries[i];
    if (!fb_check_label_name(entry->key, "control", error)) return false;
    if (!FB_CHECK_UNIQUE(entry->key, study->controls, "control", error)) return false;

    controls[i] = (fb_control){.name = entry->key->text,
                               .settings = read_settings(declaration, entry->value, error),
                               .help = fb_yaml_get_text(entry->value, "help", "")};
    if (!controls[i].settings) return false;
  }

  // One control may name another that comes after it.
  for (size_t i = 0; i < section->entry_count; i++)
    if (!check_control(study, &section->entries[i], error)) return false;
  return true;
}
