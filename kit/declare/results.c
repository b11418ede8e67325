// The section "results".
#include "kit/declare/quantities.h"
#include "kit/plot/result_table.h"

constexpr int DEFAULT_DIGITS = 3;

static bool read_result(fb_declaration *declaration, const fb_yaml_node *node, fb_result_def *def, GError **error) {
  const fb_yaml_node *items = fb_yaml_get(node, "columns");
  const size_t count = fb_yaml_count_entries(items);
  fb_declared_quantity *quantities = fb_yaml_allocate(declaration->document, count, sizeof *quantities);
  for (size_t i = 0; i < count; i++) {
    if (!fb_read_quantity(declaration, node, fb_yaml_get_entry(items, i).value, &quantities[i], error)) return false;
    if (quantities[i].outline.has_rows)
      return fb_yaml_fail(quantities[i].node, error, "a cell is one number, but %s has a value for each row; reduce it",
                          quantities[i].written->text);
  }

  const char **labels = fb_create_distinct_labels(declaration, quantities, count, false);
  const double digits = fb_yaml_get_number(node, "digits", DEFAULT_DIGITS);
  fb_result_column_def *columns = fb_yaml_allocate(declaration->document, count, sizeof *columns);
  for (size_t i = 0; i < count; i++) {
    const fb_yaml_node *item = fb_yaml_get_entry(items, i).value;
    columns[i] = (fb_result_column_def){.formula = quantities[i].formula,
                                        .label = labels[i],
                                        .unit = fb_yaml_get_text(item, "unit", nullptr),
                                        .digits = (int)fb_yaml_get_number(item, "digits", digits),
                                        .statistic = quantities[i].statistic};
  }

  def->columns = columns;
  def->column_count = count;
  return true;
}

bool fb_declare_results(fb_declaration *declaration, GError **error) {
  fb_study *study = &declaration->study;
  const fb_yaml_node *section = fb_get_section(declaration, "results");
  if (!section) return true;

  fb_result_def *results;
  study->results = FB_EXTEND_LIST(declaration, study->results, section, &results);
  for (size_t i = 0; i < section->entry_count; i++) {
    const fb_yaml_entry *entry = &section->entries[i];
    if (!fb_check_label_name(entry->key, "results table", error)) return false;
    if (!FB_CHECK_UNIQUE(entry->key, study->results, "results table", error)) return false;

    results[i] = (fb_result_def){.name = entry->key->text, .help = fb_yaml_get_text(entry->value, "help", "")};
    if (!read_result(declaration, entry->value, &results[i], error)) return false;
  }
  return true;
}
