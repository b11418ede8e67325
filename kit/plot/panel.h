// What a chart holds once a figure has described it, and where each part goes once it has been laid out.
#pragma once

#include "kit/plot/chart.h"
#include "kit/plot/ticks.h"

#include <glib.h>

typedef enum {
  FB_LINE,
  FB_POINTS,
  FB_BARS,
  FB_HISTOGRAM,
  FB_BAND,
  FB_ERROR_BARS,
  FB_ARROWS,
  FB_HEAT_MAP,
  FB_CONTOURS,
  FB_RULE_X,
  FB_RULE_Y,
  FB_NOTE
} fb_layer_kind;

// What a layer's numbers are. A band's y is its low edge, and a bin's x its left one.
typedef enum { FB_X, FB_Y, FB_Z, FB_X_END, FB_Y_END, FB_X_MARGIN, FB_Y_MARGIN, FB_DX, FB_DY, FB_ROLES } fb_role;

enum { FB_AXES = 3 }; // FB_X, FB_Y and FB_Z

typedef struct fb_layer {
  fb_layer_kind kind;
  fb_style style;
  const double *columns[FB_ROLES]; // NULL for those that it does not have
  size_t rows;

  double bar_width;
  fb_values levels;
  size_t grid_width;
  fb_text_style text_style;
  const char *text;

  const char *source;            // the series or table that it shows, if any
  const char *headings[FB_AXES]; // of that source's columns, with their units
  bool repeats;                  // it shows no numbers but those of a layer beside it

  double key_x, key_y; // of its entry in the key, down from the panel's top
  fb_lines key_lines;
  struct fb_layer *next;
} fb_layer;

// An axis as it is drawn.
typedef struct {
  fb_axis axis;        // with its range filled in
  const char *meaning; // its own label or, if it has none, that of a neighbour on the same scale
  const char *label;   // as it is shown on this page, if it is
  fb_lines label_lines;
  fb_tick_list ticks;
} fb_scale;

struct fb_panel {
  fb_run *run; // owns the panel and all that it points to
  fb_panel_options options;
  fb_layer *layers, **end;

  fb_scale scales[FB_AXES];
  const char *title; // after its letter
  fb_lines title_lines;
  bool labels_at_ends; // they were asked for, and there is room

  int line, place, line_length; // which line of the page it is on, and where among how many panels
  double left, right;           // its margins
  fb_box cell, plot;            // the panel with its labels, and its axes alone
  fb_box usual_cell, usual_plot;
};

#define FB_EACH_LAYER(layer, panel) for (fb_layer *layer = (panel)->layers; layer; (layer) = (layer)->next)
#define FB_EACH_PANEL(panel, panels)                                                                           \
  for (fb_panel *const *panel##_at = (fb_panel *const *)(panels)->pdata, *panel;                               \
       panel##_at && panel##_at < (fb_panel *const *)(panels)->pdata + (panels)->len && (panel = *panel##_at); \
       panel##_at++)

FB_INLINE bool fb_is_grid(const fb_layer *layer) { return layer->kind == FB_HEAT_MAP || layer->kind == FB_CONTOURS; }
FB_INLINE bool fb_is_rule(const fb_layer *layer) { return layer->kind == FB_RULE_X || layer->kind == FB_RULE_Y; }

FB_INLINE bool fb_is_labelled_at_end(const fb_panel *panel, const fb_layer *layer) {
  return panel->labels_at_ends && layer->style.label && (layer->kind == FB_LINE || layer->kind == FB_RULE_Y);
}

FB_INLINE bool fb_is_in_key(const fb_panel *panel, const fb_layer *layer) {
  return layer->style.label && !fb_is_labelled_at_end(panel, layer);
}

// Where a value lies on the page; NaN if its axis has no place for it.
FB_INLINE double fb_page_x(const fb_panel *panel, double x) {
  return panel->plot.x + panel->plot.width * fb_axis_share(&panel->scales[FB_X].axis, x);
}

FB_INLINE double fb_page_y(const fb_panel *panel, double y) {
  return panel->plot.y + panel->plot.height * (1 - fb_axis_share(&panel->scales[FB_Y].axis, y));
}

fb_layer *fb_get_newest_layer(const fb_panel *panel);

// Fills in each scale's range and meaning.
void fb_fit_ranges(const GPtrArray *panels);
bool fb_same_range(const fb_scale *a, const fb_scale *b);
