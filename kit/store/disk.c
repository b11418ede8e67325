#include "kit/store/disk.h"

#include "kit/sim/error.h"
#include "kit/store/shard.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <pthread.h>

constexpr uint64_t MAX_LOG_BYTES = 64 << 20;
constexpr double REFRESH_SECONDS = 2; // between looks for what other processes have added

struct fb_disk {
  char *directory;
  uint64_t limit;
  uint64_t new_bytes; // written since the last eviction
  pthread_mutex_t lock;
  GHashTable *shards;
};

static void free_shard(void *shard) { fb_free_shard(shard); }

fb_disk *fb_disk_new(const char *directory, uint64_t limit) {
  fb_disk *disk = g_new(fb_disk, 1);
  *disk = (fb_disk){.directory = g_canonicalize_filename(directory, NULL),
                    .limit = limit,
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .shards = fb_digest_table_new(g_free, free_shard)};
  return disk;
}

void fb_disk_free(fb_disk *disk) {
  g_hash_table_unref(disk->shards);
  if (disk->new_bytes) fb_evict_files(disk->directory, disk->limit);
  g_free(disk->directory);
  g_free(disk);
}

// Called with the lock held.
static fb_shard *get_shard(fb_disk *disk, fb_digest name) {
  fb_shard *shard = g_hash_table_lookup(disk->shards, &name);
  if (shard) return shard;

  shard = fb_open_shard(disk->directory, name, MIN(MAX_LOG_BYTES, disk->limit / 8));
  g_hash_table_insert(disk->shards, g_memdup2(&name, sizeof name), shard);
  return shard;
}

static const fb_record *find_record(fb_disk *disk, fb_digest name, fb_digest key, bool must_refresh) {
  pthread_mutex_lock(&disk->lock);
  fb_shard *shard = get_shard(disk, name);
  if (must_refresh || !fb_find_record(shard, key)) fb_refresh_shard(shard, must_refresh ? 0 : REFRESH_SECONDS);
  const fb_record *record = fb_find_record(shard, key);
  pthread_mutex_unlock(&disk->lock);
  return record;
}

static GBytes *read_version(const fb_record *last, size_t skipped, bool *is_any_missing) {
  for (const fb_record *record = last; record; record = record->previous) {
    g_autoptr(GBytes) contents = fb_read_record(record);
    if (contents && !skipped) return g_steal_pointer(&contents);
    if (contents) skipped--;
    else *is_any_missing = true;
  }
  return NULL;
}

GBytes *fb_disk_get(fb_disk *disk, fb_digest shard, fb_digest key, size_t skipped) {
  bool is_any_missing = false;
  GBytes *contents = read_version(find_record(disk, shard, key, false), skipped, &is_any_missing);
  if (contents || !is_any_missing) return contents;

  // Another process may have merged its log into a new one.
  return read_version(find_record(disk, shard, key, true), skipped, &is_any_missing);
}

GBytes *fb_disk_get_file(fb_disk *disk, fb_file_kind kind, fb_digest key) {
  g_autofree char *path = fb_get_file_path(disk->directory, kind, key);
  return fb_read_entry(path, 0, key);
}

// `write_error` is an errno value, or zero.
static bool check_write(const fb_disk *disk, int write_error, GError **error) {
  if (!write_error || write_error == EACCES || write_error == EROFS || write_error == EPERM) return true;
  return fb_error(error,
                  "cannot write to the store in %s: %s; make room there, set FIELDBOOK_STORE to another directory, or "
                  "pass --fresh to go without it",
                  disk->directory, g_strerror(write_error));
}

// Called with the lock held.
static void count_new_bytes(fb_disk *disk, size_t size) {
  disk->new_bytes += sizeof(fb_entry_header) + size;
  if (disk->new_bytes <= disk->limit / 8) return;

  fb_evict_files(disk->directory, disk->limit);
  disk->new_bytes = 1; // the logs' last entries are still to be written
}

bool fb_disk_put(fb_disk *disk, fb_digest shard, fb_digest key, const void *bytes, size_t size, double seconds,
                 GError **error) {
  if (size > disk->limit / 2) return true;

  pthread_mutex_lock(&disk->lock);
  const int cost_class = fb_get_cost_class(size, seconds);
  const int write_error = fb_append_entry(get_shard(disk, shard), cost_class, key, bytes, size) ? 0 : errno;
  if (!write_error) count_new_bytes(disk, size);
  pthread_mutex_unlock(&disk->lock);
  return check_write(disk, write_error, error);
}

bool fb_disk_put_file(fb_disk *disk, fb_file_kind kind, fb_digest key, const void *bytes, size_t size, GError **error) {
  if (size > disk->limit / 2) return true;

  g_autofree char *path = fb_get_file_path(disk->directory, kind, key);
  if (!fb_replace_entry_file(path, key, bytes, size)) return check_write(disk, errno, error);

  pthread_mutex_lock(&disk->lock);
  count_new_bytes(disk, size);
  pthread_mutex_unlock(&disk->lock);
  return true;
}

void fb_disk_remove_file(fb_disk *disk, fb_file_kind kind, fb_digest key) {
  g_autofree char *path = fb_get_file_path(disk->directory, kind, key);
  g_unlink(path);
}

bool fb_disk_flush(fb_disk *disk, GError **error) {
  int write_error = 0;
  pthread_mutex_lock(&disk->lock);
  g_autoptr(GList) shards = g_hash_table_get_values(disk->shards);
  for (const GList *link = shards; link; link = link->next)
    if (!fb_close_logs(link->data)) write_error = errno;
  pthread_mutex_unlock(&disk->lock);
  return check_write(disk, write_error, error);
}
