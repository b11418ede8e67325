// The one place through which all answers pass: memory, then the disk, then computing. An answer is found by its run
// and by a digest of the code that makes it, and is used only while all that was read for it is unchanged, so none can
// be stale. A miss is computed by the thread that asked, while any others wait for it.
#pragma once

#include "kit/backend/code.h"
#include "kit/host/spec.h"
#include "kit/query/run.h"

typedef struct fb_store fb_store;
typedef struct fb_batch fb_batch;

// `project` and `threads` must outlive the store. It starts with memory alone.
fb_store *fb_store_new(const fb_project *project, fb_threads *threads);
void fb_store_free(fb_store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_store, fb_store_free)

typedef struct {
  const char *folder;        // where answers outlive the process; NULL for nowhere
  uint64_t limit;            // of that folder, in bytes
  double checkpoint_seconds; // between the saves of a run that is being stepped
  char *const *environment;  // that runs see; NULL for this process's. It too must outlive the store
  bool explains;             // say why each run was not found

  // These may be NULL. Each is called from any thread, but one call at a time.
  void (*say)(void *context, const char *message); // something that the user should know
  void (*progress)(void *context, size_t runs_done, size_t runs, double share);
  void *context;
} fb_store_options;

// Call it before asking anything. The store copies the options, but the folder's name must outlive it.
void fb_store_configure(fb_store *store, fb_store_options options);
fb_store_options fb_store_options_of(const fb_store *store);

// A store for passing work: it sees all that its parent knows, and only its measures outlive it.
fb_store *fb_store_branch(fb_store *parent);

// Holds on to all that is worked out for this run, which a batch would otherwise free once it has its measures.
void fb_store_hold(fb_store *store, const fb_spec *spec);

const fb_project *fb_store_project(const fb_store *store);
fb_threads *fb_store_threads(const fb_store *store);
fb_codebase *fb_store_codebase(const fb_store *store);

// What a run can be asked from outside a study's code. The store owns what these return.
bool fb_store_measure(fb_store *store, const fb_spec *spec, const char *name, double *value, GError **error);
bool fb_store_series(fb_store *store, const fb_spec *spec, const char *name, fb_values *series, GError **error);
const fb_table *fb_store_table(fb_store *store, const fb_spec *spec, const char *name, GError **error);
bool fb_store_hash(fb_store *store, const fb_spec *spec, uint64_t *hash, GError **error);

// The state after `tick` ticks, even past the run's end. The moment points into the result, which the caller frees.
void *fb_store_moment(fb_store *store, const fb_spec *spec, int64_t tick, fb_moment *moment, GError **error);
void fb_free_moment(void *copy);

// The same, for one who wants nothing else of the run: unless it is stored, it is stepped only so far, and not kept.
void *fb_store_glance(fb_store *store, const fb_spec *spec, int64_t tick, fb_moment *moment, GError **error);

// Steps the run once, by its backend and not through the disk, and shows its state at each of these ascending ticks. A
// state is valid during the call, and a scene reads it through fb_copy_moment.
typedef bool fb_state_visitor(void *context, const fb_snapshot *state, GError **error);
bool fb_store_visit_states(fb_store *store, const fb_spec *spec, const int64_t *ticks, size_t tick_count,
                           fb_state_visitor *visit, void *context, GError **error);
void *fb_copy_moment(fb_store *store, const fb_spec *spec, const fb_snapshot *state, fb_moment *moment, GError **error);

// Fails unless the study's runs can be stepped, copied and rewound side by side in this process, as the window does.
bool fb_store_check_interactive(fb_store *store, const fb_spec *spec, GError **error);

// Call it before drawing a figure or, if `figure` is NULL, the scene. It fails if that would read a worker's globals.
bool fb_store_prepare_drawing(fb_store *store, const fb_spec *spec, const fb_figure_def *figure, GError **error);

// The run at its end, with its checkpoints and its series' history, if it is stored and took seconds to step; or else
// NULL. It steps nothing. The caller owns the result.
fb_side *fb_store_finished_side(fb_store *store, const fb_spec *spec);

// All that some costly bytes depend on, besides the kit itself.
typedef struct {
  const char *words;           // in any form
  const fb_study *study;       // its model, measures and scene; may be NULL
  const fb_figure_def *figure; // in place of the scene; may be NULL
} fb_recipe;

// The bytes that `make` gives, from the disk if it has given them before. The caller owns them.
typedef GBytes *fb_maker(void *context, GError **error);
GBytes *fb_store_file(fb_store *store, fb_recipe recipe, fb_maker *make, void *context, GError **error);

// Work that is still to come, or NULL. A figure's sweep takes the measures that it wants of a run before freeing the
// run. The batch stays the caller's.
void fb_store_expect(fb_store *store, const fb_batch *batch);

// Some errors say nothing of the run: it was cancelled, or put off, or the disk is full. Code that carries on past a
// run's failure must stop at one of these.
bool fb_is_interruption(const GError *error);

// Makes runs that are being stepped give up. Safe from any thread.
void fb_store_cancel(fb_store *store);

// How many runs it has stepped, in whole or in part.
size_t fb_store_runs_stepped(const fb_store *store);

// The project's files that have been read for the results so far, and commands' templates. The caller owns the array.
GPtrArray *fb_store_project_inputs(fb_store *store);

// Whether "seed", "dt" or "duration" can reach the study's runs.
bool fb_study_uses_setting(fb_store *store, const fb_study *study, const char *name);

// How long a run took; NaN if it is not stored.
double fb_store_get_run_seconds(fb_store *store, const fb_spec *spec);
