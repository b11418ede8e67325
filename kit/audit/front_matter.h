// Variants that a notebook's front matter lists, under `audit:` or `explore:`.
#pragma once

#include "kit/audit/variant.h"
#include "kit/claims/notebook.h"

// The study that a notebook's names belong to, or NULL if it has none.
const fb_study *fb_get_notebook_study(const fb_project *project, const fb_notebook *notebook);

// Returns one array of variants for each entry of the field, so that
//   explore: damping=0.05:0.5:10, seed=1..8
// gives an array of ten and an array of eight. In a YAML list each item is one entry, and its commas combine changes.
// The result is empty if there is no such field, and NULL on error. `study` may be NULL. The caller owns it.
GPtrArray *fb_read_variant_field(const fb_project *project, const fb_study *study, const fb_notebook *notebook,
                                 const char *field, GError **error);
