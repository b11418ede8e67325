// Stills and films with no display.
#include "kit/gl/film.h"
#include "tests/support/scenario.h"

#define SCENARIOS "tests/kit/gl/render.sh"

SCENARIO(a_run_file_is_shown_at_its_end_and_a_still_may_lie_past_it)
SCENARIO(without_egl_the_painting_stands_in)
SCENARIO(films_have_their_frames_whatever_their_names)
SCENARIO(a_film_of_odd_size_has_no_border_and_a_gif_keeps_time)
SCENARIO(an_ffmpeg_without_the_usual_encoders_uses_what_it_has)
SCENARIO(a_film_that_fails_leaves_the_old_one)
SCENARIO(only_what_fieldbook_drew_is_replaced)

TEST(a_still_is_the_state_at_its_time) {
  test_ok("pendulum render pendulum -o a.png --at 0 --size 240x140 --set release=0");
  g_autoptr(cairo_surface_t) image = cairo_image_surface_create_from_png("a.png");
  assert_int_equal(cairo_image_surface_get_width(image), 240);

  const uint32_t *pixels = (const void *)cairo_image_surface_get_data(image);
  assert_int_equal(pixels[120 * 240 + 120] & 0xffffff, FB_RUST);
  assert_int_equal(pixels[120 * 240 + 20] & 0xffffff, FB_PAPER);
}

// With `encoder` NULL there is no ffmpeg.
static const char *browser_format_with(const char *encoder) {
  if (encoder) test_write("bin/ffmpeg", test_format("#!/bin/sh\necho ' V....D %s  an encoder'\n", encoder));
  if (encoder) test_ok("chmod +x bin/ffmpeg");

  const char *path = test_format("%s", g_getenv("PATH"));
  g_setenv("PATH", "bin", TRUE);
  const char *format = fb_browser_film_format();
  g_setenv("PATH", path, TRUE);
  return format ? format : "none";
}

TEST(a_page_is_offered_only_a_film_that_browsers_play) {
  assert_string_equal(browser_format_with(NULL), "none");
  assert_string_equal(browser_format_with("libx264"), "mp4");
  assert_string_equal(browser_format_with("libvpx-vp9"), "webm");
  assert_string_equal(browser_format_with("mpeg4"), "none");
  assert_string_equal(browser_format_with("libx264rgb"), "none");
}

RUN_TESTS(CASE(a_run_file_is_shown_at_its_end_and_a_still_may_lie_past_it), CASE(without_egl_the_painting_stands_in),
          CASE(films_have_their_frames_whatever_their_names),
          CASE(a_film_of_odd_size_has_no_border_and_a_gif_keeps_time),
          CASE(an_ffmpeg_without_the_usual_encoders_uses_what_it_has), CASE(a_film_that_fails_leaves_the_old_one),
          CASE(only_what_fieldbook_drew_is_replaced), CASE(a_still_is_the_state_at_its_time),
          CASE(a_page_is_offered_only_a_film_that_browsers_play))
