#include "kit/formula/select.h"

static bool has_reduction(const fb_term *term) {
  return term && (fb_is_reduction(term) || has_reduction(term->left) || has_reduction(term->right));
}

// A condition on a reduced list may still have the ranges that were reduced, as long as it is constant along them.
// Returns a truth for each element of `value`, which the caller frees, or NULL.
static double *collapse_condition(const fb_quantity *value, const fb_quantity *condition) {
  g_autofree double *indices = fb_shape_spread_indices(&condition->shape, &value->shape);
  g_autofree double *truths = g_new(double, value->count + 1);
  for (size_t i = 0; i < value->count; i++) truths[i] = NAN;

  for (size_t i = 0; i < condition->count; i++) {
    double *truth = &truths[(size_t)indices[i]];
    if (isnan(condition->values[i])) continue;
    if (!isnan(*truth) && *truth != condition->values[i]) return NULL;
    *truth = condition->values[i];
  }
  return g_steal_pointer(&truths);
}

bool fb_select(fb_evaluation *evaluation, const fb_term *term, const fb_quantity *value, const fb_quantity *condition,
               fb_quantity *result) {
  const char *reason;
  const char *other_reason;
  const bool is_covered = fb_shape_covers(&value->shape, &condition->shape, &reason);
  if (!is_covered && !fb_shape_covers(&condition->shape, &value->shape, &other_reason))
    return fb_error(evaluation->error, "%.*s and its condition %.*s %s", FB_TERM_TEXT(term->left),
                    FB_TERM_TEXT(term->right), reason);

  const bool collapses = !is_covered && has_reduction(term->left);
  const fb_shape shape = is_covered || collapses ? value->shape : condition->shape;
  g_autofree double *truths =
      collapses ? collapse_condition(value, condition) : fb_shape_spread(&shape, &condition->shape, condition->values);
  if (!truths || (collapses && condition->shape.rows && !fb_shape_is_list(&shape)))
    return fb_error(
        evaluation->error,
        "%.*s varies within each value of %.*s; put 'where' inside the parentheses, as in mean(x where t > 1)",
        FB_TERM_TEXT(term->right), FB_TERM_TEXT(term->left));

  g_autofree double *values = fb_shape_spread(&shape, &value->shape, value->values);
  fb_quantity_init(result, shape, value->kind);
  for (size_t i = 0; i < result->count; i++) {
    result->values[i] = truths[i] == 1 ? values[i] : NAN;
    if (isinf(truths[i]) && !isnan(values[i])) result->values[i] = FB_UNDEFINED;
  }
  return true;
}
