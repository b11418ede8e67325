// Has a store's jobs done on a Slurm cluster, whose nodes must see the project's folder at the same path.
#pragma once

#include "kit/query/later.h"

#include <stdio.h>

typedef struct {
  void (*say)(void *context, const char *message);
  void (*progress)(void *context, size_t runs_done, size_t runs);
  void *context;
} fb_cluster_voice;

// One command's work there. It has a folder beside the store, which is removed unless a task has failed.
typedef struct fb_cluster fb_cluster;

fb_cluster *fb_cluster_new(fb_cluster_voice voice);
void fb_cluster_free(fb_cluster *cluster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_cluster, fb_cluster_free)

// From then on, tasks that fail are reported through the voice, and are no error of fb_cluster_run.
void fb_cluster_tolerate_failures(fb_cluster *cluster);

// Removes the jobs that were sent before and have failed, and returns whether there were any.
bool fb_cluster_remove_failed_jobs(const fb_cluster *cluster, GPtrArray *jobs);

// Sends the jobs out as one array, and waits. SIGINT, SIGTERM or SIGHUP cancels it, and then ends the program.
bool fb_cluster_run(fb_cluster *cluster, fb_store *store, const GPtrArray *jobs, GError **error);

// What a task does. It writes to `log` how far it has got, and goes on past a job that fails.
bool fb_cluster_task(fb_store *store, const char *jobs_path, size_t task, FILE *log, GError **error);
