// Units as sentences write them: "m/s²", "m s⁻¹", "metres per second", "\,\mathrm{km/h}".
#pragma once

#include "kit/units/units.h"

// The units that some studies declare, through which a sentence can use their own words.
typedef struct fb_lexicon fb_lexicon;

fb_lexicon *fb_lexicon_new(void);
void fb_lexicon_add(fb_lexicon *lexicon, const char *declared);
void fb_lexicon_free(fb_lexicon *lexicon);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_lexicon, fb_lexicon_free)

// In both calls the text starts where a number ends, and `lexicon` may be NULL.

// How many bytes of `text` a unit takes, with the space before it; zero if it goes on with prose. Words that are as
// likely to be something else ("3 in a row", "5 pm", "2 turns", "4 million") are prose here. TeX and HTML are set
// first.
size_t fb_unit_in_prose(const char *text, const fb_lexicon *lexicon);

// The same for a claim's text, which has been through fb_as_seen. An English word such as "in" is a unit only if
// `is_whole` says that the claim ends with the text, and nothing follows the word.
size_t fb_unit_read(const char *seen, const fb_lexicon *lexicon, bool is_whole, fb_unit *unit);
