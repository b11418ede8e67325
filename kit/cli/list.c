// fieldbook list: the studies, or all that one study offers. The text is printed from the JSON.
#include "kit/cli/command.h"
#include "kit/declare/project.h"
#include "kit/declare/schema.h"
#include "kit/plot/result_table.h"
#include "kit/tables/table.h"

enum { NAME_WIDTH = 22, UNIT_WIDTH = 8, VALUE_WIDTH = 12, RANGE_WIDTH = 28 };

static json_t *describe_choices(const fb_param *row) {
  json_t *json = json_array();
  g_auto(GStrv) choices = fb_param_choices(row);
  for (char **choice = choices; *choice; choice++) json_array_append_new(json, json_string(*choice));
  return json;
}

static json_t *describe_param(const fb_param *row, const void *defaults) {
  static const char *const types[] = {
      [FB_NUMBER] = "number", [FB_INTEGER] = "integer", [FB_CHOICE] = "choice", [FB_TEXT] = "text"};
  json_t *json = json_pack("{ss ss}", "name", row->name, "type", types[row->type]);
  json_object_set_new(json, "default", fb_param_to_json(row, defaults));
  json_object_set_new(json, "unit", json_string(row->unit));
  json_object_set_new(json, "live", json_boolean(row->timing == FB_LIVE));
  json_object_set_new(json, "help", json_string(row->help));

  if (row->type == FB_CHOICE) json_object_set_new(json, "choices", describe_choices(row));
  else if (row->type != FB_TEXT)
    json_object_update_new(json, json_pack("{sf sf}", "min", row->least, "max", row->most));
  return json;
}

static json_t *add_section(json_t *study, const char *title) {
  json_t *section = json_array();
  json_object_set_new(study, title, section);
  return section;
}

// The detail, such as a unit, goes under `key`; with no key there is none.
static void add_entry(json_t *section, const char *name, const char *key, const char *detail, const char *help) {
  json_t *entry = json_pack("{ss}", "name", name);
  if (key) json_object_set_new(entry, key, json_string(detail));
  json_object_set_new(entry, "help", json_string(help));
  json_array_append_new(section, entry);
}

static json_t *describe(const fb_spec *spec) {
  const fb_study *study = spec->study;
  json_t *json = json_pack("{ss ss sf}", "name", study->name, "summary", study->summary, "duration", study->duration);

  json_t *parameters = add_section(json, "parameters");
  FB_EACH(row, fb_spec_rows(spec)) json_array_append_new(parameters, describe_param(row, spec->params));

  json_t *controls = add_section(json, "controls");
  FB_EACH(def, study->controls) add_entry(controls, def->name, "settings", def->settings, def->help);

  json_t *series = add_section(json, "series");
  FB_EACH(def, study->series) add_entry(series, def->name, "unit", def->unit, def->help);

  json_t *tables = add_section(json, "tables");
  FB_EACH(def, study->tables) add_entry(tables, def->name, "columns", def->columns, def->help);

  json_t *measures = add_section(json, "measures");
  FB_EACH(def, study->measures) add_entry(measures, def->name, "unit", def->unit, def->help);

  json_t *figures = add_section(json, "figures");
  FB_EACH(def, study->figures) add_entry(figures, def->name, NULL, NULL, def->help);

  json_t *results = add_section(json, "results");
  FB_EACH(def, study->results) add_entry(results, def->name, NULL, NULL, def->help);

  json_t *keys = add_section(json, "keys");
  FB_EACH(def, study->keys) add_entry(keys, def->name, NULL, NULL, def->help);

  const fb_clock clock = fb_clock_of(study);
  json_object_set_new(json, "clock", json_pack("{ss sf sf}", "unit", clock.unit, "dt", clock.dt, "play", clock.play));
  return json;
}

static void print_cell(const char *text, long width) {
  printf("%s%*s", text, (int)MAX(width - g_utf8_strlen(text, -1), 1), "");
}

static void print_entry(json_t *entry) {
  fputs("  ", stdout);
  print_cell(fb_json_string(entry, "name"), NAME_WIDTH);
  if (json_object_get(entry, "unit")) print_cell(fb_json_string(entry, "unit"), UNIT_WIDTH);
  fputs(fb_json_string(entry, "help"), stdout);

  const char *detail = fb_json_string(entry, json_object_get(entry, "columns") ? "columns" : "settings");
  if (*detail) printf("%s%s", *fb_json_string(entry, "help") ? ": " : "", detail);
  putchar('\n');
}

static void print_section(const char *title, json_t *entries) {
  if (json_array_size(entries)) printf("\n%s\n", title);
  for (size_t i = 0; i < json_array_size(entries); i++) print_entry(json_array_get(entries, i));
}

// The caller frees the result.
static char *describe_range(const fb_param *row) {
  const double limit = row->type == FB_INTEGER ? INT_MAX : FB_UNBOUNDED;
  const bool has_min = row->least > -limit;
  const bool has_max = row->most < limit;
  if (has_min && has_max) return fb_param_range(row);
  if (!has_min && !has_max) return g_strdup(row->unit);

  return g_strdup_printf("at %s %s%s%s", has_min ? "least" : "most", fb_exact(has_min ? row->least : row->most).text,
                         *row->unit ? " " : "", row->unit);
}

static void print_parameters(const fb_spec *spec) {
  if (fb_spec_rows(spec)->name) puts("\nparameters");

  FB_EACH(row, fb_spec_rows(spec)) {
    g_autofree char *value = fb_param_text(row, spec->params);
    g_autofree char *range = describe_range(row);
    fputs("  ", stdout);
    print_cell(row->name, NAME_WIDTH);
    print_cell(value, VALUE_WIDTH);
    print_cell(range, RANGE_WIDTH);
    puts(row->help);
  }
}

static void print_command(const fb_command_def *command) {
  fputs("A run is the command:", stdout);
  for (const char *const *argument = command->arguments; *argument; argument++) printf(" %s", *argument);
  putchar('\n');
}

static void print_duration(const fb_spec *spec) {
  const fb_study *study = spec->study;
  const bool has_duration = study->duration > 0 || !study->definition || study->base;
  if (!study->model || !(has_duration || fb_has_clock(study))) return;

  const char *unit = fb_clock_of(study).unit;
  const char *space = *unit ? " " : "";
  if (has_duration) printf("A default run lasts %g%s%s", study->duration, space, unit);
  else fputs("A default run has no set duration", stdout);
  if (fb_has_clock(study)) printf(", in steps of %g%s%s", spec->dt, space, unit);
  puts(".");
}

static void print_study(const fb_spec *spec) {
  const fb_study *study = spec->study;
  printf("%s%s%s\n", study->name, *study->summary ? ": " : "", study->summary);
  if (study->command) print_command(study->command);
  print_duration(spec);

  print_parameters(spec);

  static const char *const sections[] = {"controls", "series", "tables", "measures", "figures", "results", "keys"};
  g_autoptr(json_t) json = describe(spec);
  for (size_t i = 0; i < FB_COUNT(sections); i++) print_section(sections[i], json_object_get(json, sections[i]));
}

static void list_studies(const fb_project *project, bool as_json) {
  g_autoptr(json_t) all = json_array();
  for (const fb_study *const *study = project->studies; *study; study++) {
    json_array_append_new(all, json_pack("{ss ss}", "name", (*study)->name, "summary", (*study)->summary));
    if (!as_json) printf("%-13s %s\n", (*study)->name, (*study)->summary);
  }
  if (as_json) fb_print_json(json_incref(all));
}

static int list(fb_cli *cli) {
  gboolean as_json = false;
  gboolean as_schema = false;
  const GOptionEntry options[] = {FB_FLAG("json", &as_json, "Print JSON"),
                                  FB_FLAG("schema", &as_schema, "Print the JSON Schema of a study's YAML file"),
                                  {0}};
  if (!fb_cli_parse(cli, options)) return FB_EXIT_ERROR;

  if (as_schema) {
    fputs(fb_get_study_schema(), stdout);
    return FB_EXIT_OK;
  }

  if (!cli->argument_count) {
    list_studies(cli->project, as_json);
    return FB_EXIT_OK;
  }

  const fb_study *study = fb_study_find(cli->project, cli->arguments[0], &cli->error);
  if (!study) return FB_EXIT_ERROR;

  g_autoptr(fb_spec) spec = fb_spec_new(study);
  if (as_json) fb_print_json(describe(spec));
  else print_study(spec);
  return FB_EXIT_OK;
}

const fb_command fb_list_command = {
    .name = "list",
    .usage = "[STUDY]",
    .summary = "List the studies, or all that one study offers",
    .run = list,
    .most_arguments = 1,
};
