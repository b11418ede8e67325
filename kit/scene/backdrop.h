// The still part of a scene: painted once by cairo in the world's coordinates, and again only when the view changes.
#pragma once

#include "kit/scene/gl.h"

typedef void fb_backdrop(cairo_t *cr); // must cover all that can be seen

void fb_paint_backdrop(cairo_t *cr, const fb_frame *frame, fb_backdrop *backdrop);
void fb_draw_backdrop(fb_gl *gl, const fb_frame *frame, fb_backdrop *backdrop);

void fb_add_stop(cairo_pattern_t *gradient, double place, fb_rgb rgb, double alpha);

// Each of these fills the current path.
void fb_fill_with(cairo_t *cr, cairo_pattern_t *gradient); // and frees the gradient
void fb_fill_upward(cairo_t *cr, double from, double to, const fb_colour *colours, int count);
void fb_fill_glow(cairo_t *cr, double x, double y, double radius, fb_colour colour, double alpha);
