#include "kit/claims/stated.h"

#include "kit/formula/evaluate.h"
#include "kit/formula/source.h"

fb_operation fb_mirrored(fb_operation comparison) {
  switch (comparison) {
  case FB_LESS: return FB_GREATER;
  case FB_AT_MOST: return FB_AT_LEAST;
  case FB_GREATER: return FB_LESS;
  case FB_AT_LEAST: return FB_AT_MOST;
  default: return comparison;
  }
}

fb_operation fb_negated(fb_operation comparison) {
  switch (comparison) {
  case FB_LESS: return FB_AT_LEAST;
  case FB_AT_MOST: return FB_GREATER;
  case FB_GREATER: return FB_AT_MOST;
  case FB_AT_LEAST: return FB_LESS;
  case FB_EQUAL: return FB_UNEQUAL;
  case FB_UNEQUAL: return FB_EQUAL;
  default: return comparison;
  }
}

// Brackets.

static void add_chosen(GArray *found, const fb_source *source, double value, const char *unit, fb_constant_role role) {
  const fb_constant number = {
      .value = value, .kind = {.unit = fb_unit_declared(unit), .tick = source->found.kind.tick}, .role = role};
  g_array_append_val(found, number);
}

static void add_range(GArray *found, const fb_source *source, const fb_list_axis *axis) {
  enum { MOST_NAMED = 12 };
  add_chosen(found, source, (double)axis->count, "", FB_RANGE_COUNT);
  if (axis->labels) return;

  const fb_values values = {.at = axis->values, .count = axis->count};
  const bool is_seed = g_str_equal(axis->name, "seed");
  add_chosen(found, source, fb_least(values), axis->unit, is_seed ? FB_RANGE_COUNT : FB_RANGE_MIN);
  add_chosen(found, source, fb_most(values), axis->unit, is_seed ? FB_RANGE_COUNT : FB_RANGE_MAX);

  for (size_t i = 0; !is_seed && axis->count <= MOST_NAMED && i < axis->count; i++)
    add_chosen(found, source, axis->values[i], axis->unit, FB_IN_BRACKETS);
}

static void add_brackets(GArray *found, const fb_source *source) {
  for (size_t i = 0; i < source->found.shape.axis_count; i++) add_range(found, source, &source->axes[i]);

  g_auto(GStrv) choices = fb_split_choices(source->spec, source->choices);
  for (char **choice = choices; *choice; choice++) {
    g_auto(GStrv) parts = g_strsplit(*choice, "=", 2);
    fb_param spare;
    const fb_param *row = parts[1] ? fb_spec_setting(source->spec, parts[0], &spare, NULL) : NULL;
    double value;
    if (row && fb_parse_number(g_strstrip(parts[1]), &value))
      add_chosen(found, source, value, row->unit, FB_IN_BRACKETS);
  }
}

// Literals.

static fb_kind get_kind(const fb_term *term) {
  g_auto(fb_quantity) quantity = {0};
  fb_evaluate(term, &quantity, NULL);
  return quantity.kind;
}

// `other` is the term that this one is added to or compared with, or NULL.
static void add_constants(GArray *constants, const fb_term *term, const fb_term *other) {
  if (!term) return;
  if (term->operation == FB_NAMED && term->source) add_brackets(constants, term->source);

  const bool is_negative = term->operation == FB_NEGATE && term->left->operation == FB_LITERAL;
  const fb_term *literal = is_negative ? term->left : term;
  if (literal->operation == FB_LITERAL) {
    const fb_term *unit_source = literal->unit || !other ? literal : other;
    const fb_constant constant = {.value = is_negative ? -literal->number : literal->number,
                                  .kind = get_kind(unit_source)};
    g_array_append_val(constants, constant);
    return;
  }

  const bool shares_unit = term->operation == FB_SUM || term->operation == FB_DIFFERENCE || fb_is_comparison(term);
  add_constants(constants, term->left, shares_unit ? term->right : NULL);
  add_constants(constants, term->right, shares_unit ? term->left : NULL);
  add_constants(constants, term->third, NULL);
}

// Thresholds.

static bool has_name(const fb_term *term) {
  return term && (term->operation == FB_NAMED || has_name(term->left) || has_name(term->right));
}

// The value of a term with no name, in the unit of `kind`; NaN if it does not convert.
static double get_fixed_value(const fb_term *term, const fb_kind *kind) {
  g_auto(fb_quantity) quantity = {0};
  fb_conversion conversion = {.scale = 1};
  if (!fb_evaluate(term, &quantity, NULL)) return NAN;

  quantity.kind.unit.difference |= kind->unit.difference;
  quantity.kind.tick = kind->tick;
  if (!term->constant && !fb_kind_conversion(&quantity.kind, &kind->unit, &conversion)) return NAN;
  return fb_converted(conversion, quantity.values[0]);
}

// Evaluates the subject. The value is `fixed` times `value`, or just `value` if `fixed` is NULL.
static void add_threshold(GArray *thresholds, fb_threshold threshold, const fb_term *fixed) {
  const bool is_evaluated = fb_evaluate(&threshold.subject, &threshold.measured, NULL);
  if (is_evaluated && fixed) threshold.value *= get_fixed_value(fixed, &threshold.measured.kind);

  const bool is_ratio = threshold.form == FB_RATIO_THRESHOLD || threshold.form == FB_CHANGE_THRESHOLD;
  if (!is_evaluated || !isfinite(threshold.value) || (is_ratio && threshold.measured.kind.unit.count)) {
    fb_quantity_clear(&threshold.measured);
    return;
  }

  if (threshold.form == FB_CHANGE_THRESHOLD) {
    threshold.value -= 1;
    for (size_t i = 0; i < threshold.measured.count; i++) threshold.measured.values[i] -= 1;
  }
  g_array_append_val(thresholds, threshold);
}

// A term as `factor * core`.
static fb_term *split_factor(fb_term *term, double *factor) {
  const bool is_product = term->operation == FB_PRODUCT;
  if ((!is_product && term->operation != FB_RATIO) || has_name(term->left) == has_name(term->right)) return term;
  if (!is_product && has_name(term->right)) return term;

  const bool core_is_left = has_name(term->left);
  const double value = get_fixed_value(core_is_left ? term->right : term->left, &(fb_kind){0});
  *factor *= is_product ? value : 1 / value;
  return split_factor(core_is_left ? term->left : term->right, factor);
}

// A term as `core + sign * offset`; NULL if it has no such form.
static fb_term *split_offset(const fb_term *term, const fb_term **offset, double *sign) {
  const bool is_sum = term->operation == FB_SUM;
  if ((!is_sum && term->operation != FB_DIFFERENCE) || has_name(term->left) == has_name(term->right)) return NULL;
  if (!is_sum && has_name(term->right)) return NULL;

  *offset = has_name(term->left) ? term->right : term->left;
  *sign = is_sum ? 1 : -1;
  return has_name(term->left) ? term->left : term->right;
}

// A term that the formula implies. Messages quote the comparison for it.
static fb_term combine(const fb_term *comparison, fb_operation operation, fb_term *left, fb_term *right) {
  return (fb_term){
      .operation = operation, .left = left, .right = right, .text = comparison->text, .length = comparison->length};
}

static void add_relative_thresholds(GArray *thresholds, const fb_term *comparison, fb_operation operation) {
  double left_factor = 1;
  double right_factor = 1;
  fb_term *left = split_factor(comparison->left, &left_factor);
  fb_term *right = split_factor(comparison->right, &right_factor);
  fb_threshold threshold = {.form = FB_RATIO_THRESHOLD,
                            .subject = combine(comparison, FB_RATIO, left, right),
                            .operation = operation,
                            .value = right_factor / left_factor};
  if (left_factor > 0 && right_factor > 0 && threshold.value != 1) {
    add_threshold(thresholds, threshold, NULL);
    threshold.form = FB_CHANGE_THRESHOLD;
    add_threshold(thresholds, threshold, NULL);
  }

  const fb_term *offset = NULL;
  threshold.form = FB_DIFFERENCE_THRESHOLD;
  right = split_offset(comparison->right, &offset, &threshold.value);
  left = right ? NULL : split_offset(comparison->left, &offset, &threshold.value);
  if (right) {
    threshold.subject = combine(comparison, FB_DIFFERENCE, comparison->left, right);
    add_threshold(thresholds, threshold, offset);
  } else if (left) {
    threshold.subject = combine(comparison, FB_DIFFERENCE, left, comparison->right);
    threshold.value = -threshold.value;
    add_threshold(thresholds, threshold, offset);
  }
}

static void add_direct_thresholds(GArray *thresholds, const fb_term *subject, fb_operation operation,
                                  const fb_term *fixed) {
  add_threshold(thresholds, (fb_threshold){.subject = *subject, .operation = operation, .value = 1}, fixed);
  if (subject->operation != FB_DIFFERENCE || fixed->operation != FB_LITERAL || fixed->number != 0) return;

  // `lag - 0.3 < 0` and `0.3 - lag > 0`
  if (!has_name(subject->right)) add_direct_thresholds(thresholds, subject->left, operation, subject->right);
  else if (!has_name(subject->left))
    add_direct_thresholds(thresholds, subject->right, fb_mirrored(operation), subject->left);
}

static void add_comparisons(fb_stated *stated, const fb_term *term, bool is_negated) {
  if (!fb_is_comparison(term)) {
    add_comparisons(stated, term->left, is_negated != (term->operation == FB_NOT));
    if (term->right) add_comparisons(stated, term->right, is_negated);
    return;
  }

  const fb_operation operation = is_negated ? fb_negated(term->operation) : term->operation;
  stated->comparison_count++;
  if (!has_name(term->right)) add_direct_thresholds(stated->thresholds, term->left, operation, term->right);
  else if (!has_name(term->left))
    add_direct_thresholds(stated->thresholds, term->right, fb_mirrored(operation), term->left);
  else add_relative_thresholds(stated->thresholds, term, operation);
}

static void clear_threshold(void *threshold) { fb_quantity_clear(&((fb_threshold *)threshold)->measured); }

fb_stated fb_find_stated(const fb_term *truth) {
  fb_stated stated = {.thresholds = g_array_new(FALSE, FALSE, sizeof(fb_threshold)),
                      .constants = g_array_new(FALSE, FALSE, sizeof(fb_constant))};
  g_array_set_clear_func(stated.thresholds, clear_threshold);
  add_comparisons(&stated, truth, false);
  add_constants(stated.constants, truth, NULL);
  return stated;
}

void fb_stated_clear(fb_stated *stated) {
  g_array_unref(stated->thresholds);
  g_array_unref(stated->constants);
}
