// How the values of a list are laid out: a run for each combination of its ranges, and in each run one value, or a
// value for each row of a series or a table.
#pragma once

#include "kit/query/sweep.h"

constexpr int FB_MOST_VALUES = 50000000; // in a list of series

enum { FB_MAX_AXES = FB_MOST_RANGES + 2 }; // the ranges of a list, and the columns that its rows are grouped by

typedef struct {
  const char *name, *unit;
  size_t count;
  double *values; // a single NaN if they are not known, which matches any axis of that name
  GStrv labels;   // the options of a choice, which `values` then index; otherwise NULL
} fb_list_axis;

typedef struct {
  const char *table; // NULL for a series
  size_t *starts;    // of each run's rows among the values, and then the end of the last
  double *steps;     // of a series: each run's dt
  const char *time_unit;
  const char *time_column; // of a table that has one, or NULL
  double *times;           // that column, for each of the values
} fb_rows;

// It borrows from the sources of a formula.
typedef struct {
  const fb_list_axis *axes[FB_MAX_AXES]; // the last varies fastest
  size_t axis_count;
  const fb_rows *rows; // or NULL
} fb_shape;

size_t fb_shape_runs(const fb_shape *shape);
size_t fb_shape_start(const fb_shape *shape, size_t run); // of its values; past the last run, how many there are
size_t fb_shape_size(const fb_shape *shape);
size_t fb_shape_find_run(const fb_shape *shape, size_t element);
bool fb_shape_is_list(const fb_shape *shape);

FB_INLINE bool fb_rows_have_times(const fb_rows *rows) { return !rows->table || rows->time_column; }
bool fb_have_same_times(const fb_rows *rows, size_t run, size_t other_run); // or, with no times, as many rows

// Adds `memory` to `allocations`, which frees it, and returns it.
void *fb_retain(GPtrArray *allocations, void *memory);

// The rows of the listed runs, in that order. `allocations` owns the result.
const fb_rows *fb_select_rows(const fb_rows *rows, const size_t *runs, size_t run_count, GPtrArray *allocations);

// The least shape that covers both. It is false, with a static `reason`, unless one's ranges are among the other's.
bool fb_shape_join(const fb_shape *a, const fb_shape *b, GPtrArray *allocations, fb_shape *joined, const char **reason);

// How many runs apart the neighbours along an axis are, and a run's place on it.
size_t fb_shape_stride(const fb_shape *shape, size_t axis);
size_t fb_shape_step(const fb_shape *shape, size_t run, size_t axis);

// Whether every element of `whole` has one element of `part` to go with it. If not, `reason` says why, statically.
bool fb_shape_covers(const fb_shape *whole, const fb_shape *part, const char **reason);

// The values of `part`, repeated to fit a `whole` that covers it. The caller frees them.
double *fb_shape_spread(const fb_shape *whole, const fb_shape *part, const double *values);

double *fb_shape_spread_indices(const fb_shape *whole, const fb_shape *part); // the same for their indices

// "damping=0.1, seed=3", or "t=1.5" or "row 7" after those; "" if it is no list. The caller frees it.
char *fb_shape_label(const fb_shape *shape, size_t element);
