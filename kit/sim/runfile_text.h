// Writes a spec as a run file. It allocates nothing, so that a crashing program can still save its run.
#pragma once

#include "kit/sim/spec.h"

#define FB_RUN_FORMAT "fieldbook-run"
enum { FB_RUN_VERSION = 2 };

// `hash` is the text of the hash that the run ends on, or NULL.
void fb_spec_write(const fb_spec *spec, const char *hash, fb_sink sink);
