// fieldbook measure: a run's measures as text, JSON or LaTeX, or a sweep's as CSV.
#include "kit/cli/command.h"
#include "kit/cli/measure_formula.h"
#include "kit/cli/measure_latex.h"
#include "kit/formula/in_run.h"
#include "kit/query/ask.h"

static const fb_measure_def *def_of(const fb_spec *spec, const char *name) {
  return FB_FIND(spec->study->measures, "", name, NULL);
}

typedef struct {
  fb_store *store;
  const fb_spec *spec;
  fb_reading *readings;
} measuring;

static void measure_one(void *context, size_t index) {
  const measuring *self = context;
  fb_reading *reading = &self->readings[index];
  fb_store_measure(self->store, self->spec, reading->name, &reading->value, &reading->error);
}

static void print_measure(const fb_measure_def *def, double value) {
  printf("%-22s %s", def->name, fb_rounded(value, 6).text);
  if (*def->unit && isfinite(value)) printf(" %s", def->unit);
  putchar('\n');
}

static int print_measures(fb_cli *cli, const fb_spec *spec, GStrv names, bool as_json) {
  const guint count = g_strv_length(names);
  g_autofree fb_reading *readings = g_new0(fb_reading, count + 1);
  for (guint i = 0; i < count; i++) readings[i].name = names[i];

  measuring work = {.store = cli->store, .spec = spec, .readings = readings};
  cli->threads->each(cli->threads, count, measure_one, &work);

  g_autoptr(json_t) json = json_object();
  for (guint i = 0; i < count; i++) {
    const fb_measure_def *def = def_of(spec, names[i]);
    const double value = readings[i].value;
    g_autoptr(GError) error = readings[i].error;

    // One measure that is refused does not hold back the others.
    if (error && !cli->error) fb_set_error(&cli->error, "cannot measure %s: %s", def->name, error->message);
    if (error) continue;

    g_autofree char *cause = isnan(value) ? fb_explain_undefined_measure(cli->store, spec, def->name) : NULL;
    if (cause) fprintf(stderr, "%s: note: %s is undefined, since %s\n", g_get_prgname(), def->name, cause);

    if (as_json)
      json_object_set_new(json, def->name, json_pack("{so ss}", "value", fb_json_number(value), "unit", def->unit));
    else print_measure(def, value);
  }
  if (cli->error) return FB_EXIT_ERROR;

  if (as_json) fb_print_json(json_incref(json));
  fb_cli_check_run(cli, spec);
  return FB_EXIT_OK;
}

// As CSV, with choices by name.
static void print_sweep_table(const fb_table *table, const fb_grid *grid) {
  for (size_t i = 0; i < table->width; i++) printf("%s%s", table->names[i], i + 1 < table->width ? "," : "\n");

  for (size_t row = 0; row < table->rows && !ferror(stdout); row++) {
    fb_print_range_values(grid, row);
    for (size_t i = grid->range_count; i < table->width; i++)
      printf(",%s", fb_exact(fb_table_values(table, i).at[row]).text);
    putchar('\n');
  }
}

static bool add_range(fb_cli *cli, GString *ranges, const fb_spec *spec, const char *range) {
  g_autoptr(fb_spec) trial = fb_spec_copy(spec);
  g_auto(GStrv) items = fb_split_choices(spec, range);
  g_autofree char *name = g_strndup(range, strcspn(range, "="));
  const fb_param *row = FB_FIND(fb_spec_rows(spec), "", name, NULL);
  if (row && row->type == FB_TEXT) return fb_error(&cli->error, "--vary takes a number or a choice, not text");

  const bool has_values = strchr(range, '=') != NULL;
  fb_grid grid;
  if (has_values && !fb_grid_choose(&grid, trial, range, &cli->error)) return false;
  if (!has_values || grid.range_count != 1 || g_strv_length(items) != 1)
    return fb_error(&cli->error, "--vary takes NAME=A,B,C or NAME=FROM:TO:COUNT[:log], not '%s'", range);

  g_string_append_printf(ranges, "%s,", range);
  return true;
}

// `names` are measures or formulas.
static int print_sweep(fb_cli *cli, fb_spec *spec, GStrv names, GStrv varied, const char *seeds) {
  g_autoptr(GString) ranges = g_string_new(NULL);
  for (char **range = varied; range && *range; range++)
    if (!add_range(cli, ranges, spec, *range)) return FB_EXIT_ERROR;
  if (seeds) g_string_append_printf(ranges, "seeds=%s", seeds);

  fb_grid grid;
  if (!fb_grid_choose(&grid, spec, ranges->str, &cli->error)) return FB_EXIT_ERROR;
  if (fb_is_formula_argument(names[0])) return fb_print_formula_sweep(cli, spec, &grid, names);

  g_autoptr(fb_table) table = fb_sweep_table(cli->store, spec, &grid, names, false, &cli->error);
  if (table) print_sweep_table(table, &grid);
  return table ? FB_EXIT_OK : FB_EXIT_ERROR;
}

static GStrv chosen_measures(fb_cli *cli, const fb_study *study) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (char **name = cli->arguments + 1; *name; name++) {
    if (!FB_FIND(study->measures, "measure", *name, &cli->error)) return NULL;
    g_strv_builder_add(names, *name);
  }

  if (cli->argument_count == 1)
    FB_EACH(def, study->measures) g_strv_builder_add(names, def->name);
  return g_strv_builder_end(names);
}

static int measure(fb_cli *cli) {
  gboolean as_json = false;
  gboolean as_latex = false;
  g_autofree char *seeds = NULL;
  g_autofree char *uncertainty = NULL;
  g_auto(GStrv) varied = NULL;
  const GOptionEntry options[] = {
      FB_FLAG("json", &as_json, "Print JSON"),
      FB_FLAG("latex", &as_latex, "Print LaTeX macros"),
      FB_OPTION("uncertainty", &uncertainty, "MEASURE|NUMBER", "With --latex, round to this and print it"),
      FB_OPTION("seeds", &seeds, "A..B",
                "Print CSV, with a row for each seed; with --latex, the mean and its 95% interval"),
      {.long_name = "vary",
       .arg = G_OPTION_ARG_FILENAME_ARRAY,
       .arg_data = &varied,
       .description = "Print CSV, with a row for each value: A,B,C or FROM:TO:COUNT[:log]",
       .arg_description = "NAME=VALUES"},
      {0}};
  if (!fb_cli_parse(cli, options)) return FB_EXIT_ERROR;

  const bool as_csv = varied || (seeds && !as_latex);
  if (as_json + as_latex + as_csv > 1)
    return fb_cli_fail(cli, "choose one of --json, --latex, and a sweep, which prints CSV");
  if (uncertainty && (!as_latex || seeds))
    return fb_cli_fail(cli, "--uncertainty goes with --latex, and without --seeds");

  g_autoptr(fb_spec) spec = fb_cli_run(cli, cli->arguments[0]);
  if (!spec) return FB_EXIT_ERROR;

  if (as_latex)
    return fb_print_latex(cli, spec, cli->arguments + 1,
                          (fb_latex_options){.seeds = seeds, .uncertainty = uncertainty});

  if (fb_is_formula_argument(cli->arguments[1])) {
    if (as_csv) return print_sweep(cli, spec, cli->arguments + 1, varied, seeds);
    return fb_print_formulas(cli, spec, cli->arguments + 1, as_json);
  }

  g_auto(GStrv) names = chosen_measures(cli, spec->study);
  if (!names) return FB_EXIT_ERROR;

  if (as_csv) return print_sweep(cli, spec, names, varied, seeds);
  return print_measures(cli, spec, names, as_json);
}

const fb_command fb_measure_command = {
    .name = "measure",
    .usage = "RUN [NAME... | '= FORMULA'...]",
    .summary = "Print a run's measures, or a sweep of them",
    .run = measure,
    .takes_run = true,
    .least_arguments = 1,
    .most_arguments = G_MAXUINT,
    .can_send_out = true,
};
