// Where a study's runs come from: its own code in this process, its own code in a process for each run, or a command.
#pragma once

#include "kit/backend/code.h"
#include "kit/backend/launcher.h"
#include "kit/backend/recording.h"

// What all runs share. Safe from any thread.
typedef struct {
  fb_codebase *codebase;
  fb_threads *threads;
  fb_launcher *launcher;
  struct fb_template_cache *templates;
  const char *run_directory; // under which each command gets a directory
} fb_backend_context;

typedef enum {
  FB_RECORD,         // fills `recording`, from its sim if it has one
  FB_VISIT_STATES,   // calls `visit_state` at each of `ticks`, from `sim` if there is one
  FB_TRY_GLOBALS,    // steps a few ticks; `trial_digest` is zero if those after the first change a global
  FB_TRY_ALONE,      // steps the first few ticks, for a `trial_digest`
  FB_TRY_INTERLEAVED // the same among other runs in one process; the digest differs if they affect each other
} fb_request_kind;

typedef struct fb_run_request {
  fb_request_kind kind;
  const fb_spec *spec;
  bool is_swept; // other runs have the other cores, and nobody will seek in this one

  fb_recording *recording;
  double checkpoint_seconds; // between calls of `save_checkpoint`

  fb_sim *sim;
  const int64_t *ticks; // in ascending order
  size_t tick_count;

  fb_digest trial_digest;
  char
      *contested_file; // set, for the caller to free, if the run failed for that reason alone and should be tried again

  // A command makes these, whatever the kind: each declared file's name to its GBytes. The caller owns the table.
  GHashTable *outputs;
  bool (*check_outputs)(const struct fb_run_request *request, GError **error); // while its directory still exists

  // Each may be NULL, is called on the caller's thread, and ends the run by failing.
  bool (*report_progress)(const struct fb_run_request *request, double fraction, GError **error);
  bool (*save_checkpoint)(const struct fb_run_request *request, GBytes *recording, GError **error);
  bool (*visit_state)(const struct fb_run_request *request, const fb_snapshot *state, GError **error);
  void *context;

  // Is called before each `save_checkpoint` and after a success, with the lists of what the run has read; or, if those
  // cannot be known, with why not.
  void (*report_inputs)(const struct fb_run_request *request, const GPtrArray *lists, const char *gap);
} fb_run_request;

typedef struct {
  const char *name;

  // Of all that makes the study's runs, but for their settings and their observed inputs. `components` may be NULL, or
  // gets the name and the digest of each part, as strings that it owns.
  fb_digest (*get_fingerprint)(const fb_backend_context *context, const fb_study *study, GHashTable *components);
  bool (*execute_run)(const fb_backend_context *context, fb_run_request *request, GError **error);
} fb_backend;

extern const fb_backend fb_in_process_backend, fb_worker_backend, fb_command_backend;

const fb_backend *fb_choose_backend(fb_codebase *codebase, const fb_study *study);

// For the backends.
bool fb_check_uncontested(fb_run_request *request, fb_server *server, GError **error); // replaces any earlier error
void fb_report_observed_inputs(const fb_run_request *request, fb_observer *observer, bool are_declared);
void fb_add_component(fb_digest *fingerprint, GHashTable *components, const char *name, fb_digest digest);
