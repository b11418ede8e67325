// Results tables in a notebook. The author writes the first of these two lines, and fieldbook keeps a Markdown table
// between them. Any other text between them, such as a caption, is the author's.
//
//   <!-- results: NAME -->
//   <!-- end results -->
//
// In LaTeX the lines are "% results: NAME" and "% end results", around a booktabs tabular.
#pragma once

#include "kit/claims/review.h"
#include "kit/query/store.h"

// Adds a finding of the kind "table" for each, and withdraws the uncovered numbers in their cells.
void fb_check_result_blocks(fb_review *review, fb_store *store);

// The notebook's text with its tables up to date. `study` is that of a name with no prefix, and may be NULL. The caller
// frees the result.
char *fb_update_result_blocks(const fb_notebook *notebook, const fb_study *study, fb_store *store, GError **error);
