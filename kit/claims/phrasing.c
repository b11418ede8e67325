// The parts of the grammar that may stand on either side of a number.
#include "kit/claims/phrasing.h"

#include "kit/claims/vocabulary.h"

enum { MAX_NOUN_PHRASE_WORDS = 3 };

void fb_phrasing_clear(fb_phrasing *phrasing) {
  g_free(phrasing->direction_word);
  g_free(phrasing->noun);
  g_free(phrasing->unparsed);
}

void fb_set_direction(fb_phrasing *phrasing, fb_change_direction direction, const fb_token *word) {
  if (phrasing->direction && !phrasing->direction_is_outside && !word->in_link) return;

  const bool conflicts = phrasing->direction && phrasing->direction != direction;
  phrasing->direction = conflicts ? FB_UNKNOWN_DIRECTION : direction;
  phrasing->direction_is_outside = !word->in_link;
  g_free(phrasing->direction_word);
  phrasing->direction_word = fb_copy_token(word);
}

fb_change_direction fb_get_comparative_direction(const fb_token *token) {
  if (fb_token_is(token, FB_DOWNWARD_COMPARATIVES)) return FB_DOWNWARD;
  if (fb_token_is(token, FB_UPWARD_COMPARATIVES)) return FB_UPWARD;
  if (fb_token_is(token, FB_FASTER_COMPARATIVES)) return FB_FASTER;
  if (fb_token_is(token, "slower")) return FB_SLOWER;
  return fb_token_is(token, FB_COMPARATIVES) ? FB_UNKNOWN_DIRECTION : FB_NO_DIRECTION;
}

static bool is_unreserved_word(const fb_token *token) {
  return token->is_word && *token->text != '\\' && !fb_token_is(token, FB_RESERVED_WORDS);
}

bool fb_is_free_word(const fb_token *token) { return token->in_link && is_unreserved_word(token); }

static size_t get_singular_length(const char *word, size_t length) {
  return length - (length > 2 && word[length - 1] == 's');
}

// "beads" is a name in `bead_count`.
bool fb_is_formula_name(const fb_token *token, const char *formula) {
  if (!fb_is_free_word(token)) return false;

  const size_t length = get_singular_length(token->text, strlen(token->text));
  for (const char *name = formula; *name;) {
    const size_t name_length = strspn(name, G_CSET_a_2_z G_CSET_A_2_Z);
    if (get_singular_length(name, name_length) == length && g_ascii_strncasecmp(name, token->text, length) == 0)
      return true;
    name += MAX(name_length, 1);
  }
  return false;
}

void fb_take_noun_phrase(fb_cursor *cursor) {
  fb_take_first(cursor, FB_DETERMINERS);
  for (int count = 0; count < MAX_NOUN_PHRASE_WORDS && cursor->first < cursor->end; count++) {
    if (!is_unreserved_word(cursor->first) || fb_has_first(*cursor, FB_COPULAS "|" FB_CONDITION_PREPOSITIONS)) return;
    cursor->first++;
  }
}

static bool take_subject(fb_cursor *cursor) {
  fb_cursor rest = *cursor;
  if (!fb_has_first(rest, FB_DETERMINERS)) return false;

  fb_take_noun_phrase(&rest);
  if (!fb_take_first(&rest, FB_COPULAS)) return false;
  *cursor = rest;
  return true;
}

// "At the" is left out, since it starts bounds: "at the outside".
static bool take_complement(fb_cursor *cursor) {
  fb_cursor rest = *cursor;
  const bool is_rate = fb_take_first(&rest, "per");
  if (!is_rate && !(fb_take_first(&rest, "of|in|on|for|with|from|across") && fb_has_first(rest, FB_DETERMINERS)) &&
      !(fb_take_first(&rest, "at") && fb_has_first(rest, "each|every|all|any")))
    return false;

  fb_take_noun_phrase(&rest);
  *cursor = rest;
  return true;
}

bool fb_take_neutral(fb_cursor *cursor, const char *formula) {
  if (take_subject(cursor) || take_complement(cursor)) return true;
  if (fb_take_first(cursor, FB_NEUTRAL_WORDS)) return true;

  const bool is_change = fb_has_first(*cursor, FB_DOWNWARD_NOUNS "|" FB_UPWARD_NOUNS);
  if (is_change || !fb_is_formula_name(cursor->first, formula)) return false;
  cursor->first++;
  return true;
}
