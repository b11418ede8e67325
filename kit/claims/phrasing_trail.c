// Parses the words after a number and its unit, from left to right.
#include "kit/claims/phrasing.h"
#include "kit/claims/vocabulary.h"

static bool is_empty(fb_cursor cursor) { return cursor.first == cursor.end; }

static bool is_at_clause_end(fb_cursor cursor) { return is_empty(cursor) || fb_has_first(cursor, ".|,|;|:|)|!|?"); }

static void parse_factor(fb_cursor *cursor, fb_phrasing *phrasing) {
  if (fb_take_first(cursor, "order* of magnitude|- order* of magnitude|order - of - magnitude"))
    phrasing->counts_orders = phrasing->is_factor = true;
  else if (fb_take_first(cursor, "times|×|x|fold|- fold")) phrasing->is_factor = true;
  else fb_take_first(cursor, "st|nd|rd|th|σ|sigma");
}

// What is counted is a plural, or a name in the formula. That leaves out "dozen", "bn" and "Prozent" without listing
// them.
static void parse_noun(fb_cursor *cursor, const fb_phrasing_context *context, fb_phrasing *phrasing) {
  enum { MAX_WORDS = 3 };
  fb_cursor rest = *cursor;
  fb_take_first(&rest, "-|(");
  if (is_empty(rest) || !rest.first->in_link || fb_has_first(rest, FB_NEUTRAL_WORDS "|per|" FB_MIRRORED_SIGNS)) return;
  if (fb_has_first(rest, FB_RESERVED_WORDS "|exactly|precisely|" FB_DOWNWARD_NOUNS "|" FB_UPWARD_NOUNS "|–|-|±|+"))
    return;

  phrasing->noun = fb_copy_token(rest.first);
  for (int count = 0; count < MAX_WORDS && !is_empty(rest) && fb_is_free_word(rest.first); count++) {
    const fb_token *word = rest.first++;
    phrasing->noun_is_named = fb_is_formula_name(word, context->formula);
    if (!phrasing->noun_is_named && !context->is_one && !g_str_has_suffix(word->text, "s")) continue;

    fb_take_first(&rest, "of freedom");
    *cursor = rest;
    return;
  }
}

static fb_change_direction get_adjective_direction(const fb_token *token) {
  if (fb_token_is(token, FB_DOWNWARD_ADJECTIVES)) return FB_DOWNWARD;
  if (fb_token_is(token, "fast|quickly")) return FB_FASTER;
  if (fb_token_is(token, "slow|slowly")) return FB_SLOWER;
  return fb_token_is(token, FB_UPWARD_ADJECTIVES) ? FB_NO_DIRECTION : FB_UNKNOWN_DIRECTION;
}

// "as large as the control"
static bool parse_equative(fb_cursor *cursor, fb_phrasing *phrasing) {
  fb_cursor rest = *cursor;
  if (!fb_take_first(&rest, "as") || is_empty(rest)) return false;

  const fb_token *adjective = rest.first++;
  const fb_change_direction direction = get_adjective_direction(adjective);
  if (direction == FB_UNKNOWN_DIRECTION) return false;
  if (direction) fb_set_direction(phrasing, direction, adjective);

  phrasing->is_factor = true;
  if (fb_token_is(adjective, "many|much")) fb_take_noun_phrase(&rest);
  if (fb_take_first(&rest, "as")) fb_take_noun_phrase(&rest);
  *cursor = rest;
  return true;
}

// Outside the link, the noun of a change may have modifiers: "a [12%] relative risk reduction".
static void skip_noun_modifiers(fb_cursor *cursor, const fb_phrasing *phrasing) {
  enum { MAX_MODIFIER_COUNT = 2 };
  fb_cursor rest = *cursor;
  for (int count = 0; phrasing->follows_article && count < MAX_MODIFIER_COUNT && !is_empty(rest); count++) {
    const fb_token *word = rest.first++;
    if (word->in_link || !word->is_word || g_str_has_suffix(word->text, "s") ||
        fb_token_is(word, FB_NEUTRAL_WORDS "|" FB_RESERVED_WORDS "|" FB_DOWNWARD_NOUNS "|" FB_UPWARD_NOUNS))
      return;
    if (!fb_has_first(rest, FB_DOWNWARD_NOUNS "|" FB_UPWARD_NOUNS)) continue;

    *cursor = rest;
    return;
  }
}

static void parse_direction(fb_cursor *cursor, fb_phrasing *phrasing) {
  if (is_empty(*cursor) || parse_equative(cursor, phrasing)) return;
  skip_noun_modifiers(cursor, phrasing);
  const bool is_adverb = !cursor->first->in_link && g_str_has_suffix(cursor->first->text, "ly");
  if (is_adverb && cursor->first + 1 < cursor->end && fb_get_comparative_direction(cursor->first + 1)) cursor->first++;

  // Outside the link, "the [25%] above." refers to earlier text, and "falls by [25%] above T" has its direction.
  const fb_token *word = cursor->first;
  const bool has_object = word + 1 < cursor->end && word[1].is_word && !phrasing->direction;
  const bool is_offset = (word->in_link || has_object) && fb_token_is(word, "below|above");
  fb_change_direction direction = fb_get_comparative_direction(word);
  if (fb_token_is(word, FB_DOWNWARD_NOUNS) || (is_offset && fb_token_is(word, "below"))) direction = FB_DOWNWARD;
  else if (fb_token_is(word, FB_UPWARD_NOUNS) || is_offset) direction = FB_UPWARD;
  const bool is_verb =
      !word->in_link && !phrasing->follows_article && fb_token_is(word, "fall|drop|rise"); // "[45%] fall"
  if (!direction || is_verb || fb_has_first(*cursor, "more or less")) return;

  fb_set_direction(phrasing, direction, word);
  cursor->first++;
  if (fb_token_is(word, "more|less")) fb_take_first(cursor, FB_UPWARD_ADJECTIVES);
  if (fb_take_first(cursor, "than") || is_offset) fb_take_noun_phrase(cursor);
}

// "or more", but not "or more than 3 s"; "and above", but not "and above all".
static fb_relation take_open_end(fb_cursor *cursor, const fb_phrasing_context *context) {
  fb_cursor rest = *cursor;
  fb_take_first(&rest, ",");
  const bool is_disjunction = fb_take_first(&rest, "or");
  if ((!is_disjunction && !fb_take_first(&rest, "and")) || is_empty(rest)) return FB_SAYS_ABOUT;

  const fb_token *word = rest.first++;
  const fb_change_direction direction = fb_get_comparative_direction(word);
  const bool is_preposition = fb_token_is(word, "under|below|over|above|up|upward*|beyond");
  const bool ends_phrase = is_empty(rest) ? context->is_last : is_at_clause_end(rest);
  if (!direction && !is_preposition) return FB_SAYS_ABOUT;
  if (!ends_phrase &&
      (is_preposition || !is_disjunction || !fb_has_first(rest, FB_NEUTRAL_WORDS "|when|" FB_COMPARATIVES)))
    return FB_SAYS_ABOUT;

  *cursor = rest;
  if (is_preposition) return fb_token_is(word, "under|below") ? FB_SAYS_AT_MOST : FB_SAYS_AT_LEAST;
  if (direction == FB_UPWARD) return FB_SAYS_AT_LEAST;
  return direction == FB_DOWNWARD ? FB_SAYS_AT_MOST : FB_SAYS_UNCLEAR;
}

static fb_relation take_final_adverb(fb_cursor *cursor) {
  fb_cursor rest = *cursor;
  fb_take_first(&rest, ",");
  fb_relation relation = FB_SAYS_ABOUT;
  if (fb_take_first(&rest, "at most|at the most|tops")) relation = FB_SAYS_AT_MOST;
  else if (fb_take_first(&rest, "at least|at the least")) relation = FB_SAYS_AT_LEAST;
  else if (fb_take_first(&rest, "exactly|precisely")) relation = FB_SAYS_EXACTLY;
  if (!relation || (!rest.first[-1].in_link && !is_at_clause_end(rest))) return FB_SAYS_ABOUT;

  *cursor = rest;
  return relation;
}

static bool parse_postfix(fb_cursor *cursor, const fb_phrasing_context *context, fb_phrasing *phrasing) {
  if (fb_take_first(cursor, "or so|more or less|, more or less")) {
    phrasing->is_hedged = true;
    return true;
  }

  fb_relation relation = take_open_end(cursor, context);
  if (!relation && context->is_last) relation = take_final_adverb(cursor);
  if (!relation) return false;

  phrasing->relation = phrasing->relation ? FB_SAYS_UNCLEAR : relation;
  phrasing->relation_is_outside = !cursor->first[-1].in_link;
  return true;
}

// In "0.1 < τ" the sign is read from the other side.
static bool parse_mirrored_sign(fb_cursor *cursor, fb_phrasing *phrasing) {
  if (phrasing->relation || !fb_has_first(*cursor, FB_MIRRORED_SIGNS) || !cursor->first->in_link) return false;

  if (fb_take_first(cursor, "<|≪")) phrasing->relation = FB_SAYS_OVER;
  else if (fb_take_first(cursor, ">|≫")) phrasing->relation = FB_SAYS_UNDER;
  else phrasing->relation = fb_token_is(cursor->first++, "<=|≤|⩽|≲") ? FB_SAYS_AT_LEAST : FB_SAYS_AT_MOST;

  if (!is_empty(*cursor) && fb_is_free_word(cursor->first)) cursor->first++;
  return true;
}

// "[3] beads or more"
static void parse_outer_postfix(fb_cursor cursor, const fb_phrasing_context *context, fb_phrasing *phrasing) {
  if (context->has_unit || is_empty(cursor) || !g_str_has_suffix(cursor.first->text, "s")) return;

  cursor.first++;
  parse_postfix(&cursor, context, phrasing);
}

void fb_parse_trail(fb_cursor *cursor, const fb_phrasing_context *context, fb_phrasing *phrasing) {
  if (!parse_mirrored_sign(cursor, phrasing)) {
    if (!context->has_unit) parse_factor(cursor, phrasing);
    if (phrasing->is_factor && fb_has_first(*cursor, FB_DEFINITE_DETERMINERS)) fb_take_noun_phrase(cursor);
    const bool has_postfix = parse_postfix(cursor, context, phrasing);
    const fb_token *before_direction = cursor->first;
    parse_direction(cursor, phrasing);
    if (!context->has_unit) parse_noun(cursor, context, phrasing);
    if (cursor->first == before_direction && !has_postfix && !is_empty(*cursor) && !cursor->first->in_link)
      parse_outer_postfix(*cursor, context, phrasing);
  }

  for (;;) {
    if (parse_postfix(cursor, context, phrasing)) continue;
    if (!context->is_last || is_empty(*cursor) || !cursor->first->in_link) return;
    if (fb_take_neutral(cursor, context->formula)) continue;

    if (!phrasing->unparsed) phrasing->unparsed = fb_copy_token(cursor->first);
    return;
  }
}
