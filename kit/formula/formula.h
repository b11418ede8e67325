// The claim language: parsed here, tied to runs in binding.h, and worked out in evaluate.h.
#pragma once

#include "kit/formula/functions.h"
#include "kit/units/reading.h"

enum { FB_LONGEST_FORMULA = 2000, FB_DEEPEST_FORMULA = 64, FB_MAX_KEYS = 2 };

typedef enum {
  FB_LITERAL,
  FB_PI_CONSTANT,
  FB_NAMED,
  FB_CALL,
  FB_NEGATE,
  FB_SUM,
  FB_DIFFERENCE,
  FB_PRODUCT,
  FB_RATIO,
  FB_POWER,
  FB_WHERE, // the value on the left, and its condition on the right
  FB_LESS,  // this and the rest give true or false
  FB_AT_MOST,
  FB_GREATER,
  FB_AT_LEAST,
  FB_EQUAL,
  FB_UNEQUAL,
  FB_NOT,
  FB_AND,
  FB_OR,
} fb_operation;

typedef struct fb_source fb_source;
typedef struct fb_bound_fit fb_bound_fit;

// The parameters of a fit. The call gives the estimate of the first.
typedef struct {
  char *names[FB_MOST_FITTED];
  double starts[FB_MOST_FITTED]; // NaN for the run's own value
  size_t count;
  char *arguments_text; // the model, the data and any errors
} fb_fit_clause;

typedef struct fb_term {
  fb_operation operation;
  struct fb_term *left, *right; // operands or arguments
  const char *text;             // its stretch of the formula
  int length;
  bool constant; // it has no name and no unit in it

  double number;
  char *unit; // of a literal such as 9.81[m/s^2], or NULL

  const fb_function *function;
  struct fb_term *third;             // argument
  struct fb_term *keys[FB_MAX_KEYS]; // what follows `by`
  char *over;                        // the range that a reduction goes over, or NULL for all
  fb_fit_clause *fit;
  fb_bound_fit *bound_fit;
  GPtrArray *allocations; // the formula's

  char *name;                             // with any dots, as in "taro.area_error"
  char *choices;                          // what its brackets hold, or NULL
  const char *donor_name, *donor_choices; // see inheritance.h; NULL if it inherits no brackets
  const fb_source *source;                // once it is bound
} fb_term;

typedef struct {
  char *text;
  fb_term *value, *margin; // the margin follows a ±, and is usually NULL
  GPtrArray *terms;        // owns them all
  GPtrArray *allocations;  // the axes and rows that evaluations make, which their results borrow
  bool is_copy;

  // Once it is bound.
  const char *study;         // whose names need no prefix, or else the first that it names; NULL if there is neither
  const fb_lexicon *lexicon; // the units of its studies
} fb_formula;

// `text` is what follows the "=". The caller owns the result.
fb_formula *fb_formula_parse(const char *text, GError **error);

// An unbound copy, which borrows its text from `formula`. The caller owns it.
fb_formula *fb_formula_copy(const fb_formula *formula);
void fb_formula_free(fb_formula *formula);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_formula, fb_formula_free)

FB_INLINE bool fb_is_truth(const fb_term *term) { return term->operation >= FB_LESS; }
FB_INLINE bool fb_is_comparison(const fb_term *term) { return fb_is_truth(term) && term->operation < FB_NOT; }

FB_INLINE bool fb_is_reduction(const fb_term *term) {
  return term->function && (term->function->of_sample || (term->function->of_list && !term->right));
}

// Of a reduction: NULL if it has none.
FB_INLINE fb_term *fb_get_x_argument(const fb_term *call) {
  return call->function->parameter && !call->third ? NULL : call->right;
}

// For a message's "%.*s".
#define FB_TERM_TEXT(term) (term)->length, (term)->text

// Whether a formula could use this as a study's or a measure's name.
bool fb_is_claim_name(const char *name);

// How far `text` runs before one of the `stops` that is outside any brackets of its own, or before its end.
size_t fb_span_outside_brackets(const char *text, const char *stops);
