// fieldbook export: series, or one table, as CSV.
#include "kit/cli/command.h"

static bool check_names(fb_cli *cli, const fb_study *study) {
  g_autoptr(GPtrArray) valid = g_ptr_array_new();
  FB_ADD_NAMES(valid, study->series);
  FB_ADD_NAMES(valid, study->tables);

  for (char **name = cli->arguments + 1; *name; name++) {
    if (fb_same_name(*name, "t") || FB_FIND(study->series, "", *name, NULL)) continue;
    if (FB_FIND(study->tables, "", *name, NULL))
      return fb_error(&cli->error, "%s is a table, which is exported on its own", *name);

    fb_unknown_name(&cli->error, "series or table", *name, valid);
    return false;
  }
  return true;
}

// The time comes first, whether or not it was asked for.
static bool export_series(fb_cli *cli, const fb_spec *spec) {
  if (!check_names(cli, spec->study)) return false;

  g_autofree const char **names = g_new0(const char *, cli->argument_count);
  size_t width = 0;
  names[width++] = "t";
  for (char **name = cli->arguments + 1; *name; name++) {
    const fb_series_def *def = FB_FIND(spec->study->series, "", *name, NULL);
    if (def) names[width++] = def->name;
  }

  g_autofree fb_values *columns = g_new0(fb_values, width);
  for (size_t i = 0; i < width; i++)
    if (!fb_store_series(cli->store, spec, names[i], &columns[i], &cli->error)) return false;

  fb_write_csv(stdout, names, columns, width);
  return true;
}

static bool export_table(fb_cli *cli, const fb_spec *spec) {
  const fb_table *table = fb_store_table(cli->store, spec, cli->arguments[1], &cli->error);
  if (table) fb_table_write_csv(stdout, table);
  return table != NULL;
}

static int export(fb_cli *cli) {
  if (!fb_cli_parse(cli, NULL)) return FB_EXIT_ERROR;

  g_autoptr(fb_spec) spec = fb_cli_run(cli, cli->arguments[0]);
  if (!spec) return FB_EXIT_ERROR;
  fb_cli_check_run(cli, spec);

  const bool is_table = cli->argument_count == 2 && FB_FIND(spec->study->tables, "", cli->arguments[1], NULL);
  const bool exported = is_table ? export_table(cli, spec) : export_series(cli, spec);
  return exported ? FB_EXIT_OK : FB_EXIT_ERROR;
}

const fb_command fb_export_command = {
    .name = "export",
    .usage = "RUN NAME...",
    .summary = "Print series, or one table, as CSV",
    .run = export,
    .takes_run = true,
    .least_arguments = 2,
    .most_arguments = G_MAXUINT,
};
