// The one handle that measures, tables and figures get. Each answer is computed when first asked for, once
// for each distinct run, and belongs to the kit: it stays valid until the asking function returns.
//
// There is no error to check. A call that fails does not return: the kit unwinds to whoever asked the
// question, and reports it there. So hold memory through fb_alloc or fb_keep while asking.
#pragma once

#include "kit/sim/study.h"
#include "kit/tables/row.h"

// The same run with other choices, written as in a claim's brackets: "dynamics-off, damping=0.1, seed=3".
fb_run *fb_with(fb_run *run, const char *format, ...) FB_PRINTF(2);

const fb_study *fb_study_of(const fb_run *run);
const void *fb_context(const fb_run *run); // the `context` of the measure, table or figure that is being computed
const void *fb_params(fb_run *run);        // as they are at tick zero
double fb_duration(fb_run *run);           // in the model's time, as every time here is
double fb_dt(fb_run *run);
uint64_t fb_seed(fb_run *run);

double fb_measure(fb_run *run, const char *name);

// Sample k is the state after k ticks. Every study has the series "t".
fb_values fb_series(fb_run *run, const char *name);

// The part of a series from one time up to another.
fb_values fb_series_between(fb_run *run, const char *name, double from, double to);

// The times at which a series passes through a level, found between the ticks.
typedef enum { FB_RISING, FB_FALLING } fb_direction;
fb_values fb_crossings(fb_run *run, const char *series, double level, fb_direction direction);

typedef struct {
  const float *at; // row after row; row k is the state after k * interval
  size_t rows, width;
  double interval;
} fb_trace;

fb_trace fb_trace_of(fb_run *run, const char *name);
fb_values fb_trace_column(fb_run *run, fb_trace trace, size_t column, double from);

// The state at a time, or at the run's end if that comes sooner.
fb_moment fb_at(fb_run *run, double time);

const fb_table *fb_table_of(fb_run *run, const char *name);
fb_values fb_column(fb_run *run, const char *table, const char *column);

// A measure over a list of runs: "seeds=1..32", "damping=0:1:11", "dt=1e-4:1e-2:5:log" or "L=8,16,32". Several ranges
// give a point for each combination, and the last varies fastest. Seeds may follow the others; each point then gets the
// mean over the seeds, and its 95% interval. Otherwise low and high are the value itself. A choice's value is its
// index.
typedef struct {
  fb_values x, value, low, high;
  fb_values ranges[4]; // the value of each range at each point, but for seeds that follow; x is the first
} fb_sweep_result;

// `measures` is a list such as "lag, correlation", so that each run is stepped once; `results` gets one each.
void fb_sweep(fb_run *run, const char *range, const char *measures, fb_sweep_result *results);

// values * scale + offset, for drawing a curve shifted or in other units.
fb_values fb_scaled(fb_run *run, fb_values values, double scale, double offset);

// Spreads jobs over the cores. A job must not use `run`.
void fb_parallel(fb_run *run, size_t count, fb_job *job, void *context);

// Zeroed memory, aligned like a model's state, and anything else to release when the asking function ends.
void *fb_alloc(fb_run *run, size_t count, size_t size);
void *fb_keep(fb_run *run, void *object, void (*release)(void *));
const char *fb_format(fb_run *run, const char *format, ...) FB_PRINTF(2);

// Gives up on the question, with a reason for the user.
_Noreturn void fb_fail(fb_run *run, const char *format, ...) FB_PRINTF(2);
