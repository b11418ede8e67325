// What a figure read, as a manifest records it: a list of uses, each with a summary of its numbers.
#pragma once

#include "kit/host/files.h"
#include "kit/query/ask.h"
#include "kit/query/batch.h"

// The caller owns the list.
json_t *fb_record_uses(fb_store *store, const fb_spec *spec, const GPtrArray *uses, GError **error);

// Adds the measures that comparing will need to a batch.
void fb_plan_uses(fb_store *store, fb_batch *batch, const fb_spec *spec, json_t *recorded);

// Fails with the first use that now comes to something else.
bool fb_compare_uses(fb_store *store, const fb_spec *spec, json_t *recorded, GError **error);

char *fb_file_checksum(const char *path); // SHA-256; the caller frees it
