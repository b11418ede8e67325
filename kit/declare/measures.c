// The sections "measures" and "headline".
#include "kit/declare/sections.h"
#include "kit/formula/in_run.h"
#include "kit/tables/table.h"

constexpr size_t DEFAULT_HEADLINE_COUNT = 4;

static bool read_table_source(fb_declaration *declaration, const fb_yaml_entry *entry, fb_measure_def *def,
                              GError **error) {
  const fb_yaml_node *name = fb_yaml_get(entry->value, "table");
  const fb_table_def *source = FB_FIND(declaration->study.tables, "table", name->text, error);
  if (!source) return fb_yaml_locate_error(name, error);

  g_autoptr(fb_table) table = fb_table_new(source->columns);
  char *const *column = fb_find(table->names, sizeof *column, "column", def->name, error);
  if (!column) return fb_yaml_locate_error(entry->key, error);

  const char *unit = table->units[column - table->names];
  if (def->unit && !g_str_equal(def->unit, unit))
    return fb_yaml_fail(fb_yaml_get(entry->value, "unit"), error,
                        "measure \"%s\" has its column's unit, '%s'; to convert it, write a formula", def->name, unit);

  def->table = source->name;
  def->unit = fb_yaml_retain(declaration->document, g_strdup(unit));
  return true;
}

static bool read_measure(fb_declaration *declaration, const fb_yaml_entry *entry, fb_measure_def *def, GError **error) {
  const fb_study *study = &declaration->study;
  if (!fb_check_formula_name(entry->key, "measure", error)) return false;
  if (!FB_CHECK_UNIQUE(entry->key, study->measures, "measure", error)) return false;

  g_autoptr(fb_spec) spec = fb_spec_new(study);
  if (!FB_CHECK_UNIQUE(entry->key, fb_spec_rows(spec), "parameter", error)) return false;

  const fb_yaml_node *formula = fb_yaml_get_main(entry->value, "formula");
  if (!formula == !fb_yaml_get(entry->value, "table"))
    return fb_yaml_fail(entry->value, error, "measure \"%s\" needs either \"formula\" or \"table\"", entry->key->text);

  *def = (fb_measure_def){.name = entry->key->text,
                          .unit = fb_yaml_get_text(entry->value, "unit", nullptr),
                          .help = fb_yaml_get_text(entry->value, "help", "")};
  if (!formula) return read_table_source(declaration, entry, def, error);

  const fb_formula *parsed = fb_read_formula(declaration, formula, error);
  def->compute = fb_compute_formula;
  def->context = parsed;
  if (parsed && !*def->help) def->help = parsed->text;
  return parsed;
}

static bool read_measures(fb_declaration *declaration, const fb_yaml_node *section, GError **error) {
  fb_study *study = &declaration->study;
  fb_measure_def *declared;
  fb_measure_def *measures = FB_EXTEND_LIST(declaration, study->measures, section, &declared);
  study->measures = measures;
  for (size_t i = 0; i < section->entry_count; i++)
    if (!read_measure(declaration, &section->entries[i], &declared[i], error)) return false;

  size_t failed_index;
  if (fb_prepare_measures(study, measures, &failed_index, error)) return true;

  const fb_yaml_node *failed = section->entries[measures + failed_index - declared].value;
  return fb_yaml_locate_error(fb_yaml_get_main(failed, "formula"), error);
}

static bool read_headline(fb_declaration *declaration, const fb_yaml_node *node, GError **error) {
  declaration->study.headline = fb_join_items(declaration, node);
  g_auto(GStrv) names = fb_split(declaration->study.headline, ',');
  for (char **name = names; *name; name++)
    if (!FB_FIND(declaration->study.measures, "measure", *name, error)) return fb_yaml_locate_error(node, error);
  return true;
}

static const char *create_default_headline(fb_declaration *declaration) {
  const fb_measure_def *measures = declaration->study.measures;
  GString *names = g_string_new(nullptr);
  for (size_t i = 0; measures && measures[i].name && i < DEFAULT_HEADLINE_COUNT; i++)
    g_string_append_printf(names, "%s%s", i ? ", " : "", measures[i].name);
  return fb_yaml_retain(declaration->document, g_string_free(names, FALSE));
}

bool fb_declare_measures(fb_declaration *declaration, GError **error) {
  const fb_yaml_node *section = fb_get_section(declaration, "measures");
  if (section && !read_measures(declaration, section, error)) return false;

  const fb_yaml_node *headline = fb_get_section(declaration, "headline");
  if (!declaration->study.base) declaration->study.headline = create_default_headline(declaration);
  return !headline || read_headline(declaration, headline, error);
}
