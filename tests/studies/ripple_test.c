// The ripple field against known answers, its shader against its C, and its experiments against their controls.
#include "kit/gl/renderer.h"
#include "render/ripple/scene.h"
#include "tests/support/support.h"

static double ripple(const char *choices, const char *name) { return test_measure("ripple", choices, name); }

static ripple_shape shape_at(const char *choices, double seconds) {
  const fb_moment now = test_moment("ripple", choices, seconds);
  return ripple_shape_of(&now);
}

static double apart(vec2 a, vec2 b) { return sqrtf(ripple_square(ripple_between(a, b))); }

static vec2 random_point(fb_random *random) {
  const double x = fb_random_between(random, -1, 1);
  return vec2((float)x, (float)fb_random_between(random, -0.7, 0.7));
}

TEST(the_resting_blobs_match_the_reference) {
  assert_true(ripple("", "blobs_at_rest") == 21);
  assert_near(ripple("", "axis_radius"), 0.380845, 1e-6);
  assert_near(ripple("", "diagonal_radius"), 0.349814, 1e-6);
  assert_near(ripple("", "axis_excess"), 0.0887, 5e-5);
  assert_near(ripple("", "merge_threshold"), 0.502568, 1e-6);
  assert_near(ripple("", "merge_sigma"), 0.3140, 5e-5);
  // The ten highest saddles, which have lit rows or columns on both sides, go under together.
  assert_true(ripple("threshold=0.5026", "blobs_at_rest") == 21 && ripple("threshold=0.5025", "blobs_at_rest") == 11);
  assert_true(ripple("grid_nx=12, grid_ny=12, rx_rest=13, ry_rest=13", "blobs_at_rest") == 625);
}

TEST(a_lone_blob_is_the_circle_of_its_gaussian) {
  static const double cases[][2] = {{0.3, 0.57}, {0.1, 0.9}, {0.45, 0.05}};

  for (size_t i = 0; i < FB_COUNT(cases); i++) {
    const char *choices = test_format("lone-source, sigma=%g, threshold=%g", cases[i][0], cases[i][1]);
    const fb_values radii = test_column("ripple", choices, "outline", "radius");
    for (size_t j = 0; j < radii.count; j++) assert_near(radii.at[j], cases[i][0] * sqrt(-2 * log(cases[i][1])), 1e-6);
    assert_true(ripple(choices, "blobs_at_rest") == 1);
  }
}

TEST(what_is_not_there_is_undefined) {
  assert_true(isnan(ripple("lone-source", "merge_threshold")));
  assert_true(isnan(ripple("threshold=0.45", "axis_excess")));
  assert_true(isnan(ripple("threshold=1.2", "axis_excess")));
  assert_true(isnan(ripple("threshold=1.2", "return_difference")));
}

TEST(the_product_is_the_direct_sum_for_fewer_exponentials) {
  assert_between(ripple("", "separable_error"), 1e-9, 1e-6);
  assert_between(ripple("sigma=0.45, grid_nx=2, grid_ny=9", "separable_error"), 1e-6, 2e-4);
  assert_between(ripple("", "factored_error"), 0, 1e-14);
  assert_true(ripple("", "direct_exp_calls") == 77 && ripple("", "factored_exp_calls") == 18);
  assert_true(ripple("", "exp_calls") == 3 && ripple("grid_nx=12", "exp_calls") == 3);
}

TEST(only_a_fold_pinches_and_only_the_field_bridges) {
  assert_near(ripple("no-twirl, no-wobble, no-drift, no-squeeze, ripple_max=0.0371", "least_stretch"), 0, 0.01);
  assert_between(ripple("seed=4", "pinches"), 1, 30);
  assert_between(ripple("seed=4", "merges"), 1, 30);
  assert_true(ripple("seed=4", "bridges") == 0);
  assert_true(ripple("seed=4, no-fold", "pinches") == 0 && ripple("seed=4, no-fold", "merges") == 0);
  assert_true(ripple("seed=4, no-fold", "most_blobs") == 63);
  assert_between(ripple("threshold=0.49", "bridges"), 1, 9);
}

TEST(nothing_zooms_and_only_the_grid_repeats) {
  assert_between(ripple("seed=4, no-squeeze", "pitch_change"), 0, 0.025);
  assert_between(ripple("seed=4", "pitch_change"), 0, 0.03); // the squeeze reaches the ends of the resting rows
  assert_near(ripple("zooming", "pitch_change"), 0.25, 0.025);
  assert_true(ripple("seed=4, bloom_sec=3.5", "return_difference") == 0);
  assert_between(ripple("seed=4", "bloom_difference"), 0.5, 1);
  assert_between(ripple("shared-rate", "bloom_difference"), 0, 1e-3);
}

TEST(rest_and_dynamics_off_move_nothing) {
  const ripple_shape still[] = {shape_at("seed=9", ripple_scene.rest), shape_at("seed=9", 16),
                                shape_at("hover, dynamics-off", 4)};
  fb_random random = fb_random_stream(1, "points");

  for (int i = 0; i < 300; i++) {
    const vec2 at = random_point(&random);
    assert_between(apart(ripple_warp(still[i % 3], at), at), 0, 1e-12);
  }
}

TEST(the_twirl_keeps_area_and_each_warp_matters) {
  assert_near(ripple("no-ripple, no-squeeze, no-drift, no-wobble", "least_stretch"), 1, 2e-3);
  static const char *const effects[] = {"ripple_effect", "twirl_effect", "drift_effect", "wobble_effect",
                                        "squeeze_effect"};
  for (size_t i = 0; i < FB_COUNT(effects); i++) assert_between(ripple("", effects[i]), 0.05, 1);
  assert_true(ripple("no-drift", "drift_effect") == 0);
}

TEST(the_twirl_grows_from_nothing_at_the_middle_and_swings_both_ways) {
  const ripple_shape shape = shape_at("no-ripple, no-squeeze, no-drift, no-wobble", 4);
  const vec2 inner = ripple_warp(shape, vec2(0.2f, 0));
  const vec2 outer = ripple_warp(shape, vec2(0.6f, 0));

  assert_near(atan2f(outer.y, outer.x) / atan2f(inner.y, inner.x), 3, 1e-3);
  assert_between(ripple("seed=4", "clockwise_share"), 0.4, 0.6);
  assert_between(ripple("seed=4", "greatest_turn"), 40, 60);
  assert_between(ripple("no-twirl, no-drift, no-wobble", "greatest_turn"), 0, 0.01);
}

// A disc round the middle has all of its edge along a circle, and round blobs elsewhere have a quarter.
TEST(the_bloom_has_rings_and_the_plain_lattice_has_none) {
  assert_near(ripple("lone-source", "ring_share_at_rest"), 1, 1e-12);
  assert_near(ripple("sigma=0.25, rx_rest=5.5, ry_rest=3.5", "ring_share_at_rest"), 0.25 + 0.75 / 77, 0.015);
  assert_near(ripple("seed=4", "ring_share"), ripple("seed=9", "ring_share"), 0.01); // so enough blooms are averaged
  assert_between(ripple("seed=4", "ring_share"), 0.4, 0.5);
  assert_between(ripple("dynamics-off", "ring_share"), 0.22, 0.3);
}

// On the largest circle that the stage holds, less a margin, at any phase of the warps.
TEST(ink_stays_clear_of_the_frame) {
  const double radius = 0.96 * ripple_scene.shots[0].stage.top;

  for (int frame = 0; frame < 400; frame++) {
    const ripple_shape shape = shape_at("duration=400", frame);
    for (int degrees = 0; degrees < 360; degrees++) {
      const vec2 at = {.x = (float)(radius * cos(degrees * FB_PI / 180)),
                       .y = (float)(radius * sin(degrees * FB_PI / 180))};
      assert_true(ripple_field(shape, at) < shape.threshold);
    }
  }
}

// A fold at the rim would stretch a corner blob outwards.
TEST(the_squeeze_is_never_undone_by_the_ripple) {
  for (int frame = 0; frame < 20; frame++) {
    const ripple_shape shape = shape_at("duration=160, no-drift, no-wobble, no-twirl", 4 + 8 * frame);
    const float stretch = (ripple_warp(shape, vec2(0.76f, 0)).x - ripple_warp(shape, vec2(0.75f, 0)).x) / 0.01f;
    assert_between(stretch, 2, 5);
  }
}

TEST(the_cheap_sine_is_a_sine) {
  for (int i = -3000; i <= 3000; i++) {
    const float turns = (float)i / 1024;
    assert_near(ripple_sine(turns), sin(FB_TAU * turns), 3e-7);
  }

  assert_true(ripple_sine(0) == 0 && ripple_cosine(0) == 1);
}

TEST(the_pointer_pushes_outwards_and_takes_the_rings) {
  const ripple_shape pushed = shape_at("hover", 8);
  const ripple_shape ringed = shape_at("hover, no-squeeze, no-twirl, no-drift, no-wobble, cursor_push=0", 4);
  fb_random random = fb_random_stream(1, "points");

  for (int i = 0; i < 200; i++) {
    const vec2 at = random_point(&random);
    const vec2 out = ripple_between(ringed.pointer, at);
    const vec2 moved = ripple_between(at, ripple_warp(ringed, at));
    assert_between(apart(ripple_warp(pushed, at), pushed.pointer), 0, apart(at, pushed.pointer) + 1e-7);
    assert_near(out.x * moved.y - out.y * moved.x, 0, 1e-6);
  }

  assert_near(ripple("cursor_push=0", "parting"), 1 - 2 * 0.380845, 1e-3);
  assert_between(ripple("", "parting"), 0.45, 0.65);
}

TEST(easing_by_time_ignores_the_frame_rate_and_heals_fully) {
  for (int ticks = 1; ticks <= 2; ticks++) {
    assert_near(ripple(test_format("frame_ticks=%d", ticks), "ease_time"), 0.19, 5e-4);
    assert_near(ripple(test_format("frame_ticks=%d", ticks), "heal_time"), 0.19, 5e-4);
    assert_near(ripple(test_format("frame_ticks=%d, per-frame-lerp", ticks), "ease_time"), 0.095 * ticks, 5e-4);
  }

  assert_between(ripple("", "rate_gap"), 0, 1e-12);
  assert_near(ripple("per-frame-lerp", "rate_gap"), 0.25, 1e-3); // the most that x - x² reaches
  assert_near(test_series("ripple", "visit", "pointer_x").at[31], -0.4, 1e-12);
  assert_true(shape_at("visit, duration=8", 8).push == 0);
}

TEST(the_tenth_hour_is_as_smooth_as_the_first) {
  const ripple_params *params = test_spec("ripple", "")->params;
  ripple_state state = {0};
  fb_step step = {.params = params, .state = &state, .dt = ripple_model.clock.dt};

  for (; step.tick < fb_ticks(36004); step.tick++) assert_true(ripple_model.step(&step));
  const fb_moment now = {.params = params, .state = &state, .dt = ripple_model.clock.dt};
  const ripple_shape before = ripple_shape_of(&now);

  assert_near(ripple_energy(&now), 1, 1e-9);
  ripple_model.step(&step);
  assert_near(ripple_shape_of(&now).ripple_phase - before.ripple_phase, params->ripple_rate * FB_DT, 1e-6);
}

TEST(colours_are_read_as_people_write_them) {
  fb_colour colour;
  assert_true(ripple_read_colour(" #1B1b2c ", &colour) && colour == 0x1b1b2c);
  assert_true(ripple_read_colour("f80", &colour) && colour == 0xff8800);
  static const char *const bad[] = {"", "#", "#12345", "#1234567", "0x123", "red", "#123 456", "-123"};

  for (size_t i = 0; i < FB_COUNT(bad); i++) assert_false(ripple_read_colour(bad[i], &colour));
  assert_refused("fieldbook run ripple --set paper=white", "paper must be a colour");
}

enum { WIDTH = 500, HEIGHT = 400 };

static const fb_colour *pixels(fb_gl *gl, fb_frame frame) {
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  assert_true(fb_render_image(gl, ripple_scene.shots, frame, image, NULL));
  const fb_colour *copy =
      test_keep(g_memdup2(cairo_image_surface_get_data(image), sizeof *copy * WIDTH * HEIGHT), g_free);
  cairo_surface_destroy(image);
  return copy;
}

// Which side of halfway a pixel's green lies on must be C's side of the threshold. The two renderers take their
// differences from different neighbours, so only the shades on an edge may differ.
static void assert_gl_matches_c(fb_gl *gl, const char *choices, double seconds, fb_colour ink, fb_colour paper) {
  fb_frame frame = {test_moment("ripple", choices, seconds), .cache = test_keep(fb_cache_new(), fb_cache_free),
                    .threads = fb_store_threads(test_store())};
  const fb_colour *drawn = pixels(gl, frame);
  const fb_colour *painted = pixels(NULL, frame);
  const ripple_shape shape = ripple_shape_of(&frame.now);
  const int halfway = (int)((ink >> 8 & 255) + (paper >> 8 & 255)) / 2;
  double inked = 0;
  double soft = 0;
  double gap = 0;
  fb_frame_fit(&frame, ripple_scene.shots, WIDTH, HEIGHT);
  for (int row = 0, i = 0; row < HEIGHT; row++) {
    const vec2 first = {(float)(frame.seen.left + frame.pixel / 2),
                        (float)(frame.seen.top - (row + 0.5) * frame.pixel)};
    float field[WIDTH];
    ripple_sample_row(&shape, first, (float)frame.pixel, WIDTH, field, NULL);
    for (int column = 0; column < WIDTH; column++, i++) {
      const fb_colour colour = drawn[i] & 0xffffff;
      const int green = (int)(colour >> 8 & 255);
      if (fabsf(field[column] - shape.threshold) > 2e-3f)
        assert_true((halfway > green) == (field[column] > shape.threshold));
      inked += colour == ink;
      soft += colour != ink && colour != paper;
      gap += abs(green - (int)(painted[i] >> 8 & 255));
    }
  }

  assert_between(soft / inked, 0.05, 0.6);
  assert_between(gap / soft, 0, 5);
}

TEST(the_shader_draws_the_field_that_c_measures) {
  g_autoptr(fb_renderer) renderer = fb_renderer_new(fb_this_project.assets, FB_RENDER_GL, NULL);
  assert_non_null(renderer);
  assert_gl_matches_c(fb_renderer_gl(renderer), "", 0, 0x1b1b1b, 0xfcfcfc);
  assert_gl_matches_c(fb_renderer_gl(renderer), "seed=3", 12, 0x1b1b1b, 0xfcfcfc);
  assert_gl_matches_c(fb_renderer_gl(renderer),
                      "visit, zooming, sigma=0.34, threshold=0.7, grid_nx=3, grid_ny=1, ink=#036, paper=#ffe0c0", 2.9,
                      0x003366, 0xffe0c0);
}

RUN_TESTS(CASE(the_resting_blobs_match_the_reference), CASE(a_lone_blob_is_the_circle_of_its_gaussian),
          CASE(what_is_not_there_is_undefined), CASE(the_product_is_the_direct_sum_for_fewer_exponentials),
          CASE(only_a_fold_pinches_and_only_the_field_bridges), CASE(nothing_zooms_and_only_the_grid_repeats),
          CASE(rest_and_dynamics_off_move_nothing), CASE(the_twirl_keeps_area_and_each_warp_matters),
          CASE(the_twirl_grows_from_nothing_at_the_middle_and_swings_both_ways),
          CASE(the_bloom_has_rings_and_the_plain_lattice_has_none), CASE(ink_stays_clear_of_the_frame),
          CASE(the_squeeze_is_never_undone_by_the_ripple), CASE(the_cheap_sine_is_a_sine),
          CASE(the_pointer_pushes_outwards_and_takes_the_rings),
          CASE(easing_by_time_ignores_the_frame_rate_and_heals_fully), CASE(the_tenth_hour_is_as_smooth_as_the_first),
          CASE(colours_are_read_as_people_write_them), CASE(the_shader_draws_the_field_that_c_measures))
