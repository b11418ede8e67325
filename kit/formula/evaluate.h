// Works out a bound formula, once its binder has run.
#pragma once

#include "kit/formula/formula.h"
#include "kit/formula/quantity.h"

// Fails if a run fails, if units or lists do not fit together, or if any element is undefined.
// The caller clears `result` either way.
bool fb_evaluate(const fb_term *term, fb_quantity *result, GError **error);

// The same, for a claim: it also fails if the result has nothing but gaps.
bool fb_evaluate_whole(const fb_term *term, fb_quantity *result, GError **error);

// `margin` has the shape and the unit of `value`; its values are NULL unless the formula has a ±.
typedef struct {
  fb_quantity value, margin;
} fb_formula_result;

void fb_formula_result_clear(fb_formula_result *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fb_formula_result, fb_formula_result_clear)

typedef enum {
  FB_REQUIRE_DEFINED, // as fb_evaluate_whole
  FB_ALLOW_UNDEFINED, // an undefined element comes back as NaN
} fb_strictness;

// Both sides of any ±. The caller clears `result` either way.
bool fb_evaluate_formula(const fb_formula *formula, fb_strictness strictness, fb_formula_result *result,
                         GError **error);

// Numbers that are nearly equal are equal, and so neither less nor greater.
bool fb_compare(fb_operation comparison, double a, double b);
