// The source files behind some compiled code.
#pragma once

#include "kit/backend/objects.h"

// For one thread at a time.
typedef struct fb_sources fb_sources;
fb_sources *fb_sources_new(const fb_project *project);
void fb_sources_free(fb_sources *self);

// The names, in order, of the shaders that the code could load. The caller frees this array and the next.
GPtrArray *fb_shaders_of(fb_sources *self, const fb_reach *reach);

// The same, with the project's C files and headers.
GPtrArray *fb_sources_of(fb_sources *self, const fb_reach *reach);

const fb_asset *fb_find_asset(const fb_asset *assets, const char *name); // NULL if there is none
