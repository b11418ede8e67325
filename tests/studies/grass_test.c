// The grass model against known answers, and its experiments against what they must expose.
#include "models/grass/readings.h"
#include "tests/support/support.h"

static double grass(const char *choices, const char *name) { return test_measure("grass", choices, name); }

static void assert_same_values(fb_values a, fb_values b) {
  assert_int_equal(a.count, b.count);
  assert_memory_equal(a.at, b.at, a.count * sizeof *a.at);
}

static void assert_same_series(const char *one, const char *other, const char *name) {
  assert_same_values(test_series("grass", one, name), test_series("grass", other, name));
}

TEST(the_tip_lags_as_calibrated_on_any_seed) {
  for (int seed = 1; seed <= 4; seed++) {
    const char *dynamic = test_format("seed=%d", seed);
    assert_between(grass(dynamic, "lag"), 0.15, 0.25);
    assert_between(grass(dynamic, "correlation"), 0.88, 0.94);
    assert_between(grass(dynamic, "deepest_bend"), 0.2, grass("heavy", "deepest_bend") - 0.03);

    const char *balanced = test_format("seed=%d, dynamics-off", seed);
    assert_true(grass(balanced, "lag") == 0);
    assert_between(grass(balanced, "correlation"), 0.99, 1);

    const char *posed = test_format("seed=%d, posed", seed);
    assert_true(grass(posed, "lag") == 0);
    assert_near(grass(posed, "correlation"), 1, 1e-12);
  }
}

TEST(the_lag_is_searched_both_ways) {
  assert_near(grass("posed, probe_offset=-0.9", "lag"), -0.3, 0.02);
  assert_near(grass("posed, probe_offset=1.5", "lag"), 0.5, 0.02);
}

TEST(a_lag_needs_gusts_and_time_and_a_peak_within_reach) {
  assert_true(isnan(grass("gustiness=0", "lag")));
  assert_true(isnan(grass("duration=4", "lag")));
  assert_true(isnan(grass("probe_offset=2.6", "lag")));
}

// The light blade has 1.3% of the mass against its stiffness, the same friction, and the ordinary integrator.
TEST(a_massless_blade_is_the_limit_of_a_light_one_with_the_same_friction) {
  const char *light = "blades=28, duration=10, mass=0.0005, stiffness=0.36, drag=0.0432, damping=1.39";
  const fb_values expected = test_series("grass", light, "tip");
  const fb_values tip = test_series("grass", "blades=28, duration=10, massless", "tip");
  for (size_t i = tip.count / 10; i < tip.count; i++) assert_near(tip.at[i], expected.at[i], 0.02);

  assert_near(grass("massless", "lag"), 0.092, 0.005);
  assert_between(grass("massless, frictionless", "lag"), 0.03, 0.08);
  assert_near(grass("blades=28, massless", "steady_tip"), grass("blades=28", "steady_tip"), 1e-3);
}

// In a steady wind inertia has nothing to do, so taking it away must leave the tip where it was.
TEST(without_dynamics_a_blade_rests_where_it_would_have_settled) {
  static const char *const blades[] = {
      "",
      "wind_speed=0",
      "wind_speed=12",
      "gravity=0, shear=0",
      "heavy",
      "segments=32, wind_speed=6",
      "drag=0.05, stiffness=0.002, wind_speed=12, tracked=short",
  };

  for (size_t i = 0; i < FB_COUNT(blades); i++) {
    const double settled = grass(test_format("blades=28, damping=0.7, %s", blades[i]), "steady_tip");
    const char *one_tick = test_format("blades=28, dynamics-off, gustiness=0, duration=0.01, %s", blades[i]);
    assert_near(test_series("grass", one_tick, "tip").at[1], settled, 1e-3);
  }
}

TEST(a_control_changes_only_what_it_names) {
  static const char *const of_blades[] = {"dynamics-off",      "massless", "frictionless", "posed",
                                          "uniform-stiffness", "heavy",    "weak-drag"};
  for (size_t i = 0; i < FB_COUNT(of_blades); i++) {
    assert_same_series("", of_blades[i], "wind");
    assert_same_series("", of_blades[i], "leaf_speed");
  }

  assert_true(grass("uniform-stiffness", "felt_gravity") == grass("", "felt_gravity"));
  assert_true(grass("weak-drag", "felt_gravity") == grass("", "felt_gravity"));
  assert_same_series("", "probe-offset", "tip");
  assert_same_series("", "short-blade", "bend");
  assert_same_values(test_column("grass", "", "blades", "x"), test_column("grass", "no-depth-jitter", "blades", "x"));

  assert_near(grass("jitter", "wind_rms"), grass("", "wind_rms"), 0.02);
  assert_near(grass("dispersive", "wind_rms"), grass("", "wind_rms"), 0.02);
}

// Measures that make their own runs must not depend on the duration at all, and the rest only by chance.
TEST(no_measure_is_an_accident_of_where_the_run_ends) {
  FB_EACH(measure, test_spec("grass", "")->study->measures) {
    const double usual = grass("", measure->name);
    const double longer = grass("duration=120", measure->name);
    if (!(fabs(longer - usual) <= 0.06 * fabs(usual))) fail_msg("%s: %g, but %g later", measure->name, usual, longer);
  }

  assert_true(grass("damping=0.02", "swings") == 18);
  assert_true(isnan(grass("damping=0", "breeze_swings")));
  assert_true(isnan(grass("damping=0", "steady_tip")));
  assert_true(isnan(grass("gustiness=0", "gust_life")));
}

// Waves whose speeds differ by a fixed share drift apart in a time that goes inversely as that speed.
TEST(slower_gusts_keep_their_shape_for_longer) {
  assert_near(grass("gust_speed=1", "gust_life") / grass("", "gust_life"), 3, 0.15);
}

// A joint's friction alone makes a ringing die at damping times frequency, and the air adds the rest. With
// no weight, every way of ringing has that one frequency.
TEST(the_airs_share_of_the_damping_agrees_with_the_decay) {
  // The air's share falls with the size of the swing, so this is a ringing that hardly dies.
  const char *faint = "ring-down, gravity=0, damping=0.003, drag=0.002";
  const fb_moment start = test_moment("grass", faint, 0);
  const grass_state *state = start.state;
  const grass_blade blade = grass_tracked(&start);
  const double from_joints = state->design.damping * state->design.frequency * blade.pack->pace[blade.lane];

  assert_near(grass(faint, "air_share"), 1 - from_joints / grass(faint, "ring_decay"), 0.04);
  assert_true(grass("damping=0", "air_share") == 1);
}

TEST(hands_reach_blades_and_leaves_only_through_the_wind) {
  assert_between(grass("", "stroke_tip"), 0.3, 3);
  assert_between(grass("", "stroke_leaves"), 0.05, 8);

  assert_same_series("stroke, stir=0", "duration=9", "tip");
  assert_same_series("stroke, stir=0", "duration=9", "leaf_speed");
  assert_same_series("stroke, stir=0", "duration=9", "bend");
}

// The continuous beam's equation, solved with SciPy.
static const struct {
  double cauchy;
  double tip_angle;
  double reach;
  double drag_ratio;
} beams[] = {
    {.cauchy = 1, .tip_angle = 0.16257, .reach = 0.12153, .drag_ratio = 0.97483},
    {.cauchy = 10, .tip_angle = 0.82188, .reach = 0.56830, .drag_ratio = 0.52361},
    {.cauchy = 100, .tip_angle = 1.33893, .reach = 0.82417, .drag_ratio = 0.19179},
};

TEST(the_chain_converges_on_the_beam) {
  for (size_t i = 0; i < FB_COUNT(beams); i++) {
    const char *fine = test_format("segments=32, cauchy=%g", beams[i].cauchy);
    assert_near(grass(fine, "beam_tip_angle") / beams[i].tip_angle, 1, 0.01);
    assert_near(grass(fine, "beam_reach") / beams[i].reach, 1, 0.01);
    assert_near(grass(fine, "beam_drag_ratio") / beams[i].drag_ratio, 1, 0.01);
  }

  const double coarse_error = grass("segments=8", "beam_drag_ratio") - beams[1].drag_ratio;
  const double fine_error = grass("segments=16", "beam_drag_ratio") - beams[1].drag_ratio;
  assert_near(coarse_error / fine_error, 4, 0.3);

  assert_near(grass("segments=32", "drag_exponent"), 4 / 3., 0.04);
  assert_near(grass("", "integrator_order"), 1, 0.05);
}

// A uniform cantilever's first mode is 1.8751² sqrt(EI / m L⁴).
TEST(a_uniform_blade_rings_at_the_beams_frequency) {
  const blade_params beam = {.segments = 32, .stiffness = 1, .mass = 1};
  assert_near(blade_design_of(&beam, 0).frequency, 3.516, 0.02);

  const char *lively = "gravity=0, drag=0.0005, damping=0.02";
  const fb_moment start = test_moment("grass", lively, 0);
  const grass_state *state = start.state;
  const grass_blade blade = grass_tracked(&start);
  const double natural = state->design.frequency * blade.pack->pace[blade.lane];

  assert_near(grass(lively, "ring_frequency") * FB_TAU / natural, 1, 0.01);
  assert_near(grass(lively, "ring_decay") / natural, 0.02, 0.003);
}

// With no weight, the last joint feels only the last segment's drag, half a link away.
TEST(the_arrows_are_the_forces_that_were_applied) {
  const fb_moment before = test_moment("grass", "gravity=0", 5);
  const fb_moment after = test_moment("grass", "gravity=0", 5 + FB_DT);
  const grass_state *state = after.state;
  const grass_blade blade = grass_tracked(&before);
  const int last = blade.segments - 1;

  const double link = (double)grass_length(blade) / blade.segments;
  const double torque = state->forces[last].drag * link / 2;
  const double held = torque * state->design.compliance[last] * blade.pack->give[blade.lane];
  const double frequency = state->design.frequency * blade.pack->pace[blade.lane];
  const double rate = blade.pack->joints[last].rate[blade.lane];
  const double expected = frequency * (frequency * (held - grass_bend(blade, last)) - 2 * state->design.damping * rate);

  const double later_rate = grass_tracked(&after).pack->joints[last].rate[blade.lane];
  assert_near((later_rate - rate) / FB_DT, expected, 1e-3);
}

// Instability would not show as NaN, since the clamp holds it: it shows as a blade that never settles.
TEST(extreme_blades_settle_in_steady_wind) {
  static const char *const extremes[] = {
      "segments=32, taper=4",
      "segments=2, stiffness=1",
      "mass=0.0005, wind_speed=12",
      "drag=0.05, stiffness=0.002, wind_speed=12",
      "damping=2, stiffness=1, mass=0.002",
  };

  for (size_t i = 0; i < FB_COUNT(extremes); i++) {
    const char *choices = test_format("blades=7, gustiness=0, duration=20, tracked=short, %s", extremes[i]);
    const fb_values tip = test_series("grass", choices, "tip");
    assert_between(fb_sd(fb_slice(tip, tip.count - 240, tip.count)), 0, 1e-3);
  }

  assert_refused("fieldbook run grass --set mass=0.0005 --set stiffness=1 --set damping=2 --set drag=0.05 "
                 "--set wind_speed=12",
                 "over 64 substeps");
}

// Whether a pack takes the short cut depends on its other blades, which must not show in any blade's bits.
TEST(small_angles_give_the_same_bits_by_the_short_cut) {
  fb_random random = fb_random_stream(1, "angles");

  for (int trial = 0; trial < 4000; trial++) {
    const double widest = fb_random_between(&random, 0.7, 0.83);
    blade_lanes angles;
    for (int i = 0; i < BLADE_PACK; i++) angles[i] = (float)fb_random_between(&random, -widest, widest);

    blade_lanes sines;
    blade_lanes cosines;
    fb_sincos_eachf(angles, sines, cosines, BLADE_PACK);
    for (int i = 0; i < BLADE_PACK; i++) {
      assert_int_equal(fb_to_bitsf(sines[i]), fb_to_bitsf(fb_sinf(angles[i])));
      assert_int_equal(fb_to_bitsf(cosines[i]), fb_to_bitsf(fb_cosf(angles[i])));
    }
  }
}

TEST(a_million_blades_fit_in_100_megabytes) {
  const size_t bytes = grass_model.live_size(test_spec("grass", "blades=1000000")->params, NULL);
  assert_between((double)bytes, 1e6, 70e6);
}

RUN_TESTS(CASE(the_tip_lags_as_calibrated_on_any_seed), CASE(the_lag_is_searched_both_ways),
          CASE(a_massless_blade_is_the_limit_of_a_light_one_with_the_same_friction),
          CASE(a_lag_needs_gusts_and_time_and_a_peak_within_reach),
          CASE(without_dynamics_a_blade_rests_where_it_would_have_settled), CASE(a_control_changes_only_what_it_names),
          CASE(no_measure_is_an_accident_of_where_the_run_ends), CASE(slower_gusts_keep_their_shape_for_longer),
          CASE(the_airs_share_of_the_damping_agrees_with_the_decay),
          CASE(hands_reach_blades_and_leaves_only_through_the_wind), CASE(the_chain_converges_on_the_beam),
          CASE(a_uniform_blade_rings_at_the_beams_frequency), CASE(the_arrows_are_the_forces_that_were_applied),
          CASE(extreme_blades_settle_in_steady_wind), CASE(small_angles_give_the_same_bits_by_the_short_cut),
          CASE(a_million_blades_fit_in_100_megabytes))
