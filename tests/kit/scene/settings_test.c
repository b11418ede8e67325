// What a scene declares about its parameters is true, and a drag sets the camera's parameter.
#include "kit/gl/renderer.h"
#include "kit/host/spec.h"
#include "kit/scene/settings.h"
#include "tests/support/support.h"

enum { WIDTH = 96, HEIGHT = 64 };

static void free_player(void *player) { fb_player_free(player); }

static fb_player *open_player(const char *study, const char *choices) {
  return test_keep(fb_player_new(test_spec(study, choices), fb_store_threads(test_store()), false, NULL), free_player);
}

static const fb_param *find_row(const fb_spec *spec, const char *name) {
  return FB_FIND(fb_spec_rows(spec), "", name, NULL);
}

// A checksum of the scene after 3 s of a hovering pointer.
static const char *compute_image_checksum(const fb_spec *spec) {
  g_autoptr(fb_player) player = fb_player_new(spec, fb_store_threads(test_store()), false, NULL);
  assert_non_null(player);
  fb_player_add_input(player, (fb_input){.kind = FB_INPUT_POINTER, .x = 0.2, .y = 0.3});
  fb_player_seek(player, spec->ticks ? fb_spec_tick(spec, 3) : 0);
  assert_true(fb_player_settle(player, INFINITY, NULL));

  g_autoptr(cairo_surface_t) image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  static fb_cache *cache;
  if (!cache) cache = test_keep(fb_cache_new(), fb_cache_free);
  const fb_frame frame = {.now = fb_sim_now(player->run->sim), .cache = cache, .threads = player->threads};
  assert_true(fb_render_image(NULL, spec->study->scene->shots, frame, image, NULL));

  const size_t size = (size_t)WIDTH * HEIGHT * sizeof(uint32_t);
  return test_keep(g_compute_checksum_for_data(G_CHECKSUM_SHA1, cairo_image_surface_get_data(image), size), g_free);
}

static bool changes_image(const fb_spec *spec, const char *name) {
  g_autoptr(fb_spec) changed = fb_spec_copy(spec);
  const fb_param *row = find_row(spec, name);
  const double value = fb_param_get(row, spec->params);
  const double other =
      row->type == FB_CHOICE ? value == 0 : fb_slider_value(row, fb_slider_share(row, value) / 2 + 0.05);
  assert_true(other != value);

  fb_param_put(row, changed->params, other);
  return !g_str_equal(compute_image_checksum(spec), compute_image_checksum(changed));
}

TEST(no_parameter_that_a_shipped_scene_declares_inactive_changes_its_image) {
  for (const fb_study *const *study = test_project()->studies; *study; study++) {
    if (!(*study)->scene) continue;
    assert_true(fb_scene_check_names(*study, NULL));

    for (const fb_inactive_rule *rule = (*study)->scene->inactive; rule && rule->parameters; rule++) {
      const fb_spec *spec = test_spec((*study)->name, rule->when ? rule->when : "");
      g_auto(GStrv) names = fb_split(rule->parameters, ',');
      for (char **name = names; *name; name++)
        if (changes_image(spec, *name)) fail_msg("%s: %s has an effect under '%s'", (*study)->name, *name, rule->when);
    }
  }
  assert_true(changes_image(test_spec("leaves", ""), "slip_speed"));
}

static const char *find_choice_name(const char *choices, const char *parameter) {
  const fb_spec *spec = test_spec("leaves", choices);
  const fb_param *choice = fb_find_disabling_choice(spec, spec->params, find_row(spec, parameter));
  return choice ? choice->name : "";
}

TEST(a_rule_applies_when_all_its_choices_hold) {
  assert_string_equal(find_choice_name("", "fall_speed"), "");
  assert_string_equal(find_choice_name("motion=card", "fall_speed"), "motion");
  assert_string_equal(find_choice_name("motion=card, dynamics=off", "fall_speed"), "");
}

TEST(a_control_is_inactive_if_all_that_it_changes_is) {
  fb_player *player = open_player("fallingwater", "poured");
  const fb_control *controls = player->opening->study->controls;
  assert_string_equal(fb_find_control_disabling_choice(player, FB_FIND(controls, "", "slope-off", NULL))->name,
                      "water");
  assert_null(fb_find_control_disabling_choice(player, FB_FIND(controls, "", "poured", NULL)));
}

TEST(a_misspelt_rule_is_an_error) {
  const fb_inactive_rule rules[] = {{.parameters = "gain", .when = "modulation=of"}, {0}};
  fb_study study = *test_spec("rings", "")->study;
  const fb_scene scene = {.shots = study.scene->shots, .inactive = rules};
  study.scene = &scene;

  g_autoptr(GError) error = NULL;
  assert_false(fb_scene_check_names(&study, &error));
  assert_contains(error->message, "in the scene of rings");
  assert_contains(error->message, "'of'");
}

TEST(a_drag_ends_in_the_pitch_parameter_and_a_reset_restores_it) {
  fb_player *player = open_player("rings", "elevation=30");
  const fb_shot *shot = player->opening->study->scene->shots;
  const fb_param *elevation = find_row(player->opening, "elevation");

  fb_camera camera = {.pitch = FB_PI / 9};
  assert_near(fb_get_displayed_value(player, shot, camera, elevation), 50, 0);
  assert_true(fb_commit_pitch(player, shot, &camera, NULL));
  assert_near(fb_param_get(elevation, fb_player_params(player)), 50, 0);
  assert_near(camera.pitch, 0, 0);

  camera.pitch = FB_PI / 2;
  assert_near(fb_get_displayed_value(player, shot, camera, elevation), 90, 0);
  assert_true(fb_reset_camera(player, shot, &camera, NULL));
  assert_near(fb_get_displayed_value(player, shot, camera, elevation), 30, 0);
}

RUN_TESTS(CASE(no_parameter_that_a_shipped_scene_declares_inactive_changes_its_image),
          CASE(a_rule_applies_when_all_its_choices_hold), CASE(a_control_is_inactive_if_all_that_it_changes_is),
          CASE(a_misspelt_rule_is_an_error), CASE(a_drag_ends_in_the_pitch_parameter_and_a_reset_restores_it))
