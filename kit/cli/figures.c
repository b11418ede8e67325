// fieldbook figures: draws every study's figures, or one run's, and can go on to verify the notebooks.
#include "kit/cli/drawing.h"
#include "kit/cli/figure_options.h"
#include "kit/cli/manuscript.h"
#include "kit/cli/notebooks.h"
#include "kit/cli/result_tables.h"

enum { LONGEST_FOLDER_NAME = 100 };

typedef struct {
  const char *out;  // or NULL for the usual folders
  const char *only; // or NULL for every figure
  fb_figure_options options;
  bool draw, verify, strict;
} request;

static void add_word(GString *name, const char *word) {
  if (*word) g_string_append_printf(name, "%s%s", name->len ? "+" : "", word);
}

// Only the default run's figures, as the article shows them, belong beside the notebooks.
static char *usual_folder(const fb_cli *cli, const fb_spec *spec, fb_figure_options options) {
  const char *study = spec->study->name;
  const bool is_default = fb_spec_is_default(spec);
  g_autofree char *layout = fb_layout_name(options);
  if (is_default && !cli->choices->len && options.format == FB_FORMAT_USUAL && !*layout)
    return g_build_filename("notebooks-md", "figures", study, NULL);

  g_autoptr(GString) name = g_string_new(NULL);
  if (cli->argument_count && !fb_same_name(cli->arguments[0], study) && !is_default) {
    g_autofree char *file = g_path_get_basename(cli->arguments[0]);
    g_string_append_len(name, file, (gssize)strcspn(file, "."));
  }
  for (guint i = 0; i < cli->choices->len; i++) add_word(name, cli->choices->pdata[i]);
  g_string_truncate(name, LONGEST_FOLDER_NAME);
  add_word(name, layout);

  g_strcanon(name->str, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_+=.", '_');
  return g_build_filename("build", "figures", study, name->str, NULL);
}

// Takes over the spec.
static void add_portfolio(const fb_cli *cli, GArray *portfolios, fb_spec *spec, const request *wanted) {
  fb_portfolio portfolio = {.spec = spec};
  if (!wanted->out) portfolio.folder = usual_folder(cli, spec, wanted->options);
  else portfolio.folder = g_build_filename(wanted->out, cli->argument_count ? NULL : spec->study->name, NULL);
  g_array_append_val(portfolios, portfolio);
}

static bool lacks_the_choice(const GError *error) {
  return g_str_has_prefix(error->message, "unknown control") || g_str_has_prefix(error->message, "unknown parameter") ||
         g_str_has_prefix(error->message, "the step of");
}

// With no run named, the choices go to each study that has what they name.
static bool choose_runs(fb_cli *cli, GArray *portfolios, const request *wanted) {
  if (cli->argument_count) {
    fb_spec *spec = fb_cli_run(cli, cli->arguments[0]);
    if (spec) add_portfolio(cli, portfolios, spec, wanted);
    return spec && (!wanted->only || FB_FIND(spec->study->figures, "figure", wanted->only, &cli->error));
  }

  g_autoptr(GString) refusals = g_string_new(NULL);
  for (const fb_study *const *study = cli->project->studies; *study; study++) {
    fb_spec *spec = fb_cli_run(cli, (*study)->name);
    if (spec) {
      add_portfolio(cli, portfolios, spec, wanted);
      continue;
    }

    if (!lacks_the_choice(cli->error)) return false;
    g_string_append_printf(refusals, "\n  %s: %s", (*study)->name, cli->error->message);
    g_clear_error(&cli->error);
  }
  return portfolios->len || fb_error(&cli->error, "no study takes these choices:%s", refusals->str);
}

static bool print_headlines(fb_cli *cli, const fb_spec *spec) {
  g_autoptr(fb_spec) standard = fb_spec_new(spec->study);
  g_auto(GStrv) names = fb_split(spec->study->headline, ',');
  const char *title = cli->choices->len == 1 ? cli->choices->pdata[0] : "this run";
  printf("\n%-24s %-14s %s\n", spec->study->name, "default", title);

  for (char **name = names; *name; name++) {
    double before, after;
    if (!fb_store_measure(cli->store, standard, *name, &before, &cli->error)) return false;
    if (!fb_store_measure(cli->store, spec, *name, &after, &cli->error)) return false;

    const char *unit = FB_FIND(spec->study->measures, "", *name, NULL)->unit;
    g_autofree char *label = *unit ? g_strdup_printf("%s (%s)", *name, unit) : g_strdup(*name);
    printf("  %-22s %-14s %s\n", label, fb_rounded(before, 4).text, fb_rounded(after, 4).text);
  }
  return true;
}

static bool has_notebooks(const fb_cli *cli, const GArray *portfolios) {
  return !cli->choices->len && fb_spec_is_default(g_array_index(portfolios, fb_portfolio, 0).spec);
}

static GPtrArray *read_notebooks(fb_cli *cli, const GArray *portfolios) {
  const fb_study *only = cli->argument_count ? g_array_index(portfolios, fb_portfolio, 0).spec->study : NULL;
  return fb_read_notebooks(cli, NULL, only);
}

// What the claims will ask for; NULL if there are no notebooks to read, which verifying then reports.
static fb_batch *foresee_claims(fb_cli *cli, const GArray *portfolios) {
  g_autoptr(GPtrArray) notebooks = has_notebooks(cli, portfolios) ? read_notebooks(cli, portfolios) : NULL;
  g_clear_error(&cli->error);
  if (!notebooks) return NULL;

  fb_batch *claims = fb_foresee_claims(cli->store, notebooks);
  for (guint i = 0; i < notebooks->len; i++) fb_notebook_free(notebooks->pdata[i]);
  return claims;
}

// A sweep frees its runs, so it must know what the claims will want of them, or they would be stepped again.
static bool draw(fb_cli *cli, const GArray *portfolios, const request *wanted) {
  g_autoptr(fb_batch) claims = wanted->verify ? foresee_claims(cli, portfolios) : NULL;
  fb_store_expect(cli->store, claims);
  const bool drawn = fb_draw_figures(cli, portfolios, wanted->options, wanted->only);
  fb_store_expect(cli->store, NULL);

  // A rehearsal goes on, so that the claims' runs are sent out with the figures'.
  if (cli->rehearsing) g_clear_error(&cli->error);
  return drawn || cli->rehearsing;
}

// A manuscript's figures belong with the article's own. An edit of its text can add one, or change its width.
static bool prepare_manuscripts(fb_cli *cli, const GArray *portfolios, const request *wanted) {
  g_autofree char *layout = fb_layout_name(wanted->options);
  const bool is_default = !wanted->out && !wanted->only && !*layout && wanted->options.format == FB_FORMAT_USUAL;
  if (!is_default || !has_notebooks(cli, portfolios)) return true;

  const fb_study *only = cli->argument_count ? g_array_index(portfolios, fb_portfolio, 0).spec->study : NULL;
  const bool is_prepared = fb_prepare_manuscripts(cli, only);
  if (cli->rehearsing) g_clear_error(&cli->error);
  return is_prepared || cli->rehearsing;
}

static int follow_up(fb_cli *cli, const GArray *portfolios, bool strict) {
  if (!has_notebooks(cli, portfolios)) {
    FB_EACH_IN(portfolio, fb_portfolio, portfolios)
      if (!print_headlines(cli, portfolio->spec)) return FB_EXIT_ERROR;
    return FB_EXIT_OK;
  }

  g_autoptr(GPtrArray) notebooks = read_notebooks(cli, portfolios);
  if (!notebooks) return FB_EXIT_ERROR;
  g_autoptr(fb_report) report = fb_verify(cli->store, notebooks, (fb_verify_options){.strict = strict});
  const int status = fb_print_report(report);
  return fb_record_claims(cli, report) ? status : FB_EXIT_ERROR;
}

static int carry_out(fb_cli *cli, const request *wanted) {
  g_autoptr(GArray) portfolios = fb_portfolios_new();
  if (!choose_runs(cli, portfolios, wanted)) return FB_EXIT_ERROR;
  if (wanted->draw && !draw(cli, portfolios, wanted)) return FB_EXIT_ERROR;
  if (!prepare_manuscripts(cli, portfolios, wanted)) return FB_EXIT_ERROR;

  const fb_spec *first = g_array_index(portfolios, fb_portfolio, 0).spec;
  const bool is_for_notebooks = has_notebooks(cli, portfolios) && !wanted->out && !wanted->only;
  if (is_for_notebooks && !fb_cli_write_result_tables(cli, NULL, cli->argument_count ? first->study : NULL, stdout))
    return FB_EXIT_ERROR;

  fb_cli_check_run(cli, first);
  return wanted->verify ? follow_up(cli, portfolios, wanted->strict) : FB_EXIT_OK;
}

int fb_draw_and_verify(fb_cli *cli, bool with_drawing) {
  return carry_out(cli, &(request){.draw = with_drawing, .verify = true});
}

static int figures(fb_cli *cli) {
  g_autofree char *out = NULL;
  g_autofree char *only = NULL;
  g_auto(fb_figure_words) words = {0};
  gboolean verify = false;
  gboolean strict = false;
  const GOptionEntry options[] = {
      FB_OPTION("out", &out, "DIR", "Write to this folder; with every study, to a folder each within it"),
      FB_OPTION("only", &only, "FIGURE", "Draw just this figure of the run"),
      FB_FIGURE_OPTIONS(words),
      FB_FLAG("verify", &verify, "Then verify the notebooks or, for another run, compare its headline measures"),
      FB_FLAG("strict", &strict, "Verify, and fail every number that no claim covers"),
      {0}};
  if (!fb_cli_parse(cli, options)) return FB_EXIT_ERROR;
  if (only && !cli->argument_count) return fb_cli_fail(cli, "--only needs a run");

  request wanted = {.out = out, .only = only, .draw = true, .verify = verify || strict, .strict = strict};
  return fb_cli_figure_options(cli, &words, &wanted.options) ? carry_out(cli, &wanted) : FB_EXIT_ERROR;
}

const fb_command fb_figures_command = {
    .name = "figures",
    .usage = "[RUN]",
    .summary = "Draw every study's figures, or one run's",
    .run = figures,
    .takes_run = true,
    .most_arguments = 1,
    .can_send_out = true,
};
