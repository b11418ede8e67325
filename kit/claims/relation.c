#include "kit/claims/relation.h"

static const struct {
  const char *words;
  int direction;
  fb_relation negated, mirrored;
} relations[] = {
    [FB_SAYS_ABOUT] = {"about", 0, FB_SAYS_NOT, FB_SAYS_ABOUT},
    [FB_SAYS_UNDER] = {"less than", -1, FB_SAYS_AT_LEAST, FB_SAYS_OVER},
    [FB_SAYS_AT_MOST] = {"at most", -1, FB_SAYS_OVER, FB_SAYS_AT_LEAST},
    [FB_SAYS_OVER] = {"more than", 1, FB_SAYS_AT_MOST, FB_SAYS_UNDER},
    [FB_SAYS_AT_LEAST] = {"at least", 1, FB_SAYS_UNDER, FB_SAYS_AT_MOST},
    [FB_SAYS_EXACTLY] = {"exactly", 0, FB_SAYS_NOT, FB_SAYS_EXACTLY},
    [FB_SAYS_NOT] = {"not", 0, FB_SAYS_UNCLEAR, FB_SAYS_NOT},
    [FB_SAYS_UP_TO] = {"up to", -1, FB_SAYS_UNCLEAR, FB_SAYS_UNCLEAR},
    [FB_SAYS_WITHIN] = {"within", -1, FB_SAYS_UNCLEAR, FB_SAYS_UNCLEAR},
    [FB_SAYS_BETWEEN] = {"between", 0, FB_SAYS_UNCLEAR, FB_SAYS_UNCLEAR},
    [FB_SAYS_UNCLEAR] = {"unclear", 0, FB_SAYS_UNCLEAR, FB_SAYS_UNCLEAR},
};

int fb_relation_direction(fb_relation relation) { return relations[relation].direction; }

fb_relation fb_negate_relation(fb_relation relation) { return relations[relation].negated; }

fb_relation fb_mirror_relation(fb_relation relation) { return relations[relation].mirrored; }

const char *fb_relation_words(fb_relation relation) { return relations[relation].words; }
