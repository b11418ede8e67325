#include "kit/claims/correction.h"

#include "kit/claims/direction.h"
#include "kit/units/siunitx.h"
#include "kit/units/typeset.h"

enum { DEFAULT_SIGNIFICANT_DIGITS = 3, MIN_FIXED_EXPONENT = -4, MAX_FIXED_EXPONENT = 5 };

typedef enum { UNICODE, TEX_MATHS, ASCII } notation;

static notation get_notation(const fb_trial *trial, size_t position) {
  const fb_notebook *notebook = trial->notebook;
  if (fb_is_siunitx_number(notebook->plain->str, position)) return ASCII;

  const size_t start = notebook->manuscript ? trial->claim->offset : 0;
  bool in_maths = trial->claim->in_maths;
  for (size_t at = fb_notebook_offset(notebook, position); at > start && notebook->text[at - 1] != '['; at--)
    if (notebook->text[at - 1] == '$') in_maths = !in_maths;
  if (in_maths) return TEX_MATHS;
  return notebook->manuscript ? ASCII : UNICODE;
}

static int get_exponent(double value) { return value == 0 ? 0 : (int)floor(log10(fabs(value)) + 1e-12); }

double fb_get_uncertainty_digit(double uncertainty) {
  const double first_digit = pow(10, get_exponent(uncertainty));
  return fabs(uncertainty) < 1.95 * first_digit ? first_digit / 10 : first_digit;
}

static void append_power(GString *text, int exponent, notation style) {
  if (style != UNICODE) {
    g_string_append_printf(text, style == ASCII ? "e%d" : "\\times10^{%d}", exponent);
    return;
  }

  g_autofree char *digits = g_strdup_printf("%d", exponent);
  g_string_append(text, "×10");
  for (const char *digit = digits; *digit; digit++)
    g_string_append(text, *digit == '-' ? "⁻" : fb_raised_text(*digit - '0'));
}

// A lone "?" has three significant digits, unless it is a count.
static double choose_last_digit(const fb_mention *mention, double value) {
  const fb_numeral *numeral = &mention->numeral;
  if (!numeral->is_placeholder || numeral->digits_end - numeral->digits_start > 1) {
    const double last_digit = fb_get_last_digit(numeral, mention->phrasing.is_hedged);
    return last_digit <= fabs(value) ? last_digit : fb_get_last_digit(numeral, false);
  }

  const bool is_count = !mention->unit_text && !numeral->exponent && value == round(value) && fabs(value) < 1e15;
  if (is_count || value == 0) return 1;

  const int exponent = get_exponent(value);
  const int digit_count = mention->phrasing.is_hedged ? DEFAULT_SIGNIFICANT_DIGITS - 1 : DEFAULT_SIGNIFICANT_DIGITS;
  const double last_digit = pow(10, exponent - digit_count + 1);
  return exponent > MAX_FIXED_EXPONENT || numeral->exponent || mention->phrasing.is_hedged ? last_digit
                                                                                           : fmin(last_digit, 1);
}

// A bound is rounded outwards, so that it holds.
static double round_for_relation(const fb_mention *mention, fb_relation relation, double value, double last_digit) {
  const double steps = value / last_digit;
  const bool is_exact = fb_nearly_equal(steps, round(steps));
  switch (relation) {
  case FB_SAYS_UNDER: return (is_exact ? round(steps) + 1 : ceil(steps)) * last_digit;
  case FB_SAYS_OVER: return (is_exact ? round(steps) - 1 : floor(steps)) * last_digit;
  case FB_SAYS_AT_MOST:
  case FB_SAYS_UP_TO:
  case FB_SAYS_WITHIN: return is_exact ? value : ceil(steps) * last_digit;
  case FB_SAYS_AT_LEAST: return is_exact ? value : floor(steps) * last_digit;
  default:
    return last_digit > fb_get_last_digit(&mention->numeral, false) && round(steps) != 0 ? round(steps) * last_digit
                                                                                         : value;
  }
}

static char *format_number(const fb_trial *trial, const fb_mention *mention, double value, double last_digit) {
  const notation style = get_notation(trial, mention->numeral.digits_start);
  fb_numeral numeral = mention->numeral;
  bool adds_power = false;
  if (numeral.is_placeholder && numeral.digits_end - numeral.digits_start == 1) {
    const int exponent = get_exponent(value);
    const bool is_extreme = exponent < MIN_FIXED_EXPONENT || (exponent > MAX_FIXED_EXPONENT && last_digit > 1);
    adds_power = is_extreme && !numeral.exponent && numeral.after == numeral.end && numeral.power_start == numeral.end;
    if (adds_power) numeral.exponent = exponent;
    else if (numeral.concise) numeral.exponent = MIN(get_exponent(last_digit), 0);
    numeral.decimals = CLAMP(numeral.exponent - get_exponent(last_digit), 0, FB_MOST_DECIMALS);
  }

  g_autofree char *digits = fb_numeral_rewrite(trial->notebook->plain->str, &numeral, value);
  if (!digits) return NULL;

  GString *text = g_string_new(digits);
  if (adds_power) append_power(text, numeral.exponent, style);
  if (style != UNICODE) g_string_replace(text, "−", "-", 0); // LaTeX cannot set the true minus sign
  return g_string_free(text, FALSE);
}

// The elements that decide the text, in the text's terms: both ends of a list, or the one that a bound must clear.
static bool find_extremes(const fb_statement *statement, fb_values values, double *min, double *max) {
  *min = INFINITY;
  *max = -INFINITY;
  for (size_t i = 0; i < values.count; i++) {
    if (isnan(values.at[i])) continue;

    const double value = fb_statement_convert(statement, values.at[i]);
    if (!isfinite(value) || value < statement->min) return false;
    *min = fmin(*min, statement->relation == FB_SAYS_WITHIN ? fabs(value) : value);
    *max = fmax(*max, statement->relation == FB_SAYS_WITHIN ? fabs(value) : value);
  }

  if (fb_relation_direction(statement->relation) < 0) *min = *max;
  if (fb_relation_direction(statement->relation) > 0) *max = *min;
  return *min <= *max;
}

void fb_offer_correction(const fb_trial *trial, const fb_interpretation *interpretation, fb_value_field field,
                         fb_values values, double last_digit) {
  const fb_mention *mention = interpretation->mention;
  const fb_statement *statement = &interpretation->statement;
  const fb_relation relation = statement->relation;
  const bool is_placeholder = mention->numeral.is_placeholder;
  fb_verdict *verdict = trial->verdict;
  double min, max;
  if (relation && !(is_placeholder && fb_relation_direction(relation))) return;
  if (trial->claim->is_label || verdict->correction_count == FB_COUNT(verdict->corrections)) return;
  if (!find_extremes(statement, values, &min, &max)) return;

  if (last_digit == 0) last_digit = choose_last_digit(mention, fmax(fabs(min), fabs(max)));
  g_autofree char *text =
      format_number(trial, mention, round_for_relation(mention, relation, min, last_digit), last_digit);
  g_autofree char *other =
      format_number(trial, mention, round_for_relation(mention, relation, max, last_digit), last_digit);
  if (!text || g_strcmp0(text, other) != 0) return;

  verdict->corrections[verdict->correction_count] = (fb_correction){.start = mention->numeral.start,
                                                                    .end = mention->numeral.end,
                                                                    .text = g_steal_pointer(&text),
                                                                    .is_placeholder = is_placeholder,
                                                                    .changes_sign = statement->number * max < 0,
                                                                    .is_ratio = fb_is_ratio(interpretation),
                                                                    .statement = *statement,
                                                                    .field = field};
  verdict->correction_count++;
}
