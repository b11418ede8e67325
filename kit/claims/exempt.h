// The numbers in a notebook that state no quantity: those of figures, sections, citations, dates and versions.
#pragma once

#include "kit/claims/notebook.h"

typedef enum {
  FB_NOT_EXEMPT,
  FB_EXEMPT_IF_BARE, // "table 3", but not "the table 3 m long"
  FB_EXEMPT,
} fb_exemption;

// An fb_exemption for each byte of `prose`, which is the plain text with all but its words blanked. The caller frees
// it.
guint8 *fb_find_exemptions(const fb_notebook *notebook, const char *prose);
