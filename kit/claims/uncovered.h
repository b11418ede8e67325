// Finds the numbers that a reader sees and no claim covers.
#pragma once

#include "kit/claims/review.h"
#include "kit/units/reading.h"

// One with a unit fails, and so does any in a caption. The others, and all of a README's, fail only if `strict`.
// `lexicon` has the units of the notebook's study, and may be NULL.
void fb_find_uncovered(fb_review *review, const fb_lexicon *lexicon, bool strict);
