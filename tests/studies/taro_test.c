// The taro model against known answers and its own invariants.
#include "kit/host/spec.h"
#include "models/taro/taro.h"
#include "tests/support/support.h"

static double taro(const char *choices, const char *name) { return test_measure("taro", choices, name); }
static const taro_state *state_at(const char *choices, double seconds) {
  return test_moment("taro", choices, seconds).state;
}

static taro_state *dry_leaf(size_t room) {
  return test_keep(g_malloc0(sizeof(taro_state) + room * sizeof(taro_bead)), g_free);
}

static void flow(taro_state *state, const char *choices, int ticks) {
  g_autofree void *scratch = g_malloc(taro_water_scratch(state->count));
  const taro_params *params = test_spec("taro", choices)->params;

  for (int tick = 0; tick < ticks; tick++) assert_true(taro_water_step(state, params, scratch, (float)TARO_MAX_STEP));
}

static fb_sim *started(const fb_spec *spec) {
  return test_keep(fb_sim_new(spec, fb_store_threads(test_store()), 0, NULL), (GDestroyNotify)fb_sim_free);
}

static const taro_state *stepped(fb_sim *sim, double seconds) {
  assert_true(fb_sim_seek(sim, fb_ticks(seconds), NULL));
  return fb_sim_now(sim).state;
}

TEST(the_ledger_balances_unless_the_merge_is_wrong) {
  static const char *const cases[] = {"",
                                      "hand",
                                      "words",
                                      "no-pinning",
                                      "dynamics-off",
                                      "mist=600, duration=20",
                                      "register=quiet, duration=1",
                                      "drops=1000, duration=20"};
  for (int seed = 1; seed <= 3; seed++)
    for (size_t i = 0; i < FB_COUNT(cases); i++)
      assert_between(taro(test_format("seed=%d, %s", seed, cases[i]), "area_error"), 0, 1e-14);
  assert_between(taro("sum-radii", "area_error"), 1, 1000);
}

TEST(compensated_sums_keep_what_rounding_drops) {
  taro_sum sum = {0};
  static const double terms[] = {1, 1e100, 1, -1e100};

  for (size_t i = 0; i < FB_COUNT(terms); i++) taro_add(&sum, terms[i]);
  assert_true(taro_total(sum) == 2);
}

TEST(a_full_pool_pours_off_the_tip) {
  for (int seed = 1; seed <= 12; seed++) {
    const char *choices = test_format("seed=%d", seed);
    assert_between(taro(choices, "pour_share"), 0.9, 1 + 1e-12);
    assert_between(taro(choices, "tip_share"), 0.9, 1 + 1e-12);
    assert_between(taro(choices, "pour_pool"), 63, 72);
    assert_between(taro(choices, "drops_landed"), 140, 180);
  }
}

TEST(merging_strands_less_and_the_heavier_the_shower_the_less) {
  double light = 0;
  double heavy = 0;

  for (int seed = 31; seed <= 36; seed++) {
    light += taro(test_format("seed=%d, drops=40", seed), "stranded_water");
    heavy += taro(test_format("seed=%d, drops=240", seed), "stranded_water");
    assert_true(taro(test_format("seed=%d", seed), "stranded_water") <
                taro(test_format("seed=%d, no-merging", seed), "stranded_water"));
  }

  assert_between(heavy / light, 0.2, 0.8);
  assert_true(taro("no-pinning", "stranded_water") == 0);
  assert_true(isnan(taro("drops=0", "stranded_water")));
}

TEST(what_is_stranded_is_still_there_two_minutes_later) {
  for (int seed = 1; seed <= 6; seed++) {
    const char *choices = test_format("seed=%d, merge=%s", seed, seed % 2 ? "none" : "keep-area");
    const taro_state *late = state_at(test_format("%s, stalk=rigid, lull=120, duration=135", choices), 135);
    double outside = 0;

    for (size_t i = 0; i < late->count; i++)
      if (hypotf(late->beads[i].x - TARO_JOIN_X, late->beads[i].y - TARO_JOIN_Y) > 120) outside += late->beads[i].area;
    assert_true(late->leaf.dip == 0);
    assert_near(taro(choices, "stranded_water"), outside / taro_total(late->landed), 1e-12);
  }
}

// Release 0.1.0 looked at every bead in every tick, and ended these runs on these hashes.
TEST(passing_over_still_mist_changes_no_bit) {
  assert_contains(test_ok("fieldbook run taro --set mist=3000 --duration 20"), "fc385058bb42af08");
  assert_contains(test_ok("fieldbook run taro --set mist=1000 --control hand --control words"), "57fa5f309c6d833f");
  assert_contains(test_ok("fieldbook run taro --set mist=2000 --set pinning=0.2 --duration 9"), "0580564fcd83c1ad");
}

TEST(weight_and_not_time_bows_the_leaf) {
  assert_true(taro("drops=20", "pour_count") == 0);
  assert_between(taro("capacity=40", "pour_pool"), 40, 52);
  assert_true(taro("register=warm", "pour_start") > taro("", "pour_start") + 10);
  assert_true(fb_most(test_series("taro", "dynamics-off", "dip")) == 0);
}

TEST(the_slope_is_the_gradient_of_the_height) {
  fb_random random = fb_random_stream(1, "gradient");
  const taro_leaf leaf = {.tilt = {0.1f, -0.07f}, .dip = 0.2f};

  for (int i = 0; i < 200; i++) {
    const float x = (float)fb_random_between(&random, 100, 800);
    const float y = (float)fb_random_between(&random, 100, 700);
    assert_near(taro_downhill(&leaf, x, y).x, (taro_height(&leaf, x - 1, y) - taro_height(&leaf, x + 1, y)) / 2, 1e-4);
    assert_near(taro_downhill(&leaf, x, y).y, (taro_height(&leaf, x, y - 1) - taro_height(&leaf, x, y + 1)) / 2, 1e-4);
  }
}

TEST(the_outline_is_a_heart_with_its_notch_clear_of_the_cup) {
  const fb_values u = test_column("taro", "", "edge", "u");
  const fb_values v = test_column("taro", "", "edge", "v");

  assert_near(fb_most(u), 470, 1e-3);
  assert_true(fb_least(u) < 2 * u.at[u.count / 2]);
  for (size_t i = 0; i < u.count; i++) {
    const bool in_notch = 2 * fabs(v.at[i]) < -u.at[i];
    assert_between(hypot(u.at[i], v.at[i]), in_notch ? TARO_CLEAR_RADIUS : TARO_BODY_RADIUS, 470.001);
  }
}

TEST(beads_let_go_like_flat_puddles) {
  assert_near(taro("", "release_exponent"), -1, 0.002);
  assert_near(taro("pinning=0.7", "release_scale"), 0.7, 0.004);
  assert_true(isnan(taro("dynamics-off", "release_exponent")));
}

TEST(necks_match_the_closed_form) {
  const fb_values gap = test_column("taro", "", "necks", "gap");
  const fb_values width = test_column("taro", "", "necks", "width");
  const double radius = taro("", "neck_radius");
  const double swell = taro("", "blend_width") * log(2);

  assert_near(taro("", "bridge_gap"), 2 * swell, 1e-4);
  assert_between((double)gap.count, 20, 100);
  for (size_t i = 0; i < gap.count; i++)
    assert_near(width.at[i], 2 * sqrt(fmax(pow(radius + swell, 2) - pow(radius + gap.at[i] / 2, 2), 0)), 1e-3);
}

// Momentum changes only by what gravity and drag give it, however the beads pull on each other.
TEST(a_merge_keeps_area_and_momentum_and_then_wobbles) {
  const char *choices = "pinning=0, gravity=100, friction=0.5";
  taro_state *state = dry_leaf(2);
  taro_land(state, (taro_bead){.x = TARO_JOIN_X - 10, .y = TARO_JOIN_Y, .radius = 12, .velocity = {30, -20}});
  taro_land(state, (taro_bead){.x = TARO_JOIN_X + 6.9f, .y = TARO_JOIN_Y, .radius = 5, .velocity = {10, 40}});
  double momentum = 144 * 30 + 25 * 10;
  int ticks = 0;

  for (; state->count == 2 && ticks < 60; ticks++) {
    momentum *= 1 - 0.5 * FB_DT;
    for (const taro_bead *bead = state->beads; bead < state->beads + 2; bead++)
      momentum += bead->area / FB_PI * 100 * FB_DT * taro_downhill(&state->leaf, bead->x, bead->y).x;
    flow(state, choices, 1);
  }

  assert_between(ticks, 5, 30);
  assert_near(state->beads[0].radius, 13, 1e-6);
  assert_near(169 * state->beads[0].velocity.x, momentum, 0.01);
  assert_between(state->beads[0].stretch.x, 0.05, 0.3);
  flow(state, choices, 15); // half a period
  assert_between(state->beads[0].stretch.x, -0.3, -0.01);
  flow(state, choices, 400);
  assert_false(taro_nonzero(state->beads[0].stretch));
  assert_near(taro("", "merged_radius"), sqrt(2), 1e-6);
  assert_near(taro("sum-radii", "merged_radius"), 2, 1e-6);
}

// Against a search of every pair. Pinning holds all beads but those that something touches.
TEST(beads_feel_exactly_those_that_they_touch) {
  enum { BEADS = 400 };
  fb_random random = fb_random_stream(1, "touch");
  int touching = 0;

  for (int trial = 0; trial < 20; trial++) {
    taro_state *state = dry_leaf(BEADS);
    for (uint32_t i = 0; i < BEADS; i++) {
      taro_bead bead = {.x = TARO_JOIN_X + (float)fb_random_between(&random, -80, 80), .drop = i};
      bead.y = TARO_JOIN_Y + (float)fb_random_between(&random, -80, 80);
      bead.radius = (float)exp(fb_random_between(&random, -2, i % 50 ? 0.8 : 2.5));
      bool buried = false; // would merge at once, and grow into others
      for (size_t j = 0; j < state->count; j++)
        buried |= taro_length(bead.x - state->beads[j].x, bead.y - state->beads[j].y) <=
                  fmaxf(bead.radius, state->beads[j].radius);
      if (!buried) taro_land(state, bead);
    }
    const size_t count = state->count;
    bool touched[BEADS] = {0};
    for (size_t i = 0; i < count; i++)
      for (size_t j = 0; j < count; j++) touched[i] |= i != j && taro_within(&state->beads[i], &state->beads[j], 1);
    flow(state, "pinning=5", 1);
    assert_int_equal(state->count, count);
    for (size_t i = 0; i < count; i++) {
      assert_int_equal(taro_nonzero(state->beads[i].velocity), touched[i]);
      touching += touched[i];
    }
  }

  assert_between(touching, 300, 4000);
}

// Most of a mist is passed over as resting, and must still feel what rolls into it.
TEST(no_two_beads_lie_touching_and_at_rest) {
  fb_sim *sim = started(test_spec("taro", "mist=1500, words, no-calm"));
  int touching = 0;

  for (int second = 1; second <= 20; second++) {
    const taro_state *state = stepped(sim, second);
    for (const taro_bead *a = state->beads; a < state->beads + state->count; a++)
      for (const taro_bead *b = state->beads; b < a; b++) {
        if (!taro_within(a, b, 0.99f)) continue;
        touching++;
        assert_true(taro_nonzero(a->velocity) || taro_nonzero(b->velocity) || taro_nonzero(a->stretching) ||
                    taro_nonzero(b->stretching) || taro_words_distance(&state->words, a->x, a->y) < 30);
      }
  }

  assert_between(touching, 5, 10000);
}

TEST(mist_is_all_there_apart_and_light) {
  static const int counts[] = {1, 150, 3000, 100000};

  for (size_t i = 0; i < FB_COUNT(counts); i++) {
    fb_sim *sim = started(test_spec("taro", test_format("words, mist=%d, drops=0, dynamics-off", counts[i])));
    const taro_state *state = stepped(sim, FB_DT); // any that touched would have merged
    assert_int_equal(state->count, counts[i]);
    assert_int_equal(state->calm_landings, 0);
    assert_between(taro_area_on_leaf(state), 1, taro_area_of(63) / 4);
    assert_near(taro_total(state->landed), taro_area_on_leaf(state), 1e-11);
  }
}

TEST(without_dynamics_beads_stay_where_they_land) {
  const taro_state *state = state_at("dynamics-off", 54);
  const fb_values x = test_column("taro", "", "landings", "x");
  const fb_values y = test_column("taro", "", "landings", "y");

  assert_true((double)x.count == taro("", "drops_landed"));
  assert_between((double)state->count, 100, 160);
  for (const taro_bead *bead = state->beads; bead < state->beads + state->count; bead++)
    assert_true(bead->x == x.at[bead->drop - 1] && bead->y == y.at[bead->drop - 1]);
}

TEST(only_playful_answers_to_hands) {
  assert_between(taro("hand", "gathered"), 0.97, 1);
  assert_between(taro("hand, most_tilt=0", "gathered"), 0.3, 0.8);
  assert_between(fb_most(test_series("taro", "hand", "tilt")), 0.15, 0.17);
  assert_true(fb_most(test_series("taro", "hand, register=warm", "tilt")) == 0);
  const taro_state *still = state_at("hand, register=quiet", 0);

  assert_between((double)still->count, 3, 30);
  assert_memory_equal(still, state_at("hand, register=quiet", 30), sizeof *still + still->count * sizeof(taro_bead));
}

TEST(keys_tilt_while_held_and_enter_pours) {
  fb_spec *spec = test_spec("taro", "drops=30");
  fb_spec_add_input(spec, (fb_input){fb_ticks(1), FB_INPUT_ACTION, TARO_LEFT, true});
  fb_spec_add_input(spec, (fb_input){fb_ticks(5), FB_INPUT_ACTION, TARO_LEFT, false});
  fb_spec_add_input(spec, (fb_input){fb_ticks(17), FB_INPUT_ACTION, TARO_POUR, true});
  fb_sim *sim = started(spec);

  assert_between(stepped(sim, 1.1)->leaf.tilt.x, -0.06, -0.02);
  assert_near(stepped(sim, 5)->leaf.tilt.x, -0.17, 1e-4);
  assert_false(taro_nonzero(stepped(sim, 17)->leaf.tilt));
  const double before = taro_area_on_leaf(stepped(sim, 17));

  assert_between(taro_area_on_leaf(stepped(sim, 26)) / before, 0, 0.1);
  assert_false(stepped(sim, 26)->leaf.pouring);
}

TEST(rain_and_beads_keep_off_the_words) {
  const char *choices = "words=\"one @ 300,250 200x60; two @ 520,420 60x100\"";
  const fb_values x = test_column("taro", choices, "landings", "x");
  const fb_values y = test_column("taro", choices, "landings", "y");

  assert_true((double)x.count == taro("", "drops_landed"));
  for (size_t i = 0; i < x.count; i++)
    assert_true(hypot(fmax(fabs(x.at[i] - 400) - 100, 0), fmax(fabs(y.at[i] - 280) - 30, 0)) >= 30);
  assert_true(taro(choices, "calm_landings") == 0);
  assert_between(taro(test_format("%s, no-calm", choices), "calm_landings"), 15, 80);
  assert_true(taro("words=\"all @ 0,0 900x800\"", "drops_landed") == 0);
  assert_true(test_hash("taro", "words=\"a @ 300,250 200x60\"") ==
              test_hash("taro", "words=\"Thêmb @300 , 250  200×60;\""));

  taro_state *state = dry_leaf(1);
  state->words = taro_read_words(" @ 300,380 200x60").boxes;
  taro_land(state, (taro_bead){.x = 420, .y = 425, .radius = 4});
  flow(state, "", 30);
  assert_true(state->beads[0].x == 420 && state->beads[0].y == 444);
}

TEST(words_are_read_as_typed_or_refused_with_their_box) {
  const taro_words words = taro_read_words(" me@home; you @ 1,2 30X40\r\n\r\nnext @5,6 7 x 8");

  assert_int_equal(words.boxes.count, 2);
  assert_string_equal(test_format("%.*s", words.texts[0].length, words.texts[0].start), "me@home; you");
  assert_memory_equal(words.boxes.at, ((taro_box[]){{1, 2, 31, 42}, {5, 6, 12, 14}}), 2 * sizeof(taro_box));
  assert_refused("fieldbook run taro --set 'words=Rain'", "box 1: the text needs a place");
  assert_refused("fieldbook run taro --set 'words=a @ 1,2 3x4; b @ 1.5,2 3x4'", "box 2: after @ come");
  assert_refused("fieldbook run taro --set 'words=a @ 1,2 3x4 b @ 1,2 3x4'", "box 1: after the height");
  assert_refused("fieldbook run taro --set 'words=a @ 1,2 0x4'", "above zero");
  assert_refused("fieldbook run taro --set 'words=a @ -1,2 3x4'", "on the page");
  assert_refused("fieldbook run taro --set 'words=a @ 1,2 3x99999999999999999999999999999999999999999'", "on the page");
  assert_refused("fieldbook run taro --set \"words=$(yes '@ 1,2 3x4' | head -13)\"", "at most 12");
  assert_refused("fieldbook run taro --set 'words=a @ 0,0 900x700' --set mist=9", "under a fifth of the leaf");
}

TEST(a_run_file_replays_hands_and_words) {
  const char *first = test_ok("fieldbook run taro --control hand --control words --save hand.json");

  assert_string_equal(test_ok("fieldbook run hand.json"), first);
  assert_string_equal(test_ok("fieldbook run hand.json --set words="), test_ok("fieldbook run taro --control hand"));
  assert_string_not_equal(test_ok("fieldbook run taro --control hand"), first);
}

RUN_TESTS(CASE(the_ledger_balances_unless_the_merge_is_wrong), CASE(compensated_sums_keep_what_rounding_drops),
          CASE(a_full_pool_pours_off_the_tip), CASE(merging_strands_less_and_the_heavier_the_shower_the_less),
          CASE(what_is_stranded_is_still_there_two_minutes_later), CASE(passing_over_still_mist_changes_no_bit),
          CASE(weight_and_not_time_bows_the_leaf), CASE(the_slope_is_the_gradient_of_the_height),
          CASE(the_outline_is_a_heart_with_its_notch_clear_of_the_cup), CASE(beads_let_go_like_flat_puddles),
          CASE(necks_match_the_closed_form), CASE(a_merge_keeps_area_and_momentum_and_then_wobbles),
          CASE(beads_feel_exactly_those_that_they_touch), CASE(no_two_beads_lie_touching_and_at_rest),
          CASE(mist_is_all_there_apart_and_light), CASE(without_dynamics_beads_stay_where_they_land),
          CASE(only_playful_answers_to_hands), CASE(keys_tilt_while_held_and_enter_pours),
          CASE(rain_and_beads_keep_off_the_words), CASE(words_are_read_as_typed_or_refused_with_their_box),
          CASE(a_run_file_replays_hands_and_words))
