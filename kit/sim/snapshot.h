// All that changes as a run goes on, which is what a checkpoint holds and a step advances.
#pragma once

#include "kit/sim/spec.h"

// Aligned memory that can grow.
typedef struct {
  unsigned char *bytes;
  size_t size;
  size_t room;
} fb_aligned;

// Owns what it points to. One that is all zeros is empty, and can be started or copied into.
typedef struct {
  int64_t tick;
  size_t next_input;
  fb_hands hands;
  void *params;
  fb_aligned state; // of a model with handles, the serialized state; valid only while there is no handle
  void *handle;
  const fb_model *model; // that made the handle
} fb_snapshot;

void fb_snapshot_clear(fb_snapshot *snapshot);
bool fb_snapshot_copy(fb_snapshot *to, const fb_snapshot *from, const fb_spec *spec, fb_fault **error);
fb_moment fb_snapshot_moment(const fb_snapshot *snapshot, const fb_spec *spec); // a copy must be restored first
uint64_t fb_snapshot_hash(const fb_snapshot *snapshot);

// What stepping needs besides a snapshot. The caller frees the scratch's bytes.
typedef struct {
  const fb_spec *spec;
  fb_threads *threads;
  fb_aligned scratch;
} fb_workspace;

// After a failure the snapshot is no state of the run.
bool fb_snapshot_start(fb_snapshot *snapshot, fb_workspace *work, fb_fault **error);
bool fb_snapshot_restore(fb_snapshot *snapshot, const fb_workspace *work, fb_fault **error); // gives a copy a handle
bool fb_snapshot_step(fb_snapshot *snapshot, fb_workspace *work, fb_fault **error);

// As bytes that only this very program can read back. Reading moves `bytes` on, and fails if it would pass `end`.
void fb_snapshot_write(const fb_snapshot *snapshot, const fb_spec *spec, fb_sink sink);
bool fb_snapshot_read(fb_snapshot *snapshot, const fb_spec *spec, const char **bytes, const char *end);
