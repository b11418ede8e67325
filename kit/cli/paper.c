// fieldbook paper: notebooks as PDF, LaTeX and Word, once their claims hold.
#include "kit/publish/paper.h"

#include "kit/cli/figure_options.h"
#include "kit/cli/manuscript.h"
#include "kit/cli/publishing.h"

static bool is_named(const fb_notebook *notebook, const char *folder, const char *typed) {
  g_autofree char *name = fb_document_name(notebook->path, folder);
  g_autofree char *path = g_canonicalize_filename(notebook->path, NULL);
  g_autofree char *typed_path = g_canonicalize_filename(typed, NULL);
  return fb_same_name(typed, name) || g_str_equal(path, typed_path);
}

// Keeps only the notebook that the argument names, even a private one, or else all that are public.
static bool choose_notebook(fb_cli *cli, GPtrArray *notebooks, const char *folder) {
  if (!cli->argument_count) return fb_cli_remove_private_notebooks(cli, notebooks, folder);

  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  for (guint i = notebooks->len; i-- > 0;) {
    const fb_notebook *notebook = notebooks->pdata[i];
    g_ptr_array_insert(names, 0, fb_document_name(notebook->path, folder));
    if (!is_named(notebook, folder, cli->arguments[0])) fb_notebook_free(g_ptr_array_steal_index(notebooks, i));
  }
  if (!notebooks->len) fb_unknown_name(&cli->error, "notebook", cli->arguments[0], names);
  return notebooks->len;
}

static void print_results(fb_output *output, const GPtrArray *addresses, const char *out) {
  for (guint i = 0; i < addresses->len; i++)
    if (fb_output_find(output, addresses->pdata[i])) printf("%s/%s\n", out, (char *)addresses->pdata[i]);
}

static int publish(fb_cli *cli, const char *out, fb_paper_options options) {
  g_autoptr(GPtrArray) notebooks = fb_cli_read_all_notebooks(cli, options.notebooks);
  if (!notebooks || !choose_notebook(cli, notebooks, options.notebooks)) return FB_EXIT_ERROR;
  fb_select_content(notebooks, FB_TARGET_PRINT);

  g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < notebooks->len; i++) {
    const fb_notebook *notebook = notebooks->pdata[i];
    g_autofree char *name = fb_document_name(notebook->path, options.notebooks);
    fb_paper_addresses(name, results, owned);
  }
  for (guint i = 0; i < results->len; i++) g_ptr_array_add(owned, g_strdup(results->pdata[i]));

  if (!fb_output_may_write(out, results, &cli->error) || !fb_require_program("pandoc", "paper", &cli->error)) {
    fb_free_notebooks(notebooks);
    return FB_EXIT_ERROR;
  }

  g_autoptr(fb_report) report = fb_verify(cli->store, notebooks, (fb_verify_options){0});
  if (fb_print_report(report) != FB_EXIT_OK) return FB_EXIT_CLAIM;
  g_autoptr(GArray) documents = fb_documents_read(cli->store, report, options.notebooks, FB_TARGET_PRINT, &cli->error);
  if (!documents) return FB_EXIT_ERROR;

  g_autoptr(fb_output) output = fb_output_new();
  const bool made = fb_papers_make(cli->store, documents, options, output, &cli->error);
  const int status = fb_print_remarks(documents);
  if (!made) return FB_EXIT_ERROR;
  if (status != FB_EXIT_OK) return status;

  // Building one paper leaves the others.
  if (!fb_output_write(output, out, cli->argument_count ? owned : NULL, &cli->error)) return FB_EXIT_ERROR;
  print_results(output, results, out);
  return FB_EXIT_OK;
}

static int paper(fb_cli *cli) {
  g_autofree char *out = NULL;
  g_autofree char *journal = NULL;
  g_auto(fb_figure_words) layout = {0};
  gboolean no_appendix = false;
  gboolean no_docx = false;
  const GOptionEntry entries[] = {
      FB_OPTION("out", &out, "DIR", "Where to write the papers (build/paper)"),
      FB_OPTION("journal", &journal, "FILE", "A pandoc template for LaTeX, with its class files beside it"),
      FB_OPTION("width", &layout.width, "LENGTH", "Lay the figures out for this width, such as 86mm (160mm)"),
      FB_OPTION("font-size", &layout.font_size, "SIZE", "The figures' smallest type (8pt)"),
      FB_FLAG("no-appendix", &no_appendix, "Leave out the appendix that lists the claims"),
      FB_FLAG("no-docx", &no_docx, "Write no file for Word"),
      {0}};
  if (!fb_cli_parse(cli, entries)) return FB_EXIT_ERROR;
  if (out && !*out) return fb_cli_fail(cli, "--out needs a folder");

  if (cli->argument_count && fb_is_latex_name(cli->arguments[0])) {
    if (journal || layout.width || layout.font_size)
      return fb_cli_fail(cli, "--journal, --width and --font-size are for notebooks; a manuscript sets its own layout");
    return fb_publish_manuscript(cli, cli->arguments[0], out);
  }

  fb_figure_options figures = {0};
  if (!fb_cli_figure_options(cli, &layout, &figures)) return FB_EXIT_ERROR;

  g_autofree char *folder = fb_notebooks_folder();
  const fb_paper_options options = {.notebooks = folder,
                                    .journal = journal,
                                    .figure_width = figures.width,
                                    .font_size = figures.font_size,
                                    .appendix = !no_appendix,
                                    .docx = !no_docx};
  return publish(cli, out ? out : "build/paper", options);
}

const fb_command fb_paper_command = {.name = "paper",
                                     .usage = "[NOTEBOOK | FILE.tex]",
                                     .summary = "Write notebooks as papers: PDF, LaTeX and Word",
                                     .run = paper,
                                     .most_arguments = 1};
