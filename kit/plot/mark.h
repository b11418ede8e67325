// The mark by which fieldbook knows its own pictures and films: a comment near the file's end, with a checksum of the
// rest. A picture that someone has since edited is theirs, and no longer passes.
#pragma once

#include "kit/host/text.h"

// For a whole SVG, PNG, PDF, GIF, MP4 or WebM file, which `extension` names.
void fb_add_mark(GString *file, const char *extension);

bool fb_bears_mark(const void *bytes, size_t size);
bool fb_is_own_picture(const char *path);

// Whether fieldbook drew it, even if it has been changed since.
bool fb_looks_generated(const void *bytes, size_t size);

// Fails if there is something at `path` other than an empty file or a picture of fieldbook's own.
bool fb_may_replace_picture(const char *path, GError **error);
