#include "kit/query/sweep.h"

#include "kit/query/handle.h"

GPtrArray *fb_sweep_plan(fb_batch *batch, const fb_spec *base, const fb_grid *grid, char *const *measures,
                         GError **error) {
  const fb_among among = {.runs = grid->runs, .seeds = fb_grid_varies_seed(grid)};
  g_autoptr(GPtrArray) readings = g_ptr_array_new();

  for (size_t run = 0; run < grid->runs; run++) {
    g_autoptr(fb_spec) spec = fb_grid_spec(grid, base, run);
    for (char *const *name = measures; *name; name++) {
      const fb_measure_def *def = FB_FIND(base->study->measures, "measure", *name, error);
      if (!def) return NULL;
      g_ptr_array_add(readings, fb_batch_add(batch, spec, def->name, among));
    }
  }
  return g_steal_pointer(&readings);
}

static fb_table *empty_sweep_table(const fb_grid *grid, const GPtrArray *readings) {
  g_autoptr(GString) columns = g_string_new(NULL);
  for (size_t i = 0; i < grid->range_count; i++) g_string_append_printf(columns, "%s,", grid->ranges[i].name);
  for (size_t i = 0; i < readings->len / grid->runs; i++)
    g_string_append_printf(columns, "%s,", ((const fb_reading *)readings->pdata[i])->name);
  return fb_table_new(columns->str);
}

static size_t count_failed_runs(const GPtrArray *readings, size_t measure_count) {
  size_t count = 0;
  for (size_t first = 0; first < readings->len; first += measure_count) {
    bool has_failed = false;
    for (size_t i = first; i < first + measure_count; i++)
      has_failed |= ((const fb_reading *)readings->pdata[i])->error != NULL;
    count += has_failed;
  }
  return count;
}

static bool add_run(fb_table *table, const fb_grid *grid, size_t run, const GPtrArray *readings, GError **error) {
  const size_t measure_count = table->width - grid->range_count;
  g_autofree double *row = g_new(double, table->width);
  for (size_t i = 0; i < grid->range_count; i++) row[i] = fb_grid_value(grid, run, i);

  for (size_t i = 0; i < measure_count; i++) {
    const fb_reading *reading = readings->pdata[run * measure_count + i];
    if (reading->error) {
      g_autofree char *label = fb_grid_label(grid, run);
      g_propagate_prefixed_error(error, g_error_copy(reading->error), "at %s: ", label);
      const size_t failed_count = count_failed_runs(readings, measure_count);
      if (failed_count > 1) g_prefix_error(error, "%zu of %zu runs failed, the first ", failed_count, grid->runs);
      return false;
    }
    row[grid->range_count + i] = reading->value;
  }

  fb_table_append(table, (fb_values){.at = row, .count = table->width});
  return true;
}

fb_table *fb_sweep_table(fb_store *store, const fb_spec *base, const fb_grid *grid, char *const *measures,
                         bool anticipate, GError **error) {
  g_autoptr(fb_batch) batch = fb_batch_new(store);
  g_autoptr(GPtrArray) readings = fb_sweep_plan(batch, base, grid, measures, error);
  if (!readings) return NULL;
  if (anticipate) fb_batch_anticipate(batch);
  fb_batch_run(batch);

  g_autoptr(fb_table) table = empty_sweep_table(grid, readings);
  for (size_t run = 0; run < grid->runs; run++)
    if (!add_run(table, grid, run, readings, error)) return NULL;
  return g_steal_pointer(&table);
}

static void free_table(void *table) { fb_table_free(table); }
static void free_names(void *names) { g_strfreev(names); }

const fb_table *fb_sweep_named(fb_run *run, const char *name, fb_grid *grid) {
  const char *divider = strchr(name, ';');
  const char *range = fb_format(run, "%.*s", (int)strcspn(name, ";"), name);
  char *const *measures = fb_keep(run, fb_split(divider ? divider + 1 : "", ','), free_names);
  fb_spec *base = fb_keep(run, fb_spec_copy(fb_spec_of(run)), fb_release_spec);
  fb_must(run, fb_grid_choose(grid, base, range, fb_slot(run)));

  // A measure's sweep anticipates nothing, since what is wanted later may be waiting on that very measure.
  fb_table *table = fb_sweep_table(fb_store_of(run), base, grid, measures, fb_is_drawing(run), fb_slot(run));
  fb_must(run, fb_keep(run, table, free_table));

  fb_note_sweep(run, name);
  return table;
}

void fb_note_sweep(fb_run *run, const char *name) {
  if (name) fb_note_use(run, "sweep", name);
  fb_note_source(run, FB_FROM_THE_RUN);
}

typedef struct {
  fb_job *job;
  void *context;
  fb_answer *requester;
} parallel_query;

static void execute_query(void *context, size_t index) {
  const parallel_query *query = context;
  fb_answer *outer = fb_work_for(query->requester);
  query->job(query->context, index);
  fb_work_for(outer);
}

void fb_query_in_parallel(fb_store *store, size_t count, fb_job *job, void *context) {
  parallel_query query = {.job = job, .context = context, .requester = fb_current_answer()};
  fb_threads *threads = fb_store_threads(store);
  threads->each(threads, count, execute_query, &query);
}

typedef struct {
  fb_store *store;
  const fb_spec *base;
  const fb_grid *grid;
  fb_run_visitor *visit;
  void *context;
} grid_visit;

static void visit_run(void *context, size_t index) {
  const grid_visit *self = context;
  g_autoptr(fb_spec) spec = fb_grid_spec(self->grid, self->base, index);
  g_autoptr(fb_store) branch = fb_store_branch(self->store);
  branch->swept_among = MIN(branch->swept_among * self->grid->runs, G_MAXUINT32);
  fb_store_hold(branch, spec);
  self->visit(branch, spec, index, self->context);

  // As in a batch, a run that was found in the store is no work.
  if (branch->stepped) fb_store_count(branch, 0, 1, 0);
  else fb_store_count(branch, -1, 0, 0);
}

void fb_visit_grid(fb_store *store, const fb_spec *base, const fb_grid *grid, fb_run_visitor *visit, void *context) {
  grid_visit self = {.store = store, .base = base, .grid = grid, .visit = visit, .context = context};
  fb_store_count(store, (long)grid->runs, 0, 0);
  fb_query_in_parallel(store, grid->runs, visit_run, &self);
}

// Each point gets the mean of its `seed_count` runs.
static fb_sweep_result summarize_seeds(fb_run *run, fb_values values, size_t seed_count) {
  const size_t count = values.count / seed_count;
  double *mean = fb_alloc(run, count, sizeof *mean);
  double *low = fb_alloc(run, count, sizeof *low);
  double *high = fb_alloc(run, count, sizeof *high);

  for (size_t i = 0; i < count; i++) {
    const fb_values group = fb_slice(values, i * seed_count, (i + 1) * seed_count);
    const double margin = seed_count > 1 ? fb_ci95(group) : 0;
    mean[i] = fb_mean(group);
    low[i] = mean[i] - margin;
    high[i] = mean[i] + margin;
  }
  return (fb_sweep_result){.value = {mean, count}, .low = {low, count}, .high = {high, count}};
}

static fb_values decimate_values(fb_run *run, fb_values values, size_t stride) {
  const size_t count = values.count / stride;
  double *kept = fb_alloc(run, count, sizeof *kept);
  for (size_t i = 0; i < count; i++) kept[i] = values.at[i * stride];
  return (fb_values){.at = kept, .count = count};
}

static_assert(sizeof(fb_sweep_result){}.ranges == FB_MOST_RANGES * sizeof(fb_values));

void fb_sweep(fb_run *run, const char *range, const char *measures, fb_sweep_result *results) {
  fb_grid grid;
  const fb_table *table = fb_sweep_named(run, fb_format(run, "%s; %s", range, measures), &grid);
  if (!grid.range_count) fb_fail(run, "a sweep takes seeds, a range or a list, not '%s'", range);

  const size_t last = grid.range_count - 1;
  for (size_t i = 0; i < last; i++)
    if (g_str_equal(grid.ranges[i].name, "seed")) fb_fail(run, "a sweep takes its seeds last, not as in '%s'", range);

  const bool averages_seeds = last > 0 && g_str_equal(grid.ranges[last].name, "seed");
  const size_t seed_count = averages_seeds ? grid.ranges[last].count : 1;
  for (size_t column = grid.range_count; column < table->width; column++) {
    fb_sweep_result *result = &results[column - grid.range_count];
    *result = summarize_seeds(run, fb_table_values(table, column), seed_count);
    for (size_t i = 0; i < grid.range_count - averages_seeds; i++)
      result->ranges[i] = decimate_values(run, fb_table_values(table, i), seed_count);
    result->x = result->ranges[0];
  }
}
