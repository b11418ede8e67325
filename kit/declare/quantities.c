#include "kit/declare/quantities.h"

#include "kit/declare/rewrite.h"
#include "kit/plot/names.h"

const char *fb_get_varied_choices(fb_declaration *declaration, const fb_yaml_node *owner) {
  const char *varied = fb_join_items(declaration, fb_yaml_get(owner, "vary"));
  const fb_yaml_node *seeds = fb_yaml_get(owner, "seeds");
  if (!seeds) return varied;

  return fb_yaml_retain(declaration->document,
                        g_strdup_printf("%s%sseeds=%s%s", varied, *varied ? ", " : "",
                                        seeds->type == FB_YAML_NUMBER ? "1.." : "", seeds->text));
}

static bool check_varied_choices(const fb_declaration *declaration, const fb_yaml_node *owner, const char *choices,
                                 GError **error) {
  g_autoptr(fb_spec) spec = fb_spec_new(&declaration->study);
  fb_grid grid;
  if (fb_grid_choose(&grid, spec, choices, error)) return true;

  const fb_yaml_node *vary = fb_yaml_get(owner, "vary");
  return fb_yaml_locate_error(vary ? vary : fb_yaml_get(owner, "seeds"), error);
}

const fb_formula *fb_read_derived_formula(fb_declaration *declaration, const fb_yaml_node *node, const char *text,
                                          fb_formula_outline *outline, GError **error) {
  fb_yaml_node derived = *node;
  derived.text = text;
  const fb_formula *formula = fb_read_formula(declaration, &derived, error);
  if (!formula || fb_outline_formula(&declaration->study, formula, outline, error)) return formula;

  fb_yaml_locate_error(node, error);
  return nullptr;
}

// "error" is the name of a statistic, or else a formula.
static bool read_error(fb_declaration *declaration, const fb_yaml_node *node, fb_declared_quantity *quantity,
                       GError **error) {
  static const char *const statistics[] = {
      [FB_ERROR_SEM] = "sem", [FB_ERROR_SD] = "sd", [FB_ERROR_CI95] = "ci95", [FB_ERROR_NONE] = "none", nullptr};
  const char *const *statistic = FB_FIND(statistics, "", node->text, nullptr);
  if (statistic) {
    quantity->statistic = (fb_error_statistic)(statistic - statistics);
    return true;
  }

  const fb_formula *margin = fb_read_formula(declaration, node, error);
  if (!margin) return false;
  if (quantity->written->margin)
    return fb_yaml_fail(node, error, "the formula has a ± already, so it takes no \"error\"");

  g_autofree char *text = g_strdup_printf("%s ± %s", quantity->written->text, margin->text);
  quantity->formula = fb_read_derived_formula(declaration, node, text, &quantity->outline, error);
  return quantity->formula;
}

bool fb_read_quantity(fb_declaration *declaration, const fb_yaml_node *owner, const fb_yaml_node *item,
                      fb_declared_quantity *quantity, GError **error) {
  const fb_yaml_node *node = fb_yaml_get_main(item, "formula");
  *quantity = (fb_declared_quantity){.node = node, .label = fb_yaml_get_text(item, "label", nullptr)};
  quantity->formula = quantity->written =
      fb_read_derived_formula(declaration, node, node->text, &quantity->outline, error);
  if (!quantity->formula) return false;

  const fb_yaml_node *error_node = fb_yaml_get(fb_yaml_get(item, "error") ? item : owner, "error");
  if (error_node && !read_error(declaration, error_node, quantity, error)) return false;

  const char *choices = fb_get_varied_choices(declaration, owner);
  if (!*choices) return true;
  if (!check_varied_choices(declaration, owner, choices, error)) return false;

  const fb_term *reduction = fb_find_total_reduction(quantity->formula);
  if (reduction)
    return fb_yaml_fail(node, error,
                        "%.*s would reduce all the varied runs to one number; for a value in each run, declare it as "
                        "a measure, or end it with 'over rows' or 'over t'",
                        FB_TERM_TEXT(reduction));

  g_autofree char *text = fb_insert_choices(&declaration->study, quantity->formula, choices, false);
  quantity->formula = fb_read_derived_formula(declaration, node, text, &quantity->outline, error);
  return quantity->formula;
}

// What sets a formula apart from another with the same label: the choices in its brackets, or else its table.
static char *describe_source(const fb_declaration *declaration, const fb_declared_quantity *quantity,
                             const fb_declared_quantity *other) {
  const char *table = quantity->outline.table;
  if (table && g_strcmp0(table, other->outline.table) != 0) return g_strdelimit(g_strdup(table), "_", ' ');

  const fb_term *name = fb_find_bracketed_name(quantity->written);
  g_autoptr(fb_spec) spec = fb_spec_new(&declaration->study);
  g_autofree char *choices = name ? fb_get_fixed_choices(spec, name->choices) : nullptr;
  return choices && *choices ? fb_format_choices(choices) : g_strdup("default");
}

const char **fb_create_distinct_labels(fb_declaration *declaration, const fb_declared_quantity *quantities,
                                       size_t count, bool use_markup) {
  fb_yaml_document *document = declaration->document;
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  for (size_t i = 0; i < count; i++) g_ptr_array_add(names, fb_derive_label(quantities[i].written, use_markup));

  // A plot's axis names it then, so the key need not.
  bool is_one_quantity = true;
  for (size_t i = 1; i < count; i++)
    if (!quantities[i].written->value->constant && !g_str_equal(names->pdata[i], names->pdata[0]))
      is_one_quantity = false;

  const char **labels = (const char **)fb_yaml_allocate(document, count, sizeof *labels);
  for (size_t i = 0; i < count; i++) {
    const char *name = names->pdata[i];
    size_t namesake = 0;
    while (namesake < count && (namesake == i || !g_str_equal(names->pdata[namesake], name))) namesake++;

    g_autofree char *source =
        namesake < count ? describe_source(declaration, &quantities[i], &quantities[namesake]) : nullptr;
    const char *given = quantities[i].label;
    if (given) labels[i] = use_markup ? fb_yaml_retain(document, fb_convert_label_tags(given)) : given;
    else if (source && use_markup && is_one_quantity) labels[i] = fb_yaml_retain(document, g_steal_pointer(&source));
    else labels[i] = fb_yaml_retain(document, g_strconcat(name, source ? ", " : nullptr, source, nullptr));
  }
  return labels;
}
