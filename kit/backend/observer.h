// Decides which of a run's accesses are inputs. The system's own state, and files that the run itself made, are not.
#pragma once

#include "kit/backend/shared_files.h"
#include "kit/backend/tracer.h"
#include "kit/store/dependencies.h"

// A process sends this once it is loaded and before any constructor runs. Other messages name environment variables.
#define FB_LOADED_MESSAGE "=loaded"

typedef struct fb_observer fb_observer;

// Safe from any thread. Both must outlive it. It stands for its run in `shared_files`.
fb_observer *fb_observer_new(fb_dependency_cache *cache, fb_shared_files *shared_files);
void fb_observer_free(fb_observer *observer);

fb_access_handler fb_handle_access; // its context is an observer
void fb_add_observation(fb_observer *observer, fb_dependency_kind kind, const char *name);
void fb_add_file_observation(fb_observer *observer, fb_dependency_kind kind, const char *absolute_path);

// What has been observed so far becomes an input of every later run.
void fb_retain_observations(fb_observer *observer);

// Forgets all else. Nothing under `scratch_directories`, which end with NULL, is an input.
void fb_reset_observer(fb_observer *observer, const char *const *scratch_directories);

// Adds the lists of the inputs so far. Fails, saying why, if one has changed or, unless the run's inputs
// `are_declared`, if one may have been missed.
bool fb_collect_observations(fb_observer *observer, bool are_declared, GPtrArray *lists, GError **error);
