#include "kit/formula/dimensions.h"

static const fb_unit pure = {0};

static const char *named(const fb_kind *kind) { return kind->unit.count ? fb_unit_name(&kind->unit) : "a pure number"; }

static bool same_tick(const fb_tick_size *a, const fb_tick_size *b) {
  return a == b || (a->length == b->length && g_str_equal(fb_unit_name(&a->unit), fb_unit_name(&b->unit)));
}

// A pure number that comes from the runs of both.
static fb_kind plain_kind(const fb_kind *left, const fb_kind *right) {
  fb_kind kind = {.bare = left->bare && right->bare, .ticks_differ = left->ticks_differ || right->ticks_differ};
  if (left->tick && right->tick && !same_tick(left->tick, right->tick)) kind.ticks_differ = true;
  if (!kind.ticks_differ) kind.tick = left->tick ? left->tick : right->tick;
  return kind;
}

static bool refuse_offset(const fb_term *term, const fb_kind *kind, GError **error) {
  if (!fb_unit_has_offset(&kind->unit)) return true;
  return fb_error(error,
                  "%.*s takes a temperature in %s, whose zero is arbitrary; write (NAME - 0[K]) to count from absolute "
                  "zero, or declare a difference as Δ%s",
                  FB_TERM_TEXT(term), named(kind), named(kind));
}

// Sums and comparisons.

// An angle beside a pure number is in radians, as in sin(x) < x.
static bool align_angle(const fb_kind *angle, const fb_kind *other, fb_conversion *conversion) {
  const fb_unit radian = fb_unit_declared("rad");
  return !other->unit.count && fb_unit_conversion(&angle->unit, &radian, NULL, conversion);
}

static bool align(const fb_term *term, const fb_kind *left, const fb_kind *right, fb_unit_plan *plan, GError **error) {
  const fb_kind *leader = left->bare ? right : left;
  if (left->bare || right->bare || fb_kind_conversion(right, &left->unit, &plan->right)) {
    plan->kind.loose = (left->loose || left->bare) && (right->loose || right->bare) && !plan->kind.bare;
  } else if (fb_kind_conversion(left, &right->unit, &plan->left)) {
    leader = right;
  } else if (left->loose || right->loose) {
    leader = left->loose ? right : left;
    plan->kind.loose = leader->loose;
  } else if (align_angle(left, right, &plan->left) || align_angle(right, left, &plan->right)) {
    plan->kind.unit = fb_unit_declared("rad");
    return true;
  } else {
    return fb_error(error, "%.*s mixes %s with %s", FB_TERM_TEXT(term), named(left), named(right));
  }

  plan->kind.unit = leader->unit;
  plan->kind.radians_free = leader->radians_free;
  plan->kind.scaled_unit = leader->scaled_unit;
  return true;
}

static bool zeros_differ(fb_unit a, fb_unit b) {
  fb_conversion conversion;
  a.difference = false;
  b.difference = false;
  return fb_unit_conversion(&a, &b, NULL, &conversion) && conversion.shift != 0;
}

// Between K and °C it matters which operands are temperatures, and which are differences of two.
static bool check_temperatures(const fb_term *term, const fb_unit *left, const fb_unit *right, GError **error) {
  if (!zeros_differ(*left, *right)) return true;

  bool clear = left->difference == right->difference;
  if (term->operation == FB_SUM) clear = left->difference || right->difference;
  if (term->operation == FB_DIFFERENCE) clear = !left->difference || right->difference;
  if (clear) return true;

  return fb_error(error, "%.*s mixes %s with %s, and one of them may be a difference; give a difference the unit ΔK",
                  FB_TERM_TEXT(term), fb_unit_name(left), fb_unit_name(right));
}

// Beside an angle, a multiple of π is in radians.
static fb_kind beside(const fb_kind *kind, const fb_kind *other) {
  fb_kind angle = {.unit = fb_unit_declared(kind->bare && kind->pi_power == 1 ? "rad" : "")};
  fb_conversion conversion;
  return angle.unit.count && fb_unit_conversion(&other->unit, &angle.unit, NULL, &conversion) ? angle : *kind;
}

// The name of a pure number's unit if it has a scale, as % has; otherwise NULL.
static const char *get_scaled_unit(const fb_kind *kind) {
  fb_conversion conversion;
  if (!kind->unit.count) return kind->scaled_unit;
  return fb_unit_conversion(&kind->unit, &pure, NULL, &conversion) && conversion.scale != 1 ? fb_unit_name(&kind->unit)
                                                                                            : NULL;
}

// Beside a percentage, 1 may mean 1% or the whole. Only zero is the same on both scales.
static bool check_bare_constant(const fb_term *term, const fb_quantity *constant, const fb_kind *other,
                                GError **error) {
  const double value = constant->kind.bare ? constant->values[0] : 0;
  const char *unit = value != 0 ? get_scaled_unit(other) : NULL;
  double factor;
  if (!unit || !fb_unit_factor("", unit, &factor)) return true;

  const fb_digits digits = fb_rounded(value, 12);
  return fb_error(
      error,
      "%.*s is ambiguous, since %s has no unit and stands beside a number in %s; write %s[%s], or %s[%s] if it is a fraction",
      FB_TERM_TEXT(term), digits.text, unit, digits.text, unit, fb_rounded(value * factor, 12).text, unit);
}

static bool plan_alike(const fb_term *term, const fb_quantity *left_operand, const fb_quantity *right_operand,
                       fb_unit_plan *plan, GError **error) {
  const fb_kind *left = &left_operand->kind;
  const fb_kind *right = &right_operand->kind;
  if (!check_bare_constant(term, left_operand, right, error) || !check_bare_constant(term, right_operand, left, error))
    return false;

  const fb_kind first = beside(left, right);
  const fb_kind second = beside(right, left);
  if (!check_temperatures(term, &left->unit, &right->unit, error)) return false;
  if (!align(term, &first, &second, plan, error)) return false;

  const bool left_differs = left->unit.difference;
  const bool right_differs = right->unit.difference;
  if (term->operation == FB_DIFFERENCE) plan->kind.unit.difference = left_differs || left->bare || !right_differs;
  if (term->operation == FB_SUM && !left->bare && !right->bare)
    plan->kind.unit.difference = left_differs && right_differs;
  return true;
}

// Products and powers.

// A percentage enters a product as the fraction that it stands for.
static fb_unit as_factor(const fb_kind *kind, fb_conversion *conversion) {
  return fb_unit_conversion(&kind->unit, &pure, NULL, conversion) ? pure : kind->unit;
}

// Degrees over radians is a pure number, and so is an angle over 2π: a count of turns.
static void cancel(fb_unit_plan *plan) {
  fb_kind *kind = &plan->kind;
  const fb_unit radian = fb_unit_declared(kind->pi_power != 0 ? "rad" : "");
  fb_unit cancelled = kind->unit;
  if (fb_unit_multiply(&cancelled, &radian, kind->pi_power) && cancelled.count < kind->unit.count) {
    kind->unit = cancelled;
    kind->pi_power = 0;
  }

  fb_conversion conversion;
  if (fb_unit_conversion(&kind->unit, &pure, kind->tick, &conversion)) {
    kind->unit = pure;
    plan->scale = conversion.scale;
  }
}

static bool multiply(const fb_term *term, fb_unit *unit, const fb_unit *other, double power, GError **error) {
  if (fb_unit_multiply(unit, other, power)) return true;
  return fb_error(error, "the unit of %.*s has more than %d parts", FB_TERM_TEXT(term), FB_MOST_UNIT_FACTORS);
}

static bool plan_product(const fb_term *term, const fb_kind *left, const fb_kind *right, double power,
                         fb_unit_plan *plan, GError **error) {
  // A constant may scale a temperature, as in the mean (a + b) / 2.
  if (!right->bare && !refuse_offset(term, left, error)) return false;
  if ((!left->bare || power < 0) && !refuse_offset(term, right, error)) return false;

  fb_kind *kind = &plan->kind;
  const fb_unit other = as_factor(right, &plan->right);
  kind->unit = as_factor(left, &plan->left);
  if (!multiply(term, &kind->unit, &other, power, error)) return false;

  const bool both_have_units = left->unit.count && right->unit.count;
  kind->unit.difference = left->unit.difference || right->unit.difference;
  if (both_have_units && fb_unit_has_offset(&kind->unit)) kind->unit.difference = true; // °C/s times s

  kind->loose = !kind->bare && (left->bare || right->bare || left->loose || right->loose);
  if (right->bare) kind->scaled_unit = get_scaled_unit(left);
  else if (left->bare && power > 0) kind->scaled_unit = get_scaled_unit(right);
  kind->pi_power = left->pi_power + power * right->pi_power;
  kind->radians_free =
      left->radians_free || right->radians_free || (both_have_units && fb_unit_power_of(&kind->unit, "meter") != 0);
  cancel(plan);
  return true;
}

static bool plan_raising(const fb_term *term, const fb_kind *base, double power, fb_unit_plan *plan, GError **error) {
  const fb_unit unit = as_factor(base, &plan->left);
  if (!refuse_offset(term, base, error) || !multiply(term, &plan->kind.unit, &unit, power, error)) return false;

  plan->kind.unit.difference = unit.difference;
  plan->kind.loose = base->loose || (base->bare && !plan->kind.bare);
  plan->kind.pi_power = base->pi_power * power;
  plan->kind.radians_free = base->radians_free;
  return true;
}

static bool need_pure(const fb_term *term, const fb_kind *kind, fb_conversion *conversion, GError **error) {
  if (fb_kind_conversion(kind, &pure, conversion) || kind->loose) return true;
  return fb_error(error, "%.*s needs a pure number, but is given %s", FB_TERM_TEXT(term), named(kind));
}

static bool plan_power(const fb_term *term, const fb_quantity *base, const fb_quantity *exponent, fb_unit_plan *plan,
                       GError **error) {
  as_factor(&exponent->kind, &plan->right);
  const bool has_unit = as_factor(&base->kind, &plan->left).count;
  if (has_unit && fb_shape_is_list(&exponent->shape))
    return fb_error(error, "%.*s raises %s to a list of powers, so it has no one unit", FB_TERM_TEXT(term),
                    named(&base->kind));

  const double power = exponent->count == 1 ? fb_converted(plan->right, exponent->values[0]) : 0;
  if (isfinite(power)) return plan_raising(term, &base->kind, power, plan, error);

  plan->kind.loose = has_unit; // the power is undefined, and so is the unit
  return true;
}

// Functions.

static bool plan_of_angle(const fb_term *term, const fb_kind *angle, fb_unit_plan *plan, GError **error) {
  const fb_unit radian = fb_unit_declared("rad");
  if (!fb_unit_conversion(&angle->unit, &radian, angle->tick, &plan->left))
    return need_pure(term, angle, &plan->left, error);

  if (plan->left.scale == 1 || angle->pi_power <= 0) return true;
  return fb_error(error, "%s converts %s to radians itself, so leave pi out of %.*s", term->function->name,
                  named(angle), FB_TERM_TEXT(term));
}

static bool plan_to_angle(const fb_term *term, const fb_kind *left, const fb_kind *right, fb_unit_plan *plan,
                          GError **error) {
  if (!(term->right ? align(term, left, right, plan, error) : need_pure(term, left, &plan->left, error))) return false;

  plan->kind = plain_kind(left, right);
  plan->kind.bare = false;
  plan->kind.unit = fb_unit_declared("rad");
  return true;
}

// A slope is a ratio of differences, on any scale.
static bool plan_slope(const fb_term *term, fb_kind y, fb_kind x, fb_unit_plan *plan, GError **error) {
  y.unit.difference = true;
  x.unit.difference = true;
  return plan_product(term, &y, &x, -1, plan, error);
}

static bool plan_call(const fb_term *term, const fb_kind *left, const fb_kind *right, fb_unit_plan *plan,
                      GError **error) {
  switch (term->function->rule) {
  case FB_KEEPS_UNIT:
  case FB_UNIT_OF_Y: plan->kind = *left; return true;
  case FB_ADDS_UP: plan->kind = *left; return refuse_offset(term, left, error);
  case FB_SPREAD:
    plan->kind = *left;
    plan->kind.unit.difference = true;
    return true;
  case FB_ROOT: return plan_raising(term, left, 0.5, plan, error);
  case FB_DROPS_UNIT:
    plan->kind.loose = left->loose;
    as_factor(left, &plan->left);
    return true;
  case FB_NEEDS_PURE: return need_pure(term, left, &plan->left, error);
  case FB_OF_ANGLE: return plan_of_angle(term, left, plan, error);
  case FB_TO_ANGLE: return plan_to_angle(term, left, right, plan, error);
  case FB_UNIT_OF_X: plan->kind.unit = right->unit; return true;
  case FB_UNIT_OF_Y_BY_X: return plan_slope(term, *left, *right, plan, error);
  default: return refuse_offset(term, left, error) && refuse_offset(term, right, error);
  }
}

bool fb_find_operand_conversion(const fb_term *term, const fb_quantity *reference, const fb_quantity *operand,
                                fb_conversion *conversion, GError **error) {
  fb_unit_plan plan = {.left.scale = 1, .right.scale = 1};
  if (!plan_alike(term, reference, operand, &plan, error)) return false;

  conversion->scale = plan.right.scale / plan.left.scale;
  conversion->shift = (plan.right.shift - plan.left.shift) / plan.left.scale;
  return true;
}

bool fb_plan_units(const fb_term *term, const fb_quantity *left, const fb_quantity *right, fb_unit_plan *plan,
                   GError **error) {
  const fb_kind *first = &left->kind;
  const fb_kind *second = right ? &right->kind : first;
  *plan = (fb_unit_plan){.kind = plain_kind(first, second), .left.scale = 1, .right.scale = 1, .scale = 1};

  const bool chooses_one = right && term->operation == FB_CALL && term->function->rule == FB_KEEPS_UNIT; // min(a, b)
  if (right && (chooses_one || term->operation == FB_SUM || term->operation == FB_DIFFERENCE))
    return plan_alike(term, left, right, plan, error);

  if (right && fb_is_comparison(term)) {
    const bool comparable = plan_alike(term, left, right, plan, error);
    plan->kind = plain_kind(first, second);
    return comparable;
  }

  switch (term->operation) {
  case FB_CALL: return plan_call(term, first, second, plan, error);
  case FB_NEGATE: plan->kind = *first; return true;
  case FB_PRODUCT: return plan_product(term, first, second, 1, plan, error);
  case FB_RATIO: return plan_product(term, first, second, -1, plan, error);
  case FB_POWER: return right && plan_power(term, left, right, plan, error);
  default: return true;
  }
}
