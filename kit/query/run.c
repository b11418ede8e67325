// What a study's code can ask of a run: measures, tables, series, traces and states.
#include "kit/query/moments.h"
#include "kit/query/results.h"
#include "kit/tables/table.h"

#include <stdlib.h>

static const fb_spec *noted_spec(fb_run *run) {
  fb_note_use(run, "parameters", "");
  return fb_spec_of(run);
}

static void note_state(fb_run *run) {
  fb_note_use(run, "state", "");
  fb_note_source(run, FB_FROM_THE_RUN);
}

const fb_study *fb_study_of(const fb_run *run) { return fb_spec_of(run)->study; }
const void *fb_params(fb_run *run) { return noted_spec(run)->params; }
double fb_duration(fb_run *run) { return fb_spec_duration(noted_spec(run)); }
double fb_dt(fb_run *run) { return noted_spec(run)->dt; }

uint64_t fb_seed(fb_run *run) {
  fb_note_source(run, FB_FROM_THE_RUN);
  return noted_spec(run)->seed;
}

double fb_measure(fb_run *run, const char *name) {
  double value = NAN;
  unsigned sources = 0;
  fb_must(run, fb_entry_measure(fb_entry_of(run), name, &value, &sources, fb_slot(run)));

  fb_note_use(run, "measure", name);
  fb_note_source(run, sources);
  return value;
}

const fb_table *fb_table_of(fb_run *run, const char *name) {
  unsigned sources = 0;
  const fb_table *table = fb_entry_table(fb_entry_of(run), name, &sources, fb_slot(run));
  fb_must(run, table);

  fb_note_use(run, "table", name);
  fb_note_source(run, sources);
  return table;
}

fb_values fb_column(fb_run *run, const char *table, const char *column) {
  const fb_table *found = fb_table_of(run, table);
  char *const *name = fb_find(found->names, sizeof *name, "column", column, fb_slot(run));
  fb_must(run, name);
  return fb_table_values(found, (size_t)(name - found->names));
}

fb_values fb_series(fb_run *run, const char *name) {
  fb_values series;
  fb_must(run, fb_entry_series(fb_entry_of(run), name, &series, fb_slot(run)));

  note_state(run);
  if (!fb_same_name(name, "t")) fb_note_use(run, "series", name);
  return series;
}

fb_values fb_series_between(fb_run *run, const char *name, double from, double to) {
  const fb_spec *spec = fb_spec_of(run);
  return fb_slice(fb_series(run, name), (size_t)fb_spec_tick(spec, from), (size_t)fb_spec_tick(spec, to));
}

fb_values fb_crossings(fb_run *run, const char *series, double level, fb_direction direction) {
  const double sign = direction == FB_RISING ? 1 : -1;
  const fb_values above = fb_scaled(run, fb_series(run, series), sign, -sign * level);
  double *times = fb_alloc(run, above.count / 2, sizeof *times);

  size_t count = 0;
  for (size_t k = 1; k < above.count; k++) {
    if (!(above.at[k - 1] < 0 && above.at[k] >= 0)) continue;
    const double ticks_back = above.at[k] / (above.at[k] - above.at[k - 1]);
    times[count++] = ((double)k - ticks_back) * fb_spec_of(run)->dt;
  }
  return (fb_values){.at = times, .count = count};
}

fb_trace fb_trace_of(fb_run *run, const char *name) {
  fb_trace trace;
  fb_must(run, fb_entry_trace(fb_entry_of(run), name, &trace, fb_slot(run)));
  note_state(run);

  // The hash of a state stands for its traces only if they can come from nothing else.
  if (fb_get_backend(fb_entry_of(run)) == &fb_worker_backend) fb_note_use(run, "trace", name);
  return trace;
}

fb_values fb_trace_column(fb_run *run, fb_trace trace, size_t column, double from) {
  if (column >= trace.width) fb_fail(run, "a trace of %zu columns has no column %zu", trace.width, column);
  const size_t first = (size_t)fmin(fmax(round(from / trace.interval), 0), (double)trace.rows);

  double *values = fb_alloc(run, trace.rows - first, sizeof *values);
  for (size_t row = first; row < trace.rows; row++) values[row - first] = trace.at[row * trace.width + column];
  return (fb_values){.at = values, .count = trace.rows - first};
}

fb_moment fb_at(fb_run *run, double time) {
  const fb_spec *spec = fb_spec_of(run);
  const int64_t tick = MIN(fb_spec_tick(spec, time), spec->ticks);
  fb_moment moment;
  fb_must(run, fb_keep(run, fb_entry_moment(fb_entry_of(run), tick, &moment, fb_slot(run)), fb_free_moment));

  note_state(run);
  return moment;
}

fb_values fb_scaled(fb_run *run, fb_values values, double scale, double offset) {
  double *scaled = fb_alloc(run, values.count, sizeof *scaled);
  for (size_t i = 0; i < values.count; i++) scaled[i] = values.at[i] * scale + offset;
  return (fb_values){.at = scaled, .count = values.count};
}

void fb_parallel(fb_run *run, size_t count, fb_job *job, void *context) {
  fb_threads *threads = fb_store_threads(fb_store_of(run));
  threads->each(threads, count, job, context);
}
