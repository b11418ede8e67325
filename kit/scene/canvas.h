// Drawing with cairo in the theme. Positions are in the current user space, while line widths and text sizes
// are always in pixels, so they look the same at any scale.
#pragma once

#include "kit/core/theme.h"

#include <cairo.h>

// An area of the page, in pixels from the top left.
typedef struct {
  double x, y, width, height;
} fb_box;

typedef enum { FB_LEFT, FB_CENTRE, FB_RIGHT } fb_align;

typedef struct {
  fb_colour colour; // ink
  double size;      // FB_BODY_TEXT
  fb_align align;
  bool bold;
  bool plate;    // on a patch of paper, to be read over a picture
  double dx, dy; // moved by this many pixels, right and down
  double wrap;   // the width of a paragraph, whose top is then at y; one line is centred on y
  double limit;  // the width past which a line ends in an ellipsis
} fb_text_style;

// Plain text, but for the marks of markup.h. Returns the area that it covers.
fb_box fb_text(cairo_t *cr, double x, double y, fb_text_style style, const char *format, ...) FB_PRINTF(5);

void fb_ink(cairo_t *cr, fb_colour colour, double alpha);
void fb_stroke(cairo_t *cr, double pixels); // with round ends
void fb_segment(cairo_t *cr, double x0, double y0, double x1, double y1, double pixels);
void fb_arrow(cairo_t *cr, double x, double y, double dx, double dy, double pixels);
void fb_dot(cairo_t *cr, double x, double y, double radius_pixels);
void fb_rounded_box(cairo_t *cr, fb_box box, double radius); // adds the path only

// Cell `index` of a grid laid over `area`, counted along the rows.
fb_box fb_cell(fb_box area, int columns, int rows, int index, double gap);
fb_box fb_inset(fb_box box, double margin);
fb_box fb_box_snapped(fb_box box, double ratio); // to whole real pixels, and to one at least
bool fb_box_holds(fb_box box, double x, double y);

// Writes a title at the top of the box, and returns the space below it.
fb_box fb_titled(cairo_t *cr, fb_box box, const char *format, ...) FB_PRINTF(3);

// Stretches an image over a box.
void fb_paint_image(cairo_t *cr, cairo_surface_t *image, fb_box box);
