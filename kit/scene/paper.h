// The kit's side of print: a context whose paper is not the theme's. Scenes and figures go on asking for FB_PAPER.
#pragma once

#include "kit/scene/canvas.h"

typedef struct {
  fb_colour colour;
  double ratio; // real pixels to one of the page's, in a painting that a vector file embeds

  // Told where each text is written, and whether it may have lost its end to a limit.
  void (*on_text)(void *context, fb_box box, bool cut);
  void *context;
} fb_paper;

// `paper` stays the caller's, and must outlive the context.
void fb_use_paper(cairo_t *cr, fb_paper *paper);
const fb_paper *fb_paper_of(cairo_t *cr); // NULL unless one was given

// A copy of an opaque image, lit so that the theme's paper becomes the context's; NULL if it needs no change.
// The caller destroys it.
cairo_surface_t *fb_paper_relit(cairo_t *cr, cairo_surface_t *image);
