// The rings, measured from the pattern, against what they must be where the answer is known.
#include "models/rings/rings.h"
#include "tests/support/support.h"

static double rings(const char *choices, const char *name) { return test_measure("rings", choices, name); }

TEST(a_plane_has_round_rings_of_one_known_size) {
  const char *plane = "surface=plane, relief=2, rings=7, radius=0.2, gain=0.4, hole=0.5, samples=1024";
  assert_near(rings(plane, "smallest_radius"), 0.4, 1e-5);
  assert_near(rings(plane, "largest_radius"), 0.4, 1e-5);
  assert_near(rings(plane, "hole_ratio"), 0.5, 1e-5);
  assert_near(rings(plane, "worst_distortion"), 0, 1e-4);
  assert_near(rings(plane, "blue_share"), 49 * FB_PI * (0.4 * 0.4 - 0.2 * 0.2) / 64, 2e-4);
  assert_true(isnan(rings(plane, "radius_correlation")));
}

TEST(the_fit_recovers_the_rule_from_rings_sized_at_their_centres) {
  fb_random random = fb_random_stream(1, "rules");
  for (int trial = 0; trial < 8; trial++) {
    const double radius = fb_random_between(&random, 0.1, 0.3);
    const double gain = fb_random_between(&random, 0.05, 0.2);
    const char *choices = test_format("at-centre, surface=%s, rings=%d, radius=%.17g, gain=%.17g",
                                      trial % 2 ? "qubert" : "windmill", 5 + 3 * trial, radius, gain);

    assert_near(rings(choices, "level_radius"), radius, 1e-3);
    assert_near(rings(choices, "radius_gain"), gain, 1e-3);
    assert_near(rings(choices, "radius_correlation"), 1, 1e-5);
    assert_near(rings(choices, "distortion"), 0, 1e-3);
  }
}

TEST(without_modulation_the_slope_does_nothing) {
  assert_near(rings("modulation-off", "radius_gain"), 0, 1e-5);
  assert_true(isnan(rings("modulation-off", "radius_correlation")));
  assert_near(rings("modulation-off", "blue_share"), rings("modulation-off, surface=qubert", "blue_share"), 1e-9);
}

// To first order the radius changes across a ring by its own width times the slope's gradient.
TEST(distortion_at_the_point_goes_as_the_spacing) {
  assert_between(rings("", "distortion"), 0.05, 0.2);
  assert_near(rings("rings=19", "distortion") / rings("rings=39", "distortion"), 2, 0.15);
}

TEST(rings_run_on_past_their_cells) {
  // One ring, wider than the half spacing that is its own, keeps its whole area.
  assert_near(rings("relief=0, rings=1, radius=0.9, hole=0.8, samples=1024", "blue_share"),
              FB_PI * 0.81 * (1 - 0.64) / 4, 2e-4);

  // Two neighbours' bands cross on the line between their cells, and each goes on into the other's.
  const rings_params *params = test_spec("rings", "relief=0, rings=3, radius=0.7, hole=0.9")->params;
  const rings_design design = rings_design_of(params);
  surface_batch ray;
  surface_sample_line(&params->ground, (surface_line){.count = 1, .s = 0.665 * 2.5, .step_s = 1e-3}, &ray);
  rings_evaluate(&design, &ray);
  assert_true(ray.cover[0] == 1 && ray.mark[0] == rings_mark(design.pattern, 2, 2));
}

TEST(no_ring_outgrows_the_cells_that_are_searched) {
  assert_near(rings("surface=plane, relief=2, rings=1, radius=0.9, gain=1", "largest_radius"), RINGS_LARGEST, 1e-5);
}

// A flat figure shrinks by the cosine between its normal and the eye, and a slope has more area than its plan.
TEST(a_hole_on_a_plane_looks_as_large_as_projection_makes_it) {
  const char *plane = "surface=plane, relief=2, rings=7, radius=0.2, gain=0.4, hole=0.5, elevation=45";
  const double radius = 0.5 * 0.4 * 1.25;
  const double plan_area = 8 * radius * radius * sin(FB_TAU / 16); // it is traced as sixteen triangles
  const double yaw = -0.42;
  const double facing = cos(FB_PI / 4) * (0.4 * sin(yaw) - 0.3 * cos(yaw)) + sin(FB_PI / 4);

  const fb_values area = test_column("rings", plane, "looks", "area");
  assert_int_equal(area.count, 49);
  assert_near(fb_least(area), plan_area * facing, 1e-5);
  assert_near(fb_most(area), plan_area * facing, 1e-5);

  // Level ground shows one diameter at its full length.
  assert_near(fb_mean(test_column("rings", "relief=0, rings=1, radius=0.2, hole=0.5", "looks", "width")), 1, 0.01);
}

TEST(from_overhead_sized_rings_rank_every_pair_and_plain_ones_are_a_guess) {
  assert_true(rings("elevation=90, at-centre", "right_by_area") == 1);
  assert_true(rings("elevation=90, at-centre", "right_by_width") == 1);
  assert_true(rings("elevation=90, modulation-off", "right_by_area") == 0.5);
  assert_true(isnan(rings("surface=plane", "right_by_area")));
}

// Lines of sight are walked here in steps of a hundredth, through the centres of small rings.
TEST(rings_behind_a_ridge_are_left_out) {
  const char *low = "elevation=20, modulation-off, radius=0.05, hole=0.3";
  const rings_params *params = test_spec("rings", low)->params;
  const double pitch = 20 * FB_PI / 180;
  double seen = 0;

  for (int ring = 0; ring < 19 * 19; ring++) {
    const int row = ring / 19;
    double s = 0.5 * (ring % 19) - 4.5;
    double t = 0.5 * row - 4.5;
    double z = surface_at(&params->ground, s, t).value;
    bool clear = true;

    while (clear && fmax(fabs(s), fabs(t)) < SURFACE_EDGE) {
      s += 0.01 * sin(-0.42);
      t -= 0.01 * cos(-0.42);
      z += 0.01 * tan(pitch);
      clear = surface_at(&params->ground, s, t).value < z;
    }
    seen += clear;
  }

  assert_between(seen / 361, 0.3, 0.8);
  assert_near(rings(low, "seen_share"), seen / 361, 0.02);
}

TEST(central_differences_beat_forward_ones_and_dual_numbers_beat_both) {
  assert_between(rings("", "best_central_error"), 10 * rings("", "float_derivative_error"),
                 0.1 * rings("", "best_difference_error"));
}

RUN_TESTS(CASE(a_plane_has_round_rings_of_one_known_size),
          CASE(the_fit_recovers_the_rule_from_rings_sized_at_their_centres),
          CASE(without_modulation_the_slope_does_nothing), CASE(distortion_at_the_point_goes_as_the_spacing),
          CASE(rings_run_on_past_their_cells), CASE(no_ring_outgrows_the_cells_that_are_searched),
          CASE(a_hole_on_a_plane_looks_as_large_as_projection_makes_it),
          CASE(from_overhead_sized_rings_rank_every_pair_and_plain_ones_are_a_guess),
          CASE(rings_behind_a_ridge_are_left_out),
          CASE(central_differences_beat_forward_ones_and_dual_numbers_beat_both))
