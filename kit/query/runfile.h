// Run files: a spec as JSON, with the hash that it ended on.
#pragma once

#include "kit/host/files.h"
#include "kit/host/spec.h"

// The caller owns the results. `hash` may be NULL; reading sets it to "" where the file has none.
char *fb_runfile_text(const fb_spec *spec, const char *hash);
json_t *fb_spec_to_json(const fb_spec *spec, const char *hash);
fb_spec *fb_spec_from_json(const fb_project *project, json_t *json, GError **error);
json_t *fb_param_to_json(const fb_param *row, const void *params);

bool fb_runfile_write(const char *path, const fb_spec *spec, uint64_t hash, GError **error);
fb_spec *fb_runfile_read(const fb_project *project, const char *path, fb_digits *hash, GError **error);
