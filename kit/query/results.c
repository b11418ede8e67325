#include "kit/query/results.h"

#include "kit/query/callbacks.h"
#include "kit/query/outputs.h"
#include "kit/query/recording.h"
#include "kit/tables/table.h"

static bool call_study_code(fb_entry *entry, const fb_code *code, fb_asking *asking, GError **error) {
  if (!fb_is_cacheable_code(code)) fb_mark_uncacheable(entry->store);
  return fb_prepare_callback(entry, code, asking->kind, asking->name, error) && fb_ask_entry(entry, asking, error) &&
         (asking->has_read_run || fb_check_unread_run(entry, code, asking->kind, asking->name, error));
}

// Tables.

typedef struct {
  const fb_table_def *def;
  fb_table *table;
  uint64_t sources;
} filled_table;

static void free_filled_table(void *memory) {
  filled_table *self = memory;
  fb_table_free(self->table);
  g_free(self);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(filled_table, free_filled_table)

// The file is observed before it is read, so that a save in between is seen.
static bool read_data_file(fb_store *store, filled_table *self, GError **error) {
  fb_dependency_cache *dependencies = store->root->dependencies;
  g_autoptr(GHashTable) observations = fb_observations_new();
  g_autoptr(GPtrArray) lists = g_ptr_array_new();
  fb_observe(dependencies, observations, FB_FILE_CONTENTS, self->def->csv);

  // A measure may carry on without a file that is missing or malformed.
  const bool is_read = fb_table_read_csv(self->table, self->def->csv, error);
  const bool is_unchanged = fb_resolve_observations(dependencies, observations, lists, NULL);
  fb_add_current_inputs(store, lists);
  self->sources = FB_FROM_A_FILE;
  return is_read && (is_unchanged ||
                     fb_error(error, "%s was saved while it was being read; run the command again", self->def->csv));
}

static bool read_output(fb_entry *entry, filled_table *self, GError **error) {
  GHashTable *outputs = fb_get_outputs(entry, error);
  if (!outputs) return false;

  self->sources = fb_study_uses_setting(entry->store, entry->spec->study, "seed") ? FB_FROM_THE_RUN : FB_FROM_A_FILE;
  if (fb_parse_output(self->table, outputs, self->def->output, error)) return true;

  g_autofree char *label = fb_describe_spec(entry->spec);
  g_prefix_error(error, "in the run %s, ", label);
  return false;
}

static void fill_table(fb_run *run, void *context) {
  const filled_table *self = context;
  fb_set_context(run, self->def->context);
  self->def->fill(run, self->table);
  if (self->table->stray_width)
    fb_fail(run, "table %s has %zu columns, but was given a row of %zu", self->def->name, self->table->width,
            self->table->stray_width);
}

static void write_table(const void *context, fb_sink sink) {
  const filled_table *self = context;
  sink.write(sink.context, &self->sources, sizeof self->sources);
  for (size_t i = 0; self->table->rows && i < self->table->width; i++)
    sink.write(sink.context, fb_table_values(self->table, i).at, self->table->rows * sizeof(double));
}

static bool load_table(filled_table *self, fb_address address) {
  g_autoptr(GBytes) stored = fb_load(address);
  gsize size = 0;
  const char *bytes = stored ? g_bytes_get_data(stored, &size) : NULL;
  fb_table *table = self->table;
  if (size < sizeof self->sources || !table->width) return false;

  memcpy(&self->sources, bytes, sizeof self->sources);
  table->rows = (size - sizeof self->sources) / sizeof(double) / table->width;
  for (size_t i = 0; i < table->width; i++)
    g_array_append_vals(table->columns[i], bytes + sizeof self->sources + i * table->rows * sizeof(double),
                        (guint)table->rows);
  return true;
}

static void *compute_table(fb_entry *entry, const void *context, GError **error) {
  const fb_table_def *def = context;
  const fb_address address = {.entry = entry, .made_by = FB_BY_MEASURING, .kind = "table", .name = def->name};
  g_autoptr(filled_table) self = g_new(filled_table, 1);
  *self = (filled_table){.def = def, .table = fb_table_new(def->columns)};
  if (def->csv) return read_data_file(entry->store, self, error) ? g_steal_pointer(&self) : NULL;
  if (def->output) return read_output(entry, self, error) ? g_steal_pointer(&self) : NULL;
  if (load_table(self, address)) return g_steal_pointer(&self);

  const double started_at = fb_wall_seconds();
  const fb_code *code = fb_get_table_code(fb_store_codebase(entry->store), entry->spec->study, def);
  fb_asking asking = {.ask = fill_table, .context = self, .kind = "table", .name = def->name};
  if (!call_study_code(entry, code, &asking, error)) return NULL;
  self->sources = asking.sources;

  const double seconds = fb_wall_seconds() - started_at;
  const size_t bytes = self->table->width * self->table->rows * sizeof(double) + sizeof(fb_table);
  if (!fb_is_worth_storing(entry, bytes, seconds)) return g_steal_pointer(&self);
  return fb_save(address, write_table, self, seconds, error) ? g_steal_pointer(&self) : NULL;
}

const fb_table *fb_entry_table(fb_entry *entry, const char *name, unsigned *sources, GError **error) {
  const fb_table_def *def = FB_FIND(entry->spec->study->tables, "table", name, error);
  if (!def) return NULL;

  // A file is the same for every run, so it is read once.
  const fb_question question = {
      .kind = "table", .name = def->name, .compute = compute_table, .context = def, .release = free_filled_table};
  const filled_table *found =
      def->csv ? fb_recall_for_study(entry, question, error) : fb_recall(entry, question, error);
  if (!found) return NULL;

  *sources = (unsigned)found->sources;
  return found->table;
}

// Measures. Those that are found together are one answer, named for the first.

typedef struct {
  uint32_t sources;
  uint32_t count;
  double values[];
} numbers;

static size_t size_of(size_t count) { return sizeof(numbers) + count * sizeof(double); }

typedef struct {
  const fb_measure_def *def;
  double *values;
} measuring;

static void take_measures(fb_run *run, void *context) {
  const measuring *self = context;
  const fb_measure_def *def = self->def;
  fb_set_context(run, def->context);
  if (def->find) {
    def->find(run, self->values);
    return;
  }
  if (def->compute) {
    self->values[0] = def->compute(run);
    return;
  }

  unsigned sources = 0;
  const fb_table *table = fb_entry_table(fb_entry_of(run), def->table, &sources, fb_slot(run));
  char *const *column = table ? fb_find(table->names, sizeof *column, "column", def->name, fb_slot(run)) : NULL;
  fb_must(run, column);
  fb_note_use(run, "table", def->table);
  fb_note_source(run, sources);
  if (table->rows) self->values[0] = fb_table_values(table, (size_t)(column - table->names)).at[0];
  if (fb_is_gap(self->values[0])) self->values[0] = NAN; // or a mean over seeds would skip the run
}

static void write_numbers(const void *context, fb_sink sink) {
  sink.write(sink.context, context, size_of(((const numbers *)context)->count));
}

static void *compute_measures(fb_entry *entry, const void *context, GError **error) {
  const fb_measure_def *first = context;
  uint32_t count = 1;
  while (first->find && first[count].find == first->find) count++;

  const fb_address address = {.entry = entry, .made_by = FB_BY_MEASURING, .kind = "measure", .name = first->name};
  g_autoptr(GBytes) stored = fb_load(address);
  if (stored && g_bytes_get_size(stored) == size_of(count))
    return g_memdup2(g_bytes_get_data(stored, NULL), size_of(count));

  g_autofree numbers *found = g_malloc(size_of(count));
  for (size_t i = 0; i < count; i++) found->values[i] = NAN;
  measuring self = {.def = first, .values = found->values};
  fb_asking asking = {.ask = take_measures, .context = &self, .kind = "measure", .name = first->name};
  const fb_code *code = fb_get_measure_code(fb_store_codebase(entry->store), entry->spec->study, first);
  if (!call_study_code(entry, code, &asking, error)) return NULL;

  // A NaN that marks a gap in measured data would be passed over by a mean, as an undefined measure must not be.
  for (size_t i = 0; i < count; i++)
    if (isnan(found->values[i])) found->values[i] = NAN;

  found->sources = asking.sources;
  found->count = count;
  return fb_save(address, write_numbers, found, 0, error) ? g_steal_pointer(&found) : NULL;
}

bool fb_entry_measure(fb_entry *entry, const char *name, double *value, unsigned *sources, GError **error) {
  const fb_measure_def *all = entry->spec->study->measures;
  const fb_measure_def *def = FB_FIND(all, "measure", name, error);
  if (!def) return false;

  const fb_measure_def *first = def;
  while (def->find && first > all && first[-1].find == def->find) first--;
  const fb_question question = {.kind = "measure",
                                .name = first->name,
                                .lasting = true,
                                .compute = compute_measures,
                                .context = first,
                                .release = g_free};
  const numbers *found = fb_recall(entry, question, error);
  if (!found) return false;

  *value = found->values[def - first];
  *sources = found->sources;
  return true;
}

bool fb_store_measure(fb_store *store, const fb_spec *spec, const char *name, double *value, GError **error) {
  unsigned sources;
  return fb_entry_measure(fb_entry_for(store, spec), name, value, &sources, error);
}

const fb_table *fb_store_table(fb_store *store, const fb_spec *spec, const char *name, GError **error) {
  unsigned sources;
  return fb_entry_table(fb_entry_for(store, spec), name, &sources, error);
}

// A command's files may hold dates and timings, so its hash is of the columns that are read from them.
static bool hash_output_tables(fb_entry *entry, uint64_t *hash, GError **error) {
  fb_digest digest = {0};
  if (!fb_get_outputs(entry, error)) return false;

  FB_EACH(def, entry->spec->study->tables) {
    if (!def->output) continue;
    const fb_table *table = fb_entry_table(entry, def->name, &(unsigned){0}, error);
    if (!table) return false;
    for (size_t i = 0; i < table->width; i++)
      fb_digest_add(&digest, fb_table_values(table, i).at, table->rows * sizeof(double));
  }
  *hash = digest.low;
  return true;
}

bool fb_store_hash(fb_store *store, const fb_spec *spec, uint64_t *hash, GError **error) {
  fb_entry *entry = fb_entry_for(store, spec);
  if (spec->study->command) return hash_output_tables(entry, hash, error);

  const fb_recorded_run *run = fb_get_recorded_run(entry, false, error);
  if (run) *hash = run->recording->hash;
  return run != NULL;
}
