// Stepping a model on the calling thread. A worker's process does the same.
#pragma once

#include "kit/backend/backend.h"

// Checkpoints in memory start with this much room, and get more as a run proves costly.
constexpr size_t FB_INITIAL_CHECKPOINT_BYTES = 2000000;

// A recording is given checkpoints only if its `is_resumable` is set.
bool fb_step_request(fb_run_request *request, fb_threads *threads, GError **error);

fb_digest fb_get_model_fingerprint(const fb_backend_context *context, const fb_study *study, GHashTable *components);
