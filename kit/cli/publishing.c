#include "kit/cli/publishing.h"

#include "kit/publish/privacy.h"

#include <glib/gstdio.h>

GPtrArray *fb_cli_read_all_notebooks(fb_cli *cli, const char *directory) {
  g_autofree char *path = g_strdup(directory);
  return fb_read_notebooks(cli, (char *const[]){path, NULL}, NULL);
}

GPtrArray *fb_cli_published_notebooks(fb_cli *cli, const char *folder) {
  GPtrArray *notebooks = fb_cli_read_all_notebooks(cli, folder);
  if (notebooks) fb_select_content(notebooks, FB_TARGET_HTML);
  return notebooks;
}

bool fb_cli_remove_private_notebooks(fb_cli *cli, GPtrArray *notebooks, const char *directory) {
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  for (guint i = 0; i < notebooks->len; i++) g_ptr_array_add(paths, ((fb_notebook *)notebooks->pdata[i])->path);
  g_autoptr(GHashTable) ignored = fb_find_ignored_paths(paths, &cli->error);
  if (!ignored) {
    fb_free_notebooks(notebooks);
    return false;
  }

  for (guint i = 0; i < notebooks->len;) {
    const fb_notebook *notebook = notebooks->pdata[i];
    g_autofree char *name = fb_document_name(notebook->path, directory);
    const char *reason = fb_get_privacy_reason(name, notebook->text, g_hash_table_contains(ignored, notebook->path));
    if (!reason) {
      i++;
      continue;
    }
    fprintf(stderr, "%s:1: note: this notebook is not published, since %s\n", notebook->path, reason);
    fb_notebook_free(g_ptr_array_steal_index(notebooks, i));
  }
  return notebooks->len || fb_error(&cli->error, "every notebook in %s is private, so nothing was written", directory);
}

void fb_select_content(GPtrArray *notebooks, unsigned targets) {
  for (guint i = 0; i < notebooks->len; i++) {
    g_autoptr(fb_notebook) original = notebooks->pdata[i];
    g_autoptr(GArray) chunk_lines = g_array_new(FALSE, FALSE, sizeof(size_t));
    const fb_visibility_options options = {.targets = targets, .chunk_lines = chunk_lines};
    g_autofree char *text = fb_remove_hidden_content(original->path, original->text, options);
    FB_EACH_IN(line, size_t, chunk_lines)
      fprintf(stderr,
              "%s:%zu: note: this chunk's code is hidden and a notebook runs no code, so nothing is shown for it\n",
              original->path, *line);
    notebooks->pdata[i] =
        g_str_equal(text, original->text) ? g_steal_pointer(&original) : fb_notebook_parse(original->path, text);
  }
}

void fb_free_notebooks(GPtrArray *notebooks) {
  for (guint i = 0; i < notebooks->len; i++) fb_notebook_free(notebooks->pdata[i]);
}

int fb_print_remarks(const GArray *documents) {
  g_autofree char *remarks = fb_documents_remarks(documents);
  fflush(stdout);
  fputs(remarks, stderr);
  return fb_documents_problem_count(documents) ? FB_EXIT_CLAIM : FB_EXIT_OK;
}

// `make web` touches this file after the program is linked, so an older one means older models.
static bool is_current(const char *folder) {
  g_autofree char *stamp = g_build_filename(folder, ".current", NULL);
  GStatBuf built;
  GStatBuf program;
  if (g_stat(stamp, &built) != 0 || g_stat("/proc/self/exe", &program) != 0) return false;
  if (built.st_mtim.tv_sec != program.st_mtim.tv_sec) return built.st_mtim.tv_sec > program.st_mtim.tv_sec;
  return built.st_mtim.tv_nsec >= program.st_mtim.tv_nsec;
}

char *fb_cli_live_folder(const fb_cli *cli, const char *chosen) {
  g_autofree char *folder = chosen ? g_strdup(chosen) : fb_beside_program("web");
  if (!chosen && !is_current(folder)) {
    if (!fb_is_yaml_project())
      fprintf(stderr, "%s: note: no scene is live, since 'make web' has not been run for this build\n",
              g_get_prgname());
    return NULL;
  }

  for (const fb_study *const *study = cli->project->studies; *study; study++) {
    g_autofree char *path = g_strdup_printf("%s/%s.why", folder, (*study)->name);
    g_autofree char *reason = (*study)->scene ? fb_read_text(path, NULL) : NULL;
    if (reason)
      fprintf(stderr, "%s: note: %s is not live on its page: %s\n", g_get_prgname(), (*study)->name,
              g_strstrip(reason));
  }
  return g_steal_pointer(&folder);
}

int fb_cli_make_site(fb_cli *cli, const fb_report *report, fb_site_options options, fb_output *output) {
  g_autoptr(GArray) documents = fb_documents_read(cli->store, report, options.notebooks, FB_TARGET_HTML, &cli->error);
  if (!documents) return FB_EXIT_ERROR;

  const bool made = fb_site_make(cli->store, documents, options, output, &cli->error);
  const int status = fb_print_remarks(documents);
  if (!made) return FB_EXIT_ERROR;
  return options.draft ? FB_EXIT_OK : status;
}
