// The leaves against known answers, each control against what it must expose, and the card against its table.
#include "kit/gl/renderer.h"
#include "render/leaves/scene.h"
#include "tests/support/support.h"

static double leaves(const char *choices, const char *name) { return test_measure("leaves", choices, name); }
static fb_values column(const char *table, const char *name) { return test_column("leaves", "", table, name); }

static const leaf_params *leaf_params_of(const char *choices) {
  const leaves_params *params = test_spec("leaves", choices)->params;
  return &params->leaf;
}

static void assert_same_series(const char *one, const char *other, const char *name) {
  const fb_values a = test_series("leaves", one, name);
  const fb_values b = test_series("leaves", other, name);
  assert_int_equal(a.count, b.count);
  assert_memory_equal(a.at, b.at, a.count * sizeof *a.at);
}

// Over a turn, |sin| and |cos| have a mean of 2/pi, a mean square of 1/2 and a mean product of 1/pi.
TEST(the_slip_is_a_quarter_turn_behind_the_width_on_any_seed) {
  const double squared_mean = 4 / (FB_PI * FB_PI);

  for (int seed = 1; seed <= 3; seed++) {
    const char *coupled = test_format("seed=%d", seed);
    assert_near(leaves(coupled, "slip_phase"), 90, 0.3);
    assert_near(leaves(coupled, "slip_correlation"), (1 / FB_PI - squared_mean) / (0.5 - squared_mean), 0.002);
    assert_near(leaves(coupled, "vanishings"), 2, 0.02);

    const char *loose = test_format("seed=%d, independent-slip", seed);
    assert_between(leaves(loose, "phase_lock"), 0, 0.25);
    assert_true(isnan(leaves(loose, "slip_phase")));
    assert_near(leaves(loose, "slip_correlation"), 0, 0.05);
  }
}

TEST(each_control_loses_what_it_names) {
  assert_true(leaves("no-tumble", "vanishings") == 0);
  assert_true(leaves("billboard", "vanishings") == 0);
  assert_near(leaves("billboard", "least_area"), 100, 0.1);
  assert_between(leaves("", "least_area"), 0, 1);

  assert_true(fb_sd(test_series("leaves", "dynamics-off, recycle=off", "x")) < 1e-12);
  assert_true(fb_least(test_series("leaves", "dynamics-off", "width")) == 1);

  assert_near(leaves("shared-rates", "beat"), 2 * 0.4, 0.02);
  assert_true(isnan(leaves("", "beat")));

  assert_near(leaves("one-face", "back_lightness"), leaves("", "front_lightness"), 1e-3);
}

TEST(every_back_is_paler_and_duller_than_its_front) {
  for (size_t hue = 0; hue < LEAF_HUES; hue++) {
    const double paler = column("tones", "back_lightness").at[hue] - column("tones", "front_lightness").at[hue];
    const double duller = column("tones", "front_saturation").at[hue] - column("tones", "back_saturation").at[hue];
    assert_between(paler, 0.08, 1);
    assert_between(duller, 0.2, 1);
  }
}

// In radians a second, over all the leaves.
static double mean_roll_speed(const char *choices) {
  const fb_moment before = test_moment("leaves", choices, 0);
  const fb_moment after = test_moment("leaves", choices, FB_DT);
  const leaves_params *params = before.params;

  double sum = 0;
  for (int i = 0; i < params->leaves; i++)
    sum += fabs(remainder(leaves_pose(&after, i).roll - leaves_pose(&before, i).roll, FB_TAU));
  return sum / params->leaves / FB_DT;
}

TEST(a_control_changes_only_what_it_names) {
  assert_same_series("", "no-tumble", "x");
  assert_same_series("", "billboard", "x");
  assert_same_series("", "independent-slip", "width");
  assert_same_series("", "shared-rates", "y");
  assert_same_series("", "dynamics-off", "y");
  assert_same_series("", "leaves=1", "x");
  assert_true(test_hash("leaves", "") == test_hash("leaves", "one-face"));

  FB_EACH(control, test_spec("leaves", "")->study->controls)
    assert_near(mean_roll_speed(control->name) / mean_roll_speed(""), 1, 0.1);
}

// Own rates spread the beat evenly over 0.8 Hz, so the strongest band of 0.2 Hz holds a little over a quarter.
TEST(the_beats_share_does_not_shrink_as_a_longer_run_cuts_the_spectrum_finer) {
  assert_between(leaves("", "beat_share"), 0.2, 0.4);
  assert_between(leaves("duration=600", "beat_share"), 0.2, 0.4);
  assert_near(leaves("shared-rates, duration=400", "beat_share"), leaves("shared-rates", "beat_share"), 0.01);
}

TEST(every_trait_varies_from_leaf_to_leaf) {
  static const char *const looks[] = {"spin", "roll", "length", "opacity", "z"};
  for (size_t i = 0; i < FB_COUNT(looks); i++) assert_between(fb_sd(column("cast", looks[i])), 0.02, 10);

  const fb_values turns = column("survey", "turns");
  const fb_values descent = column("survey", "descent");
  assert_between(fb_sd(turns), 0.02, 10);
  assert_between(fb_sd(descent), 0.02, 10);
  assert_near(fb_pearson(turns, descent), 0, 0.25);
}

TEST(recycling_keeps_the_view_as_full_as_it_began) {
  static const char *const weathers[] = {"", "air=windy", "motion=card", "air=windy, wind_speed=12, fall_speed=3"};

  for (size_t i = 0; i < FB_COUNT(weathers); i++) {
    const fb_moment late = test_moment("leaves", test_format("duration=60, %s", weathers[i]), 60);
    double quarters[4] = {0};
    for (int index = 0; index < 360; index++) {
      const leaf_pose leaf = leaves_pose(&late, index);
      const float growth = 1 + leaf.z / LEAVES_EYE;
      assert_between(fabsf(leaf.x) / growth, 0, 1.79);
      assert_between(leaf.y / growth, -1.29, 1.5);
      quarters[(leaf.x > 0) + 2 * (leaf.y > 0)]++;
    }

    for (int quarter = 0; quarter < 4; quarter++) assert_between(quarters[quarter], 60, 120);
  }
}

TEST(leaves_ride_the_wind) {
  const fb_values steady = test_column("leaves", "air=windy, gustiness=0, shear=0, dynamics-off", "survey", "drift");
  assert_near(fb_most(steady), 2.2, 0.05);
  assert_near(fb_least(steady), 0.4 * 2.2, 0.05);
  assert_between(leaves("", "mean_drift"), 0, 0.02);
}

// The same equations, solved with SciPy.
TEST(the_card_meets_its_reference_values) {
  assert_near(leaves("inertia=1.1", "card_period"), 15.953, 1e-3);
  assert_near(leaves("inertia=1.1", "card_descent"), 0.5845, 1e-4);
  assert_near(leaves("inertia=1.1", "card_drift"), 0, 1e-6);
  assert_true(leaves("inertia=1.1", "card_turns") == 0);

  assert_near(leaves("inertia=1.4", "card_period"), 12.843, 1e-3);
  assert_near(leaves("inertia=1.4", "card_descent"), 0.3267, 1e-4);
  assert_near(leaves("inertia=1.4", "card_drift"), 0.7559, 1e-4);
  assert_near(leaves("inertia=1.4", "card_peak"), 1.504, 1e-3);
  assert_near(leaves("inertia=1.4", "card_peak_tilt"), 2.9, 0.05);
  assert_near(leaves("inertia=1.4", "card_peak_attack"), 8.3, 0.05);
  assert_true(leaves("inertia=1.4", "card_turns") == 1);

  assert_near(leaves("", "card_transition"), 1.21915, 1e-5);
}

// At 1.6 the card keeps to a slower motion for some 400 units of time first.
TEST(a_card_is_measured_only_once_it_has_settled) {
  assert_near(leaves("inertia=1.6", "card_descent"), 0.7155, 1e-4);
  assert_near(leaves("inertia=1.6", "card_drift"), 0, 1e-4);

  assert_true(leaves("inertia=2.2", "card_repeats") == 0);
  assert_true(isnan(leaves("inertia=2.2", "card_period")));
  assert_true(isnan(leaves("inertia=2.2", "card_descent")));
}

// With one clock for all, the live leaves' speeds are the card's, in its units.
TEST(live_cards_fall_as_gsls_do) {
  static const char *const inertias[] = {"inertia=1.1", "inertia=1.4"};

  for (size_t i = 0; i < FB_COUNT(inertias); i++) {
    const char *live =
        test_format("%s, motion=card, shared-rates, card_clock=10, card_length=0.1, duration=150", inertias[i]);
    assert_near(leaves(live, "mean_descent") / leaves(inertias[i], "card_descent"), 1, 0.005);
    assert_near(leaves(live, "mean_drift"), leaves(inertias[i], "card_drift"), 0.005);
  }
}

TEST(a_late_step_is_smooth_and_a_broken_one_is_reported) {
  const leaf_room room = {.half_width = 1e3f, .bottom = -1, .top = 1, .layers = 1};
  leaf_weather weather = {.params = leaf_params_of("independent-slip"), .room = &room, .dt = leaves_model.clock.dt};
  leaf_pack pack = {0};
  leaf_sow(&pack, 1, &room, 1);
  pack.x[0] = 0;

  // Across the tick at which 32 bits run out, over a year in.
  float last_speed = NAN;
  for (weather.tick = UINT32_MAX - 20; weather.tick < UINT32_MAX + 20ll; weather.tick++) {
    const float x = pack.x[0];
    assert_true(leaf_step(&pack, 1, &weather));

    const float speed = (pack.x[0] - x) * FB_TICK_RATE;
    if (!isnan(last_speed)) assert_near(speed, last_speed, 0.02);
    last_speed = speed;
  }

  pack.y[0] = NAN;
  assert_false(leaf_step(&pack, 1, &weather));
}

// The share of a picture that one leaf covers, to either side of its midrib.
typedef struct {
  double left;
  double right;
} halves;

static void draw_specimen(fb_gl *gl, const fb_frame *frame) {
  fb_draw_backdrop(gl, frame, cairo_paint);
  leaf_draw(gl, frame, frame->now.state, 1);
}

static halves drawn_area(fb_gl *gl, const char *choices, double turns) {
  enum { SIDE = 120, RED = 2 };
  const leaf_pose leaf = leaf_specimen(leaf_params_of(choices), turns);
  const fb_shot shot = {
      .name = "specimen",
      .stage = {.left = -0.7, .right = 0.7, .bottom = -0.7, .top = 0.7},
      .draw = draw_specimen,
  };
  const fb_frame frame = {.now.state = &leaf, .cache = test_keep(fb_cache_new(), fb_cache_free)};
  g_autoptr(cairo_surface_t) image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, SIDE, SIDE);
  assert_true(fb_render_image(gl, &shot, frame, image, NULL));

  const unsigned char *bytes = cairo_image_surface_get_data(image);
  halves area = {0};
  for (int i = 0; i < SIDE * SIDE; i++) {
    if (bytes[4 * i + RED] <= 50) continue;

    if (i % SIDE < SIDE / 2) area.left += 1.0 / (SIDE * SIDE);
    else area.right += 1.0 / (SIDE * SIDE);
  }
  return area;
}

TEST(gl_turns_a_leaf_edge_on_and_in_perspective) {
  g_autoptr(fb_renderer) renderer = fb_renderer_new(fb_this_project.assets, FB_RENDER_GL, NULL);
  assert_non_null(renderer);
  fb_gl *gl = fb_renderer_gl(renderer);

  const halves flat = drawn_area(gl, "", 0);
  const halves edge = drawn_area(gl, "", 0.25);
  const halves facing = drawn_area(gl, "billboard", 0.24);
  assert_between(flat.left + flat.right, 0.1, 0.3);
  assert_true(edge.left + edge.right == 0);
  assert_near(facing.left + facing.right, flat.left + flat.right, 1e-9);

  const halves one_way = drawn_area(gl, "", 0.125);
  const halves other_way = drawn_area(gl, "", -0.125);
  assert_between(one_way.left / other_way.left, 1.15, 2);
  assert_between(other_way.right / one_way.right, 1.15, 2);
}

RUN_TESTS(CASE(the_slip_is_a_quarter_turn_behind_the_width_on_any_seed), CASE(each_control_loses_what_it_names),
          CASE(every_back_is_paler_and_duller_than_its_front), CASE(a_control_changes_only_what_it_names),
          CASE(the_beats_share_does_not_shrink_as_a_longer_run_cuts_the_spectrum_finer),
          CASE(every_trait_varies_from_leaf_to_leaf), CASE(recycling_keeps_the_view_as_full_as_it_began),
          CASE(leaves_ride_the_wind), CASE(the_card_meets_its_reference_values),
          CASE(a_card_is_measured_only_once_it_has_settled), CASE(live_cards_fall_as_gsls_do),
          CASE(a_late_step_is_smooth_and_a_broken_one_is_reported), CASE(gl_turns_a_leaf_edge_on_and_in_perspective))
