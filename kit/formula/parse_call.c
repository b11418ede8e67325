// The grammar of calls, and of their clauses: where, by, over and with.
#include "kit/formula/inheritance.h"
#include "kit/formula/parser.h"

#include <math.h>

// Conditions. One on a comparison moves down to the numbers that are compared.

static fb_term *apply_condition(fb_parser *self, fb_term *value, fb_term *condition) {
  if (!fb_is_truth(value)) {
    fb_term *selection = fb_add_term(self, FB_WHERE);
    selection->left = value;
    selection->right = condition;
    selection->text = value->text;
    selection->length = value->length;
    return selection;
  }

  const bool is_right_alone =
      fb_is_comparison(value) && (value->left->constant || value->left->operation == FB_LITERAL);
  if (!is_right_alone) value->left = apply_condition(self, value->left, condition);
  if (value->right && (is_right_alone || !fb_is_comparison(value)))
    value->right = apply_condition(self, value->right, condition);
  value->constant = false;
  return value;
}

// What follows "where". Returns `value` with that condition.
fb_term *fb_parse_condition(fb_parser *self, fb_term *value) {
  const size_t earlier_count = ++self->condition_count;
  fb_term *condition = fb_parse_expression(self);
  if (!condition || !fb_check_operand(self, FB_NOT, condition)) return NULL;

  // Each comparison evaluates the condition again, so nesting would double the work at each level.
  if (value->operation >= FB_NOT && self->condition_count > earlier_count) {
    fb_set_error(self->error, "a 'where' on several comparisons cannot hold another 'where'");
    return NULL;
  }

  fb_inherit_brackets(condition, value);
  return apply_condition(self, value, condition);
}

// Calls.

static char *take_name(fb_parser *self, const char *description) {
  self->at += strspn(self->at, " ");
  if (fb_get_name_length(self->at)) return fb_take_text(self, fb_get_name_length(self->at));
  fb_fail_expecting(self, description);
  return NULL;
}

// Wherever it is written, a condition selects from the first argument, but in a fit from the one before it.
static bool parse_arguments(fb_parser *self, fb_term *call) {
  fb_term **arguments[] = {&call->left, &call->right, &call->third};
  for (size_t i = 0; i < G_N_ELEMENTS(arguments) && (i == 0 || fb_accept_token(self, ",")); i++) {
    *arguments[i] = fb_parse_expression(self);
    if (!*arguments[i] || !fb_check_operand(self, FB_CALL, *arguments[i])) return false;
    if (!fb_accept_token(self, "where")) continue;

    fb_term **selected = arguments[call->fit ? i : 0];
    *selected = fb_parse_condition(self, *selected);
    if (!*selected) return false;
  }
  return true;
}

static bool parse_keys(fb_parser *self, fb_term *call) {
  for (size_t i = 0; i == 0 || fb_accept_token(self, ","); i++) {
    if (i == FB_MAX_KEYS) return fb_error(self->error, "'by' takes at most %d columns", FB_MAX_KEYS);
    call->keys[i] = fb_parse_expression(self);
    if (!call->keys[i] || !fb_check_operand(self, FB_CALL, call->keys[i])) return false;
    fb_inherit_brackets(call->keys[i], call->left);
  }
  return true;
}

// "where CONDITION", "by KEYS" and "over RANGE", in any order.
static bool parse_clauses(fb_parser *self, fb_term *call) {
  for (bool parsed = true; parsed;) {
    if (fb_accept_token(self, "where")) {
      call->left = fb_parse_condition(self, call->left);
      parsed = call->left;
    } else if (!call->keys[0] && fb_accept_token(self, "by")) {
      parsed = parse_keys(self, call);
    } else if (!call->over && fb_accept_token(self, "over")) {
      call->over = take_name(self, "the name of a range");
      parsed = call->over;
    } else {
      return true;
    }
  }
  return false;
}

// NAME, or NAME from NUMBER.
static bool parse_fitted_parameter(fb_parser *self, fb_fit_clause *fit) {
  if (fit->count == FB_MOST_FITTED)
    return fb_error(self->error, "at most %d parameters can be fitted at once", FB_MOST_FITTED);

  const size_t index = fit->count++;
  fit->starts[index] = NAN;
  fit->names[index] = take_name(self, "the name of a parameter");
  if (!fit->names[index] || !fb_accept_token(self, "from")) return fit->names[index];

  char *end;
  fit->starts[index] = g_ascii_strtod(self->at, &end);
  if (end == self->at || !isfinite(fit->starts[index])) return fb_fail_expecting(self, "a number to start from");
  self->at = end;
  return true;
}

// PARAMETER, MODEL, DATA[, ERRORS] [with PARAMETER, ...]
static bool parse_fit(fb_parser *self, fb_term *call) {
  call->fit = g_new0(fb_fit_clause, 1);
  if (!parse_fitted_parameter(self, call->fit)) return false;
  if (!fb_accept_token(self, ","))
    return fb_fail_expecting(self, "',' after the parameter, as in fit(PARAMETER, MODEL, DATA),");

  const char *start = self->at;
  if (!parse_arguments(self, call)) return false;
  call->fit->arguments_text = g_strstrip(g_strndup(start, (size_t)(self->at - start)));
  if (!call->right || (call->function->of_fit == FB_FIT_CHI2 && !call->third))
    return fb_error(self->error, "%s takes (PARAMETER, MODEL, DATA%s)", call->function->name,
                    call->function->of_fit == FB_FIT_CHI2 ? ", ERRORS" : "");

  for (bool has_more = fb_accept_token(self, "with"); has_more; has_more = fb_accept_token(self, ","))
    if (!parse_fitted_parameter(self, call->fit)) return false;
  return true;
}

static bool check_arguments(fb_parser *self, const fb_term *call) {
  const fb_function *function = call->function;
  const bool takes_x = function->x_usage == FB_X_REQUIRED || function->x_usage == FB_X_OPTIONAL;
  if (function->parameter && (!call->right || (call->third && !takes_x)))
    return fb_error(self->error, "%s takes %s", function->name, function->usage);
  if (call->right && !function->of_two && !takes_x && !function->parameter)
    return fb_error(self->error, "%s takes one argument%s", function->name,
                    function->of_one ? "" : "; to reduce over one range, write as in mean(x over seeds)");
  if ((!call->right && function->of_two && !function->of_list) || (call->third && !function->parameter))
    return fb_error(self->error, "%s takes two arguments", function->name);

  if (fb_is_reduction(call) || (!call->over && !call->keys[0])) return true;
  return fb_error(self->error, "'%s' has no place in %.*s", call->over ? "over" : "by", FB_TERM_TEXT(call));
}

// A term is listed after its operands, so that they are bound first.
static void move_to_end(const fb_parser *self, fb_term *term) {
  guint index;
  if (g_ptr_array_find(self->formula->terms, term, &index))
    g_ptr_array_add(self->formula->terms, g_ptr_array_steal_index(self->formula->terms, index));
}

fb_term *fb_parse_call(fb_parser *self, const char *name, const char *start) {
  fb_term *call = fb_add_term(self, FB_CALL);
  call->function = FB_FIND(fb_functions, "function", name, self->error);
  if (!call->function) return NULL;

  if (!(call->function->of_fit ? parse_fit(self, call) : parse_arguments(self, call) && parse_clauses(self, call)))
    return NULL;
  if (!fb_accept_token(self, ")")) return fb_fail_expecting(self, "')'");

  move_to_end(self, fb_end_term(self, call, start));
  if (call->fit) return call;

  call->constant = call->left->constant && (!call->right || call->right->constant);
  if (fb_is_reduction(call) && fb_get_x_argument(call)) fb_inherit_x_brackets(call->right, call->left);
  return check_arguments(self, call) ? call : NULL;
}
