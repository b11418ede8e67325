#include "kit/claims/direction.h"

#include "kit/claims/pattern.h"
#include "kit/claims/vocabulary.h"
#include "kit/formula/source.h"

// An allowlist. `fold_change` is a ratio.
FB_PATTERN(change_name, G_REGEX_CASELESS,
           "^(?!.*(?<![a-z])(?:fold|ratio|factor)(?![a-z])).*(?<![a-z])"
           "(?:change|increase|rise|growth|excess|difference|diff|delta)(?![a-z])")

static bool calls(const fb_term *term, const char *name) {
  return term->operation == FB_CALL && term->function && g_str_equal(term->function->name, name);
}

static bool is_positive_literal(const fb_term *term) { return term->operation == FB_LITERAL && term->number > 0; }

// Looks through what keeps a sign: `100 * mean(x)` has that of x.
static const fb_term *get_signed_core(const fb_term *term) {
  const bool scales = term->operation == FB_PRODUCT || term->operation == FB_RATIO;
  if (scales && is_positive_literal(term->right)) return get_signed_core(term->left);
  if (term->operation == FB_PRODUCT && is_positive_literal(term->left)) return get_signed_core(term->right);

  const bool selects = calls(term, "mean") || calls(term, "median") || calls(term, "min") || calls(term, "max");
  return selects && !term->right ? get_signed_core(term->left) : term;
}

static bool have_same_text(const fb_term *first, const fb_term *second) {
  return first->length == second->length && strncmp(first->text, second->text, (size_t)first->length) == 0;
}

// `1 - new / old` and `(old - new) / old` are positive for a decrease.
static bool is_relative_decrease(const fb_term *core) {
  if (core->operation == FB_DIFFERENCE) return core->left->operation == FB_LITERAL && core->left->number == 1;
  if (core->operation != FB_RATIO) return false;

  const fb_term *numerator = get_signed_core(core->left);
  return numerator->operation == FB_DIFFERENCE && have_same_text(numerator->left, core->right);
}

static bool is_variable_quotient(const fb_term *core) {
  return core->operation == FB_RATIO && !core->left->constant && !core->right->constant;
}

bool fb_is_ratio(const fb_interpretation *interpretation) {
  return interpretation->mention->phrasing.is_factor ||
         (!interpretation->quantity->kind.unit.count && is_variable_quotient(get_signed_core(interpretation->term)));
}

// `new / old - 1`, `1 - new / old` and `(new - old) / old`
static bool is_relative_change(const fb_term *core) {
  if (is_variable_quotient(core)) {
    const fb_term *numerator = get_signed_core(core->left);
    return numerator->operation == FB_DIFFERENCE &&
           (have_same_text(numerator->left, core->right) || have_same_text(numerator->right, core->right));
  }
  if (core->operation != FB_DIFFERENCE) return false;

  const fb_term *constant = core->left->constant ? core->left : core->right;
  const fb_term *other = core->left->constant ? core->right : core->left;
  return constant->operation == FB_LITERAL && constant->number == 1 && is_variable_quotient(other);
}

// Whether the term's form or name shows that zero means no change.
static bool is_change_term(const fb_term *term) {
  const fb_term *core = get_signed_core(term);
  if (core->operation == FB_NAMED) return g_regex_match(change_name(), core->name, 0, NULL);
  if (core->operation == FB_RATIO || calls(core, "abs")) return is_change_term(core->left);
  return core->operation == FB_DIFFERENCE || core->operation == FB_NEGATE;
}

// A ratio is never negative, so a negative value is a change whatever its name.
static bool could_be_ratio(const fb_interpretation *interpretation) {
  const fb_quantity *quantity = interpretation->quantity;
  for (size_t i = 0; i < quantity->count; i++)
    if (quantity->values[i] < 0) return false;
  return !interpretation->term->constant && !is_change_term(interpretation->term);
}

// The same number means three things: 72% of the control is 28% lower, and from 50% to 36% is 14 points lower.
static bool check_percentage_form(const fb_trial *trial, const fb_interpretation *interpretation, bool has_direction,
                                  GError **error) {
  const fb_term *core = get_signed_core(interpretation->term);
  const char *words = trial->wording->words;
  const char *unit = interpretation->fit.text;
  if (strstr(unit, "percentage point") || g_str_equal(unit, "pp"))
    return !(interpretation->is_relative_change || is_relative_change(core)) ||
           fb_error(error,
                    "'%s' is in percentage points, but %.*s is a relative change; write %%, or subtract the two values",
                    words, FB_TERM_TEXT(interpretation->term));

  double scale;
  const bool is_percentage = fb_unit_counts(&interpretation->fit.unit, &scale) && scale == 100;
  const bool is_fraction = interpretation->mention->numeral.is_fraction && !interpretation->fit.unit.count;
  if (!has_direction || !(is_percentage || is_fraction) || interpretation->is_relative_change) return true;

  if (is_variable_quotient(core) && get_signed_core(core->left)->operation != FB_DIFFERENCE &&
      core->left->operation != FB_NEGATE)
    return fb_error(
        error,
        "'%s' with '%s' is a change, but %.*s is a ratio; write the formula as new / old - 1, or the text as "
        "a percentage 'of' the other value",
        words, interpretation->mention->phrasing.direction_word, FB_TERM_TEXT(interpretation->term));
  if (could_be_ratio(interpretation))
    return fb_error(error,
                    "'%s' with '%s' is a change, but %.*s may be a ratio or a share; subtract 1 from a ratio, put "
                    "'change' in the name of a change, negate a decrease, or write a share as a percentage 'of' "
                    "something",
                    words, interpretation->mention->phrasing.direction_word, FB_TERM_TEXT(interpretation->term));

  const bool is_subtraction = core->operation == FB_DIFFERENCE && get_signed_core(core->left)->operation == FB_NAMED &&
                              get_signed_core(core->right)->operation == FB_NAMED;
  return !is_subtraction ||
         fb_error(error,
                  "'%s' with '%s' is a relative change, but %.*s is a difference; write 'percentage points', or the "
                  "formula as new / old - 1",
                  words, interpretation->mention->phrasing.direction_word, FB_TERM_TEXT(interpretation->term));
}

// 1 if the term compares speeds or rates, -1 if it compares times, and 0 if that cannot be told.
static int get_speed_sign(const fb_term *term) {
  g_auto(fb_quantity) quantity = {0};
  if (!term || !fb_evaluate(term, &quantity, NULL)) return 0;

  const fb_unit *unit = &quantity.kind.unit;
  const double time_power = fb_unit_power_of(unit, "second");
  if (unit->count) return time_power == -1 ? 1 : -(time_power == 1 && fb_unit_power_of(unit, "meter") == 0);

  const fb_term *core = get_signed_core(term);
  if (core->operation != FB_RATIO && core->operation != FB_DIFFERENCE) return 0;
  if (core->operation == FB_RATIO && core->left->constant) return 0;
  return get_speed_sign(core->left->constant ? core->right : core->left);
}

// 1 for upward, -1 for downward, and 0 if the word cannot be read against this term.
static int get_direction_sign(fb_change_direction direction, const fb_term *term) {
  switch (direction) {
  case FB_UPWARD: return 1;
  case FB_DOWNWARD: return -1;
  case FB_FASTER: return get_speed_sign(term);
  case FB_SLOWER: return -get_speed_sign(term);
  default: return 0;
  }
}

static bool is_parenthetical(const fb_phrasing *phrasing) {
  return phrasing->direction && g_str_has_suffix(phrasing->direction_word, FB_PARENTHESIS_SUFFIX);
}

// "[2 m] below the surface" and "higher ([12%])" may state a position or a level.
static bool could_state_level(const fb_phrasing *phrasing) {
  const char *word = phrasing->direction_word;
  return phrasing->direction_is_outside && (is_parenthetical(phrasing) || g_ascii_strcasecmp(word, "above") == 0 ||
                                            g_ascii_strcasecmp(word, "below") == 0);
}

bool fb_direction_is_checked(const fb_mention *mention, const fb_term *term, const fb_quantity *quantity) {
  const fb_phrasing *phrasing = &mention->phrasing;
  if (!phrasing->direction_is_outside) return phrasing->direction;
  if (!get_direction_sign(phrasing->direction, term)) return false;
  if (phrasing->is_factor || is_change_term(term)) return true;
  if (is_parenthetical(phrasing)) return false;

  double scale;
  const fb_unit_fit fit = fb_find_unit_fit(&quantity->kind, mention);
  const bool is_percentage = fb_unit_counts(&fit.unit, &scale) && scale > 1;
  if (is_percentage || (mention->numeral.is_fraction && !fit.unit.count)) return true;

  // A setting is a size, as in "falls [2 m]".
  const bool is_setting = term->operation == FB_NAMED && term->source && term->source->referent.origin == FB_OF_SETTING;
  return !is_setting && !could_state_level(phrasing);
}

static void apply_factor(const fb_mention *mention, const fb_term *core, int sign, fb_statement *statement) {
  // The formula may be the number of orders itself.
  const bool is_logarithm = calls(calls(core, "abs") ? core->left : core, "log10");
  statement->takes_log = mention->phrasing.counts_orders && !is_logarithm;
  if (statement->relation == FB_SAYS_WITHIN && !is_logarithm) statement->transform = FB_EITHER_WAY;
  if (sign < 0) statement->transform = is_logarithm ? FB_NEGATED : FB_INVERTED;
}

bool fb_apply_direction(const fb_trial *trial, fb_interpretation *interpretation, GError **error) {
  const fb_mention *mention = interpretation->mention;
  const fb_phrasing *phrasing = &mention->phrasing;
  const fb_term *core = get_signed_core(interpretation->term);
  fb_statement *statement = &interpretation->statement;
  const bool is_checked = fb_direction_is_checked(mention, interpretation->term, interpretation->quantity);
  const int sign = is_checked ? get_direction_sign(phrasing->direction, interpretation->term) : 0;
  const char *words = trial->wording->words;

  if (is_checked && !sign)
    return fb_error(error,
                    "cannot tell whether '%s' in '%s' means that %.*s is higher or lower; write one of those, or move "
                    "it out of the link",
                    phrasing->direction_word, words, FB_TERM_TEXT(interpretation->term));
  if (is_checked && calls(core, "abs") && !phrasing->counts_orders)
    return fb_error(error,
                    "'%s' has the direction '%s', which %.*s does not measure; remove abs(), or write 'differs by'",
                    words, phrasing->direction_word, FB_TERM_TEXT(interpretation->term));
  if (!check_percentage_form(trial, interpretation, is_checked && !phrasing->is_factor, error)) return false;

  // In "lower ([−12%])" the sign repeats the word.
  const bool repeats_sign = is_parenthetical(phrasing) && sign < 0 && statement->number < 0;
  if ((repeats_sign && !is_relative_decrease(core)) || (!is_checked && could_state_level(phrasing))) return true;

  if (phrasing->is_factor) apply_factor(mention, core, sign, statement);
  else if (sign && (sign < 0) != is_relative_decrease(core)) statement->transform = FB_NEGATED;

  const double no_change = phrasing->is_factor && !phrasing->counts_orders ? 1 : 0;
  const double min = no_change * interpretation->fit.conversion.scale;
  if (!phrasing->direction) return true;
  if (!mention->numeral.is_placeholder && statement->number < min)
    return fb_error(error, "'%s' with '%s' reverses its own direction; write a number above %g, with the opposite word",
                    words, phrasing->direction_word, no_change);

  // "No more than 10% lower" is true of something higher.
  const bool is_upper_bound = fb_relation_direction(statement->relation) < 0;
  if (!is_upper_bound || (statement->relation != FB_SAYS_AT_MOST && !phrasing->direction_is_outside))
    statement->min = min;
  return true;
}
