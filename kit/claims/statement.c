#include "kit/claims/statement.h"

#include "kit/formula/evaluate.h"

#include <float.h>

double fb_statement_convert(const fb_statement *statement, double value) {
  if (statement->transform == FB_NEGATED) value = -value;
  else if (statement->transform == FB_INVERTED) value = 1 / value;
  else if (statement->transform == FB_EITHER_WAY) value = value > 0 ? fmax(value, 1 / value) : (double)INFINITY;

  value = fb_converted(statement->conversion, value);
  return statement->takes_log ? log10(value) : value;
}

double fb_statement_get_slope(const fb_statement *statement, double value) {
  if (statement->transform <= FB_NEGATED && !statement->takes_log)
    return statement->transform == FB_NEGATED ? -statement->conversion.scale : statement->conversion.scale;

  const double step = 1e-7 * fabs(value);
  return (fb_statement_convert(statement, value + step) - fb_statement_convert(statement, value)) / step;
}

// Ties are included.
static bool rounds_to_number(const fb_statement *statement, double value) {
  const double tolerance = value < statement->number ? statement->below : statement->above;
  return fabs(value - statement->number) <= tolerance * (1 + 1e-9) + 2 * DBL_EPSILON * fabs(value) ||
         (tolerance == 0 && fb_nearly_equal(value, statement->number));
}

bool fb_statement_holds(const fb_statement *statement, double value) {
  const double number = statement->number;
  const double stated = fb_statement_convert(statement, value);
  if (!isfinite(stated) || stated < statement->min) return false;

  switch (statement->relation) {
  case FB_SAYS_ABOUT: return rounds_to_number(statement, stated);
  case FB_SAYS_UNDER: return fb_compare(FB_LESS, stated, number);
  case FB_SAYS_AT_MOST: return fb_compare(FB_AT_MOST, stated, number);
  case FB_SAYS_OVER: return fb_compare(FB_GREATER, stated, number);
  case FB_SAYS_AT_LEAST: return fb_compare(FB_AT_LEAST, stated, number);
  case FB_SAYS_EXACTLY: return fb_compare(FB_EQUAL, stated, number);
  case FB_SAYS_WITHIN: return fb_compare(FB_AT_MOST, fabs(stated), number) || rounds_to_number(statement, fabs(stated));
  case FB_SAYS_UP_TO: return stated < number || rounds_to_number(statement, stated);
  case FB_SAYS_NOT: return !rounds_to_number(statement, stated);
  default: return false;
  }
}
