// The player's parameters, controls and keys.
#include "kit/sim/memory.h"
#include "kit/sim/player.h"

static size_t params_size(const fb_player *player) { return player->opening->model->params_size; }

// Takes over `spec`. The player then seeks to where it was.
static bool restart(fb_player *player, fb_spec *spec, fb_fault **error) {
  fb_side *run = fb_side_new(spec, NULL, player->threads, error);
  if (!run) return false;

  fb_side_free(player->run);
  player->run = run;
  return fb_player_compare(player, player->compared, error);
}

// Sets each parameter that differs between `old` and `params` for the whole of `spec`.
static void apply_differences(fb_spec *spec, const void *old, const void *params) {
  FB_EACH(row, fb_spec_rows(spec)) {
    if (!fb_param_differs(row, old, params)) continue;
    fb_param_copy(row, spec->params, params);
    fb_spec_drop_changes(spec, row);
  }
}

static int64_t get_tick_after_inputs(const fb_spec *spec) {
  return spec->input_count ? spec->inputs[spec->input_count - 1].tick + 1 : 0;
}

bool fb_player_restart(fb_player *player, fb_fault **error) {
  if (!restart(player, fb_spec_copy(player->configured), error)) return false;

  player->furthest = get_tick_after_inputs(player->configured);
  fb_player_seek(player, 0);
  return true;
}

// Whether the user changed the parameter with this index after the target tick.
static bool has_later_user_change(const fb_player *player, int index) {
  const fb_spec *spec = player->run->spec;
  for (size_t i = fb_spec_inputs_before(spec, player->target + 1); i < spec->input_count; i++) {
    const fb_input *input = &spec->inputs[i];
    if (input->kind == FB_INPUT_CHANGE && input->index == index && fb_spec_find_input(player->configured, input) < 0)
      return true;
  }
  return false;
}

void fb_player_scrub(fb_player *player, int64_t tick) {
  const fb_param *rows = fb_spec_rows(player->opening);
  const int64_t furthest = player->furthest;
  fb_player_seek(player, tick);

  FB_EACH(row, rows) {
    const int index = (int)(row - rows);
    if (!has_later_user_change(player, index)) continue;

    const double value = fb_param_get(row, player->configured->params);
    fb_player_add_input(player, (fb_input){.kind = FB_INPUT_CHANGE, .index = index, .x = value});
  }

  // The timeline keeps its span.
  if (furthest > player->furthest) player->furthest = furthest;
}

bool fb_player_change(fb_player *player, const void *params, fb_fault **error) {
  FB_OWNED void *old = fb_copy_of(fb_player_params(player), params_size(player));
  const fb_param *rows = fb_spec_rows(player->opening);
  if (!fb_spec_accepts(player->opening, params, error)) return false;

  bool whole_run = false;
  FB_EACH(row, rows) whole_run |= (player->still || row->timing != FB_LIVE) && fb_param_differs(row, old, params);
  if (whole_run) {
    fb_spec *spec = fb_spec_copy(player->run->spec);
    apply_differences(spec, old, params);
    if (!restart(player, spec, error)) return false;
  }

  apply_differences(player->configured, old, params);
  if (whole_run) return true;

  FB_EACH(row, rows) {
    const fb_input change = {.kind = FB_INPUT_CHANGE, .index = (int)(row - rows), .x = fb_param_get(row, params)};
    if (fb_param_differs(row, old, params)) fb_player_add_input(player, change);
  }
  return true;
}

bool fb_player_set(fb_player *player, const fb_param *row, const char *value, fb_fault **error) {
  FB_OWNED void *params = fb_copy_of(fb_player_params(player), params_size(player));
  return fb_param_parse(row, params, value, error) && fb_player_change(player, params, error);
}

// The control applied to the parameters of the moment, with only its own script for inputs. The caller frees it.
static fb_spec *controlled(fb_player *player, const fb_control *control) {
  fb_spec *spec = fb_spec_copy(player->opening);
  spec->input_count = 0;
  memcpy(spec->params, fb_player_params(player), params_size(player));
  fb_spec_control(spec, control->name, NULL);
  return spec;
}

bool fb_player_has_control(fb_player *player, const fb_control *control) {
  fb_spec *spec = controlled(player, control);
  bool has =
      spec->dt == player->opening->dt && memcmp(spec->params, fb_player_params(player), params_size(player)) == 0;
  for (size_t i = 0; has && i < spec->input_count; i++)
    has = fb_spec_find_input(player->run->spec, &spec->inputs[i]) >= 0;

  fb_spec_free(spec);
  return has;
}

// What the control names goes back to how it was opened or, if that is the control's own value, to the default.
static void undo_settings(const fb_player *player, const fb_control *control, void *params) {
  const fb_spec *opening = player->opening;
  char **settings = fb_split(control->settings, ',');

  for (char **setting = settings; *setting; setting++) {
    (*setting)[strcspn(*setting, "=")] = '\0';
    const fb_param *row = FB_FIND(fb_spec_rows(opening), "", *setting, NULL);
    const fb_control *nested = row ? NULL : FB_FIND(opening->study->controls, "", *setting, NULL);

    if (nested) undo_settings(player, nested, params);
    else if (row && fb_param_differs(row, opening->params, params)) fb_param_copy(row, params, opening->params);
    else if (row) fb_param_reset(row, params);
  }
  fb_free_list(settings);
}

fb_spec *fb_player_preview_toggle(fb_player *player, const fb_control *control) {
  fb_spec *spec = controlled(player, control);
  if (fb_player_has_control(player, control)) undo_settings(player, control, spec->params);
  return spec;
}

static void set_script(const fb_player *player, fb_spec *spec, const fb_control *control, const fb_spec *script,
                       bool on) {
  if (on) {
    fb_spec_control(spec, control->name, NULL);
    return;
  }

  undo_settings(player, control, spec->params);
  for (size_t i = 0; i < script->input_count; i++) {
    const long index = fb_spec_find_input(spec, &script->inputs[i]);
    if (index >= 0) fb_spec_remove_input(spec, (size_t)index);
  }
}

// A script belongs to the start of a run, so toggling one plays the run from there.
static bool toggle_script(fb_player *player, const fb_control *control, const fb_spec *script, fb_fault **error) {
  const bool on = !fb_player_has_control(player, control);
  fb_spec *spec = fb_spec_copy(player->run->spec);
  set_script(player, spec, control, script, on);
  if (!restart(player, spec, error)) return false;

  set_script(player, player->configured, control, script, on);
  player->furthest = get_tick_after_inputs(player->run->spec);
  if (!player->still) fb_player_seek(player, 0);
  return true;
}

bool fb_player_toggle(fb_player *player, const fb_control *control, fb_fault **error) {
  fb_spec *spec = fb_player_preview_toggle(player, control);

  bool toggled;
  if (spec->dt != player->opening->dt) {
    toggled = fb_error(error, "%s changes dt, which is chosen when a run is opened", control->name);
  } else if (spec->input_count) {
    toggled = toggle_script(player, control, spec, error);
  } else {
    toggled = fb_player_change(player, spec->params, error);
  }

  fb_spec_free(spec);
  return toggled;
}

static bool cycle(fb_player *player, const fb_param *row, fb_fault **error) {
  const double now = fb_param_get(row, fb_player_params(player));
  const fb_typed next = fb_value_typed(row, now < row->most ? now + 1 : 0);
  return fb_player_set(player, row, next.text, error);
}

bool fb_player_use_key(fb_player *player, const fb_key *key, bool down, fb_fault **error) {
  const fb_spec *spec = player->opening;
  if (key->action) {
    const fb_action *action = FB_FIND(spec->model->actions, "action", key->action, error);
    if (action) fb_player_act(player, (int)(action - spec->model->actions), down);
    return action != NULL;
  }

  if (down && key->control) {
    const fb_control *control = FB_FIND(spec->study->controls, "control", key->control, error);
    return control && fb_player_toggle(player, control, error);
  }

  if (down && key->cycle) {
    const fb_param *row = FB_FIND(fb_spec_rows(spec), "parameter", key->cycle, error);
    return row && cycle(player, row, error);
  }
  return true;
}
