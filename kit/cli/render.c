// fieldbook render: the scene with no display, as a still or a film.
#include "kit/cli/command.h"
#include "kit/gl/film.h"
#include "kit/plot/mark.h"

enum { USUAL_WIDTH = 1200, USUAL_HEIGHT = 800, USUAL_FPS = 30, MOST_FPS = 120 };

// As they were typed.
typedef struct {
  char *path, *size, *renderer, *shot;
  char *at, *from, *to, *fps;
} words;

static void free_words(words *typed) {
  char *const all[] = {typed->path, typed->size, typed->renderer, typed->shot,
                       typed->at,   typed->from, typed->to,       typed->fps};
  for (size_t i = 0; i < FB_COUNT(all); i++) g_free(all[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(words, free_words)

static bool parse(fb_cli *cli, words *typed) {
  const GOptionEntry options[] = {
      {.long_name = "output",
       .short_name = 'o',
       .arg = G_OPTION_ARG_FILENAME,
       .arg_data = &typed->path,
       .description = "Write a still (.png) or a film (.mp4, .webm, .gif)",
       .arg_description = "FILE"},
      FB_OPTION("at", &typed->at, "TIME", "The time of a still (the scene's resting picture, or a run file's end)"),
      FB_OPTION("size", &typed->size, "WxH", "In pixels (1200x800)"),
      FB_OPTION("renderer", &typed->renderer, "gl|cairo", "Force one (GL where there is any)"),
      FB_OPTION("shot", &typed->shot, "NAME", "Which of the scene's shots"),
      FB_OPTION("from", &typed->from, "TIME", "Where a film starts (0)"),
      FB_OPTION("to", &typed->to, "TIME", "Where a film ends (the run's end)"),
      FB_OPTION("fps", &typed->fps, "N", "A film's frames a second (30)"),
      {0}};
  return fb_cli_parse(cli, options);
}

static bool check_output(fb_cli *cli, const words *typed) {
  if (!typed->path) return fb_error(&cli->error, "name the file to write with -o FILE");
  if (fb_is_film(typed->path)) return !typed->at || fb_error(&cli->error, "a film takes --from and --to, not --at");

  const char *dot = strrchr(typed->path, '.');
  if (!dot || !fb_same_name(dot, ".png"))
    return fb_error(&cli->error, "%s must end in .png for a still, or in .mp4, .webm or .gif for a film", typed->path);

  const bool timed_as_film = typed->from || typed->to || typed->fps;
  return !timed_as_film || fb_error(&cli->error, "a still takes --at, not --from, --to or --fps");
}

static bool choose_shot(fb_cli *cli, fb_spec *spec, const char *name) {
  const fb_scene *scene = spec->study->scene;
  if (!scene) return fb_error(&cli->error, "%s has no scene", spec->study->name);
  if (!name) return true;

  const fb_shot *shot = FB_FIND(scene->shots, "shot", name, &cli->error);
  if (shot) spec->camera.shot = (int)(shot - scene->shots);
  return shot;
}

static bool choose_times(fb_cli *cli, const fb_spec *spec, const words *typed, fb_film *film) {
  const double latest = fb_spec_time(spec, fb_spec_last_tick(spec));
  film->to = fb_spec_duration(spec);
  if (!fb_is_film(film->path)) {
    const bool is_recording = *cli->saved_hash.text;
    film->from = is_recording ? film->to : fmin(spec->study->scene->rest, film->to);
    return fb_cli_number(cli, "--at", typed->at, 0, latest, &film->from);
  }

  if (!fb_cli_number(cli, "--from", typed->from, 0, latest, &film->from) ||
      !fb_cli_number(cli, "--to", typed->to, 0, latest, &film->to) ||
      !fb_cli_number(cli, "--fps", typed->fps, 1, MOST_FPS, &film->fps))
    return false;
  if (film->to > film->from) return true;

  const char *unit = fb_clock_of(spec->study).unit;
  return fb_error(&cli->error, "the film would end at %g %s, which is not after its start at %g %s", film->to, unit,
                  film->from, unit);
}

static fb_renderer *open_renderer(fb_cli *cli, const char *name) {
  static const fb_renderer_kind kinds[] = {FB_RENDER_GL, FB_RENDER_CAIRO};
  int index = -1;
  if (!fb_cli_choice(cli, "--renderer", name, "gl|cairo", &index)) return NULL;

  return fb_renderer_new(cli->project->assets, index < 0 ? FB_RENDER_BEST : kinds[index], &cli->error);
}

static int render(fb_cli *cli) {
  g_auto(words) typed = {0};
  if (!parse(cli, &typed) || !check_output(cli, &typed)) return FB_EXIT_ERROR;

  g_autoptr(fb_spec) spec = fb_cli_run(cli, cli->arguments[0]);
  if (!spec || !choose_shot(cli, spec, typed.shot)) return FB_EXIT_ERROR;

  fb_film film = {.path = typed.path,
                  .width = USUAL_WIDTH,
                  .height = USUAL_HEIGHT,
                  .fps = USUAL_FPS,
                  .progress = fb_cli_progress(cli)};
  if (!fb_cli_size(cli, typed.size, &film.width, &film.height) || !choose_times(cli, spec, &typed, &film))
    return FB_EXIT_ERROR;
  if (!fb_can_write(film.path, &cli->error) || !fb_may_replace_picture(film.path, &cli->error)) return FB_EXIT_ERROR;

  g_autoptr(fb_renderer) renderer = open_renderer(cli, typed.renderer);
  if (!renderer) return FB_EXIT_ERROR;

  fb_gl *gl = fb_renderer_gl(renderer);
  const bool written = fb_is_film(film.path) ? fb_film_write(cli->store, spec, gl, film, &cli->error)
                                             : fb_still_write(cli->store, spec, gl, film, &cli->error);
  return written ? FB_EXIT_OK : FB_EXIT_ERROR;
}

const fb_command fb_render_command = {.name = "render",
                                      .usage = "RUN -o FILE",
                                      .summary = "Draw the scene with no display, as a still or a film",
                                      .run = render,
                                      .takes_run = true,
                                      .least_arguments = 1,
                                      .most_arguments = 1};
