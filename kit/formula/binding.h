// Ties the names in formulas to particular runs, gathers the work that they need, and has it done.
#pragma once

#include "kit/formula/formula.h"
#include "kit/formula/source.h"

typedef struct fb_binder fb_binder;

// `controls`, which are names or "setting=value", are applied first to every run of a study that has them. It and
// `batch` must outlive the binder, which owns the sources that it gives to formulas.
fb_binder *fb_binder_new(fb_store *store, fb_batch *batch, char *const *controls);

// For the formulas that a study declares: their names start from `spec`, and belong to its study alone. With no `store`
// and no `batch` it is a dry run, in which every value that would need a run is undefined.
fb_binder *fb_binder_new_within(fb_store *store, fb_batch *batch, const fb_spec *spec);
void fb_binder_free(fb_binder *binder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_binder, fb_binder_free)

// Takes this run, which must outlive the binder, for its study's default.
void fb_binder_start_from(fb_binder *binder, const fb_spec *spec);

// `study` is the notebook's own, or NULL if it has none.
bool fb_bind(fb_binder *binder, fb_formula *formula, const fb_study *study, GError **error);

// Runs the batch, and then in stages the runs whose brackets wait on its results. Call it once.
void fb_binder_run(fb_binder *binder);

// Every fb_source that it has bound, in brackets too. The binder owns the array.
const GPtrArray *fb_binder_get_sources(const fb_binder *binder);

// The units of a study, or of all the project's if it is NULL. The binder owns them.
const fb_lexicon *fb_binder_lexicon(fb_binder *binder, const fb_study *study);

// A shell command that prints what a bound formula comes to, or NULL if it has no study. The caller frees it.
char *fb_claim_command(const fb_formula *formula);
