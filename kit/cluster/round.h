// One job array, from its submission to its end.
#pragma once

#include "kit/cluster/cluster.h"
#include "kit/cluster/slurm.h"
#include "kit/cluster/task_log.h"

typedef struct {
  fb_cluster_voice voice;
  const GPtrArray *jobs;
  size_t tasks;
  const char *directory;
  const char **states;        // of each task, as Slurm last gave it; NULL until it has
  fb_task_progress *progress; // of each task, as its log gives it

  void (*clean_up)(void *context); // before a signal ends the program
  void *context;
} fb_round;

char *fb_get_task_log_path(const fb_round *round, size_t task); // the caller frees it

// Succeeds once no task is left, whatever became of them. A signal meanwhile cancels them, and ends the program.
bool fb_submit_and_wait(fb_round *round, fb_array array, bool *is_over_limit, GError **error);
