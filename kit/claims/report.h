// Verifying notebooks: every claim, number, link and image, in one pass that steps each run once.
#pragma once

#include "kit/claims/review.h"
#include "kit/formula/binding.h"

// Owns all that it points to.
typedef struct {
  GArray *reviews;
  fb_batch *batch;
  fb_binder *binder;
} fb_report;

typedef struct {
  const fb_study *study; // for notebooks whose front matter names none
  char *const *controls; // taken as the default
  bool strict;           // every uncovered number fails
} fb_verify_options;

// The measures that the notebooks' claims will ask for, not yet run. The caller frees it.
fb_batch *fb_foresee_claims(fb_store *store, const GPtrArray *notebooks);

// Takes over the notebooks, though not the array that holds them.
fb_report *fb_verify(fb_store *store, const GPtrArray *notebooks, fb_verify_options options);
void fb_report_free(fb_report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_report, fb_report_free)

// Findings of one kind, or of any if it is NULL; all of them, or only those that fail.
size_t fb_report_count(const fb_report *report, const char *kind, bool failing);
