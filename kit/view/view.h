// The live view: a window onto a run, in which whatever is found can be saved and replayed.
#pragma once

#include "kit/gl/renderer.h"
#include "kit/host/spec.h"
#include "kit/query/store.h"

typedef struct {
  int width, height;
  fb_renderer_kind renderer;
  const fb_control *compare;
  const char *record;     // a run file to write on closing
  bool replay;            // the run has an end, where the view pauses
  fb_side *finished;      // if set, the run as it ended, where the view opens; it is taken over
  fb_store_options store; // for the panel's measures
  bool paused, reduced_motion, watch, ungoverned, bare;
  GArray *frame_times; // of double: if set, `frame_count` frames are drawn flat out and timed, and the view closes
  guint frame_count;

  // The command line's voice. `say` reports a change of renderer or a saved file, and `closed` the run's end.
  void (*say)(const char *message);
  void (*closed)(int64_t ticks, uint64_t hash);
} fb_view_options;

// Returns when the window closes, or on SIGINT, SIGTERM or SIGHUP. Call it before any thread has started.
bool fb_view_run(const fb_project *project, const fb_spec *spec, fb_threads *threads, fb_view_options options,
                 GError **error);
