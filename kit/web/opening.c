// Putting a run together, opening it, and telling the script what the study has.
#include "kit/sim/memory.h"
#include "kit/web/page.h"
#include "kit/web/probe.h"

FB_EXPORT(fb_page *, create, void) {
  fb_page *page = fb_zeroed(sizeof *page);
  page->study = fb_page_study();
  page->threads = fb_one_thread();
  page->draft = fb_spec_new(&page->study);

  for (size_t side = 0; side < FB_COUNT(page->caches); side++) page->caches[side] = fb_cache_new();
  page->governor = fb_governor_new();
  return page;
}

FB_EXPORT(void, draft_afresh, fb_page *page) {
  fb_spec_free(page->draft);
  page->draft = fb_spec_new(&page->study);
}

FB_EXPORT(bool, draft_choices, fb_page *page, const char *choices) {
  fb_spec_choose(page->draft, choices, &page->fault);
  return fb_page_report(page);
}

FB_EXPORT(bool, draft_setting, fb_page *page, const char *name, const char *value) {
  fb_spec_set(page->draft, name, value, &page->fault);
  return fb_page_report(page);
}

FB_EXPORT(void, draft_camera, fb_page *page, int shot, double yaw, double pitch, double zoom) {
  page->draft->camera = (fb_camera){.shot = shot, .yaw = yaw, .pitch = pitch, .zoom = zoom};
}

FB_EXPORT(bool, draft_shot, fb_page *page, const char *name) {
  const fb_shot *shots = page->study.scene->shots;
  const fb_shot *shot = FB_FIND(shots, "shot", name, &page->fault);
  if (shot) page->draft->camera.shot = (int)(shot - shots);
  return fb_page_report(page);
}

FB_EXPORT(void, draft_pointer, fb_page *page, double tick, double x, double y, bool pressed) {
  const fb_input input = {.tick = (int64_t)tick, .kind = FB_INPUT_POINTER, .down = pressed, .x = x, .y = y};
  fb_spec_add_input(page->draft, input);
}

FB_EXPORT(void, draft_leave, fb_page *page, double tick) {
  fb_spec_add_input(page->draft, (fb_input){.tick = (int64_t)tick, .kind = FB_INPUT_LEAVE});
}

FB_EXPORT(bool, draft_action, fb_page *page, double tick, const char *name, bool down) {
  const fb_action *actions = page->draft->model->actions;
  const fb_action *action = FB_FIND(actions, "action", name, &page->fault);
  if (!action) return fb_page_report(page);

  const fb_input input = {
      .tick = (int64_t)tick, .kind = FB_INPUT_ACTION, .index = (int)(action - actions), .down = down};
  fb_spec_add_input(page->draft, input);
  return true;
}

FB_EXPORT(bool, draft_change, fb_page *page, double tick, const char *name, const char *value) {
  const fb_param *rows = fb_spec_rows(page->draft);
  const fb_param *row = FB_FIND(rows, "parameter", name, &page->fault);
  FB_OWNED void *params = fb_zeroed(page->draft->model->params_size);
  if (!row || !fb_param_parse(row, params, value, &page->fault)) return fb_page_report(page);

  const fb_input input = {
      .tick = (int64_t)tick,
      .kind = FB_INPUT_CHANGE,
      .index = (int)(row - rows),
      .x = fb_param_get(row, params),
  };
  fb_spec_add_input(page->draft, input);
  return true;
}

// Replaces any run that is open. The draft stays, so that it can be opened again.
FB_EXPORT(bool, open, fb_page *page, bool replay) {
  if (!fb_spec_check(page->draft, &page->fault) || !fb_scene_check_names(&page->study, &page->fault))
    return fb_page_report(page);
  fb_player *player = fb_player_new(page->draft, &page->threads, replay, &page->fault);
  if (!player) return fb_page_report(page);

  fb_player_free(page->player);
  page->player = player;
  page->camera = page->draft->camera;
  return true;
}

static void describe_parameter(const fb_scene *scene, const fb_param *row) {
  script_parameter(row->name, row->unit, row->help, row->type, row->timing == FB_LIVE, row->least, row->most,
                   !fb_scene_ignores_parameter(scene, row));
  if (row->type != FB_CHOICE) return;

  char **options = fb_param_choices(row);
  for (char **option = options; *option; option++) script_option(*option);
  fb_free_list(options);
}

// Once a run is open.
FB_EXPORT(void, describe, fb_page *page) {
  const fb_study *study = &page->study;
  script_study(study->summary, fb_clock_of(study).unit);

  FB_EACH(row, fb_spec_rows(page->draft)) describe_parameter(study->scene, row);
  FB_EACH(control, study->controls) script_control(control->name, control->help);
  FB_EACH(key, study->keys) script_key(key->name, key->help, key->action != NULL);
  FB_EACH(shot, study->scene->shots) script_shot(shot->name, shot->orbit, shot->draw != NULL);

  const fb_history *history = &page->player->run->history;
  for (int i = 0; i < history->plot_count; i++) {
    const fb_series_def *series = history->plotted[i];
    script_plot(series->name, series->unit, series->help, series->colour);
  }
}

FB_EXPORT(bool, same_name, __attribute__((unused)) fb_page *page, const char *typed, const char *declared) {
  return fb_same_name(typed, declared);
}

FB_EXPORT(const char *, probe, fb_page *page, double ticks) {
  const fb_digits hash = fb_hash_text(fb_probe(&page->study, (int64_t)ticks, NULL).hash);
  return fb_page_answer(page, fb_formatted("%s", hash.text));
}
