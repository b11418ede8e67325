// Columns with their gaps taken out. For the kit's own use.
#pragma once

#include "kit/stats/stats.h"

enum { FB_MOST_POINT_COLUMNS = 3 };

// The rows, among those that all the columns have, in which none has a gap.
typedef struct {
  fb_values columns[FB_MOST_POINT_COLUMNS];
  size_t count;
  double *copy; // NULL if there was no gap, and the columns are the caller's own
} fb_points;

fb_points fb_points_of(const fb_values *columns, size_t width);
void fb_points_clear(fb_points *points);

#define FB_POINTS __attribute__((cleanup(fb_points_clear))) fb_points
