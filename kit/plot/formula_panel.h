// What the three kinds of formula plot share; for formula_*.c alone.
#pragma once

#include "kit/plot/formula_figure.h"

// A layer's formulas, evaluated in the figure's run or in a control, and converted to the units of the axes.
typedef struct {
  const fb_layer_def *def;
  const fb_formula_result *value;
  const double *x, *y;     // with the value's shape; NULL where a range is the coordinate
  size_t x_range, y_range; // indices among the value's axes, or FB_NO_AXIS
  size_t index;            // among the plot's layers
  size_t control_number;   // from 1 for a control that shares the panel with what it controls; otherwise 0
  const char *label;       // for the key, or NULL
} fb_layer_data;

typedef struct {
  fb_run *run;
  const fb_plot_def *def;
  const fb_layer_data *layers;
  size_t layer_count;
  fb_bins bins; // of a histogram, common to all its panels
} fb_panel_data;

void fb_draw_curves(fb_panel *panel, const fb_panel_data *data);
void fb_draw_histograms(fb_panel *panel, const fb_panel_data *data);
void fb_draw_map(fb_panel *panel, const fb_panel_data *data);

fb_bins fb_choose_common_bins(fb_run *run, const fb_plot_def *def, const fb_layer_data *layers, size_t count);
size_t fb_count_groups(const fb_plot_def *def, const fb_layer_data *layer); // its curves or histograms

// The colour, dash, marker and label of one group of a layer. `run_index` is any run of that group.
fb_style fb_choose_style(const fb_panel_data *data, const fb_layer_data *layer, size_t group, size_t run_index);
