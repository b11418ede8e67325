// Slurm's own commands. sbatch takes its partition, account and time limit from its usual SBATCH_ variables.
#pragma once

#include <glib.h>

// The most tasks that an array may have here.
bool fb_slurm_array_limit(size_t *limit, GError **error);

typedef struct {
  const char *name;   // unique, so that the array can be cancelled even if its number never arrives
  const char *script; // its text
  const char *logs;   // the directory in which task N writes N.log
  size_t tasks;
  int cores; // for each task
} fb_array;

// Owns its strings.
typedef struct {
  char *number;
  char *cluster; // NULL unless it went to another than the default
} fb_slurm_job;

// `is_over_limit` is set if the site refused so many tasks at once.
bool fb_slurm_submit(fb_array array, fb_slurm_job *job, bool *is_over_limit, GError **error);
void fb_clear_slurm_job(fb_slurm_job *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fb_slurm_job, fb_clear_slurm_job)

// In order of how much is left.
typedef enum {
  FB_ARRAY_ENDED,
  FB_ARRAY_INTERRUPTED, // no task is active, but one was preempted or lost its node, and may be requeued
  FB_ARRAY_ACTIVE,
  FB_ARRAY_UNKNOWN, // squeue failed, which sets the error
} fb_array_status;

// Sets `states[N]` to task N's state, such as "TIMEOUT", where Slurm still knows it, and `pending_reason` to why a task
// waits, or NULL. The strings are never freed.
fb_array_status fb_slurm_poll(const fb_slurm_job *job, const char **states, size_t tasks, const char **pending_reason,
                              GError **error);

bool fb_is_failure_state(const char *state); // false for NULL

bool fb_slurm_cancel(const char *name, const fb_slurm_job *job, GError **error);
