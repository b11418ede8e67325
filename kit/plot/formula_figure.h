// Figures that are described by formulas rather than by code. The shape of a formula's result decides what is drawn:
// seeds are averaged, one range or a run's rows make a curve, and any other range makes a curve for each of its values.
#pragma once

#include "kit/plot/chart.h"
#include "kit/plot/curves.h"

typedef enum { FB_PLOT_CURVES, FB_PLOT_HISTOGRAM, FB_PLOT_MAP } fb_plot_kind;
typedef enum { FB_STYLE_AUTO, FB_STYLE_LINE, FB_STYLE_POINTS, FB_STYLE_BARS } fb_curve_style;

// Where a value lies along the plot's x or y axis. With neither a formula nor a range, the first free range is used.
typedef struct {
  const fb_formula *formula;
  const char *range; // the name of one of the value's ranges
  const char *name;  // of the formula, for the axis's label
} fb_coordinate_def;

typedef struct {
  const fb_formula *value; // a curve's y, a histogram's sample or a map's z
  fb_coordinate_def x, y;  // only a map has a y
  const char *name;        // for the axis's label
  const char *label;       // for the key; NULL if it needs none
  fb_curve_style style;
  fb_error_statistic statistic;
  bool is_data; // it is read from a file that is the same for every run
} fb_layer_def;

typedef struct {
  fb_axis axis;     // its label has no unit
  const char *unit; // NULL for that of the first formula
  bool has_log;     // whether `axis.log` was chosen; otherwise a range in even ratios has a log axis
} fb_axis_def;

typedef struct {
  fb_plot_kind kind;
  const char *title;
  int row;
  const fb_layer_def *layers;
  size_t layer_count;
  fb_axis_def x_axis, y_axis, z_axis;
  const char *const *controls; // choices, as for fb_with; ended by NULL
  fb_bins bins;
  fb_values contours;
} fb_plot_def;

typedef struct {
  const fb_plot_def *plots;
  size_t plot_count;
} fb_formula_figure_def;

// The `draw` of a figure whose `context` is an fb_formula_figure_def.
fb_drawing fb_draw_formula_figure;
