#include "kit/query/explain.h"

#include "kit/host/files.h"

// Holds a record for each version of a study: its shard, the digests of its parts, its defaults and when it first ran.
static const fb_digest history_shard = {.low = 2};
constexpr guint MAX_NAMED_CHANGES = 4;

typedef struct {
  json_t *current;
  GPtrArray *earlier; // newest first
} study_history;

static void free_history(void *memory) {
  study_history *history = memory;
  json_decref(history->current);
  g_ptr_array_unref(history->earlier);
  g_free(history);
}

static void release_json(void *json) { json_decref(json); }

static void add_json_string(void *name, void *text, void *object) {
  json_object_set_new(object, name, json_string(text));
}

static json_t *describe_defaults(const fb_study *study) {
  g_autoptr(fb_spec) spec = fb_spec_new(study);
  json_t *defaults =
      json_pack("{ss ss}", "dt", fb_exact(spec->dt).text, "duration", fb_exact(spec->asked_duration).text);
  FB_EACH(row, fb_spec_rows(spec))
    json_object_set_new(defaults, row->name, json_string(fb_param_typed(row, spec->params).text));
  return defaults;
}

static json_t *describe_study(fb_entry *entry) {
  const fb_study *study = entry->spec->study;
  g_autoptr(GHashTable) parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  fb_get_backend(entry)->get_fingerprint(&entry->store->root->backends, study, parts);

  json_t *components = json_object();
  g_hash_table_foreach(parts, add_json_string, components);
  const fb_digest shard = fb_get_shard(entry, FB_BY_RUNNING);
  return json_pack("{s[II] so so sI}", "shard", (json_int_t)shard.low, (json_int_t)shard.high, "components", components,
                   "defaults", describe_defaults(study), "time", (json_int_t)g_get_real_time());
}

static fb_digest get_shard(json_t *record) {
  json_t *halves = json_object_get(record, "shard");
  return (fb_digest){.low = (uint64_t)json_integer_value(json_array_get(halves, 0)),
                     .high = (uint64_t)json_integer_value(json_array_get(halves, 1))};
}

static bool has_equal_member(json_t *a, json_t *b, const char *key) {
  return json_equal(json_object_get(a, key), json_object_get(b, key));
}

static int compare_newest_first(const void *a, const void *b) {
  const json_int_t first = json_integer_value(json_object_get(*(json_t *const *)a, "time"));
  const json_int_t second = json_integer_value(json_object_get(*(json_t *const *)b, "time"));
  return (first < second) - (first > second);
}

static void *compute_history(fb_entry *entry, [[maybe_unused]] const void *context, [[maybe_unused]] GError **error) {
  fb_disk *disk = entry->store->root->disk;
  const fb_digest key = fb_digest_of(entry->spec->study->name, strlen(entry->spec->study->name));
  study_history *history = g_new(study_history, 1);
  *history = (study_history){.current = describe_study(entry), .earlier = g_ptr_array_new_with_free_func(release_json)};

  for (size_t version = 0; entry->store->root->options.explains; version++) {
    g_autoptr(GBytes) stored = fb_disk_get(disk, history_shard, key, version);
    if (!stored) break;
    json_t *record = json_loadb(g_bytes_get_data(stored, NULL), g_bytes_get_size(stored), 0, NULL);
    if (record) g_ptr_array_add(history->earlier, record);
  }
  g_ptr_array_sort(history->earlier, compare_newest_first);

  // An empty entry marks a version as recorded.
  fb_digest version_key = fb_get_shard(entry, FB_BY_RUNNING);
  g_autofree char *defaults = json_dumps(json_object_get(history->current, "defaults"), JSON_COMPACT);
  fb_digest_add_text(&version_key, defaults);
  g_autoptr(GBytes) mark = fb_disk_get(disk, history_shard, version_key, 0);
  g_autofree char *text = json_dumps(history->current, JSON_COMPACT);
  if (!mark && fb_disk_put(disk, history_shard, key, text, strlen(text), INFINITY, NULL))
    fb_disk_put(disk, history_shard, version_key, "", 0, 0, NULL);
  return history;
}

static int compare_strings(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

// The members that differ between two objects, or that only one has. The objects own the names.
static GPtrArray *list_differences(json_t *before, json_t *after) {
  GPtrArray *names = g_ptr_array_new();
  const char *name;
  json_t *value;
  json_object_foreach(after, name, value)
    if (!json_equal(value, json_object_get(before, name))) g_ptr_array_add(names, GSIZE_TO_POINTER(name));
  json_object_foreach(before, name, value)
    if (!json_object_get(after, name)) g_ptr_array_add(names, GSIZE_TO_POINTER(name));

  g_ptr_array_sort(names, compare_strings);
  return names;
}

static char *describe_changed_code(json_t *before, json_t *after) {
  g_autoptr(GPtrArray) names =
      list_differences(json_object_get(before, "components"), json_object_get(after, "components"));
  if (!names->len) return g_strdup("its machine code changed, through the compiler, its flags, or a header or module");

  GString *text = g_string_new(NULL);
  for (guint i = 0; i < MIN(names->len, MAX_NAMED_CHANGES); i++)
    g_string_append_printf(text, "%s%s", i ? ", " : "", (const char *)names->pdata[i]);
  if (names->len > MAX_NAMED_CHANGES) g_string_append_printf(text, " and %u more", names->len - MAX_NAMED_CHANGES);
  g_string_append(text, " changed");
  return g_string_free(text, FALSE);
}

static char *describe_changed_default(const fb_spec *spec, json_t *before, json_t *after) {
  json_t *old_defaults = json_object_get(before, "defaults");
  json_t *defaults = json_object_get(after, "defaults");
  g_autoptr(GPtrArray) names = list_differences(old_defaults, defaults);
  g_autoptr(fb_spec) default_spec = fb_spec_new(spec->study);

  // A default matters only to a run that keeps it.
  while (names->len &&
         islessgreater(fb_spec_value(spec, names->pdata[0]), fb_spec_value(default_spec, names->pdata[0])))
    g_ptr_array_remove_index(names, 0);
  if (!names->len) return NULL;

  const char *name = names->pdata[0];
  if (!json_object_get(old_defaults, name) || !json_object_get(defaults, name))
    return g_strdup_printf("the parameter %s was added or removed", name);
  return g_strdup_printf("the default of %s changed from %s to %s", name, fb_json_string(old_defaults, name),
                         fb_json_string(defaults, name));
}

static char *find_reason(fb_address address, const study_history *history) {
  const char *changed_input = address.entry->changed_input;
  if (changed_input) return g_strconcat(changed_input, " changed", NULL);
  if (!history->earlier->len) return g_strdup("the store has no run of this study");

  bool is_code_known = false;
  for (guint i = 0; i < history->earlier->len; i++) {
    json_t *record = history->earlier->pdata[i];
    const bool is_current = has_equal_member(record, history->current, "shard");
    const fb_digest shard = get_shard(record);
    g_autoptr(GBytes) stored =
        is_current ? NULL : fb_disk_get(address.entry->store->root->disk, shard, fb_get_key(address, shard), 0);
    if (stored) return describe_changed_code(record, history->current);
    is_code_known |= is_current;
  }

  json_t *newest = history->earlier->pdata[0];
  char *changed_default = describe_changed_default(address.entry->spec, newest, history->current);
  if (changed_default) return changed_default;
  return is_code_known ? g_strdup("the store has no run with these settings")
                       : describe_changed_code(newest, history->current);
}

void fb_explain_miss(fb_address address) {
  fb_store *root = address.entry->store->root;
  const fb_question question = {
      .kind = "history", .name = "", .compute = compute_history, .release = free_history, .is_leaf = true};
  const study_history *history = root->disk ? fb_recall_for_study(address.entry, question, NULL) : NULL;
  if (!root->options.explains) return;

  g_autofree char *label = fb_describe_spec(address.entry->spec);
  g_autofree char *reason = history ? find_reason(address, history) : g_strdup("no store is in use");
  fb_store_say(root, "running %s (%s): %s", label, fb_get_backend(address.entry)->name, reason);
}
