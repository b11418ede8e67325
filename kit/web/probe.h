// A short run that tries a model's pointer and actions. The build steps it natively and the page steps it again, so
// that a page whose model computes something else knows it, and shows no hash.
#pragma once

#include "kit/sim/sim.h"

enum { FB_PROBE_TICKS = 240 };

typedef struct {
  int64_t ticks; // that were stepped
  uint64_t hash; // of the hashes along the way
} fb_probed;

// Stops early if the model fails, or when `out_of_time`, which may be NULL, says so.
fb_probed fb_probe(const fb_study *study, int64_t ticks, bool (*out_of_time)(void));

fb_threads fb_one_thread(void);
