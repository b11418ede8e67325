// The inside of the store, for kit/query alone: what it knows of each run, and how it remembers an answer.
#pragma once

#include "kit/backend/backend.h"
#include "kit/query/store.h"
#include "kit/store/disk.h"

#include <pthread.h>
#include <stdatomic.h>

// A run that the store has been asked about.
typedef struct {
  fb_store *store; // the branch that holds it
  fb_spec *spec;
  char *key;
  _Atomic(const char *) changed_input; // why one of its stored results was out of date, or NULL
} fb_entry;

struct fb_store {
  fb_store *parent;
  fb_store *root;
  GHashTable *entries; // by key
  GHashTable *answers;

  // Of a branch that works out one run of a batch.
  const fb_spec *batch_run;
  const GPtrArray *batch_readings;
  size_t swept_among;  // how many runs the sweeps round it have, multiplied together; 1 outside any
  bool is_job;         // it works for another process, which sees only what is stored
  atomic_bool stepped; // whether any of its runs had to be

  // The root's serve all its branches.
  const fb_project *project;
  fb_backend_context backends;
  char *run_directory;
  fb_dependency_cache *dependencies;
  GHashTable *used_inputs; // the set of every list that a result has had
  GQueue retained_runs;    // that have a sim in memory, oldest first
  size_t retained_bytes;
  fb_store_options options;
  fb_disk *disk; // or NULL
  const fb_batch *expected;
  GHashTable *put_off; // see later.h; NULL unless stepping is put off
  pthread_mutex_t lock;
  pthread_cond_t answered;
  atomic_bool cancelled;
  atomic_size_t runs_stepped;

  pthread_mutex_t voice_lock; // for the options' callbacks, and for these:
  size_t runs_planned;
  size_t runs_done;
  double runs_under_way; // the shares of them that are done, added up
};

// The store owns the entry, which holds a copy of `spec`.
fb_entry *fb_entry_for(fb_store *store, const fb_spec *spec);

typedef struct {
  const char *kind, *name;
  bool lasting; // outlives a branch
  bool is_leaf; // it asks for nothing that could ask for it, and cannot fail, so no depth is too great for it
  void *(*compute)(fb_entry *entry, const void *context, GError **error);
  const void *context;
  GDestroyNotify release;
} fb_question;

// The remembered answer about a run, or its remembered error. The store owns the answer.
void *fb_recall(fb_entry *entry, fb_question question, GError **error);
void *fb_recall_for_study(fb_entry *entry, fb_question question, GError **error); // one for all the study's runs

// The answer that this thread is working out, or NULL. Work that is handed to another thread takes it along, so that a
// circle of questions is seen whichever threads it passes through. Setting it returns the one to go back to.
typedef struct fb_answer fb_answer;
fb_answer *fb_current_answer(void);
fb_answer *fb_work_for(fb_answer *answer);

// A result depends on all that was read for it, and for each result that it asked for. These are about the current one.
void fb_add_current_inputs(fb_store *store, const GPtrArray *lists);
void fb_mark_uncacheable(fb_store *store);
GPtrArray *fb_get_current_inputs(fb_store *store); // NULL if it is uncacheable; the caller owns the array

// For a result that is not remembered in memory: it is the current one between these.
fb_answer *fb_begin_result(void);
void fb_end_result(fb_store *store, fb_answer *result);

// Marks an error that has just been set as no fault of the run. Returns false, as fb_error does.
bool fb_as_interruption(GError **error);

void fb_store_say(fb_store *store, const char *format, ...) FB_PRINTF(2);

// Adds to the counts behind the progress bar.
void fb_store_count(fb_store *store, long planned, long done, double under_way);
