// Drawing a figure that a test has described, and looking at what comes out.
#pragma once

#include "kit/plot/chart.h"
#include "kit/plot/output.h"
#include "tests/support/support.h"

#define COLUMN ((fb_figure_options){.format = FB_FORMAT_SVG, .width = 86 * FB_MM, .print = true})
#define PHONE ((fb_figure_options){.width = 360})
#define USUAL ((fb_figure_options){0})

static inline void release_bytes(void *bytes) { g_bytes_unref(bytes); }

// NULL if it fails, and then `message` is set.
static inline GBytes *try_to_draw(fb_drawing *drawing, fb_figure_options options, const char **message) {
  const fb_figure_def def = {.name = "trial", .draw = drawing};
  g_autoptr(GError) error = NULL;
  GBytes *file = fb_figure_make(test_store(), test_spec("pendulum", ""), &def, options, NULL, &error);

  *message = error ? test_format("%s", error->message) : "";
  return file ? test_keep(file, release_bytes) : NULL;
}

static inline GBytes *drawn(fb_drawing *drawing, fb_figure_options options) {
  const char *message;
  GBytes *file = try_to_draw(drawing, options, &message);
  assert_string_equal(message, "");
  return file;
}

static inline const char *refusal_of(fb_drawing *drawing, fb_figure_options options) {
  const char *message;
  assert_null(try_to_draw(drawing, options, &message));
  return message;
}

static inline const char *svg_of(fb_drawing *drawing, fb_figure_options options) {
  return g_bytes_get_data(drawn(drawing, options), NULL);
}

// In the format that its name ends in.
static inline void draw_to(const char *path, fb_drawing *drawing, fb_figure_options options) {
  options.format = g_str_has_suffix(path, ".pdf") ? FB_FORMAT_PDF : FB_FORMAT_PNG;
  GBytes *file = drawn(drawing, options);
  assert_true(fb_write_file(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL));
}

static inline int count_of(const char *text, const char *part) {
  int count = 0;
  for (const char *at = strstr(text, part); at; at = strstr(at + 1, part)) count++;
  return count;
}

// The first group of a pattern, which must match, as a number.
static inline double number_in(const char *text, const char *pattern) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_regex_match(regex, text, 0, &match)) fail_msg("nothing matches %s", pattern);

  g_autofree char *digits = g_match_info_fetch(match, 1);
  return g_ascii_strtod(digits, NULL);
}

// Where an SVG writes some words.
static inline double x_of(const char *svg, const char *words) {
  return number_in(svg, test_format("<text x=\"([-0-9.]+)\"[^>]*>\\Q%s\\E<", words));
}

static inline double y_of(const char *svg, const char *words) {
  return number_in(svg, test_format(" y=\"([-0-9.]+)\"[^>]*>\\Q%s\\E<", words));
}

static inline void release_image(void *image) { cairo_surface_destroy(image); }

static inline cairo_surface_t *image_at(const char *path) {
  cairo_surface_t *image = test_keep(cairo_image_surface_create_from_png(path), release_image);
  assert_int_equal(cairo_surface_status(image), CAIRO_STATUS_SUCCESS);
  return image;
}

static inline fb_colour pixel_at(cairo_surface_t *image, int x, int y) {
  const fb_colour *pixels = (const void *)cairo_image_surface_get_data(image);
  return pixels[y * cairo_image_surface_get_width(image) + x] & 0xffffff;
}

static inline int count_pixels(cairo_surface_t *image, fb_colour colour) {
  int count = 0;
  for (int y = 0; y < cairo_image_surface_get_height(image); y++)
    for (int x = 0; x < cairo_image_surface_get_width(image); x++) count += pixel_at(image, x, y) == colour;
  return count;
}
