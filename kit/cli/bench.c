// fieldbook bench: how fast a run steps, draws its frames and makes its figures.
#include "kit/cli/command.h"

#include "kit/gl/renderer.h"
#include "kit/host/spec.h"
#include "kit/view/view.h"

enum { FRAMES = 120, LEAST_FRAMES = 4, WINDOW_FRAMES = 360, WIDTH = 1200, HEIGHT = 800, TICKS_A_FRAME = 2 };
enum { TICKS_A_LOOK = 64 }; // at the time, which costs more than some models' steps
#define LONGEST_PART 2.0    // s

static double now(void) { return (double)g_get_monotonic_time() / G_USEC_PER_SEC; }

// Ticks a second, over the whole run or as much of it as there is time for. Zero on an error.
static double time_one_run(fb_cli *cli, const fb_spec *spec) {
  g_autoptr(fb_sim) sim = fb_sim_new(spec, cli->threads, 0, &cli->error);
  if (!sim) return 0;

  const double start = now();
  int64_t ticks = 0;
  do {
    if (!fb_sim_step(sim, &cli->error)) return 0;
    ticks++;
  } while (ticks < spec->ticks && (ticks % TICKS_A_LOOK || now() - start < LONGEST_PART));
  return (double)ticks / fmax(now() - start, 1e-6);
}

// The best of several runs, since noise only ever adds time.
static bool time_steps(fb_cli *cli, const fb_spec *spec, json_t *result) {
  const double began = now();
  double best = 0;
  do {
    const double rate = time_one_run(cli, spec);
    if (rate == 0) return false;
    best = fmax(best, rate);
  } while (now() - began < LONGEST_PART / 4);

  json_object_set_new(result, "ticks_per_second", json_real(best));
  return true;
}

static void add_times(json_t *result, const char *name, fb_values seconds) {
  const double median = 1e3 * fb_quantile(seconds, 0.5);
  const double slowest = 1e3 * fb_quantile(seconds, 0.99);
  json_object_set_new(result, name, json_pack("{sf sf}", "median_ms", median, "p99_ms", slowest));
}

// The first frame compiles and bakes, so it is left out.
static void add_frame_times(json_t *result, const char *name, const double *seconds, size_t count) {
  add_times(result, name, (fb_values){.at = seconds + 1, .count = count - 1});
}

// Frames are spread over the run, each with the steps that a live view would take for it.
static bool time_frames(fb_cli *cli, const fb_spec *spec, fb_renderer_kind kind, json_t *result) {
  const fb_shot *shot = fb_scene_shot(spec->study->scene, spec->camera.shot);
  g_autoptr(fb_renderer) renderer = fb_renderer_new(cli->project->assets, kind, NULL);
  if (!renderer || (kind == FB_RENDER_GL && !shot->draw)) return true;

  g_autoptr(fb_sim) sim = fb_sim_new(spec, cli->threads, 0, &cli->error);
  if (!sim) return false;

  fb_gl *gl = fb_renderer_gl(renderer);
  g_autoptr(cairo_surface_t) image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  fb_frame frame = {.camera = spec->camera, .cache = fb_cache_new(), .threads = cli->threads};

  const double began = now();
  double seconds[FRAMES + 1];
  size_t count = 0;
  for (; count <= FRAMES && (count < LEAST_FRAMES || now() - began < LONGEST_PART); count++) {
    const int64_t tick = MAX(fb_sim_now(sim).tick, spec->ticks * (int64_t)count / FRAMES);
    if (!fb_sim_seek(sim, tick, &cli->error)) break;

    const double start = now();
    if (!fb_sim_seek(sim, tick + TICKS_A_FRAME, &cli->error)) break;
    frame.now = fb_sim_now(sim);
    if (!fb_render_image(gl, shot, frame, image, &cli->error)) break;
    seconds[count] = now() - start;
  }
  fb_cache_free(frame.cache);
  if (cli->error) return false;

  add_frame_times(result, gl ? "gl" : "cairo", seconds, count);
  return true;
}

static void keep_quiet(const char *message) { (void)message; }

// The real window with its panel, where there is a display, with no governor and no waiting between frames.
static bool time_window(fb_cli *cli, const fb_spec *spec, json_t *result) {
  if (!g_getenv("DISPLAY")) return true;

  g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
  const fb_view_options options = {.width = WIDTH,
                                   .height = HEIGHT,
                                   .ungoverned = true,
                                   .frame_times = times,
                                   .frame_count = WINDOW_FRAMES,
                                   .say = keep_quiet};
  if (!fb_view_run(cli->project, spec, cli->threads, options, &cli->error)) return false;
  if (times->len < WINDOW_FRAMES) return fb_error(&cli->error, "the window was closed");

  add_frame_times(result, "window", &g_array_index(times, double, 0), times->len);
  return true;
}

// Seeks to scattered ticks of a run that has been stepped, as scrubbing does.
static bool time_seeks(fb_cli *cli, const fb_spec *spec, json_t *result) {
  g_autoptr(fb_sim) sim = fb_sim_new(spec, cli->threads, FB_SIDE_CHECKPOINT_BYTES, &cli->error);
  if (!sim) return false;

  const int64_t ten_minutes = fb_spec_tick(spec, 600 * fb_clock_of(spec->study).play);
  for (const double until = now() + LONGEST_PART; fb_sim_now(sim).tick < ten_minutes && now() < until;)
    if (!fb_sim_step(sim, &cli->error)) return false;

  const double end = (double)fb_sim_now(sim).tick;
  const double began = now();
  fb_random random = fb_random_stream(1, "seeks");
  double seconds[FRAMES];
  size_t count = 0;
  for (; count < FRAMES && (!count || now() - began < LONGEST_PART); count++) {
    const double start = now();
    if (!fb_sim_seek(sim, (int64_t)fb_random_between(&random, 0, end), &cli->error)) return false;
    seconds[count] = now() - start;
  }

  add_times(result, "seek", (fb_values){.at = seconds, .count = count});
  return true;
}

static bool time_figures(fb_cli *cli, const fb_spec *spec, json_t *result) {
  json_t *times = json_object();
  json_object_set_new(result, "figures_ms", times);

  FB_EACH(def, spec->study->figures) {
    const double start = now();
    g_autoptr(GBytes) file = fb_figure_make(cli->store, spec, def, (fb_figure_options){0}, NULL, &cli->error);
    if (!file) return false;
    json_object_set_new(times, def->name, json_real(1e3 * (now() - start)));
  }
  return true;
}

static void print_result(const char *study, json_t *result) {
  printf("%s\n", study);
  const json_t *rate = json_object_get(result, "ticks_per_second");
  if (rate)
    printf("  %-26s %.0f ticks a second, %s µs each (%s)\n", "step", json_real_value(rate),
           fb_rounded(1e6 / json_real_value(rate), 3).text, fb_vector_width());

  const char *name;
  json_t *value;
  json_object_foreach(result, name, value) {
    double median;
    double slowest;
    if (json_unpack(value, "{sf sf}", "median_ms", &median, "p99_ms", &slowest) == 0)
      printf("  %-26s median %.2f ms (%.0f a second), 99th percentile %.2f ms\n", name, median, 1e3 / median, slowest);
  }

  json_object_foreach(json_object_get(result, "figures_ms"), name, value)
    printf("  figure %-19s %.0f ms\n", name, json_real_value(value));
  fflush(stdout);
}

static bool time_both_renderers(fb_cli *cli, const fb_spec *spec, json_t *result) {
  return time_frames(cli, spec, FB_RENDER_GL, result) && time_frames(cli, spec, FB_RENDER_CAIRO, result);
}

static const struct part {
  const char *name;
  bool (*time)(fb_cli *cli, const fb_spec *spec, json_t *result);
  bool needs_scene;
} parts[] = {
    {.name = "steps", .time = time_steps},
    {.name = "seeks", .time = time_seeks},
    {.name = "frames", .time = time_both_renderers, .needs_scene = true},
    {.name = "window", .time = time_window, .needs_scene = true},
    {.name = "figures", .time = time_figures},
    {0},
};

// Adds the run's times to `results`, under its study's name.
static bool time_run(fb_cli *cli, const char *name, const char *only, bool as_json, json_t *results) {
  g_autoptr(fb_spec) spec = fb_cli_run(cli, name);
  if (!spec || !fb_store_check_interactive(cli->store, spec, &cli->error)) return false;

  json_t *result = json_object();
  json_object_set_new(results, spec->study->name, result);
  FB_EACH(part, parts) {
    const bool wanted = !only || fb_same_name(only, part->name);
    const bool possible = spec->study->scene || !part->needs_scene;
    if (wanted && possible && !part->time(cli, spec, result)) return false;
  }

  if (!as_json) print_result(spec->study->name, result);
  return true;
}

static int bench(fb_cli *cli) {
  g_autofree char *only = NULL;
  gboolean as_json = false;
  const GOptionEntry options[] = {FB_OPTION("only", &only, "steps|seeks|frames|window|figures", "Time just this part"),
                                  FB_FLAG("json", &as_json, "Print JSON"),
                                  {0}};
  if (!fb_cli_parse(cli, options)) return FB_EXIT_ERROR;
  if (only && !FB_FIND(parts, "part", only, &cli->error)) return FB_EXIT_ERROR;

  cli->fresh = true; // stored answers would time nothing
  if (!fb_cli_new_store(cli)) return FB_EXIT_ERROR;

  g_autoptr(json_t) results = json_object();
  if (cli->argument_count) {
    if (!time_run(cli, cli->arguments[0], only, as_json, results)) return FB_EXIT_ERROR;
  } else {
    for (const fb_study *const *study = cli->project->studies; *study; study++)
      if (!time_run(cli, (*study)->name, only, as_json, results)) return FB_EXIT_ERROR;
  }

  if (as_json) fb_print_json(json_incref(results));
  return FB_EXIT_OK;
}

const fb_command fb_bench_command = {
    .name = "bench",
    .usage = "[RUN]",
    .summary = "Time steps, seeks, frames and figures",
    .run = bench,
    .takes_run = true,
    .most_arguments = 1,
};
