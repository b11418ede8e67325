// Judges a claim whose formula is a number: a value, a value with its uncertainty, a range, or a bound.
#include "kit/claims/correction.h"
#include "kit/formula/source.h"

static const fb_mention *get_mention(const fb_trial *trial, size_t index) {
  return &g_array_index(trial->wording->mentions, fb_mention, index);
}

// Checking.

// One digit more than was written; for a bound, enough to show on which side the value is.
static int count_digits_to_show(const fb_interpretation *interpretation, double value) {
  const fb_numeral *numeral = &interpretation->mention->numeral;
  const int integer_digits = value == 0 ? 0 : (int)floor(log10(fabs(value))) + 1;
  int digits = CLAMP(numeral->decimals - numeral->exponent + integer_digits + 1, 3, 17);

  const bool is_bound = interpretation->statement.relation && !fb_nearly_equal(value, numeral->value);
  while (is_bound && digits < 17 && g_ascii_strtod(fb_rounded(value, digits).text, NULL) == numeral->value) digits++;
  return digits;
}

static bool report_mismatch(const fb_trial *trial, const fb_interpretation *interpretation, size_t index,
                            GError **error) {
  const fb_quantity *quantity = interpretation->quantity;
  const double value = fb_converted(interpretation->statement.conversion, quantity->values[index]);
  if (isinf(value)) return fb_error(error, "%.*s is too large for that unit", FB_TERM_TEXT(interpretation->term));

  g_autofree char *measured =
      fb_with_unit(value, count_digits_to_show(interpretation, value), interpretation->fit.text);
  g_autofree char *element = fb_element_place(quantity, index);
  g_autofree char *explanation = fb_explain_mismatch(interpretation);
  if (!interpretation->mention->numeral.is_placeholder)
    return fb_error(error, "%s says %s, but %.*s measures %s%s%s", trial->speaker, trial->wording->words,
                    FB_TERM_TEXT(interpretation->term), measured, element, explanation);

  const char *advice = trial->verdict->correction_count ? "; 'verify --fix' writes it" : explanation;
  return fb_error(error, "'%s' is a placeholder, and %.*s measures %s%s%s", trial->wording->words,
                  FB_TERM_TEXT(interpretation->term), measured, element,
                  *advice ? advice : "; no number with those digits holds");
}

// Checks the elements in [first, end). A negative `last_digit` offers no correction.
typedef struct {
  size_t first, end;
  fb_value_field field;
  double last_digit; // see fb_offer_correction
} check_request;

static bool check_elements(const fb_trial *trial, const fb_interpretation *interpretation, check_request request,
                           GError **error) {
  const double *values = interpretation->quantity->values;
  for (size_t i = request.first; i < request.end; i++) {
    if (isnan(values[i])) continue;
    if (!interpretation->mention->numeral.is_placeholder && fb_statement_holds(&interpretation->statement, values[i]))
      continue;

    const fb_values checked = {.at = values + request.first, .count = request.end - request.first};
    g_autofree char *doubt = fb_explain_mismatch(interpretation);
    if (request.last_digit >= 0 && (!*doubt || interpretation->mention->numeral.is_placeholder))
      fb_offer_correction(trial, interpretation, request.field, checked, request.last_digit);
    return report_mismatch(trial, interpretation, i, error);
  }
  return true;
}

static bool evaluate(const fb_trial *trial, const fb_term *term, fb_quantity *quantity, GError **error) {
  if (!fb_evaluate_whole(term, quantity, error)) return false;

  fb_verdict *verdict = trial->verdict;
  g_autofree char *earlier = verdict->measured;
  g_autofree char *text = fb_quantity_text(quantity);
  verdict->measured = earlier ? g_strconcat(earlier, " ± ", text, NULL) : g_steal_pointer(&text);
  if (earlier) return true;

  verdict->value = fb_shape_is_list(&quantity->shape) ? (double)NAN : quantity->values[0];
  verdict->unit = fb_unit_name(&quantity->kind.unit);
  verdict->min = verdict->max = verdict->margin = NAN;
  for (size_t i = 0; i < quantity->count; i++) {
    verdict->min = fmin(verdict->min, quantity->values[i]);
    verdict->max = fmax(verdict->max, quantity->values[i]);
  }
  return true;
}

static bool interpret_value(const fb_trial *trial, fb_interpretation *value, GError **error) {
  if (!fb_interpret(trial, value, error)) return false;

  const fb_statement *statement = &value->statement;
  const double width = statement->below + statement->above;
  const double last_digit = width > 0 ? width : fb_get_last_digit(&value->mention->numeral, false);
  trial->verdict->last_digit = last_digit / fabs(fb_statement_get_slope(statement, trial->verdict->max));
  return true;
}

// Uncertainties.

// The text's own ±, in the unit of its value. It is a difference, or a percentage of the value.
static bool apply_tolerance(const fb_trial *trial, fb_interpretation *value, GError **error) {
  const fb_mention *margin = get_mention(trial, 1);
  if (margin->numeral.is_placeholder)
    return fb_error(error, "'%s' has a placeholder for its uncertainty, but the formula has no ±",
                    trial->wording->words);

  const fb_kind kind = {.unit = value->fit.unit, .tick = value->quantity->kind.tick};
  fb_unit difference = margin->unit;
  difference.difference = true;
  fb_conversion conversion = {.scale = 1};
  double tolerance = fabs(margin->numeral.value);
  if (!margin->unit_text || fb_kind_conversion(&kind, &difference, &conversion)) tolerance /= conversion.scale;
  else if (g_str_equal(margin->unit_text, "%")) tolerance *= fabs(value->statement.number) / 100;
  else return fb_error(error, "%s mixes %s with %s", trial->wording->words, value->fit.text, margin->unit_text);

  value->statement.below = value->statement.above = tolerance;
  const double last_digit = fb_get_last_digit(&margin->numeral, false) / conversion.scale;
  const check_request request = {
      .end = value->quantity->count,
      .last_digit = value->mention->numeral.is_placeholder ? pow(10, floor(log10(last_digit) + 1e-9)) : -1};
  if (value->mention->numeral.is_placeholder && conversion.scale == 1 && margin->unit_text &&
      g_strcmp0(margin->unit_text, value->fit.text))
    return check_elements(trial, value, (check_request){.end = request.end}, error);
  return check_elements(trial, value, request, error);
}

// The place value to which both numbers are rounded, in the value's written unit: 100 in "1500 ± 200".
static double choose_shared_digit(const fb_interpretation *value, const fb_interpretation *margin, double unit_ratio) {
  const fb_numeral *centre = &value->mention->numeral;
  const fb_numeral *spread = &margin->mention->numeral;
  const bool centre_is_open = centre->is_placeholder && centre->digits_end - centre->digits_start == 1;
  const bool spread_is_open = spread->is_placeholder && spread->digits_end - spread->digits_start == 1;
  const double uncertainty = fb_statement_convert(&margin->statement, margin->quantity->values[0]) / unit_ratio;
  if (centre_is_open && spread_is_open) return uncertainty != 0 ? fb_get_uncertainty_digit(uncertainty) : 0;
  if (centre_is_open) return fb_get_last_digit(spread, true) / unit_ratio;
  if (spread_is_open) return fb_get_last_digit(centre, false);
  return fmin(fb_get_last_digit(centre, true), fb_get_last_digit(spread, true) / unit_ratio);
}

// The place value for one of the two numbers: the shared one where that is coarser, or where the number has none.
static double apply_shared_digit(fb_interpretation *interpretation, double shared_digit) {
  const fb_numeral *numeral = &interpretation->mention->numeral;
  const double last_digit = shared_digit > 0 ? pow(10, floor(log10(shared_digit) + 1e-9)) : 0;
  if (numeral->is_placeholder) return numeral->digits_end - numeral->digits_start == 1 ? last_digit : 0;
  if (last_digit <= fb_get_last_digit(numeral, false)) return 0;

  fb_set_last_digit(&interpretation->statement, last_digit);
  return last_digit;
}

static bool judge_uncertainty(const fb_trial *trial, fb_interpretation *value, GError **error) {
  const fb_quantity *quantity = value->quantity;
  g_auto(fb_quantity) spread = {0};
  if (!evaluate(trial, trial->formula->margin, &spread, error)) return false;
  if (spread.kind.bare) spread.kind = quantity->kind;
  spread.kind.unit.difference = true;

  // The direction applies to the value, and only rescales its uncertainty.
  fb_mention mention = *get_mention(trial, 1);
  mention.phrasing = (fb_phrasing){0};
  fb_interpretation margin = {.term = trial->formula->margin, .quantity = &spread, .mention = &mention};
  if (!fb_interpret(trial, &margin, error)) return false;

  const double value_scale = value->statement.conversion.scale;
  fb_conversion to_value_unit = {.scale = 1};
  fb_kind_conversion(&spread.kind, &quantity->kind.unit, &to_value_unit);
  const double unit_ratio = margin.statement.conversion.scale / to_value_unit.scale / value_scale;
  margin.statement.conversion.scale *=
      fabs(fb_statement_get_slope(&value->statement, trial->verdict->max)) / value_scale;
  trial->verdict->margin = spread.values[0];

  const double shared_digit = choose_shared_digit(value, &margin, unit_ratio);
  const check_request value_request = {.end = quantity->count, .last_digit = apply_shared_digit(value, shared_digit)};
  const check_request margin_request = {.end = spread.count,
                                        .field = FB_MARGIN_FIELD,
                                        .last_digit = apply_shared_digit(&margin, shared_digit * unit_ratio)};

  // Both are checked, so that both can be corrected.
  const bool value_holds = check_elements(trial, value, value_request, error);
  return check_elements(trial, &margin, margin_request, value_holds ? error : NULL) && value_holds;
}

// Values, ranges and bounds.

static bool quotes_settings(const fb_term *term) {
  if (!term) return true;
  if (term->operation == FB_NAMED) return term->source && term->source->referent.origin == FB_OF_SETTING;
  return quotes_settings(term->left) && quotes_settings(term->right);
}

// "Over [16] seeds" and "until it falls below [2%]" quote a setting, whereas "there are over [16]" bounds it.
static void allow_quoted_threshold(const fb_trial *trial, fb_interpretation *value) {
  const fb_phrasing *phrasing = &value->mention->phrasing;
  if (!phrasing->relation_is_outside || phrasing->follows_copula || !fb_relation_direction(phrasing->relation)) return;
  if (!quotes_settings(value->term)) return;

  const double stated = fb_statement_convert(&value->statement, trial->verdict->value);
  if (value->mention->numeral.is_placeholder || fb_nearly_equal(stated, value->statement.number))
    value->statement.relation = FB_SAYS_ABOUT;
}

// An end of a range is the list's minimum or maximum.
static check_request select_elements(const fb_trial *trial, const fb_interpretation *value) {
  const fb_quantity *quantity = value->quantity;
  if (value->statement.relation || !value->mention->range_side) return (check_request){.end = quantity->count};

  const bool is_max = value->mention->range_side * fb_statement_get_slope(&value->statement, trial->verdict->max) > 0;
  size_t index = 0;
  while (quantity->values[index] != (is_max ? trial->verdict->max : trial->verdict->min)) index++;
  return (check_request){.first = index, .end = index + 1, .field = is_max ? FB_MAX_FIELD : FB_MIN_FIELD};
}

static bool check_form(const fb_trial *trial, const fb_quantity *quantity, bool has_margin, GError **error) {
  const GArray *mentions = trial->wording->mentions;
  const char *words = trial->wording->words;
  FB_EACH_IN(mention, fb_mention, mentions)
    if (mention->flaw) return fb_error(error, "%s", mention->flaw);

  FB_EACH_IN(mention, fb_mention, mentions) {
    const fb_phrasing *phrasing = &mention->phrasing;
    const bool is_range = mention->range_side && mentions->len == 2 && fb_shape_is_list(&quantity->shape);
    if (mentions->len > 1 && !has_margin && !is_range && !phrasing->relation)
      return fb_error(error, "'%s' holds several numbers; give each its own claim", words);
    if (has_margin && phrasing->relation) return fb_error(error, "'%s' is both a bound and a ±; keep one", words);
  }
  return has_margin || !trial->formula->margin || fb_error(error, "the formula has a ±, but '%s' has none", words);
}

bool fb_judge_number(const fb_trial *trial, GError **error) {
  const GArray *mentions = trial->wording->mentions;
  const fb_formula *formula = trial->formula;
  if (trial->claim->struck)
    return fb_error(error, "a retraction must be a comparison, but %s is a number", formula->text);
  if (!mentions->len)
    return fb_error(error, "'%s' holds no number to check against %s", trial->wording->words, formula->text);

  const bool has_margin = mentions->len == 2 && get_mention(trial, 1)->is_margin;
  g_auto(fb_quantity) quantity = {0};
  if (!evaluate(trial, formula->value, &quantity, error) || !check_form(trial, &quantity, has_margin, error))
    return false;

  bool holds = true;
  FB_EACH_IN(mention, fb_mention, mentions) {
    fb_interpretation value = {.term = formula->value, .quantity = &quantity, .mention = mention};
    if (!interpret_value(trial, &value, holds ? error : NULL)) {
      fb_verdict_drop_corrections(trial->verdict);
      return false;
    }
    if (has_margin)
      return formula->margin ? judge_uncertainty(trial, &value, error) : apply_tolerance(trial, &value, error);

    allow_quoted_threshold(trial, &value);
    holds = check_elements(trial, &value, select_elements(trial, &value), holds ? error : NULL) && holds;
  }
  return holds;
}
