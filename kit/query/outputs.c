#include "kit/query/outputs.h"

#include "kit/backend/placeholders.h"
#include "kit/query/execution.h"
#include "kit/query/put_off.h"
#include "kit/tables/import.h"

// On the disk: this, and then each file's size, its name with a zero byte, and its contents.
typedef struct {
  double seconds;
  int64_t was_readable; // as its tables were declared when it ran
} output_header;

typedef struct {
  const fb_study *study;
  output_header header;
  GHashTable *files;
  bool is_complete;
} run_outputs;

bool fb_parse_output(fb_table *table, GHashTable *files, const char *name, GError **error) {
  GBytes *file = g_hash_table_lookup(files, name);
  return fb_table_parse_output(table, g_str_equal(name, "-") ? "standard output" : name, g_bytes_get_data(file, NULL),
                               g_bytes_get_size(file), error);
}

static bool can_parse_outputs(const run_outputs *outputs, GError **error) {
  FB_EACH(def, outputs->study->tables) {
    g_autoptr(fb_table) table = def->output ? fb_table_new(def->columns) : NULL;
    if (table && !fb_parse_output(table, outputs->files, def->output, error)) return false;
  }
  return true;
}

static bool check_outputs(const fb_run_request *request, GError **error) {
  run_outputs *outputs = ((const fb_execution *)request->context)->context;
  outputs->is_complete = true;
  outputs->header.was_readable = can_parse_outputs(outputs, error);
  if (!outputs->header.was_readable) g_prefix_error(error, "wrote what cannot be read: ");
  return outputs->header.was_readable;
}

static GHashTable *new_file_table(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

static void write_file(void *name, void *contents, void *context) {
  const fb_sink *sink = context;
  const uint64_t size = g_bytes_get_size(contents);
  sink->write(sink->context, &size, sizeof size);
  sink->write(sink->context, name, strlen(name) + 1);
  if (size) sink->write(sink->context, g_bytes_get_data(contents, NULL), size);
}

static void write_outputs(const void *context, fb_sink sink) {
  const run_outputs *outputs = context;
  sink.write(sink.context, &outputs->header, sizeof outputs->header);
  g_hash_table_foreach(outputs->files, write_file, &sink);
}

// Accepts a stored run only if it has every file that is declared today. One whose files could not be read may have
// failed in silence, or the declaration may have been wrong: it counts only once they can be.
static bool read_outputs(void *context, GBytes *stored) {
  run_outputs *outputs = context;
  gsize size;
  const char *bytes = g_bytes_get_data(stored, &size);
  if (size < sizeof outputs->header) return false;
  memcpy(&outputs->header, bytes, sizeof outputs->header);

  g_hash_table_remove_all(outputs->files);
  for (size_t offset = sizeof outputs->header; offset + sizeof(uint64_t) < size;) {
    uint64_t file_size;
    memcpy(&file_size, bytes + offset, sizeof file_size);
    const char *name = bytes + offset + sizeof file_size;
    offset += sizeof file_size + strnlen(name, size - offset - sizeof file_size) + 1;
    if (offset > size || file_size > size - offset) return false;

    g_hash_table_insert(outputs->files, g_strdup(name), g_bytes_new_from_bytes(stored, offset, file_size));
    offset += file_size;
  }

  FB_EACH(table, outputs->study->tables)
    if (table->output && !g_hash_table_contains(outputs->files, table->output)) return false;
  return outputs->header.was_readable || can_parse_outputs(outputs, NULL);
}

static fb_address get_address(fb_entry *entry) {
  return (fb_address){.entry = entry, .made_by = FB_BY_RUNNING, .kind = "outputs", .name = ""};
}

static void *compute_outputs(fb_entry *entry, [[maybe_unused]] const void *context, GError **error) {
  g_autoptr(GHashTable) files = new_file_table();
  run_outputs outputs = {.study = entry->spec->study, .files = files};
  g_autoptr(GBytes) stored = fb_load_version(get_address(entry), read_outputs, &outputs);
  if (stored) return g_steal_pointer(&files);
  if (!fb_spec_check(entry->spec, error) || fb_put_off_recording(entry, false, error)) return NULL;

  g_hash_table_remove_all(files);
  fb_run_request request = {.kind = FB_RECORD, .outputs = files, .check_outputs = check_outputs};
  const double started_at = fb_wall_seconds();
  const bool succeeded = fb_execute_request(get_address(entry), &request, &outputs, error);
  outputs.header.seconds = fb_wall_seconds() - started_at;

  const bool is_saved = outputs.is_complete && fb_save(get_address(entry), write_outputs, &outputs,
                                                       outputs.header.seconds, succeeded ? error : NULL);
  return succeeded && is_saved ? g_steal_pointer(&files) : NULL;
}

GHashTable *fb_get_outputs(fb_entry *entry, GError **error) {
  const fb_question question = {
      .kind = "outputs", .name = "", .compute = compute_outputs, .release = (GDestroyNotify)g_hash_table_unref};
  return fb_recall(entry, question, error);
}

double fb_get_command_seconds(fb_entry *entry) {
  g_autoptr(GHashTable) files = new_file_table();
  run_outputs outputs = {.study = entry->spec->study, .files = files};
  g_autoptr(GBytes) stored = fb_load_version(get_address(entry), read_outputs, &outputs);
  return stored ? outputs.header.seconds : NAN;
}

bool fb_study_uses_setting(fb_store *store, const fb_study *study, const char *name) {
  if (study->command) return fb_command_has_placeholder(store->root->backends.templates, study, name);
  return fb_model_of(study)->step || fb_model_of(study)->start;
}
