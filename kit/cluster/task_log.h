// A task's log: the marks that it writes there, among whatever its model prints, and what they tell the sender.
#pragma once

#include "kit/host/text.h"

#include <stdio.h>

void fb_log_job_started(FILE *log, size_t job);
void fb_log_job_failed(FILE *log, size_t job, const char *reason);
void fb_log_task_finished(FILE *log);

typedef struct {
  size_t started;  // jobs
  long failed_job; // the first, or -1
  bool finished;   // it came to the end of its jobs
  off_t read_to;   // bytes of the log
} fb_task_progress;

#define FB_TASK_NOT_STARTED ((fb_task_progress){.failed_job = -1})

void fb_read_task_log(const char *path, fb_task_progress *progress); // reads what is new
char *fb_task_log_ending(const char *path);                          // its last few other lines; the caller frees it
