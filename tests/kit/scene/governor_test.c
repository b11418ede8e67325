// The governor, as a pure function of frame times.
#include "kit/scene/governor.h"
#include "tests/support/support.h"

// Frames that cost a fixed part, and a part that goes with the number of pixels.
static fb_governor after(fb_governor governor, double seconds, double fixed, double at_full_size) {
  while (seconds > 0) {
    const double frame = fixed + at_full_size * governor.scale * governor.scale;
    governor = fb_governor_after(governor, frame);
    seconds -= fmax(frame, 1 / 60.);
    assert_between(governor.scale, FB_LOWEST_SCALE - 1e-12, 1);
  }
  return governor;
}

TEST(quick_frames_and_single_stalls_change_nothing) {
  fb_governor governor = after(fb_governor_new(), 10, 1 / 60., 0);
  governor = after(fb_governor_after(governor, 30), 0.1, 1 / 60., 0);
  assert_true(governor.scale == 1 && !governor.given_up);
}

TEST(it_drops_until_frames_fit_and_recovers) {
  const fb_governor loaded = after(fb_governor_new(), 3, 0.002, 0.05);
  assert_between(0.002 + 0.05 * loaded.scale * loaded.scale, 0.012, 0.022);
  assert_near(after(loaded, 8, 0.002, 0.005).scale, 1, 0);
  assert_near(after(fb_governor_new(), 5, 0.05, 0).scale, FB_LOWEST_SCALE, 1e-12);
}

TEST(it_does_not_keep_flickering) {
  fb_governor governor = after(fb_governor_new(), 60, 0.002, 0.06);
  int changes = 0;
  for (int frame = 0; frame < 3600; frame++) {
    const double before = governor.scale;
    // A display's beat hides any slack: a frame takes one interval or two.
    governor = fb_governor_after(governor, 0.06 * before * before < 0.016 ? 1 / 60. : 2 / 60.);
    changes += governor.scale != before;
  }
  assert_between(changes, 1, 16);
}

TEST(it_gives_up_after_four_hopeless_seconds) {
  const fb_governor at_floor = after(fb_governor_new(), 5, 0.05, 0);
  assert_false(after(at_floor, 3.8, 0.095, 0).given_up);
  assert_true(after(at_floor, 4.1, 0.095, 0).given_up);
  assert_false(after(at_floor, 60, 0.085, 0).given_up);
  assert_false(after(fb_governor_new(), 4.1, 0.17, 0).given_up);
  assert_true(after(fb_governor_new(), 4.1, 0.19, 0).given_up);
  assert_false(after(fb_governor_after(after(at_floor, 3, 0.1, 0), 0.02), 3, 0.1, 0).given_up);
}

TEST(the_scenes_pixel_ratio_is_capped) {
  assert_near(fb_governor_density(fb_governor_new(), 1.25), 1, 0);
  assert_near(3 * fb_governor_density(fb_governor_new(), 3), 1.5, 1e-15);
}

RUN_TESTS(CASE(quick_frames_and_single_stalls_change_nothing), CASE(it_drops_until_frames_fit_and_recovers),
          CASE(it_does_not_keep_flickering), CASE(it_gives_up_after_four_hopeless_seconds),
          CASE(the_scenes_pixel_ratio_is_capped))
