// What is recorded while a run is stepped, and how the questions find their way about it.
#pragma once

#include "kit/fieldbook.h"
#include "models/grass/readings.h"
#include "studies/grass/method.h"

#define GRASS_MAP_TIME 4.0 // s after the warm-up, which the maps of the wind and of the nearest row both show
#define GRASS_TRACE_INTERVAL (1.0 / 30) // s between the rows of a trace of the whole field

extern const fb_series_def grass_series[];
extern const fb_trace_def grass_traces[];

// A series without its warm-up.
FB_INLINE fb_values grass_settled(fb_run *run, const char *series) {
  return fb_series_between(run, series, GRASS_WARM_UP, INFINITY);
}

FB_INLINE size_t grass_rows_in(fb_trace trace, double seconds) { return (size_t)round(seconds / trace.interval); }

// Maps are published with their numbers, of which more digits would only be weight.
FB_INLINE double grass_for_map(double value) { return round(1000 * value) / 1000; }

// The blade behind a column of the traces "tips" and "winds". A field of more than 4096 is sampled evenly.
grass_blade grass_traced(const fb_moment *now, size_t column);

// The columns of those traces that belong to one row of the field.
typedef struct {
  size_t first;
  size_t count;
} grass_columns;

grass_columns grass_columns_of_row(const grass_params *params, int row);

// The trace "wind_line" is the wind along the front of the field. This is the x of one of its columns, in metres.
float grass_line_x(size_t column);
