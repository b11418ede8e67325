// What one number of a claim states of a formula's value. It is a plain value, so it can be tested against a recorded
// value as well as the measured one.
#pragma once

#include "kit/claims/relation.h"
#include "kit/units/units.h"

typedef enum {
  FB_AS_IS,
  FB_NEGATED,    // "12% lower" is a change of -0.12
  FB_INVERTED,   // "2 times smaller" is a ratio of 0.5
  FB_EITHER_WAY, // "within a factor of 2" is either ratio
} fb_transform;

typedef struct {
  // From the formula's value to the number that the text should have, in this order.
  fb_transform transform;
  fb_conversion conversion;
  bool takes_log; // "orders of magnitude"

  fb_relation relation;
  double number;
  double below, above; // how far from `number` a value may lie and still round to it
  double min;          // a direction is false below this, since "−3% lower" is higher; otherwise -INFINITY
} fb_statement;

double fb_statement_convert(const fb_statement *statement, double value);
bool fb_statement_holds(const fb_statement *statement, double value);

// The rate at which the text's number changes with the formula's value.
double fb_statement_get_slope(const fb_statement *statement, double value);
