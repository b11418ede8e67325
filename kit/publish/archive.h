// The source archive: the files that are needed to verify the published notebooks, and no others.
#pragma once

#include "kit/publish/document.h"

typedef struct {
  const char *notebooks;    // their directory
  const char *name;         // of the archive's top directory
  char *const *extra_paths; // files and directories that the author adds; NULL-terminated, or NULL
  const char *build_inputs; // a file that lists the sources that make needs, one on each line; or NULL
} fb_archive_options;

typedef struct {
  GBytes *bytes; // a gzipped tar file
  char *listing; // its paths, one on each line
} fb_archive;

void fb_archive_clear(fb_archive *archive);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fb_archive, fb_archive_clear)

// Verifies `notebooks`, which it takes over, to learn their inputs. Fails if a needed file is private and is not among
// `extra_paths`.
bool fb_archive_build(fb_store *store, const GPtrArray *notebooks, fb_archive_options options, fb_archive *archive,
                      GError **error);
