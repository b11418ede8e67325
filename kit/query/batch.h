// Many measures of many runs, gathered first so that each run is stepped once, on any core, and then freed.
#pragma once

#include "kit/query/store.h"

// What a batch found. The batch owns it.
typedef struct {
  const char *name;
  double value;
  GError *error;
  bool among_seeds; // it is one of several seeds', which is an error if it comes from a file alone
} fb_reading;

fb_batch *fb_batch_new(fb_store *store);
void fb_batch_free(fb_batch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_batch, fb_batch_free)

// How a run comes to be wanted.
typedef struct {
  size_t runs; // in its sweep; 1 if it is in none
  bool seeds;  // whether the sweep goes over seeds
} fb_among;

// The reading is filled in by fb_batch_run. `measure` must be static.
fb_reading *fb_batch_add(fb_batch *batch, const fb_spec *spec, const char *measure, fb_among among);

// Treats all its runs as one sweep, so that the store keeps their measures, and their series only if they are costly.
void fb_batch_mark_as_sweep(fb_batch *batch);

// Adds what the store's expected batch, if there is one, wants of the same runs.
void fb_batch_anticipate(fb_batch *batch);
void fb_batch_run(fb_batch *batch);
