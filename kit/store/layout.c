#include "kit/store/layout.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#define LOGS "logs"
#define HEX "0123456789abcdef"
static const char *const file_directories[] = {[FB_DERIVED_FILE] = "files", [FB_CHECKPOINT_FILE] = "checkpoints"};

constexpr size_t DIGEST_DIGITS = 32;
constexpr size_t SUFFIX_DIGITS = 16;
constexpr double MIN_COST_SECONDS = 0.1; // shorter times are noise
constexpr double RECENT_SECONDS = 3600;

static uint64_t compute_check(const fb_entry_header *header) {
  return fb_digest_of(header, offsetof(fb_entry_header, check)).low;
}

bool fb_entry_header_is_valid(const fb_entry_header *header) { return header->check == compute_check(header); }

// A small entry is usually a measure, which stands for a whole run however quickly it was computed from that run.
int fb_get_cost_class(size_t size, double seconds) {
  if (size <= FB_SMALL_ENTRY_BYTES) return FB_COST_CLASS_COUNT - 1;

  const double magnitude = log10(fmax(seconds, MIN_COST_SECONDS) / (double)size) + FB_COST_CLASS_COUNT;
  return (int)fmin(fmax(magnitude, 0), FB_COST_CLASS_COUNT - 1);
}

// A log's name is its shard, a dash, its cost class and a random number.
int fb_get_log_cost_class(const char *path) {
  return MIN(g_ascii_xdigit_value(path[strlen(path) - SUFFIX_DIGITS]), FB_COST_CLASS_COUNT - 1);
}

char *fb_make_log_path(const char *directory, fb_digest shard, int cost_class) {
  return g_strdup_printf("%s/" LOGS "/%s-%x%07x%08x", directory, fb_digest_text(shard).text, (unsigned)cost_class,
                         g_random_int() >> 4, g_random_int());
}

char *fb_get_lock_path(const char *directory, fb_digest shard) {
  return g_strdup_printf("%s/" LOGS "/%s.lock", directory, fb_digest_text(shard).text);
}

char *fb_get_file_path(const char *directory, fb_file_kind kind, fb_digest key) {
  return g_build_filename(directory, file_directories[kind], fb_digest_text(key).text, NULL);
}

static bool has_suffix_digits(const char *name) {
  const char *suffix = name + DIGEST_DIGITS;
  return *suffix == '-' && strspn(suffix + 1, HEX) == SUFFIX_DIGITS && !suffix[SUFFIX_DIGITS + 1];
}

// Only names that the store gives, so that nobody else's file is read or evicted.
static GPtrArray *list_own_files(const char *directory, const char *subdirectory, const char *prefix) {
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *parent = g_build_filename(directory, subdirectory, NULL);
  g_autoptr(GDir) entries = g_dir_open(parent, 0, NULL);

  for (const char *name; entries && (name = g_dir_read_name(entries));) {
    if (!g_str_has_prefix(name, prefix) || strspn(name, HEX) != DIGEST_DIGITS) continue;
    if (has_suffix_digits(name) || (!name[DIGEST_DIGITS] && !g_str_equal(subdirectory, LOGS)))
      g_ptr_array_add(paths, g_build_filename(parent, name, NULL));
  }
  return paths;
}

GPtrArray *fb_list_logs(const char *directory, fb_digest shard) {
  return list_own_files(directory, LOGS, fb_digest_text(shard).text);
}

bool fb_make_ignored_directory(const char *path) {
  g_autofree char *ignore_file = g_build_filename(path, ".gitignore", NULL);
  if (g_file_test(path, G_FILE_TEST_IS_DIR)) return true;
  if (g_mkdir_with_parents(path, 0777) != 0) return false;

  g_file_set_contents_full(ignore_file, "*\n", -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL);
  return true;
}

int fb_create_store_file(const char *path) {
  const int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
  const int file = open(path, flags, 0666);
  if (file >= 0 || errno != ENOENT) return file;

  g_autofree char *parent = g_path_get_dirname(path);
  return fb_make_ignored_directory(parent) ? open(path, flags, 0666) : -1;
}

bool fb_write_entry(int file, fb_digest key, const void *bytes, size_t size) {
  fb_entry_header header = {.key = key, .contents = fb_digest_of(bytes, size), .size = size};
  header.check = compute_check(&header);

  const char *const starts[] = {(const char *)&header, bytes};
  const size_t sizes[] = {sizeof header, size};
  for (size_t done = 0; done < sizeof header + size;) {
    const size_t in_header = MIN(done, sizeof header);
    const size_t in_contents = done - in_header;
    const struct iovec parts[] = {{GSIZE_TO_POINTER(starts[0] + in_header), sizes[0] - in_header},
                                  {GSIZE_TO_POINTER(size ? starts[1] + in_contents : NULL), sizes[1] - in_contents}};

    const ssize_t written = writev(file, parts, FB_COUNT(parts));
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) done += (size_t)written;
  }
  return true;
}

bool fb_replace_entry_file(const char *path, fb_digest key, const void *bytes, size_t size) {
  g_autofree char *draft = g_strdup_printf("%s-%08x%08x", path, g_random_int(), g_random_int());
  const int file = fb_create_store_file(draft);
  if (file < 0) return false;

  // NFS may report a full disk only on closing.
  const bool written = fb_write_entry(file, key, bytes, size);
  const int write_error = errno;
  const bool closed = close(file) == 0;
  if (written && closed && g_rename(draft, path) == 0) return true;

  const int reason = written ? errno : write_error;
  g_unlink(draft);
  errno = reason;
  return false;
}

void fb_mark_used(int file) { futimens(file, (struct timespec[]){{.tv_nsec = UTIME_NOW}, {.tv_nsec = UTIME_OMIT}}); }

static bool read_fully(int file, void *bytes, size_t size, off_t offset) {
  for (size_t done = 0; done < size;) {
    const ssize_t got = pread(file, (char *)bytes + done, size - done, offset + (off_t)done);
    if (got == 0 || (got < 0 && errno != EINTR)) return false;
    if (got > 0) done += (size_t)got;
  }
  return true;
}

static GBytes *read_from(int file, off_t offset, fb_digest key) {
  fb_entry_header header;
  if (!read_fully(file, &header, sizeof header, offset)) return NULL;
  if (!fb_entry_header_is_valid(&header) || !fb_digest_equal(header.key, key)) return NULL;

  g_autofree void *bytes = g_try_malloc(header.size + 1);
  if (!bytes || !read_fully(file, bytes, header.size, offset + (off_t)sizeof header)) return NULL;
  if (!fb_digest_equal(fb_digest_of(bytes, header.size), header.contents)) return NULL;

  fb_mark_used(file);
  return g_bytes_new_take(g_steal_pointer(&bytes), header.size);
}

GBytes *fb_read_entry(const char *path, off_t offset, fb_digest key) {
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return NULL;

  GBytes *contents = read_from(file, offset, key);
  close(file);
  return contents;
}

typedef struct {
  char *path;
  uint64_t size;
  double priority; // the logarithm of its cost for a byte, over the time since its last use
} eviction_candidate;

static void clear_candidate(void *candidate) { g_free(((eviction_candidate *)candidate)->path); }

static double to_seconds(struct timespec time) { return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec; }

static int compare_priorities(const void *a, const void *b) {
  const eviction_candidate *first = a;
  const eviction_candidate *second = b;
  return (first->priority > second->priority) - (first->priority < second->priority);
}

static int get_file_cost_class(const char *subdirectory, const char *path, size_t size) {
  if (g_str_equal(subdirectory, LOGS)) return fb_get_log_cost_class(path);
  if (g_str_equal(subdirectory, file_directories[FB_CHECKPOINT_FILE])) return FB_COST_CLASS_COUNT - 2;
  return fb_get_cost_class(size, MIN_COST_SECONDS);
}

// Returns their total size.
static uint64_t add_candidates(GArray *candidates, const char *directory, const char *subdirectory, double now) {
  g_autoptr(GPtrArray) paths = list_own_files(directory, subdirectory, "");
  uint64_t total = 0;

  for (guint i = 0; i < paths->len; i++) {
    GStatBuf status;
    if (g_lstat(paths->pdata[i], &status) != 0 || !S_ISREG(status.st_mode)) continue;

    const double age = fmax(now - fmax(to_seconds(status.st_atim), to_seconds(status.st_mtim)), 0);
    const int cost_class = get_file_cost_class(subdirectory, paths->pdata[i], (size_t)status.st_size);
    const eviction_candidate candidate = {.path = g_strdup(paths->pdata[i]),
                                          .size = (uint64_t)status.st_size,
                                          .priority = cost_class - log10(1 + age / RECENT_SECONDS)};
    g_array_append_val(candidates, candidate);
    total += candidate.size;
  }
  return total;
}

void fb_evict_files(const char *directory, uint64_t limit) {
  g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(eviction_candidate));
  g_array_set_clear_func(candidates, clear_candidate);

  const double now = (double)g_get_real_time() / G_USEC_PER_SEC;
  uint64_t total = add_candidates(candidates, directory, LOGS, now);
  for (size_t i = 0; i < G_N_ELEMENTS(file_directories); i++)
    total += add_candidates(candidates, directory, file_directories[i], now);

  g_array_sort(candidates, compare_priorities);
  for (guint i = 0; i < candidates->len && total > limit; i++) {
    const eviction_candidate *candidate = &g_array_index(candidates, eviction_candidate, i);
    g_unlink(candidate->path);
    total -= candidate->size;
  }
}
