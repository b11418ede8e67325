#include "kit/audit/range.h"

#include "kit/formula/evaluate.h"

enum { MIN_DIGITS = 3, MAX_DIGITS = 6, CONVERTED_DIGITS = 6 };

char *fb_format_range(double min, double max, const char *unit) {
  for (int digits = MIN_DIGITS; digits <= MAX_DIGITS; digits++) {
    g_autofree char *low = fb_with_unit(min, digits, unit);
    g_autofree char *high = fb_with_unit(max, digits, unit);
    if (!g_str_equal(low, high)) return g_strconcat(low, " to ", high, NULL);
  }
  return fb_with_unit(min, MIN_DIGITS, unit);
}

static const char *describe_reversal(const fb_varied_claim *claim, const fb_outcome *outcome) {
  if (outcome->status == FB_OUTCOME_UNDEFINED) return "is undefined";
  if (claim->claim->struck) return "comes true";
  return outcome->status == FB_OUTCOME_CHANGES_SIGN ? "changes sign" : "is false";
}

char *fb_describe_audit_range(const fb_varied_claim *claim) {
  if (!claim) return NULL;
  const fb_audit_summary summary = fb_summarize_audit(claim);
  if (summary.verdict == FB_AUDIT_NOT_RUN || !summary.outcome_count) return NULL;

  const bool is_comparison = fb_is_truth(claim->formula->value);
  GString *text = g_string_new(NULL);
  if (isnan(summary.min)) {
    g_string_append(text, "tried");
  } else {
    g_autofree char *range = fb_format_range(summary.min, summary.max, claim->stated.unit);
    g_string_append_printf(text, "%s%s", is_comparison ? "first measured side " : "", range);
  }
  g_string_append_printf(text, " under %zu variant%s", summary.outcome_count, summary.outcome_count == 1 ? "" : "s");

  if (summary.reversal_count) {
    g_string_append_printf(text, "; %s at %s", describe_reversal(claim, summary.worst), summary.worst->variant->name);
    if (summary.reversal_count > 1)
      g_string_append_printf(text, ", and reverses at %zu more", summary.reversal_count - 1);
  } else if (is_comparison || claim->stated.is_bound) {
    g_string_append(text, claim->claim->struck ? "; stays false" : "; stays true");
  }
  return g_string_free(text, FALSE);
}

char *fb_format_in_text_unit(const fb_notebook *notebook, const fb_claim *claim, const fb_formula *formula) {
  fb_outcome outcome = {.value = NAN, .min = NAN, .max = NAN, .margin = NAN};
  fb_stated_number stated = {.value = NAN};
  fb_judge_outcome(&outcome, notebook, claim, formula, NULL, &stated);

  const bool is_converted = isfinite(outcome.value) && outcome.min != outcome.value && *stated.unit;
  char *text = is_converted ? fb_with_unit(outcome.min, CONVERTED_DIGITS, stated.unit) : NULL;
  if (text && isfinite(outcome.margin)) {
    g_autofree char *value = text;
    g_autofree char *margin = fb_with_unit(outcome.margin, CONVERTED_DIGITS, stated.unit);
    text = g_strconcat(value, " ± ", margin, NULL);
  }
  fb_outcome_clear(&outcome);
  g_free(stated.unit);
  return text;
}
