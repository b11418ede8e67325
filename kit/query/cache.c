#include "kit/query/cache.h"

#include "kit/backend/kit_digests.h"
#include "kit/backend/linking.h"
#include "kit/backend/placeholders.h"
#include "kit/query/callbacks.h"

constexpr size_t FREE_BYTES = 1 << 20; // that a run, or a whole sweep, may store however cheap it is
constexpr double COSTLY_SECONDS = 0.02;
constexpr double NOTICEABLE_SECONDS = 1;
constexpr double SERIES_BYTES_PER_SECOND = 10e6;
constexpr double STATE_BYTES_PER_SECOND = 1e6;

const fb_backend *fb_get_backend(const fb_entry *entry) {
  return fb_choose_backend(fb_store_codebase(entry->store), entry->spec->study);
}

static void *compute_shards(fb_entry *entry, [[maybe_unused]] const void *context, [[maybe_unused]] GError **error) {
  const fb_study *study = entry->spec->study;
  fb_digest *shards = g_new(fb_digest, 2);
  shards[FB_BY_RUNNING] = fb_get_backend(entry)->get_fingerprint(&entry->store->root->backends, study, NULL);
  fb_digest_add_text(&shards[FB_BY_RUNNING], study->name);

  shards[FB_BY_MEASURING] = fb_get_measuring_digest(fb_store_codebase(entry->store), study);
  const fb_digest system = fb_get_system_digest();
  FB_DIGEST_ADD(&shards[FB_BY_MEASURING], system);
  FB_DIGEST_ADD(&shards[FB_BY_MEASURING], shards[FB_BY_RUNNING]);
  fb_digest_add_text(&shards[FB_BY_MEASURING], fb_kit_measuring_digest);
  return shards;
}

fb_digest fb_get_shard(fb_entry *entry, fb_made_by made_by) {
  const fb_question question = {
      .kind = "shards", .name = "", .compute = compute_shards, .release = g_free, .is_leaf = true};
  return ((const fb_digest *)fb_recall_for_study(entry, question, NULL))[made_by];
}

fb_digest fb_get_key(fb_address address, fb_digest shard) {
  const fb_entry *entry = address.entry;
  fb_digest key = shard;
  if (entry->spec->study->command && address.made_by == FB_BY_RUNNING) {
    const fb_digest settings = fb_digest_command_settings(entry->store->root->backends.templates, entry->spec);
    FB_DIGEST_ADD(&key, settings);
  } else {
    fb_digest_add_text(&key, entry->key);
  }

  fb_digest_add_text(&key, address.kind);
  fb_digest_add_text(&key, address.name);
  return key;
}

// An entry starts with the number of its lists of inputs, and their ids.

// NULL if the current result is uncacheable or, setting `error`, if a list cannot be saved.
static GString *start_contents(fb_store *store, GError **error) {
  g_autoptr(GPtrArray) lists = fb_get_current_inputs(store);
  if (!lists) return NULL;

  const uint64_t count = lists->len;
  g_autoptr(GString) contents = g_string_new_len((const char *)&count, sizeof count);
  for (guint i = 0; i < lists->len; i++) {
    const fb_digest id = fb_get_list_id(lists->pdata[i]);
    g_string_append_len(contents, (const char *)&id, sizeof id);
    if (!fb_save_dependency_list(store->root->dependencies, lists->pdata[i], error)) return NULL;
  }
  return g_steal_pointer(&contents);
}

// What follows the lists, which are added to `lists`; NULL if one is out of date, which `changes` then describes.
static GBytes *check_inputs(fb_store *store, GBytes *stored, GPtrArray *lists, fb_changes *changes) {
  gsize size;
  const char *bytes = g_bytes_get_data(stored, &size);
  uint64_t count;
  if (size < sizeof count) return NULL;
  memcpy(&count, bytes, sizeof count);
  if (count > (size - sizeof count) / sizeof(fb_digest)) return NULL;

  size_t offset = sizeof count;
  for (uint64_t i = 0; i < count; i++, offset += sizeof(fb_digest)) {
    fb_digest id;
    memcpy(&id, bytes + offset, sizeof id);
    fb_dependency_list *list = fb_load_dependency_list(store->root->dependencies, id, changes);
    if (list) g_ptr_array_add(lists, list);
  }
  return lists->len == count ? g_bytes_new_from_bytes(stored, offset, size - offset) : NULL;
}

static GBytes *accept_entry(fb_store *store, GBytes *stored, fb_version_test *is_usable, void *context,
                            fb_changes *changes) {
  g_autoptr(GPtrArray) lists = g_ptr_array_new();
  g_autoptr(GBytes) contents = stored ? check_inputs(store, stored, lists, changes) : NULL;
  if (!contents || (is_usable && !is_usable(context, contents))) return NULL;

  fb_add_current_inputs(store, lists);
  return g_steal_pointer(&contents);
}

GBytes *fb_load_version(fb_address address, fb_version_test *is_usable, void *context) {
  fb_store *store = address.entry->store;
  fb_disk *disk = store->root->disk;
  if (!disk) return NULL;

  const fb_digest shard = fb_get_shard(address.entry, address.made_by);
  const fb_digest key = fb_get_key(address, shard);
  size_t fewest_changes = SIZE_MAX;
  for (size_t version = 0;; version++) {
    g_autoptr(GBytes) stored = fb_disk_get(disk, shard, key, version);
    if (!stored || (address.is_checkpoint && version > 0)) return NULL;

    // A checkpoint's entry in the log only announces its file, so that a sweep need not look for one for each run.
    g_autoptr(GBytes) file = address.is_checkpoint ? fb_disk_get_file(disk, FB_CHECKPOINT_FILE, key) : NULL;
    fb_changes changes = {0};
    GBytes *contents = accept_entry(store, address.is_checkpoint ? file : stored, is_usable, context, &changes);
    if (contents) return contents;

    // The version that differs least is the one to explain a miss by.
    if (!changes.count || changes.count >= fewest_changes) continue;
    fewest_changes = changes.count;
    address.entry->changed_input = changes.first;
  }
}

GBytes *fb_load(fb_address address) { return fb_load_version(address, NULL, NULL); }

bool fb_save(fb_address address, fb_writer *write, const void *context, double seconds, GError **error) {
  fb_disk *disk = address.entry->store->root->disk;
  g_autoptr(GError) problem = NULL;
  g_autoptr(GString) contents = disk ? start_contents(address.entry->store, &problem) : NULL;

  if (contents) {
    write(context, fb_string_sink(contents));
    const fb_digest shard = fb_get_shard(address.entry, address.made_by);
    const fb_digest key = fb_get_key(address, shard);
    if (!address.is_checkpoint) fb_disk_put(disk, shard, key, contents->str, contents->len, seconds, &problem);
    else if (fb_disk_put(disk, shard, key, "", 0, 0, &problem))
      fb_disk_put_file(disk, FB_CHECKPOINT_FILE, key, contents->str, contents->len, &problem);
  }

  if (!problem) return true;
  g_propagate_error(error, g_steal_pointer(&problem));
  return fb_as_interruption(error);
}

void fb_discard(fb_address address) {
  fb_disk *disk = address.entry->store->root->disk;
  if (disk)
    fb_disk_remove_file(disk, FB_CHECKPOINT_FILE, fb_get_key(address, fb_get_shard(address.entry, address.made_by)));
}

// A measure that is never stored is computed again from the run, which is the only copy of what a node or a library
// did.
static bool is_needed_again(fb_entry *entry) {
  const bool is_remote = entry->store->is_job || fb_get_backend(entry) != &fb_in_process_backend;
  return is_remote && fb_has_uncacheable_measures(entry);
}

static bool is_worth_storing(fb_entry *entry, size_t bytes, double seconds, double bytes_per_second) {
  const size_t run_count = entry->store->swept_among;
  if (bytes <= FREE_BYTES / run_count) return true;
  if (run_count == 1 && (seconds > NOTICEABLE_SECONDS || entry->store->is_job)) return true;
  return (seconds > COSTLY_SECONDS && (double)bytes < seconds * bytes_per_second) || is_needed_again(entry);
}

bool fb_is_worth_storing(fb_entry *entry, size_t bytes, double seconds) {
  return is_worth_storing(entry, bytes, seconds, SERIES_BYTES_PER_SECOND);
}

bool fb_is_state_worth_storing(fb_entry *entry, size_t bytes, double seconds) {
  return is_worth_storing(entry, bytes, seconds, STATE_BYTES_PER_SECOND);
}

// Files.

static const fb_code *get_recipe_code(fb_store *store, fb_recipe recipe) {
  fb_codebase *codebase = fb_store_codebase(store);
  return recipe.figure ? fb_get_figure_code(codebase, recipe.study, recipe.figure)
                       : fb_get_scene_code(codebase, recipe.study);
}

static fb_digest get_recipe_key(fb_store *store, fb_recipe recipe) {
  fb_digest key = {0};
  fb_digest_add_text(&key, fb_kit_digest);
  fb_digest_add_text(&key, recipe.words);
  if (!recipe.study) return key;

  g_autoptr(fb_spec) any_run = fb_spec_new(recipe.study);
  const fb_digest parts[] = {fb_get_shard(fb_entry_for(store, any_run), FB_BY_MEASURING),
                             get_recipe_code(store, recipe)->digest};
  FB_DIGEST_ADD(&key, parts);
  FB_DIGEST_ADD(&key, recipe.study->duration);
  fb_digest_add_text(&key, recipe.study->headline);
  fb_digest_add_text(&key, recipe.figure ? recipe.figure->name : NULL);
  return key;
}

static GBytes *load_or_make_file(fb_store *store, fb_recipe recipe, fb_maker *make, void *context, GError **error) {
  fb_disk *disk = store->root->disk;
  if (!disk) return make(context, error);

  const fb_digest key = get_recipe_key(store, recipe);
  g_autoptr(GBytes) stored = fb_disk_get_file(disk, FB_DERIVED_FILE, key);
  g_autoptr(GBytes) bytes = accept_entry(store, stored, NULL, NULL, &(fb_changes){0});
  if (bytes) return g_steal_pointer(&bytes);

  if (recipe.study && !fb_is_cacheable_code(get_recipe_code(store, recipe))) fb_mark_uncacheable(store);
  bytes = make(context, error);
  g_autoptr(GString) contents = bytes ? start_contents(store, NULL) : NULL;
  if (!contents) return g_steal_pointer(&bytes);

  if (g_bytes_get_size(bytes))
    g_string_append_len(contents, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
  return fb_disk_put_file(disk, FB_DERIVED_FILE, key, contents->str, contents->len, error) ? g_steal_pointer(&bytes)
                                                                                           : NULL;
}

GBytes *fb_store_file(fb_store *store, fb_recipe recipe, fb_maker *make, void *context, GError **error) {
  fb_answer *result = fb_begin_result();
  GBytes *bytes = load_or_make_file(store, recipe, make, context, error);
  fb_end_result(store, result);
  return bytes;
}
