// From the unit that a file states for a column to the declared one.
#pragma once

#include "kit/units/units.h"

typedef enum { FB_CONVERTIBLE, FB_INCOMPATIBLE_UNITS, FB_AMBIGUOUS_OFFSET } fb_conversion_status;

// `column_name` decides whether a temperature scale's offset applies.
fb_conversion_status fb_find_conversion(const char *column_name, const char *stated_unit, const char *declared_unit,
                                        fb_conversion *conversion);

// The unit that a SPICE trace such as V(out) or I(R1) implies, in any format; NULL for another name.
const char *fb_get_trace_unit(const char *name);
