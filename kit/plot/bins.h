// Counting values into a histogram's bins.
#pragma once

#include "kit/plot/chart.h"

typedef struct {
  fb_values edges; // one more than the heights
  fb_values heights;
} fb_binned;

// Gaps are passed over, and so is what a log axis cannot show. The run owns the result.
fb_binned fb_bin(fb_run *run, fb_values values, fb_bins bins, bool log);
