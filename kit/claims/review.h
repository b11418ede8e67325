// What verifying one notebook found.
#pragma once

#include "kit/claims/judge.h"

typedef struct {
  size_t offset;
  size_t line, column;   // from 1, the column in characters
  const char *kind;      // "claim", "retraction", "given", "uncovered", "malformed", "image", "link" or "study"
  const fb_claim *claim; // for the first three
  fb_formula *formula;   // NULL unless it parsed
  fb_verdict verdict;
  char *note; // for an uncovered number which is listed and does not fail
} fb_finding;

// Owns all that it points to, but for the study.
typedef struct {
  fb_notebook *notebook;
  const fb_study *study; // NULL if it has none
  GArray *findings;      // in the order of the file
} fb_review;

fb_review fb_review_of(fb_notebook *notebook);
void fb_review_clear(fb_review *review);

// Takes over `problem`, which is NULL for a finding that passes. The result lasts until the next is added.
fb_finding *fb_review_add(fb_review *review, size_t offset, const char *kind, char *problem);

// Sorts the findings, and gives each its line and column.
void fb_review_place(const fb_review *review);
