// Judges notebooks' claims again under lists of variants, with the runs of all of them in one batch.
//
//   g_autoptr(fb_variation) variation = fb_variation_new(store);
//   fb_variation_add(variation, notebook, study, variants);
//   fb_variation_run(variation);
//   const fb_outcome *outcome = fb_get_outcome(fb_variation_find(variation, claim), variants->pdata[3]);
#pragma once

#include "kit/audit/outcome.h"
#include "kit/audit/rewrite.h"

// One claim with a formula. The variation owns it.
typedef struct {
  const fb_notebook *notebook;
  const fb_study *study; // the notebook's, or NULL
  const fb_claim *claim;
  const char *path; // of the file that the claim is in
  size_t line;
  fb_stated_number stated;

  // Unless its status is FB_OUTCOME_HOLDS, the claim fails verify and has no other outcomes.
  fb_outcome original;
  GArray *outcomes; // of fb_outcome, for the variants that change its formula, in their order

  fb_formula *formula;   // bound, or NULL if it is invalid
  fb_rewriter *rewriter; // likewise
} fb_varied_claim;

typedef struct fb_variation fb_variation;

// Steps the runs that the store lacks. The store must outlive the variation.
fb_variation *fb_variation_new(fb_store *store);

// Steps nothing: an outcome that needs a run which is not on the store's disk is FB_OUTCOME_NOT_RUN.
fb_variation *fb_variation_new_stored(fb_store *store);

void fb_variation_free(fb_variation *variation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_variation, fb_variation_free)

// Plans every claim of the notebook, which must outlive the variation, under each variant. `study` may be NULL.
void fb_variation_add(fb_variation *variation, const fb_notebook *notebook, const fb_study *study,
                      const GPtrArray *variants);

// Call it once, after all notebooks are added. A run that fails gives FB_OUTCOME_UNDEFINED, and stops nothing.
void fb_variation_run(fb_variation *variation);

// Makes each outcome that is FB_OUTCOME_NOT_RUN undefined, with `reason` as its detail.
void fb_variation_fail_missing(fb_variation *variation, const char *reason);

const GPtrArray *fb_variation_get_claims(const fb_variation *variation); // of fb_varied_claim, in the order added
const fb_varied_claim *fb_variation_find(const fb_variation *variation, const fb_claim *claim); // NULL for a given
fb_store *fb_variation_get_store(const fb_variation *variation); // of a stored variation, its own deferring store

// The original, if the variant leaves the claim's formula unchanged.
const fb_outcome *fb_get_outcome(const fb_varied_claim *claim, const fb_variant *variant);
