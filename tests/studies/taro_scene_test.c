// What the taro study's picture must show, in the lists that it draws from and in both renderers' pixels.
#include "kit/gl/renderer.h"
#include "render/taro/scene.h"
#include "tests/support/support.h"

enum { WIDTH = 450, HEIGHT = 400 };

static fb_frame frame_at(const char *choices, double seconds) {
  fb_frame frame = {test_moment("taro", choices, seconds), .cache = test_keep(fb_cache_new(), fb_cache_free),
                    .threads = fb_store_threads(test_store())};
  fb_frame_fit(&frame, taro_scene.shots, WIDTH, HEIGHT);
  return frame;
}

static int streaks_over(const char *choices, taro_box box) {
  int count = 0;

  for (int step = 0; step < 60; step++) {
    const fb_frame frame = frame_at(choices, 5 + step / 10.0);
    const taro_water water = taro_water_in(&frame);
    for (const taro_mark *mark = water.marks; mark < water.marks + water.mark_count; mark++)
      count += mark->ends.w - mark->ends.y > 30 && taro_box_exit(box, mark->ends.z, mark->ends.w).distance < 0;
  }

  return count;
}

TEST(streaks_skip_the_words) {
  const taro_box box = {100, 100, 500, 300};

  assert_between(streaks_over("", box), 50, 1000);
  assert_int_equal(streaks_over("words=\"a @ 100,100 400x200\"", box), 0);
}

TEST(every_bead_is_drawn) {
  const fb_frame frame = frame_at("mist=2000, duration=9", 9);
  const taro_water water = taro_water_in(&frame);

  assert_int_equal(water.lens_count + water.specks, ((const taro_state *)frame.now.state)->count);
  assert_between((double)water.lens_count, 10, 60);
}

TEST(a_pixel_finds_the_point_of_the_leaf_that_is_seen_there) {
  fb_random random = fb_random_stream(1, "poses");

  for (int i = 0; i < 500; i++) {
    taro_leaf leaf = {.dip = (float)fb_random_between(&random, -0.02, 0.36)};
    leaf.tilt.x = (float)fb_random_between(&random, -0.28, 0.28);
    leaf.tilt.y = (float)fb_random_between(&random, -0.28, 0.28);
    vec2 at = {.x = (float)fb_random_between(&random, -330, 480)};
    at.y = (float)fb_random_between(&random, -300, 300);

    const taro_pose pose = taro_pose_of(&leaf);
    const vec2 seen = taro_posed(&pose, at);
    assert_near(taro_unposed(pose, seen.x, seen.y).x, at.x, 1e-3);
    assert_near(taro_unposed(pose, seen.x, seen.y).y, at.y, 1e-3);
  }
}

TEST(a_teardrop_has_the_area_of_its_disc) {
  const taro_blob blob = taro_teardrop(vec2(0, 0), 40, vec2(0.6f, 0.8f), 2, -0.6f);
  int wet = 0;

  for (int y = -100; y <= 100; y++)
    for (int x = -100; x <= 100; x++) wet += taro_sight_of(blob, (float)x, (float)y).distance < 0;
  assert_near(wet / taro_area_of(40), 1, 0.005);
}

static bool is_wet(const taro_water *water, vec2 at) {
  taro_field field = {0};
  for (size_t i = 0; i < water->lens_count; i++)
    field = taro_field_join(field, taro_field_of(water->lenses[i].own, at.x, at.y));
  return taro_field_distance(field) < 0;
}

// How much of a row of the picture is water, in half units.
static int wet_across(const taro_water *water, float y) {
  int wet = 0;

  for (int x = 2 * 550; x < 2 * TARO_PAGE_WIDTH; x++) wet += is_wet(water, vec2((float)x / 2, y));
  return wet;
}

TEST(a_pour_is_a_pool_that_necks_at_the_tip_and_breaks_into_drops) {
  for (int seed = 1; seed <= 3; seed++) {
    const char *choices = test_format("seed=%d", seed);
    const fb_frame frame = frame_at(choices, test_measure("taro", choices, "pour_middle") + 0.15);
    const taro_water water = taro_water_in(&frame);
    const vec2 tip = taro_posed(&water.pose, vec2(TARO_LENGTH, 0));
    const vec2 level_tip = taro_to_page(TARO_LENGTH, 0);

    assert_between(hypotf(tip.x - level_tip.x, tip.y - level_tip.y), 100, 300);
    assert_between(wet_across(&water, tip.y + 10), 1, 0.6 * wet_across(&water, tip.y - 45));

    int breaks = 0;
    for (int down = 0; down < 190; down++)
      breaks += wet_across(&water, tip.y + (float)down) && !wet_across(&water, tip.y + (float)down + 1);
    assert_between(breaks, 2, 12);
  }
}

// Bright, and with no more green in it than blue.
TEST(a_bead_on_the_green_leaf_is_silver) {
  const taro_pose level = taro_pose_of(&(taro_leaf){0});
  const taro_blob far = taro_level_blob(&(taro_bead){.x = -1e4f, .radius = 1});
  const taro_lens lens = {taro_level_blob(&(taro_bead){.x = 560, .y = 400, .radius = 20}), far, far, far};
  vec3 sum = {0};

  for (int y = -12; y < 12; y++)
    for (int x = -12; x < 12; x++) {
      const vec4 colour = taro_lens_colour(lens, level, 560 + (float)x, 400 + (float)y, 1);
      sum = vec3(sum.x + colour.x, sum.y + colour.y, sum.z + colour.z);
    }
  assert_between(sum.x / (24 * 24), 0.55, 0.85);
  assert_near(sum.y / sum.z, 1, 0.04);
}

// A bead that one renderer lost, or a batch drawn wrongly, is too small to move a mean difference.
TEST(gl_and_cairo_agree_pixel_by_pixel) {
  static const struct {
    const char *choices;
    double seconds;
  } scenes[] = {{"dynamics-off", 40}, {"words, mist=500, duration=10", 10}, {"", 16.5}, {"words", 17.6}, {"", 17.6},
                {"hand", 21}};
  g_autoptr(fb_renderer) renderer = fb_renderer_new(fb_this_project.assets, FB_RENDER_GL, NULL);
  assert_non_null(renderer);
  for (size_t i = 0; i < FB_COUNT(scenes); i++) {
    g_autoptr(cairo_surface_t) drawn = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    g_autoptr(cairo_surface_t) painted = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    const fb_frame frame = frame_at(scenes[i].choices, scenes[i].seconds);
    assert_true(fb_render_image(fb_renderer_gl(renderer), taro_scene.shots, frame, drawn, NULL));
    assert_true(fb_render_image(NULL, taro_scene.shots, frame, painted, NULL));
    int apart = 0;
    for (int at = 0; at < WIDTH * HEIGHT; at++)
      apart += abs((int)(taro_pixels(drawn)[at] >> 8 & 255) - (int)(taro_pixels(painted)[at] >> 8 & 255)) > 16;
    assert_between(apart, 0, 5);
  }
}

RUN_TESTS(CASE(streaks_skip_the_words), CASE(every_bead_is_drawn),
          CASE(a_pixel_finds_the_point_of_the_leaf_that_is_seen_there), CASE(a_teardrop_has_the_area_of_its_disc),
          CASE(a_pour_is_a_pool_that_necks_at_the_tip_and_breaks_into_drops), CASE(a_bead_on_the_green_leaf_is_silver),
          CASE(gl_and_cairo_agree_pixel_by_pixel))
