// The far side of the worker backend: a process that does one request and ends.
#pragma once

#include "kit/backend/backend.h"

// Messages to it, in this order: the header, the study's name, the parameters, the timed inputs, the ticks, and what to
// start from, which is a serialized recording or sim, or empty.
typedef struct {
  fb_request_kind kind;
  uint64_t seed;
  double dt, asked_duration, checkpoint_seconds;
  int64_t ticks;
  int thread_count;
  bool is_swept, has_traces, is_resumable, saves_checkpoints;
} fb_worker_header;

// Messages from it. It ends with one of the last three, unless it crashes. It asks for a restart if it cannot resume
// what it was sent: finding that out may have changed globals, so the run must start in a new process.
enum {
  FB_WORKER_PROGRESS,
  FB_WORKER_CHECKPOINT,
  FB_WORKER_STATE,
  FB_WORKER_RESULT,
  FB_WORKER_ERROR,
  FB_WORKER_RESTART
};

// A crash, or a call to exit, is described in the file `crash_report`.
[[noreturn]] void fb_run_worker(const fb_project *project, int channel, int crash_report);
