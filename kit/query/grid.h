// Lists of runs: over seeds, over a setting, or over every combination of several such ranges.
#pragma once

#include "kit/host/spec.h"

enum { FB_MOST_RUNS = 100000, FB_MOST_RANGES = 4, FB_MOST_LISTED = 100 };

typedef enum { FB_EVEN_STEPS, FB_EVEN_RATIOS, FB_LISTED } fb_spacing;

typedef struct {
  const char *name; // static: "seed", "duration", "dt" or a parameter's
  const char *unit; // static
  fb_param row;     // a choice's values are its indices, which fb_value_typed turns into words
  double from, to;  // the first value and the last
  size_t count;
  bool whole;
  fb_spacing spacing;
  double listed[FB_MOST_LISTED];
} fb_range;

typedef struct {
  fb_range ranges[FB_MOST_RANGES]; // the last varies fastest
  size_t range_count;
  size_t runs;
} fb_grid;

// Applies choices as fb_spec_choose does, but gathers these into the grid:
//   seeds=1..32    length=1:2:5    dt=1e-4:1e-2:5:log    L=8,16,32    dynamics=off,on
bool fb_grid_choose(fb_grid *grid, fb_spec *spec, const char *choices, GError **error);

// The choices one by one, with each list kept whole. The caller frees them.
GStrv fb_split_choices(const fb_spec *spec, const char *choices);

bool fb_grid_equal(const fb_grid *a, const fb_grid *b);
bool fb_range_equal(const fb_range *a, const fb_range *b);
bool fb_grid_varies_seed(const fb_grid *grid);
double fb_range_value(const fb_range *range, size_t index);
double fb_grid_value(const fb_grid *grid, size_t run, size_t range);

// The caller frees these.
fb_spec *fb_grid_spec(const fb_grid *grid, const fb_spec *base, size_t run);
char *fb_grid_label(const fb_grid *grid, size_t run);                 // "damping=0.1, seed=3"
char *fb_get_fixed_choices(const fb_spec *spec, const char *choices); // those that are not ranges
