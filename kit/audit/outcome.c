#include "kit/audit/outcome.h"

#include "kit/claims/interpretation.h"
#include "kit/claims/judge.h"
#include "kit/query/store.h"

enum { DETAIL_DIGITS = 3 };

void fb_outcome_clear(fb_outcome *outcome) {
  g_free(outcome->formula);
  g_free(outcome->text);
  g_free(outcome->detail);
}

static bool evaluate_term(fb_outcome *outcome, const fb_term *term, fb_quantity *quantity) {
  g_autoptr(GError) error = NULL;
  if (fb_evaluate_whole(term, quantity, &error)) return true;

  outcome->status = fb_is_interruption(error) ? FB_OUTCOME_NOT_RUN : FB_OUTCOME_UNDEFINED;
  outcome->detail = g_utf8_make_valid(error->message, -1);
  return false;
}

// `statement` converts to the text's number, and may be NULL.
static void record_values(fb_outcome *outcome, const fb_quantity *quantity, const fb_statement *statement) {
  outcome->value = fb_shape_is_list(&quantity->shape) ? (double)NAN : quantity->values[0];
  outcome->unit = fb_unit_name(&quantity->kind.unit);
  for (size_t i = 0; i < quantity->count; i++) {
    const double value = statement ? fb_statement_convert(statement, quantity->values[i]) : quantity->values[i];
    outcome->min = fmin(outcome->min, value);
    outcome->max = fmax(outcome->max, value);
  }
}

// Comparisons.

typedef struct {
  fb_outcome *outcome;
  GString *text;
  const char *copied; // how far the formula's text has been copied
} substitution;

static void substitute_sides(substitution *self, const fb_term *term) {
  if (!term || term->constant || term->operation == FB_LITERAL) return;
  if (fb_is_truth(term)) {
    substitute_sides(self, term->left);
    substitute_sides(self, term->right);
    return;
  }

  g_auto(fb_quantity) side = {0};
  if (!fb_evaluate(term, &side, NULL)) return;

  fb_outcome values = {.min = NAN, .max = NAN};
  record_values(&values, &side, NULL);
  if (!self->outcome->unit) record_values(self->outcome, &side, NULL);

  g_autofree char *max = fb_with_unit(values.max, DETAIL_DIGITS, values.unit);
  g_string_append_len(self->text, self->copied, term->text - self->copied);
  if (values.min == values.max) g_string_append(self->text, max);
  else g_string_append_printf(self->text, "(%s to %s)", fb_rounded(values.min, DETAIL_DIGITS).text, max);
  self->copied = term->text + term->length;
}

// The judge would also match the words against the brackets, whose seeds a variant may have moved.
static void judge_comparison(fb_outcome *outcome, const fb_claim *claim, const fb_formula *formula) {
  g_auto(fb_quantity) truth = {0};
  if (!evaluate_term(outcome, formula->value, &truth)) return;

  outcome->status = FB_OUTCOME_HOLDS;
  for (size_t i = 0; i < truth.count; i++)
    if (truth.values[i] == (claim->struck ? 1 : 0)) outcome->status = FB_OUTCOME_IS_FALSE;

  substitution sides = {.outcome = outcome, .text = g_string_new(NULL), .copied = formula->text};
  substitute_sides(&sides, formula->value);
  g_string_append(sides.text, sides.copied);
  outcome->detail = g_string_free(sides.text, FALSE);
}

// Numbers.

static const fb_mention *get_mention(const fb_wording *wording, size_t index) {
  return &g_array_index(wording->mentions, fb_mention, index);
}

static void read_stated(fb_stated_number *stated, const fb_interpretation *value, const fb_outcome *original) {
  const fb_statement *statement = &value->statement;
  const fb_phrasing *phrasing = &value->mention->phrasing;

  // "Over [16] seeds" quotes a setting, and bounds nothing.
  const bool is_quotation = phrasing->relation_is_outside && fb_nearly_equal(original->min, statement->number);
  const bool is_exact = statement->below == 0 && statement->above == 0;
  *stated = (fb_stated_number){.unit = g_strdup(value->fit.text ? value->fit.text : ""),
                               .value = statement->number,
                               .resolution = fb_get_last_digit(&value->mention->numeral, phrasing->is_hedged),
                               .is_bound = is_exact || (statement->relation != FB_SAYS_ABOUT && !is_quotation)};
}

static char *rewrite_numeral(const char *plain, const fb_numeral *numeral, double value) {
  char *text = fb_numeral_rewrite(plain, numeral, value);
  if (text) return text;

  // A word such as "twice" includes the multiplication.
  return g_strconcat(fb_rounded(value, numeral->spelt ? DETAIL_DIGITS : 1).text, numeral->is_multiple ? "×" : "", NULL);
}

static void replace_numeral(GString *text, const fb_notebook *notebook, const fb_claim *claim,
                            const fb_numeral *numeral, double min, double max) {
  g_autofree char *low = rewrite_numeral(notebook->plain->str, numeral, min);
  g_autofree char *high = rewrite_numeral(notebook->plain->str, numeral, max);
  g_autofree char *range = g_str_equal(low, high) ? g_strdup(low) : g_strconcat(low, " to ", high, NULL);

  const gssize start = (gssize)(numeral->start - claim->start);
  g_string_erase(text, start, (gssize)(numeral->end - numeral->start));
  g_string_insert(text, start, range);
}

// Sets the outcome's margin, and returns the same in the unit that is written beside it.
static double convert_margin(fb_outcome *outcome, fb_quantity *margin, const fb_interpretation *value,
                             const fb_mention *mention) {
  const fb_quantity *quantity = value->quantity;
  fb_conversion conversion = {.scale = 1};
  if (margin->kind.bare) margin->kind = quantity->kind;
  margin->kind.unit.difference = true;
  fb_kind_conversion(&margin->kind, &quantity->kind.unit, &conversion);
  outcome->margin =
      fabs(margin->values[0] * conversion.scale * fb_statement_get_slope(&value->statement, quantity->values[0]));

  const bool has_own_unit = mention->unit_text && g_strcmp0(mention->unit_text, value->fit.text) != 0;
  return has_own_unit ? margin->values[0] * fb_find_unit_fit(&margin->kind, mention).conversion.scale : outcome->margin;
}

// `margin` is in the unit that is written beside it, or NaN. The later number is replaced first, to keep the offsets.
static void rewrite_text(fb_outcome *outcome, const fb_trial *trial, double margin) {
  const fb_mention *first = get_mention(trial->wording, 0);
  const bool is_range = first->range_side && trial->wording->mentions->len == 2;
  const double second = is_range ? outcome->max : margin;
  GString *text = g_string_new(outcome->text);
  if (!isnan(second))
    replace_numeral(text, trial->notebook, trial->claim, &get_mention(trial->wording, 1)->numeral, second, second);

  // A value that rounds to zero otherwise gains a digit, which a margin of the stated precision would contradict.
  const double half_digit = fb_get_last_digit(&first->numeral, false) / 2;
  const bool is_zero = outcome->margin >= half_digit && fmax(fabs(outcome->min), fabs(outcome->max)) < half_digit;
  const double min = is_zero ? 0 : outcome->min;
  replace_numeral(text, trial->notebook, trial->claim, &first->numeral, min, is_range || is_zero ? min : outcome->max);

  g_free(outcome->text);
  outcome->text = g_string_free(text, FALSE);
}

static fb_outcome_status classify_change(const fb_outcome *outcome, const fb_outcome *original,
                                         const fb_stated_number *stated, const fb_statement *statement) {
  if (fabs(outcome->min - original->min) <= outcome->margin + original->margin) return FB_OUTCOME_HOLDS;
  if (stated->is_bound) return FB_OUTCOME_IS_FALSE;

  const bool crosses_zero = (original->min > 0 && outcome->min < 0) || (original->max < 0 && outcome->max > 0);
  const bool changes_direction = outcome->min < statement->min; // as of "twice as fast"
  return (crosses_zero && stated->value != 0) || changes_direction ? FB_OUTCOME_CHANGES_SIGN : FB_OUTCOME_DRIFTS;
}

// "Twice" and "[3] times smaller" state on which side of 1 a ratio lies, and the second has the same digits on both.
static bool is_ratio_inverted(const fb_outcome *outcome, const fb_outcome *original, const fb_interpretation *value,
                              bool is_bound) {
  const fb_statement *statement = &value->statement;
  if (statement->transform != FB_EITHER_WAY && !value->mention->numeral.is_multiple) return false;

  // "Within a factor of 2" and "under twice" hold on both sides.
  if (statement->relation == FB_SAYS_WITHIN || (is_bound && statement->transform != FB_EITHER_WAY)) return false;

  const double ratio = fb_converted(statement->conversion, outcome->value);
  const double original_ratio = fb_converted(statement->conversion, original->value);
  return ratio > 0 && (ratio - 1) * (original_ratio - 1) < 0 && fabs(ratio - 1) > fmax(outcome->margin, 0);
}

static void judge_number(fb_outcome *outcome, const fb_notebook *notebook, const fb_claim *claim,
                         const fb_formula *formula, const fb_outcome *original, fb_stated_number *stated) {
  g_auto(fb_quantity) quantity = {0};
  g_auto(fb_quantity) margin = {0};
  if (!evaluate_term(outcome, formula->value, &quantity)) return;
  if (formula->margin && !evaluate_term(outcome, formula->margin, &margin)) return;

  g_auto(fb_wording) wording = fb_parse_wording(notebook, claim, formula->text, formula->lexicon);
  outcome->status = FB_OUTCOME_HOLDS;
  if (wording.mentions->len < (formula->margin ? 2U : 1U)) return; // the original fails, with the judge's message

  // The judge reports whatever cannot be interpreted.
  fb_verdict verdict = {.value = NAN};
  const fb_trial trial = {.notebook = notebook,
                          .claim = claim,
                          .formula = formula,
                          .wording = &wording,
                          .speaker = "text",
                          .verdict = &verdict};
  fb_interpretation value = {.mention = get_mention(&wording, 0), .term = formula->value, .quantity = &quantity};
  fb_interpret(&trial, &value, NULL);
  record_values(outcome, &quantity, &value.statement);

  const double written_margin =
      formula->margin ? convert_margin(outcome, &margin, &value, get_mention(&wording, 1)) : (double)NAN;
  if (!original) {
    read_stated(stated, &value, outcome);
    return;
  }

  if (!stated->is_bound) rewrite_text(outcome, &trial, written_margin);
  if (!fb_judge_number(&trial, NULL)) outcome->status = classify_change(outcome, original, stated, &value.statement);
  if (outcome->status <= FB_OUTCOME_DRIFTS && is_ratio_inverted(outcome, original, &value, stated->is_bound))
    outcome->status = FB_OUTCOME_CHANGES_SIGN;
  fb_verdict_clear(&verdict);
}

static void verify_original(fb_outcome *outcome, const fb_notebook *notebook, const fb_claim *claim,
                            const fb_formula *formula) {
  fb_verdict verdict = fb_judge(notebook, claim, formula);
  if (verdict.problem) {
    outcome->status = FB_OUTCOME_IS_FALSE;
    g_free(outcome->detail);
    outcome->detail = g_strdup(verdict.problem);
  }
  fb_verdict_clear(&verdict);
}

void fb_judge_outcome(fb_outcome *outcome, const fb_notebook *notebook, const fb_claim *claim,
                      const fb_formula *formula, const fb_outcome *original, fb_stated_number *stated) {
  if (fb_is_truth(formula->value)) judge_comparison(outcome, claim, formula);
  else judge_number(outcome, notebook, claim, formula, original, stated);

  if (!original && !stated->unit) stated->unit = g_strdup(outcome->unit ? outcome->unit : "");
  if (!original && (outcome->status == FB_OUTCOME_HOLDS || outcome->status == FB_OUTCOME_IS_FALSE))
    verify_original(outcome, notebook, claim, formula);
}

char *fb_format_as_stated(const fb_stated_number *stated, double value) {
  const char *unit = stated->unit;
  if (stated->is_bound || isnan(stated->value)) return fb_with_unit(value, DETAIL_DIGITS, unit);

  const int digits = value == 0 ? 1 : (int)(floor(log10(fabs(value))) - round(log10(stated->resolution))) + 1;
  const int decimals = (int)-round(log10(stated->resolution));
  if (digits < 1 || decimals < 0 || decimals > 6 || fabs(value) >= 1e9)
    return fb_with_unit(value, CLAMP(digits, 1, 17), unit);

  const bool is_spaced = *unit && !g_str_equal(unit, "%") && !g_str_equal(unit, "°");
  return g_strdup_printf("%.*f%s%s", decimals, value, is_spaced ? " " : "", unit);
}
