// A run's recording, from memory, from the disk, or else from its backend.
#pragma once

#include "kit/query/cache.h"

// Its sim is dropped when others need the memory.
typedef struct fb_recorded_run {
  fb_recording *recording;
  fb_address address;
  pthread_mutex_t sim_lock; // take it to use the recording's sim

  GList retention_link; // in the store's queue, while `retained_bytes` is not zero
  size_t retained_bytes;
} fb_recorded_run;

// Large traces are recorded only if they are asked for. The store owns the result.
fb_recorded_run *fb_get_recorded_run(fb_entry *entry, bool needs_traces, GError **error);

// The same, but only from the disk; the caller owns it.
fb_recorded_run *fb_load_recorded_run(fb_entry *entry);
void fb_free_recorded_run(void *run);

// Loads the sim that was stored with it, if it has none; for one who holds `sim_lock`.
void fb_load_sim(fb_recorded_run *run);

// Counts its sim against the store's memory, and drops older ones to make room; for one who holds `sim_lock`.
void fb_retain_sim(fb_recorded_run *run);

// The store owns the values.
bool fb_entry_series(fb_entry *entry, const char *name, fb_values *series, GError **error);
bool fb_entry_trace(fb_entry *entry, const char *name, fb_trace *trace, GError **error);
