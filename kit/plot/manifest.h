// A figure folder's manifest.json: the run that its figures came from, the sources that drew them, and for each figure
// its checksum and what it read. That is enough to tell, on any machine and without drawing, whether a figure is stale.
#pragma once

#include "kit/plot/output.h"
#include "kit/query/batch.h"
#include "kit/query/runfile.h"

// What `uses` come to in the run. The caller owns this and every other returned reference.
json_t *fb_manifest_entry(fb_store *store, const fb_spec *spec, const fb_figure_def *def, GBytes *file,
                          const GPtrArray *uses, GError **error);

// Fails if drawing this file would replace it, or the manifest beside it, when fieldbook did not write that.
bool fb_manifest_may_draw(const char *figure_path, GError **error);

// `entries` maps file names to entries. Older entries of the same run stay, while their files do.
bool fb_manifest_write(fb_store *store, const char *folder, const fb_spec *spec, json_t *entries, GError **error);

// The manifest beside a file. NULL with no error set means that there is none.
json_t *fb_manifest_read(const char *figure_path, GError **error);
json_t *fb_manifest_find(json_t *manifest, const char *figure_path); // borrowed; NULL if it is not listed

// The run behind a generated figure.
fb_spec *fb_manifest_run(const fb_project *project, const char *figure_path, GError **error);

// Adds the measures that checking an entry will need to a batch, so that they can share runs with other work.
void fb_manifest_plan(fb_store *store, fb_batch *batch, json_t *manifest, json_t *entry);

// Fails with the reason if the file, or today's code, defaults or data, differ from the entry.
bool fb_manifest_check(fb_store *store, json_t *manifest, json_t *entry, const char *figure_path, GError **error);
