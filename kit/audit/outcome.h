// What one claim comes to under one variant.
#pragma once

#include "kit/audit/variant.h"
#include "kit/claims/notebook.h"
#include "kit/formula/formula.h"

// In order of severity. Those from FB_OUTCOME_CHANGES_SIGN on reverse the claim.
typedef enum {
  FB_OUTCOME_NOT_RUN, // the store defers stepping, and lacks one of its runs
  FB_OUTCOME_HOLDS,   // as verify would find, or its formula's ± interval overlaps the original's
  FB_OUTCOME_DRIFTS,  // its stated digits change
  FB_OUTCOME_CHANGES_SIGN,
  FB_OUTCOME_IS_FALSE,  // a comparison or a bound fails, or a retraction comes true
  FB_OUTCOME_UNDEFINED, // a run fails, or a value is not finite
} fb_outcome_status;

// Owns its strings, but for `unit`. Absent numbers are NaN.
typedef struct {
  const fb_variant *variant; // NULL for the original run
  fb_outcome_status status;
  char *formula; // with the variant in its brackets
  char *text;    // the claim's text with the new value, in the author's notation, precision and unit
  char *detail;  // a comparison with its values, as "0.92 > 1"; or why it is undefined; or NULL

  // In the formula's own unit. Of a comparison, it is the first measured side; of a list, NaN.
  double value;
  const char *unit;

  // In the unit that the text writes. The first two differ only for a list.
  double min, max, margin;
} fb_outcome;

// How the text states its number.
typedef struct {
  char *unit;        // as it is written, or else the formula's; may be ""
  double value;      // NaN for a comparison
  double resolution; // one unit of its last digit
  bool is_bound;     // as "under 3 s" is
} fb_stated_number;

void fb_outcome_clear(fb_outcome *outcome);

// Judges a bound formula, once its binder has run. Where `original` is NULL, this is the original: the call then fills
// in `stated`, and a claim that fails has verify's message as its detail. Otherwise it reads `stated`.
void fb_judge_outcome(fb_outcome *outcome, const fb_notebook *notebook, const fb_claim *claim,
                      const fb_formula *formula, const fb_outcome *original, fb_stated_number *stated);

// A value in the text's unit, with that unit and to the text's precision, or finer if it would vanish. The caller frees
// it.
char *fb_format_as_stated(const fb_stated_number *stated, double value);
