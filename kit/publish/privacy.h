// Which of a project's files are private, and so never published unless the author names them.
#pragma once

#include "kit/host/text.h"

// The set of those `paths` that Git ignores. Outside a repository the project's .gitignore files still apply. The
// caller owns the set.
GHashTable *fb_find_ignored_paths(const GPtrArray *paths, GError **error);

// Why a notebook is private, as a static clause such as "Git ignores it", or NULL. `relative_path` is from the
// notebooks' directory.
const char *fb_get_privacy_reason(const char *relative_path, const char *text, bool is_ignored);
