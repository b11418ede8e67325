// Verified notebooks as papers: LaTeX with its figures and bibliography, the PDF that it makes, and Word.
#pragma once

#include "kit/publish/document.h"
#include "kit/publish/output.h"

typedef struct {
  const char *notebooks; // their folder
  const char *journal;   // a pandoc template for LaTeX, or NULL for the kit's
  double figure_width;   // in a browser's pixels; zero for that of the kit's page
  double font_size;      // of the figures' smallest type, in the same; zero for 8 pt
  bool appendix;         // that lists the claims
  bool docx;
} fb_paper_options;

// Adds each document's files to `output`, and what is wrong with it to its remarks. Where no TeX is installed there is
// no PDF, and a notice says so.
bool fb_papers_make(fb_store *store, GArray *documents, fb_paper_options options, fb_output *output, GError **error);

// Adds the addresses that a notebook's paper may have: to `results` those that an author opens or sends, such as
// day3-README.pdf for day3/README.md, and to `others` the rest, or their folder. The arrays must free them.
void fb_paper_addresses(const char *name, GPtrArray *results, GPtrArray *others);
