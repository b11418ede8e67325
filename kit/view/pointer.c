// What the pointer does: to the model, the camera, the timeline and the settings.
#include "kit/view/pointer.h"

#include "kit/scene/settings.h"
#include "kit/view/timeline.h"

#define SCROLL_RATE 48 // pixels for each notch of the wheel

static fb_target target_at(const fb_view *view, double x, double y) {
  for (int slot = 0; slot < 2; slot++)
    if (fb_box_holds(view->scenes[slot], x, y))
      return (fb_target){.kind = FB_ON_SCENE, .box = view->scenes[slot], .index = slot};

  if (!fb_box_holds(view->sheets[FB_SETTINGS_SHEET].box, x, y)) return fb_timeline_target(view, x, y);

  for (guint i = 0; i < view->targets->len; i++) {
    const fb_target target = g_array_index(view->targets, fb_target, i);
    if (fb_box_holds(target.box, x, y)) return target;
  }
  return (fb_target){.kind = FB_NOTHING};
}

// Both halves of a comparison are the same place in the model.
static void move_hand(fb_view *view) {
  const fb_target on = view->dragged.kind ? view->dragged : view->hovered;
  const fb_shot *shot = fb_view_shot(view);
  if (on.kind != FB_ON_SCENE || shot->orbit) {
    fb_player_point(view->player, 0, 0, false, false);
    return;
  }

  double x = view->pointer_x;
  double y = view->pointer_y;
  fb_shot_locate(shot, fb_view_frame(view, 0), on.box, &x, &y);
  fb_player_point(view->player, x, y, true, view->dragged.kind == FB_ON_SCENE);
}

static const fb_param *row_of(const fb_view *view, fb_target target) {
  return fb_spec_rows(view->player->opening) + target.index;
}

static void drag_slider(fb_view *view, double share, bool letting_go) {
  const fb_param *row = row_of(view, view->dragged);
  view->draft = fb_slider_value(row, share);

  // Starting the run again at every pixel of a drag would be wasted work.
  const bool is_cheap = row->timing == FB_LIVE && !view->player->still;
  GError *error = NULL;
  if (letting_go || is_cheap) fb_player_set(view->player, row, fb_exact(view->draft).text, &error);
  fb_view_complain(view, &error);
}

static void drag_camera(fb_view *view, double dx, double dy, bool letting_go) {
  fb_camera_turn(&view->camera, dx, dy);

  GError *error = NULL;
  if (letting_go) fb_commit_pitch(view->player, fb_view_shot(view), &view->camera, &error);
  fb_view_complain(view, &error);
}

static void drag(fb_view *view, double dx, double dy, bool letting_go) {
  const fb_target held = view->dragged;
  if (held.kind == FB_NOTHING) return;

  const double share = fb_clamp((view->pointer_x - held.box.x) / held.box.width, 0, 1);
  if (held.kind == FB_ON_TIMELINE) fb_player_seek(view->player, (int64_t)round(share * (double)view->dragged_span));
  else if (held.kind == FB_ON_SLIDER) drag_slider(view, share, letting_go);
  else if (held.kind == FB_ON_SCENE && fb_view_shot(view)->orbit) drag_camera(view, dx, dy, letting_go);
  view->stale = true;
}

static void reset(fb_view *view, fb_target target, GError **error) {
  g_autoptr(fb_spec) standard = fb_spec_new(view->study);
  if (target.index == FB_EVERY_PARAMETER) {
    fb_player_change(view->player, standard->params, error);
    return;
  }

  g_autofree char *value = fb_param_text(row_of(view, target), standard->params);
  fb_player_set(view->player, row_of(view, target), value, error);
}

static void click(fb_view *view, fb_target target) {
  fb_player *player = view->player;
  if (view->typed && target.kind == FB_ON_TEXT && target.index == view->typed_row) return;
  if (view->typed) g_string_free(g_steal_pointer(&view->typed), TRUE);

  GError *error = NULL;
  if (target.kind == FB_ON_PLAY) {
    player->paused = !player->paused;
  } else if (target.kind == FB_ON_CONTROL) {
    fb_player_toggle(player, &view->study->controls[target.index], &error);
  } else if (target.kind == FB_ON_CHOICE) {
    g_auto(GStrv) choices = fb_param_choices(row_of(view, target));
    fb_player_set(player, row_of(view, target), choices[target.option], &error);
  } else if (target.kind == FB_ON_TEXT) {
    view->typed = g_string_new((const char *)fb_player_params(player) + row_of(view, target)->offset);
    view->typed_row = target.index;
  } else if (target.kind == FB_ON_RESET) {
    reset(view, target, &error);
  }
  fb_view_complain(view, &error);
}

static void hover(fb_view *view) {
  const fb_target old = view->hovered;
  view->hovered = view->pointer_inside ? target_at(view, view->pointer_x, view->pointer_y) : (fb_target){0};

  // The panel's footer explains the setting that is under the pointer.
  const bool explained = old.kind >= FB_ON_CONTROL || view->hovered.kind >= FB_ON_CONTROL;
  const bool changed = old.kind != view->hovered.kind || old.index != view->hovered.index;
  if (explained && changed) fb_view_repaint(view);

  move_hand(view);
}

static void on_move(GLFWwindow *window, double x, double y) {
  fb_view *view = glfwGetWindowUserPointer(window);
  const double dx = x / view->window.ratio - view->pointer_x;
  const double dy = y / view->window.ratio - view->pointer_y;
  view->pointer_x += dx;
  view->pointer_y += dy;
  view->pointer_inside = fb_box_holds(view->area, view->pointer_x, view->pointer_y);

  drag(view, dx, dy, false);
  hover(view);
}

static void on_enter(GLFWwindow *window, int entered) {
  fb_view *view = glfwGetWindowUserPointer(window);
  view->pointer_inside = entered;
  if (!entered) hover(view);
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
  fb_view *view = glfwGetWindowUserPointer(window);
  (void)modifiers;
  if (button != GLFW_MOUSE_BUTTON_LEFT) return;

  if (action == GLFW_PRESS) {
    view->dragged_span = fb_timeline_span(view);
    view->dragged = target_at(view, view->pointer_x, view->pointer_y);
    click(view, view->dragged);
  }

  drag(view, 0, 0, action == GLFW_RELEASE);
  if (action == GLFW_RELEASE) view->dragged = (fb_target){0};
  hover(view);
}

static void on_scroll(GLFWwindow *window, double sideways, double up) {
  fb_view *view = glfwGetWindowUserPointer(window);
  (void)sideways;
  if (view->hovered.kind != FB_ON_SCENE) view->scroll -= SCROLL_RATE * up;
  else if (fb_view_shot(view)->orbit) fb_camera_zoom(&view->camera, up);
  fb_view_repaint(view);
}

void fb_view_listen_to_pointer(fb_view *view) {
  glfwSetCursorPosCallback(view->window.glfw, on_move);
  glfwSetCursorEnterCallback(view->window.glfw, on_enter);
  glfwSetMouseButtonCallback(view->window.glfw, on_button);
  glfwSetScrollCallback(view->window.glfw, on_scroll);
}
