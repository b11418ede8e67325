// The single words of which units are made, looked up in UDUNITS-2. Words last as long as the program.
#pragma once

#include "kit/units/units.h"

enum { FB_MOST_BASES = 16, FB_LONGEST_UNIT_WORD = 48 };

// Powers of base units, which are told apart by their interned names. An angle is a base, so that Hz is not rad/s.
typedef struct {
  const char *bases[FB_MOST_BASES];
  double powers[FB_MOST_BASES];
  size_t count;
} fb_dimension;

typedef enum {
  FB_WORD_SPELT = 1 << 0,      // a name, not a symbol
  FB_WORD_OWN = 1 << 1,        // a study's
  FB_WORD_ENGLISH = 1 << 2,    // "in": a unit only where nothing else can be meant
  FB_WORD_WEAK = 1 << 3,       // "pm": after a number in prose, it is as likely something else
  FB_WORD_COUNTABLE = 1 << 4,  // also a noun
  FB_WORD_MULTIPLIER = 1 << 5, // "million"
  FB_WORD_TURN = 1 << 6,       // counts whole turns, as hertz do
  FB_WORD_HERTZ = 1 << 7,
  FB_WORD_TICK = 1 << 8,
  FB_WORD_PROSE = 1 << 9, // "degrees of freedom": no unit, though it starts like one
} fb_word_trait;

struct fb_unit_word {
  const char *text;
  double scale, offset; // a value in base units is value * scale + offset
  fb_dimension dimension;
  unsigned traits;
};

// NULL if it is unknown. The words of a name are joined by '_', as in "light_years".
const fb_unit_word *fb_known_word(const char *text);

// A study's own word, whose singular and plural measure the same thing.
const fb_unit_word *fb_own_word(const char *text);

// Lower case, unless it is short enough to be a symbol, and without its plural ending. The caller frees it.
char *fb_word_stem(const char *text);

// The one copy of a text, which lasts as long as the program.
const char *fb_interned(const char *text);

// False if there is no room for another base.
bool fb_dimension_add(fb_dimension *dimension, const char *base, double power);
