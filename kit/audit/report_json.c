#include "kit/audit/advice.h"
#include "kit/audit/report.h"

static json_t *convert_text(const char *text) {
  g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
  return valid ? json_string(valid) : NULL;
}

static json_t *convert_outcome(const fb_outcome *outcome) {
  const fb_variant *variant = outcome->variant;
  const bool is_parameter = variant->kind == FB_VARIANT_PARAMETER;
  const char *verdict = outcome->status == FB_OUTCOME_HOLDS ? "stable" : "drifts";
  return json_pack("{so so sb ss so so so* ss*}", "name", convert_text(variant->name), "value",
                   fb_json_number(outcome->value), "holds", outcome->status == FB_OUTCOME_HOLDS, "verdict",
                   fb_outcome_reverses(outcome) ? "reverses" : verdict, "text", convert_text(outcome->text), "formula",
                   convert_text(outcome->formula), "message", convert_text(outcome->detail), "parameter",
                   is_parameter ? g_array_index(variant->changes, fb_change, 0).name : NULL);
}

static json_t *convert_claim(fb_store *store, const fb_varied_claim *claim, const fb_audit_summary *summary) {
  const fb_outcome *original = &claim->original;
  json_t *variants = json_array();
  FB_EACH_IN(outcome, fb_outcome, claim->outcomes) json_array_append_new(variants, convert_outcome(outcome));

  g_auto(fb_advice) advice = fb_get_advice(store, claim, summary);
  json_t *suggestion =
      advice.formula ? json_pack("{so* so}", "text", convert_text(advice.text), "formula", convert_text(advice.formula))
                     : NULL;
  return json_pack("{so sI so ss so so ss* so* so* so}", "file", convert_text(claim->path), "line",
                   (json_int_t)claim->line, "formula", convert_text(original->formula), "verdict",
                   fb_get_verdict_name(summary->verdict), "text", convert_text(original->text), "value",
                   fb_json_number(original->value), "unit", original->unit, "message", convert_text(original->detail),
                   "suggestion", suggestion, "variants", variants);
}

json_t *fb_audit_to_json(const fb_variation *audit) {
  const GPtrArray *claims = fb_variation_get_claims(audit);
  json_t *list = json_array();
  for (guint i = 0; i < claims->len; i++) {
    const fb_audit_summary summary = fb_summarize_audit(claims->pdata[i]);
    if (summary.verdict != FB_AUDIT_SKIPPED)
      json_array_append_new(list, convert_claim(fb_variation_get_store(audit), claims->pdata[i], &summary));
  }
  return json_pack("{so}", "claims", list);
}
