// fieldbook view: the live window.
#include "kit/view/view.h"
#include "kit/cli/command.h"

static void say(const char *message) { fprintf(stderr, "%s: %s\n", g_get_prgname(), message); }

// A run file or a figure has one, and so has a study that is given a duration.
static bool has_an_end(const fb_cli *cli, const fb_spec *spec) {
  for (guint i = 0; i < cli->choices->len; i++)
    if (g_str_has_prefix(cli->choices->pdata[i], "duration=")) return true;
  return !fb_same_name(cli->arguments[0], spec->study->name);
}

// As they were typed.
typedef struct {
  char *record, *compare, *renderer, *size;
  gboolean paused, reduced_motion, watch, bare, ungoverned;
} words;

static void free_words(words *typed) {
  g_free(typed->record);
  g_free(typed->compare);
  g_free(typed->renderer);
  g_free(typed->size);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(words, free_words)

static bool parse(fb_cli *cli, words *typed) {
  const GOptionEntry options[] = {
      FB_OPTION("record", &typed->record, "FILE", "Save the run on closing"),
      FB_OPTION("compare", &typed->compare, "CONTROL", "Show the run beside this control"),
      FB_OPTION("renderer", &typed->renderer, "gl|cairo", "Force one"),
      FB_OPTION("size", &typed->size, "WxH", "Of the window (1200x800)"),
      FB_FLAG("paused", &typed->paused, "Start paused"),
      FB_FLAG("reduced-motion", &typed->reduced_motion, "Show the resting picture, and redraw only on a change"),
      FB_FLAG("watch", &typed->watch, "Reload shader files when they are saved"),
      FB_FLAG("no-panel", &typed->bare, "Start with the panel hidden"),
      FB_FLAG("no-governor", &typed->ungoverned, "Keep the full resolution, however slow"),
      {0}};
  return fb_cli_parse(cli, options);
}

static bool read_words(fb_cli *cli, const fb_study *study, const words *typed, fb_view_options *options) {
  if (!fb_cli_size(cli, typed->size, &options->width, &options->height)) return false;

  static const fb_renderer_kind kinds[] = {FB_RENDER_GL, FB_RENDER_CAIRO};
  int index = -1;
  if (!fb_cli_choice(cli, "--renderer", typed->renderer, "gl|cairo", &index)) return false;
  options->renderer = index < 0 ? FB_RENDER_BEST : kinds[index];

  if (typed->compare) {
    options->compare = FB_FIND(study->controls, "control", typed->compare, &cli->error);
    if (!options->compare) return false;
  }
  return !typed->record || fb_cli_may_save_run(cli, typed->record, NULL);
}

static int view(fb_cli *cli) {
  g_auto(words) typed = {0};
  if (!parse(cli, &typed)) return FB_EXIT_ERROR;

  g_autoptr(fb_spec) spec = fb_cli_run(cli, cli->arguments[0]);
  if (!spec) return FB_EXIT_ERROR;

  fb_view_options options = {.width = 1200,
                             .height = 800,
                             .record = typed.record,
                             .replay = has_an_end(cli, spec),
                             .store = fb_store_options_of(cli->store),
                             .paused = typed.paused,
                             .reduced_motion = typed.reduced_motion,
                             .watch = typed.watch,
                             .ungoverned = typed.ungoverned,
                             .bare = typed.bare,
                             .say = say,
                             .closed = fb_print_ending};
  if (!read_words(cli, spec->study, &typed, &options)) return FB_EXIT_ERROR;
  if (spec->study->scene && !fb_store_check_interactive(cli->store, spec, &cli->error)) return FB_EXIT_ERROR;
  if (!typed.reduced_motion) options.finished = fb_store_finished_side(cli->store, spec);

  return fb_view_run(cli->project, spec, cli->threads, options, &cli->error) ? FB_EXIT_OK : FB_EXIT_ERROR;
}

const fb_command fb_view_command = {
    .name = "view",
    .usage = "RUN",
    .summary = "Open the run in a live window",
    .run = view,
    .takes_run = true,
    .least_arguments = 1,
    .most_arguments = 1,
};
