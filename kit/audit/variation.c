#include "kit/audit/variation.h"

#include "kit/claims/review.h"
#include "kit/formula/binding.h"
#include "kit/query/later.h"

// An outcome's formula, between binding and judging.
typedef struct {
  fb_varied_claim *claim;
  guint index; // among its outcomes
  fb_formula *formula;
} pending_outcome;

struct fb_variation {
  fb_store *store;
  bool owns_store;
  fb_batch *batch;
  fb_binder *binder;
  GPtrArray *variants;
  GPtrArray *claims;
  GHashTable *claims_by_source; // from fb_claim to fb_varied_claim
  GArray *pending;
};

static void clear_outcome(void *outcome) { fb_outcome_clear(outcome); }
static void clear_pending(void *memory) { fb_formula_free(((pending_outcome *)memory)->formula); }

static void free_claim(void *memory) {
  fb_varied_claim *self = memory;
  g_free(self->stated.unit);
  fb_outcome_clear(&self->original);
  g_array_unref(self->outcomes);
  fb_rewriter_free(self->rewriter);
  fb_formula_free(self->formula);
  g_free(self);
}

fb_variation *fb_variation_new(fb_store *store) {
  fb_variation *variation = g_new(fb_variation, 1);
  *variation = (fb_variation){.store = store,
                              .batch = fb_batch_new(store),
                              .variants = fb_variants_new(),
                              .claims = g_ptr_array_new_with_free_func(free_claim),
                              .claims_by_source = g_hash_table_new(NULL, NULL),
                              .pending = g_array_new(FALSE, FALSE, sizeof(pending_outcome))};
  variation->binder = fb_binder_new(store, variation->batch, NULL);
  g_array_set_clear_func(variation->pending, clear_pending);
  return variation;
}

// A store that defers remembers each missing run as an error, so it cannot be the caller's.
fb_variation *fb_variation_new_stored(fb_store *store) {
  fb_store_options options = fb_store_options_of(store);
  options.say = NULL;
  options.progress = NULL;
  fb_store_flush(store, NULL);

  fb_store *deferring = fb_store_new(fb_store_project(store), fb_store_threads(store));
  fb_store_configure(deferring, options);
  fb_store_put_off_stepping(deferring);

  fb_variation *variation = fb_variation_new(deferring);
  variation->owns_store = true;
  return variation;
}

void fb_variation_free(fb_variation *variation) {
  g_array_unref(variation->pending);
  g_hash_table_unref(variation->claims_by_source);
  g_ptr_array_unref(variation->claims);
  g_ptr_array_unref(variation->variants);
  fb_binder_free(variation->binder);
  fb_batch_free(variation->batch);
  if (variation->owns_store) fb_store_free(variation->store);
  g_free(variation);
}

// Planning.

// It is undefined until it is judged.
static fb_outcome make_outcome(const fb_varied_claim *self, const fb_variant *variant, const char *formula) {
  const fb_claim *claim = self->claim;
  return (fb_outcome){.variant = variant,
                      .status = FB_OUTCOME_UNDEFINED,
                      .formula = g_strdup(formula),
                      .text = g_strndup(self->notebook->plain->str + claim->start, claim->end - claim->start),
                      .value = NAN,
                      .min = NAN,
                      .max = NAN,
                      .margin = NAN};
}

// On failure the outcome gets the message as its detail, and the result is NULL.
static fb_formula *bind_outcome(const fb_variation *variation, fb_outcome *outcome, const fb_study *study) {
  g_autoptr(GError) error = NULL;
  g_autoptr(fb_formula) formula = fb_formula_parse(outcome->formula, &error);
  if (formula && fb_bind(variation->binder, formula, study, &error)) return g_steal_pointer(&formula);

  outcome->detail = g_utf8_make_valid(error->message, -1);
  return NULL;
}

static void plan_variants(const fb_variation *variation, fb_varied_claim *self, const GPtrArray *variants) {
  for (guint i = 0; i < variants->len; i++) {
    g_autofree char *formula = fb_rewrite_formula(self->rewriter, variants->pdata[i]);
    if (!formula) continue;

    fb_outcome outcome = make_outcome(self, variants->pdata[i], formula);
    const pending_outcome pending = {
        .claim = self, .index = self->outcomes->len, .formula = bind_outcome(variation, &outcome, self->study)};
    g_array_append_val(self->outcomes, outcome);
    if (pending.formula) g_array_append_val(variation->pending, pending);
  }
}

// Only borrows the notebook, to number lines as verify does.
static GArray *locate_claims(const fb_notebook *notebook) {
  fb_review review = fb_review_of(GSIZE_TO_POINTER(notebook));
  FB_EACH_IN(claim, fb_claim, notebook->claims) fb_review_add(&review, claim->offset, "claim", NULL)->claim = claim;
  fb_review_place(&review);
  return review.findings;
}

void fb_variation_add(fb_variation *variation, const fb_notebook *notebook, const fb_study *study,
                      const GPtrArray *variants) {
  g_autoptr(GArray) findings = locate_claims(notebook);
  fb_variants_extend(variation->variants, variants);

  FB_EACH_IN(finding, fb_finding, findings) {
    g_autofree char *formula = fb_plain_typed(finding->claim->formula);
    if (fb_same_name(formula, "given")) continue;

    fb_varied_claim *self = g_new(fb_varied_claim, 1);
    *self = (fb_varied_claim){.notebook = notebook,
                              .study = study,
                              .claim = finding->claim,
                              .path = notebook->path,
                              .line = finding->line,
                              .stated = {.value = NAN},
                              .outcomes = g_array_new(FALSE, FALSE, sizeof(fb_outcome))};
    g_array_set_clear_func(self->outcomes, clear_outcome);
    g_ptr_array_add(variation->claims, self);
    g_hash_table_insert(variation->claims_by_source, GSIZE_TO_POINTER(self->claim), self);

    self->original = make_outcome(self, NULL, formula);
    self->formula = bind_outcome(variation, &self->original, study);
    if (!self->formula) continue;

    self->rewriter = fb_rewriter_new(variation->store, study, formula);
    if (self->rewriter) {
      plan_variants(variation, self, variants);
    } else {
      g_clear_pointer(&self->formula, fb_formula_free);
      self->original.detail = g_strdup("the formula is too long or too deeply nested to take a variant");
    }
  }
}

// Judging.

void fb_variation_run(fb_variation *variation) {
  fb_batch_mark_as_sweep(variation->batch);
  fb_binder_run(variation->binder);

  for (guint i = 0; i < variation->claims->len; i++) {
    fb_varied_claim *self = variation->claims->pdata[i];
    if (self->formula)
      fb_judge_outcome(&self->original, self->notebook, self->claim, self->formula, NULL, &self->stated);
    if (self->original.status != FB_OUTCOME_HOLDS) g_array_set_size(self->outcomes, 0);
  }

  FB_EACH_IN(pending, pending_outcome, variation->pending) {
    fb_varied_claim *self = pending->claim;
    if (!self->outcomes->len) continue;

    fb_outcome *outcome = &g_array_index(self->outcomes, fb_outcome, pending->index);
    fb_judge_outcome(outcome, self->notebook, self->claim, pending->formula, &self->original, &self->stated);
  }
  g_array_set_size(variation->pending, 0);
}

static void fail_if_missing(fb_outcome *outcome, const char *reason) {
  if (outcome->status != FB_OUTCOME_NOT_RUN) return;

  outcome->status = FB_OUTCOME_UNDEFINED;
  g_free(outcome->detail);
  outcome->detail = g_strdup(reason);
}

void fb_variation_fail_missing(fb_variation *variation, const char *reason) {
  for (guint i = 0; i < variation->claims->len; i++) {
    fb_varied_claim *self = variation->claims->pdata[i];
    fail_if_missing(&self->original, reason);
    FB_EACH_IN(outcome, fb_outcome, self->outcomes) fail_if_missing(outcome, reason);
  }
}

const GPtrArray *fb_variation_get_claims(const fb_variation *variation) { return variation->claims; }
fb_store *fb_variation_get_store(const fb_variation *variation) { return variation->store; }

const fb_varied_claim *fb_variation_find(const fb_variation *variation, const fb_claim *claim) {
  return g_hash_table_lookup(variation->claims_by_source, claim);
}

const fb_outcome *fb_get_outcome(const fb_varied_claim *claim, const fb_variant *variant) {
  FB_EACH_IN(outcome, fb_outcome, claim->outcomes)
    if (outcome->variant == variant) return outcome;
  return &claim->original;
}
