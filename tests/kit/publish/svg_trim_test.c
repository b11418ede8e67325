// A figure that is made smaller for the site must look the same.
#include "kit/publish/svg_trim.h"
#include "tests/support/support.h"

#include <cairo.h>

static const char *trimmed(const char *svg) {
  g_autoptr(GBytes) before = g_bytes_new(svg, strlen(svg));
  g_autoptr(GBytes) after = fb_svg_trim(before);
  return test_keep(g_strndup(g_bytes_get_data(after, NULL), g_bytes_get_size(after)), g_free);
}

TEST(lines_become_steps_and_anything_unknown_stays) {
  assert_string_equal(trimmed("<path stroke='rgb( 33, 102,   7)' d='M70.17,390.76 L70.64,388.00 L1.256,388.00 Z '/>"),
                      "<path stroke='#216607' d='M70.2 390.8l.4-2.8-69.34 0Z'/>");

  const char *const kept[] = {"<path d=\"M 0.00123 0 L 1 1\" transform=\"scale(900)\"/>",
                              "<path d='M1.001,1 A5,5 0 0 1 9,9'/>", "<path d='M1,1 L2,2 Z L3,3'/>",
                              "<text>a='rgb(1, 2, 3)' b</text>"};
  for (size_t i = 0; i < FB_COUNT(kept); i++) assert_string_equal(trimmed(kept[i]), kept[i]);
}

static int largest_difference(const char *one_path, const char *other_path) {
  cairo_surface_t *one = cairo_image_surface_create_from_png(one_path);
  cairo_surface_t *other = cairo_image_surface_create_from_png(other_path);
  const int size = cairo_image_surface_get_stride(one) * cairo_image_surface_get_height(one);
  assert_true(size > 0);
  assert_int_equal(size, cairo_image_surface_get_stride(other) * cairo_image_surface_get_height(other));

  int largest = 0;
  for (int i = 0; i < size; i++)
    largest = MAX(largest, abs(cairo_image_surface_get_data(one)[i] - cairo_image_surface_get_data(other)[i]));
  cairo_surface_destroy(one);
  cairo_surface_destroy(other);
  return largest;
}

TEST(a_plot_and_a_drawing_look_the_same) {
  test_ok("pendulum figures pendulum --out .");
  const char *const names[] = {"swing.svg", "rod.svg"};
  for (size_t i = 0; i < FB_COUNT(names); i++) {
    const char *svg = test_read(names[i]);
    test_write("trimmed.svg", trimmed(svg));
    assert_true(strlen(trimmed(svg)) < strlen(svg));

    test_ok("rsvg-convert %s > before.png && rsvg-convert trimmed.svg > after.png", names[i]);
    assert_between(largest_difference("before.png", "after.png"), 0, 32); // an edge moves by a twentieth of a pixel
  }
}

RUN_TESTS(CASE(lines_become_steps_and_anything_unknown_stays), CASE(a_plot_and_a_drawing_look_the_same))
