// measure RUN '= FORMULA' with --seeds or --vary: each formula's value, starting from each run of the sweep in turn.
#include "kit/cli/measure_formula.h"

#include "kit/query/sweep.h"

typedef struct {
  double value, margin;
  const char *unit;
  char *undefined_reason;
} sweep_cell;

typedef struct {
  const GPtrArray *formulas;
  sweep_cell *cells; // for each run, one for each formula
  GError **errors;   // for each run
} formula_sweep;

static void free_formula(void *formula) { fb_formula_free(formula); }

static bool evaluate_cell(const fb_formula *formula, sweep_cell *cell, GError **error) {
  g_auto(fb_formula_result) result = {0};
  if (!fb_evaluate_formula(formula, FB_ALLOW_UNDEFINED, &result, error)) return false;
  if (fb_shape_is_list(&result.value.shape))
    return fb_error(error, "a sweep takes one number from each run, but %s is a list; reduce it, as in mean(%s)",
                    formula->text, formula->text);

  cell->value = result.value.values[0];
  cell->margin = formula->margin ? result.margin.values[0] : NAN;
  cell->unit = fb_unit_name(&result.value.kind.unit);

  g_auto(fb_quantity) strict = {0};
  g_autoptr(GError) reason = NULL;
  if (isnan(cell->value) && !fb_evaluate_whole(formula->value, &strict, &reason))
    cell->undefined_reason = g_strdup(reason->message);
  return true;
}

static void evaluate_run(fb_store *branch, const fb_spec *spec, size_t index, void *context) {
  const formula_sweep *sweep = context;
  const guint count = sweep->formulas->len;
  g_autoptr(fb_batch) batch = fb_batch_new(branch);
  g_autoptr(fb_binder) binder = fb_binder_new(branch, batch, NULL);
  g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func(free_formula);

  fb_binder_start_from(binder, spec);
  for (guint i = 0; i < count; i++) {
    g_ptr_array_add(copies, fb_formula_copy(sweep->formulas->pdata[i]));
    if (!fb_bind(binder, copies->pdata[i], spec->study, &sweep->errors[index])) return;
  }

  fb_binder_run(binder);
  for (guint i = 0; i < count; i++)
    if (!evaluate_cell(copies->pdata[i], &sweep->cells[index * count + i], &sweep->errors[index])) return;
}

static bool check_runs(const formula_sweep *sweep, const fb_grid *grid, GError **error) {
  for (size_t run = 0; run < grid->runs; run++) {
    if (!sweep->errors[run]) continue;
    g_autofree char *label = fb_grid_label(grid, run);
    g_propagate_prefixed_error(error, g_error_copy(sweep->errors[run]), "at %s: ", label);
    return false;
  }

  // Some runs may leave a formula undefined, as they may a measure. If all do, it is a mistake.
  const guint count = sweep->formulas->len;
  for (guint i = 0; i < count; i++) {
    size_t run = 0;
    while (run < grid->runs && sweep->cells[run * count + i].undefined_reason) run++;
    if (run == grid->runs) return fb_error(error, "in every run, %s", sweep->cells[i].undefined_reason);
  }
  return true;
}

static void print_heading(const char *prefix, const fb_formula *formula, const char *unit) {
  g_autofree char *heading = g_strconcat(prefix, formula->text, *unit ? " (" : NULL, unit, ")", NULL);
  putchar(',');
  fb_write_csv_text(stdout, heading);
}

// Returns whether every comparison is true.
static bool print_rows(const formula_sweep *sweep, const fb_grid *grid) {
  const guint count = sweep->formulas->len;
  for (size_t i = 0; i < grid->range_count; i++) printf("%s%s", i ? "," : "", grid->ranges[i].name);
  for (guint i = 0; i < count; i++) {
    const fb_formula *formula = sweep->formulas->pdata[i];
    print_heading("", formula, sweep->cells[i].unit);
    if (formula->margin) print_heading("margin of ", formula, sweep->cells[i].unit);
  }
  putchar('\n');

  bool are_true = true;
  for (size_t run = 0; run < grid->runs && !ferror(stdout); run++) {
    fb_print_range_values(grid, run);
    for (guint i = 0; i < count; i++) {
      const fb_formula *formula = sweep->formulas->pdata[i];
      const sweep_cell *cell = &sweep->cells[run * count + i];
      printf(",%s", fb_exact(cell->value).text);
      if (formula->margin) printf(",%s", fb_exact(cell->margin).text);
      if (fb_is_truth(formula->value) && cell->value != 1) are_true = false;
    }
    putchar('\n');
  }
  return are_true;
}

void fb_print_range_values(const fb_grid *grid, size_t run) {
  for (size_t i = 0; i < grid->range_count; i++) {
    const fb_param *row = &grid->ranges[i].row;
    const double value = fb_grid_value(grid, run, i);
    if (i) putchar(',');
    if (row->type == FB_CHOICE) fb_write_csv_text(stdout, fb_value_typed(row, value).text);
    else fputs(fb_exact(value).text, stdout);
  }
}

int fb_print_formula_sweep(fb_cli *cli, const fb_spec *spec, const fb_grid *grid, char *const *arguments) {
  g_autoptr(GPtrArray) formulas = g_ptr_array_new_with_free_func(free_formula);
  for (; *arguments; arguments++) {
    fb_formula *formula = fb_parse_formula_argument(*arguments, &cli->error);
    if (!formula) return FB_EXIT_ERROR;
    g_ptr_array_add(formulas, formula);
  }

  const size_t cell_count = grid->runs * formulas->len;
  g_autofree sweep_cell *cells = g_new0(sweep_cell, cell_count);
  g_autofree GError **errors = g_new0(GError *, grid->runs);
  formula_sweep sweep = {.formulas = formulas, .cells = cells, .errors = errors};
  fb_visit_grid(cli->store, spec, grid, evaluate_run, &sweep);

  int status = FB_EXIT_ERROR;
  if (check_runs(&sweep, grid, &cli->error)) status = print_rows(&sweep, grid) ? FB_EXIT_OK : FB_EXIT_CLAIM;

  for (size_t i = 0; i < cell_count; i++) g_free(cells[i].undefined_reason);
  for (size_t run = 0; run < grid->runs; run++) g_clear_error(&errors[run]);
  return status;
}
