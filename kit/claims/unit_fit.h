// Converts a quantity to the unit that a sentence writes or implies.
#pragma once

#include "kit/claims/wording.h"
#include "kit/formula/quantity.h"

typedef enum {
  FB_UNIT_CONVERTS, // or there is none, and none is needed
  FB_UNIT_IS_MISSING,
  FB_UNIT_DIFFERS,
  FB_UNIT_IS_UNKNOWN,    // the quantity has a unit, and the word after the number is none
  FB_UNIT_IS_AMBIGUOUS,  // two labels give different units
  FB_UNIT_IS_UNREADABLE, // a label has a scale that is not understood
} fb_unit_status;

typedef struct {
  fb_unit_status status;
  fb_conversion conversion; // the identity unless the unit converts
  const char *text;         // of the unit, borrowed from the wording; "" if there is none
  const char *other_text;   // of the second label, if the unit is ambiguous
  fb_unit unit;
} fb_unit_fit;

fb_unit_fit fb_find_unit_fit(const fb_kind *kind, const fb_mention *mention);
