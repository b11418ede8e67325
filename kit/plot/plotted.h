// The numbers that a figure plots, as CSV files.
#pragma once

#include "kit/plot/figure.h"
#include "kit/query/store.h"

#include <glib.h>

typedef struct {
  char *name;  // "lag-correlogram.csv", unlike that of any other panel of the figure
  char *label; // the panel's title or, if it has none, what it plots against what
  char *csv;
} fb_plotted_file;

// A file for each panel that shows data, and so none for a picture. It has a row for each point, under the labels of
// the axes, with the curve's name first. Nothing is drawn. The caller owns the array, and the array its files.
GPtrArray *fb_plotted_files(fb_store *store, const fb_spec *spec, const fb_figure_def *def, GError **error);
