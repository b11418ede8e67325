// Where fieldbook departs from UDUNITS-2's database. Every list here has spaces between its words.
#pragma once

#include "kit/units/words.h"

// Symbols match exactly. Names match in any letter case, and in the plural.
typedef struct {
  const char *symbols, *names;
  const char *definition; // for the library to parse
  const char *base;       // of a thing that the library does not measure, which then multiplies the definition
  unsigned traits;
} fb_amendment;

extern const fb_amendment fb_amendments[]; // ended by one with no definition

// The library's words that a sentence about a simulation uses for something else, or that mean several units.
extern const char fb_refused_symbols[], fb_refused_names[];

// The library puts any prefix on any symbol, and so reads "units" as micronits and "mph" as milliphots.
extern const char fb_prefixable_symbols[];

extern const char fb_english_symbols[], fb_weak_symbols[];
