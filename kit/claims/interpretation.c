#include "kit/claims/interpretation.h"

#include "kit/claims/direction.h"

#include <float.h>

bool fb_check_phrasing(const fb_trial *trial, const fb_mention *mention, GError **error) {
  const fb_phrasing *phrasing = &mention->phrasing;
  const char *words = trial->wording->words;
  if (phrasing->relation == FB_SAYS_UNCLEAR)
    return fb_error(error,
                    "cannot tell which way the words %s '%s' bound %s; put 'under' or 'over' just before the "
                    "number, with no negation",
                    phrasing->relation_is_outside ? "next to" : "of", words, trial->formula->text);
  if (!phrasing->unparsed) return true;

  return fb_error(error,
                  "'%s' in '%s' is not understood, and may change the number's meaning; move it out of the link "
                  "or, for a bound, write 'under' or 'over'",
                  phrasing->unparsed, words);
}

// Units.

const fb_term *fb_strip_constants(const fb_term *term) {
  while (term->operation >= FB_SUM && term->operation <= FB_RATIO && term->left->constant != term->right->constant)
    term = term->left->constant ? term->right : term->left;
  return term;
}

// If the formula's constants do exactly what converting to the written unit would, it is in that unit already.
static void detect_manual_conversion(fb_interpretation *interpretation) {
  const fb_term *core = fb_strip_constants(interpretation->term);
  g_auto(fb_quantity) unconverted = {0};
  if (core == interpretation->term || !fb_evaluate(core, &unconverted, NULL)) return;

  const fb_unit_fit fit = fb_find_unit_fit(&unconverted.kind, interpretation->mention);
  if (fit.status != FB_UNIT_CONVERTS || unconverted.count != interpretation->quantity->count) return;

  for (size_t i = 0; i < unconverted.count; i++) {
    const double converted = interpretation->quantity->values[i];
    if (fabs(fb_converted(fit.conversion, unconverted.values[i]) - converted) > 1e-9 * fabs(converted)) return;
  }
  interpretation->fit = fit;
  interpretation->fit.conversion = (fb_conversion){.scale = 1};
}

static bool refuse_unit(const fb_trial *trial, const fb_interpretation *interpretation, GError **error) {
  const fb_kind *kind = &interpretation->quantity->kind;
  const fb_unit_fit *fit = &interpretation->fit;
  const char *words = trial->wording->words;
  const char *own = fb_unit_name(&kind->unit);
  const char *hint = kind->loose ? "; give a constant that has a unit its unit, as in 9.81[m/s^2]" : "";
  if (kind->ticks_differ && fb_unit_power_of(&fit->unit, "tick") != 0)
    hint = ", and its runs have ticks of different lengths";

  g_autofree char *value = fb_quantity_text(interpretation->quantity);
  switch (fit->status) {
  case FB_UNIT_IS_MISSING:
    return fb_error(error,
                    "%s says %s with no unit, but %.*s is %s; write the unit after the number, or in a table's "
                    "heading or row label, as in 'name (%s)'%s",
                    trial->speaker, words, FB_TERM_TEXT(interpretation->term), value, own, hint);
  case FB_UNIT_IS_UNKNOWN:
    return fb_error(error, "%s says %s, but '%s' is not a unit that converts; %.*s is in %s", trial->speaker, words,
                    fit->text, FB_TERM_TEXT(interpretation->term), own);
  case FB_UNIT_IS_AMBIGUOUS:
    return fb_error(error, "the table puts %s in both %s and %s; write the unit in the cell", words, fit->text,
                    fit->other_text);
  case FB_UNIT_IS_UNREADABLE:
    return fb_error(error,
                    "cannot tell how the label '%s' scales %s; write it as in 'count (×10³)', 'lag (10⁻³ s)' or "
                    "'share (%%)'",
                    fit->text, words);
  default:
    return fb_error(error, "%s says %s, in %s, but %.*s %s%s%s", trial->speaker, words, fit->text,
                    FB_TERM_TEXT(interpretation->term), *own ? "is in " : "has no unit", own, hint);
  }
}

static bool fit_unit(const fb_trial *trial, fb_interpretation *interpretation, GError **error) {
  const fb_mention *mention = interpretation->mention;
  fb_kind kind = interpretation->quantity->kind;
  kind.unit.difference |= fb_direction_is_checked(mention, interpretation->term, interpretation->quantity) &&
                          fb_unit_power_of(&kind.unit, "kelvin") == 1;
  interpretation->fit = fb_find_unit_fit(&kind, mention);
  detect_manual_conversion(interpretation);
  interpretation->statement.conversion = interpretation->fit.conversion;
  if (interpretation->fit.status == FB_UNIT_CONVERTS) return true;

  // An exact zero is the same in every unit.
  const bool is_zero = mention->numeral.value == 0 && !mention->numeral.is_placeholder;
  if (interpretation->fit.status != FB_UNIT_IS_MISSING || !is_zero || fb_unit_has_offset(&kind.unit))
    return refuse_unit(trial, interpretation, error);

  interpretation->statement.below = interpretation->statement.above = 0;
  interpretation->fit.text = fb_unit_name(&kind.unit);
  return true;
}

// A word after a fraction may be a scale, as "Prozent" is.
static bool check_noun(const fb_trial *trial, const fb_interpretation *interpretation, GError **error) {
  const fb_phrasing *phrasing = &interpretation->mention->phrasing;
  const fb_quantity *quantity = interpretation->quantity;
  for (size_t i = 0; phrasing->noun && !phrasing->noun_is_named && i < quantity->count; i++)
    if (!isnan(quantity->values[i]) && !fb_nearly_equal(quantity->values[i], round(quantity->values[i])))
      return fb_error(error,
                      "'%s' in '%s' is not a unit, and %.*s is not a count; declare it as the measure's unit, or "
                      "move it out of the link",
                      phrasing->noun, trial->wording->words, FB_TERM_TEXT(interpretation->term));
  return true;
}

// Precision.

double fb_get_last_digit(const fb_numeral *numeral, bool is_rounded) {
  double last_digit = pow(10, numeral->exponent - numeral->decimals);
  if (!is_rounded || numeral->decimals || numeral->exponent || numeral->value == 0) return last_digit;

  while (fmod(numeral->value, 10 * last_digit) == 0) last_digit *= 10;
  return last_digit;
}

// "About 100" has one significant digit, which 60 does not round to.
void fb_set_last_digit(fb_statement *statement, double last_digit) {
  statement->below = statement->above = last_digit / 2;
  if (last_digit < 10 || fabs(statement->number) != last_digit) return;

  *(statement->number > 0 ? &statement->below : &statement->above) = last_digit / 4;
}

static void set_precision(const fb_mention *mention, fb_statement *statement) {
  const fb_numeral *numeral = &mention->numeral;
  const fb_phrasing *phrasing = &mention->phrasing;
  const double last_digit = fb_get_last_digit(numeral, phrasing->is_hedged);
  statement->below = statement->above = last_digit / 2;
  if (last_digit > fb_get_last_digit(numeral, false)) fb_set_last_digit(statement, last_digit);

  // Words such as "twice" and "two thirds" have no digits to round to.
  if (numeral->is_multiple || numeral->is_fraction) {
    const double tolerance = numeral->is_fraction ? fmin(numeral->value, 0.5) / 10 : numeral->value / 10;
    statement->below = statement->above = phrasing->is_hedged ? 2 * tolerance : tolerance;
  }

  // "Nearly 200" is not 240, and "zero" is not rounded.
  if (phrasing->is_approached && numeral->value != 0) {
    double *outer = numeral->value > 0 ? &statement->above : &statement->below;
    *outer = fmin(*outer, numeral->is_multiple || numeral->is_fraction ? 0 : fb_get_last_digit(numeral, false) / 2);
  }
  if (numeral->spelt && numeral->value == 0 && !phrasing->is_hedged) statement->below = statement->above = 0;
  const bool is_roundable_bound = phrasing->relation == FB_SAYS_WITHIN || phrasing->relation == FB_SAYS_UP_TO;
  if (is_roundable_bound && !phrasing->is_hedged) statement->below = statement->above = 0;
}

bool fb_interpret(const fb_trial *trial, fb_interpretation *interpretation, GError **error) {
  const fb_mention *mention = interpretation->mention;
  interpretation->statement =
      (fb_statement){.relation = mention->phrasing.relation, .number = mention->numeral.value, .min = -INFINITY};
  set_precision(mention, &interpretation->statement);

  return fit_unit(trial, interpretation, error) && fb_check_phrasing(trial, mention, error) &&
         check_noun(trial, interpretation, error) && fb_apply_direction(trial, interpretation, error);
}

// Explaining.

static double get_ratio_magnitude(double first, double second) {
  return fmax(fabs(first / second), fabs(second / first));
}

static bool has_constant(const fb_term *term) {
  if (!term || term->constant) return term != NULL;
  return has_constant(term->left) || (term->operation != FB_POWER && has_constant(term->right));
}

static char *explain_direction(const fb_interpretation *interpretation, double value) {
  const fb_phrasing *phrasing = &interpretation->mention->phrasing;
  const fb_statement *statement = &interpretation->statement;
  const char *word = phrasing->direction_word;
  if (statement->takes_log && !word)
    return g_strdup("; 'orders of magnitude' needs a formula that is a ratio, or its log10()");
  if (!word || fb_statement_convert(statement, value) >= statement->min) return NULL;

  if (!fb_direction_is_checked(interpretation->mention, interpretation->term, interpretation->quantity))
    return g_strdup_printf("; to have '%s' give the sign, put it inside the link", word);
  if (phrasing->is_factor)
    return g_strdup_printf("; that is the opposite of '%s', which is checked against a ratio, new / old, so change the "
                           "word or invert the formula",
                           word);
  return g_strdup_printf(
      "; that is the opposite of '%s', which is checked against a signed change, such as new / old - 1, "
      "so change the word or negate the formula",
      word);
}

char *fb_explain_mismatch(const fb_interpretation *interpretation) {
  const fb_phrasing *phrasing = &interpretation->mention->phrasing;
  const fb_conversion conversion = interpretation->statement.conversion;
  const double number = interpretation->statement.number;
  const double *value = interpretation->quantity->values;
  while (isnan(*value)) value++;

  char *explanation = explain_direction(interpretation, *value);
  if (explanation) return explanation;
  if (phrasing->relation == FB_SAYS_WITHIN && phrasing->relation_is_outside)
    return g_strdup("; 'within' is a bound, so round the number up, or write 'within about'");
  if (phrasing->relation == FB_SAYS_UP_TO && !phrasing->is_hedged && !interpretation->mention->numeral.is_placeholder)
    return g_strdup("; 'up to' is a bound, so round the number up, or write 'up to about'");
  if (phrasing->relation && phrasing->relation_is_outside)
    return g_strdup_printf("; the words next to the link say '%s', so if the number is the value itself, put 'the' "
                           "before it or reword them",
                           fb_relation_words(phrasing->relation));

  const double converted = fb_converted(conversion, *value);
  if (interpretation->mention->numeral.is_placeholder || phrasing->direction) return g_strdup("");
  if (has_constant(interpretation->term) && *value != converted &&
      get_ratio_magnitude(number, *value) <= get_ratio_magnitude(number, converted))
    return g_strdup("; if the formula's constants convert it to that unit, leave them out");
  if (conversion.shift != 0 && fabs(number - *value * conversion.scale) < fabs(number - converted))
    return g_strdup("; if it is a difference of temperatures, declare its unit as ΔK or Δ°C");
  return g_strdup("");
}
