// A precedence-climbing parser for claims.
#include "kit/formula/formula.h"

#include "kit/core/maths.h"
#include "kit/formula/parser.h"

enum { OR = 1, AND, NOT, COMPARISON, SUM, PRODUCT, SIGN, POWER };

typedef struct {
  const char *name;
  fb_operation operation;
  int precedence;
} symbol;

// Longer spellings come before those that they start with.
static const symbol infixes[] = {{"or", FB_OR, OR},
                                 {"and", FB_AND, AND},
                                 {"<=", FB_AT_MOST, COMPARISON},
                                 {">=", FB_AT_LEAST, COMPARISON},
                                 {"==", FB_EQUAL, COMPARISON},
                                 {"!=", FB_UNEQUAL, COMPARISON},
                                 {"≤", FB_AT_MOST, COMPARISON},
                                 {"≥", FB_AT_LEAST, COMPARISON},
                                 {"≠", FB_UNEQUAL, COMPARISON},
                                 {"<", FB_LESS, COMPARISON},
                                 {">", FB_GREATER, COMPARISON},
                                 {"+", FB_SUM, SUM},
                                 {"-", FB_DIFFERENCE, SUM},
                                 {"*", FB_PRODUCT, PRODUCT},
                                 {"×", FB_PRODUCT, PRODUCT},
                                 {"/", FB_RATIO, PRODUCT},
                                 {"^", FB_POWER, POWER},
                                 {0}};

size_t fb_get_name_length(const char *text) {
  if (g_ascii_isdigit(*text)) return 0;
  return strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
}

// A function's name is free, since it is a function only before a '('.
bool fb_is_claim_name(const char *name) {
  static const char *const reserved[] = {"and", "or", "not", "pi", "given", NULL};
  return *name && !name[fb_get_name_length(name)] && !FB_FIND(reserved, "", name, NULL);
}

size_t fb_span_outside_brackets(const char *text, const char *stops) {
  size_t length = 0;
  for (int depth = 0; text[length]; length++) {
    if (depth == 0 && strchr(stops, text[length])) break;
    if (text[length] == '[') depth++;
    if (text[length] == ']' && depth > 0) depth--;
  }
  return length;
}

// Tokens.

bool fb_peek_token(fb_parser *self, const char *token) {
  self->at += strspn(self->at, " ");
  const size_t length = strlen(token);
  if (g_ascii_strncasecmp(self->at, token, length) != 0) return false;
  return !g_ascii_isalpha(*token) || fb_get_name_length(self->at) == length;
}

bool fb_accept_token(fb_parser *self, const char *token) {
  if (!fb_peek_token(self, token)) return false;
  self->at += strlen(token);
  return true;
}

char *fb_take_text(fb_parser *self, size_t length) {
  char *text = g_strndup(self->at, length);
  self->at += length;
  return text;
}

fb_term *fb_fail_expecting(fb_parser *self, const char *what) {
  g_autofree char *rest = g_utf8_substring(self->at, 0, MIN(g_utf8_strlen(self->at, -1), 24));
  const char *hint = *rest == '=' ? " (equality is written ==)" : "";
  if (*rest) fb_set_error(self->error, "expected %s at '%s'%s", what, rest, hint);
  else fb_set_error(self->error, "expected %s at the end", what);
  return NULL;
}

// Terms.

fb_term *fb_add_term(fb_parser *self, fb_operation operation) {
  fb_term *term = g_new0(fb_term, 1);
  term->operation = operation;
  term->allocations = self->formula->allocations;
  g_ptr_array_add(self->formula->terms, term);
  return term;
}

fb_term *fb_end_term(const fb_parser *self, fb_term *term, const char *start) {
  term->text = start;
  term->length = (int)(self->at - start);
  while (term->length && start[term->length - 1] == ' ') term->length--;
  return term;
}

bool fb_check_operand(fb_parser *self, fb_operation operation, const fb_term *operand) {
  const bool takes_truth = operation >= FB_NOT;
  if (!operand || fb_is_truth(operand) == takes_truth) return true;

  if (takes_truth)
    return fb_error(self->error, "'%.*s' is a number, where a comparison is needed", FB_TERM_TEXT(operand));
  return fb_error(self->error, "'%.*s' is a comparison, where a number is needed%s", FB_TERM_TEXT(operand),
                  operation >= FB_LESS ? "; join comparisons with 'and'" : "");
}

static fb_term *combine(fb_parser *self, fb_operation operation, fb_term *left, fb_term *right, const char *start) {
  if (!fb_check_operand(self, operation, left) || !fb_check_operand(self, operation, right)) return NULL;

  fb_term *term = fb_add_term(self, operation);
  term->left = left;
  term->right = right;
  term->constant = left->constant && (!right || right->constant);
  return fb_end_term(self, term, start);
}

// The grammar.

static fb_term *parse_expression(fb_parser *self, int least_precedence);

fb_term *fb_parse_expression(fb_parser *self) { return parse_expression(self, OR); }

static fb_term *parse_selection(fb_parser *self) {
  fb_term *value = parse_expression(self, OR);
  return value && fb_accept_token(self, "where") ? fb_parse_condition(self, value) : value;
}

// What square brackets hold, if they come next, is kept as text.
static fb_term *end_with_brackets(fb_parser *self, fb_term *term, char **inside, const char *start) {
  if (fb_accept_token(self, "[")) {
    *inside = fb_take_text(self, fb_span_outside_brackets(self->at, "]"));
    if (!fb_accept_token(self, "]")) return fb_fail_expecting(self, "']'");
  }
  return fb_end_term(self, term, start);
}

static fb_term *parse_name(fb_parser *self, const char *start) {
  size_t length = fb_get_name_length(start);
  while (start[length] == '.' && fb_get_name_length(start + length + 1))
    length += 1 + fb_get_name_length(start + length + 1);

  g_autofree char *name = fb_take_text(self, length);
  if (fb_accept_token(self, "(")) return fb_parse_call(self, name, start);

  fb_term *term = fb_add_term(self, FB_NAMED);
  term->name = g_steal_pointer(&name);
  return end_with_brackets(self, term, &term->choices, start);
}

static fb_term *parse_literal(fb_parser *self, const char *start) {
  char *end;
  const double number = g_ascii_strtod(start, &end);
  const bool hexadecimal = strcspn(start, "xX") < (size_t)(end - start);
  if (end == start || hexadecimal) return fb_fail_expecting(self, "a number, a name or '('");
  self->at = end;

  fb_term *term = fb_add_term(self, FB_LITERAL);
  term->number = number;
  term->constant = !fb_peek_token(self, "[");
  return end_with_brackets(self, term, &term->unit, start);
}

static fb_term *parse_prefixed(fb_parser *self, fb_operation operation, int precedence, const char *start) {
  fb_term *operand = parse_expression(self, precedence);
  return operand ? combine(self, operation, operand, NULL, start) : NULL;
}

static fb_term *parse_operand(fb_parser *self, const char *start) {
  if (fb_accept_token(self, "not")) return parse_prefixed(self, FB_NOT, NOT, start);
  if (fb_accept_token(self, "-")) return parse_prefixed(self, FB_NEGATE, SIGN, start);
  if (fb_accept_token(self, "+")) return parse_expression(self, SIGN);

  if (fb_accept_token(self, "(")) {
    fb_term *inner = parse_selection(self);
    return !inner || fb_accept_token(self, ")") ? inner : fb_fail_expecting(self, "')'");
  }

  if (fb_accept_token(self, "pi") || fb_accept_token(self, "π")) {
    fb_term *term = fb_add_term(self, FB_PI_CONSTANT);
    term->number = FB_PI;
    term->constant = true;
    return fb_end_term(self, term, start);
  }
  return fb_get_name_length(start) ? parse_name(self, start) : parse_literal(self, start);
}

static const symbol *next_infix(fb_parser *self) {
  if (fb_peek_token(self, "+/-")) return NULL;
  for (const symbol *infix = infixes; infix->name; infix++)
    if (fb_peek_token(self, infix->name)) return infix;
  return NULL;
}

static fb_term *parse_expression(fb_parser *self, int least_precedence) {
  if (self->depth == FB_DEEPEST_FORMULA) {
    fb_set_error(self->error, "it is nested more than %d deep", FB_DEEPEST_FORMULA);
    return NULL;
  }

  self->depth++;
  const char *start = self->at + strspn(self->at, " ");
  fb_term *left = parse_operand(self, start);
  while (left) {
    const symbol *infix = next_infix(self);
    if (!infix || infix->precedence < least_precedence) break;

    fb_accept_token(self, infix->name);
    fb_term *right = parse_expression(self, infix->operation == FB_POWER ? SIGN : infix->precedence + 1);
    left = right ? combine(self, infix->operation, left, right, start) : NULL;
  }
  self->depth--;
  return left;
}

static bool parse_whole(fb_parser *self) {
  fb_formula *formula = self->formula;
  formula->value = parse_expression(self, OR);
  if (!formula->value) return false;

  if (fb_accept_token(self, "±") || fb_accept_token(self, "+/-")) {
    formula->margin = parse_expression(self, OR);
    if (!formula->margin) return false;
    if (fb_is_truth(formula->value) || fb_is_truth(formula->margin))
      return fb_error(self->error, "± joins two numbers, not comparisons");
  }

  if (fb_accept_token(self, "where")) {
    formula->value = fb_parse_condition(self, formula->value);
    if (!formula->value) return false;
  }
  if (fb_peek_token(self, "by") || fb_peek_token(self, "over"))
    return fb_fail_expecting(self, "'by' and 'over' inside a reduction, as in mean(x by y), not");

  const bool after_number = self->at > formula->text && g_ascii_isdigit(self->at[-1 - (self->at[-1] == ' ')]);
  return !*self->at ||
         fb_fail_expecting(self, after_number ? "an operator, or a unit in brackets as in 2[ms]," : "an operator");
}

static void free_term(void *memory) {
  fb_term *term = memory;
  for (size_t i = 0; term->fit && i < term->fit->count; i++) g_free(term->fit->names[i]);
  if (term->fit) g_free(term->fit->arguments_text);
  g_free(term->fit);
  g_free(term->unit);
  g_free(term->over);
  g_free(term->name);
  g_free(term->choices);
  g_free(term);
}

fb_formula *fb_formula_parse(const char *text, GError **error) {
  if (strlen(text) > FB_LONGEST_FORMULA) {
    fb_set_error(error, "it is longer than %d bytes", FB_LONGEST_FORMULA);
    return NULL;
  }

  g_autoptr(fb_formula) formula = g_new0(fb_formula, 1);
  formula->text = fb_plain_typed(text);
  formula->terms = g_ptr_array_new_with_free_func(free_term);
  formula->allocations = g_ptr_array_new_with_free_func(g_free);

  fb_parser self = {.formula = formula, .at = formula->text, .error = error};
  return parse_whole(&self) ? g_steal_pointer(&formula) : NULL;
}

static fb_term *copy_term(fb_formula *owner, const fb_term *term) {
  if (!term) return NULL;

  fb_term *copy = g_memdup2(term, sizeof *term);
  copy->left = copy_term(owner, term->left);
  copy->right = copy_term(owner, term->right);
  copy->third = copy_term(owner, term->third);
  for (size_t i = 0; i < FB_MAX_KEYS; i++) copy->keys[i] = copy_term(owner, term->keys[i]);

  copy->source = NULL;
  copy->bound_fit = NULL;
  copy->allocations = owner->allocations;
  g_ptr_array_add(owner->terms, copy);
  return copy;
}

fb_formula *fb_formula_copy(const fb_formula *formula) {
  fb_formula *copy = g_new(fb_formula, 1);
  *copy = (fb_formula){.text = formula->text,
                       .terms = g_ptr_array_new_with_free_func(g_free),
                       .allocations = g_ptr_array_new_with_free_func(g_free),
                       .is_copy = true};
  copy->value = copy_term(copy, formula->value);
  copy->margin = copy_term(copy, formula->margin);
  return copy;
}

void fb_formula_free(fb_formula *formula) {
  if (!formula) return;
  g_ptr_array_unref(formula->terms);
  g_ptr_array_unref(formula->allocations);
  if (!formula->is_copy) g_free(formula->text);
  g_free(formula);
}
