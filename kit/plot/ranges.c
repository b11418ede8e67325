// Chooses the range of each axis that was given none, and finds what an axis with no label stands for.
#include "kit/plot/panel.h"

typedef struct {
  const fb_axis *axis;
  double least, most;
  bool tight; // a map fills its panel
} extent;

static void include(extent *range, double value) {
  if (!isfinite(value) || (range->axis->log && value <= 0)) return;
  range->least = fmin(range->least, value);
  range->most = fmax(range->most, value);
}

static void include_around(extent *range, double value, double reach) {
  include(range, value - reach);
  include(range, value + reach);
}

// A map of cells reaches half a cell past its first and last values.
static void include_cells(extent *range, const fb_layer *layer, fb_role role) {
  const double *at = layer->columns[role];
  const size_t stride = role == FB_X ? 1 : layer->grid_width;
  if (layer->grid_width < 2 || layer->rows < 2 * layer->grid_width) return;

  const size_t ends[][2] = {{0, stride}, {layer->rows - 1, layer->rows - 1 - stride}};
  for (size_t i = 0; i < FB_COUNT(ends); i++) {
    const double end = at[ends[i][0]];
    const double next = at[ends[i][1]];
    include(range, range->axis->log ? end * sqrt(end / next) : end + (end - next) / 2);
  }
}

static void include_row(extent *range, const fb_layer *layer, fb_role role, size_t row) {
  const double value = layer->columns[role][row];
  include(range, value);
  if (role == FB_Z) return;

  const double *end = layer->columns[role == FB_X ? FB_X_END : FB_Y_END];
  const double *margin = layer->columns[role == FB_X ? FB_X_MARGIN : FB_Y_MARGIN];
  const double *step = layer->columns[role == FB_X ? FB_DX : FB_DY];
  if (end) include(range, end[row]);
  if (margin) include_around(range, value, margin[row]);
  if (step && !range->tight) include(range, value + step[row]);
  if (role == FB_X) include_around(range, value, 0.75 * layer->bar_width);
}

static void include_layer(extent *range, const fb_panel *panel, const fb_layer *layer, fb_role role) {
  if (role == FB_Z && layer->kind != FB_HEAT_MAP) return;
  if (fb_is_grid(layer)) range->tight = true;
  if (role != FB_Z && layer->kind == FB_HEAT_MAP && layer->style.cells) include_cells(range, layer, role);
  if (role == FB_Y && (layer->kind == FB_BARS || layer->kind == FB_HISTOGRAM)) include(range, 0);

  for (size_t row = 0; row < layer->rows; row++) {
    if (role == FB_Y && layer->kind != FB_RULE_Y) {
      const double share = fb_axis_share(&panel->scales[FB_X].axis, layer->columns[FB_X][row]);
      if (!(share >= -1e-9 && share <= 1 + 1e-9)) continue;
    }
    include_row(range, layer, role, row);
  }
}

static const fb_panel *leader(const fb_panel *panel) {
  while (panel->options.like) panel = panel->options.like;
  return panel;
}

static extent data_extent(const GPtrArray *panels, const fb_panel *panel, fb_role role) {
  const fb_axis *axis = &panel->scales[role].axis;
  extent range = {.axis = axis, .least = INFINITY, .most = -INFINITY, .tight = role == FB_Z};
  if (axis->zero) include(&range, 0);

  FB_EACH_PANEL(other, panels) {
    const bool shares = role == FB_X ? other == panel : leader(other) == panel;
    if (!shares) continue;
    FB_EACH_LAYER(layer, other) include_layer(&range, other, layer, role);
  }
  for (size_t i = 0; i < axis->ticks.count; i++) include(&range, axis->ticks.at[i]);
  return range;
}

// The share of a range that is left free at each end.
static double breathing_room(const fb_panel *panel, fb_role role) {
  if (role == FB_Y) return 0.07;

  FB_EACH_LAYER(layer, panel) {
    const bool has_points = layer->kind == FB_POINTS || layer->kind == FB_ERROR_BARS || layer->style.marker;
    if (has_points || layer->kind == FB_ARROWS || layer->kind == FB_HISTOGRAM) return 0.04;
  }
  return 0;
}

static void fit_log(fb_axis *axis, extent range, double room) {
  const double ratio = range.most / range.least;
  const double factor = ratio < 1 + 1e-12 ? 2 : exp(room * (log(range.most) - log(range.least)));
  axis->from = range.least / factor;
  axis->to = range.most * factor;
}

static void fit_linear(fb_axis *axis, extent range, double room, bool stands_on_zero) {
  const double lack = fmax(axis->span - (range.most - range.least), 0);
  const double least = range.least - lack / 2;
  const double most = range.most + lack / 2;

  double margin = room * (most - least);
  if (most - least <= 1e-12 * fabs(most)) margin = most == 0 ? 1 : 0.1 * fabs(most);
  axis->from = stands_on_zero && least == 0 && most > 0 ? 0 : least - margin;
  axis->to = most + margin;
}

static void fit_range(const GPtrArray *panels, fb_panel *panel, fb_role role) {
  fb_axis *axis = &panel->scales[role].axis;
  if (axis->from != axis->to && isfinite(axis->to - axis->from)) return;

  const extent range = data_extent(panels, panel, role);
  const double room = range.tight ? 0 : breathing_room(panel, role);
  const bool only_zero = axis->zero && range.least == 0 && range.most == 0;
  if (range.least > range.most || only_zero) {
    axis->from = axis->log ? 1 : 0;
    axis->to = axis->log ? 10 : fmax(axis->span, 1);
  } else if (axis->log) {
    fit_log(axis, range, room);
  } else {
    fit_linear(axis, range, room, role == FB_Y);
  }
}

bool fb_same_range(const fb_scale *a, const fb_scale *b) {
  return a->axis.from == b->axis.from && a->axis.to == b->axis.to && a->axis.log == b->axis.log;
}

static bool has_map(const fb_panel *panel) {
  FB_EACH_LAYER(layer, panel)
    if (layer->kind == FB_HEAT_MAP) return true;
  return false;
}

// Authors label a shared axis once: x under the lowest panel, y beside the first of a row, and z beside the last.
static const char *meaning_of(const GPtrArray *panels, const fb_panel *panel, fb_role role) {
  const fb_scale *scale = &panel->scales[role];
  if (scale->axis.label || scale->axis.names || (role == FB_Z && !has_map(panel))) return scale->axis.label;

  const char *meaning = NULL;
  bool passed = false;
  FB_EACH_PANEL(other, panels) {
    if (other == panel) passed = true;
    if (!other->scales[role].axis.label || !fb_same_range(scale, &other->scales[role])) continue;

    const int rows_down = other->options.row - panel->options.row;
    const bool nearer = !meaning || (role != FB_X && !passed);
    if (nearer && (role == FB_X ? rows_down > 0 : rows_down == 0)) meaning = other->scales[role].axis.label;
  }
  return meaning;
}

void fb_fit_ranges(const GPtrArray *panels) {
  for (fb_role role = FB_X; role <= FB_Z; role++) {
    FB_EACH_PANEL(panel, panels) {
      const fb_axis asked[FB_AXES] = {panel->options.x, panel->options.y, panel->options.z};
      fb_axis *axis = &panel->scales[role].axis;
      *axis = role != FB_X && panel->options.like ? panel->options.like->scales[role].axis : asked[role];
      axis->label = asked[role].label;
      fit_range(panels, panel, role);
    }
    FB_EACH_PANEL(panel, panels) panel->scales[role].meaning = meaning_of(panels, panel, role);
  }
}
