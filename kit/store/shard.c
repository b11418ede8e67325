#include "kit/store/shard.h"

#include "kit/sim/sim.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

constexpr size_t READ_BYTES = 64 << 10;
constexpr guint MIN_MERGED_LOGS = 16;
constexpr double MAX_IDLE_SECONDS = 600;   // after which a writer starts a new log,
constexpr double ABANDONED_SECONDS = 3600; // so that a log this old is finished even if its writer was killed

// A writer ends its log with an empty entry under this key.
static const fb_digest end_key = {0};

typedef struct fb_log {
  char *path;
  off_t indexed_bytes;
  bool is_own;
  bool is_finished;
  bool has_small_entries;
} log_file;

typedef struct {
  log_file *log; // NULL if none is open
  int file;
  double written_at;
} log_writer;

struct fb_shard {
  const char *directory;
  fb_digest name;
  uint64_t max_log_bytes;
  GHashTable *logs;    // by path
  GHashTable *records; // by key
  double refreshed_at;
  log_writer writers[FB_COST_CLASS_COUNT];
};

static void free_log(void *memory) {
  log_file *log = memory;
  g_free(log->path);
  g_free(log);
}

static void free_records(void *memory) {
  for (fb_record *next = memory; next;) {
    g_autofree fb_record *record = next;
    next = record->previous;
  }
}

static log_file *get_log(fb_shard *shard, const char *path) {
  log_file *log = g_hash_table_lookup(shard->logs, path);
  if (log) return log;

  log = g_new0(log_file, 1);
  log->path = g_strdup(path);
  g_hash_table_insert(shard->logs, log->path, log);
  return log;
}

// Reading.

// Indexes the entry at the log's indexed offset.
static void add_record(fb_shard *shard, const log_file *log, fb_digest key, const void *contents, size_t size) {
  const size_t inline_size = size <= FB_SMALL_ENTRY_BYTES ? size : 0;
  fb_record *record = g_malloc(sizeof *record + inline_size);
  *record = (fb_record){.key = key, .log = log, .offset = log->indexed_bytes, .size = size};
  if (inline_size) memcpy(record->contents, contents, size);

  record->previous = g_hash_table_lookup(shard->records, &key);
  if (record->previous) g_hash_table_steal(shard->records, &key);
  g_hash_table_insert(shard->records, &record->key, record);
}

// Indexes the entries that start in these bytes, which lie at the log's indexed offset. Returns whether there were
// any. An entry that is cut short may still be on its way, so indexing stops before it.
static bool index_bytes(fb_shard *shard, log_file *log, const char *bytes, size_t size, off_t log_size) {
  size_t offset = 0;
  while (offset + sizeof(fb_entry_header) <= size) {
    fb_entry_header header;
    memcpy(&header, bytes + offset, sizeof header);
    const uint64_t remaining = (uint64_t)(log_size - log->indexed_bytes) - sizeof header;
    if (!fb_entry_header_is_valid(&header) || header.size > remaining) break;

    const char *contents = bytes + offset + sizeof header;
    const bool is_small = header.size <= FB_SMALL_ENTRY_BYTES;
    if (is_small && offset + sizeof header + header.size > size) break;

    log->is_finished = fb_digest_equal(header.key, end_key);
    if (!log->is_finished && (!is_small || fb_digest_equal(fb_digest_of(contents, header.size), header.contents))) {
      add_record(shard, log, header.key, contents, header.size);
      log->has_small_entries |= is_small;
    }
    offset += sizeof header + header.size;
    log->indexed_bytes += (off_t)(sizeof header + header.size);
  }
  return offset > 0;
}

static void index_log(fb_shard *shard, log_file *log) {
  const int file = log->is_own || log->is_finished ? -1 : open(log->path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return;

  struct stat status = {0};
  fstat(file, &status);
  g_autofree char *bytes = g_malloc(READ_BYTES);
  while (log->indexed_bytes < status.st_size) {
    const size_t remaining = (size_t)(status.st_size - log->indexed_bytes);
    const ssize_t count = pread(file, bytes, MIN(remaining, READ_BYTES), log->indexed_bytes);
    if (count < 0) status.st_mtime = time(NULL); // what could not be read must not be merged away
    if (count <= 0 || !index_bytes(shard, log, bytes, (size_t)count, status.st_size)) break;
  }
  log->is_finished |= difftime(time(NULL), status.st_mtime) > ABANDONED_SECONDS;

  // A log of large entries alone counts as used only when one of them is read.
  if (log->has_small_entries) fb_mark_used(file);
  close(file);
}

void fb_refresh_shard(fb_shard *shard, double max_age) {
  if (fb_wall_seconds() - shard->refreshed_at < max_age) return;

  g_autoptr(GPtrArray) paths = fb_list_logs(shard->directory, shard->name);
  for (guint i = 0; i < paths->len; i++) index_log(shard, get_log(shard, paths->pdata[i]));
  shard->refreshed_at = fb_wall_seconds();
}

const fb_record *fb_find_record(const fb_shard *shard, fb_digest key) {
  return g_hash_table_lookup(shard->records, &key);
}

GBytes *fb_read_record(const fb_record *record) {
  if (record->size <= FB_SMALL_ENTRY_BYTES) return g_bytes_new(record->contents, record->size);
  return fb_read_entry(record->log->path, record->offset, record->key);
}

// Writing.

// NFS may report a full quota only here.
static bool close_writer(log_writer *writer, bool must_sync) {
  if (!writer->log) return true;
  writer->log = NULL;

  const bool written = fb_write_entry(writer->file, end_key, "", 0) && (!must_sync || fsync(writer->file) == 0);
  const int write_error = errno;
  const bool closed = close(writer->file) == 0;
  if (!written) errno = write_error;
  return written && closed;
}

static bool open_writer(fb_shard *shard, log_writer *writer, int cost_class) {
  g_autofree char *path = fb_make_log_path(shard->directory, shard->name, cost_class);
  writer->file = fb_create_store_file(path);
  if (writer->file < 0) return false;

  writer->log = get_log(shard, path);
  writer->log->is_own = true;
  return true;
}

static bool append(fb_shard *shard, int cost_class, fb_digest key, const void *bytes, size_t size, bool must_sync) {
  log_writer *writer = &shard->writers[cost_class];
  const double now = fb_wall_seconds();
  const bool is_usable = writer->log && (uint64_t)writer->log->indexed_bytes + size < shard->max_log_bytes &&
                         now - writer->written_at < MAX_IDLE_SECONDS;
  if (!is_usable && !(close_writer(writer, must_sync) && open_writer(shard, writer, cost_class))) return false;

  if (!fb_write_entry(writer->file, key, bytes, size)) {
    const int write_error = errno;
    close(writer->file); // nothing can be read past a torn entry
    writer->log = NULL;
    errno = write_error;
    return false;
  }

  add_record(shard, writer->log, key, bytes, size);
  writer->log->indexed_bytes += (off_t)(sizeof(fb_entry_header) + size);
  writer->written_at = now;
  return true;
}

bool fb_append_entry(fb_shard *shard, int cost_class, fb_digest key, const void *bytes, size_t size) {
  return append(shard, cost_class, key, bytes, size, false);
}

static bool close_writers(fb_shard *shard, bool must_sync) {
  int first_error = 0;
  for (int i = 0; i < FB_COST_CLASS_COUNT; i++)
    if (!close_writer(&shard->writers[i], must_sync) && !first_error) first_error = errno;

  errno = first_error;
  return !first_error;
}

bool fb_close_logs(fb_shard *shard) { return close_writers(shard, false); }

// Merging. Each process that computes anything leaves a log, and a cluster leaves thousands.

static bool is_mergeable(const fb_shard *shard, const log_file *log) {
  return log->is_finished && (uint64_t)log->indexed_bytes < shard->max_log_bytes / 8;
}

// Of equal entries under one key, only one is copied. One that cannot be read ends the merge, unless it is damaged.
static bool copy_records(fb_shard *shard, const fb_record *last) {
  g_autoptr(GHashTable) copied =
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  for (const fb_record *record = last; record; record = record->previous) {
    if (!is_mergeable(shard, record->log)) continue;

    errno = 0;
    GBytes *contents = fb_read_record(record);
    if (!contents && errno) return false;
    if (!contents || !g_hash_table_add(copied, contents)) continue;

    const int cost_class = fb_get_log_cost_class(record->log->path);
    if (!append(shard, cost_class, record->key, g_bytes_get_data(contents, NULL), record->size, true)) return false;
  }
  return true;
}

// The originals are removed only once their copies are known to be on the disk.
static void merge_logs(fb_shard *shard) {
  g_autoptr(GList) records = g_hash_table_get_values(shard->records);
  bool copied = true;
  for (const GList *link = records; copied && link; link = link->next) copied = copy_records(shard, link->data);
  copied &= close_writers(shard, true);

  g_autoptr(GList) logs = g_hash_table_get_values(shard->logs);
  for (const GList *link = logs; link; link = link->next) {
    const log_file *log = link->data;
    if (copied ? is_mergeable(shard, log) : log->is_own) g_unlink(log->path);
  }
}

static guint count_mergeable_logs(const fb_shard *shard) {
  g_autoptr(GList) logs = g_hash_table_get_values(shard->logs);
  guint count = 0;
  for (const GList *link = logs; link; link = link->next) count += is_mergeable(shard, link->data);
  return count;
}

// The lock only keeps processes that start together from each making a copy. Nobody waits for it.
static void merge_logs_if_unlocked(fb_shard *shard) {
  g_autofree char *path = fb_get_lock_path(shard->directory, shard->name);
  GStatBuf status;
  if (g_stat(path, &status) == 0 && difftime(time(NULL), status.st_mtime) > ABANDONED_SECONDS) g_unlink(path);

  const int lock = fb_create_store_file(path);
  if (lock < 0) return;
  close(lock);
  merge_logs(shard);
  g_unlink(path);
}

fb_shard *fb_open_shard(const char *directory, fb_digest name, uint64_t max_log_bytes) {
  fb_shard *shard = g_new(fb_shard, 1);
  *shard = (fb_shard){.directory = directory,
                      .name = name,
                      .max_log_bytes = max_log_bytes,
                      .logs = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_log),
                      .records = fb_digest_table_new(NULL, free_records)};

  fb_refresh_shard(shard, 0);
  if (count_mergeable_logs(shard) >= MIN_MERGED_LOGS) merge_logs_if_unlocked(shard);
  return shard;
}

void fb_free_shard(fb_shard *shard) {
  fb_close_logs(shard);
  g_hash_table_unref(shard->records);
  g_hash_table_unref(shard->logs);
  g_free(shard);
}
