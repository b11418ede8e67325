#include "kit/cli/manuscript.h"

#include "kit/cli/drawing.h"
#include "kit/manuscript/compile.h"
#include "kit/manuscript/figures.h"
#include "kit/manuscript/package.h"
#include "kit/manuscript/upload.h"

static bool provide_package(fb_cli *cli, const fb_manuscript *manuscript) {
  g_autofree char *path = NULL;
  if (cli->rehearsing) return true;
  if (!fb_provide_package(manuscript, &path, &cli->error)) return false;

  if (path) printf("%s: written; keep it with the manuscript\n", path);
  return true;
}

static bool prepare(fb_cli *cli, const GPtrArray *manuscripts, const fb_study *only) {
  for (guint i = 0; i < manuscripts->len; i++)
    if (!provide_package(cli, manuscripts->pdata[i])) return false;

  g_autoptr(GArray) figures = fb_plan_print_figures(cli->project, manuscripts);
  FB_EACH_IN(figure, fb_print_figure, figures) {
    if (only && figure->spec->study != only) continue;

    g_autoptr(GArray) portfolios = fb_portfolios_new();
    const fb_portfolio portfolio = {.spec = fb_spec_copy(figure->spec), .folder = g_strdup(figure->directory)};
    g_array_append_val(portfolios, portfolio);
    if (!fb_draw_figures(cli, portfolios, figure->options, figure->def->name)) return false;
  }
  return true;
}

bool fb_prepare_manuscripts(fb_cli *cli, const fb_study *only) {
  g_autoptr(GPtrArray) manuscripts = fb_find_manuscripts(".");
  return prepare(cli, manuscripts, only);
}

static int verify_manuscript(fb_cli *cli, const fb_manuscript *manuscript) {
  g_autoptr(GPtrArray) notebooks = fb_read_notebooks(cli, (char *const[]){manuscript->path, NULL}, NULL);
  if (!notebooks) return FB_EXIT_ERROR;

  g_autoptr(fb_report) report = fb_verify(cli->store, notebooks, (fb_verify_options){0});
  return fb_print_report(report);
}

// Manuscripts in different directories are often all named main.tex.
static char *get_default_output_directory(const fb_manuscript *manuscript) {
  g_autofree char *directory = g_canonicalize_filename(manuscript->directory, NULL);
  g_autofree char *name = g_path_get_basename(directory);
  return g_build_filename("build", "upload", name, NULL);
}

static int write_upload(fb_cli *cli, const fb_manuscript *manuscript, const char *output_directory) {
  g_autoptr(fb_output) output = fb_output_new();
  g_autoptr(GString) warnings = g_string_new(NULL);
  if (!fb_make_upload(manuscript, output, warnings, &cli->error)) return FB_EXIT_ERROR;

  fflush(stdout);
  fputs(warnings->str, stderr);
  if (warnings->len) return FB_EXIT_CLAIM;

  g_autofree char *job = fb_get_job_name(manuscript);
  g_autoptr(GPtrArray) replaced_prefixes = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(replaced_prefixes, g_strconcat(job, "/", NULL));
  if (!fb_output_write(output, output_directory, replaced_prefixes, &cli->error)) return FB_EXIT_ERROR;

  printf("%s/%s.pdf\n%s/%s.tar.gz\n", output_directory, job, output_directory, job);
  return FB_EXIT_OK;
}

int fb_publish_manuscript(fb_cli *cli, const char *path, const char *output_directory) {
  g_autoptr(fb_manuscript) manuscript = fb_manuscript_read(path, &cli->error);
  if (!manuscript) return FB_EXIT_ERROR;
  if (!manuscript->has_document_class)
    return fb_cli_fail(cli, "%s has no \\documentclass; name the manuscript's main file", path);

  g_autoptr(GPtrArray) manuscripts = g_ptr_array_new();
  g_ptr_array_add(manuscripts, manuscript);
  if (!prepare(cli, manuscripts, NULL)) return FB_EXIT_ERROR;

  const int status = verify_manuscript(cli, manuscript);
  if (status != FB_EXIT_OK) return status;

  g_autofree char *default_directory = get_default_output_directory(manuscript);
  return write_upload(cli, manuscript, output_directory ? output_directory : default_directory);
}
