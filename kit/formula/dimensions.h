// What each operation does to units: the unit of its result, and how its operands must first be converted.
#pragma once

#include "kit/formula/formula.h"
#include "kit/formula/quantity.h"

typedef struct {
  fb_kind kind;
  fb_conversion left, right;
  double scale; // of the result
} fb_unit_plan;

// Converts `operand` to the unit of `reference`, by the rules of a comparison between them.
bool fb_find_operand_conversion(const fb_term *term, const fb_quantity *reference, const fb_quantity *operand,
                                fb_conversion *conversion, GError **error);

// For any term that has operands. `right` is NULL if it has one; for a function of a curve it is the x.
bool fb_plan_units(const fb_term *term, const fb_quantity *left, const fb_quantity *right, fb_unit_plan *plan,
                   GError **error);
