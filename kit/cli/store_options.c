// Gives a command its store: where it keeps answers, how large it may grow, and how it speaks.
#include "kit/cli/command.h"
#include "kit/query/later.h"

#define USUAL_FOLDER "build/store"
#define USUAL_LIMIT 4e9
#define USUAL_CHECKPOINT_SECONDS 20

static const char *setting(const char *name) {
  const char *value = g_getenv(name);
  return value && *value ? value : NULL;
}

// Outside a project there is no build folder to keep it in.
static const char *store_folder(void) {
  if (setting("FIELDBOOK_STORE")) return setting("FIELDBOOK_STORE");
  return g_file_test("studies", G_FILE_TEST_IS_DIR) ? USUAL_FOLDER : NULL;
}

static bool read_limit(double *bytes, GError **error) {
  static const struct {
    const char *name;
    double bytes;
  } units[] = {{"kB", 1e3}, {"MB", 1e6}, {"GB", 1e9}, {"TB", 1e12}, {"k", 1e3},
               {"M", 1e6},  {"G", 1e9},  {"T", 1e12}, {0}};
  const char *text = setting("FIELDBOOK_STORE_LIMIT");
  if (!text) return true;

  char *rest;
  const double count = g_ascii_strtod(text, &rest);
  const __typeof__(*units) *unit = FB_FIND(units, "", rest, NULL);
  if (!unit || !(count > 0 && count * unit->bytes < 1e18))
    return fb_error(error, "FIELDBOOK_STORE_LIMIT takes a size such as 500MB or 20GB, not '%s'", text);

  *bytes = count * unit->bytes;
  return true;
}

static void say(void *context, const char *message) {
  fb_cli *cli = context;
  fb_bar_clear(&cli->bar);
  fprintf(stderr, "%s: note: %s\n", g_get_prgname(), message);
}

static void show_runs(void *context, size_t done, size_t runs, double share) {
  fb_cli *cli = context;
  if (!fb_bar_is_due(&cli->bar, share)) return;

  g_autofree char *words = g_strdup_printf("%zu of %zu runs", done, runs);
  fb_bar_show(&cli->bar, share, words);
}

bool fb_cli_new_store(fb_cli *cli) {
  double limit = USUAL_LIMIT;
  double checkpoint_seconds = USUAL_CHECKPOINT_SECONDS;
  const char *checkpoint_name = "FIELDBOOK_CHECKPOINT_SECONDS";
  if (!read_limit(&limit, &cli->error) ||
      !fb_cli_number(cli, checkpoint_name, setting(checkpoint_name), 0, 1e9, &checkpoint_seconds))
    return false;

  fb_store_free(cli->store);
  cli->bar = fb_bar_new();
  cli->store = fb_store_new(cli->project, cli->threads);
  fb_store_configure(cli->store, (fb_store_options){.folder = cli->fresh ? NULL : store_folder(),
                                                    .limit = (uint64_t)limit,
                                                    .checkpoint_seconds = checkpoint_seconds,
                                                    .environment = cli->run_environment,
                                                    .explains = cli->explains && !cli->rehearsing,
                                                    .say = say,
                                                    .progress = cli->bar.on_terminal ? show_runs : NULL,
                                                    .context = cli});
  if (cli->rehearsing || cli->has_failed_jobs) fb_store_put_off_stepping(cli->store);
  return true;
}
