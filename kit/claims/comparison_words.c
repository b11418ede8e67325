#include "kit/claims/comparison_words.h"

#include "kit/claims/direction.h"
#include "kit/claims/pattern.h"
#include "kit/claims/stated.h"

FB_PATTERN(vague_number, G_REGEX_CASELESS,
           "\\b(?:(?:tens|dozens?|hundreds?|thousands?|[mb]illions?)(?:fold)?|orders? of magnitude)\\b")

FB_PATTERN(final_denial, G_REGEX_CASELESS, "(?:\\b(?:not|never|no longer)|n['’]t) $")
FB_PATTERN(sameness, G_REGEX_CASELESS,
           "^(?:(?:the|its|their) (?:\\w+ ){1,3}?)?"
           "(?:(?:it|they|is|are|was|were|stays?|remains?) )*"
           "(?:unchanged|identical|equal|the same|no (?:different|difference|change)"
           "|(?:do|does|did)(?: not|n['’]t) (?:change|differ))"
           "(?:$| (?:as|to|from) )")

// Relations.

static fb_relation get_relation(fb_operation operation) {
  switch (operation) {
  case FB_LESS: return FB_SAYS_UNDER;
  case FB_AT_MOST: return FB_SAYS_AT_MOST;
  case FB_GREATER: return FB_SAYS_OVER;
  case FB_AT_LEAST: return FB_SAYS_AT_LEAST;
  case FB_EQUAL: return FB_SAYS_EXACTLY;
  default: return FB_SAYS_NOT;
  }
}

static bool is_strict(fb_relation relation) { return relation == FB_SAYS_UNDER || relation == FB_SAYS_OVER; }

// Whether the formula's relation implies the text's. In a retraction they must be the same. `has_tie` says that the two
// sides are equal somewhere, which is the only case in which "under" and <= differ.
static bool relations_agree(fb_relation text, fb_relation formula, bool is_retracted, bool has_tie) {
  if (text == FB_SAYS_ABOUT || text == FB_SAYS_EXACTLY) return formula == FB_SAYS_EXACTLY;
  if (text == FB_SAYS_NOT) return formula == FB_SAYS_NOT || is_strict(formula);
  if (!fb_relation_direction(text)) return false;
  if (formula == FB_SAYS_EXACTLY) return !is_strict(text) && !is_retracted;
  if (fb_relation_direction(text) != fb_relation_direction(formula)) return false;

  return !has_tie || is_strict(text) == is_strict(formula) || is_strict(text) == is_retracted;
}

// Thresholds.

typedef struct {
  const fb_trial *trial;
  fb_stated stated;
  bool lists_alternatives; // the text joins all the comparisons with "or", so no one of them need hold
} checker;

typedef enum { NO_MATCH, CONTRADICTS, MATCHES } match_result;

static bool are_same_number(double first, double second, double shift) {
  return fabs(first - second) <= 1e-12 * (fabs(first) + fabs(shift));
}

// A ratio is stated as a factor or with no direction, and a relative change as a percentage with one.
static bool fits_form(const fb_mention *mention, const fb_threshold *threshold) {
  const bool is_change =
      !mention->phrasing.is_factor && fb_direction_is_checked(mention, &threshold->subject, &threshold->measured);
  if (threshold->form == FB_CHANGE_THRESHOLD) return is_change;
  return threshold->form != FB_RATIO_THRESHOLD || !is_change;
}

static bool holds_for_all(const fb_interpretation *interpretation) {
  fb_statement exact = interpretation->statement;
  exact.below = exact.above = 0;
  for (size_t i = 0; i < interpretation->quantity->count; i++) {
    const double value = interpretation->quantity->values[i];
    if (!isnan(value) && !fb_statement_holds(&exact, value)) return false;
  }
  return true;
}

static match_result match_threshold(const checker *self, const fb_mention *mention, const fb_threshold *threshold,
                                    GError **error) {
  fb_interpretation interpretation = {.mention = mention,
                                      .term = &threshold->subject,
                                      .quantity = &threshold->measured,
                                      .is_relative_change = threshold->form == FB_CHANGE_THRESHOLD};
  if (!fits_form(mention, threshold) || !fb_interpret(self->trial, &interpretation, error)) return NO_MATCH;

  const fb_statement *statement = &interpretation.statement;
  const double value = fb_statement_convert(statement, threshold->value);
  fb_relation formula = get_relation(threshold->operation);
  if (fb_statement_get_slope(statement, threshold->value) < 0) formula = fb_mirror_relation(formula);

  // "At least one" is "more than none".
  const bool is_existence = mention->numeral.spelt && statement->number == 1 && value == 0 &&
                            statement->relation == FB_SAYS_AT_LEAST && formula == FB_SAYS_OVER;
  if (!is_existence && !are_same_number(value, statement->number, statement->conversion.shift)) return NO_MATCH;

  bool has_tie = false;
  for (size_t i = 0; i < threshold->measured.count; i++)
    has_tie |= fb_nearly_equal(threshold->measured.values[i], threshold->value);

  const bool is_retracted = self->trial->claim->struck;
  if (!relations_agree(statement->relation, formula, is_retracted, has_tie && !is_existence)) return CONTRADICTS;
  return is_retracted || self->lists_alternatives || holds_for_all(&interpretation) ? MATCHES : CONTRADICTS;
}

// The ends of a range are bounds, and an uncertainty is a distance.
static fb_mention with_implied_relation(const fb_mention *mention) {
  fb_mention result = *mention;
  if (mention->phrasing.relation) return result;

  if (mention->is_margin) result.phrasing.relation = FB_SAYS_WITHIN;
  if (mention->range_side) result.phrasing.relation = mention->range_side < 0 ? FB_SAYS_AT_LEAST : FB_SAYS_AT_MOST;
  return result;
}

// `error` is that of the first threshold against which the number could not be interpreted.
static match_result match_any_threshold(const checker *self, const fb_mention *written, GError **error) {
  const fb_mention mention = with_implied_relation(written);
  match_result best = NO_MATCH;
  FB_EACH_IN(threshold, fb_threshold, self->stated.thresholds) {
    const match_result result = match_threshold(self, &mention, threshold, *error ? NULL : error);
    best = MAX(best, result);
  }
  return best;
}

// Other numbers.

// "Over 24 seeds", "up to a length of 4 m" and the 0.5 of "within 0.02 of 0.5".
static bool can_describe(const fb_mention *mention, fb_constant_role role, bool has_margin) {
  const fb_phrasing *phrasing = &mention->phrasing;
  const fb_relation relation = phrasing->relation;
  const int direction = fb_relation_direction(relation);
  if (phrasing->is_factor || (phrasing->direction && !phrasing->direction_is_outside)) return false;
  if (!relation && role == FB_IN_EXPRESSION) return phrasing->is_condition || has_margin;
  if (!relation) return phrasing->is_condition || mention->precedes_words || mention->range_side;

  if (role == FB_RANGE_COUNT) return relation == FB_SAYS_OVER || (mention->range_side && direction);
  if (role == FB_RANGE_MIN) return direction > 0 && !is_strict(relation);
  if (role == FB_RANGE_MAX) return direction < 0 && !is_strict(relation);
  return role == FB_IN_BRACKETS && (relation == FB_SAYS_UP_TO || relation == FB_SAYS_EXACTLY);
}

static match_result match_any_constant(const checker *self, const fb_mention *mention, bool *describes_runs) {
  const GArray *mentions = self->trial->wording->mentions;
  const bool has_margin = mention < &g_array_index(mentions, fb_mention, mentions->len - 1) && mention[1].is_margin;
  match_result best = NO_MATCH;

  FB_EACH_IN(constant, fb_constant, self->stated.constants) {
    const fb_unit_fit fit = fb_find_unit_fit(&constant->kind, mention);
    const bool is_zero = fit.status == FB_UNIT_IS_MISSING && constant->value == 0;
    const double value = fb_converted(fit.conversion, constant->value);
    if ((fit.status && !is_zero) || !are_same_number(value, mention->numeral.value, fit.conversion.shift)) continue;

    const bool can_state = can_describe(mention, constant->role, has_margin);
    const match_result result = can_state ? MATCHES : CONTRADICTS;
    best = MAX(best, result);
    *describes_runs |= can_state && constant->role != FB_IN_EXPRESSION;
  }
  return best;
}

// The text.

static bool refuse_number(const fb_trial *trial, const fb_mention *mention, bool is_in_formula, GError **error) {
  const fb_numeral *numeral = &mention->numeral;
  const fb_phrasing *phrasing = &mention->phrasing;
  const char *formula = trial->formula->text;
  const char *word = mention->unit_text ? mention->unit_text : phrasing->noun;
  g_autofree char *number = g_strdup_printf(
      "%.*s%s%s%s%s%s", (int)(numeral->end - numeral->start), trial->notebook->plain->str + numeral->start,
      word ? " " : "", word ? word : "", phrasing->is_factor && !numeral->spelt ? " times" : "",
      phrasing->direction ? " " : "", phrasing->direction ? phrasing->direction_word : "");

  if (!is_in_formula)
    return fb_error(error,
                    "%s says %s, which is not one of the numbers in %s; put it in the comparison, or make the formula "
                    "the value that it states",
                    trial->speaker, number, formula);
  if (!phrasing->relation && !mention->range_side)
    return fb_error(error,
                    "%s says %s with no relation, but %s is a bound; write 'under', 'over', 'at most' or 'at least' "
                    "just before the number, or make the formula the value itself",
                    trial->speaker, number, formula);
  return fb_error(error, "%s says %s %s, which is not what %s says of that number", trial->speaker,
                  fb_relation_words(with_implied_relation(mention).phrasing.relation), number, formula);
}

// `is_assertion` is set unless the number only describes the runs.
static bool check_number(const checker *self, const fb_mention *mention, bool *is_assertion, GError **error) {
  const fb_trial *trial = self->trial;
  if (mention->flaw) return fb_error(error, "%s", mention->flaw);
  if (mention->numeral.is_placeholder)
    return fb_error(error, "'%s' has a placeholder, but %s is a comparison; write its number", trial->wording->words,
                    trial->formula->text);

  g_autoptr(GError) interpretation_error = NULL;
  bool describes_runs = false;
  const match_result as_threshold = match_any_threshold(self, mention, &interpretation_error);
  const match_result as_constant = as_threshold ? NO_MATCH : match_any_constant(self, mention, &describes_runs);
  *is_assertion |= !describes_runs;
  if (as_threshold == MATCHES || as_constant == MATCHES) return true;
  if (!fb_check_phrasing(trial, mention, error)) return false;
  if (as_threshold || !interpretation_error)
    return refuse_number(trial, mention, as_threshold || (as_constant && !mention->phrasing.direction), error);

  g_propagate_error(error, g_steal_pointer(&interpretation_error));
  return false;
}

// The link's text, with a denial that stands just before it. The caller frees it.
static char *get_text_with_denial(const fb_trial *trial) {
  const char *plain = trial->notebook->plain->str;
  const char *end = plain + trial->claim->start;
  const char *start = end;
  while (start[-1] != '\n' && (end - start < (ptrdiff_t)sizeof " no longer " || (*start & 0xc0) == 0x80)) start--;

  g_autofree char *before = g_strndup(start, (size_t)(end - start));
  return g_strconcat(g_regex_match(final_denial(), before, 0, NULL) ? "not " : "", trial->wording->seen, NULL);
}

// Whether the term is abs(), or a multiple or a summary of one.
static bool is_distance(const fb_term *term) {
  if (term->operation == FB_CALL && term->function && g_str_equal(term->function->name, "abs")) return true;
  if (term->operation == FB_PRODUCT && term->left->constant) return is_distance(term->right);

  const bool has_operand = term->operation == FB_CALL || term->operation == FB_PRODUCT || term->operation == FB_RATIO;
  return has_operand && term->left && is_distance(term->left);
}

// `abs(a - b) < 0.01`, but not `abs(a) < abs(b)`.
static bool is_tolerance(const fb_term *comparison, bool is_negated) {
  const int direction = fb_relation_direction(get_relation(comparison->operation)) * (is_negated ? -1 : 1);
  const fb_term *smaller = direction < 0 ? comparison->left : comparison->right;
  const fb_term *larger = direction < 0 ? comparison->right : comparison->left;
  return direction && is_distance(smaller) && !(larger->operation == FB_CALL && is_distance(larger));
}

// Whether the formula implies an equality or a tolerance.
static bool implies_sameness(const fb_term *term, bool is_negated) {
  if (term->operation == FB_NOT) return implies_sameness(term->left, !is_negated);
  if (fb_is_comparison(term))
    return term->operation == (is_negated ? FB_UNEQUAL : FB_EQUAL) || is_tolerance(term, is_negated);
  if (term->operation != FB_AND && term->operation != FB_OR) return false;

  const bool left = implies_sameness(term->left, is_negated);
  const bool right = implies_sameness(term->right, is_negated);
  return (term->operation == FB_AND) != is_negated ? left || right : left && right;
}

// With no number to go by, the words are read in the formula's order, but with what is measured before a constant.
static bool check_order(const fb_trial *trial, GError **error) {
  const fb_term *comparison = trial->formula->value;
  g_autofree char *text = get_text_with_denial(trial);
  fb_relation relation = fb_find_sole_relation(text);
  if (!relation && g_regex_match(sameness(), text, 0, NULL) && !implies_sameness(comparison, false))
    return fb_error(error, "%s says '%s', but %s does not say 'equal'; write a == b, or abs(a - b) < tolerance",
                    trial->speaker, trial->wording->words, trial->formula->text);

  bool is_negated = false;
  for (; comparison->operation == FB_NOT; comparison = comparison->left) is_negated = !is_negated;
  if (!relation || !fb_is_comparison(comparison)) return true;

  fb_operation operation = is_negated ? fb_negated(comparison->operation) : comparison->operation;
  if (comparison->left->constant && !comparison->right->constant) operation = fb_mirrored(operation);

  fb_term equality = *comparison;
  equality.operation = FB_EQUAL;
  g_auto(fb_quantity) ties = {0};
  bool has_tie = !fb_evaluate(&equality, &ties, NULL);
  for (size_t i = 0; !has_tie && i < ties.count; i++) has_tie = ties.values[i] == 1;

  if (relations_agree(relation, get_relation(operation), trial->claim->struck, has_tie)) return true;
  return fb_error(error, "%s says '%s', but %s does not say '%s'; write the formula in the order of the words",
                  trial->speaker, trial->wording->words, trial->formula->text, fb_relation_words(relation));
}

// A count in a sentence is no figure of speech if the formula fixes one: "four beads remain", for `beads == 5`.
static bool is_quantity(const fb_trial *trial, const fb_mention *mention) {
  const fb_term *top = trial->formula->value;
  const bool fixes_count = top->operation == FB_EQUAL && top->right->operation == FB_LITERAL && top->right->number > 1;
  if (mention->numeral.is_placeholder)
    return mention->unit_text || mention->phrasing.relation || !mention->phrasing.unparsed;
  return !mention->is_incidental || (fixes_count && mention->numeral.value > 1);
}

bool fb_check_comparison_words(const fb_trial *trial, GError **error) {
  const GArray *mentions = trial->wording->mentions;
  if (!mentions->len && g_regex_match(vague_number(), trial->wording->seen, 0, NULL))
    return fb_error(error, "'%s' states a size with no number to check; write one, as in 'more than 100 times'",
                    trial->wording->words);
  if (!mentions->len) return check_order(trial, error);

  g_auto(fb_stated) stated = fb_find_stated(trial->formula->value);
  size_t alternative_count = 1;
  FB_EACH_IN(mention, fb_mention, mentions) alternative_count += mention->phrasing.is_alternative;
  const checker self = {.trial = trial,
                        .stated = stated,
                        .lists_alternatives = alternative_count > 1 && alternative_count >= stated.comparison_count};

  bool is_assertion = false;
  FB_EACH_IN(mention, fb_mention, mentions)
    if (is_quantity(trial, mention) && !check_number(&self, mention, &is_assertion, error)) return false;
  if (!is_assertion) return check_order(trial, error);

  // Once the text states a threshold, all of it must have been parsed.
  FB_EACH_IN(mention, fb_mention, mentions)
    if (!fb_check_phrasing(trial, mention, error)) return false;
  return true;
}
