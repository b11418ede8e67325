// Draws formulas as lines, points and bars, with their errors.
#include "kit/plot/formula_panel.h"
#include "kit/plot/panel.h"

#include <gsl/gsl_sort_double.h>

constexpr size_t MAX_MARKED_POINTS = 32; // a longer curve has a band in place of markers and error bars
constexpr size_t MAX_DATA_POINTS = 200;  // a longer file is drawn as a line
constexpr size_t MAX_LARGE_POINTS = 300; // more are drawn small
constexpr size_t MIN_THIN_LINE_POINTS = 1000;
constexpr double MIN_LABEL_GAP = 0.03;  // between the ends of lines that are labelled there, against the range of y
constexpr double BAR_GROUP_WIDTH = 0.7; // of the space between two values of x

// A file of many rows in order of x, as an instrument records them.
static bool is_recording(const fb_curve_data *curve) {
  size_t count = 0;
  double last_x = -INFINITY;
  for (size_t i = 0; i < curve->y.count; i++) {
    if (isnan(curve->x.at[i]) || isnan(curve->y.at[i])) continue;
    if (curve->x.at[i] < last_x) return false;
    last_x = curve->x.at[i];
    count++;
  }
  return count > MAX_DATA_POINTS;
}

static fb_curve_style resolve_style(const fb_layer_data *layer, const fb_curve_data *curve) {
  const fb_shape *shape = &layer->value->value.shape;
  if (layer->def->style != FB_STYLE_AUTO) return layer->def->style;
  if (shape->rows) return layer->def->is_data && !is_recording(curve) ? FB_STYLE_POINTS : FB_STYLE_LINE;

  const bool is_unordered = shape->axes[layer->x_range]->labels || layer->x_range == fb_find_seed_axis(shape);
  return is_unordered ? FB_STYLE_POINTS : FB_STYLE_LINE;
}

// Drops the gaps at both ends, so that rows which a `where` leaves out take no room on the x axis.
static fb_curve_data trim_gaps(fb_curve_data curve) {
  size_t first = 0;
  size_t end = curve.y.count;
  while (first < end && isnan(curve.y.at[first])) first++;
  while (first < end && isnan(curve.y.at[end - 1])) end--;

  fb_values *const columns[] = {&curve.x, &curve.y, &curve.x_margin, &curve.y_margin};
  for (size_t i = 0; i < FB_COUNT(columns); i++)
    if (columns[i]->count) *columns[i] = (fb_values){.at = columns[i]->at + first, .count = end - first};
  return curve;
}

// A range may list its values in any order, and a line joins them from the least to the greatest.
static fb_curve_data sort_along_range(fb_run *run, fb_curve_data curve, const fb_list_axis *range) {
  if (range->labels) return curve;

  size_t *order = fb_alloc(run, range->count, sizeof *order);
  gsl_sort_index(order, range->values, 1, range->count);
  fb_values *const columns[] = {&curve.x, &curve.y, &curve.x_margin, &curve.y_margin};
  for (size_t i = 0; i < FB_COUNT(columns); i++) {
    double *sorted = fb_alloc(run, columns[i]->count, sizeof *sorted);
    for (size_t k = 0; k < columns[i]->count; k++) sorted[k] = columns[i]->at[order[k]];
    columns[i]->at = sorted;
  }
  return curve;
}

static void draw_error_bars(fb_panel *panel, const fb_curve_data *curve, fb_style style) {
  if (curve->x_margin.count) fb_xy_error_bars(panel, curve->x, curve->y, curve->x_margin, curve->y_margin, style);
  else fb_error_bars(panel, curve->x, curve->y, curve->y_margin, style);
}

static void draw_band(fb_panel *panel, const fb_curve_data *curve, fb_style style) {
  fb_run *run = panel->run;
  double *low = fb_alloc(run, curve->y.count, sizeof *low);
  double *high = fb_alloc(run, curve->y.count, sizeof *high);
  for (size_t i = 0; i < curve->y.count; i++) {
    low[i] = curve->y.at[i] - curve->y_margin.at[i];
    high[i] = curve->y.at[i] + curve->y_margin.at[i];
  }

  fb_band(panel, curve->x, (fb_values){low, curve->y.count}, (fb_values){high, curve->y.count},
          (fb_style){.colour = style.colour, .name = fb_format(run, "%s, error band", style.name)});
}

static void draw_line(fb_panel *panel, const fb_curve_data *curve, fb_style style, bool is_marked) {
  if (!is_marked) style.marker = 0;
  if (curve->y.count >= MIN_THIN_LINE_POINTS && !style.dash) style.width = 1.1;
  if (curve->y_margin.count && !is_marked) draw_band(panel, curve, style);

  fb_line(panel, curve->x, curve->y, style);
  if (!curve->y_margin.count || !is_marked) return;

  fb_get_newest_layer(panel)->repeats = true;
  draw_error_bars(panel, curve, (fb_style){.colour = style.colour, .marker = style.marker, .name = style.name});
}

static void draw_points(fb_panel *panel, const fb_curve_data *curve, fb_style style) {
  style.dash = 0;
  if (curve->y.count > MAX_LARGE_POINTS) style.width = 0.45;
  if (curve->y_margin.count) draw_error_bars(panel, curve, style);
  else fb_points(panel, curve->x, curve->y, style);
}

static double find_min_spacing(fb_values x) {
  double spacing = INFINITY;
  for (size_t i = 1; i < x.count; i++)
    if (x.at[i] != x.at[i - 1]) spacing = fmin(spacing, fabs(x.at[i] - x.at[i - 1]));
  return isfinite(spacing) ? spacing : 1;
}

// Bars, and points at a choice, stand side by side: this is number `slot` of `slot_count`.
static fb_curve_data shift_to_slot(fb_run *run, fb_curve_data curve, size_t slot, size_t slot_count) {
  const double width = BAR_GROUP_WIDTH * find_min_spacing(curve.x) / (double)slot_count;
  curve.x = fb_scaled(run, curve.x, 1, width * ((double)slot - (double)(slot_count - 1) / 2));
  return curve;
}

static void draw_bars(fb_panel *panel, const fb_curve_data *curve, fb_style style, size_t slot_count) {
  const double width = BAR_GROUP_WIDTH * find_min_spacing(curve->x) / (double)slot_count;
  fb_bars(panel, curve->x, curve->y, width,
          (fb_style){.colour = style.colour, .label = style.label, .name = style.name});
  if (!curve->y_margin.count) return;

  fb_get_newest_layer(panel)->repeats = true;
  draw_error_bars(panel, curve, (fb_style){.width = 0.4, .name = style.name});
}

static const char *describe_average(fb_run *run, const fb_layer_def *def, const fb_curve_data *curve) {
  static const char *const errors[] = {[FB_ERROR_SEM] = " ± standard error",
                                       [FB_ERROR_SD] = " ± standard deviation",
                                       [FB_ERROR_CI95] = ", with its 95% interval",
                                       [FB_ERROR_NONE] = ""};
  return curve->seed_count > 1 ? fb_format(run, "mean of %zu seeds%s", curve->seed_count, errors[def->statistic])
                               : nullptr;
}

static void draw_layer(fb_panel *panel, const fb_panel_data *data, const fb_layer_data *layer, size_t first_slot,
                       size_t slot_count) {
  const fb_shape *shape = &layer->value->value.shape;
  const fb_curve_set set = fb_split_curves(
      data->run, (fb_curve_request){
                     .y = layer->value, .x = layer->x, .along = layer->x_range, .statistic = layer->def->statistic});

  for (size_t i = 0; i < set.count; i++) {
    fb_curve_data curve = shape->rows ? trim_gaps(set.curves[i])
                                      : sort_along_range(data->run, set.curves[i], shape->axes[layer->x_range]);
    fb_style style = fb_choose_style(data, layer, curve.group, curve.first_run);
    if (slot_count == 1 && !style.label) style.label = describe_average(data->run, layer->def, &curve);
    if (set.count > set.group_count) style.alpha = 0.55;
    if (i && set.curves[i - 1].group == curve.group) style.label = nullptr;

    const fb_curve_style kind = resolve_style(layer, &curve);
    const bool is_at_choices = !shape->rows && shape->axes[layer->x_range]->labels && kind == FB_STYLE_POINTS;
    if (kind == FB_STYLE_BARS || is_at_choices)
      curve = shift_to_slot(data->run, curve, first_slot + curve.group, slot_count);

    const bool is_marked = !shape->rows && curve.y.count <= MAX_MARKED_POINTS &&
                           (layer->def->style == FB_STYLE_AUTO || curve.y_margin.count);
    if (kind == FB_STYLE_BARS) draw_bars(panel, &curve, style, slot_count);
    else if (kind == FB_STYLE_POINTS) draw_points(panel, &curve, style);
    else draw_line(panel, &curve, style, is_marked);
  }
}

// Whether there are several labelled lines, which all end at the right and lie apart there.
static bool are_ends_apart(const fb_panel *panel) {
  g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(double));
  double low = INFINITY;
  double high = -INFINITY;
  FB_EACH_LAYER(layer, panel) {
    if (!layer->style.label) continue;
    if (layer->kind != FB_LINE || !layer->rows || panel->options.y.log) return false;

    const fb_values x = {.at = layer->columns[FB_X], .count = layer->rows};
    const fb_values y = {.at = layer->columns[FB_Y], .count = layer->rows};
    if (x.at[x.count - 1] != fb_most(x) || !isfinite(y.at[y.count - 1])) return false;
    g_array_append_val(ends, y.at[y.count - 1]);
    low = fmin(low, fb_least(y));
    high = fmax(high, fb_most(y));
  }

  for (guint i = 0; i < ends->len; i++)
    for (guint k = 0; k < i; k++)
      if (fabs(g_array_index(ends, double, i) - g_array_index(ends, double, k)) <= MIN_LABEL_GAP * (high - low))
        return false;
  return ends->len > 2;
}

void fb_draw_curves(fb_panel *panel, const fb_panel_data *data) {
  size_t slot_count = 0;
  for (size_t i = 0; i < data->layer_count; i++)
    if (fb_shape_is_list(&data->layers[i].value->value.shape))
      slot_count += fb_count_groups(data->def, &data->layers[i]);

  size_t slot = 0;
  for (size_t i = 0; i < data->layer_count; i++) {
    const fb_layer_data *layer = &data->layers[i];
    if (!fb_shape_is_list(&layer->value->value.shape)) {
      fb_rule_y(panel, layer->value->value.values[0], (fb_style){.label = layer->label, .dash = FB_DASHED});
      continue;
    }

    draw_layer(panel, data, layer, slot, slot_count);
    slot += fb_count_groups(data->def, layer);
  }

  const fb_panel_options *options = &panel->options;
  const bool is_fitted = options->x.from == options->x.to && options->y.from == options->y.to;
  panel->options.labels_at_ends =
      options->like ? options->like->options.labels_at_ends : is_fitted && are_ends_apart(panel);
}
