#include "kit/query/batch.h"

#include "kit/query/results.h"

typedef struct {
  fb_spec *spec;
  GPtrArray *readings;
  size_t swept_among; // the smallest sweep that wants it
} wanted_run;

struct fb_batch {
  fb_store *store;
  GPtrArray *runs;
  GHashTable *by_key;
  fb_answer *asker;
};

static void free_reading(void *memory) {
  fb_reading *reading = memory;
  g_clear_error(&reading->error);
  g_free(reading);
}

static void free_wanted_run(void *memory) {
  wanted_run *self = memory;
  fb_spec_free(self->spec);
  g_ptr_array_unref(self->readings);
  g_free(self);
}

fb_batch *fb_batch_new(fb_store *store) {
  fb_batch *batch = g_new(fb_batch, 1);
  *batch = (fb_batch){.store = store,
                      .runs = g_ptr_array_new_with_free_func(free_wanted_run),
                      .by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  return batch;
}

void fb_batch_free(fb_batch *batch) {
  g_hash_table_unref(batch->by_key);
  g_ptr_array_unref(batch->runs);
  g_free(batch);
}

static wanted_run *want(fb_batch *batch, const fb_spec *spec) {
  g_autofree char *key = fb_spec_key(spec);
  wanted_run *run = g_hash_table_lookup(batch->by_key, key);
  if (run) return run;

  run = g_new(wanted_run, 1);
  *run = (wanted_run){
      .spec = fb_spec_copy(spec), .readings = g_ptr_array_new_with_free_func(free_reading), .swept_among = SIZE_MAX};
  g_hash_table_insert(batch->by_key, g_steal_pointer(&key), run);
  g_ptr_array_add(batch->runs, run);
  return run;
}

static fb_reading *add_reading(wanted_run *run, const char *measure, bool among_seeds) {
  for (guint i = 0; i < run->readings->len; i++) {
    fb_reading *old = run->readings->pdata[i];
    if (g_str_equal(old->name, measure) && old->among_seeds == among_seeds) return old;
  }

  fb_reading *reading = g_new(fb_reading, 1);
  *reading = (fb_reading){.name = measure, .value = NAN, .among_seeds = among_seeds};
  g_ptr_array_add(run->readings, reading);
  return reading;
}

fb_reading *fb_batch_add(fb_batch *batch, const fb_spec *spec, const char *measure, fb_among among) {
  wanted_run *run = want(batch, spec);
  run->swept_among = MIN(run->swept_among, MAX(among.runs, 1));
  return add_reading(run, measure, among.seeds);
}

static void anticipate_run(void *key, void *value, void *context) {
  const fb_batch *later = context;
  const wanted_run *other = g_hash_table_lookup(later->by_key, key);
  for (guint i = 0; other && i < other->readings->len; i++)
    add_reading(value, ((const fb_reading *)other->readings->pdata[i])->name, false);
}

void fb_batch_mark_as_sweep(fb_batch *batch) {
  for (guint i = 0; i < batch->runs->len; i++) {
    wanted_run *run = batch->runs->pdata[i];
    run->swept_among = MAX(run->swept_among, batch->runs->len);
  }
}

void fb_batch_anticipate(fb_batch *batch) {
  const fb_batch *later = batch->store->root->expected;
  if (later) g_hash_table_foreach(batch->by_key, anticipate_run, GSIZE_TO_POINTER(later));
}

static void take_reading(fb_entry *entry, fb_reading *reading) {
  unsigned sources = 0;
  g_clear_error(&reading->error);
  if (!fb_entry_measure(entry, reading->name, &reading->value, &sources, &reading->error)) return;

  if (reading->among_seeds && sources == FB_FROM_A_FILE)
    fb_set_error(&reading->error, "%s comes from %s, so every seed would give the same number", reading->name,
                 entry->spec->study->command ? "a file, or from a command that has no {seed}" : "a file alone");
}

static void work_out_run(void *context, size_t index) {
  const fb_batch *batch = context;
  const wanted_run *run = batch->runs->pdata[index];
  fb_answer *outer = fb_work_for(batch->asker);

  g_autoptr(fb_store) branch = fb_store_branch(batch->store);
  branch->batch_run = run->spec;
  branch->batch_readings = run->readings;
  branch->swept_among = MIN(branch->swept_among * run->swept_among, G_MAXUINT32);

  fb_entry *entry = fb_entry_for(branch, run->spec);
  for (guint i = 0; i < run->readings->len; i++) take_reading(entry, run->readings->pdata[i]);
  fb_work_for(outer);

  // A run that was found in the store was no work, and would spoil the estimate of the time left.
  if (branch->stepped) fb_store_count(branch, 0, 1, 0);
  else fb_store_count(branch, -1, 0, 0);
}

void fb_batch_run(fb_batch *batch) {
  fb_threads *threads = fb_store_threads(batch->store);
  batch->asker = fb_current_answer();
  fb_store_count(batch->store, batch->runs->len, 0, 0);
  threads->each(threads, batch->runs->len, work_out_run, batch);
}
