// Written through libpng, since cairo's own writer has no setting for speed and takes several times as long.
#include "kit/plot/png.h"

#include "kit/host/files.h"
#include "kit/plot/mark.h"

#include <math.h>
#include <png.h>

enum { COMPRESSION = 3 };

static void collect(png_structp png, png_bytep more, size_t size) {
  g_string_append_len(png_get_io_ptr(png), (const char *)more, (gssize)size);
}

static bool encode(png_structp png, png_infop info, cairo_surface_t *image, double dots_per_inch) {
  if (setjmp(png_jmpbuf(png))) return false;

  const png_uint_32 width = (png_uint_32)cairo_image_surface_get_width(image);
  const png_uint_32 height = (png_uint_32)cairo_image_surface_get_height(image);
  const png_uint_32 dots_per_metre = (png_uint_32)round(dots_per_inch / 0.0254);
  png_set_IHDR(png, info, width, height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
               PNG_FILTER_TYPE_DEFAULT);
  if (dots_per_metre) png_set_pHYs(png, info, dots_per_metre, dots_per_metre, PNG_RESOLUTION_METER);
  png_set_filter(png, 0, PNG_FILTER_UP);
  png_set_compression_level(png, COMPRESSION);
  png_write_info(png, info);

  png_set_bgr(png);
  png_set_filler(png, 0, PNG_FILLER_AFTER);
  const size_t stride = (size_t)cairo_image_surface_get_stride(image);
  for (size_t row = 0; row < height; row++) png_write_row(png, cairo_image_surface_get_data(image) + row * stride);
  png_write_end(png, info);
  return true;
}

bool fb_png_append(GString *bytes, cairo_surface_t *image, double dots_per_inch, GError **error) {
  cairo_surface_flush(image);
  if (cairo_surface_status(image))
    return fb_error(error, "cairo failed: %s", cairo_status_to_string(cairo_surface_status(image)));

  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(png, bytes, collect, NULL);
  const bool encoded = info && encode(png, info, image, dots_per_inch);
  png_destroy_write_struct(&png, &info);
  return encoded || fb_error(error, "cannot encode a PNG");
}

bool fb_png_write(const char *path, cairo_surface_t *image, GError **error) {
  g_autoptr(GString) bytes = g_string_new(NULL);
  if (!fb_may_replace_picture(path, error) || !fb_png_append(bytes, image, 0, error)) return false;

  fb_add_mark(bytes, "png");
  return fb_write_file(path, bytes->str, bytes->len, error);
}

typedef struct {
  const char *at;
  size_t left;
} reader;

static cairo_status_t hand_over(void *context, unsigned char *bytes, unsigned size) {
  reader *self = context;
  if (size > self->left) return CAIRO_STATUS_READ_ERROR;

  memcpy(bytes, self->at, size);
  self->at += size;
  self->left -= size;
  return CAIRO_STATUS_SUCCESS;
}

cairo_surface_t *fb_png_decode(const GString *bytes, GError **error) {
  reader source = {.at = bytes->str, .left = bytes->len};
  cairo_surface_t *image = cairo_image_surface_create_from_png_stream(hand_over, &source);
  if (!cairo_surface_status(image)) return image;

  cairo_surface_destroy(image);
  fb_set_error(error, "the PNG is cut short or damaged");
  return NULL;
}
