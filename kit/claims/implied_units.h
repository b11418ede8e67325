// The units that a number takes from elsewhere: the other end of a range, or its table's labels.
#pragma once

#include "kit/claims/notebook.h"
#include "kit/units/reading.h"

typedef enum {
  FB_FROM_RANGE,   // "[190]–210 ms"
  FB_FROM_LIST,    // "[190] and 210 ms", which a pure number does not share
  FB_FROM_HEADING, // "Lag (ms)" above the cell, which is certainly meant for it
  FB_FROM_LABEL,   // any other label of the cell, which may be meant for something else
} fb_unit_origin;

typedef struct {
  fb_unit_origin origin;
  char *text;
  fb_unit unit;
  double scale;       // the 10³ of "(10³ m)"; otherwise 1
  bool is_unreadable; // it scales the number in a way that is not understood
} fb_implied_unit;

// An array of fb_implied_unit, which the caller frees. `rest` is the typeset text after the claim's last number, or
// NULL if words follow that number in the link.
GArray *fb_find_implied_units(const fb_notebook *notebook, const fb_claim *claim, const char *rest,
                              const fb_lexicon *lexicon);
