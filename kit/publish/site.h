// Verified notebooks as a static site that needs no network: an index, and a page for each.
#pragma once

#include "kit/publish/archive.h"
#include "kit/publish/output.h"

#define FB_LISTING_SUFFIX ".txt" // follows the source archive's name

typedef struct {
  const char *notebooks;     // their folder
  const char *live;          // the folder that `make web` fills, or NULL for no live scenes
  const char *source;        // where readers get the program: an address, a file to publish, or NULL
  const fb_archive *archive; // published under the file name `source`; or NULL
  const char *film;          // "mp4" or "webm", for scenes that are not live; NULL for stills
  bool draft;                // problems are marked on the pages, rather than leaving the site unmade
  bool is_preview;           // `explore:` steps nothing, and has controls only if its runs are stored
  bool has_failed_jobs;      // some runs of `explore:` failed on the cluster
} fb_site_options;

// Adds the site's files to `output`, and what is wrong with a notebook to its document. Unless it is a draft, nothing
// is drawn once there is a problem.
bool fb_site_make(fb_store *store, GArray *documents, fb_site_options options, fb_output *output, GError **error);

// Those addresses of a site that are known before it is made. The caller owns the array.
GPtrArray *fb_site_addresses(const GPtrArray *notebooks, const char *folder);
