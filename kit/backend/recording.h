// What stepping a run once leaves: its series, its traces and its hash.
#pragma once

#include "kit/host/spec.h"

typedef struct {
  const fb_spec *spec;
  double *series;    // each in turn, with a sample for every tick from zero
  float *traces;     // each in turn; NULL if they are left out
  int64_t tick;      // up to which they are filled
  uint64_t hash;     // once they are full
  double seconds;    // that the stepping has taken
  bool is_resumable; // its snapshots hold all that a step depends on

  fb_sim *sim; // at any tick, with checkpoints; may be NULL
} fb_recording;

// `spec` must outlive the recording. Freeing it frees its sim.
fb_recording *fb_recording_new(const fb_spec *spec, bool has_traces, GError **error);
void fb_recording_free(fb_recording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_recording, fb_recording_free)

void fb_sample_present(fb_recording *recording); // fills in the sim's present tick

size_t fb_count_series(const fb_study *study);
size_t fb_get_trace_bytes(const fb_spec *spec);
size_t fb_get_sample_bytes(const fb_recording *recording);
const double *fb_get_series(const fb_recording *recording, const fb_series_def *series);

typedef struct {
  const float *values;
  size_t row_count, width;
  double interval;
} fb_recorded_trace;
fb_recorded_trace fb_get_trace(const fb_recording *recording, const fb_trace_def *trace);

// All but the sim, as bytes that only this very program can read back. Reading returns how many it took, or zero if
// they make no sense.
void fb_write_samples(const fb_recording *recording, fb_sink sink);
size_t fb_read_samples(fb_recording *recording, const char *bytes, size_t size);

// The same, followed by the sim with up to `checkpoint_bytes` of checkpoints. The caller owns the bytes.
GBytes *fb_serialize_recording(const fb_recording *recording, size_t checkpoint_bytes);
bool fb_deserialize_recording(fb_recording *recording, GBytes *bytes, fb_threads *threads, size_t checkpoint_bytes);
