// How a claim's words relate a measured value to their number: "under", "at least", "or more", "≥".
#pragma once

typedef enum {
  FB_SAYS_ABOUT, // nothing but the number
  FB_SAYS_UNDER,
  FB_SAYS_AT_MOST,
  FB_SAYS_OVER,
  FB_SAYS_AT_LEAST,
  FB_SAYS_EXACTLY,
  FB_SAYS_NOT,
  FB_SAYS_UP_TO,   // at most, or equal once rounded
  FB_SAYS_WITHIN,  // at most, either way from zero
  FB_SAYS_BETWEEN, // until its partner is found
  FB_SAYS_UNCLEAR, // "faster than", "no seed is under"
} fb_relation;

// -1 for an upper bound, 1 for a lower one, and 0 for the rest.
int fb_relation_direction(fb_relation relation);

fb_relation fb_negate_relation(fb_relation relation);
fb_relation fb_mirror_relation(fb_relation relation); // with its sides exchanged
const char *fb_relation_words(fb_relation relation);
