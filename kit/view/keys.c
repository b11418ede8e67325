// What the keys do.
#include "kit/view/keys.h"

#include "kit/scene/settings.h"
#include "kit/view/saving.h"

#define SLOWEST (1 / 16.)
#define FASTEST 4.0

static void toggle_pause(fb_view *view) { view->player->paused = !view->player->paused; }

static void step_by(fb_view *view, int64_t ticks, bool pause) {
  view->player->paused |= pause;
  fb_player_seek(view->player, view->player->target + ticks);
}

static void step_on(fb_view *view) { step_by(view, 1, true); }
static void step_back(fb_view *view) { step_by(view, -1, true); }
static void skip_on(fb_view *view) { step_by(view, fb_view_second(view), false); }
static void skip_back(fb_view *view) { step_by(view, -fb_view_second(view), false); }
static void to_start(fb_view *view) { fb_player_seek(view->player, 0); }
static void to_end(fb_view *view) { fb_player_seek(view->player, view->player->furthest); }
static void slow_down(fb_view *view) { view->player->speed = fmax(view->player->speed / 2, SLOWEST); }
static void speed_up(fb_view *view) { view->player->speed = fmin(view->player->speed * 2, FASTEST); }
static void toggle_panel(fb_view *view) { view->panel_hidden = !view->panel_hidden; }
static void toggle_help(fb_view *view) { view->help_shown = !view->help_shown; }

static void reset_camera(fb_view *view) {
  GError *error = NULL;
  fb_reset_camera(view->player, fb_view_shot(view), &view->camera, &error);
  fb_view_complain(view, &error);
}

static void next_shot(fb_view *view) {
  const fb_scene *scene = view->study->scene;
  const int shown = (int)(fb_view_shot(view) - scene->shots);
  view->camera.shot = (int)(fb_scene_shot(scene, shown + 1) - scene->shots);
}

static void quit(fb_view *view) { view->closing = true; }

static void escape(fb_view *view) {
  if (!view->help_shown) quit(view);
  view->help_shown = false;
}

static void toggle_compare(fb_view *view) {
  const fb_control *control = view->options.compare ? view->options.compare : view->study->controls;
  GError *error = NULL;
  if (control && control->name) fb_player_compare(view->player, view->player->twin ? NULL : control, &error);
  else fb_set_error(&error, "%s has no control to compare with", view->study->name);
  fb_view_complain(view, &error);
}

static void save_run(fb_view *view) {
  GError *error = NULL;
  fb_view_settle(view);
  fb_view_save_run(view, &error);
  fb_view_complain(view, &error);
}

// A study's own keys come before these. Those with no help are listed with the one above.
static const struct binding {
  const char *name;
  void (*press)(fb_view *view);
  bool repeats;
  const char *label; // in the list of keys, if it differs from the name
  const char *help;
} bindings[] = {
    {.name = "Space", .press = toggle_pause, .help = "pause or play"},
    {.name = ",", .press = step_back, .repeats = true, .label = ",  .", .help = "step back or on by a tick"},
    {.name = ".", .press = step_on, .repeats = true},
    {.name = "PageUp",
     .press = skip_back,
     .repeats = true,
     .label = "PgUp  PgDn",
     .help = "go back or on by a second of play"},
    {.name = "PageDown", .press = skip_on, .repeats = true},
    {.name = "Left", .press = skip_back, .repeats = true},
    {.name = "Right", .press = skip_on, .repeats = true},
    {.name = "Home", .press = to_start, .label = "Home  End", .help = "go to the start or the end"},
    {.name = "End", .press = to_end},
    {.name = "[", .press = slow_down, .label = "[  ]", .help = "play slower or faster"},
    {.name = "]", .press = speed_up},
    {.name = "Tab", .press = next_shot, .help = "show the next shot"},
    {.name = "0", .press = reset_camera, .help = "put the camera back"},
    {.name = "C", .press = toggle_compare, .help = "compare with the control"},
    {.name = "H", .press = toggle_panel, .help = "hide or show the panel"},
    {.name = "R", .press = save_run, .help = "save the run"},
    {.name = "P", .press = fb_view_save_still, .help = "save a still"},
    {.name = "?", .press = toggle_help, .help = "list the keys"},
    {.name = "Q", .press = quit, .label = "Q  Esc", .help = "close"},
    {.name = "Escape", .press = escape},
    {0},
};

static void use_study_key(fb_view *view, const fb_key *key, bool down) {
  GError *error = NULL;
  fb_player_use_key(view->player, key, down, &error);
  fb_view_complain(view, &error);
}

static void use_key(fb_view *view, const char *name, int action) {
  const fb_key *own = FB_FIND(view->study->keys, "", name, NULL);
  if (own) {
    if (action != GLFW_REPEAT) use_study_key(view, own, action == GLFW_PRESS);
    return;
  }

  const struct binding *binding = FB_FIND(bindings, "", name, NULL);
  if (!binding || action == GLFW_RELEASE || (action == GLFW_REPEAT && !binding->repeats)) return;

  binding->press(view);
  fb_view_repaint(view);
}

static void edit_text(fb_view *view, int key) {
  GString *typed = view->typed;
  if (key == GLFW_KEY_BACKSPACE && typed->len) {
    const char *last = g_utf8_prev_char(typed->str + typed->len);
    g_string_truncate(typed, (gsize)(last - typed->str));
  }

  GError *error = NULL;
  const fb_param *row = fb_spec_rows(view->player->opening) + view->typed_row;
  const bool entered = key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER;
  const bool applied = entered && fb_player_set(view->player, row, typed->str, &error);
  if (applied || key == GLFW_KEY_ESCAPE) g_string_free(g_steal_pointer(&view->typed), TRUE);
  fb_view_complain(view, &error);
}

// Letters go by what the layout prints on them, or by their place if it has another alphabet, and have a release.
// Other signs arrive as characters.
static const char *key_name(int key, int scancode) {
  static const struct {
    int key;
    const char *name;
  } named[] = {{GLFW_KEY_SPACE, "Space"},       {GLFW_KEY_TAB, "Tab"},       {GLFW_KEY_ENTER, "Enter"},
               {GLFW_KEY_KP_ENTER, "Enter"},    {GLFW_KEY_ESCAPE, "Escape"}, {GLFW_KEY_LEFT, "Left"},
               {GLFW_KEY_RIGHT, "Right"},       {GLFW_KEY_UP, "Up"},         {GLFW_KEY_DOWN, "Down"},
               {GLFW_KEY_HOME, "Home"},         {GLFW_KEY_END, "End"},       {GLFW_KEY_PAGE_UP, "PageUp"},
               {GLFW_KEY_PAGE_DOWN, "PageDown"}};
  for (size_t i = 0; i < FB_COUNT(named); i++)
    if (named[i].key == key) return named[i].name;

  const char *printed = glfwGetKeyName(key, scancode);
  if (!printed) return NULL;
  if (g_ascii_isalpha(*printed)) return printed;

  const bool other_alphabet = !g_str_is_ascii(printed) && key >= GLFW_KEY_A && key <= GLFW_KEY_Z;
  const char by_place[] = {(char)('a' + key - GLFW_KEY_A), 0};
  return other_alphabet ? g_intern_string(by_place) : NULL;
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
  fb_view *view = glfwGetWindowUserPointer(window);
  const char *name = key_name(key, scancode);
  if (action != GLFW_RELEASE && modifiers & GLFW_MOD_CONTROL) {
    if (name && strchr("cqw", *name) && !view->typed) quit(view); // in a text, these are slips of habit
  } else if (view->typed && action != GLFW_RELEASE) {
    edit_text(view, key);
  } else if (name) {
    use_key(view, name, action);
  }
}

static void on_character(GLFWwindow *window, unsigned letter) {
  fb_view *view = glfwGetWindowUserPointer(window);
  const char name[] = {(char)letter, 0};
  if (view->typed) {
    g_string_append_unichar(view->typed, letter);
    fb_view_repaint(view);
  } else if (letter < 128 && !g_ascii_isalpha(letter)) {
    use_key(view, name, GLFW_PRESS);
    use_key(view, name, GLFW_RELEASE);
  }
}

static void on_exposed(GLFWwindow *window) {
  fb_view *view = glfwGetWindowUserPointer(window);
  view->stale = true;
}

void fb_view_listen_to_keys(fb_view *view) {
  glfwSetKeyCallback(view->window.glfw, on_key);
  glfwSetCharCallback(view->window.glfw, on_character);
  glfwSetWindowRefreshCallback(view->window.glfw, on_exposed);
}

static bool is_of_use(const fb_view *view, const struct binding *binding) {
  if (FB_FIND(view->study->keys, "", binding->name, NULL)) return false;
  if (binding->press == reset_camera) return fb_view_shot(view)->orbit;
  if (binding->press == next_shot) return view->study->scene->shots[1].name;
  if (binding->press == toggle_compare) return view->study->controls && view->study->controls->name;
  return true;
}

static void add_line(GArray *lines, const char *keys, const char *help) {
  const fb_key_help line = {.keys = keys, .help = help};
  g_array_append_val(lines, line);
}

GArray *fb_view_list_keys(const fb_view *view) {
  GArray *lines = g_array_new(FALSE, FALSE, sizeof(fb_key_help));
  FB_EACH(key, view->study->keys) add_line(lines, key->name, key->help);
  if (fb_view_shot(view)->orbit) add_line(lines, "Drag, wheel", "turn and zoom");

  FB_EACH(binding, bindings)
    if (binding->help && is_of_use(view, binding))
      add_line(lines, binding->label ? binding->label : binding->name, binding->help);
  return lines;
}
