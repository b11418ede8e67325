// The ways in which what stands beside a number changes it for a reader: a sign set apart, "840k", "0.62π", "m/blade".
// Each call gives the problem, which the caller frees, or NULL. `words` is the link's text, for the message.
#pragma once

#include "kit/claims/notebook.h"
#include "kit/claims/numeral.h"

char *fb_flaw_of_digits(const fb_notebook *notebook, const fb_claim *claim, const fb_numeral *numeral);

// `before` and `after` have been through fb_as_seen, and may lie outside the link.
char *fb_flaw_before(const char *before, const char *words);
char *fb_flaw_after_number(const char *after, const fb_numeral *numeral, const char *words);
char *fb_flaw_after_unit(const char *after, const char *words);
