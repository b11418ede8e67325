#include "kit/view/state.h"

#define NOTICE_SECONDS 5

void fb_view_notify(fb_view *view, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_free(view->notice);
  view->notice = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  view->notice_until = fb_wall_seconds() + NOTICE_SECONDS;
  view->stale = true;
  view->options.say(view->notice);
}

void fb_view_repaint(fb_view *view) {
  view->stale = true;
  view->panel_stale = true;
}

void fb_view_complain(fb_view *view, GError **error) {
  if (*error && g_strcmp0((*error)->message, view->notice) != 0) fb_view_notify(view, "%s", (*error)->message);
  g_clear_error(error);
  fb_view_repaint(view);
}

const fb_shot *fb_view_shot(const fb_view *view) { return fb_scene_shot(view->study->scene, view->camera.shot); }

// With the parameters that are about to apply, so that a slider shows at once even while paused.
fb_frame fb_view_frame(fb_view *view, int slot) {
  fb_side *side = slot ? view->player->twin : view->player->run;
  fb_frame frame = {.now = fb_sim_now(side->sim),
                    .camera = view->camera,
                    .cache = view->caches[slot],
                    .threads = view->player->threads};
  frame.now.params = fb_side_params(side, frame.now.tick);
  return frame;
}

int64_t fb_view_second(const fb_view *view) {
  return (int64_t)fb_clamp(round(fb_player_rate(view->player)), 1, FB_MOST_TICKS);
}

int fb_view_side_count(const fb_view *view) { return view->player->twin ? 2 : 1; }
