// The rule's front, its islands and its stones against known answers.
#include "models/fallingwater/look.h"
#include "tests/support/support.h"

static double water(const char *choices, const char *name) { return test_measure("fallingwater", choices, name); }

static fb_values column(const char *choices, const char *table, const char *name) {
  return test_column("fallingwater", choices, table, name);
}

TEST(with_the_slope_off_the_front_is_a_quarter_circle) {
  assert_near(water("slope-off, speed=2, duration=3", "final_wet_share"), FB_PI * 36 / 400, 2e-4);
  assert_near(water("slope-off, surface=qubert", "circle_gap"), 0, 5e-4);
  assert_near(water("slope-off", "flood_time"), 10 * sqrt(2), 0.06);
  assert_true(water("slope-off", "downhill_lead") == 0 && water("slope-off", "most_islands") == 0);
}

// Seen from a corner of a square, the mean cosine of the bearing is (√2 - 1 + asinh 1) / 2.
TEST(downhill_ground_is_wet_sooner_by_the_gain_times_the_slope) {
  const double mean_descent = (0.2 + 0.15) * (sqrt(2) - 1 + asinh(1)) / 2;
  assert_near(water("surface=plane, slope_gain=0.6, speed=2", "downhill_lead"), 0.6 * mean_descent / 2, 1e-4);
  assert_near(water("surface=plane, slope-magnitude, slope_gain=0.6", "downhill_lead"), 0.6 * 0.25, 1e-4);
  assert_near(water("surface=plane, slope-height, slope_gain=0.6", "downhill_lead"), 0.6 * (0.2 + 0.15) * 5, 1e-4);

  assert_between(water("", "uphill_lead"), -2, -0.1);
  assert_between(water("slope-magnitude", "uphill_lead"), 0.1, 2);
}

TEST(the_ground_starts_dry_and_only_gets_wetter_as_the_picture_shows) {
  fb_random random = fb_random_stream(1, "runs");
  for (int trial = 0; trial < 8; trial++) {
    const char *choices = test_format("surface=%s, slope=%s, seed=%d, slope_gain=%g", trial & 1 ? "qubert" : "windmill",
                                      trial & 2 ? "magnitude" : "downhill", trial, fb_random_between(&random, 0, 2));
    const fb_values wet = test_series("fallingwater", test_format("%s, duration=20", choices), "wet_share");
    assert_true(wet.at[0] == 0 && wet.at[wet.count - 1] == 1);
    for (size_t i = 1; i < wet.count; i++) assert_true(wet.at[i] >= wet.at[i - 1]);
    assert_true(water(test_format("%s, duration=0", choices), "blue_share") == 0);
    assert_near(water(test_format("%s, band=0, duration=7", choices), "blue_share"), wet.at[840], 0.005);
  }
}

TEST(a_change_of_slope_during_a_run_is_surveyed_again) {
  test_ok("fieldbook run fallingwater --duration 7 --save a.json");
  test_ok("sed -i 's/\"inputs\": \\[\\]/\"inputs\": [{\"tick\": 60, \"set\": \"slope\", \"value\": \"off\"}]/' a.json");
  assert_string_equal(test_ok("fieldbook measure a.json final_wet_share"),
                      test_ok("fieldbook measure fallingwater final_wet_share --duration 7 --control slope-off"));
}

static void finish_line(surface_batch *line, const char *choices, double seconds) {
  const fb_moment start = test_moment("fallingwater", choices, 0);
  fb_moment later = start;
  later.t = seconds;
  const water_design design = water_design_at(&later, NULL);

  const surface_line ray = {.count = SURFACE_BATCH, .s = -5, .t = -5, .step_s = 0.035, .step_t = 0.02};
  surface_sample_line(start.params, ray, line);
  water_evaluate(&design, line);
}

static double mean_gap(const float *a, const float *b, int from, int to) {
  double sum = 0;
  for (int i = from; i < to; i++) sum += fabsf(a[i] - b[i]);
  return sum / (to - from);
}

TEST(wet_ground_is_blue_and_ripples_while_dry_ground_keeps_still) {
  surface_batch now;
  surface_batch later;
  finish_line(&now, "relief=0", 5); // the front is at sample 124
  finish_line(&later, "relief=0", 5.25);

  for (int i = 0; i < 100; i++) assert_true(now.cover[i] == 1 && now.gloss[i] == 1 && now.b[i] > now.r[i] + 0.1f);
  assert_between(mean_gap(now.glint_s, later.glint_s, 0, 100), 0.05, 2);
  assert_between(mean_gap(now.bump_s, later.bump_s, 0, 100), 0.02, 2);
  assert_true(mean_gap(now.g, later.g, 145, SURFACE_BATCH) == 0);

  finish_line(&later, "relief=0, band=0", 5);
  assert_between(mean_gap(now.r, later.r, 110, 135), 0.03, 1);
  assert_true(mean_gap(now.r, later.r, 0, 100) == 0);
}

// 256 cells at 2.3 a second wrap after 111.3 s, and 323 times that is ten hours.
TEST(ripples_stay_smooth_for_ten_hours_and_across_their_wrap) {
  surface_batch now;
  surface_batch next;
  const int64_t wrap = (int64_t)(FB_TICK_RATE * 323 * 256 / 2.3);
  for (int64_t tick = wrap - 2; tick <= wrap + 2; tick++) {
    finish_line(&now, "", fb_seconds(tick));
    finish_line(&next, "", fb_seconds(tick + 1));
    assert_between(mean_gap(now.glint_s, next.glint_s, 0, SURFACE_BATCH), 0.005, 0.06);
  }
}

// On level ground, turning the camera by an angle carries the picture round the centre by that angle.
TEST(only_screen_noise_slides_and_by_the_cameras_turn) {
  const char *level = "screen-noise, relief=0, turn=2";
  const fb_values s = column(level, "slides", "s");
  const fb_values t = column(level, "slides", "t");

  for (size_t i = 0; i < s.count; i++) {
    assert_near(column(level, "slides", "slide_s").at[i], -t.at[i] * FB_PI / 90, 0.02);
    assert_near(column(level, "slides", "slide_t").at[i], s.at[i] * FB_PI / 90, 0.02);
  }
  assert_true(s.count == 25 && fb_most(column("turn=2", "slides", "slide")) == 0);
}

// On a plane no detour pays, so the quickest path is straight.
TEST(a_walker_on_a_plane_takes_the_time_of_the_straight_line) {
  const char *plane = "surface=plane, relief=2, hurry=0.3, speed=2";
  const fb_values s = column(plane, "paths", "s");
  const fb_values t = column(plane, "paths", "t");
  const fb_values time = column(plane, "paths", "arrival");
  assert_int_equal(s.count, 128 * 128);

  for (size_t i = 0; i < s.count; i++) {
    const double x = s.at[i] + 5;
    const double y = t.at[i] + 5;
    const double drop = 0.4 * x + 0.3 * y;
    const double length = sqrt(x * x + y * y + drop * drop);
    const double speed = 2 * (1 + 0.3 * drop / length);
    assert_between(time.at[i] / (length / speed), 1 - 1e-5, 1.014);
  }
}

TEST(islands_need_a_slope_that_changes_quickly) {
  assert_true(water("surface=plane, slope_gain=2", "most_islands") == 0);
  assert_true(water("slope_gain=0.3", "stranded_share") == 0);
  assert_true(water("", "most_islands") == 1);

  // Two methods, one of labelled regions and one of paths, must agree on how long the one island lasts.
  const fb_values islands = column("", "islands", "islands");
  assert_near(0.1 * fb_mean(islands) * (double)islands.count, water("", "longest_wait"), 0.1);
  assert_near(water("surface=qubert, samples=512", "stranded_share"), water("surface=qubert", "stranded_share"), 0.005);
}

TEST(the_island_that_is_pointed_out_is_wet_and_waiting) {
  const double time = water("", "island_time");
  const fb_values arrival = column("", "arrivals", "arrival");
  const fb_values wait = column("", "stranded", "wait");

  size_t waiting = 0;
  for (size_t i = 0; i < arrival.count; i++) waiting += arrival.at[i] < time && arrival.at[i] + wait.at[i] >= time;
  assert_between((double)waiting, 50, 1000);
  assert_int_equal(column("", "island_cells", "island").count, waiting);

  assert_true(isnan(water("slope-off", "island_time")));
  assert_int_equal(column("slope-off", "island_cells", "island").count, 0);
}

RUN_TESTS(CASE(with_the_slope_off_the_front_is_a_quarter_circle),
          CASE(downhill_ground_is_wet_sooner_by_the_gain_times_the_slope),
          CASE(the_ground_starts_dry_and_only_gets_wetter_as_the_picture_shows),
          CASE(a_change_of_slope_during_a_run_is_surveyed_again),
          CASE(wet_ground_is_blue_and_ripples_while_dry_ground_keeps_still),
          CASE(ripples_stay_smooth_for_ten_hours_and_across_their_wrap),
          CASE(only_screen_noise_slides_and_by_the_cameras_turn),
          CASE(a_walker_on_a_plane_takes_the_time_of_the_straight_line),
          CASE(islands_need_a_slope_that_changes_quickly), CASE(the_island_that_is_pointed_out_is_wet_and_waiting))
