#include "kit/cli/measure_latex.h"

#include "kit/formula/evaluate.h"
#include "kit/manuscript/macro.h"
#include "kit/query/sweep.h"
#include "kit/tables/table.h"
#include "kit/units/units.h"

typedef struct {
  const char *text;    // the measure's name or the formula
  char *label;         // what the macro is named after
  fb_formula *formula; // NULL for a measure
  const fb_measure_def *measure;
} macro_request;

static void clear_request(void *memory) {
  macro_request *request = memory;
  g_free(request->label);
  fb_formula_free(request->formula);
}

// "= FORMULA", "NAME = FORMULA" or a measure's name.
static bool add_request(fb_cli *cli, GArray *requests, const fb_study *study, const char *item) {
  const char *equals = strchr(item, '=');
  macro_request request = {0};
  if (!equals) {
    request.measure = FB_FIND(study->measures, "measure", item, &cli->error);
    if (!request.measure) return false;
    request.text = request.measure->name;
    request.label = g_strdup(request.text);
    g_array_append_val(requests, request);
    return true;
  }

  g_autofree char *name = g_strstrip(g_strndup(item, (size_t)(equals - item)));
  if (name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")])
    return fb_error(&cli->error, "'%s' is no measure; write a formula as '= %s' or 'NAME = %s'", item, item, item);

  g_autofree char *text = g_utf8_make_valid(equals + 1, -1);
  request.formula = fb_formula_parse(text, &cli->error);
  if (!request.formula) {
    g_prefix_error(&cli->error, "cannot read the formula: ");
    return false;
  }

  const fb_term *value = request.formula->value;
  request.text = request.formula->text;
  request.label = *name ? g_steal_pointer(&name) : g_strndup(value->text, (size_t)value->length);
  g_array_append_val(requests, request);
  return true;
}

// What tells this run from the study's default one, so that their macros have different names. The caller frees it.
static char *describe_run(const fb_cli *cli, const fb_spec *spec) {
  GString *description = g_string_new(NULL);
  if (!fb_same_name(cli->arguments[0], spec->study->name) && !fb_spec_is_default(spec)) {
    g_autofree char *file_name = g_path_get_basename(cli->arguments[0]);
    g_string_append_len(description, file_name, (gssize)strcspn(file_name, "."));
  }
  for (guint i = 0; i < cli->choices->len; i++)
    g_string_append_printf(description, " %s", (char *)cli->choices->pdata[i]);
  return g_string_free(description, FALSE);
}

// A column for each request, after the seed's.
static fb_table *sweep_seeds(fb_cli *cli, const fb_spec *spec, const GArray *requests, const char *seeds) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  FB_EACH_IN(request, macro_request, requests) {
    g_strv_builder_add(builder, request->text);
    if (!request->formula) continue;

    fb_set_error(&cli->error, "a formula takes its seeds in brackets, as in '= mean(x[seeds=%s]) ± ci95(x[seeds=%s])'",
                 seeds, seeds);
    return NULL;
  }

  g_auto(GStrv) names = g_strv_builder_end(builder);
  g_autoptr(fb_spec) varied = fb_spec_copy(spec);
  g_autofree char *range = g_strconcat("seeds=", seeds, NULL);
  fb_grid grid;
  if (!fb_grid_choose(&grid, varied, range, &cli->error)) return NULL;

  g_autoptr(fb_table) table = fb_sweep_table(cli->store, varied, &grid, names, false, &cli->error);
  if (table && (table->rows < 2 || grid.range_count != 1)) {
    fb_set_error(&cli->error, "an uncertainty needs --seeds FIRST..LAST with two seeds or more, not '%s'", seeds);
    return NULL;
  }
  return g_steal_pointer(&table);
}

static bool find_uncertainty(fb_cli *cli, const fb_spec *spec, const char *given, fb_macro_value *value) {
  if (!fb_parse_number(given, &value->uncertainty)) {
    const fb_measure_def *def = FB_FIND(spec->study->measures, "measure", given, &cli->error);
    if (!def || !fb_store_measure(cli->store, spec, def->name, &value->uncertainty, &cli->error)) return false;

    double factor;
    if (!fb_unit_factor(def->unit, value->unit, &factor))
      return fb_error(&cli->error, "%s is in '%s', so it cannot be the uncertainty of %s, which is in '%s'", def->name,
                      def->unit, value->name, value->unit);
    value->uncertainty *= factor;
  }

  if (isfinite(value->uncertainty) && value->uncertainty > 0) return true;
  return fb_error(&cli->error, "an uncertainty must be above zero, and '%s' is %s", given,
                  fb_rounded(value->uncertainty, 4).text);
}

static bool evaluate_formula(const fb_formula *formula, fb_formula_result *result, fb_macro_value *value,
                             GError **error) {
  if (!fb_evaluate_formula(formula, FB_REQUIRE_DEFINED, result, error)) return false;
  if (fb_is_truth(formula->value) || result->value.count != 1)
    return fb_error(error, "a macro holds one number, and '%s' is a %s", formula->text,
                    fb_is_truth(formula->value) ? "comparison" : "list; reduce it, as with mean()");

  value->value = result->value.values[0];
  value->unit = fb_unit_name(&result->value.kind.unit);
  value->uncertainty = result->margin.values ? fabs(result->margin.values[0]) : 0;
  return true;
}

// `samples` holds the measure for each seed, or nothing.
static bool append_macro(fb_cli *cli, GString *macros, const fb_spec *spec, const macro_request *request,
                         fb_values samples, const char *uncertainty) {
  g_autofree char *run = describe_run(cli, spec);
  g_autofree char *description = g_strjoin(" ", spec->study->name, request->label, run, NULL);
  g_autofree char *name = fb_make_macro_name(description);
  g_autofree char *braced_name = g_strdup_printf("\\newcommand{\\%s}", name);
  if (strstr(macros->str, braced_name))
    return fb_error(&cli->error, "two macros would be named \\%s; name one, as in 'NAME = %s'", name, request->text);

  g_auto(fb_formula_result) result = {0};
  fb_macro_value value = {.name = name, .unit = request->measure ? request->measure->unit : ""};
  if (request->formula) {
    if (!evaluate_formula(request->formula, &result, &value, &cli->error)) return false;
  } else if (samples.at) {
    value.value = fb_mean(samples);
    value.uncertainty = fb_least(samples) < fb_most(samples) ? fb_ci95(samples) : 0;
  } else if (!fb_store_measure(cli->store, spec, request->text, &value.value, &cli->error)) {
    g_prefix_error(&cli->error, "cannot measure %s: ", request->text);
    return false;
  }
  if (uncertainty && !find_uncertainty(cli, spec, uncertainty, &value)) return false;

  g_autofree char *macro = fb_format_macro(value);
  g_string_append_printf(macros, "%s\n", macro);
  return true;
}

int fb_print_latex(fb_cli *cli, const fb_spec *spec, GStrv items, fb_latex_options options) {
  g_autoptr(fb_batch) batch = fb_batch_new(cli->store);
  g_autoptr(fb_binder) binder = fb_binder_new(cli->store, batch, NULL);
  g_autoptr(GArray) requests = g_array_new(FALSE, FALSE, sizeof(macro_request));
  g_array_set_clear_func(requests, clear_request);

  for (char **item = items; *item; item++)
    if (!add_request(cli, requests, spec->study, *item)) return FB_EXIT_ERROR;
  if (!*items)
    FB_EACH(measure, spec->study->measures) add_request(cli, requests, spec->study, measure->name);

  g_autoptr(fb_table) seeds = options.seeds ? sweep_seeds(cli, spec, requests, options.seeds) : NULL;
  if (cli->error) return FB_EXIT_ERROR;

  fb_binder_start_from(binder, spec);
  FB_EACH_IN(request, macro_request, requests)
    if (request->formula && !fb_bind(binder, request->formula, spec->study, &cli->error)) return FB_EXIT_ERROR;
  fb_binder_run(binder);

  // Nothing is printed until all is known, since the output is usually sent to a file.
  g_autoptr(GString) macros = g_string_new(NULL);
  for (guint i = 0; i < requests->len; i++) {
    const fb_values samples = seeds ? fb_table_values(seeds, seeds->width - requests->len + i) : (fb_values){0};
    if (!append_macro(cli, macros, spec, &g_array_index(requests, macro_request, i), samples, options.uncertainty))
      return FB_EXIT_ERROR;
  }

  fputs(macros->str, stdout);
  if (!seeds) fb_cli_check_run(cli, spec);
  return FB_EXIT_OK;
}
