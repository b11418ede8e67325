// Plots, drawn by gnuplot. A figure holds rows of panels, and a panel holds layers, drawn in the order given.
// Text is plain but for FB_SUB, FB_SUP and FB_ITALIC. Values that are not finite leave gaps, and a panel with
// nothing to show says so. On a narrow page the panels stack, in the order in which they were added.
// Arrays are borrowed until the figure is done, so they should come from the run; FB_VALUES also serves, since
// short arrays are copied.
#pragma once

#include "kit/plot/figure.h"

typedef struct fb_panel fb_panel;

typedef struct {
  const char *label; // with its unit: "time (s)"
  double from, to;   // both zero: fit the data
  double step;       // between ticks; chosen if zero
  bool log;
  bool zero;         // a fitted range includes zero
  bool one_way;      // a colour scale that spans zero runs from paper to its colour all the same
  const char *names; // "base|middle|tip" labels 0, 1, 2, or the chosen ticks, in place of numbers
  double span;       // a fitted range is at least this wide, so that rounding noise is not blown up to fill it
  fb_values ticks;   // chosen ones: FB_VALUES(1, 3, 10, 30)
  bool many_hues;    // a colour scale from dark violet through teal to yellow, in steps that look equal
} fb_axis;

typedef struct {
  const char *title;
  int row;       // panels of one row share its width, and rows share the height
  double weight; // share of the row's width, against 1
  fb_axis x, y;
  fb_axis z;            // of a heat map, whose colour bar is drawn if it has a label
  const fb_panel *like; // shares this earlier panel's y and z scales
  bool square;          // one unit is as long across as up
  bool labels_at_ends;  // label curves where they end, rather than in a key above the panel
} fb_panel_options;

// Shapes and dashes keep curves apart where colour cannot, as on a greyscale page.
typedef enum { FB_CIRCLE = 1, FB_SQUARE, FB_TRIANGLE, FB_DIAMOND, FB_WEDGE, FB_PLUS, FB_CROSS } fb_marker;
typedef enum { FB_DASHED = 1, FB_DOTTED, FB_DASH_DOT, FB_LONG_DASHES } fb_dash;

typedef struct {
  fb_colour colour; // ink
  const char *label;
  double width;     // of a line in pixels, or of a point against 1
  double alpha;     // 1
  bool dashed;      // short for .dash = FB_DASHED
  bool hollow;      // points, and a histogram, which is then an outline
  fb_marker marker; // points are circles unless it is given, and a line has none
  fb_dash dash;
  bool cells;       // a map shows each value as a square, rather than blending from one to the next
  const char *name; // what the figure's CSV calls a layer that has no label
} fb_style;

// The figure owns the panel.
fb_panel *fb_add_panel(fb_figure *figure, fb_panel_options options);

void fb_line(fb_panel *panel, fb_values x, fb_values y, fb_style style);
void fb_points(fb_panel *panel, fb_values x, fb_values y, fb_style style);
void fb_bars(fb_panel *panel, fb_values x, fb_values y, double bar_width, fb_style style);
void fb_band(fb_panel *panel, fb_values x, fb_values low, fb_values high, fb_style style);
void fb_arrows(fb_panel *panel, fb_values x, fb_values y, fb_values dx, fb_values dy, fb_style style);

// Points, with a bar that reaches a margin above and below each, or to its left and right, or both.
void fb_error_bars(fb_panel *panel, fb_values x, fb_values y, fb_values margin, fb_style style);
void fb_x_error_bars(fb_panel *panel, fb_values x, fb_values y, fb_values margin, fb_style style);
void fb_xy_error_bars(fb_panel *panel, fb_values x, fb_values y, fb_values x_margin, fb_values y_margin,
                      fb_style style);

// Bins of equal width or, on a log axis, of equal ratio. Each holds its lower edge, and the last its upper one too.
typedef struct {
  int count;       // chosen if zero; at most 10,000
  double from, to; // both zero: cover the values
  bool density;    // heights are the share of all the values for each unit of x, rather than counts
} fb_bins;

void fb_histogram(fb_panel *panel, fb_values values, fb_bins bins, fb_style style);

// A series against time, and two columns of a table against each other.
void fb_series_line(fb_panel *panel, fb_run *run, const char *series, fb_style style);
void fb_table_line(fb_panel *panel, fb_run *run, const char *table, const char *x, const char *y, fb_style style);
void fb_table_points(fb_panel *panel, fb_run *run, const char *table, const char *x, const char *y, fb_style style);

// A sweep as points joined by a line, in the band of its interval.
void fb_sweep_line(fb_panel *panel, fb_sweep_result sweep, fb_style style);
fb_sweep_result fb_sweep_scaled(fb_run *run, fb_sweep_result sweep, double scale, double offset); // with scale > 0

// For columns that list a grid, x varying fastest. A map runs from paper to the style's
// colour or, if the panel's z range spans zero, from rust through paper to that colour.
void fb_heat_map(fb_panel *panel, fb_values x, fb_values y, fb_values z, fb_style style);
void fb_contours(fb_panel *panel, fb_values x, fb_values y, fb_values z, fb_values levels, fb_style style);

// The same from three columns of a table, and arrows from four, lengthened by `scale`.
void fb_table_map(fb_panel *panel, fb_run *run, const char *table, const char *x, const char *y, const char *z,
                  fb_style style);
void fb_table_contours(fb_panel *panel, fb_run *run, const char *table, const char *x, const char *y, const char *z,
                       fb_values levels, fb_style style);
void fb_table_arrows(fb_panel *panel, fb_run *run, const char *table, const char *x, const char *y, const char *dx,
                     const char *dy, double scale, fb_style style);

// Reference marks across the whole panel, grey unless the style says otherwise.
void fb_rule_x(fb_panel *panel, double x, fb_style style);
void fb_rule_y(fb_panel *panel, double y, fb_style style);

// Words at a point of the data. The style's colour, size, alignment, boldness and offsets apply.
void fb_note(fb_panel *panel, double x, double y, fb_text_style style, const char *text);
