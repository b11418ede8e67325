#include "kit/cli/drawing.h"

#include "kit/plot/manifest.h"
#include "kit/plot/stored.h"

typedef struct {
  const fb_portfolio *portfolio;
  const fb_figure_def *def;
  char *path;
  json_t *entry;
  double type_kept;
  GError *error;
} drawing;

typedef struct {
  const fb_cli *cli;
  GArray *drawings;
  fb_figure_options options;
} drawing_work;

static void clear_portfolio(void *memory) {
  fb_portfolio *portfolio = memory;
  fb_spec_free(portfolio->spec);
  g_free(portfolio->folder);
}

GArray *fb_portfolios_new(void) {
  GArray *portfolios = g_array_new(FALSE, FALSE, sizeof(fb_portfolio));
  g_array_set_clear_func(portfolios, clear_portfolio);
  return portfolios;
}

static void clear_drawing(void *memory) {
  drawing *job = memory;
  g_free(job->path);
  json_decref(job->entry);
  g_clear_error(&job->error);
}

// A study's first figures come before any study's second, so that two threads seldom wait for the same run.
static int by_turn(const void *a, const void *b) {
  const drawing *first = a;
  const drawing *second = b;
  return (int)((first->def - first->portfolio->spec->study->figures) -
               (second->def - second->portfolio->spec->study->figures));
}

static GArray *plan_drawings(const GArray *portfolios, fb_file_format format, const char *only) {
  GArray *drawings = g_array_new(FALSE, FALSE, sizeof(drawing));
  g_array_set_clear_func(drawings, clear_drawing);

  FB_EACH_IN(portfolio, fb_portfolio, portfolios)
    FB_EACH(def, portfolio->spec->study->figures) {
      if (only && !fb_same_name(only, def->name)) continue;
      g_autofree char *name = g_strconcat(def->name, ".", fb_format_extension(fb_figure_format(def, format)), NULL);
      const drawing job = {.portfolio = portfolio, .def = def, .path = g_build_filename(portfolio->folder, name, NULL)};
      g_array_append_val(drawings, job);
    }

  g_array_sort(drawings, by_turn);
  return drawings;
}

static void draw_one(void *context, size_t index) {
  const drawing_work *work = context;
  drawing *job = &g_array_index(work->drawings, drawing, index);
  fb_figure_options options = work->options;
  options.type_kept = &job->type_kept;

  g_autoptr(json_t) entry = NULL;
  g_autoptr(GBytes) file =
      fb_stored_figure(work->cli->store, job->portfolio->spec, job->def, options, &entry, &job->error);
  if (!file || work->cli->rehearsing) return;

  if (fb_write_file(job->path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), &job->error))
    job->entry = g_steal_pointer(&entry);
}

static void add_failure(GString *failures, const char *path, const GError *error) {
  if (strstr(failures->str, error->message)) return;
  g_string_append_printf(failures, "%scannot draw %s: %s", failures->len ? "\n" : "", path, error->message);
}

static void finish_portfolio(const drawing_work *work, const fb_portfolio *portfolio, GString *failures) {
  g_autoptr(json_t) entries = json_object();
  FB_EACH_IN(job, drawing, work->drawings) {
    if (job->portfolio != portfolio) continue;
    g_autofree char *name = g_path_get_basename(job->path);
    if (job->entry) json_object_set(entries, name, job->entry);
    if (job->entry && job->type_kept < 1)
      fprintf(stderr, "note: " FB_CROWDED_NOTE "\n", job->path, 100 * job->type_kept);
    if (job->error) add_failure(failures, job->path, job->error);
  }

  const size_t count = json_object_size(entries);
  g_autoptr(GError) error = NULL;
  if (!count) return;
  if (fb_manifest_write(work->cli->store, portfolio->folder, portfolio->spec, entries, &error))
    printf("%s: %zu figure%s\n", portfolio->folder, count, count == 1 ? "" : "s");
  else add_failure(failures, portfolio->folder, error);
}

bool fb_draw_figures(fb_cli *cli, const GArray *portfolios, fb_figure_options options, const char *only) {
  g_autoptr(GArray) drawings = plan_drawings(portfolios, options.format, only);
  FB_EACH_IN(job, drawing, drawings)
    if (!fb_manifest_may_draw(job->path, &cli->error)) return false;

  g_autoptr(fb_plotters) plotters = fb_plotters_new();
  drawing_work work = {.cli = cli, .drawings = drawings, .options = options};
  work.options.plotters = plotters;
  cli->threads->each(cli->threads, drawings->len, draw_one, &work);

  g_autoptr(GString) failures = g_string_new(NULL);
  FB_EACH_IN(portfolio, fb_portfolio, portfolios) finish_portfolio(&work, portfolio, failures);
  return !failures->len || fb_error(&cli->error, "%s", failures->str);
}
