// The grammar of the words round a claim's number:
//
//   lead   [neutral] [negation] [change by] [negation] [relation] [hedge] [a factor of]
//   trail  [times | orders of magnitude] [noun] [direction] [or more] [neutral]
//
// Each token in the link must be consumed. Outside it, only what adjoins the number is read.
#pragma once

#include "kit/claims/relation.h"
#include "kit/claims/tokens.h"

typedef enum {
  FB_NO_DIRECTION,
  FB_UPWARD,   // "higher", "increases by"
  FB_DOWNWARD, // "lower", "decreases by"
  FB_FASTER,   // upward for a speed, downward for a time
  FB_SLOWER,
  FB_UNKNOWN_DIRECTION, // "better"
} fb_change_direction;

// Owns its strings.
typedef struct {
  fb_relation relation;
  bool relation_is_outside; // the link
  bool follows_copula;      // "is under"
  bool follows_article;     // "a 12% fall"
  bool is_hedged;           // "about"
  bool is_approached;       // "nearly"
  bool is_condition;        // "at 2 m"
  bool is_alternative;      // "or" joins it to the previous number
  bool is_factor;           // "times", "a factor of"
  bool counts_orders;       // "orders of magnitude"

  fb_change_direction direction;
  bool direction_is_outside;
  char *direction_word;

  char *noun;         // the first word after a number with no unit, if that is not part of the grammar
  bool noun_is_named; // in the formula
  char *unparsed;     // the first token in the link that is not understood, or NULL
} fb_phrasing;

void fb_phrasing_clear(fb_phrasing *phrasing);

typedef struct {
  const char *formula;  // whose names may appear in the link
  bool follows_claim;   // the tokens start at the end of another claim
  bool has_unit;        // a unit with a dimension, or a percent sign, follows the number
  bool is_one;          // so its noun is singular
  bool is_last;         // in the link
  bool is_before_words; // the sentence goes on after the number, and not with "of"
  bool is_before_of;
} fb_phrasing_context;

// Each consumes the tokens beside a number. Between two numbers, the first one's trail is parsed before the lead.
void fb_parse_trail(fb_cursor *cursor, const fb_phrasing_context *context, fb_phrasing *phrasing);
void fb_parse_lead(fb_cursor cursor, const fb_phrasing_context *context, fb_phrasing *phrasing);

// The relation in a text with no number, such as "longer than the control"; FB_SAYS_ABOUT unless it has exactly one.
fb_relation fb_find_sole_relation(const char *text);

// Shared by the two parsers.

void fb_set_direction(fb_phrasing *phrasing, fb_change_direction direction, const fb_token *word);
fb_change_direction fb_get_comparative_direction(const fb_token *token);
bool fb_is_formula_name(const fb_token *token, const char *formula);
bool fb_is_free_word(const fb_token *token); // in the link, and not reserved

// Consumes a neutral word, a name from the formula, a subject ("the tip is") or a complement ("of the control").
bool fb_take_neutral(fb_cursor *cursor, const char *formula);
void fb_take_noun_phrase(fb_cursor *cursor);
