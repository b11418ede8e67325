#include "kit/claims/judge.h"

fb_verdict fb_judge(const fb_notebook *notebook, const fb_claim *claim, const fb_formula *formula) {
  g_auto(fb_wording) wording = fb_parse_wording(notebook, claim, formula->text, formula->lexicon);
  fb_verdict verdict = {.value = NAN};
  const fb_trial trial = {
      .notebook = notebook,
      .claim = claim,
      .formula = formula,
      .wording = &wording,
      .speaker = fb_notebook_block(notebook, claim->block)->caption ? "caption" : "text",
      .verdict = &verdict,
  };

  g_autoptr(GError) error = NULL;
  const bool holds =
      fb_is_truth(formula->value) ? fb_judge_comparison(&trial, &error) : fb_judge_number(&trial, &error);
  if (holds) return verdict;

  // A LaTeX claim is no link.
  g_autoptr(GString) message = g_string_new(error->message);
  if (notebook->manuscript) g_string_replace(message, "the link", "the \\claim", 0);
  verdict.problem = g_utf8_make_valid(message->str, -1);
  return verdict;
}

void fb_verdict_drop_corrections(fb_verdict *verdict) {
  for (size_t i = 0; i < verdict->correction_count; i++) g_free(verdict->corrections[i].text);
  verdict->correction_count = 0;
}

void fb_verdict_clear(fb_verdict *verdict) {
  g_free(verdict->problem);
  g_free(verdict->measured);
  fb_verdict_drop_corrections(verdict);
}
