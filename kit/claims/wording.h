// What a claim's words say: each number in them, with its unit and the phrasing round it.
#pragma once

#include "kit/claims/implied_units.h"
#include "kit/claims/numeral.h"
#include "kit/claims/phrasing.h"

typedef struct {
  fb_numeral numeral; // in the notebook's plain text
  fb_phrasing phrasing;
  bool is_margin;      // the uncertainty of the number before it
  int range_side;      // -1 and 1 for the lower and upper end of "0.1 to 0.3 s"; otherwise 0
  bool precedes_words; // in the link, after its unit
  bool is_incidental;  // a number in words that may be no quantity: "move as one", "two beads touch"

  char *unit_text; // as it is seen; NULL if it has no unit of its own, or of a partner in the link
  fb_unit unit;
  bool goes_on; // the unit goes on after the link, from `inner_unit`, as in [25%] per year
  fb_unit inner_unit;
  const GArray *implied_units; // the wording's

  char *flaw; // why what a reader sees is not this number, or NULL
} fb_mention;

// Owns all that it points to.
typedef struct {
  char *words; // the link's text
  char *seen;  // the same, typeset
  GArray *mentions;
  GArray *implied_units;
} fb_wording;

// The names in `formula` may appear in the link.
fb_wording fb_parse_wording(const fb_notebook *notebook, const fb_claim *claim, const char *formula,
                            const fb_lexicon *lexicon);
void fb_wording_clear(fb_wording *wording);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fb_wording, fb_wording_clear)
