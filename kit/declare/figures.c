// The section "figures".
#include "kit/declare/plots.h"

constexpr int ROW_HEIGHT = 300;
constexpr int MAP_HEIGHT = 440;

// A figure's own keys, as against those of its plot.
static const char *const figure_keys[] = {"panels", "help", "with", "height", "picture", nullptr};

static bool check_panels_stand_alone(const fb_yaml_node *node, GError **error) {
  for (size_t i = 0; i < node->entry_count; i++) {
    const fb_yaml_node *key = node->entries[i].key;
    if (!g_strv_contains(figure_keys, key->text))
      return fb_yaml_fail(key, error, "beside \"panels\", \"%s\" belongs in each panel", key->text);
  }
  return true;
}

static const char *describe_plot(fb_declaration *declaration, const fb_plot_def *plot) {
  static const char *const prefixes[] = {
      [FB_PLOT_CURVES] = "", [FB_PLOT_HISTOGRAM] = "a histogram of ", [FB_PLOT_MAP] = "a map of "};
  char *help =
      plot->title ? g_strdup(plot->title) : g_strconcat(prefixes[plot->kind], plot->layers->value->text, nullptr);
  fb_strip_markup(help);
  return fb_yaml_retain(declaration->document, help);
}

static int choose_height(const fb_formula_figure_def *figure) {
  int row_count = 1;
  for (size_t i = 0; i < figure->plot_count; i++) row_count = MAX(row_count, figure->plots[i].row + 1);

  if (row_count > 1) return row_count * ROW_HEIGHT;
  const bool is_one_map = figure->plot_count == 1 && figure->plots->kind == FB_PLOT_MAP && !*figure->plots->controls;
  return is_one_map ? MAP_HEIGHT : FB_FIGURE_HEIGHT;
}

static bool read_figure(fb_declaration *declaration, const fb_yaml_node *node, fb_figure_def *def, GError **error) {
  const fb_yaml_node *panels = fb_yaml_get(node, "panels");
  if (panels && !check_panels_stand_alone(node, error)) return false;

  const size_t count = panels ? panels->entry_count : 1;
  fb_plot_def *plots = fb_yaml_allocate(declaration->document, count, sizeof *plots);
  for (size_t i = 0; i < count; i++) {
    const fb_yaml_node *plot = panels ? panels->entries[i].value : node;
    for (const char *const *key = figure_keys; panels && *key; key++)
      if (fb_yaml_get(plot, *key))
        return fb_yaml_fail(fb_yaml_get(plot, *key), error, "\"%s\" belongs to the figure, not to a panel", *key);
    if (!fb_read_plot(declaration, plot, &plots[i], error)) return false;
  }

  fb_formula_figure_def *figure = fb_yaml_allocate(declaration->document, 1, sizeof *figure);
  *figure = (fb_formula_figure_def){.plots = plots, .plot_count = count};
  def->draw = fb_draw_formula_figure;
  def->context = figure;
  def->help = fb_yaml_get_text(node, "help", describe_plot(declaration, plots));
  def->height = (int)fb_yaml_get_number(node, "height", choose_height(figure));
  def->picture = fb_yaml_get_number(node, "picture", 0) != 0;
  def->with = fb_yaml_get_text(node, "with", nullptr);

  g_autoptr(fb_spec) spec = fb_spec_new(&declaration->study);
  return fb_spec_choose(spec, def->with, error) || fb_yaml_locate_error(fb_yaml_get(node, "with"), error);
}

bool fb_declare_figures(fb_declaration *declaration, GError **error) {
  fb_study *study = &declaration->study;
  const fb_yaml_node *section = fb_get_section(declaration, "figures");
  if (!section) return true;

  fb_figure_def *figures;
  study->figures = FB_EXTEND_LIST(declaration, study->figures, section, &figures);
  for (size_t i = 0; i < section->entry_count; i++) {
    const fb_yaml_entry *entry = &section->entries[i];
    if (!fb_check_label_name(entry->key, "figure", error)) return false;
    if (!FB_CHECK_UNIQUE(entry->key, study->figures, "figure", error)) return false;

    figures[i].name = entry->key->text;
    if (!read_figure(declaration, entry->value, &figures[i], error)) return false;
  }
  return true;
}
