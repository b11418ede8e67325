// What the scenes are meant to show: round pebbles, level ponds, clear beads and a gust's band of light.
#include "render/fallingwater/scene.h"
#include "render/grass/meadow.h"
#include "render/taro/scene.h"
#include "tests/support/support.h"

static water_pattern get_pattern(const char *choices) {
  const fb_moment start = test_moment("fallingwater", choices, 0);
  return water_pattern_at(&start);
}

// The pebbles' edges met along 40 lines of 5 m each, measured on a plane of slope 2 along s.
static double count_pebble_edges(float step_s, float step_t) {
  const water_pattern dry = get_pattern("");
  int count = 0;

  for (int line = 0; line < 40; line++) {
    float previous = 0;
    for (int i = 0; i < 1000; i++) {
      const float s = 0.1f * (float)line + step_s * (float)i;
      const float t = 0.13f * (float)line + step_t * (float)i;
      const float mark = finish_rule_water(dry, (spot){.s = s, .t = t, .z = 2 * s, .ds = 2}).mark;
      count += fabsf(mark - previous) > 1e-4f;
      previous = mark;
    }
  }
  return count;
}

TEST(a_steep_slope_does_not_stretch_the_pebbles) {
  const double uphill = count_pebble_edges(0.005f / sqrtf(5), 0);
  assert_near(uphill / count_pebble_edges(0, 0.005f), 1, 0.15);
}

TEST(a_pond_is_lit_as_level_and_darkens_with_depth_but_a_film_follows_the_bed) {
  water_pattern water = get_pattern("poured, ripple=0");
  water.shading = 1;
  const spot bank = {.s = 1, .t = 1, .ds = 1.2f, .dt = -0.5f, .s_across = 0.01f, .t_up = 0.01f};

  const finish pond = finish_poured_water(water, bank, 0.7f, 0);
  assert_near(bank.ds + pond.glint_s, 0, 1e-6);
  assert_near(bank.dt + pond.glint_t, 0, 1e-6);

  const finish film = finish_poured_water(water, bank, 0.12f, 0);
  assert_near(film.cover, 1, 0);
  assert_near(film.glint_s, 0, 1e-6);
  assert_true(pond.r < film.r && pond.g < film.g);
}

TEST(the_smallest_lens_shows_the_ink_beneath_it) {
  const vec3 over_leaf = taro_silvered(taro_rgb(0x3a7a45), vec2(0, 0.1f), 0.1f, 0.3f);
  const vec3 over_ink = taro_silvered(taro_rgb(TARO_VEIN_INK), vec2(0, 0.1f), 0.1f, 0.3f);
  assert_true(over_leaf.y - over_ink.y > 0.3f);
  assert_true(over_leaf.y - over_leaf.x > 0.1f);
}

// The mean red of the nearest row, whose upright blades are black and whose bowed ones are red.
static double measure_row_light(const char *choices) {
  const fb_frame frame = {.now = test_moment("grass", choices, 4),
                          .seen = {.left = -3, .right = 3},
                          .pixel = 0.01,
                          .cache = test_keep(fb_cache_new(), fb_cache_free)};
  ribbon_mesh mesh = grass_new_mesh(&frame);
  grass_add_row(&mesh, (grass_row_style){.row = GRASS_NEAREST_ROW, .bowed = 0xff0000});

  double sum = 0;
  for (size_t i = 0; i < mesh.vertex_count; i++) sum += mesh.vertices[i].colour.r;
  return sum / (double)mesh.vertex_count;
}

TEST(a_strong_wind_lights_a_whole_row_and_still_air_none_of_it) {
  assert_between(measure_row_light("duration=4, gustiness=0, wind_speed=0"), 0, 0.02);
  assert_between(measure_row_light("duration=4, gustiness=0, wind_speed=7"), 0.5, 0.63);
}

RUN_TESTS(CASE(a_steep_slope_does_not_stretch_the_pebbles),
          CASE(a_pond_is_lit_as_level_and_darkens_with_depth_but_a_film_follows_the_bed),
          CASE(the_smallest_lens_shows_the_ink_beneath_it),
          CASE(a_strong_wind_lights_a_whole_row_and_still_air_none_of_it))
