// A round of jobs on its way to a cluster: shared out among tasks, and written where the tasks can read them.
#pragma once

#include "kit/query/later.h"

// How long a run would take, from the time of its first few ticks or, unless its model is pure, of its study's stored
// default run; NaN if that cannot be told.
double fb_estimate_run_seconds(const fb_spec *spec, fb_store *store);

// How many tasks to share the jobs among, so that each is worth scheduling. It times a few ticks of a few of them.
size_t fb_count_tasks(const GPtrArray *jobs, fb_store *store, size_t most);

// A task's jobs are those from its first up to the next task's first.
size_t fb_first_job(size_t task, size_t tasks, size_t jobs);

bool fb_write_jobs(const char *path, const GPtrArray *jobs, size_t tasks, GError **error);
GPtrArray *fb_read_jobs(const fb_project *project, const char *path, size_t task,
                        GError **error); // the caller owns them

char *fb_job_line(const fb_job_for_run *job); // as one line of that file, which the caller frees
