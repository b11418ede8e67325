#include "kit/declare/plots.h"

#include "kit/declare/quantities.h"
#include "kit/declare/rewrite.h"
#include "kit/tables/table.h"

typedef struct {
  fb_declaration *declaration;
  const fb_yaml_node *node;
  fb_plot_def *def;
  GError **error;
} plot_reader;

static const char *read_label(const plot_reader *reader, const fb_yaml_node *node, const char *key) {
  const char *text = fb_yaml_get_text(node, key, nullptr);
  return text ? fb_yaml_retain(reader->declaration->document, fb_convert_label_tags(text)) : nullptr;
}

static fb_values read_numbers(const plot_reader *reader, const fb_yaml_node *list) {
  const size_t count = fb_yaml_count_entries(list);
  double *numbers = fb_yaml_allocate(reader->declaration->document, count, sizeof *numbers);
  for (size_t i = 0; i < count; i++) numbers[i] = fb_yaml_get_entry(list, i).value->number;
  return (fb_values){.at = numbers, .count = count};
}

static bool read_axis(const plot_reader *reader, const char *key, fb_axis_def *def) {
  const fb_yaml_node *node = fb_yaml_get(reader->node, key);
  *def = (fb_axis_def){.axis = {.label = read_label(reader, node, "label"),
                                .log = fb_yaml_get_number(node, "log", 0) != 0,
                                .zero = fb_yaml_get_number(node, "zero", 0) != 0,
                                .ticks = read_numbers(reader, fb_yaml_get(node, "ticks"))},
                       .unit = fb_yaml_get_text(node, "unit", nullptr),
                       .has_log = fb_yaml_get(node, "log")};

  const fb_yaml_node *range = fb_yaml_get(node, "range");
  if (!range) return true;

  const fb_values ends = read_numbers(reader, range);
  if (ends.count != 2 || ends.at[0] == ends.at[1] || (def->axis.log && !(fb_least(ends) > 0)))
    return fb_yaml_fail(range, reader->error, "\"range\" is two different numbers%s",
                        def->axis.log ? ", above zero on a log axis" : "");
  def->axis.from = ends.at[0];
  def->axis.to = ends.at[1];
  return true;
}

static bool read_controls(const plot_reader *reader) {
  const fb_yaml_node *list = fb_yaml_get(reader->node, "control");
  const size_t count = fb_yaml_count_entries(list);
  const char **controls = (const char **)fb_yaml_allocate(reader->declaration->document, count + 1, sizeof *controls);
  reader->def->controls = controls;

  for (size_t i = 0; i < count; i++) {
    const fb_yaml_node *control = fb_yaml_get_entry(list, i).value;
    g_autoptr(fb_spec) spec = fb_spec_new(&reader->declaration->study);
    if (!fb_spec_choose(spec, control->text, reader->error)) return fb_yaml_locate_error(control, reader->error);
    controls[i] = control->text;
  }
  return true;
}

// Coordinates.

static size_t count_swept_ranges(const fb_formula_outline *outline) {
  size_t count = 0;
  for (size_t i = 0; i < outline->axis_count; i++) count += !g_str_equal(outline->axis_names[i], "seed");
  return count;
}

static const char *find_range_name(const fb_formula_outline *outline, const char *text) {
  const char *dot = strrchr(text, '.'); // `by runs.noise` makes a range named noise
  for (size_t i = 0; !outline->has_rows && i < outline->axis_count; i++)
    if (fb_same_name(dot && !strpbrk(text, "( /*+^") ? dot + 1 : text, outline->axis_names[i]))
      return outline->axis_names[i];
  return nullptr;
}

// The time of a series, or a column of a table. The caller frees the result.
static char *get_default_coordinate(const fb_study *study, const fb_formula_outline *outline, size_t column) {
  if (!outline->table) return g_strdup("series.t");

  g_autoptr(fb_table) table = fb_table_new(FB_FIND(study->tables, "table", outline->table, nullptr)->columns);
  return g_strdup_printf("%s.%s", outline->table, g_strdelimit(table->names[MIN(column, table->width - 1)], " ", '_'));
}

// A name with no brackets is taken from the same runs as the value that is plotted against it.
static bool read_coordinate(const plot_reader *reader, const fb_declared_quantity *quantity, const fb_yaml_node *node,
                            size_t default_column, fb_coordinate_def *coordinate) {
  fb_declaration *declaration = reader->declaration;
  const fb_study *study = &declaration->study;
  coordinate->range = node ? find_range_name(&quantity->outline, node->text) : nullptr;
  if (coordinate->range || (!node && !quantity->outline.has_rows)) return true;

  fb_formula_outline outline;
  g_autofree char *text =
      node ? g_strdup(node->text) : get_default_coordinate(study, &quantity->outline, default_column);
  const fb_yaml_node *location = node ? node : quantity->node;
  const fb_formula *written = fb_read_derived_formula(declaration, location, text, &outline, reader->error);
  if (!written) return false;

  const fb_term *source = fb_find_bracketed_name(quantity->formula);
  const bool inherits = source && !fb_find_total_reduction(written);
  g_autofree char *inherited = inherits ? fb_insert_choices(study, written, source->choices, true) : nullptr;
  coordinate->formula =
      inherits ? fb_read_derived_formula(declaration, location, inherited, &outline, reader->error) : written;
  coordinate->name = fb_yaml_retain(declaration->document, fb_derive_label(written, true));
  if (!coordinate->formula) return false;

  if (!outline.has_rows && !outline.axis_count)
    return fb_yaml_fail(location, reader->error, "%s is one number, and no range of %s", text, quantity->written->text);
  return true;
}

// Layers.

static bool check_shape(const plot_reader *reader, const fb_declared_quantity *quantity, size_t index) {
  const fb_formula_outline *outline = &quantity->outline;
  const char *text = quantity->written->text;
  const bool is_list = outline->has_rows || outline->axis_count;
  if (!is_list && (index == 0 || reader->def->kind != FB_PLOT_CURVES))
    return fb_yaml_fail(quantity->node, reader->error,
                        "%s is one number; give it a range, in its brackets or with \"vary\" or \"seeds\"", text);

  const size_t range_count = count_swept_ranges(outline);
  if (reader->def->kind == FB_PLOT_MAP && range_count != (outline->has_rows ? 0 : 2))
    return fb_yaml_fail(quantity->node, reader->error,
                        "a map needs two ranges besides the seeds, or a table's columns and no range; %s has %zu", text,
                        range_count);
  return true;
}

static fb_curve_style read_style(const plot_reader *reader, const fb_yaml_node *item) {
  static const char *const styles[] = {[FB_STYLE_AUTO] = "auto",
                                       [FB_STYLE_LINE] = "line",
                                       [FB_STYLE_POINTS] = "points",
                                       [FB_STYLE_BARS] = "bars",
                                       nullptr};
  const char *name = fb_yaml_get_text(item, "style", fb_yaml_get_text(reader->node, "style", "auto"));
  return (fb_curve_style)(FB_FIND(styles, "style", name, nullptr) - styles);
}

static bool read_layer(const plot_reader *reader, const fb_yaml_node *item, const fb_declared_quantity *quantity,
                       fb_layer_def *layer) {
  const fb_formula_outline *outline = &quantity->outline;
  const fb_table_def *table =
      outline->table ? FB_FIND(reader->declaration->study.tables, "table", outline->table, nullptr) : nullptr;
  *layer =
      (fb_layer_def){.value = quantity->formula,
                     .name = fb_yaml_retain(reader->declaration->document, fb_derive_label(quantity->written, true)),
                     .style = read_style(reader, item),
                     .statistic = quantity->statistic,
                     .is_data = table && table->csv};
  if (reader->def->kind == FB_PLOT_HISTOGRAM || (!outline->has_rows && !outline->axis_count)) return true;

  const fb_yaml_node *x = fb_yaml_get(fb_yaml_get(item, "x") ? item : reader->node, "x");
  if (!read_coordinate(reader, quantity, x, 0, &layer->x)) return false;
  return reader->def->kind != FB_PLOT_MAP ||
         read_coordinate(reader, quantity, fb_yaml_get(reader->node, "y"), 1, &layer->y);
}

static bool read_layers(const plot_reader *reader, const fb_yaml_node *items) {
  fb_yaml_document *document = reader->declaration->document;
  const size_t count = fb_yaml_count_entries(items);
  fb_declared_quantity *quantities = fb_yaml_allocate(document, count, sizeof *quantities);
  fb_layer_def *layers = fb_yaml_allocate(document, count, sizeof *layers);
  reader->def->layers = layers;
  reader->def->layer_count = count;

  for (size_t i = 0; i < count; i++) {
    const fb_yaml_node *item = fb_yaml_get_entry(items, i).value;
    if (!fb_read_quantity(reader->declaration, reader->node, item, &quantities[i], reader->error)) return false;
    if (!check_shape(reader, &quantities[i], i) || !read_layer(reader, item, &quantities[i], &layers[i])) return false;
  }

  const char **labels = fb_create_distinct_labels(reader->declaration, quantities, count, true);
  for (size_t i = 0; i < count; i++)
    if ((count > 1 && !quantities[i].written->value->constant) || quantities[i].label) layers[i].label = labels[i];
  return true;
}

static bool check_keys_of_kind(const plot_reader *reader) {
  static const struct {
    const char *description, *foreign_keys;
  } kinds[] = {[FB_PLOT_CURVES] = {"a plot of \"y\"", "bins, density, contours, z_axis"},
               [FB_PLOT_HISTOGRAM] = {"a histogram", "x, y, z, error, style, contours, z_axis"},
               [FB_PLOT_MAP] = {"a map of \"z\"", "bins, density, error, style"}};
  const fb_plot_kind kind = reader->def->kind;
  g_auto(GStrv) keys = fb_split(kinds[kind].foreign_keys, ',');
  for (char **key = keys; *key; key++) {
    const fb_yaml_node *node = fb_yaml_get(reader->node, *key);
    if (node) return fb_yaml_fail(node, reader->error, "%s takes no \"%s\"", kinds[kind].description, *key);
  }

  const fb_yaml_node *y = fb_yaml_get(reader->node, "y");
  return kind != FB_PLOT_MAP || !y || y->text || fb_yaml_fail(y, reader->error, "a map's \"y\" is one formula");
}

bool fb_read_plot(fb_declaration *declaration, const fb_yaml_node *node, fb_plot_def *def, GError **error) {
  static const char *const value_keys[] = {
      [FB_PLOT_CURVES] = "y", [FB_PLOT_HISTOGRAM] = "histogram", [FB_PLOT_MAP] = "z"};
  const plot_reader reader = {.declaration = declaration, .node = node, .def = def, .error = error};
  *def = (fb_plot_def){.kind = fb_yaml_get(node, "z") ? FB_PLOT_MAP : FB_PLOT_CURVES,
                       .title = read_label(&reader, node, "title"),
                       .row = (int)fb_yaml_get_number(node, "row", 1) - 1,
                       .bins = {.count = (int)fb_yaml_get_number(node, "bins", 0),
                                .density = fb_yaml_get_number(node, "density", 0) != 0},
                       .contours = read_numbers(&reader, fb_yaml_get(node, "contours"))};
  if (fb_yaml_get(node, "histogram")) def->kind = FB_PLOT_HISTOGRAM;

  const fb_yaml_node *values = fb_yaml_get(node, value_keys[def->kind]);
  if (!values) return fb_yaml_fail(node, error, "a plot needs \"y\", \"z\" or \"histogram\"");
  return check_keys_of_kind(&reader) && read_layers(&reader, values) && read_controls(&reader) &&
         read_axis(&reader, "x_axis", &def->x_axis) && read_axis(&reader, "y_axis", &def->y_axis) &&
         read_axis(&reader, "z_axis", &def->z_axis);
}
