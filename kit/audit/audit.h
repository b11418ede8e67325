// The audit: which variants it tries, and the verdict that their outcomes give each claim.
#pragma once

#include "kit/audit/variation.h"

typedef struct {
  const fb_study *study;     // for notebooks whose front matter names none; may be NULL
  const GPtrArray *variants; // the author's, besides those under `audit:`; may be NULL
  bool moves_parameters;
} fb_audit_options;

// Adds the notebook under the default variants, its own `audit:` field and the options' variants.
bool fb_plan_audit(fb_variation *variation, const fb_notebook *notebook, fb_audit_options options, GError **error);

// Once all notebooks are planned: fails if no claim's study has a setting or control that a variant names, or if one
// rejects the value, since the claims would otherwise pass untried.
bool fb_check_variants_apply(const fb_variation *variation, const GPtrArray *variants, GError **error);

typedef enum {
  FB_AUDIT_SKIPPED, // it only quotes a setting
  FB_AUDIT_NOT_RUN,
  FB_AUDIT_STABLE,
  FB_AUDIT_DRIFTS,
  FB_AUDIT_REVERSES,
  FB_AUDIT_UNVERIFIED, // it fails before any variant is applied
} fb_audit_verdict;

// Parameter variants take no part in it. Values are in the text's unit.
typedef struct {
  fb_audit_verdict verdict;
  const fb_outcome *worst; // the outcome that is responsible, or NULL if all hold
  bool is_rounding;        // it drifts, but only as fb_is_rounding allows
  size_t outcome_count, reversal_count;
  double min, max; // over the original and the variants

  size_t seed_count; // whose values are defined, with the default's; 0 if no seed changes the value
  size_t lower_seed_count, higher_seed_count; // that give less, and more, than the default
  double seed_min, seed_max;
} fb_audit_summary;

fb_audit_summary fb_summarize_audit(const fb_varied_claim *claim);
const char *fb_get_verdict_name(fb_audit_verdict verdict);

static inline bool fb_outcome_reverses(const fb_outcome *outcome) { return outcome->status >= FB_OUTCOME_CHANGES_SIGN; }

// How far the outcome is from the original, as a fraction of the original; 0 if either is undefined.
double fb_get_relative_change(const fb_varied_claim *claim, const fb_outcome *outcome);

// Whether it holds, or drifts by one unit of the last digit and at most a tenth of the value.
bool fb_is_rounding(const fb_varied_claim *claim, const fb_outcome *outcome);

// Whether `first` is the more severe of two outcomes of the claim.
bool fb_is_worse_outcome(const fb_varied_claim *claim, const fb_outcome *first, const fb_outcome *second);
