#include "kit/formula/in_run.h"

#include "kit/formula/binding.h"
#include "kit/query/ask.h"

static void free_batch(void *batch) { fb_batch_free(batch); }
static void free_binder(void *binder) { fb_binder_free(binder); }
static void free_formula(void *formula) { fb_formula_free(formula); }
static void clear_result(void *result) { fb_formula_result_clear(result); }

// Repeats the read through the handle, which records it. The store already holds the result.
static void note_read(fb_run *run, const fb_referent *referent) {
  switch (referent->origin) {
  case FB_OF_MEASURE: fb_measure(run, referent->name); break;
  case FB_OF_SERIES: fb_series(run, referent->name); break;
  case FB_OF_COLUMN: fb_table_of(run, referent->table->name); break;
  case FB_OF_SETTING:
    if (g_str_equal(referent->name, "seed")) fb_seed(run);
    else fb_params(run);
  }
}

// A figure's manifest lists a sweep only of measures, so the rows of a list are noted run by run.
static void note_each_run(fb_run *run, const fb_source *source) {
  const fb_referent *referent = &source->referent;
  fb_spec *spec = fb_keep(run, fb_spec_copy(fb_spec_of(run)), fb_release_spec);
  fb_grid grid;
  fb_must(run, fb_grid_choose(&grid, spec, source->choices, fb_slot(run)));

  const char *fixed = fb_keep(run, fb_get_fixed_choices(spec, source->choices), g_free);
  if (referent->origin == FB_OF_SETTING) {
    fb_params(fb_with(run, "%s", fixed));
    return;
  }

  for (size_t i = 0; i < grid.runs; i++) {
    const char *label = fb_keep(run, fb_grid_label(&grid, i), g_free);
    fb_run *member = fb_with(run, "%s%s%s", fixed, *fixed ? ", " : "", label);
    if (referent->table) fb_note_use(member, "table", referent->table->name);
    else fb_note_use(member, "series", referent->name);
  }
}

static void note_source(fb_run *run, const fb_source *source) {
  if (!source->found.shape.axis_count) {
    note_read(*source->choices ? fb_with(run, "%s", source->choices) : run, &source->referent);
    return;
  }

  const bool is_measure = source->referent.origin == FB_OF_MEASURE;
  fb_note_sweep(run, is_measure ? fb_format(run, "%s; %s", source->choices, source->referent.name) : NULL);
  if (!is_measure && fb_is_drawing(run)) note_each_run(run, source);
}

const fb_formula_result *fb_evaluate_in_run(fb_run *run, const fb_formula *const *formulas, size_t count) {
  fb_batch *batch = fb_keep(run, fb_batch_new(fb_store_of(run)), free_batch);
  fb_binder *binder = fb_keep(run, fb_binder_new_within(fb_store_of(run), batch, fb_spec_of(run)), free_binder);
  fb_formula **bound = (fb_formula **)fb_alloc(run, count, sizeof *bound);
  for (size_t i = 0; i < count; i++) {
    bound[i] = fb_keep(run, fb_formula_copy(formulas[i]), free_formula);
    fb_must(run, fb_bind(binder, bound[i], fb_study_of(run), fb_slot(run)));
  }

  // A measure anticipates nothing, since what is requested later may be waiting on that very measure.
  if (fb_is_drawing(run)) fb_batch_anticipate(batch);
  fb_binder_run(binder);

  fb_formula_result *results = fb_alloc(run, count, sizeof *results);
  for (size_t i = 0; i < count; i++) {
    fb_keep(run, &results[i], clear_result);
    fb_must(run, fb_evaluate_formula(bound[i], FB_ALLOW_UNDEFINED, &results[i], fb_slot(run)));
  }

  const GPtrArray *sources = fb_binder_get_sources(binder);
  for (guint i = 0; i < sources->len; i++) note_source(run, sources->pdata[i]);
  return results;
}

// Measures.

static bool find_measure_conversion(const fb_formula *formula, const fb_quantity *value, const char *unit,
                                    fb_conversion *conversion, GError **error) {
  if (formula->margin) return fb_error(error, "a measure is one number; declare what follows ± as another measure");
  if (fb_shape_is_list(&value->shape))
    return fb_error(error, "a measure is one number, but %s is a list; reduce it, as in mean(%s)", formula->text,
                    formula->text);

  return fb_convert_to_declared(&value->kind, unit, conversion) ||
         fb_error(error, "the measure's unit is '%s', but %s is in '%s'", unit, formula->text,
                  fb_unit_name(&value->kind.unit));
}

double fb_compute_formula(fb_run *run) {
  const fb_formula *formula = fb_context(run);
  const fb_measure_def *def = fb_study_of(run)->measures;
  while (def->context != formula) def++;

  const fb_quantity *value = &fb_evaluate_in_run(run, &formula, 1)->value;
  fb_conversion conversion;
  fb_must(run, find_measure_conversion(formula, value, def->unit, &conversion, fb_slot(run)));
  return fb_converted(conversion, value->values[0]);
}

char *fb_explain_undefined_measure(fb_store *store, const fb_spec *spec, const char *name) {
  const fb_measure_def *def = FB_FIND(spec->study->measures, "", name, NULL);
  if (!def || def->compute != fb_compute_formula) return NULL;

  g_autoptr(GError) error = NULL;
  g_autoptr(fb_batch) batch = fb_batch_new(store);
  g_autoptr(fb_binder) binder = fb_binder_new(store, batch, NULL);
  g_autoptr(fb_formula) formula = fb_formula_copy(def->context);
  fb_binder_start_from(binder, spec);
  if (!fb_bind(binder, formula, spec->study, NULL)) return NULL;

  fb_binder_run(binder);
  g_auto(fb_quantity) value = {0};
  return fb_evaluate_whole(formula->value, &value, &error) || fb_is_interruption(error) ? NULL
                                                                                        : g_strdup(error->message);
}

// Validation: a dry run, in which every value that would need a run is undefined.

typedef struct {
  fb_spec *spec;
  fb_binder *binder;
  fb_formula *formula;
  fb_formula_result result;
} dry_run;

static void clear_dry_run(dry_run *self) {
  fb_formula_result_clear(&self->result);
  fb_formula_free(self->formula);
  fb_binder_free(self->binder);
  fb_spec_free(self->spec);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(dry_run, clear_dry_run)

static bool bind_dry_run(dry_run *self, const fb_study *study, const fb_formula *formula, GError **error) {
  self->spec = fb_spec_new(study);
  self->binder = fb_binder_new_within(NULL, NULL, self->spec);
  self->formula = fb_formula_copy(formula);
  return fb_bind(self->binder, self->formula, study, error);
}

static bool execute_dry_run(dry_run *self, const fb_study *study, const fb_formula *formula, GError **error) {
  if (!bind_dry_run(self, study, formula, error)) return false;

  fb_binder_run(self->binder);
  return fb_evaluate_formula(self->formula, FB_ALLOW_UNDEFINED, &self->result, error);
}

bool fb_outline_formula(const fb_study *study, const fb_formula *formula, fb_formula_outline *outline, GError **error) {
  g_auto(dry_run) self = {0};
  if (!execute_dry_run(&self, study, formula, error)) return false;

  const fb_shape *shape = &self.result.value.shape;
  *outline = (fb_formula_outline){.unit = fb_unit_name(&self.result.value.kind.unit),
                                  .axis_count = shape->axis_count,
                                  .has_rows = shape->rows != NULL,
                                  .table = shape->rows ? shape->rows->table : NULL};
  for (size_t i = 0; i < shape->axis_count; i++) outline->axis_names[i] = g_intern_string(shape->axes[i]->name);
  return true;
}

typedef enum { UNVISITED, IN_PROGRESS, PREPARED } visit_state;

typedef struct {
  const fb_study *study;
  fb_measure_def *measures;
  visit_state *states;
  size_t failed_index;
} preparation;

static bool prepare_measure(preparation *self, size_t index, GError **error);

static bool prepare_dependencies(preparation *self, size_t index, GError **error) {
  const fb_measure_def *def = &self->measures[index];
  g_auto(dry_run) trial = {0};
  self->failed_index = index;
  if (!bind_dry_run(&trial, self->study, def->context, error)) return false;

  const GPtrArray *sources = fb_binder_get_sources(trial.binder);
  for (guint i = 0; i < sources->len; i++) {
    const fb_referent *referent = &((const fb_source *)sources->pdata[i])->referent;
    if (referent->origin != FB_OF_MEASURE) continue;

    const fb_measure_def *dependency = FB_FIND(self->study->measures, "", referent->name, NULL);
    const size_t other = (size_t)(dependency - self->study->measures);
    self->failed_index = index;
    if (other == index) return fb_error(error, "measure %s depends on itself", def->name);
    if (self->states[other] == IN_PROGRESS)
      return fb_error(error, "measure %s depends on itself, through %s", def->name, dependency->name);
    if (!prepare_measure(self, other, error)) return false;
  }
  return true;
}

static bool prepare_measure(preparation *self, size_t index, GError **error) {
  fb_measure_def *def = &self->measures[index];
  if (def->compute != fb_compute_formula || self->states[index] == PREPARED) return true;

  self->states[index] = IN_PROGRESS;
  if (!prepare_dependencies(self, index, error)) return false;
  self->states[index] = PREPARED;

  g_auto(dry_run) trial = {0};
  self->failed_index = index;
  if (!execute_dry_run(&trial, self->study, def->context, error)) return false;

  fb_conversion conversion;
  if (!def->unit) def->unit = fb_unit_name(&trial.result.value.kind.unit);
  return find_measure_conversion(trial.formula, &trial.result.value, def->unit, &conversion, error);
}

bool fb_prepare_measures(const fb_study *study, fb_measure_def *measures, size_t *failed_index, GError **error) {
  size_t count = 0;
  FB_EACH(def, study->measures) count++;

  g_autofree visit_state *states = g_new0(visit_state, count + 1);
  preparation self = {.study = study, .measures = measures, .states = states};
  for (size_t i = 0; i < count; i++) {
    if (prepare_measure(&self, i, error)) continue;
    *failed_index = self.failed_index;
    return false;
  }
  return true;
}
