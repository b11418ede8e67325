#include "kit/formula/source.h"

#include "kit/formula/in_run.h"

// More runs than this are stepped in passing, and not kept for other questions to share.
enum { MOST_KEPT_RUNS = 64 };

fb_source *fb_source_new(fb_referent referent, fb_spec *spec) {
  fb_source *source = g_new0(fb_source, 1);
  source->referent = referent;
  source->spec = spec;
  return source;
}

void fb_source_free(fb_source *source) {
  for (size_t i = 0; i < FB_MOST_RANGES; i++) {
    g_free(source->axes[i].values);
    g_strfreev(source->axes[i].labels);
  }
  g_free(source->rows.starts);
  g_free(source->rows.steps);
  g_free(source->rows.times);
  g_clear_pointer(&source->readings, g_ptr_array_unref);
  g_clear_pointer(&source->runs, g_ptr_array_unref);

  fb_quantity_clear(&source->found);
  g_clear_error(&source->error);
  g_free(source->failed_at);
  g_free(source->undefined_cause);
  g_free(source->choices);
  fb_spec_free(source->spec);
  g_free(source);
}

// Planning.

static fb_list_axis axis_of(const fb_range *range) {
  fb_list_axis axis = {.name = range->name, .unit = range->unit, .count = range->count};
  axis.values = g_new(double, range->count);
  for (size_t i = 0; i < range->count; i++) axis.values[i] = fb_range_value(range, i);

  if (range->row.type == FB_CHOICE) axis.labels = fb_param_choices(&range->row);
  return axis;
}

static void describe(fb_source *source, const fb_grid *grid) {
  fb_shape *shape = &source->found.shape;
  fb_kind *kind = &source->found.kind;
  kind->unit = fb_unit_declared(source->referent.unit);

  for (size_t i = 0; i < grid->range_count; i++) {
    source->axes[i] = axis_of(&grid->ranges[i]);
    shape->axes[shape->axis_count++] = &source->axes[i];
  }

  const size_t last = grid->runs - 1;
  g_autoptr(fb_spec) last_run = last ? fb_grid_spec(grid, source->spec, last) : NULL;
  source->tick =
      (fb_tick_size){.length = source->spec->dt, .unit = fb_unit_declared(fb_clock_of(source->spec->study).unit)};
  kind->ticks_differ = last_run && last_run->dt != source->spec->dt;
  if (!kind->ticks_differ) kind->tick = &source->tick;
}

static void allocate_rows(fb_source *source, size_t run_count) {
  source->rows = (fb_rows){.table = source->referent.table ? source->referent.table->name : NULL,
                           .starts = g_new0(size_t, run_count + 1),
                           .steps = g_new0(double, run_count),
                           .time_unit = source->referent.table ? source->referent.time_unit
                                                               : fb_clock_of(source->spec->study).unit,
                           .time_column = source->referent.time_name};
}

static void read_setting(fb_source *source, const fb_grid *grid) {
  fb_quantity_init(&source->found, source->found.shape, source->found.kind);
  for (size_t run = 0; run < grid->runs; run++) {
    g_autoptr(fb_spec) spec = fb_grid_spec(grid, source->spec, run);
    source->found.values[run] = fb_spec_value(spec, source->referent.name);
  }
  source->settled = true;
}

// One row stands for those of each run.
static void fill_undefined(fb_source *source, const fb_grid *grid) {
  if (source->referent.origin != FB_OF_MEASURE) {
    allocate_rows(source, grid->runs);
    for (size_t run = 0; run < grid->runs; run++) source->rows.starts[run + 1] = run + 1;
    source->found.shape.rows = &source->rows;
  }

  fb_quantity_init(&source->found, source->found.shape, source->found.kind);
  for (size_t i = 0; i < source->found.count; i++) source->found.values[i] = FB_UNDEFINED;
  source->settled = true;
}

static bool plan_measure(fb_source *source, const fb_grid *grid, fb_batch *batch, GError **error) {
  g_autofree char *name = g_strdup(source->referent.name);
  source->readings = fb_sweep_plan(batch, source->spec, grid, (char *const[]){name, NULL}, error);
  return source->readings;
}

static bool plan_rows(fb_source *source, const fb_grid *grid, GError **error) {
  const fb_table_def *table = source->referent.table;
  if (table && table->csv && grid->runs > 1)
    return fb_error(error, "the table %s is read from %s, which is the same for every %s; leave the range out",
                    table->name, table->csv, fb_grid_varies_seed(grid) ? "seed" : grid->ranges[0].name);

  double samples = 0;
  source->runs = g_ptr_array_new_with_free_func(fb_release_spec);
  for (size_t run = 0; run < grid->runs; run++) {
    fb_spec *spec = fb_grid_spec(grid, source->spec, run);
    g_ptr_array_add(source->runs, spec);
    if (!table) samples += (double)spec->ticks + 1;
  }

  if (samples <= FB_MOST_VALUES) return true;
  return fb_error(error, "the series %s has more than %d values here; declare a measure that sums it up",
                  source->referent.name, FB_MOST_VALUES);
}

bool fb_source_plan(fb_source *source, const char *choices, fb_batch *batch, GError **error) {
  fb_grid grid;
  source->choices = g_strdup(choices ? choices : "");
  if (!fb_grid_choose(&grid, source->spec, source->choices, error)) return false;

  describe(source, &grid);
  if (source->referent.origin == FB_OF_SETTING) read_setting(source, &grid);
  else if (!batch) fill_undefined(source, &grid);
  else if (source->referent.origin == FB_OF_MEASURE) return plan_measure(source, &grid, batch, error);
  else return plan_rows(source, &grid, error);
  return true;
}

// Settling.

static void fail_at(fb_source *source, size_t run, const GError *error) {
  source->error = g_error_copy(error);
  source->failed_at = fb_element_place(&source->found, run);
}

// The rows of one run.
typedef struct {
  const fb_source *source;
  const fb_spec *spec;
  fb_store *store;
  double *values, *times;
  size_t count;
  GError *error;
} fetching;

static void fetch(void *context, size_t index) {
  fetching *job = &g_array_index((GArray *)context, fetching, index);
  const fb_referent *referent = &job->source->referent;
  g_autoptr(fb_store) branch = job->source->runs->len > MOST_KEPT_RUNS ? fb_store_branch(job->store) : NULL;
  fb_store *store = branch ? branch : job->store;

  fb_values rows = {0};
  if (referent->table) {
    const fb_table *table = fb_store_table(store, job->spec, referent->table->name, &job->error);
    if (table) rows = fb_table_values(table, referent->column);
    if (table && referent->time_name)
      job->times = g_memdup2(fb_table_values(table, referent->time_column).at, rows.count * sizeof(double));
  } else {
    fb_store_series(store, job->spec, referent->name, &rows, &job->error);
  }

  job->values = g_memdup2(rows.at, rows.count * sizeof(double));
  job->count = rows.count;
}

static void gather_rows(fb_source *source, const fetching *jobs) {
  const size_t runs = source->runs->len;
  fb_rows *rows = &source->rows;
  allocate_rows(source, runs);

  for (size_t run = 0; run < runs; run++) {
    if (jobs[run].error) {
      fail_at(source, run, jobs[run].error);
      return;
    }
    rows->starts[run + 1] = rows->starts[run] + jobs[run].count;
    rows->steps[run] = jobs[run].spec->dt;
  }

  source->found.shape.rows = rows;
  fb_quantity_init(&source->found, source->found.shape, source->found.kind);
  if (rows->time_column) rows->times = g_new(double, source->found.count + 1);
  for (size_t run = 0; run < runs; run++) {
    const size_t size = jobs[run].count * sizeof(double);
    if (size) memcpy(source->found.values + rows->starts[run], jobs[run].values, size);
    if (size && rows->times) memcpy(rows->times + rows->starts[run], jobs[run].times, size);
  }
}

static void clear_fetching(void *memory) {
  fetching *job = memory;
  g_free(job->values);
  g_free(job->times);
  g_clear_error(&job->error);
}

static void settle_rows(const GPtrArray *sources, fb_store *store) {
  g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(fetching));
  g_array_set_clear_func(jobs, clear_fetching);
  for (guint i = 0; i < sources->len; i++) {
    const fb_source *source = sources->pdata[i];
    for (guint run = 0; source->runs && run < source->runs->len; run++) {
      const fetching job = {.source = source, .spec = source->runs->pdata[run], .store = store};
      g_array_append_val(jobs, job);
    }
  }

  fb_query_in_parallel(store, jobs->len, fetch, jobs);

  for (guint i = 0, first = 0; i < sources->len; i++) {
    fb_source *source = sources->pdata[i];
    if (!source->runs) continue;
    gather_rows(source, &g_array_index(jobs, fetching, first));
    first += source->runs->len;
  }
}

static void gather_readings(fb_source *source) {
  fb_quantity_init(&source->found, source->found.shape, source->found.kind);
  for (guint run = 0; run < source->readings->len && !source->error; run++) {
    const fb_reading *reading = source->readings->pdata[run];
    source->found.values[run] = reading->value;
    if (reading->error) fail_at(source, run, reading->error);
  }
}

void fb_find_undefined_cause(fb_source *source, fb_store *store) {
  if (!source->readings || source->error) return;

  size_t run = 0;
  while (run < source->found.count && !isnan(source->found.values[run])) run++;
  if (run == source->found.count) return;

  fb_grid grid;
  g_autoptr(fb_spec) base = fb_spec_copy(source->spec);
  if (!fb_grid_choose(&grid, base, source->choices, NULL)) return;
  g_autoptr(fb_spec) spec = fb_grid_spec(&grid, base, run);
  source->undefined_cause = fb_explain_undefined_measure(store, spec, source->referent.name);
}

// Series and tables come first, since the store then holds their runs for the measures.
void fb_sources_settle(const GPtrArray *sources, fb_store *store, fb_batch *batch) {
  settle_rows(sources, store);
  fb_batch_run(batch);

  for (guint i = 0; i < sources->len; i++) {
    fb_source *source = sources->pdata[i];
    if (source->readings) gather_readings(source);
    source->settled = true;
  }
}
