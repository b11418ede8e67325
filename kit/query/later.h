// Putting stepping off, so that it can be done elsewhere. A store in this state answers what it can from memory and the
// disk. Any question that needs a step fails, and leaves a job; once the jobs are done, a new store gets further.
#pragma once

#include "kit/query/store.h"

// What is wanted of one run. Owns what it points to.
typedef struct {
  fb_spec *spec;
  bool recording;      // its series, traces and checkpoints
  bool all_traces;     // even if they are large
  GPtrArray *measures; // names
  GArray *ticks;       // of int64_t: the states that are wanted
  size_t swept_among;  // the runs of the sweep that it belongs to
} fb_job_for_run;

fb_job_for_run *fb_job_new(const fb_spec *spec);
void fb_job_free(void *job);

void fb_store_put_off_stepping(fb_store *store);

// The jobs so far, in an order that depends only on what they are. The store owns them, and the caller the array.
GPtrArray *fb_store_jobs(fb_store *store);

// Does a job, in a store that steps.
bool fb_store_do_job(fb_store *store, const fb_job_for_run *job, GError **error);

bool fb_store_flush(fb_store *store, GError **error); // so that other machines see all that it has stored
