#include "kit/cli/result_tables.h"

#include "kit/claims/result_blocks.h"

static bool has_result_tables(const fb_project *project) {
  for (const fb_study *const *study = project->studies; *study; study++)
    if ((*study)->results) return true;
  return false;
}

static bool write_notebook(fb_cli *cli, const fb_notebook *notebook, const fb_study *given, FILE *stream) {
  g_autofree char *name = fb_notebook_study_name(notebook);
  const fb_study *study = given && !notebook->study ? given : fb_study_find(cli->project, name, nullptr);
  g_autofree char *updated =
      fb_update_result_blocks(notebook, study, cli->store, cli->rehearsing ? nullptr : &cli->error);
  if (cli->rehearsing) return true;
  if (!updated) return false;
  if (g_str_equal(updated, notebook->text)) return true;

  g_autofree char *current = fb_read_text(notebook->path, &cli->error);
  if (!current) return false;
  if (g_str_equal(current, updated)) return true; // it was named twice
  if (!g_str_equal(current, notebook->text))
    return fb_error(&cli->error,
                    "%s was saved while its results tables were being computed, so it is left alone; run this again",
                    notebook->path);

  if (!fb_write_file(notebook->path, updated, strlen(updated), &cli->error)) return false;
  fprintf(stream, "%s: results tables written\n", notebook->path);
  return true;
}

bool fb_cli_write_result_tables(fb_cli *cli, char *const *paths, const fb_study *study, FILE *stream) {
  if (!has_result_tables(cli->project)) return true;

  // Verifying reports a notebook that is missing or unreadable.
  g_autoptr(GPtrArray) notebooks = fb_read_notebooks(cli, paths, paths && *paths ? nullptr : study);
  g_clear_error(&cli->error);

  bool is_written = true;
  for (guint i = 0; notebooks && i < notebooks->len; i++) {
    g_autoptr(fb_notebook) notebook = notebooks->pdata[i];
    is_written = is_written && write_notebook(cli, notebook, study, stream);
  }
  return is_written;
}
