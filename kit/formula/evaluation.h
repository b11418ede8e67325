// The state of one evaluation, for kit/formula alone.
#pragma once

#include "kit/formula/formula.h"
#include "kit/formula/quantity.h"

typedef struct {
  GError **error;
  char *undefined_reason; // why the first undefined element is so, or NULL; owned
} fb_evaluation;

FB_INLINE void fb_evaluation_clear(fb_evaluation *evaluation) {
  g_clear_pointer(&evaluation->undefined_reason, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fb_evaluation, fb_evaluation_clear)

// Makes an element undefined. `reason` follows the term's text, as "is not finite" does.
void fb_set_undefined(fb_evaluation *evaluation, const fb_term *term, const char *reason, fb_quantity *result,
                      size_t element);

// The result may have undefined elements. The caller clears it either way.
bool fb_evaluate_term(fb_evaluation *evaluation, const fb_term *term, fb_quantity *result);

// The shape in which the operands of `term` combine.
bool fb_find_common_shape(const fb_term *term, const fb_shape *left, const fb_shape *right, fb_shape *shape,
                          GError **error);
