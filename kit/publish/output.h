// The files of a site or of some papers: gathered in memory, and then put into a folder that may hold other people's.
// A list in the folder says which files are ours and what they held, so that only those are replaced or removed.
#pragma once

#include "kit/host/text.h"

#define FB_OUTPUT_LIST ".fieldbook-files"
#define FB_NO_JEKYLL ".nojekyll" // stops GitHub Pages from rewriting or dropping files; the only hidden output

typedef struct fb_output fb_output;

fb_output *fb_output_new(void);
void fb_output_free(fb_output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_output, fb_output_free)

// An address is a path from the folder. These are safe from any thread, and the caller keeps what it passes.
void fb_output_add(fb_output *output, const char *address, GBytes *bytes);
void fb_output_add_text(fb_output *output, const char *address, const char *text);
GBytes *fb_output_find(fb_output *output, const char *address); // borrowed; NULL if there is none

// Before any work: fails if one of these addresses holds a file that is not ours.
bool fb_output_may_write(const char *folder, const GPtrArray *addresses, GError **error);

// Writes the files, and removes those of earlier builds: all of them, or only those whose address starts with one of
// `within`, unless that is NULL. If anything stands in the way or cannot be written, the folder stays as it was.
bool fb_output_write(fb_output *output, const char *folder, const GPtrArray *within, GError **error);
