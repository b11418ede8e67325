// The view's logic with no window: whatever is done to the player, its recording replays.
#include "kit/host/spec.h"
#include "tests/support/support.h"

enum { KICK, BRAKE };

static void free_player(void *player) { fb_player_free(player); }

static fb_player *open_player(const char *choices) {
  return test_keep(fb_player_new(test_spec("pendulum", choices), fb_store_threads(test_store()), false, NULL),
                   free_player);
}

static void play(fb_player *player, int frames) {
  for (int i = 0; i < frames; i++) assert_true(fb_player_advance(player, 1 / 60. + 1e-9, 10, NULL));
}

static const fb_param *row(const fb_player *player, const char *name) {
  return FB_FIND(fb_spec_rows(player->opening), "", name, NULL);
}

static void assert_replays(const fb_player *player) {
  g_autoptr(fb_spec) spec = fb_player_recording(player);
  for (int twin = 0; twin <= (player->twin != NULL); twin++) {
    if (twin) fb_spec_control(spec, player->compared->name, NULL);
    g_autoptr(fb_sim) sim = fb_sim_new(spec, player->threads, 0, NULL);
    assert_true(fb_sim_seek(sim, spec->ticks, NULL));
    assert_int_equal(fb_sim_hash(sim), fb_sim_hash((twin ? player->twin : player->run)->sim));
  }
}

static void do_something(fb_player *player, fb_random *random) {
  const fb_control *controls = player->opening->study->controls;
  const double x = fb_random_between(random, 0, 1);
  switch (fb_random_bits(random) % 13) {
  case 0: fb_player_point(player, x, 0, x > 0.2, x > 0.7); break;
  case 1: fb_player_act(player, x < 0.5 ? KICK : BRAKE, x < 0.8); break;
  case 2: fb_player_seek(player, (int64_t)(x * 1.2 * (double)player->furthest)); break;
  case 3: player->paused = x < 0.3; break;
  case 4: fb_player_set(player, row(player, "length"), fb_exact(1 + x).text, NULL); break;
  case 5: fb_player_set(player, row(player, "release"), fb_exact(x).text, NULL); break;
  case 6: fb_player_toggle(player, &controls[(int)(x * 2.2)], NULL); break;
  case 7: fb_player_compare(player, x < 0.75 ? &controls[(int)(x * 4)] : NULL, NULL); break;
  case 8: fb_player_advance(player, x / 4, 0, NULL); break; // out of time after one tick
  case 9: fb_player_scrub(player, (int64_t)(x * (double)player->furthest)); break;
  case 10: fb_player_restart(player, NULL); break;
  default: play(player, (int)(x * 150));
  }
}

TEST(any_sitting_replays_to_the_same_hash) {
  for (uint64_t seed = 0; seed < 60; seed++) {
    fb_player *player = open_player("");
    fb_random random = fb_random_stream(seed, "sitting");
    for (int i = 0; i < 120; i++) {
      do_something(player, &random);
      if (!fb_player_seeking(player)) assert_replays(player);
    }
  }
}

TEST(the_frame_rate_never_changes_the_run_and_a_stall_does_not_jump) {
  fb_player *slow = open_player("kicked"), *quick = open_player("kicked");
  for (int i = 0; i < 24; i++) fb_player_advance(slow, 0.125, 10, NULL);
  for (int i = 0; i < 768; i++) fb_player_advance(quick, 1 / 256., 10, NULL);
  assert_int_equal(fb_side_tick(slow->run), 360);
  assert_int_equal(fb_sim_hash(slow->run->sim), fb_sim_hash(quick->run->sim));
  fb_player_advance(slow, 30, 10, NULL);
  assert_int_equal(fb_side_tick(slow->run), 362);
  slow->speed = 0.25;
  play(slow, 60);
  assert_int_equal(fb_side_tick(slow->run), 392);
}

TEST(a_press_after_a_rewind_drops_later_inputs_but_hovering_does_not) {
  fb_player *player = open_player("kicked");
  play(player, 200);
  fb_player_seek(player, 130);
  fb_player_point(player, 1, 0, true, false);
  play(player, 10);
  assert_int_equal(player->run->spec->input_count, 2);
  fb_player_point(player, 1, 0, true, true);
  assert_int_equal(player->run->spec->input_count, 2);
  assert_int_equal(fb_spec_input(player->run->spec, 1)->kind, FB_INPUT_POINTER);
}

TEST(a_held_key_lasts_until_it_is_released_and_a_tap_for_a_frame) {
  fb_player *player = open_player("");
  fb_player_act(player, BRAKE, true);
  play(player, 5);
  assert_int_equal(fb_sim_now(player->run->sim).hands.actions, 1 << BRAKE);
  fb_player_act(player, BRAKE, false);
  play(player, 2);
  fb_player_act(player, BRAKE, true);
  fb_player_act(player, BRAKE, false);
  play(player, 1);
  assert_int_equal(fb_sim_now(player->run->sim).hands.actions, 1 << BRAKE);
  play(player, 1);
  assert_int_equal(fb_sim_now(player->run->sim).hands.actions, 0);
}

TEST(controls_toggle_back_and_refusals_change_nothing) {
  fb_player *player = open_player("length=2, release=3");
  g_autoptr(GError) error = NULL;
  FB_EACH(control, player->opening->study->controls)
    for (int on = 1; on >= 0; on--) {
      assert_true(fb_player_toggle(player, control, NULL));
      assert_int_equal(fb_player_has_control(player, control), on);
      play(player, 3);
    }
  assert_false(fb_player_set(player, row(player, "length"), "10", &error));
  assert_contains(error->message, "ceiling");
  assert_near(fb_param_get(row(player, "length"), fb_player_params(player)), 2, 0);
}

TEST(a_blow_up_pauses_on_the_last_good_tick_and_a_replay_at_its_end) {
  fb_player *player = open_player("blow_up=125");
  g_autoptr(GError) error = NULL;
  while (fb_player_advance(player, 0.1, 10, &error)) continue;
  assert_contains(error->message, "at tick 125");
  assert_true(player->paused && fb_side_tick(player->run) == 124);
  assert_replays(player);
  g_autoptr(fb_player) replay = fb_player_new(test_spec("pendulum", "duration=0.525"), player->threads, true, NULL);
  play(replay, 100);
  assert_true(replay->paused && fb_side_tick(replay->run) == 63);
}

static void meddle(fb_player *player, int64_t tick, bool patiently) {
  fb_player_seek(player, tick);
  if (patiently) fb_player_settle(player, 10, NULL);
  assert_true(fb_player_set(player, row(player, "length"), fb_exact(1 + (double)tick / 1000).text, NULL));
  fb_player_act(player, KICK, true);
  fb_player_point(player, 1, 0, true, true);
  fb_player_point(player, 0, 0, false, false);
}

TEST(what_is_done_during_a_seek_is_what_would_be_done_after_it) {
  fb_player *players[] = {open_player(""), open_player("")};
  for (int patient = 0; patient < 2; patient++) {
    fb_player *player = players[patient];
    fb_player_compare(player, player->opening->study->controls, NULL);
    meddle(player, 100, patient);
    meddle(player, 700, patient);
    play(player, 30);
    meddle(player, 400, patient);
    fb_player_seek(player, 900);
    assert_true(fb_player_settle(player, 10, NULL));
    assert_int_equal(player->run->spec->input_count, 6);
    assert_near(fb_param_get(row(player, "length"), fb_side_params(player->run, 399)), 1.1, 1e-12);
    assert_replays(player);
  }
  assert_int_equal(fb_sim_hash(players[0]->run->sim), fb_sim_hash(players[1]->run->sim));
}

TEST(a_scripted_twin_is_the_recording_under_its_control) {
  g_autoptr(fb_player) player =
      fb_player_new(test_spec("grass", "blades=70"), fb_store_threads(test_store()), false, NULL);
  assert_true(fb_player_compare(player, FB_FIND(player->opening->study->controls, "", "stroke", NULL), NULL));
  for (int frame = 0; frame < 540; frame++) {
    fb_player_point(player, sin(frame / 20.0), 1, true, false);
    play(player, 1);
  }
  assert_replays(player);
}

TEST(a_model_too_slow_for_real_time_still_replays_to_its_end) {
  g_autoptr(fb_player) player =
      fb_player_new(test_spec("pendulum", "duration=0.5"), fb_store_threads(test_store()), true, NULL);
  while (!player->paused) fb_player_advance(player, 0.1, -1, NULL); // a tick a frame
  assert_int_equal(fb_side_tick(player->run), 60);
}

static double get_value(fb_player *player, const char *name) {
  return fb_param_get(row(player, name), fb_player_params(player));
}

TEST(a_change_keeps_the_later_inputs_but_for_changes_of_its_own_parameter) {
  fb_player *player = open_player("kicked");
  play(player, 100);
  assert_true(fb_player_set(player, row(player, "length"), "2", NULL));
  fb_player_seek(player, 20);
  assert_true(fb_player_set(player, row(player, "length"), "1.5", NULL));

  fb_player_point(player, 1, 0, true, false);
  play(player, 100);
  assert_near(get_value(player, "length"), 1.5, 0);
  assert_true(fb_player_has_control(player, FB_FIND(player->opening->study->controls, "", "kicked", NULL)));
  assert_replays(player);
}

TEST(scrubbing_back_keeps_the_settings) {
  fb_player *player = open_player("");
  play(player, 100);
  assert_true(fb_player_set(player, row(player, "length"), "2", NULL));
  fb_player_scrub(player, 50);
  assert_true(fb_player_settle(player, 10, NULL));

  assert_near(get_value(player, "length"), 2, 0);
  assert_int_equal(player->run->spec->input_count, 1);
  assert_int_equal(player->run->spec->inputs[0].tick, 50);
  assert_int_equal(player->furthest, 200);
}

TEST(a_restart_keeps_the_settings_and_the_script_but_not_the_pointer) {
  fb_player *player = open_player("kicked");
  play(player, 10);
  assert_true(fb_player_set(player, row(player, "length"), "2", NULL));
  assert_true(fb_player_set(player, row(player, "release"), "0.25", NULL));
  fb_player_point(player, 1, 0, true, true);

  assert_true(fb_player_restart(player, NULL));
  assert_int_equal(fb_side_tick(player->run), 0);
  assert_true(fb_spec_equal(player->run->spec, test_spec("pendulum", "kicked, length=2, release=0.25")));
}

RUN_TESTS(CASE(a_change_keeps_the_later_inputs_but_for_changes_of_its_own_parameter),
          CASE(scrubbing_back_keeps_the_settings),
          CASE(a_restart_keeps_the_settings_and_the_script_but_not_the_pointer),
          CASE(what_is_done_during_a_seek_is_what_would_be_done_after_it),
          CASE(a_scripted_twin_is_the_recording_under_its_control),
          CASE(a_model_too_slow_for_real_time_still_replays_to_its_end), CASE(any_sitting_replays_to_the_same_hash),
          CASE(the_frame_rate_never_changes_the_run_and_a_stall_does_not_jump),
          CASE(a_press_after_a_rewind_drops_later_inputs_but_hovering_does_not),
          CASE(a_held_key_lasts_until_it_is_released_and_a_tap_for_a_frame),
          CASE(controls_toggle_back_and_refusals_change_nothing),
          CASE(a_blow_up_pauses_on_the_last_good_tick_and_a_replay_at_its_end))
