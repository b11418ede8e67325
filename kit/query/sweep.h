// Measures over a list of runs.
#pragma once

#include "kit/query/batch.h"
#include "kit/query/grid.h"
#include "kit/tables/table.h"

// Adds a sweep's work to a batch, and returns its readings run by run in an array that the caller frees.
GPtrArray *fb_sweep_plan(fb_batch *batch, const fb_spec *base, const fb_grid *grid, char *const *measures,
                         GError **error);

// A row a run: the ranges' values, then the measures. With `anticipate`, it also takes what the store expects to be
// asked of these runs. The caller frees the table.
fb_table *fb_sweep_table(fb_store *store, const fb_spec *base, const fb_grid *grid, char *const *measures,
                         bool anticipate, GError **error);

// The same from a question, for a sweep named "RANGE; MEASURES". The handle keeps the table.
const fb_table *fb_sweep_named(fb_run *run, const char *name, fb_grid *grid);

// Records that the query depends on a list of runs. `name` is as above, or NULL if the caller notes each run's use.
void fb_note_sweep(fb_run *run, const char *name);

// Spreads over the cores jobs that query the store, so that a circular query is seen on whichever thread it closes.
void fb_query_in_parallel(fb_store *store, size_t count, fb_job *job, void *context);

// Calls `visit` for each run of a grid, in parallel, with a branch of the store that is freed when it returns.
typedef void fb_run_visitor(fb_store *branch, const fb_spec *spec, size_t index, void *context);
void fb_visit_grid(fb_store *store, const fb_spec *base, const fb_grid *grid, fb_run_visitor *visit, void *context);
