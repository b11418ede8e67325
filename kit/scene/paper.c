#include "kit/scene/paper.h"

#include <stddef.h>

static const cairo_user_data_key_t paper_key;

void fb_use_paper(cairo_t *cr, fb_paper *paper) { cairo_set_user_data(cr, &paper_key, paper, NULL); }

const fb_paper *fb_paper_of(cairo_t *cr) { return cairo_get_user_data(cr, &paper_key); }

static fb_colour relit(fb_colour pixel, fb_colour paper) {
  fb_colour result = 0xff000000;
  for (int shift = 0; shift < 24; shift += 8) {
    const fb_colour level = (pixel >> shift & 255) * (paper >> shift & 255) / (FB_PAPER >> shift & 255);
    result |= (level < 255 ? level : 255) << shift;
  }
  return result;
}

cairo_surface_t *fb_paper_relit(cairo_t *cr, cairo_surface_t *image) {
  const fb_paper *paper = fb_paper_of(cr);
  if (!paper || paper->colour == FB_PAPER || cairo_image_surface_get_format(image) != CAIRO_FORMAT_RGB24) return NULL;

  const int width = cairo_image_surface_get_width(image);
  const int height = cairo_image_surface_get_height(image);
  cairo_surface_t *copy = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
  fb_colour *to = (fb_colour *)(void *)cairo_image_surface_get_data(copy);

  cairo_surface_flush(image);
  const fb_colour *from = (const fb_colour *)(void *)cairo_image_surface_get_data(image);
  const ptrdiff_t stride = cairo_image_surface_get_stride(image) / (int)sizeof *from;
  for (ptrdiff_t y = 0; from && to && y < height; y++)
    for (ptrdiff_t x = 0; x < width; x++) to[y * width + x] = relit(from[y * stride + x], paper->colour);

  cairo_surface_mark_dirty(copy);
  return copy;
}
