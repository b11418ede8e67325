// What to write in place of a claim that drifts or reverses.
#pragma once

#include "kit/audit/audit.h"

// Owns its strings.
typedef struct {
  const char *reason; // static: what the new formula does, as "over seeds"
  char *text;         // the new number, or NULL if the text stays
  char *formula;      // NULL if there is no advice
} fb_advice;

// It may evaluate formulas in `store`, but only of runs that the audit has made.
fb_advice fb_get_advice(fb_store *store, const fb_varied_claim *claim, const fb_audit_summary *summary);
void fb_advice_clear(fb_advice *advice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fb_advice, fb_advice_clear)
