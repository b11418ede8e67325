// Poured water against the laws that it should obey, and the rule's overlap with it against known answers.
#include "models/fallingwater/fallingwater.h"
#include "tests/support/support.h"

#include <stdlib.h>

constexpr int CELLS = 40;

static double water(const char *choices, const char *name) { return test_measure("fallingwater", choices, name); }

// A flow that a test fills by hand, with nothing poured.
typedef struct {
  flow_params params;
  float *flow, *scratch;
} tank;

static tank dry_tank(const char *ground, double drag) {
  const water_params *given = test_spec("fallingwater", ground)->params;
  tank made = {.params = {.gravity = 9.81, .drag = drag, .cells = CELLS}};
  made.flow = test_keep(calloc(1, flow_size(&made.params)), free);
  made.scratch = test_keep(calloc(1, flow_scratch_size(&made.params)), free);

  flow_lay_ground(made.flow, &made.params, &given->ground);
  return made;
}

static float *cell_of(const tank *self, flow_field field, int cell) {
  return &self->flow[(int)field * flow_field_length(CELLS) + flow_index(CELLS, cell % CELLS, cell / CELLS)];
}

static void let_run(const tank *self, int ticks, double dt) {
  for (int tick = 0; tick < ticks; tick++) assert_true(flow_advance(self->flow, self->scratch, &self->params, 0, dt));
}

TEST(a_lake_among_hills_stays_at_rest) {
  const tank lake = dry_tank("surface=windmill", 0.2);
  for (int i = 0; i < CELLS * CELLS; i++)
    *cell_of(&lake, FLOW_DEPTH, i) = fmaxf(0.25f - *cell_of(&lake, FLOW_GROUND, i), 0);

  let_run(&lake, 600, 0.01);
  for (int i = 0; i < CELLS * CELLS; i++) {
    const double ground = *cell_of(&lake, FLOW_GROUND, i);
    assert_near(*cell_of(&lake, FLOW_DEPTH, i), fmax(0.25 - ground, 0), 1e-4);
  }
}

// The plane falls by 0.2 along s and 0.15 along t. Its middle has not yet heard from the walls.
TEST(a_sheet_runs_straight_downhill_at_the_speed_where_drag_balances_gravity) {
  const double depth = 0.05;
  const double drag = 0.3;
  const tank slope = dry_tank("surface=plane", drag);
  for (int i = 0; i < CELLS * CELLS; i++) *cell_of(&slope, FLOW_DEPTH, i) = (float)depth;

  let_run(&slope, 150, 0.01);
  const int middle = CELLS / 2 * (CELLS + 1);
  assert_near(flow_speed(slope.flow, CELLS, CELLS / 2, CELLS / 2), sqrt(9.81 * depth * 0.25 / drag), 1e-3);
  assert_near(*cell_of(&slope, FLOW_ALONG_T, middle) / *cell_of(&slope, FLOW_ALONG_S, middle), 0.15 / 0.2, 1e-3);
}

// A wave crosses the tank in its length over the root of gravity times depth, and so turns a slosh upside down.
TEST(water_sloshes_at_the_speed_of_long_waves_even_with_long_ticks) {
  const double depth = 2;
  const double slosh = 0.01;
  const double crossing_time = 10 / sqrt(9.81 * depth);
  const tank bath = dry_tank("relief=0", 0);
  for (int i = 0; i < CELLS * CELLS; i++)
    *cell_of(&bath, FLOW_DEPTH, i) = (float)(depth + slosh * cos(FB_PI * (i % CELLS + 0.5) / CELLS));

  let_run(&bath, 5, crossing_time / 10);
  assert_near(*cell_of(&bath, FLOW_DEPTH, 0), depth, 0.05 * slosh);

  let_run(&bath, 5, crossing_time / 10);
  assert_near(*cell_of(&bath, FLOW_DEPTH, 0), depth - slosh, 0.02 * slosh);
}

// There it makes a tetrahedron, whose volume is its depth cubed over six times the two slopes.
TEST(water_poured_on_a_plane_ends_as_a_level_pool_in_the_lowest_corner) {
  const fb_moment end =
      test_moment("fallingwater", "poured, surface=plane, volume=5, cells=40, drag=1, duration=300", 300);
  const float *flow = water_flow(&end);
  const double level = -1.75 + cbrt(5 * 6 * 0.2 * 0.15);

  for (int cell = CELLS - 8; cell < CELLS; cell++)
    assert_near(flow_at(flow, CELLS, FLOW_GROUND, cell, cell) + flow_at(flow, CELLS, FLOW_DEPTH, cell, cell), level,
                0.005);
  assert_near(water_wet_share(&end), pow(level + 1.75 - WATER_WET_DEPTH, 2) / (2 * 0.2 * 0.15) / 100, 0.005);
}

TEST(all_that_is_poured_stays_on_the_ground) {
  fb_random random = fb_random_stream(1, "pours");

  for (int trial = 0; trial < 8; trial++) {
    const double relief = fb_random_between(&random, 0, 2);
    const double gravity = fb_random_between(&random, 0, 30);
    const double drag = trial < 4 ? 0.02 : fb_random_between(&random, 0.02, 2);
    const char *choices = test_format("surface=%s, relief=%g, gravity=%g, drag=%g, cells=%d, inflow=7, volume=30",
                                      trial % 2 ? "qubert" : "windmill", relief, gravity, drag, 16 + 7 * trial);
    assert_near(water(choices, "volume_error"), 0, 1e-5);
  }
}

// The way out of the windmill's first valley is at the height of the source, and its crests are over a metre higher.
TEST(slowly_poured_water_does_not_climb_and_without_gravity_does_not_spread) {
  const char *trickle = "inflow=0.25, volume=20, cells=40";
  const fb_values z = test_column("fallingwater", trickle, "flood", "z");
  const fb_values arrival = test_column("fallingwater", trickle, "flood", "arrival");

  double highest = -INFINITY;
  for (size_t i = 0; i < z.count; i++)
    if (!isnan(arrival.at[i])) highest = fmax(highest, z.at[i]);
  assert_between(highest, 0, 0.3);
  assert_between(fb_most(z), 1, 2);

  assert_near(water("gravity=0, volume=3", "flooded_share"), FB_PI / 4 * 0.8 * 0.8 / 100, 5e-4);
}

TEST(on_level_ground_poured_water_spreads_in_the_rules_circles) {
  assert_between(water("relief=0, volume=12", "overlap"), 0.985, 1);
  assert_near(water("relief=0, volume=12, speed=2", "rule_time"), sqrt(0.3 * 400 / FB_PI) / 2, 0.02);
}

TEST(the_overlap_depends_on_neither_the_rules_pace_nor_how_long_the_pouring_goes_on) {
  const double overlap = water("", "overlap");
  assert_true(water("speed=4, duration=1", "overlap") == overlap);
  assert_true(water("volume=24", "overlap") == overlap);
  assert_true(isnan(water("volume=3", "overlap")));
}

TEST(the_overlap_holds_on_a_finer_grid) {
  assert_near(water("cells=160, volume=21", "overlap"), water("", "overlap"), 0.02);
}

// No compiler or vector width may change it.
TEST(poured_water_ends_on_a_pinned_hash) {
  assert_true(test_hash("fallingwater", "poured, surface=qubert, cells=37, duration=3") == 0x6b4cd9c68afb0aecu);
}

RUN_TESTS(CASE(poured_water_ends_on_a_pinned_hash), CASE(a_lake_among_hills_stays_at_rest),
          CASE(a_sheet_runs_straight_downhill_at_the_speed_where_drag_balances_gravity),
          CASE(water_sloshes_at_the_speed_of_long_waves_even_with_long_ticks),
          CASE(water_poured_on_a_plane_ends_as_a_level_pool_in_the_lowest_corner),
          CASE(all_that_is_poured_stays_on_the_ground),
          CASE(slowly_poured_water_does_not_climb_and_without_gravity_does_not_spread),
          CASE(on_level_ground_poured_water_spreads_in_the_rules_circles),
          CASE(the_overlap_depends_on_neither_the_rules_pace_nor_how_long_the_pouring_goes_on),
          CASE(the_overlap_holds_on_a_finer_grid))
