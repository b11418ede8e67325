// The player's time, settings and results.
#include "kit/sim/memory.h"
#include "kit/sim/runfile_text.h"
#include "kit/web/page.h"

#include <stdio.h>

#define SLOWEST (1 / 16.)
#define FASTEST 4.0

// Time.

FB_EXPORT(bool, advance, fb_page *page, double elapsed, double budget) {
  fb_player_advance(page->player, elapsed, budget, &page->fault);
  return fb_page_report(page);
}

FB_EXPORT(void, seek, fb_page *page, double tick) { fb_player_scrub(page->player, (int64_t)tick); }
FB_EXPORT(bool, seeking, fb_page *page) { return fb_player_seeking(page->player); }

FB_EXPORT(double, tick, fb_page *page) { return (double)fb_side_tick(page->player->run); }
FB_EXPORT(double, get_side_tick, fb_page *page, int side) { return (double)fb_side_tick(fb_page_side(page, side)); }
FB_EXPORT(double, target, fb_page *page) { return (double)page->player->target; }
FB_EXPORT(double, furthest, fb_page *page) { return (double)page->player->furthest; }
FB_EXPORT(double, end, fb_page *page) { return (double)page->player->opening->ticks; }
FB_EXPORT(double, rate, fb_page *page) { return fb_player_rate(page->player); }
FB_EXPORT(double, time, fb_page *page, double tick) { return fb_spec_time(page->player->opening, (int64_t)tick); }

// A study whose runs take no time is a picture of its parameters.
FB_EXPORT(bool, timeless, fb_page *page) { return page->study.duration == 0 && page->player->opening->ticks == 0; }

FB_EXPORT(bool, paused, fb_page *page) { return page->player->paused; }

FB_EXPORT(void, pause, fb_page *page, bool paused) {
  if (page_timeless(page)) return;

  page->player->paused = paused;
  if (!paused) page->player->still = false;
}

// Goes to the resting picture, where a change shows with no time passing. If `time` is NaN, that is the scene's poster.
FB_EXPORT(void, rest, fb_page *page, double time) {
  fb_player *player = page->player;
  const fb_scene *scene = page->study.scene;
  if (isnan(time)) time = scene->poster > 0 ? scene->poster : scene->rest;

  player->paused = true;
  player->still = true;
  if (!page_timeless(page)) fb_player_seek(player, fb_spec_tick(player->opening, time));
}

FB_EXPORT(bool, resting, fb_page *page) { return page->player->still; }

FB_EXPORT(bool, restart, fb_page *page) {
  fb_player_restart(page->player, &page->fault);
  return fb_page_report(page);
}

// Whether the scene says that nothing more will happen, in the run and in any twin.
FB_EXPORT(bool, is_finished, fb_page *page) {
  const fb_scene *scene = page->study.scene;
  bool finished = scene->is_finished && !fb_player_seeking(page->player);

  for (int side = 0; finished && side < (page->player->twin ? 2 : 1); side++) {
    const fb_moment now = fb_sim_now(fb_page_side(page, side)->sim);
    finished = scene->is_finished(&now);
  }
  return finished;
}

// Returns the new speed.
FB_EXPORT(double, hasten, fb_page *page, double factor) {
  page->player->speed = fb_clamp(page->player->speed * factor, SLOWEST, FASTEST);
  return page->player->speed;
}

// Settings. Parameters, controls and keys go by their place in the study's lists.

FB_EXPORT(bool, has_user_settings, fb_page *page) {
  return !fb_spec_equal(page->player->configured, page->player->opening);
}

static double get_displayed_value(fb_page *page, const fb_param *row) {
  return fb_get_displayed_value(page->player, fb_page_get_shot(page), page->camera, row);
}

FB_EXPORT(const char *, value, fb_page *page, int index) {
  const fb_param *row = fb_page_row(page, index);
  if (row->type == FB_TEXT) return fb_page_answer(page, fb_param_text(row, fb_player_params(page->player)));
  return fb_page_answer(page, fb_formatted("%s", fb_value_typed(row, get_displayed_value(page, row)).text));
}

static int get_row_index(const fb_page *page, const fb_param *row) {
  return row ? (int)(row - fb_page_row(page, 0)) : -1;
}

// These two return the index of the choice that leaves a parameter or a control without effect, or -1.
FB_EXPORT(int, find_disabling_choice, fb_page *page, int row) {
  fb_player *player = page->player;
  return get_row_index(page,
                       fb_find_disabling_choice(player->opening, fb_player_params(player), fb_page_row(page, row)));
}

FB_EXPORT(int, find_control_disabling_choice, fb_page *page, int control) {
  return get_row_index(page, fb_find_control_disabling_choice(page->player, &page->study.controls[control]));
}

FB_EXPORT(double, share, fb_page *page, int index) {
  const fb_param *row = fb_page_row(page, index);
  return fb_slider_share(row, get_displayed_value(page, row));
}

FB_EXPORT(const char *, value_at, fb_page *page, int row, double share) {
  return fb_page_answer(page, fb_formatted("%s", fb_exact(fb_slider_value(fb_page_row(page, row), share)).text));
}

FB_EXPORT(bool, set, fb_page *page, int row, const char *value) {
  fb_player_set(page->player, fb_page_row(page, row), value, &page->fault);
  return fb_page_report(page);
}

FB_EXPORT(bool, has_control, fb_page *page, int control) {
  return fb_player_has_control(page->player, &page->study.controls[control]);
}

FB_EXPORT(bool, toggle, fb_page *page, int control) {
  fb_player_toggle(page->player, &page->study.controls[control], &page->fault);
  return fb_page_report(page);
}

// -1 is none.
FB_EXPORT(bool, compare, fb_page *page, int control) {
  fb_player_compare(page->player, control < 0 ? NULL : &page->study.controls[control], &page->fault);
  return fb_page_report(page);
}

FB_EXPORT(int, compared, fb_page *page) {
  const fb_control *control = page->player->compared;
  return control ? (int)(control - page->study.controls) : -1;
}

FB_EXPORT(bool, use_key, fb_page *page, int key, bool down) {
  fb_player_use_key(page->player, &page->study.keys[key], down, &page->fault);
  return fb_page_report(page);
}

// Results.

FB_EXPORT(double, plot_stride, fb_page *page) { return (double)page->player->run->history.stride; }
FB_EXPORT(double, plot_window, fb_page *page) { return (double)page->player->run->history.window; }
FB_EXPORT(double, least, fb_page *page, int side, int plot) { return fb_page_side(page, side)->history.least[plot]; }
FB_EXPORT(double, most, fb_page *page, int side, int plot) { return fb_page_side(page, side)->history.most[plot]; }

FB_EXPORT(double, sample, fb_page *page, int side, int plot, double tick) {
  return fb_side_sample(fb_page_side(page, side), plot, (int64_t)tick);
}

static fb_digits hash_now(const fb_page *page) { return fb_hash_text(fb_sim_hash(page->player->run->sim)); }

// Without a state, the hash depends on the tick alone.
FB_EXPORT(bool, has_state, fb_page *page) { return fb_sim_state_size(page->player->run->sim) > 0; }

FB_EXPORT(const char *, hash, fb_page *page) { return fb_page_answer(page, fb_formatted("%s", hash_now(page).text)); }

// Whether the run up to now is the one that was opened, whole and untouched.
FB_EXPORT(bool, is_as_opened, fb_page *page) {
  fb_spec *recording = fb_player_recording(page->player);
  const bool same = fb_spec_equal(recording, page->player->opening);
  fb_spec_free(recording);
  return same;
}

static void write_to_stream(void *stream, const void *bytes, size_t size) { fwrite(bytes, 1, size, stream); }

FB_EXPORT(const char *, run_file, fb_page *page, bool with_hash) {
  fb_spec *recording = fb_player_recording(page->player);
  recording->camera = page->camera;
  const fb_digits hash = hash_now(page);

  char *text = NULL;
  size_t size = 0;
  FILE *stream = fb_allocated(open_memstream(&text, &size));
  fb_spec_write(recording, with_hash ? hash.text : NULL, (fb_sink){.write = write_to_stream, .context = stream});
  fclose(stream);

  fb_spec_free(recording);
  return fb_page_answer(page, text);
}
