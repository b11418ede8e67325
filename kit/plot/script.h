// A gnuplot script being written. Every position in it is a place on the page, in the figure's pixels: scales are
// applied here, so that they are exact over any range and the same in every version of gnuplot.
#pragma once

#include "kit/plot/layout.h"

typedef struct {
  const fb_figure *figure;
  GString *text;
  GString *clauses;   // of the plot command that is being gathered
  GByteArray *data;   // the numbers, in binary, which the script finds under the name `data`
  GString *svg_words; // an SVG's text elements, which gnuplot never sees
  int contours;       // tables of them so far
} fb_gnuplot_script;

typedef struct {
  double x, y;
} fb_spot;

void fb_say(fb_gnuplot_script *script, const char *format, ...) FB_PRINTF(2);
void fb_say_spot(GString *text, const fb_gnuplot_script *script, double x, double y);
void fb_say_stroke(GString *text, const fb_gnuplot_script *script, fb_style style);
void fb_say_marker(GString *text, const fb_gnuplot_script *script, fb_style style);
void fb_say_fill(GString *text, fb_style style);
void fb_say_segment(fb_gnuplot_script *script, fb_spot from, fb_spot to, fb_style style);

// A plot command, clipped to a box. Each clause draws the rows of an array of doubles, or nothing if there are none;
// a row of NaN breaks a line. The caller goes on to say the clause's style, if it was begun.
void fb_begin_plot(fb_gnuplot_script *script, fb_box box);
bool fb_begin_clause(fb_gnuplot_script *script, const GArray *numbers, unsigned columns, const char *with);
void fb_end_plot(fb_gnuplot_script *script);

// Adds bytes to the data, and names them in `text` as the source of a plot.
void fb_say_source(GString *text, fb_gnuplot_script *script, const void *bytes, size_t size);

fb_style fb_line_style(const fb_layer *layer); // with its width filled in

// The only way that anyone's words enter a figure. One line is centred on y, and further ones follow below it.
// Sideways words read upwards, and follow one another to the right.
void fb_say_words(fb_gnuplot_script *script, fb_spot at, fb_text_style style, fb_lines lines);
void fb_say_sideways(fb_gnuplot_script *script, fb_spot at, fb_text_style style, fb_lines lines);

// The parts of a panel: its axes and heading, its notes over a grid that they interrupt, its data, and its maps.
void fb_say_frame(fb_gnuplot_script *script, const fb_panel *panel);
void fb_say_grid_and_notes(fb_gnuplot_script *script, const fb_panel *panel);
void fb_say_layer(fb_gnuplot_script *script, const fb_panel *panel, const fb_layer *layer);
void fb_say_heat_map(fb_gnuplot_script *script, const fb_panel *panel, const fb_layer *layer);
void fb_say_contours(fb_gnuplot_script *script, const fb_panel *panel, const fb_layer *layer);
void fb_say_colour_bar(fb_gnuplot_script *script, const fb_panel *panel); // a plot of its own
