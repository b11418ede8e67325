// Parses the words before a number, from right to left.
#include "kit/claims/phrasing.h"
#include "kit/claims/vocabulary.h"
#include "kit/core/compiler.h"

#define CLAUSE_ENDS ",|;|:|.|!|?|(|—|and|but|yet|while|so|because|that|which|whereas|although|though"
#define FACTOR_OF "a factor of|factors of|factor of|a factor"

static bool is_empty(fb_cursor cursor) { return cursor.first == cursor.end; }

static bool ends_in_link(fb_cursor cursor) { return !is_empty(cursor) && cursor.end[-1].in_link; }

// Relations.

// "wider than", "less than or equal to"
static fb_relation take_comparative(fb_cursor *cursor) {
  const bool allows_equal = fb_take_last(cursor, "than or equal to");
  if (!allows_equal && !fb_take_last(cursor, "than")) return FB_SAYS_ABOUT;
  if (is_empty(*cursor)) return FB_SAYS_UNCLEAR;

  // Things agree "to better than" a tolerance.
  const fb_change_direction direction =
      fb_has_last(*cursor, "to better") ? FB_DOWNWARD : fb_get_comparative_direction(cursor->end - 1);
  cursor->end--;
  if (direction == FB_UPWARD) return allows_equal ? FB_SAYS_AT_LEAST : FB_SAYS_OVER;
  if (direction == FB_DOWNWARD) return allows_equal ? FB_SAYS_AT_MOST : FB_SAYS_UNDER;
  return FB_SAYS_UNCLEAR;
}

static fb_relation take_relation(fb_cursor *cursor) {
  // A longer phrase comes before the one that it ends with.
  static const struct {
    fb_relation relation;
    const char *phrases;
  } relations[] = {
      {FB_SAYS_AT_MOST, "at most|at the most|at or under|at or below|bounded above by|<=|≤|⩽|≲"},
      {FB_SAYS_AT_LEAST, "at least|at the least|at or over|at or above|bounded below by|>=|≥|⩾|≳"},
      {FB_SAYS_UNDER, FB_UNDER_PREPOSITIONS "|sub -|inferior to|south of|less then|<|≪"},
      {FB_SAYS_OVER,
       FB_OVER_PREPOSITIONS "|" FB_EXCEEDING_VERBS "|in excess of|upward* of|superior to|north of|more then|>|≫"},
      {FB_SAYS_EXACTLY, "exactly|precisely|identically"},
      {FB_SAYS_NOT, "other than|differ* from|different from|is far from|are far from|nowhere|!=|≠"},
      {FB_SAYS_UP_TO, "up to"},
      {FB_SAYS_WITHIN, "within"},
      {FB_SAYS_BETWEEN, "between"},
  };
  for (size_t i = 0; i < FB_COUNT(relations); i++)
    if (fb_take_last(cursor, relations[i].phrases)) return relations[i].relation;
  return take_comparative(cursor);
}

// Whether what looks like a relation outside the link introduces a value instead.
static bool introduces_value(fb_cursor cursor, const fb_phrasing_context *context) {
  if (fb_has_last(cursor, "go* up to|went up to|com* up to|add* up to|sum* up to|ris* up to|climb* up to")) return true;
  if (ends_in_link(cursor)) return false;

  // "18% rather than [12%]", "is 0.2 s, not [0.19 s]"
  if (fb_has_last(cursor, "rather than|other than|differ* from|different from|, not|and not|but not|( not"))
    return true;

  if (fb_has_last(
          cursor,
          "averag* over|mean over|sum* over|summed over|integrat* over|measur* over|taken over|spread over|sampl* over|pool* over"))
    return true;

  // "Above [2.27 K] the magnet is disordered" names a threshold.
  fb_cursor rest = cursor;
  const bool is_threshold = fb_take_last(&rest, "above|below|beyond|past");
  fb_take_last(&rest, "just|well|far");
  if (is_threshold && context->is_before_words &&
      (is_empty(rest) ? !context->follows_claim : fb_has_last(rest, ".|;|:|,")))
    return true;

  // "[12%] lower than [0.19 s]" and "[0.1 s] < [0.19 s]" set two values side by side.
  rest = cursor;
  if (!fb_has_last(rest, "than|" FB_MIRRORED_SIGNS) || !take_relation(&rest)) return false;
  fb_take_last(&rest, "times|×");
  return is_empty(rest) && context->follows_claim;
}

static void parse_modifiers(fb_cursor *cursor, fb_phrasing *phrasing) {
  while (!fb_has_last(*cursor, "or equal to")) {
    if (fb_take_last(cursor, FB_APPROACHING_HEDGES "|almost exactly|nearly exactly")) {
      phrasing->is_hedged = phrasing->is_approached = true;
    } else if (fb_take_last(cursor, FB_HEDGES)) {
      phrasing->is_hedged = true;
    } else if (fb_take_last(cursor, FACTOR_OF)) {
      phrasing->is_factor = true;
    } else if (fb_has_last(*cursor, "not only|not just") ||
               !fb_take_last(cursor, FB_ARTICLES "|just|only|equal to|±|(|as much as|as many as")) {
      return;
    }
  }
}

// The variable of "τ = 0.19 s" or "χ²/ν < 2", which runs back to the last space or English word.
static void take_variable(fb_cursor *cursor) {
  for (bool is_first = true; ends_in_link(*cursor); is_first = false) {
    const fb_token *token = cursor->end - 1;
    const bool adjoins_next = token->source + token->length == cursor->end->source;
    const bool is_symbol =
        !token->is_word || *token->text == '\\' || g_utf8_strlen(token->source, (gssize)token->length) == 1;
    if (fb_token_is(token, FB_RESERVED_WORDS "|-|−|,") || !(is_first || adjoins_next || is_symbol)) return;
    cursor->end--;
  }
}

// Changes.

static fb_change_direction get_verb_direction(const fb_token *token, bool must_be_transitive) {
  if (fb_token_is(token, must_be_transitive ? FB_DOWNWARD_TRANSITIVE_VERBS : FB_DOWNWARD_VERBS)) return FB_DOWNWARD;
  return fb_token_is(token, must_be_transitive ? FB_UPWARD_TRANSITIVE_VERBS : FB_UPWARD_VERBS) ? FB_UPWARD
                                                                                               : FB_NO_DIRECTION;
}

// The word before "by" may be an object: "narrows the spread by", "longer than the control by".
static bool parse_change_before_by(fb_cursor *cursor, fb_phrasing *phrasing) {
  enum { MAX_OBJECT_WORDS = 5 };
  fb_cursor rest = *cursor;
  fb_take_last(&rest, ",|(|—"); // "increased significantly, by"
  for (int skipped = 0; skipped <= MAX_OBJECT_WORDS && !is_empty(rest) && !fb_has_last(rest, CLAUSE_ENDS); skipped++) {
    const bool has_than = fb_take_last(&rest, "than") && !is_empty(rest);
    if (is_empty(rest)) break;

    const fb_token *word = --rest.end;
    const bool follows_adverb = skipped == 1 && g_str_has_suffix(word[1].text, "ly");
    fb_change_direction direction = !skipped || has_than ? fb_get_comparative_direction(word) : FB_NO_DIRECTION;
    if (!direction) direction = get_verb_direction(word, skipped && !follows_adverb);
    if (fb_has_last(rest, "speed*|sped|slow*") && fb_token_is(word, "up|down")) direction = FB_UNKNOWN_DIRECTION;
    if (direction) {
      fb_set_direction(phrasing, direction, word);
      *cursor = rest;
      return true;
    }
    if (fb_token_is(word, FB_RESERVED_WORDS "|" FB_COPULAS "|chang*|differ*|vary|varies")) break;
  }
  return false;
}

static bool parse_change(fb_cursor *cursor, const fb_phrasing_context *context, fb_phrasing *phrasing) {
  if (fb_take_last(cursor, "by")) return parse_change_before_by(cursor, phrasing);

  fb_cursor rest = *cursor;
  const bool is_noun = fb_take_last(&rest, "of");
  if (is_empty(rest)) return false;

  // Outside the link, "drops [40%] of its water" is no change.
  const fb_token *word = --rest.end;
  const fb_change_direction direction = get_verb_direction(word, false);
  if (is_noun && !fb_token_is(word, FB_DOWNWARD_NOUNS "|" FB_UPWARD_NOUNS)) return false;
  if (!direction && !is_noun) return false;
  if (!word->in_link && !is_noun && context->is_before_of) return false;

  fb_set_direction(phrasing,
                   is_noun && fb_token_is(word, FB_UPWARD_NOUNS) ? FB_UPWARD
                   : is_noun                                     ? FB_DOWNWARD
                                                                 : direction,
                   word);
  *cursor = rest;
  return true;
}

// "Falls to", "falls below" and "rises above" give a position, not a change.
static bool take_motion(fb_cursor *cursor, fb_cursor relation) {
  fb_cursor rest = *cursor;
  const char *verbs = FB_DOWNWARD_VERBS "|" FB_UPWARD_VERBS;
  if (fb_has_last(relation, FB_UNDER_PREPOSITIONS)) verbs = FB_DOWNWARD_VERBS;
  else if (fb_has_last(relation, FB_OVER_PREPOSITIONS)) verbs = FB_UPWARD_VERBS;
  else if (!fb_take_last(&rest, "to|from") && !fb_has_last(relation, "within|between|up to")) return false;
  if (!fb_take_last(&rest, verbs)) return false;

  *cursor = rest;
  return true;
}

// Negation.

// "With no wind" and "a leaf that does not tumble" deny something else.
static bool clause_has_negation(fb_cursor cursor) {
  for (; !is_empty(cursor) && !fb_has_last(cursor, CLAUSE_ENDS); cursor.end--) {
    fb_cursor before = cursor;
    if (!fb_take_last(&before, FB_NEGATIONS)) continue;

    fb_take_last(&before, "do|does|did|can|ca|is|are|has|have");
    if (!fb_has_last(before, "with|a|that|which|who|if|when|where")) return true;
  }
  return false;
}

static fb_relation negate_across_verb(fb_cursor *cursor, fb_relation relation, bool has_verb) {
  fb_cursor rest = *cursor;
  if (fb_has_last(rest, "not only|not just|not until|not before")) return relation ? FB_SAYS_UNCLEAR : relation;
  if (fb_take_last(cursor, FB_DENIALS "|no longer"))
    return has_verb && !relation ? FB_SAYS_UNCLEAR : fb_negate_relation(relation);
  if (has_verb || is_empty(rest) || fb_has_last(rest, CLAUSE_ENDS)) return relation;

  // In the link the verb must be known. Outside, any one word will do.
  const fb_token *verb = --rest.end;
  const bool is_verb = !fb_token_is(verb, "always|all|quite|yet|even|necessarily") &&
                       (!verb->in_link || fb_token_is(verb, FB_NEUTRAL_WORDS));
  if (!fb_take_last(&rest, FB_DENIALS)) return relation;

  *cursor = rest;
  if (!relation) return fb_token_is(verb, "reach*") ? FB_SAYS_UNDER : FB_SAYS_UNCLEAR;
  return is_verb ? fb_negate_relation(relation) : FB_SAYS_UNCLEAR;
}

// The lead.

static void check_remainder(fb_cursor cursor, const fb_phrasing_context *context, fb_phrasing *phrasing) {
  const fb_token *end = cursor.end;
  while (!is_empty(cursor) && !cursor.first->in_link) cursor.first++;
  for (const fb_token *token = cursor.first; token < end; token++) phrasing->is_alternative |= fb_token_is(token, "or");

  // A noun phrase must not swallow an unknown word just before the number, as in "for the seed topping 2 s".
  const bool last_is_known = is_empty(cursor) || phrasing->relation || fb_has_last(cursor, FB_NEUTRAL_WORDS) ||
                             fb_is_formula_name(end - 1, context->formula);
  while (!is_empty(cursor) && fb_take_neutral(&cursor, context->formula)) {}
  if (!phrasing->unparsed && (!is_empty(cursor) || !last_is_known))
    phrasing->unparsed = fb_copy_token(is_empty(cursor) ? end - 1 : cursor.first);
}

// "higher ([12%])". `cursor` ends before the parenthesis.
static bool parse_change_before_parenthesis(fb_cursor cursor, fb_phrasing *phrasing) {
  if (clause_has_negation(cursor) || !parse_change_before_by(&cursor, phrasing)) return false;

  g_autofree char *word = phrasing->direction_word;
  phrasing->direction_word = g_strconcat(word, FB_PARENTHESIS_SUFFIX, NULL);
  return true;
}

static fb_relation parse_relation(fb_cursor *cursor, fb_phrasing *phrasing) {
  const bool is_sign = fb_has_last(*cursor, FB_MIRRORED_SIGNS "|!=|≠");
  const bool is_comparative = fb_has_last(*cursor, "than");
  fb_relation relation = take_relation(cursor);
  if (!relation) return relation;

  if (!fb_has_last(*cursor, "not only|not just|not much|not far|not well")) fb_take_last(cursor, FB_INTENSIFIERS);
  if ((is_comparative && fb_take_last(cursor, "no")) || fb_take_last(cursor, "\\not"))
    relation = fb_negate_relation(relation);
  if (is_sign) take_variable(cursor);
  if (fb_take_last(cursor, FACTOR_OF)) phrasing->is_factor = true;
  return relation;
}

void fb_parse_lead(fb_cursor cursor, const fb_phrasing_context *context, fb_phrasing *phrasing) {
  const fb_token *number = cursor.end;
  parse_modifiers(&cursor, phrasing);
  for (const fb_token *token = cursor.end; token < number; token++)
    phrasing->follows_article |= fb_token_is(token, FB_ARTICLES);
  phrasing->follows_article |= fb_has_last(cursor, FB_DEFINITE_DETERMINERS);
  phrasing->is_condition = fb_has_last(cursor, FB_CONDITION_PREPOSITIONS);
  if (fb_take_last(&cursor, "=|==") || (cursor.end < number && fb_token_is(cursor.end, "≈|≃|≅|~|∼")))
    take_variable(&cursor);

  if (introduces_value(cursor, context)) {
    fb_take_last(&cursor, "up to");
    fb_take_last(&cursor, FB_UPWARD_VERBS "|add*|sum*|went");
    check_remainder(cursor, context, phrasing);
    return;
  }

  const fb_cursor before_relation = cursor;
  fb_relation relation = parse_relation(&cursor, phrasing);
  phrasing->follows_copula = fb_has_last(cursor, FB_COPULAS);
  const bool is_parenthetical = cursor.end < number && !cursor.end->in_link && fb_token_is(cursor.end, "(") &&
                                parse_change_before_parenthesis(cursor, phrasing);
  const bool has_verb =
      !is_parenthetical && (take_motion(&cursor, before_relation) || parse_change(&cursor, context, phrasing));
  const bool is_fraction_of =
      context->is_before_of && !relation && !has_verb && !ends_in_link(cursor); // "does not fit [5%] of"
  if (!is_fraction_of || fb_has_last(cursor, FB_DENIALS)) relation = negate_across_verb(&cursor, relation, has_verb);
  if ((relation || phrasing->relation || has_verb) && clause_has_negation(cursor)) relation = FB_SAYS_UNCLEAR;

  if (relation) {
    phrasing->relation_is_outside = !ends_in_link(before_relation);
    phrasing->relation = relation;
  }
  check_remainder(cursor, context, phrasing);
}

// The relation of a predicate at the cursor's end that needs no "than": "is higher", "increases with the load".
static fb_relation get_predicate_relation(fb_cursor cursor, fb_cursor text) {
  const fb_cursor after = {.first = cursor.end, .end = text.end};
  if (!is_empty(after) && !fb_has_first(after, ".|with|in|for|at|as|from|when|after")) return FB_SAYS_ABOUT;

  // In "it melts as T increases" the predicate is a condition.
  for (const fb_token *token = cursor.first; token < cursor.end; token++)
    if (fb_token_is(token, "as|when|if|where|while|with|because|once|until")) return FB_SAYS_ABOUT;
  if (fb_has_last(cursor, "no longer|any longer|any more|once more")) return FB_SAYS_ABOUT;

  if (fb_has_last(cursor, FB_LESSER "|decreas*|declin*|reduced|negative")) return FB_SAYS_UNDER;
  return fb_has_last(cursor, FB_GREATER_WORDS "|increas*|positive") ? FB_SAYS_OVER : FB_SAYS_ABOUT;
}

static fb_relation find_sole_predicate(fb_cursor text) {
  fb_relation result = FB_SAYS_ABOUT;
  for (fb_cursor cursor = text; !is_empty(cursor); cursor.end--) {
    const fb_relation relation = get_predicate_relation(cursor, text);
    if (!relation) continue;
    if (result) return FB_SAYS_ABOUT;

    fb_cursor before = {.first = cursor.first, .end = cursor.end - 1};
    const bool is_denied = fb_take_last(&before, FB_DENIALS "|no");
    if (clause_has_negation(before)) return FB_SAYS_ABOUT;
    result = is_denied ? fb_negate_relation(relation) : relation;
  }
  return result;
}

fb_relation fb_find_sole_relation(const char *text) {
  g_autoptr(GArray) tokens = fb_tokenize(text, 0, strlen(text), 0, 0);
  fb_relation result = FB_SAYS_ABOUT;

  // "Over the whole run" and "under gravity" compare nothing, and "stiffer than" may go either way with the formula.
  for (fb_cursor cursor = fb_get_cursor(tokens); !is_empty(cursor);) {
    fb_cursor comparative = cursor;
    const bool compares =
        fb_take_last(&comparative, "than|than or equal to")
            ? fb_has_last(comparative, FB_LESSER "|" FB_GREATER_WORDS)
            : fb_has_last(
                  cursor,
                  "below|above|in excess of|at most|at least|exactly|precisely|identically|!=|≠|" FB_EXCEEDING_VERBS
                  "|" FB_MIRRORED_SIGNS);
    if (!compares) {
      cursor.end--;
      continue;
    }

    fb_phrasing unused = {0};
    const bool is_second = result != FB_SAYS_ABOUT;
    result = negate_across_verb(&cursor, parse_relation(&cursor, &unused), false);
    if (is_second || fb_has_last(cursor, FB_HEDGES "|" FB_APPROACHING_HEDGES) || clause_has_negation(cursor))
      return FB_SAYS_ABOUT;
  }
  if (!result) return find_sole_predicate(fb_get_cursor(tokens));
  return result == FB_SAYS_UNCLEAR ? FB_SAYS_ABOUT : result;
}
