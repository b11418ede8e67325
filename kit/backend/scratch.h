// Directories that last as long as a run. Their names say which process owns them, so that those of one that was
// killed can be removed later.
#pragma once

#include <glib.h>

// The caller frees the path, which is absolute and has no links in it.
char *fb_make_scratch_directory(const char *parent, GError **error);

void fb_empty_directory(const char *path);
void fb_remove_directory(const char *path); // with all that it holds
void fb_remove_abandoned_directories(const char *parent);
