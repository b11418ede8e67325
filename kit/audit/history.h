// The results that a git commit recorded, for the project in the working directory.
#pragma once

#include "kit/audit/diff.h"

// The hash of the commit that a tag, a branch or another revision names. The caller frees it.
char *fb_resolve_commit(const char *revision, GError **error);

// Fails if the commit has no claims.lock. `revision` is for messages. The caller owns the lock.
fb_lock *fb_read_committed_lock(const char *commit, const char *revision, GError **error);

// Of fb_figure_change, by path: how the manifests on the disk differ from the commit's. The caller frees the array.
GArray *fb_diff_figures(const char *commit, GError **error);
