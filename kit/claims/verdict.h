// What judging a claim finds, and what the two kinds of judging share.
#pragma once

#include "kit/claims/statement.h"
#include "kit/claims/wording.h"
#include "kit/formula/evaluate.h"

// The part of a formula's result that a number states.
typedef enum { FB_ALL_FIELDS, FB_MIN_FIELD, FB_MAX_FIELD, FB_MARGIN_FIELD } fb_value_field;

// A placeholder or a wrong number, at [start, end) of the notebook's plain text, and what would be right.
typedef struct {
  size_t start, end;
  char *text;
  bool is_placeholder;
  bool changes_sign;
  bool is_ratio;          // so its direction reverses at 1
  fb_statement statement; // of the number that is there
  fb_value_field field;
} fb_correction;

// Owns its strings, but for the unit.
typedef struct {
  char *problem;     // NULL if the claim holds
  char *measured;    // what the formula came to, in words; NULL if it could not be worked out
  double value;      // the same, where it is one number; else NaN
  const char *unit;  // NULL unless the formula is a number or a list, and was evaluated
  double min, max;   // of its elements
  double margin;     // the right side of its ±, in its own unit; else NaN
  double last_digit; // the place value of the last digit written, in `unit`; 0 if it is not known
  fb_correction corrections[2];
  size_t correction_count;
} fb_verdict;

typedef struct {
  const fb_notebook *notebook;
  const fb_claim *claim;
  const fb_formula *formula;
  const fb_wording *wording;
  const char *speaker; // "caption" or "text"
  fb_verdict *verdict;
} fb_trial;

void fb_verdict_drop_corrections(fb_verdict *verdict);

bool fb_judge_number(const fb_trial *trial, GError **error);
bool fb_judge_comparison(const fb_trial *trial, GError **error);

// The measured sides of each comparison, as "lag measures 0.19 s". An `element` past the list's end gives their whole
// ranges. The caller frees it.
char *fb_comparison_sides(const fb_term *comparison, const fb_shape *shape, size_t element);
