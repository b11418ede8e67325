// Collects a figure's description of its panels.
#include "kit/plot/bins.h"
#include "kit/plot/names.h"
#include "kit/plot/page.h"
#include "kit/plot/panel.h"
#include "kit/sim/spec.h"
#include "kit/tables/table.h"

enum { MOST_COPIED = 64, MOST_PANELS = 400, MOST_BINS = 10000 };

static fb_values lasting(fb_run *run, fb_values values) {
  return values.count <= MOST_COPIED ? fb_scaled(run, values, 1, 0) : values;
}

static fb_axis lasting_axis(fb_run *run, fb_axis axis) {
  if (axis.log && axis.from != axis.to && (axis.from <= 0 || axis.to <= 0))
    fb_fail(run, "a log axis cannot run from %g to %g: both ends must be above zero", axis.from, axis.to);

  axis.label = fb_clean_text(run, axis.label);
  axis.names = fb_clean_text(run, axis.names);
  axis.ticks = lasting(run, axis.ticks);
  return axis;
}

fb_panel *fb_add_panel(fb_figure *figure, fb_panel_options options) {
  fb_run *run = figure->run;
  if (figure->panels->len == MOST_PANELS) fb_fail(run, "a figure holds at most %d panels", MOST_PANELS);
  if (options.row < 0 || options.row >= MOST_PANELS)
    fb_fail(run, "a panel's row is from 0 to %d, not %d", MOST_PANELS - 1, options.row);

  options.title = fb_clean_text(run, options.title);
  options.x = lasting_axis(run, options.x);
  options.y = lasting_axis(run, options.y);
  options.z = lasting_axis(run, options.z);
  if (!(options.weight > 0)) options.weight = 1;

  fb_panel *panel = fb_alloc(run, 1, sizeof *panel);
  *panel = (fb_panel){.run = run, .options = options, .end = &panel->layers};
  g_ptr_array_add(figure->panels, panel);
  return panel;
}

// A layer is as long as its shortest column.
static void add_column(const fb_panel *panel, fb_layer *layer, fb_role role, fb_values values) {
  layer->columns[role] = lasting(panel->run, values).at;
  layer->rows = MIN(layer->rows, values.count);
}

static fb_layer *add_layer(fb_panel *panel, fb_layer_kind kind, fb_values x, fb_values y, fb_style style) {
  if (style.marker > FB_CROSS || style.dash > FB_LONG_DASHES) fb_fail(panel->run, "a style has no such marker or dash");
  if (!style.colour) style.colour = kind == FB_RULE_X || kind == FB_RULE_Y ? FB_GREY : FB_INK;
  if (style.dashed && !style.dash) style.dash = FB_DASHED;
  style.label = fb_clean_text(panel->run, style.label);
  style.name = fb_clean_text(panel->run, style.name);

  fb_layer *layer = fb_alloc(panel->run, 1, sizeof *layer);
  *layer = (fb_layer){.kind = kind, .style = style, .rows = SIZE_MAX};
  add_column(panel, layer, FB_X, x);
  add_column(panel, layer, FB_Y, y);

  *panel->end = layer;
  panel->end = &layer->next;
  return layer;
}

fb_layer *fb_get_newest_layer(const fb_panel *panel) {
  fb_layer *layer = panel->layers;
  while (layer->next) layer = layer->next;
  return layer;
}

void fb_line(fb_panel *panel, fb_values x, fb_values y, fb_style style) { add_layer(panel, FB_LINE, x, y, style); }

void fb_points(fb_panel *panel, fb_values x, fb_values y, fb_style style) { add_layer(panel, FB_POINTS, x, y, style); }

void fb_bars(fb_panel *panel, fb_values x, fb_values y, double bar_width, fb_style style) {
  fb_layer *layer = add_layer(panel, FB_BARS, x, y, style);
  layer->bar_width = bar_width;
}

void fb_band(fb_panel *panel, fb_values x, fb_values low, fb_values high, fb_style style) {
  if (style.alpha == 0) style.alpha = 0.18;
  fb_layer *layer = add_layer(panel, FB_BAND, x, low, style);
  add_column(panel, layer, FB_Y_END, high);
}

void fb_arrows(fb_panel *panel, fb_values x, fb_values y, fb_values dx, fb_values dy, fb_style style) {
  fb_layer *layer = add_layer(panel, FB_ARROWS, x, y, style);
  add_column(panel, layer, FB_DX, dx);
  add_column(panel, layer, FB_DY, dy);
}

void fb_error_bars(fb_panel *panel, fb_values x, fb_values y, fb_values margin, fb_style style) {
  fb_layer *layer = add_layer(panel, FB_ERROR_BARS, x, y, style);
  add_column(panel, layer, FB_Y_MARGIN, margin);
}

void fb_x_error_bars(fb_panel *panel, fb_values x, fb_values y, fb_values margin, fb_style style) {
  fb_layer *layer = add_layer(panel, FB_ERROR_BARS, x, y, style);
  add_column(panel, layer, FB_X_MARGIN, margin);
}

void fb_xy_error_bars(fb_panel *panel, fb_values x, fb_values y, fb_values x_margin, fb_values y_margin,
                      fb_style style) {
  fb_layer *layer = add_layer(panel, FB_ERROR_BARS, x, y, style);
  add_column(panel, layer, FB_X_MARGIN, x_margin);
  add_column(panel, layer, FB_Y_MARGIN, y_margin);
}

void fb_histogram(fb_panel *panel, fb_values values, fb_bins bins, fb_style style) {
  const bool log = panel->options.x.log;
  if (bins.count < 0 || bins.count > MOST_BINS)
    fb_fail(panel->run, "a histogram has from 1 to %d bins, not %d", MOST_BINS, bins.count);
  if ((bins.from != 0 || bins.to != 0) &&
      !(bins.from < bins.to && isfinite(bins.to - bins.from) && (!log || bins.from > 0)))
    fb_fail(panel->run, "a histogram's bins cannot run from %g to %g", bins.from, bins.to);

  const fb_binned binned = fb_bin(panel->run, values, bins, log);
  fb_layer *layer = add_layer(panel, FB_HISTOGRAM, binned.edges, binned.heights, style);
  add_column(panel, layer, FB_X_END, fb_slice(binned.edges, 1, SIZE_MAX));
}

static fb_layer *add_grid(fb_panel *panel, fb_layer_kind kind, fb_values x, fb_values y, fb_values z, fb_style style) {
  fb_layer *layer = add_layer(panel, kind, x, y, style);
  add_column(panel, layer, FB_Z, z);

  size_t width = 1;
  while (width < layer->rows && y.at[width] == y.at[0]) width++;
  if (width == 1 && layer->rows > 1 && x.at[1] == x.at[0] && x.at[layer->rows - 1] != x.at[0])
    fb_fail(panel->run, "a map's rows must list its grid with x varying fastest, and here y does");

  layer->grid_width = width;
  layer->rows -= layer->rows % width;
  return layer;
}

void fb_heat_map(fb_panel *panel, fb_values x, fb_values y, fb_values z, fb_style style) {
  add_grid(panel, FB_HEAT_MAP, x, y, z, style);
}

void fb_contours(fb_panel *panel, fb_values x, fb_values y, fb_values z, fb_values levels, fb_style style) {
  fb_layer *layer = add_grid(panel, FB_CONTOURS, x, y, z, style);
  layer->levels = lasting(panel->run, levels);
}

void fb_rule_x(fb_panel *panel, double x, fb_style style) {
  add_layer(panel, FB_RULE_X, FB_VALUES(x), FB_VALUES(NAN), style);
}

void fb_rule_y(fb_panel *panel, double y, fb_style style) {
  add_layer(panel, FB_RULE_Y, FB_VALUES(NAN), FB_VALUES(y), style);
}

void fb_note(fb_panel *panel, double x, double y, fb_text_style style, const char *text) {
  fb_layer *layer = add_layer(panel, FB_NOTE, FB_VALUES(x), FB_VALUES(y), (fb_style){0});
  layer->text_style = style;
  layer->text = fb_clean_text(panel->run, text);
}

static const char *heading(fb_run *run, const char *name, const char *unit) {
  return fb_keep(run, fb_format_heading(name, unit), g_free);
}

void fb_series_line(fb_panel *panel, fb_run *run, const char *series, fb_style style) {
  const fb_values values = fb_series(run, series);
  const fb_series_def *def = FB_FIND(fb_study_of(run)->series, "series", series, NULL);
  if (def && !style.colour) style.colour = def->colour;

  fb_layer *layer = add_layer(panel, FB_LINE, fb_series(run, "t"), values, style);
  layer->source = fb_clean_text(run, series);
  layer->headings[FB_X] = heading(run, "t", fb_clock_of(fb_study_of(run)).unit);
  layer->headings[FB_Y] = heading(run, layer->source, def ? def->unit : NULL);
}

// Remembers where the newest layer came from, for a CSV that must name an axis with no label.
static void note_table(fb_panel *panel, fb_run *run, const char *name, const char *x, const char *y, const char *z) {
  const char *const columns[FB_AXES] = {x, y, z};
  const fb_table *table = fb_table_of(run, name);
  fb_layer *layer = fb_get_newest_layer(panel);
  layer->source = fb_format(run, "%s: %s", name, z ? z : y);

  for (int axis = 0; axis < FB_AXES; axis++)
    for (size_t i = 0; columns[axis] && i < table->width; i++)
      if (fb_same_name(columns[axis], table->names[i]))
        layer->headings[axis] = heading(run, table->names[i], table->units[i]);
}

void fb_table_line(fb_panel *panel, fb_run *run, const char *table, const char *x, const char *y, fb_style style) {
  fb_line(panel, fb_column(run, table, x), fb_column(run, table, y), style);
  note_table(panel, run, table, x, y, NULL);
}

void fb_table_points(fb_panel *panel, fb_run *run, const char *table, const char *x, const char *y, fb_style style) {
  fb_points(panel, fb_column(run, table, x), fb_column(run, table, y), style);
  note_table(panel, run, table, x, y, NULL);
}

void fb_table_map(fb_panel *panel, fb_run *run, const char *table, const char *x, const char *y, const char *z,
                  fb_style style) {
  fb_heat_map(panel, fb_column(run, table, x), fb_column(run, table, y), fb_column(run, table, z), style);
  note_table(panel, run, table, x, y, z);
}

void fb_table_contours(fb_panel *panel, fb_run *run, const char *table, const char *x, const char *y, const char *z,
                       fb_values levels, fb_style style) {
  fb_contours(panel, fb_column(run, table, x), fb_column(run, table, y), fb_column(run, table, z), levels, style);
  note_table(panel, run, table, x, y, z);
}

void fb_table_arrows(fb_panel *panel, fb_run *run, const char *table, const char *x, const char *y, const char *dx,
                     const char *dy, double scale, fb_style style) {
  const fb_values across = fb_scaled(run, fb_column(run, table, dx), scale, 0);
  const fb_values up = fb_scaled(run, fb_column(run, table, dy), scale, 0);
  fb_arrows(panel, fb_column(run, table, x), fb_column(run, table, y), across, up, style);

  note_table(panel, run, table, x, y, NULL);
  fb_get_newest_layer(panel)->source = fb_format(run, "%s: %s and %s, times %g", table, dx, dy, scale);
}

static bool has_interval(fb_sweep_result sweep) {
  for (size_t i = 0; i < MIN(sweep.low.count, sweep.high.count); i++)
    if (sweep.low.at[i] < sweep.high.at[i]) return true;
  return false;
}

void fb_sweep_line(fb_panel *panel, fb_sweep_result sweep, fb_style style) {
  if (has_interval(sweep)) {
    const char *name = style.label ? style.label : style.name;
    const char *interval = name ? fb_format(panel->run, "%s, 95%% interval", name) : "95% interval";
    fb_band(panel, sweep.x, sweep.low, sweep.high, (fb_style){.colour = style.colour, .name = interval});
  }

  fb_line(panel, sweep.x, sweep.value, style);
  if (style.marker) return;

  const fb_style dots = {.colour = style.colour, .width = 0.8};
  fb_layer *points = add_layer(panel, FB_POINTS, sweep.x, sweep.value, dots);
  points->repeats = true;
}

fb_sweep_result fb_sweep_scaled(fb_run *run, fb_sweep_result sweep, double scale, double offset) {
  sweep.value = fb_scaled(run, sweep.value, scale, offset);
  sweep.low = fb_scaled(run, sweep.low, scale, offset);
  sweep.high = fb_scaled(run, sweep.high, scale, offset);
  return sweep;
}
