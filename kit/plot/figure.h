// A figure is a short description of a picture: either a canvas for cairo, or panels of plots for gnuplot
// (chart.h). It draws series, tables and measures, and computes none.
#pragma once

#include "kit/query/run.h"
#include "kit/scene/markup.h"
#include "kit/scene/scene.h"

constexpr int FB_FIGURE_WIDTH = 900;
constexpr int FB_FIGURE_HEIGHT = 360;
constexpr int FB_FIGURE_MARGIN = 16;

// The figure owns the context. It starts on blank paper, with pixels as its unit.
cairo_t *fb_canvas(fb_figure *figure);
fb_box fb_page(const fb_figure *figure);
fb_box fb_page_body(const fb_figure *figure); // the page within its margins

// For print and for phones a figure is laid out again: the page is narrower, and type keeps its size. A journal's
// column and a phone are both about 360 pixels across. Panels and tiles reflow by themselves; these are for a canvas
// that needs more.
bool fb_figure_is_narrow(const fb_figure *figure); // under 560 pixels

// Changes the page's height. If that is news the drawing starts again, and does not return, so call it first.
void fb_figure_set_height(fb_figure *figure, double pixels);

// A grid of titled pictures. Where they would be too small it takes fewer columns, and the page grows to hold them.
typedef struct {
  int columns, rows;  // 1
  double gap;         // in pixels
  fb_box area;        // the page's body, of which strips may be kept back for other things
  double least_width; // of a tile; about half of what it has at the usual width
  bool keep_height;   // a narrower tile stays as tall, rather than keeping its shape
} fb_tiles;

// Heads tile `index`, counted along the rows, with a title and, unless it is NULL, a quieter remark on the right.
// Returns the space below them or, if the title is NULL too, the whole tile.
fb_box fb_tile(fb_figure *figure, fb_tiles tiles, int index, const char *title, const char *remark);

// A frame of a run at a time, for painting; its size is filled in by whatever paints it.
fb_frame fb_figure_frame(fb_figure *figure, fb_run *run, double seconds);

// Paints a shot of a run into a box of the canvas: on its own stage, or on another.
void fb_figure_paint(fb_figure *figure, fb_box box, const fb_shot *shot, fb_run *run, double seconds);
void fb_figure_crop(fb_figure *figure, fb_box box, const fb_shot *shot, fb_stage stage, fb_run *run, double seconds);

// A measure as a label shows it: "0.208 s", or "undefined". The handle owns the text.
const char *fb_quote(fb_run *run, const char *measure, int decimals);
