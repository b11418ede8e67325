// fieldbook run: steps a whole run, keeping nothing but its state.
#include "kit/cli/command.h"

void fb_print_ending(int64_t ticks, uint64_t hash) {
  printf("ticks %" G_GINT64_FORMAT "\nhash %s\n", ticks, fb_hash_text(hash).text);
  fflush(stdout);
}

static bool take_hash(void *hash, const fb_snapshot *state, [[maybe_unused]] GError **error) {
  *(uint64_t *)hash = fb_snapshot_hash(state);
  return true;
}

// A model is always stepped, since checking a saved hash is what this command is for.
static bool get_hash(fb_cli *cli, const fb_spec *spec, uint64_t *hash) {
  if (spec->study->command) return fb_store_hash(cli->store, spec, hash, &cli->error);
  return fb_store_visit_states(cli->store, spec, &spec->ticks, 1, take_hash, hash, &cli->error);
}

static int run(fb_cli *cli) {
  g_autofree char *save = NULL;
  const GOptionEntry options[] = {FB_OPTION("save", &save, "FILE", "Save the run as a run file"), {0}};
  if (!fb_cli_parse(cli, options)) return FB_EXIT_ERROR;

  g_autoptr(fb_spec) spec = fb_cli_run(cli, cli->arguments[0]);
  if (!spec || (save && !fb_cli_may_save_run(cli, save, spec))) return FB_EXIT_ERROR;
  const uint64_t stamp = save ? fb_file_stamp(save) : 0;

  uint64_t hash = 0;
  if (!get_hash(cli, spec, &hash)) return FB_EXIT_ERROR;

  fb_bar_clear(&cli->bar);
  fb_print_ending(spec->ticks, hash);
  fb_cli_check_hash(cli, hash);
  if (!save) return FB_EXIT_OK;

  if (fb_file_stamp(save) != stamp)
    return fb_cli_fail(cli, "%s was saved by something else meanwhile, and is left alone", save);
  return fb_runfile_write(save, spec, hash, &cli->error) ? FB_EXIT_OK : FB_EXIT_ERROR;
}

const fb_command fb_run_command = {
    .name = "run",
    .usage = "RUN",
    .summary = "Step a whole run, and print its ticks and its hash",
    .run = run,
    .takes_run = true,
    .least_arguments = 1,
    .most_arguments = 1,
};
