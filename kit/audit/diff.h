// What changed in a project's results since a commit: its claims.lock and its figures' manifests, then and now.
#pragma once

#include "kit/claims/lock.h"

typedef enum { FB_DIFF_VERDICT, FB_DIFF_VALUE, FB_DIFF_ADDED, FB_DIFF_REMOVED } fb_claim_change_kind;

// It borrows from the two locks.
typedef struct {
  fb_claim_change_kind kind;
  const fb_lock_record *old, *new; // NULL for one that is added, and for one that is removed
  const fb_lock_record *record;    // the new one, or else the old
} fb_claim_change;

// In the order of the kinds, and then of the locks. The caller frees the array.
GArray *fb_diff_locks(const fb_lock *old, const fb_lock *new);

typedef struct {
  char *path;
  const char *change; // static: "data changed", "redrawn, same data", "added" or "removed"
} fb_figure_change;

typedef struct {
  const char *revision;
  const GArray *claims;  // of fb_claim_change
  const GArray *figures; // of fb_figure_change
} fb_diff;

// The caller frees these.
char *fb_format_diff(fb_diff diff);
char *fb_format_diff_markdown(fb_diff diff);
