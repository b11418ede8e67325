// The files that a notebook links to or shows, and which of them are generated figures.
#pragma once

#include "kit/plot/stored.h"
#include "kit/publish/document.h"

enum { FB_MOST_LINKED_MIB = 1024 };

// The path of the file that an address in a notebook means, from the notebooks' folder, or starting with "project/" if
// it lies elsewhere in the project. NULL for an address on the web and, with a problem noted, for a file that is
// missing, hidden, ignored by Git, or outside the project. The caller frees it, and `path`, which gets the path to read
// it by.
char *fb_linked_address(fb_document *document, const char *folder, const char *written, char **path);

// Owns all that it points to but the definition.
typedef struct {
  const fb_figure_def *def;
  fb_spec *spec;    // the run that the figure was handed
  json_t *manifest; // holds the entry
  json_t *entry;
  char *staleness; // why it is stale, or NULL
} fb_generated;

// NULL unless a manifest lists the file.
fb_generated *fb_generated_find(fb_store *store, const char *path);
void fb_generated_free(fb_generated *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_generated, fb_generated_free)
