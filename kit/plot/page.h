// A figure while it is being drawn: what was asked for, and the page that comes of it.
#pragma once

#include "kit/plot/figure.h"
#include "kit/plot/gnuplot.h"
#include "kit/scene/paper.h"

typedef enum { FB_FORMAT_USUAL, FB_FORMAT_SVG, FB_FORMAT_PNG, FB_FORMAT_PDF } fb_file_format;

// Lengths are in a browser's pixels, which are 96 to the inch.
#define FB_INCH 96.0
#define FB_MM (FB_INCH / 25.4)
#define FB_PT (FB_INCH / 72)

// With none of these given, a figure comes out as the article shows it.
typedef struct {
  fb_file_format format;
  double width;          // FB_FIGURE_WIDTH. The figure is laid out again to suit, and its height follows.
  double font_size;      // of the smallest type; FB_SMALL_TEXT, or 8 pt in print
  bool print;            // on white, with no margin, and with the fine pixels that a journal asks for
  bool white;            // in place of the theme's paper
  bool letters;          // (a), (b) before the titles of panels and tiles
  fb_plotters *plotters; // gnuplots that are already running; without them each plot starts its own

  // If given, it is set to 1 or, where a crowded canvas had to shrink, to its type's share of font_size.
  double *type_kept;
} fb_figure_options;

// How the first grid of tiles lies on this page. It is kept when the drawing starts again.
typedef struct {
  fb_tiles asked;
  int columns, rows;     // zero until a tile has been asked for
  double heading_height; // the most that any tile has needed
  bool remarks_below;    // under the titles, since one does not fit beside its own
} fb_tile_plan;

struct fb_figure {
  const fb_figure_def *def;
  fb_run *run;
  fb_figure_options options;
  fb_file_format format;
  fb_colour paper;

  int width, height; // in the figure's own pixels, of which the smallest type is always FB_SMALL_TEXT
  double margin;
  double scale; // a browser's pixels to one of the figure's
  double ratio; // real pixels to one of the figure's, in a PNG or an embedded picture

  bool height_is_chosen; // by the figure's own code
  bool is_crowded;       // words on the canvas touch, are cut short or leave the page
  GArray *texts;         // the boxes of those words
  bool start_again;      // the drawing was broken off because the page has changed
  bool numbers_only;     // nothing is to be drawn, so a canvas ends the drawing
  bool is_picture;       // it was ended so
  fb_tile_plan tiles;

  GString *bytes;
  cairo_t *canvas;
  fb_paper sheet; // what the canvas takes its paper from
  fb_cache *cache;
  GPtrArray *panels;
  void *renderer; // for kit/gl, made when first needed and kept by the run
};

// The page's body as the figure's author saw it.
fb_box fb_usual_body(const fb_figure *figure);
bool fb_has_usual_page(const fb_figure *figure);

// The height that reflowing tries to stay within: in print, that of a journal's page less room for a caption.
double fb_tallest_page(const fb_figure *figure);

// Points to one of the figure's pixels. A PDF at no stated size has a point for each.
double fb_pdf_scale(const fb_figure *figure);

// Breaks off the drawing, which is then begun again on a blank page of this height.
_Noreturn void fb_start_again(fb_figure *figure, double height);

// The title as it is shown, which may be after its letter. The run owns it.
const char *fb_lettered(const fb_figure *figure, const char *title, int index, int count);

// For a canvas that is laid out by hand and is too crowded on this page: starts again with the height that its author
// saw and then, if that is not enough, with smaller type. Returns if there is no more room to give.
void fb_give_more_room(fb_figure *figure);

// Of a PNG for print; otherwise zero.
double fb_dots_per_inch(const fb_figure *figure);

// Chooses the page's size, type and paper from the options, and fails if there can be no such page.
bool fb_page_set_up(fb_figure *figure, GError **error);
bool fb_page_is_within_limits(const fb_figure *figure, GError **error);

FB_INLINE bool fb_boxes_overlap(fb_box a, fb_box b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
