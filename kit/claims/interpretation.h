// Turns a number of a claim, with its unit and phrasing, into a statement about a term of the formula.
#pragma once

#include "kit/claims/unit_fit.h"
#include "kit/claims/verdict.h"

typedef struct {
  const fb_mention *mention;
  const fb_term *term;
  const fb_quantity *quantity; // the term's value
  bool is_relative_change;     // the term is a quotient, and `quantity` is that minus 1

  fb_unit_fit fit;
  fb_statement statement;
} fb_interpretation;

// Fills in `fit` and `statement`. Fails, with the rewrite, if the unit, the direction or the noun cannot be checked.
bool fb_interpret(const fb_trial *trial, fb_interpretation *interpretation, GError **error);

// Fails, with the rewrite, if any of the words round a number were not parsed.
bool fb_check_phrasing(const fb_trial *trial, const fb_mention *mention, GError **error);

// If the number may be right and the formula misread, a remark for the end of the message; otherwise "". The caller
// frees it.
char *fb_explain_mismatch(const fb_interpretation *interpretation);

// The place value of the last significant digit. An integer's trailing zeros are not significant if `is_rounded`.
double fb_get_last_digit(const fb_numeral *numeral, bool is_rounded);
void fb_set_last_digit(fb_statement *statement, double last_digit);

// What is left of `pressure / 1000` or `angle * 180 / pi` without its constants.
const fb_term *fb_strip_constants(const fb_term *term);
