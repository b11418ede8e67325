// The numbers that a comparison states, and what it says of each.
#pragma once

#include "kit/formula/formula.h"
#include "kit/formula/quantity.h"

// A comparison, rearranged as `subject operation value`.
typedef enum {
  FB_DIRECT_THRESHOLD,     // lag < 0.3
  FB_RATIO_THRESHOLD,      // a < 0.9 * b, as a / b < 0.9
  FB_CHANGE_THRESHOLD,     // the same, as a / b - 1 < -0.1
  FB_DIFFERENCE_THRESHOLD, // a < b + 2, as a - b < 2
} fb_threshold_form;

typedef struct {
  fb_threshold_form form;
  fb_term subject;      // its operands are borrowed from the formula
  fb_quantity measured; // the subject's value
  fb_operation operation;
  double value; // in the subject's unit
} fb_threshold;

// Any other number in the formula.
typedef enum {
  FB_IN_EXPRESSION, // the 0.5 of abs(x - 0.5)
  FB_IN_BRACKETS,   // one value that a run is given
  FB_RANGE_MIN,
  FB_RANGE_MAX,
  FB_RANGE_COUNT, // or a seed
} fb_constant_role;

typedef struct {
  fb_constant_role role;
  double value;
  fb_kind kind; // a literal has the unit of what it is added to
} fb_constant;

typedef struct {
  GArray *thresholds;
  GArray *constants;
  size_t comparison_count;
} fb_stated;

// `truth` must be a term that evaluates.
fb_stated fb_find_stated(const fb_term *truth);
void fb_stated_clear(fb_stated *stated);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fb_stated, fb_stated_clear)

// The comparison with its sides exchanged, and the one that holds when it does not.
fb_operation fb_mirrored(fb_operation comparison);
fb_operation fb_negated(fb_operation comparison);
