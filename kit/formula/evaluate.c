#include "kit/formula/evaluate.h"

#include "kit/formula/dimensions.h"
#include "kit/formula/fit.h"
#include "kit/formula/reduce.h"
#include "kit/formula/select.h"
#include "kit/formula/source.h"

bool fb_compare(fb_operation comparison, double a, double b) {
  const bool equal = fb_nearly_equal(a, b);
  switch (comparison) {
  case FB_LESS: return a < b && !equal;
  case FB_AT_MOST: return a < b || equal;
  case FB_GREATER: return a > b && !equal;
  case FB_AT_LEAST: return a > b || equal;
  case FB_EQUAL: return equal;
  default: return !equal;
  }
}

static double apply(const fb_term *term, double a, double b) {
  switch (term->operation) {
  case FB_CALL: return term->right ? term->function->of_two(a, b) : term->function->of_one(a);
  case FB_NEGATE: return -a;
  case FB_SUM: return a + b;
  case FB_DIFFERENCE: return a - b;
  case FB_PRODUCT: return a * b;
  case FB_RATIO: return a / b;
  case FB_POWER: return pow(a, b);
  case FB_NOT: return a == 0;
  case FB_AND: return a != 0 && b != 0;
  case FB_OR: return a != 0 || b != 0;
  default: return fb_compare(term->operation, a, b);
  }
}

// A gap leaves a gap, unless the other side of an "and" or an "or" settles it.
static double apply_to_gap(const fb_term *term, double a, double b) {
  if (term->operation == FB_AND && (a == 0 || b == 0)) return 0;
  if (term->operation == FB_OR && (a == 1 || b == 1)) return 1;
  return NAN;
}

void fb_set_undefined(fb_evaluation *evaluation, const fb_term *term, const char *reason, fb_quantity *result,
                      size_t element) {
  result->values[element] = FB_UNDEFINED;
  if (evaluation->undefined_reason) return;

  g_autofree char *location = fb_element_place(result, element);
  evaluation->undefined_reason = g_strdup_printf("%.*s %s%s", FB_TERM_TEXT(term), reason, location);
}

bool fb_find_common_shape(const fb_term *term, const fb_shape *left, const fb_shape *right, fb_shape *shape,
                          GError **error) {
  const char *reason;
  return fb_shape_join(left, right, term->allocations, shape, &reason) ||
         fb_error(error, "the lists in %.*s %s", FB_TERM_TEXT(term), reason);
}

static bool operate(fb_evaluation *evaluation, const fb_term *term, const fb_quantity *left, const fb_quantity *right,
                    fb_quantity *result) {
  GError **error = evaluation->error;
  fb_shape shape = left->shape;
  fb_unit_plan plan;
  if (right && !fb_find_common_shape(term, &left->shape, &right->shape, &shape, error)) return false;
  if (!fb_plan_units(term, left, right, &plan, error)) return false;

  g_autofree double *lefts = fb_shape_spread(&shape, &left->shape, left->values);
  g_autofree double *rights = right ? fb_shape_spread(&shape, &right->shape, right->values) : NULL;
  fb_quantity_init(result, shape, plan.kind);

  for (size_t i = 0; i < result->count; i++) {
    const double a = fb_converted(plan.left, lefts[i]);
    const double b = rights ? fb_converted(plan.right, rights[i]) : 0;
    const bool gap = isnan(a) || isnan(b);
    result->values[i] = gap ? apply_to_gap(term, a, b) : plan.scale * apply(term, a, b);
    if (isinf(a) || isinf(b) || (!gap && !isfinite(result->values[i])))
      fb_set_undefined(evaluation, term, "is not finite", result, i);
  }
  return true;
}

static bool read_source(fb_evaluation *evaluation, const fb_term *term, fb_quantity *result) {
  const fb_source *source = term->source;
  if (source->error) {
    // The error keeps its code, which tells a run that was put off from one that failed.
    g_propagate_prefixed_error(evaluation->error, g_error_copy(source->error),
                               "cannot measure %.*s%s: ", FB_TERM_TEXT(term),
                               source->failed_at ? source->failed_at : "");
    return false;
  }

  const bool had_reason = evaluation->undefined_reason;
  fb_quantity_init(result, source->found.shape, source->found.kind);
  for (size_t i = 0; i < result->count; i++) {
    result->values[i] = source->found.values[i];
    const bool gap = source->referent.table && fb_is_gap(result->values[i]);
    if (!gap && !isfinite(result->values[i])) fb_set_undefined(evaluation, term, "is not finite", result, i);
  }

  if (!had_reason && source->undefined_cause) {
    g_autofree char *reason = evaluation->undefined_reason;
    evaluation->undefined_reason = g_strdup_printf("%s, since %s", reason, source->undefined_cause);
  }
  return true;
}

static bool read_constant(const fb_term *term, fb_quantity *result, GError **error) {
  const fb_kind kind = {
      .unit = fb_unit_declared(term->unit), .bare = !term->unit, .pi_power = term->operation == FB_PI_CONSTANT};
  fb_quantity_init(result, (fb_shape){0}, kind);
  result->values[0] = term->number;
  return isfinite(term->number) || fb_error(error, "%.*s is not finite", FB_TERM_TEXT(term));
}

enum { LEFT, RIGHT, THIRD, KEYS, OPERAND_COUNT = KEYS + FB_MAX_KEYS };

static bool apply_term(fb_evaluation *evaluation, const fb_term *term, const fb_quantity *operands,
                       fb_quantity *result) {
  if (term->operation == FB_WHERE) return fb_select(evaluation, term, &operands[LEFT], &operands[RIGHT], result);
  if (term->fit) return fb_evaluate_fit(evaluation, term, operands, result);
  if (!fb_is_reduction(term))
    return operate(evaluation, term, &operands[LEFT], term->right ? &operands[RIGHT] : NULL, result);

  fb_reduction_arguments arguments = {.list = &operands[LEFT], .keys = &operands[KEYS]};
  if (fb_get_x_argument(term)) arguments.x = &operands[RIGHT];
  if (term->function->parameter) arguments.parameter = &operands[term->third ? THIRD : RIGHT];
  return fb_reduce(evaluation, term, arguments, result);
}

bool fb_evaluate_term(fb_evaluation *evaluation, const fb_term *term, fb_quantity *result) {
  if (term->operation == FB_NAMED) return read_source(evaluation, term, result);
  if (!term->left) return read_constant(term, result, evaluation->error);

  const bool had_reason = evaluation->undefined_reason;
  const fb_term *const children[OPERAND_COUNT] = {term->left, term->right, term->third, term->keys[0], term->keys[1]};
  g_autofree fb_quantity *operands = g_new0(fb_quantity, OPERAND_COUNT); // not on the stack, since terms nest deeply
  bool succeeded = true;
  for (size_t i = 0; succeeded && i < OPERAND_COUNT; i++)
    succeeded = !children[i] || fb_evaluate_term(evaluation, children[i], &operands[i]);

  succeeded = succeeded && apply_term(evaluation, term, operands, result);
  for (size_t i = 0; i < OPERAND_COUNT; i++) fb_quantity_clear(&operands[i]);

  // A condition may have left out every element that was undefined.
  if (!had_reason && evaluation->undefined_reason && !fb_has_undefined(result)) fb_evaluation_clear(evaluation);
  return succeeded;
}

static bool evaluate_root(const fb_term *term, fb_strictness strictness, fb_quantity *result, GError **error) {
  g_auto(fb_evaluation) evaluation = {.error = error};
  if (!fb_evaluate_term(&evaluation, term, result)) return false;

  for (size_t i = 0; i < result->count; i++) {
    if (!isinf(result->values[i])) continue;
    if (strictness == FB_REQUIRE_DEFINED) return fb_error(error, "%s", evaluation.undefined_reason);
    result->values[i] = NAN;
  }
  return true;
}

bool fb_evaluate(const fb_term *term, fb_quantity *result, GError **error) {
  return evaluate_root(term, FB_REQUIRE_DEFINED, result, error);
}

bool fb_evaluate_whole(const fb_term *term, fb_quantity *result, GError **error) {
  if (!fb_evaluate(term, result, error)) return false;

  for (size_t i = 0; i < result->count; i++)
    if (!isnan(result->values[i])) return true;
  return fb_error(error, "%.*s has no values", FB_TERM_TEXT(term));
}

void fb_formula_result_clear(fb_formula_result *result) {
  fb_quantity_clear(&result->value);
  fb_quantity_clear(&result->margin);
}

static bool evaluate_side(const fb_term *term, fb_strictness strictness, fb_quantity *result, GError **error) {
  if (strictness == FB_REQUIRE_DEFINED) return fb_evaluate_whole(term, result, error);
  return evaluate_root(term, strictness, result, error);
}

bool fb_evaluate_formula(const fb_formula *formula, fb_strictness strictness, fb_formula_result *result,
                         GError **error) {
  const fb_quantity *value = &result->value;
  if (!evaluate_side(formula->value, strictness, &result->value, error)) return false;
  if (!formula->margin) return true;

  g_auto(fb_quantity) margin = {0};
  const char *reason;
  if (!evaluate_side(formula->margin, strictness, &margin, error)) return false;
  if (!fb_shape_covers(&value->shape, &margin.shape, &reason))
    return fb_error(error, "the lists in %s %s", formula->text, reason);

  fb_conversion conversion;
  if (!fb_convert_to_declared(&margin.kind, fb_unit_name(&value->kind.unit), &conversion))
    return fb_error(error, "the value of %s is in '%s', but its margin is in '%s'", formula->text,
                    fb_unit_name(&value->kind.unit), fb_unit_name(&margin.kind.unit));

  result->margin = *value;
  result->margin.kind.unit.difference = true;
  result->margin.values = fb_shape_spread(&value->shape, &margin.shape, margin.values);
  for (size_t i = 0; i < value->count; i++) result->margin.values[i] *= conversion.scale;
  return true;
}
