// The cost of the runs that a store has deferred.
#pragma once

#include "kit/query/store.h"

typedef struct {
  size_t run_count;     // a lower bound: a measure that reads several runs stops at the first that is missing
  size_t untimed_count; // of those, how many are left out of the time
  double cpu_seconds;
} fb_cost_estimate;

// Times a few ticks of a few runs of each study, and stores nothing.
fb_cost_estimate fb_estimate_deferred_runs(fb_store *deferring);
