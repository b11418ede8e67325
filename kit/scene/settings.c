#include "kit/scene/settings.h"

#include "kit/scene/format.h"
#include "kit/sim/memory.h"

static bool rule_covers(const fb_inactive_rule *rule, const fb_param *row) {
  char **names = fb_split(rule->parameters, ',');
  bool covers = false;
  for (char **name = names; *name; name++) covers |= fb_same_name(*name, row->name);
  fb_free_list(names);
  return covers;
}

// The first parameter that the rule's `when` names, if `params` satisfies all of it; otherwise NULL.
static const fb_param *match_rule(const fb_spec *spec, const fb_inactive_rule *rule, const void *params) {
  fb_spec *trial = fb_spec_new(spec->study);
  memcpy(trial->params, params, spec->model->params_size);
  bool matches = fb_spec_choose(trial, rule->when, NULL);
  FB_EACH(row, fb_spec_rows(spec)) matches &= !fb_param_differs(row, params, trial->params);
  fb_spec_free(trial);

  FB_OWNED char *name = fb_formatted("%.*s", (int)strcspn(rule->when, "="), rule->when);
  return matches ? FB_FIND(fb_spec_rows(spec), "", name, NULL) : NULL;
}

// Each item of `list` is a parameter's name or, with `assigns`, an assignment, which is applied to `spec`.
static bool check_list(fb_spec *spec, const char *list, bool assigns, fb_fault **error) {
  char **items = fb_split(list, ',');
  bool is_valid = true;
  for (char **item = items; is_valid && *item; item++)
    is_valid = assigns ? fb_spec_assign(spec, *item, error) : !!FB_FIND(fb_spec_rows(spec), "parameter", *item, error);
  fb_free_list(items);
  return is_valid;
}

bool fb_scene_check_names(const fb_study *study, fb_fault **error) {
  fb_spec *spec = fb_spec_new(study);
  bool is_valid = true;
  for (const fb_inactive_rule *rule = study->scene->inactive; is_valid && rule && rule->parameters; rule++)
    is_valid =
        check_list(spec, rule->parameters, false, error) && (!rule->when || check_list(spec, rule->when, true, error));

  FB_EACH(shot, study->scene->shots)
    if (is_valid && shot->pitch_parameter) is_valid = check_list(spec, shot->pitch_parameter, false, error);

  if (!is_valid) fb_prefix_error(error, "in the scene of %s, ", study->name);
  fb_spec_free(spec);
  return is_valid;
}

bool fb_scene_ignores_parameter(const fb_scene *scene, const fb_param *row) {
  for (const fb_inactive_rule *rule = scene->inactive; rule && rule->parameters; rule++)
    if (!rule->when && rule_covers(rule, row)) return true;
  return false;
}

const fb_param *fb_find_disabling_choice(const fb_spec *spec, const void *params, const fb_param *row) {
  const fb_param *choice = NULL;
  for (const fb_inactive_rule *rule = spec->study->scene->inactive; !choice && rule && rule->parameters; rule++)
    if (rule->when && rule_covers(rule, row)) choice = match_rule(spec, rule, params);
  return choice;
}

const fb_param *fb_find_control_disabling_choice(fb_player *player, const fb_control *control) {
  if (control->script) return NULL;

  fb_spec *toggled = fb_player_preview_toggle(player, control);
  const void *params = fb_player_params(player);
  const fb_param *choice = NULL;
  bool has_effect = toggled->seed != player->opening->seed;

  FB_EACH(row, fb_spec_rows(player->opening)) {
    if (!fb_param_differs(row, params, toggled->params)) continue;
    choice = fb_find_disabling_choice(player->opening, params, row);
    has_effect |= !choice;
  }
  fb_spec_free(toggled);
  return has_effect ? NULL : choice;
}

static const fb_param *find_pitch_parameter(const fb_player *player, const fb_shot *shot) {
  return shot->pitch_parameter ? FB_FIND(fb_spec_rows(player->opening), "", shot->pitch_parameter, NULL) : NULL;
}

double fb_get_displayed_value(fb_player *player, const fb_shot *shot, fb_camera camera, const fb_param *row) {
  const double value = fb_param_get(row, fb_player_params(player));
  if (camera.pitch == 0 || row != find_pitch_parameter(player, shot)) return value;

  return fb_clamp(round(value + camera.pitch * 180 / FB_PI), row->least, row->most);
}

bool fb_commit_pitch(fb_player *player, const fb_shot *shot, fb_camera *camera, fb_fault **error) {
  const fb_param *row = find_pitch_parameter(player, shot);
  if (!row) return true;

  const double degrees = fb_get_displayed_value(player, shot, *camera, row);
  camera->pitch = 0;
  return fb_player_set(player, row, fb_exact(degrees).text, error);
}

bool fb_reset_camera(fb_player *player, const fb_shot *shot, fb_camera *camera, fb_fault **error) {
  const fb_param *row = find_pitch_parameter(player, shot);
  *camera = (fb_camera){.shot = camera->shot};
  return !row || fb_player_set(player, row, fb_param_typed(row, player->opening->params).text, error);
}
