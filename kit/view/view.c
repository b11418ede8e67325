// The view's loop: wait, step, draw.
#include "kit/host/crash.h"
#include "kit/host/files.h"
#include "kit/scene/settings.h"
#include "kit/view/background.h"
#include "kit/view/keys.h"
#include "kit/view/panel.h"
#include "kit/view/pointer.h"
#include "kit/view/saving.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#define WATCH_INTERVAL 0.2 // s between looks at the shader files
#define PLAY_BUDGET 0.040  // s of stepping a frame
#define LEAST_SEEK_BUDGET 0.010
#define MOST_SEEK_BUDGET 0.100
#define USUAL_FRAME (1.0 / 60)
enum { SLOWEST_REFRESH = 30, FASTEST_REFRESH = 120 };

static double seconds_since(double then) { return fb_wall_seconds() - then; }

static bool finish(fb_view *view, GError **error) {
  fb_view_settle(view);

  const fb_side *run = view->player->run;
  if (view->options.closed) view->options.closed(fb_side_tick(run), fb_sim_hash(run->sim));
  return !view->record_path || fb_view_save_run(view, error);
}

// Xlib cannot be returned to once its connection has gone.
static void on_lost_display(void *context) {
  fb_view *view = context;
  GError *error = NULL;
  view->options.say("the display has gone");
  if (!finish(view, &error)) view->options.say(error->message);
  _exit(2);
}

static void note_changes(fb_view *view) {
  const fb_box area = fb_window_area(&view->window);
  const bool resized =
      area.width != view->area.width || area.height != view->area.height || view->ratio != view->window.ratio;
  view->area = area;
  view->ratio = view->window.ratio;

  if (!view->panel_hidden && !view->options.frame_times)
    fb_readout_request(view->readout, view->player->opening, fb_player_params(view->player), view->player->compared);

  const bool new_readings = fb_readout_take(view->readout, &view->readings);
  const bool new_shaders = view->window.gl && fb_gl_reload(view->window.gl);
  view->panel_stale |= new_readings || resized;
  view->stale |= view->panel_stale || new_shaders;

  if (view->notice && seconds_since(view->notice_until) > 0) {
    g_clear_pointer(&view->notice, g_free);
    view->stale = true;
  }
}

static bool open_window(fb_view *view, const fb_asset *assets, bool gl, GError **error) {
  g_autofree char *title = g_strdup_printf("%s - fieldbook", view->study->name);
  fb_window_options options = {.title = title,
                               .width = view->options.width,
                               .height = view->options.height,
                               .gl = gl,
                               .watch_shaders = view->options.watch,
                               .vsync = !view->options.frame_times,
                               .assets = assets,
                               .on_lost_display = on_lost_display,
                               .context = view};
  FB_EACH(shot, view->study->scene->shots) options.depth |= shot->depth;
  if (!fb_window_open(&view->window, options, error)) return false;

  glfwSetWindowUserPointer(view->window.glfw, view);
  fb_view_listen_to_keys(view);
  fb_view_listen_to_pointer(view);

  view->governor = fb_governor_new();
  fb_view_repaint(view);
  note_changes(view);
  fb_view_paint_sheets(view); // keys and clicks can come before the first frame, and need the layout
  return true;
}

static bool fall_back(fb_view *view, const fb_asset *assets, const char *reason, GError **error) {
  if (!open_window(view, assets, false, error)) return false;
  fb_view_notify(view, "%s; carrying on with cairo from tick %" G_GINT64_FORMAT, reason,
                 fb_side_tick(view->player->run));
  return true;
}

static bool open_first_window(fb_view *view, const fb_asset *assets, GError **error) {
  g_autoptr(GError) no_gl = NULL;
  if (view->options.renderer != FB_RENDER_BEST)
    return open_window(view, assets, view->options.renderer == FB_RENDER_GL, error);
  return open_window(view, assets, true, &no_gl) || fall_back(view, assets, no_gl->message, error);
}

static void draw_frame(fb_view *view) {
  fb_window *window = &view->window;
  fb_view_paint_sheets(view);
  const char *old_error = window->gl ? window->gl->shader_error : NULL;

  const double density = fb_governor_density(view->governor, window->ratio);
  for (int slot = 0; slot < fb_view_side_count(view); slot++)
    fb_window_scene(window, slot, view->scenes[slot], fb_view_shot(view), fb_view_frame(view, slot), density);
  for (int i = 0; i < FB_SHEETS; i++) fb_window_sheet(window, &view->sheets[i]);
  fb_window_present(window);

  view->stale = window->gl && window->gl->shader_error != old_error; // the notice is painted on the next frame
  if (view->stale && window->gl->shader_error) view->options.say(window->gl->shader_error);
}

static bool is_moving(const fb_view *view) { return !view->player->paused || fb_player_seeking(view->player); }

static double frame_interval(void) {
  GLFWmonitor *monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
  if (!mode || mode->refreshRate < SLOWEST_REFRESH) return USUAL_FRAME;
  return 1.0 / MIN(mode->refreshRate, FASTEST_REFRESH);
}

static void wait_until(const fb_view *view, double due) {
  while (!view->closing) {
    const double left = due - fb_wall_seconds();
    if (left <= 0) return;
    glfwWaitEventsTimeout(left);
  }
}

static void wait_for_news(const fb_view *view, bool shown) {
  // Polling may have swallowed the wake-up of a signal or of the readout.
  if (view->closing || (shown && fb_readout_waiting(view->readout))) return;

  double timeout = INFINITY;
  if (shown && view->notice) timeout = fmax(view->notice_until - fb_wall_seconds(), 0.001);
  if (shown && view->options.watch) timeout = fmin(timeout, WATCH_INTERVAL);

  if (isfinite(timeout)) glfwWaitEventsTimeout(timeout);
  else glfwWaitEvents();
}

// Sleeps until the next frame is due or, if nothing moves, until something happens.
static void wait_for_frame(fb_view *view, bool shown, double due) {
  glfwPollEvents();
  if (shown && (is_moving(view) || view->stale)) wait_until(view, due);
  else wait_for_news(view, shown);
}

static void advance(fb_view *view, double elapsed) {
  view->stale |= is_moving(view);

  // A seek gets as long as the drawing took, so that a costly scene does not starve it.
  double budget = PLAY_BUDGET;
  if (fb_player_seeking(view->player)) budget = fb_clamp(view->draw_seconds, LEAST_SEEK_BUDGET, MOST_SEEK_BUDGET);
  if (view->options.frame_times) budget = INFINITY; // a timed frame does all its steps

  GError *error = NULL;
  if (!fb_player_advance(view->player, elapsed, budget, &error)) fb_view_complain(view, &error);
}

// Only drawing is timed, since a lower resolution does nothing for a slow model. A still picture is drawn in full.
static void draw_governed(fb_view *view) {
  const fb_governor playing = view->governor;
  const bool moving = is_moving(view) || view->dragged.kind != FB_NOTHING;
  if (!moving) view->governor.scale = 1;

  const double start = fb_wall_seconds();
  draw_frame(view);
  view->draw_seconds = seconds_since(start);

  view->governor = moving && !view->options.ungoverned ? fb_governor_after(playing, view->draw_seconds) : playing;
}

// With reduced motion, the way to the resting picture is not shown.
static bool wants_drawing(const fb_view *view) {
  const fb_player *player = view->player;
  return view->stale && !(player->still && player->paused && fb_player_seeking(player));
}

static bool keep_a_renderer(fb_view *view, const fb_asset *assets, GError **error) {
  const bool too_slow = view->window.gl && view->governor.given_up && view->options.renderer == FB_RENDER_BEST;
  if (too_slow) return fall_back(view, assets, "GL is too slow here", error);
  if (fb_window_lost_gl(&view->window)) return fall_back(view, assets, "the GL context was lost", error);
  return true;
}

static bool loop(fb_view *view, const fb_asset *assets, GError **error) {
  GArray *times = view->options.frame_times;
  const double interval = times ? 0 : 0.97 * frame_interval(); // a little early, so as never to miss the display
  double last_frame = fb_wall_seconds();
  fb_visibility seen = FB_SHOWN;

  while (!view->closing && !(times && times->len >= view->options.frame_count)) {
    const bool was_playing = seen == FB_SHOWN && !view->player->paused;
    wait_for_frame(view, seen == FB_SHOWN, last_frame + interval);
    if (view->closing) break;

    seen = fb_window_look(&view->window);
    if (seen == FB_GONE) break;
    if (seen == FB_HIDDEN) continue;

    const double elapsed = times || !was_playing ? USUAL_FRAME : seconds_since(last_frame);
    last_frame = fb_wall_seconds();
    advance(view, elapsed);
    note_changes(view);

    if (wants_drawing(view)) draw_governed(view);
    else if (fb_player_seeking(view->player)) last_frame = 0; // the seek goes on at once

    if (times) g_array_append_vals(times, &(double){seconds_since(last_frame)}, 1);
    if (!keep_a_renderer(view, assets, error)) return false;
  }
  return true;
}

static sigset_t closing_signals(void) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGHUP);
  return signals;
}

// A library may have started threads before main, as OpenBLAS does. One that is given a signal blocks it from then on,
// and sends it again, until it reaches the listener.
static void pass_on(int number, siginfo_t *about, void *context) {
  (void)about;
  ucontext_t *thread = context;
  sigaddset(&thread->uc_sigmask, number);
  kill(getpid(), number);
}

// The first signal closes the view. If another comes and it still has not, the model is stuck. Under make one Ctrl-C
// can arrive twice, so an echo does not count.
static void *await_signal(void *context) {
  fb_view *view = context;
  const sigset_t signals = closing_signals();
  int received;
  sigwait(&signals, &received);
  view->closing = true;
  glfwPostEmptyEvent();

  const double asked = fb_wall_seconds();
  while (!view->closed) {
    sigwait(&signals, &received);
    if (!view->closed && seconds_since(asked) > 1 && fb_report_activity("was interrupted")) _exit(128 + received);
  }
  return NULL;
}

static bool show(fb_view *view, const fb_project *project, GError **error) {
  pthread_t listener;
  pthread_create(&listener, NULL, await_signal, view);
  view->readout = fb_readout_new(project, view->study, view->options.store, glfwPostEmptyEvent);

  bool good = open_first_window(view, project->assets, error);
  if (good) {
    good = loop(view, project->assets, error);
    good &= finish(view, good ? error : NULL);
  }

  fb_window_close(&view->window);
  fb_readout_free(view->readout);

  view->closed = true;
  pthread_kill(listener, SIGHUP);
  pthread_join(listener, NULL);
  return good;
}

static void clear(fb_view *view) {
  for (int i = 0; i < FB_SHEETS; i++) fb_sheet_clear(&view->sheets[i]);
  for (size_t i = 0; i < FB_COUNT(view->caches); i++) fb_cache_free(view->caches[i]);
  if (view->typed) g_string_free(view->typed, TRUE);
  g_array_unref(view->targets);
  g_free(view->shown_params);
  g_free(view->record_path);
  g_free(view->notice);
  g_free(view->shown_notice);
}

static fb_player *open_player(const fb_spec *spec, fb_threads *threads, fb_view_options options, GError **error) {
  g_autoptr(fb_player) player =
      options.finished ? fb_player_of(options.finished, true) : fb_player_new(spec, threads, options.replay, error);
  if (!player || !fb_scene_check_names(spec->study, error)) return NULL;
  if (!fb_player_compare(player, options.compare, error)) return NULL;

  const bool at_its_end = options.finished || (options.replay && !spec->ticks);
  player->background = &fb_on_a_thread;
  player->still = options.reduced_motion;
  player->paused = options.paused || options.reduced_motion || at_its_end;
  if (options.reduced_motion) fb_player_seek(player, fb_spec_tick(spec, spec->study->scene->rest));
  return g_steal_pointer(&player);
}

static bool open_and_show(const fb_project *project, const fb_spec *spec, fb_threads *threads, fb_view_options options,
                          GError **error) {
  g_autoptr(fb_player) player = open_player(spec, threads, options, error);
  if (!player || !fb_display_open(error)) return false;

  fb_view view = {.study = spec->study,
                  .options = options,
                  .player = player,
                  .caches = {fb_cache_new(), fb_cache_new()},
                  .camera = spec->camera,
                  .record_path = g_strdup(options.record),
                  .record_stamp = options.record ? fb_file_stamp(options.record) : 0,
                  .targets = g_array_new(FALSE, FALSE, sizeof(fb_target)),
                  .shown_params = g_malloc0(spec->model->params_size + 1),
                  .panel_hidden = options.bare,
                  .sheets = {[FB_HEADING_SHEET] = {.name = "fb_heading"},
                             [FB_PLOTS_SHEET] = {.name = "fb_plots"},
                             [FB_SETTINGS_SHEET] = {.name = "fb_settings"},
                             [FB_TIMELINE_SHEET] = {.name = "fb_timeline"},
                             [FB_LABEL_SHEET] = {.name = "fb_label", .translucent = true},
                             [FB_TWIN_LABEL_SHEET] = {.name = "fb_twin_label", .translucent = true},
                             [FB_DIVIDER_SHEET] = {.name = "fb_divider"},
                             [FB_NOTICE_SHEET] = {.name = "fb_notice", .translucent = true},
                             [FB_HELP_SHEET] = {.name = "fb_help", .translucent = true}}};
  const bool good = show(&view, project, error);

  clear(&view);
  fb_display_close();
  return good;
}

bool fb_view_run(const fb_project *project, const fb_spec *spec, fb_threads *threads, fb_view_options options,
                 GError **error) {
  if (!spec->study->scene) {
    fb_side_free(options.finished);
    return fb_error(error, "%s has no scene, so a window has nothing to show; `figures` draws its plots",
                    spec->study->name);
  }

  const sigset_t signals = closing_signals();
  sigset_t before;
  pthread_sigmask(SIG_BLOCK, &signals, &before); // every later thread inherits this, so only the listener hears them

  struct sigaction earlier[NSIG];
  const struct sigaction passing = {.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO | SA_RESTART};
  for (int number = 1; number < NSIG; number++)
    if (sigismember(&signals, number) == 1) sigaction(number, &passing, &earlier[number]);

  const bool good = open_and_show(project, spec, threads, options, error);

  for (int number = 1; number < NSIG; number++)
    if (sigismember(&signals, number) == 1) sigaction(number, &earlier[number], NULL);

  // Under make, one Ctrl-C can arrive twice.
  while (sigtimedwait(&signals, NULL, &(struct timespec){0}) > 0) continue;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return good;
}
