#include "kit/store/dependencies.h"

#include "kit/sim/error.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

// Lists and files' digests serve every study, and are needed by whatever names them.
static const fb_digest shared_shard = {.low = 1};
constexpr double LIST_COST_SECONDS = 1e6;

// The contents are records in order: a digest, a dependency and a zero byte.
struct fb_dependency_list {
  fb_digest id;
  GBytes *contents;
  char *changed; // its first dependency that is out of date, or NULL
  size_t changed_count;
  atomic_bool is_saved;
};

struct fb_dependency_cache {
  fb_disk *disk;
  GStrv environment;
  pthread_mutex_t lock;
  GHashTable *lists;        // by id
  GHashTable *file_digests; // by the digest of a path and its stamp
  GHashTable *first_probes; // by dependency
};

static void free_list(void *memory) {
  fb_dependency_list *list = memory;
  g_clear_pointer(&list->contents, g_bytes_unref);
  g_free(list->changed);
  g_free(list);
}

fb_dependency_cache *fb_dependency_cache_new(fb_disk *disk, char *const *environment) {
  fb_dependency_cache *cache = g_new(fb_dependency_cache, 1);
  *cache = (fb_dependency_cache){.disk = disk,
                                 .environment = g_strdupv(GSIZE_TO_POINTER(environment)),
                                 .lock = PTHREAD_MUTEX_INITIALIZER,
                                 .lists = fb_digest_table_new(NULL, free_list),
                                 .file_digests = fb_digest_table_new(g_free, g_free),
                                 .first_probes = fb_observations_new()};
  return cache;
}

void fb_dependency_cache_free(fb_dependency_cache *cache) {
  g_hash_table_unref(cache->lists);
  g_hash_table_unref(cache->file_digests);
  g_hash_table_unref(cache->first_probes);
  g_strfreev(cache->environment);
  g_free(cache);
}

char *const *fb_get_run_environment(const fb_dependency_cache *cache) { return cache->environment; }

static void *lookup_locked(fb_dependency_cache *cache, GHashTable *table, const void *key) {
  pthread_mutex_lock(&cache->lock);
  void *value = g_hash_table_lookup(table, key);
  pthread_mutex_unlock(&cache->lock);
  return value;
}

// Probes and digests.

static fb_probe_result get_first_probe(fb_dependency_cache *cache, const char *dependency) {
  const fb_probe_result *cached = lookup_locked(cache, cache->first_probes, dependency);
  if (cached) return *cached;

  const fb_probe_result probe = fb_probe_dependency(dependency, cache->environment);
  pthread_mutex_lock(&cache->lock);
  if (!g_hash_table_contains(cache->first_probes, dependency))
    g_hash_table_insert(cache->first_probes, g_strdup(dependency), g_memdup2(&probe, sizeof probe));
  pthread_mutex_unlock(&cache->lock);
  return probe;
}

// Files are probed each time. The environment is fixed, and so in effect is where names are looked up.
static fb_probe_result get_current_probe(fb_dependency_cache *cache, const char *dependency) {
  const bool is_fixed =
      *dependency == FB_VARIABLE || *dependency == FB_PROGRAM_LOOKUP || *dependency == FB_LIBRARY_LOOKUP;
  return is_fixed ? get_first_probe(cache, dependency) : fb_probe_dependency(dependency, cache->environment);
}

// Zero if the file has changed since the probe, which equals no file's digest.
static fb_digest read_file_digest(fb_dependency_cache *cache, const char *dependency, fb_probe_result probe,
                                  fb_digest key) {
  fb_disk *disk = probe.is_cacheable ? cache->disk : NULL;
  g_autoptr(GBytes) stored = disk ? fb_disk_get(disk, shared_shard, key, 0) : NULL;
  fb_digest digest;
  if (stored && g_bytes_get_size(stored) == sizeof digest) {
    memcpy(&digest, g_bytes_get_data(stored, NULL), sizeof digest);
    return digest;
  }

  const char *path = fb_get_dependency_path(dependency);
  g_autofree char *link_target = *dependency == FB_FILE_STATUS ? g_file_read_link(path, NULL) : NULL;
  digest = fb_digest_of_file(path);
  fb_digest_add_text(&digest, link_target);
  if (!fb_digest_equal(get_current_probe(cache, dependency).stamp, probe.stamp)) return (fb_digest){0};

  if (disk) fb_disk_put(disk, shared_shard, key, &digest, sizeof digest, 0, NULL);
  return digest;
}

static fb_digest get_digest(fb_dependency_cache *cache, const char *dependency, fb_probe_result probe) {
  if (!probe.needs_contents) return probe.stamp;

  fb_digest key = probe.stamp;
  FB_DIGEST_ADD(&key, probe.change_time);
  fb_digest_add_text(&key, dependency);
  const fb_digest *cached = lookup_locked(cache, cache->file_digests, &key);
  if (cached) return *cached;

  const fb_digest digest = read_file_digest(cache, dependency, probe, key);
  pthread_mutex_lock(&cache->lock);
  if (!g_hash_table_contains(cache->file_digests, &key))
    g_hash_table_insert(cache->file_digests, g_memdup2(&key, sizeof key), g_memdup2(&digest, sizeof digest));
  pthread_mutex_unlock(&cache->lock);
  return digest;
}

GHashTable *fb_observations_new(void) { return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free); }

void fb_observe(fb_dependency_cache *cache, GHashTable *observations, fb_dependency_kind kind, const char *name) {
  g_autofree char *dependency = g_strconcat((char[]){(char)kind, '\0'}, name, NULL);
  if (g_hash_table_contains(observations, dependency)) return;

  const fb_probe_result probe = get_current_probe(cache, dependency);
  g_hash_table_insert(observations, g_steal_pointer(&dependency), g_memdup2(&probe, sizeof probe));
}

// Lists.

// Returns the dependency at `offset` and moves past it; NULL at the end.
static const char *read_record(const fb_dependency_list *list, size_t *offset, fb_digest *digest) {
  gsize size;
  const char *bytes = g_bytes_get_data(list->contents, &size);
  if (*offset + sizeof *digest >= size) return NULL;

  memcpy(digest, bytes + *offset, sizeof *digest);
  const char *dependency = bytes + *offset + sizeof *digest;
  *offset += sizeof *digest + strlen(dependency) + 1;
  return dependency;
}

// Takes over the list, and returns the one that the cache holds under its id.
static fb_dependency_list *intern_list(fb_dependency_cache *cache, fb_dependency_list *list) {
  pthread_mutex_lock(&cache->lock);
  fb_dependency_list *existing = g_hash_table_lookup(cache->lists, &list->id);
  if (!existing) g_hash_table_insert(cache->lists, &list->id, list);
  pthread_mutex_unlock(&cache->lock);

  if (existing) free_list(list);
  return existing ? existing : list;
}

// Runs that each read a file of their own still share the long list of what is installed.
enum { PROJECT_GROUP, INSTALLED_GROUP, OTHER_GROUP, GROUP_COUNT };

static int get_group(const char *dependency) {
  const char *path = dependency + 1;
  const bool has_path = strchr((const char[]){FB_FILE_CONTENTS, FB_FILE_STATUS, FB_DIRECTORY_NAMES, '\0'}, *dependency);
  if (!has_path || strstr(path, "/lib") || g_str_has_prefix(path, "/usr/") || g_str_has_prefix(path, "/etc/"))
    return INSTALLED_GROUP;
  return *path == '/' ? OTHER_GROUP : PROJECT_GROUP;
}

static void add_list(fb_dependency_cache *cache, const GString *records, GPtrArray *lists) {
  const fb_digest id = fb_digest_of(records->str, records->len);
  fb_dependency_list *list = lookup_locked(cache, cache->lists, &id);
  if (!list) {
    list = g_new(fb_dependency_list, 1);
    *list = (fb_dependency_list){.id = id, .contents = g_bytes_new(records->str, records->len)};
    list = intern_list(cache, list);
  }
  g_ptr_array_add(lists, list);
}

static int compare_strings(const void *a, const void *b) { return strcmp(a, b); }

static bool append_record(fb_dependency_cache *cache, GString *records, const char *dependency,
                          const fb_probe_result *observed, GError **error) {
  const fb_probe_result current = get_current_probe(cache, dependency);
  const fb_digest digest = get_digest(cache, dependency, current);
  const bool is_unreadable = current.needs_contents && fb_digest_equal(digest, (fb_digest){0});
  if (is_unreadable || !fb_digest_equal(current.stamp, observed->stamp)) {
    g_autofree char *description = fb_describe_dependency(dependency);
    return fb_error(error, "%s changed while it was in use", description);
  }

  g_string_append_len(records, (const char *)&digest, sizeof digest);
  g_string_append_len(records, dependency, (gssize)strlen(dependency) + 1);
  return true;
}

bool fb_resolve_observations(fb_dependency_cache *cache, GHashTable *observations, GPtrArray *lists, GError **error) {
  g_autoptr(GList) dependencies = g_list_sort(g_hash_table_get_keys(observations), compare_strings);
  for (int group = 0; group < GROUP_COUNT; group++) {
    g_autoptr(GString) records = g_string_new(NULL);
    for (const GList *link = dependencies; link; link = link->next)
      if (get_group(link->data) == group &&
          !append_record(cache, records, link->data, g_hash_table_lookup(observations, link->data), error))
        return false;

    if (records->len) add_list(cache, records, lists);
  }
  return true;
}

fb_digest fb_get_list_id(const fb_dependency_list *list) { return list->id; }

bool fb_save_dependency_list(fb_dependency_cache *cache, fb_dependency_list *list, GError **error) {
  if (list->is_saved) return true;

  gsize size;
  const void *bytes = g_bytes_get_data(list->contents, &size);
  g_autoptr(GBytes) stored = fb_disk_get(cache->disk, shared_shard, list->id, 0);
  list->is_saved = stored || fb_disk_put(cache->disk, shared_shard, list->id, bytes, size, LIST_COST_SECONDS, error);
  return list->is_saved;
}

static void find_changes(fb_dependency_cache *cache, fb_dependency_list *list) {
  size_t offset = 0;
  fb_digest stored;
  for (const char *dependency; (dependency = read_record(list, &offset, &stored));) {
    if (fb_digest_equal(get_digest(cache, dependency, get_first_probe(cache, dependency)), stored)) continue;
    if (!list->changed) list->changed = fb_describe_dependency(dependency);
    list->changed_count++;
  }
}

fb_dependency_list *fb_load_dependency_list(fb_dependency_cache *cache, fb_digest id, fb_changes *changes) {
  fb_dependency_list *list = lookup_locked(cache, cache->lists, &id);
  if (!list) {
    GBytes *contents = fb_disk_get(cache->disk, shared_shard, id, 0);
    if (!contents) return NULL;

    list = g_new(fb_dependency_list, 1);
    *list = (fb_dependency_list){.id = id, .contents = contents, .is_saved = true};
    find_changes(cache, list);
    list = intern_list(cache, list);
  }

  if (!changes->first) changes->first = list->changed;
  changes->count += list->changed_count;
  return list->changed ? NULL : list;
}

void fb_add_project_files(const fb_dependency_list *list, GHashTable *paths) {
  g_autofree char *project = g_get_current_dir();
  size_t offset = 0;
  fb_digest digest;

  for (const char *dependency; (dependency = read_record(list, &offset, &digest));) {
    if (*dependency != FB_FILE_CONTENTS && *dependency != FB_FILE_STATUS) continue;
    g_autofree char *path = g_canonicalize_filename(dependency + 1, project);
    const bool is_inside = g_str_has_prefix(path, project) && path[strlen(project)] == '/';

    // Python only looks at the status of a module whose bytecode it has cached. Other such files were not read.
    const bool was_read = *dependency == FB_FILE_CONTENTS || g_str_has_suffix(path, ".py");
    if (is_inside && was_read && g_file_test(path, G_FILE_TEST_IS_REGULAR))
      g_hash_table_add(paths, g_strdup(path + strlen(project) + 1));
  }
}
