// Formulas that a study declares, evaluated from inside its measures and figures. Their names start from the run that
// is being queried, brackets apply on top of that run, and they can name no other study.
//
// Parse each with fb_formula_parse at start-up, and validate it with fb_outline_formula or fb_prepare_measures. These
// calls never change a formula, so any number of threads may share one.
#pragma once

#include "kit/formula/evaluate.h"

// Evaluates `count` formulas in one batch of runs. The results, with their shapes and axes, last until the query ends.
// An element is NaN where it is a gap or undefined. Any other failure unwinds, as in fb_must.
const fb_formula_result *fb_evaluate_in_run(fb_run *run, const fb_formula *const *formulas, size_t count);

// The `compute` of a measure whose `context` is its fb_formula. The value is converted to the measure's unit.
double fb_compute_formula(fb_run *run);

// Why a measure is undefined in this run, if it is a formula; otherwise NULL. The caller frees it.
char *fb_explain_undefined_measure(fb_store *store, const fb_spec *spec, const char *name);

// What is known of a formula's result before anything runs. The strings last as long as the program.
typedef struct {
  const char *unit;
  const char *axis_names[FB_MAX_AXES]; // "seed", "noise", or the column after `by`; the last varies fastest
  size_t axis_count;
  bool has_rows;     // each run gives a series or a column
  const char *table; // of those rows; NULL for a series
} fb_formula_outline;

// Validates names, brackets, units and shapes. The measures that the formula names must already have their units.
bool fb_outline_formula(const fb_study *study, const fb_formula *formula, fb_formula_outline *outline, GError **error);

// Validates each measure whose `compute` is fb_compute_formula, in order of dependency, and sets `unit` where it is
// NULL. `measures` is study->measures, and the study is otherwise complete. On failure, such as a circular definition,
// `failed_index` is that of the measure at fault.
bool fb_prepare_measures(const fb_study *study, fb_measure_def *measures, size_t *failed_index, GError **error);
