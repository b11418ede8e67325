#include "kit/audit/audit.h"

#include "kit/audit/front_matter.h"
#include "kit/formula/evaluate.h"

constexpr double MAX_ROUNDING_UNITS = 1.5; // of the last digit, so that the rounded value differs by one
constexpr double MAX_ROUNDING_FRACTION = 0.1;

bool fb_plan_audit(fb_variation *variation, const fb_notebook *notebook, fb_audit_options options, GError **error) {
  const fb_project *project = fb_store_project(fb_variation_get_store(variation));
  const fb_study *study = options.study && !notebook->study ? options.study : fb_get_notebook_study(project, notebook);
  g_autoptr(GPtrArray) entries = fb_read_variant_field(project, study, notebook, "audit", error);
  if (!entries) return false;

  g_autoptr(GPtrArray) variants = fb_variants_new();
  fb_add_default_variants(variants);
  for (guint i = 0; i < entries->len; i++) fb_variants_extend(variants, entries->pdata[i]);
  fb_variants_extend(variants, options.variants);
  for (const fb_study *const *each = project->studies; options.moves_parameters && *each; each++)
    fb_add_parameter_variants(variants, *each);

  fb_variation_add(variation, notebook, study, variants);
  return true;
}

static bool check_change_applies(const fb_variation *variation, const fb_change *change, GError **error) {
  const GPtrArray *claims = fb_variation_get_claims(variation);
  bool applies = change->kind == FB_CHANGE_NEXT_SEEDS;
  for (guint i = 0; i < claims->len; i++) {
    const fb_varied_claim *claim = claims->pdata[i];
    const fb_spec *spec = claim->rewriter ? fb_get_default_run(claim->rewriter, change->name) : NULL;
    if (!spec || (fb_same_name(change->name, "dt") && !fb_has_clock(spec->study))) continue;

    applies = true;
    if (change->kind == FB_CHANGE_CONTROL) continue;

    g_autofree char *value = fb_resolve_change(change, spec, error);
    if (value) continue;
    g_prefix_error(error, "in %s, ", spec->study->name);
    return false;
  }
  return applies || fb_error(error, "no study of the audited claims can change %s", change->name);
}

bool fb_check_variants_apply(const fb_variation *variation, const GPtrArray *variants, GError **error) {
  for (guint i = 0; i < variants->len; i++) {
    const fb_variant *variant = variants->pdata[i];
    FB_EACH_IN(change, fb_change, variant->changes) {
      if (check_change_applies(variation, change, error)) continue;
      g_prefix_error(error, "the variant '%s': ", variant->name);
      return false;
    }
  }
  return true;
}

const char *fb_get_verdict_name(fb_audit_verdict verdict) {
  static const char *const names[] = {"skipped", "not run", "stable", "drifts", "reverses", "unverified"};
  return names[verdict];
}

double fb_get_relative_change(const fb_varied_claim *claim, const fb_outcome *outcome) {
  const fb_outcome *original = &claim->original;
  const double change = fmax(fabs(outcome->min - original->min), fabs(outcome->max - original->max));
  if (!(change > 0)) return 0;

  // A value that the text rounds to zero is no scale for the change.
  const double scale = fmax(fmax(fabs(original->min), fabs(original->max)), claim->stated.resolution / 2);
  return change / scale;
}

bool fb_is_rounding(const fb_varied_claim *claim, const fb_outcome *outcome) {
  if (outcome->status != FB_OUTCOME_DRIFTS) return outcome->status == FB_OUTCOME_HOLDS;

  const fb_stated_number *stated = &claim->stated;
  const double distance = fmax(fabs(outcome->min - stated->value), fabs(outcome->max - stated->value));
  return distance < MAX_ROUNDING_UNITS * stated->resolution &&
         fb_get_relative_change(claim, outcome) <= MAX_ROUNDING_FRACTION;
}

bool fb_is_worse_outcome(const fb_varied_claim *claim, const fb_outcome *first, const fb_outcome *second) {
  if (first->status != second->status) return first->status > second->status;
  return fb_get_relative_change(claim, first) > fb_get_relative_change(claim, second);
}

static void rank_default_seed(fb_audit_summary *summary, const fb_varied_claim *claim) {
  const double original = claim->original.min;
  summary->seed_min = original;
  summary->seed_max = claim->original.max;

  size_t count = 1;
  bool varies = false;
  FB_EACH_IN(outcome, fb_outcome, claim->outcomes) {
    if (outcome->variant->kind != FB_VARIANT_SEED || isnan(outcome->min)) continue;

    count++;
    varies |= !fb_nearly_equal(outcome->min, original) || !fb_nearly_equal(outcome->max, claim->original.max);
    summary->lower_seed_count += fb_compare(FB_LESS, outcome->min, original);
    summary->higher_seed_count += fb_compare(FB_GREATER, outcome->min, original);
    summary->seed_min = fmin(summary->seed_min, outcome->min);
    summary->seed_max = fmax(summary->seed_max, outcome->max);
  }
  summary->seed_count = varies ? count : 0;
}

fb_audit_summary fb_summarize_audit(const fb_varied_claim *claim) {
  fb_audit_summary summary = {.min = claim->original.min, .max = claim->original.max, .is_rounding = true};
  if (claim->original.status != FB_OUTCOME_HOLDS) {
    summary.verdict = claim->original.status == FB_OUTCOME_NOT_RUN ? FB_AUDIT_NOT_RUN : FB_AUDIT_UNVERIFIED;
    return summary;
  }
  if (fb_quotes_only_settings(claim->rewriter)) return summary;

  bool is_complete = true;
  FB_EACH_IN(outcome, fb_outcome, claim->outcomes) {
    if (outcome->variant->kind == FB_VARIANT_PARAMETER) continue;

    is_complete &= outcome->status != FB_OUTCOME_NOT_RUN;
    summary.outcome_count++;
    summary.reversal_count += fb_outcome_reverses(outcome);
    summary.is_rounding &= fb_is_rounding(claim, outcome);
    summary.min = fmin(summary.min, outcome->min);
    summary.max = fmax(summary.max, outcome->max);
    if (outcome->status > FB_OUTCOME_HOLDS && (!summary.worst || fb_is_worse_outcome(claim, outcome, summary.worst)))
      summary.worst = outcome;
  }

  rank_default_seed(&summary, claim);
  if (!is_complete) summary.verdict = FB_AUDIT_NOT_RUN;
  else if (!summary.worst) summary.verdict = FB_AUDIT_STABLE;
  else summary.verdict = summary.reversal_count ? FB_AUDIT_REVERSES : FB_AUDIT_DRIFTS;
  summary.is_rounding &= summary.verdict == FB_AUDIT_DRIFTS;
  return summary;
}
