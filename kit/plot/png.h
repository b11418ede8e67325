// Opaque cairo images as PNG files.
#pragma once

#include "kit/host/text.h"

#include <cairo.h>

// With `dots_per_inch` zero the file has no size but its pixels.
bool fb_png_append(GString *bytes, cairo_surface_t *image, double dots_per_inch, GError **error);

// A marked file (mark.h), which replaces only another such.
bool fb_png_write(const char *path, cairo_surface_t *image, GError **error);

// The caller owns the image.
cairo_surface_t *fb_png_decode(const GString *bytes, GError **error);
