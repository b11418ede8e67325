// Evaluates a figure's formulas, and sets up its panels and their axes.
#include "kit/formula/in_run.h"
#include "kit/plot/formula_panel.h"
#include "kit/plot/names.h"
#include "kit/query/ask.h"

constexpr size_t MAX_TICKS_AT_VALUES = 9;
constexpr double MIN_LOG_RATIO = 8; // between the ends of a range that gets a log axis unasked

enum { X, Y, Z, AXIS_COUNT };

typedef struct {
  fb_run *run;
  const fb_plot_def *def;
  const char *units[AXIS_COUNT]; // NULL until the first formula gives one
} plot_builder;

static int get_value_axis(fb_plot_kind kind) {
  static const int axes[] = {[FB_PLOT_CURVES] = Y, [FB_PLOT_HISTOGRAM] = X, [FB_PLOT_MAP] = Z};
  return axes[kind];
}

static size_t find_range(const fb_shape *shape, const char *name, size_t taken) {
  for (size_t axis = 0; axis < shape->axis_count; axis++)
    if (name ? fb_same_name(name, shape->axes[axis]->name) : fb_is_group_axis(shape, axis, taken)) return axis;
  return fb_find_seed_axis(shape);
}

static bool varies_along(const fb_shape *shape, const double *values, size_t axis) {
  for (size_t step = 1; step < shape->axes[axis]->count; step++)
    if (values[step * fb_shape_stride(shape, axis)] != values[0]) return true;
  return false;
}

// The range that a curve follows when a formula gives its x.
static size_t find_varying_range(const fb_shape *shape, const double *x) {
  for (size_t axis = 0; axis < shape->axis_count; axis++)
    if (fb_is_group_axis(shape, axis, FB_NO_AXIS) && varies_along(shape, x, axis)) return axis;
  return find_range(shape, nullptr, FB_NO_AXIS);
}

static const double *spread_coordinate(plot_builder *builder, const fb_layer_data *layer, const fb_formula *formula,
                                       const fb_formula_result *result, int axis) {
  const fb_shape *shape = &layer->value->value.shape;
  const fb_quantity *coordinate = &fb_convert_result(builder->run, result, &builder->units[axis], formula->text)->value;
  const char *reason;
  if (!fb_shape_covers(shape, &coordinate->shape, &reason))
    fb_fail(builder->run, "%s and %s %s", formula->text, layer->def->value->text, reason);
  return fb_keep(builder->run, fb_shape_spread(shape, &coordinate->shape, coordinate->values), g_free);
}

// A range's values as a coordinate, where the axis has another unit than they have; otherwise NULL.
static const double *convert_range(plot_builder *builder, const fb_shape *shape, size_t range_index, int axis) {
  if (range_index == FB_NO_AXIS) return nullptr;

  const fb_list_axis *range = shape->axes[range_index];
  if (!builder->units[axis]) builder->units[axis] = range->unit;
  if (g_str_equal(builder->units[axis], range->unit)) return nullptr;

  fb_conversion conversion;
  if (!fb_units_convert(range->unit, builder->units[axis], &conversion))
    fb_fail(builder->run, "%s is in '%s', which does not convert to '%s'", range->name, range->unit,
            builder->units[axis]);

  double *values = fb_alloc(builder->run, fb_shape_runs(shape), sizeof *values);
  for (size_t i = 0; i < fb_shape_runs(shape); i++)
    values[i] = fb_converted(conversion, range->values[fb_shape_step(shape, i, range_index)]);
  return values;
}

// `results` are those of the layer's value, x and y, less the formulas that it lacks. Returns how many it has.
static size_t resolve_layer(plot_builder *builder, fb_layer_data *layer, const fb_formula_result *results) {
  const fb_layer_def *def = layer->def;
  const fb_plot_kind kind = builder->def->kind;
  size_t count = 0;
  layer->value =
      fb_convert_result(builder->run, &results[count++], &builder->units[get_value_axis(kind)], def->value->text);
  if (def->x.formula) layer->x = spread_coordinate(builder, layer, def->x.formula, &results[count++], X);
  if (def->y.formula) layer->y = spread_coordinate(builder, layer, def->y.formula, &results[count++], Y);

  const fb_shape *shape = &layer->value->value.shape;
  layer->x_range = layer->y_range = FB_NO_AXIS;
  if (shape->rows || kind == FB_PLOT_HISTOGRAM) return count;

  const size_t named_y = def->y.range ? find_range(shape, def->y.range, FB_NO_AXIS) : FB_NO_AXIS;
  layer->x_range = layer->x ? find_varying_range(shape, layer->x) : find_range(shape, def->x.range, named_y);
  if (!layer->x) layer->x = convert_range(builder, shape, layer->x_range, X);
  if (kind != FB_PLOT_MAP) return count;

  layer->y_range = find_range(shape, def->y.range, layer->x_range);
  if (!layer->y) layer->y = convert_range(builder, shape, layer->y_range, Y);
  return count;
}

static void evaluate_layers(plot_builder *builder, fb_run *run, fb_layer_data *layers) {
  const fb_plot_def *def = builder->def;
  const fb_formula **formulas = (const fb_formula **)fb_alloc(run, AXIS_COUNT * def->layer_count, sizeof *formulas);
  size_t count = 0;
  for (size_t i = 0; i < def->layer_count; i++) {
    formulas[count++] = def->layers[i].value;
    if (def->layers[i].x.formula) formulas[count++] = def->layers[i].x.formula;
    if (def->layers[i].y.formula) formulas[count++] = def->layers[i].y.formula;
  }

  const fb_formula_result *results = fb_evaluate_in_run(run, formulas, count);
  for (size_t i = 0; i < def->layer_count; i++) {
    layers[i] = (fb_layer_data){.def = &def->layers[i], .index = i, .label = def->layers[i].label};
    results += resolve_layer(builder, &layers[i], results);
  }
}

// Axes.

// Whether its values are more evenly spaced on a log axis than on a linear one, as 1, 3, 10, 30 are.
static bool is_geometric(const fb_list_axis *range) {
  const fb_values values = {.at = range->values, .count = range->count};
  if (range->count < 3 || !(fb_least(values) > 0) || fb_most(values) / fb_least(values) < MIN_LOG_RATIO) return false;

  double max_difference = 0;
  double max_ratio = 0;
  for (size_t i = 1; i < range->count; i++) {
    max_difference = fmax(max_difference, fabs(values.at[i] - values.at[i - 1]));
    max_ratio = fmax(max_ratio, fabs(log(values.at[i] / values.at[i - 1])));
  }
  return max_ratio / log(fb_most(values) / fb_least(values)) < max_difference / (fb_most(values) - fb_least(values));
}

// Whether each value is short enough to be a tick's label.
static bool are_multiples(const fb_list_axis *range, double grain) {
  for (size_t i = 0; i < range->count; i++)
    if (!(fabs(remainder(range->values[i], grain)) < 1e-9 * grain)) return false;
  return true;
}

static void fit_axis_to_range(fb_run *run, const fb_axis_def *def, const fb_list_axis *range, bool has_cells,
                              fb_axis *axis) {
  if (range->labels) {
    GString *names = g_string_new(nullptr);
    for (size_t i = 0; i < range->count; i++)
      g_string_append_printf(names, "%s%s", i ? "|" : "", fb_format_axis_value(run, range, i));
    axis->names = fb_keep(run, g_string_free(names, FALSE), g_free);
    axis->from = -0.5;
    axis->to = (double)range->count - 0.5;
    return;
  }

  if (!range->count) return;
  if (!def->has_log) axis->log = is_geometric(range) && (axis->from == axis->to || axis->from > 0) && !axis->zero;
  const bool is_in_own_unit = !def->unit || g_str_equal(def->unit, range->unit);
  const bool is_fitted = axis->from == axis->to && !axis->zero && !axis->ticks.count;
  const double grain =
      has_cells ? pow(10, floor(log10(fabs(range->values[range->count - 1] - range->values[0]))) - 2) : 1;
  if (is_in_own_unit && is_fitted && range->count <= MAX_TICKS_AT_VALUES && are_multiples(range, grain))
    axis->ticks = (fb_values){.at = range->values, .count = range->count};
}

static fb_axis create_axis(const plot_builder *builder, const fb_axis_def *def, const char *name, const char *unit) {
  fb_axis axis = def->axis;
  axis.label = fb_keep(builder->run, fb_format_heading(axis.label ? axis.label : name, unit), g_free);
  return axis;
}

static fb_axis create_coordinate_axis(const plot_builder *builder, const fb_layer_data *layer, int index) {
  const fb_axis_def *def = index == X ? &builder->def->x_axis : &builder->def->y_axis;
  const fb_coordinate_def *coordinate = index == X ? &layer->def->x : &layer->def->y;
  if (coordinate->formula) return create_axis(builder, def, coordinate->name, builder->units[index]);

  const fb_list_axis *range = layer->value->value.shape.axes[index == X ? layer->x_range : layer->y_range];
  const char *name = fb_keep(builder->run, fb_format_name(range->name, true), g_free);
  fb_axis axis = create_axis(builder, def, name, builder->units[index]);
  fit_axis_to_range(builder->run, def, range, builder->def->kind == FB_PLOT_MAP, &axis);
  return axis;
}

// The distinct names of the layers, less those that are only a horizontal line.
static const char *join_value_names(const plot_builder *builder, const fb_layer_data *layers) {
  const char *joined = layers[0].def->name;
  for (size_t i = 1; i < builder->def->layer_count; i++) {
    bool is_new = fb_shape_is_list(&layers[i].value->value.shape);
    for (size_t earlier = 0; earlier < i; earlier++)
      is_new = is_new && !g_str_equal(layers[earlier].def->name, layers[i].def->name);
    if (is_new) joined = fb_format(builder->run, "%s, %s", joined, layers[i].def->name);
  }
  return joined;
}

static fb_panel_options create_panel_options(const plot_builder *builder, const fb_layer_data *layers) {
  const fb_plot_def *def = builder->def;
  const char *name = join_value_names(builder, layers);
  const char *unit = builder->units[get_value_axis(def->kind)];
  fb_panel_options options = {.title = def->title, .row = def->row};

  if (def->kind == FB_PLOT_HISTOGRAM) {
    const char *inverse = *unit ? fb_format(builder->run, "per %s", unit) : "";
    options.x = create_axis(builder, &def->x_axis, name, unit);
    options.y = def->bins.density ? create_axis(builder, &def->y_axis, "probability density", inverse)
                                  : create_axis(builder, &def->y_axis, "count", "");
    return options;
  }

  options.x = create_coordinate_axis(builder, layers, X);
  if (def->kind == FB_PLOT_CURVES) {
    options.y = create_axis(builder, &def->y_axis, name, unit);
    return options;
  }

  const fb_quantity *z = &layers->value->value;
  const fb_values values = {.at = z->values, .count = z->count};
  options.y = create_coordinate_axis(builder, layers, Y);
  options.z = create_axis(builder, &def->z_axis, name, unit);
  options.z.many_hues = !(fb_least(values) < 0 && fb_most(values) > 0);
  return options;
}

// Controls.

static const char *append_setting(fb_run *run, const char *list, const char *name, const char *value,
                                  const char *unit) {
  const char *setting = fb_keep(run, fb_format_setting(name, value, unit), g_free);
  return *list ? fb_format(run, "%s, %s", list, setting) : setting;
}

// What `run` has in place of the other's values: "noise = 0.3".
static const char *describe_difference(fb_run *run, fb_run *other) {
  const fb_spec *spec = fb_spec_of(run);
  const char *list = "";
  FB_EACH(row, fb_spec_rows(spec))
    if (fb_param_differs(row, fb_params(run), fb_params(other)))
      list = append_setting(run, list, row->name, fb_param_typed(row, spec->params).text, row->unit);

  static const char *const run_settings[] = {"seed", "dt", "duration"};
  for (size_t i = 0; i < FB_COUNT(run_settings); i++) {
    fb_param spare;
    const fb_param *row = fb_spec_setting(spec, run_settings[i], &spare, nullptr);
    if (!row) continue;

    const double value = fb_spec_value(spec, row->name);
    if (!*list && value != fb_spec_value(fb_spec_of(other), row->name))
      list = append_setting(run, list, row->name, fb_exact(value).text, row->unit);
  }
  return *list ? list : "default";
}

static void draw_panel(fb_panel *panel, const fb_panel_data *data) {
  switch (data->def->kind) {
  case FB_PLOT_CURVES: fb_draw_curves(panel, data); break;
  case FB_PLOT_HISTOGRAM: fb_draw_histograms(panel, data); break;
  case FB_PLOT_MAP: fb_draw_map(panel, data); break;
  }
}

// One curve shares its panel with its controls. Otherwise each control has a panel, on the same scales.
static void draw_plot(fb_run *run, fb_figure *figure, const fb_plot_def *def) {
  size_t run_count = 1;
  while (def->controls[run_count - 1]) run_count++;

  plot_builder builder = {.run = run, .def = def, .units = {def->x_axis.unit, def->y_axis.unit, def->z_axis.unit}};
  fb_layer_data *layers = fb_alloc(run, run_count * def->layer_count, sizeof *layers);
  const char **names = (const char **)fb_alloc(run, run_count, sizeof *names);
  for (size_t i = 0; i < run_count; i++) {
    fb_run *member = i ? fb_with(run, "%s", def->controls[i - 1]) : run;
    evaluate_layers(&builder, member, layers + i * def->layer_count);
    if (i && strchr(def->controls[i - 1], '=')) names[i] = describe_difference(member, run);
    else if (i) names[i] = fb_keep(run, fb_format_choices(def->controls[i - 1]), g_free);
    if (i == 1) names[0] = describe_difference(run, member);
  }

  fb_panel_options options = create_panel_options(&builder, layers);
  fb_panel_data data = {.run = run, .def = def, .layers = layers, .layer_count = def->layer_count};
  if (def->kind == FB_PLOT_HISTOGRAM) data.bins = fb_choose_common_bins(run, def, layers, run_count * def->layer_count);

  if (def->kind != FB_PLOT_MAP && def->layer_count == 1 && fb_count_groups(def, layers) == 1) {
    for (size_t i = 0; i < run_count; i++) {
      layers[i].control_number = i;
      if (i || !layers[i].label) layers[i].label = names[i];
    }
    data.layer_count = run_count;
    run_count = 1;
  }

  const char *z_label = options.z.label;
  for (size_t i = 0; i < run_count; i++, data.layers += def->layer_count) {
    if (run_count > 1 && (i || !def->title)) options.title = names[i];
    options.z.label = i + 1 == run_count ? z_label : nullptr;

    fb_panel *panel = fb_add_panel(figure, options);
    draw_panel(panel, &data);
    if (!options.like) options.like = panel;
  }
}

void fb_draw_formula_figure(fb_run *run, fb_figure *figure) {
  const fb_formula_figure_def *def = fb_context(run);
  for (size_t i = 0; i < def->plot_count; i++) draw_plot(run, figure, &def->plots[i]);
}
