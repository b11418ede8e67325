// fieldbook article: the notebooks as a static site, once their claims hold.
#include "kit/cli/publishing.h"
#include "kit/gl/film.h"
#include "kit/publish/variants.h"

#include <glib/gstdio.h>

enum { MAX_PRINTED_PATHS = 50 };

// NULL where the pages go without films.
static const char *film_format(const fb_cli *cli, const char *live) {
  bool is_needed = false;
  for (const fb_study *const *study = cli->project->studies; *study; study++) {
    g_autofree char *script = live ? g_strdup_printf("%s/%s.js", live, (*study)->name) : NULL;
    is_needed = is_needed || ((*study)->scene && !(script && g_file_test(script, G_FILE_TEST_EXISTS)));
  }
  if (!is_needed) return NULL;

  const char *format = fb_browser_film_format();
  if (!format)
    fprintf(stderr, "%s: note: scenes that are not live are stills; a film needs an ffmpeg with libx264 or libvpx\n",
            g_get_prgname());
  return format;
}

// The archive serves the paper's readers too, so its notebooks keep the passages of every format.
static bool build_archive(fb_cli *cli, const fb_report *report, fb_archive_options options, fb_archive *archive) {
  g_autoptr(GPtrArray) notebooks = g_ptr_array_new();
  FB_EACH_IN(review, fb_review, report->reviews) {
    const char *path = review->notebook->path;
    g_autofree char *text = fb_read_text(path, &cli->error);
    if (!text) {
      fb_free_notebooks(notebooks);
      return false;
    }
    g_autofree char *visible_text =
        fb_remove_hidden_content(path, text, (fb_visibility_options){.targets = FB_TARGET_ALL});
    g_ptr_array_add(notebooks, fb_notebook_parse(path, visible_text));
  }
  return fb_archive_build(cli->store, notebooks, options, archive, &cli->error);
}

static void print_archive(const char *output_directory, const char *name, const fb_archive *archive) {
  g_auto(GStrv) paths = g_strsplit(archive->listing, "\n", -1);
  const guint file_count = g_strv_length(paths) - 1;
  printf("%s/fieldbook/%s holds %u files, listed in %s" FB_LISTING_SUFFIX "\n", output_directory, name, file_count,
         name);
  for (guint i = 0; file_count <= MAX_PRINTED_PATHS && i < file_count; i++) printf("  %s\n", paths[i]);
}

// The user's own marker file may have content, and serves as well.
static void add_jekyll_marker(fb_output *output, const char *output_directory) {
  g_autofree char *path = g_build_filename(output_directory, FB_NO_JEKYLL, NULL);
  GStatBuf status;
  if (g_lstat(path, &status) != 0 || status.st_size == 0) fb_output_add_text(output, FB_NO_JEKYLL, "");
}

// The store defers stepping, so this only records the runs of `explore:` as jobs for the cluster.
static int request_explore_runs(fb_cli *cli, const fb_report *report, const char *notebook_directory) {
  g_autoptr(GArray) documents = fb_documents_read(cli->store, report, notebook_directory, FB_TARGET_HTML, &cli->error);
  if (!documents) return FB_EXIT_ERROR;
  g_ptr_array_unref(fb_explore_documents(cli->store, documents, false, false));
  return FB_EXIT_OK;
}

// `archive_options` is NULL for a site with no source archive.
static int publish(fb_cli *cli, const char *out, fb_site_options options, const fb_archive_options *archive_options) {
  g_autoptr(GPtrArray) notebooks = fb_cli_read_all_notebooks(cli, options.notebooks);
  if (!notebooks || !fb_cli_remove_private_notebooks(cli, notebooks, options.notebooks)) return FB_EXIT_ERROR;
  fb_select_content(notebooks, FB_TARGET_HTML);

  g_autoptr(GPtrArray) addresses = fb_site_addresses(notebooks, options.notebooks);
  if (!fb_output_may_write(out, addresses, &cli->error) || !fb_require_program("pandoc", "article", &cli->error)) {
    fb_free_notebooks(notebooks);
    return FB_EXIT_ERROR;
  }

  g_autoptr(fb_report) report = fb_verify(cli->store, notebooks, (fb_verify_options){0});
  g_autoptr(fb_output) output = fb_output_new();
  int status = fb_print_report(report);
  g_auto(fb_archive) archive = {};
  if (status == FB_EXIT_OK || options.draft) {
    if (cli->rehearsing) return request_explore_runs(cli, report, options.notebooks);
    if (archive_options && !build_archive(cli, report, *archive_options, &archive)) return FB_EXIT_ERROR;
    options.archive = archive_options ? &archive : NULL;
    status = fb_cli_make_site(cli, report, options, output);
  }
  if (status == FB_EXIT_CLAIM)
    fprintf(stderr, "%s: nothing was written; --draft marks the failures on the page instead\n", g_get_prgname());
  if (status != FB_EXIT_OK) return status;

  add_jekyll_marker(output, out);
  if (!fb_output_write(output, out, NULL, &cli->error)) return FB_EXIT_ERROR;
  if (options.archive) print_archive(out, options.source, &archive);
  printf("%s/index.html\n", out);
  return FB_EXIT_OK;
}

static int article(fb_cli *cli) {
  g_autofree char *out = NULL;
  g_autofree char *source = NULL;
  g_autofree char *chosen_live = NULL;
  g_autofree char *build_inputs = NULL;
  g_auto(GStrv) extra_paths = NULL;
  gboolean draft = false;
  gboolean no_films = false;
  const GOptionEntry entries[] = {
      FB_OPTION("out", &out, "DIR", "Where to write the site (build/article)"),
      FB_OPTION("source", &source, "URL|FILE|archive",
                "Where readers get the source; a file is published, and archive packs the project"),
      {.long_name = "source-also",
       .arg = G_OPTION_ARG_FILENAME_ARRAY,
       .arg_data = (void *)&extra_paths,
       .description = "Add a file or a directory to the archive; may be repeated",
       .arg_description = "PATH"},
      {.long_name = "build-inputs",
       .flags = G_OPTION_FLAG_HIDDEN,
       .arg = G_OPTION_ARG_FILENAME,
       .arg_data = (void *)&build_inputs},
      FB_OPTION("live", &chosen_live, "DIR", "What 'make web' built (web, beside this program)"),
      FB_FLAG("draft", &draft, "Mark what fails on the page, rather than stopping"),
      FB_FLAG("no-films", &no_films, "Show stills of the scenes that are not live, which is quicker"),
      {0}};
  if (!fb_cli_parse(cli, entries)) return FB_EXIT_ERROR;
  if (out && !*out) return fb_cli_fail(cli, "--out needs a folder");

  g_autofree char *folder = fb_notebooks_folder();
  g_autofree char *live = fb_cli_live_folder(cli, chosen_live);
  g_autofree char *directory = g_get_current_dir();
  g_autofree char *name = g_path_get_basename(fb_is_yaml_project() ? directory : g_get_prgname());
  g_autofree char *archive_name = g_strcmp0(source, "archive") == 0 ? g_strconcat(name, "-source.tar.gz", NULL) : NULL;
  const fb_archive_options archive_options = {
      .notebooks = folder, .name = name, .extra_paths = extra_paths, .build_inputs = build_inputs};
  if (extra_paths && !archive_name) return fb_cli_fail(cli, "--source-also needs --source archive");

  const fb_site_options options = {.notebooks = folder,
                                   .live = live,
                                   .source = archive_name ? archive_name : source,
                                   .film = no_films ? NULL : film_format(cli, live),
                                   .draft = draft,
                                   .has_failed_jobs = cli->has_failed_jobs};
  return publish(cli, out ? out : "build/article", options, archive_name ? &archive_options : NULL);
}

const fb_command fb_article_command = {
    .name = "article",
    .usage = "",
    .summary = "Write the notebooks as a static site",
    .run = article,
    .can_send_out = true,
    .reports_failed_runs = true,
};
