#include "kit/publish/output.h"

#include "kit/host/files.h"
#include "kit/publish/tools.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define STAGING ".fieldbook-staging"
enum { CHECKSUM_LENGTH = 32 };

struct fb_output {
  GMutex lock;
  GHashTable *files; // GBytes by address
  char *clash;       // an address that was given two different files
};

// The folder's list has a line for each file, as md5sum writes them.
typedef struct {
  const char *path;
  GHashTable *lines; // a set
} folder;

fb_output *fb_output_new(void) {
  fb_output *output = g_new0(fb_output, 1);
  output->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
  return output;
}

void fb_output_free(fb_output *output) {
  g_hash_table_unref(output->files);
  g_free(output->clash);
  g_free(output);
}

void fb_output_add(fb_output *output, const char *address, GBytes *bytes) {
  g_mutex_lock(&output->lock);
  GBytes *earlier = g_hash_table_lookup(output->files, address);
  if (!earlier) g_hash_table_insert(output->files, g_strdup(address), g_bytes_ref(bytes));
  else if (!output->clash && !g_bytes_equal(earlier, bytes)) output->clash = g_strdup(address);
  g_mutex_unlock(&output->lock);
}

void fb_output_add_text(fb_output *output, const char *address, const char *text) {
  g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
  fb_output_add(output, address, bytes);
}

GBytes *fb_output_find(fb_output *output, const char *address) {
  g_mutex_lock(&output->lock);
  GBytes *bytes = g_hash_table_lookup(output->files, address);
  g_mutex_unlock(&output->lock);
  return bytes;
}

static char *line_for(const char *address, GBytes *bytes) {
  g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes);
  return g_strconcat(checksum, "  ", address, NULL);
}

static const char *address_in(const char *line) { return line + CHECKSUM_LENGTH + 2; }

// What an address holds, unless that is not a plain file. The caller owns it.
static GBytes *held_at(const folder *self, const char *address) {
  g_autofree char *path = g_build_filename(self->path, address, NULL);
  return g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : fb_file_bytes(path, NULL);
}

static bool is_publishable(const char *path) { return fb_is_inner_path(path) || g_str_equal(path, FB_NO_JEKYLL); }

static GHashTable *new_set(void) { return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL); }

static void clear_folder(folder *self) { g_hash_table_unref(self->lines); }
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(folder, clear_folder)

static folder open_folder(const char *path) {
  const folder self = {.path = path, .lines = new_set()};
  g_autofree char *list = g_build_filename(path, FB_OUTPUT_LIST, NULL);
  g_autofree char *text = NULL;

  if (g_file_get_contents(list, &text, NULL, NULL)) {
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    for (char **line = lines; *line; line++)
      if (strlen(*line) > CHECKSUM_LENGTH + 2 && is_publishable(address_in(*line)))
        g_hash_table_add(self.lines, g_strdup(*line));
  }
  return self;
}

static bool is_ours(const folder *self, const char *address, GBytes *held) {
  g_autofree char *line = held ? line_for(address, held) : NULL;
  return line && g_hash_table_contains(self->lines, line);
}

// Fails unless the address is free or holds what we left there, and no link or file stands where its folders belong.
static bool check_address(const folder *self, const char *address, GError **error) {
  GStatBuf status;
  for (const char *slash = strchr(address, '/'); slash; slash = strchr(slash + 1, '/')) {
    g_autofree char *inner = g_strdup_printf("%s/%.*s", self->path, (int)(slash - address), address);
    if (g_lstat(inner, &status) == 0 && !S_ISDIR(status.st_mode))
      return fb_error(error, "%s is not a folder that fieldbook wrote; move it, or publish to another folder", inner);
  }

  g_autofree char *path = g_build_filename(self->path, address, NULL);
  g_autoptr(GBytes) held = held_at(self, address);
  if (g_lstat(path, &status) != 0 || is_ours(self, address, held)) return true;
  return fb_error(
      error, "%s was not written by fieldbook, or has been changed since; move it, or publish to another folder", path);
}

bool fb_output_may_write(const char *path, const GPtrArray *addresses, GError **error) {
  if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_DIR))
    return fb_error(error, "%s is not a folder", path);

  g_auto(folder) self = open_folder(path);
  for (guint i = 0; i < addresses->len; i++)
    if (!check_address(&self, addresses->pdata[i], error)) return false;
  return true;
}

// What a write will do. The arrays borrow their addresses.
typedef struct {
  GPtrArray *changed, *withdrawn;
  GHashTable *lines; // the list, afterwards
} plan;

static void clear_plan(plan *self) {
  g_ptr_array_unref(self->changed);
  g_ptr_array_unref(self->withdrawn);
  g_hash_table_unref(self->lines);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(plan, clear_plan)

static bool plan_files(plan *work, const folder *self, fb_output *output, GError **error) {
  GHashTableIter files;
  void *address;
  void *bytes;
  g_hash_table_iter_init(&files, output->files);
  while (g_hash_table_iter_next(&files, &address, &bytes)) {
    if (!is_publishable(address)) return fb_error(error, "cannot publish a file named '%s'", (char *)address);

    g_autoptr(GBytes) held = held_at(self, address);
    g_autofree char *line = line_for(address, bytes);
    const bool is_there = held && g_bytes_equal(held, bytes);
    if (!is_there && !check_address(self, address, error)) return false;
    if (!is_there) g_ptr_array_add(work->changed, address);

    // Someone's own copy of a file does not become ours by being the same.
    if (!is_there || g_hash_table_contains(self->lines, line)) g_hash_table_add(work->lines, g_steal_pointer(&line));
  }
  return true;
}

static bool is_within(const char *address, const GPtrArray *within) {
  for (guint i = 0; within && i < within->len; i++)
    if (g_str_has_prefix(address, within->pdata[i])) return true;
  return !within;
}

static bool plan_removals(plan *work, const folder *self, fb_output *output, const GPtrArray *within, GError **error) {
  GHashTableIter lines;
  void *line;
  g_hash_table_iter_init(&lines, self->lines);
  while (g_hash_table_iter_next(&lines, &line, NULL)) {
    const char *address = address_in(line);
    if (g_hash_table_contains(output->files, address)) continue;
    if (!is_within(address, within)) g_hash_table_add(work->lines, g_strdup(line));
    else if (check_address(self, address, error)) g_ptr_array_add(work->withdrawn, line);
    else return false;
  }
  return true;
}

static int by_address(const void *a, const void *b) { return strcmp(address_in(a), address_in(b)); }

static bool write_list(const folder *self, GHashTable *lines, GHashTable *more, GError **error) {
  g_autoptr(GList) all = g_list_concat(g_hash_table_get_keys(lines), more ? g_hash_table_get_keys(more) : NULL);
  all = g_list_sort(all, by_address);

  g_autoptr(GString) text = g_string_new(NULL);
  for (GList *line = all; line; line = line->next) g_string_append_printf(text, "%s\n", (char *)line->data);
  g_autofree char *path = g_build_filename(self->path, FB_OUTPUT_LIST, NULL);
  return fb_write_file(path, text->str, text->len, error);
}

// All that can fail for want of room or permission is done here, before any file of the folder is touched.
static bool stage(const plan *work, const folder *self, fb_output *output, GError **error) {
  for (guint i = 0; i < work->changed->len; i++) {
    g_autofree char *staged = g_strdup_printf("%s/" STAGING "/%u", self->path, i);
    g_autofree char *target = g_build_filename(self->path, work->changed->pdata[i], NULL);
    if (!fb_can_write(target, error)) return false;
    if (!fb_write_bytes(staged, g_hash_table_lookup(output->files, work->changed->pdata[i]), error)) return false;
  }
  return true;
}

static bool remove_file(const folder *self, const char *address, GError **error) {
  g_autofree char *path = g_build_filename(self->path, address, NULL);
  if (g_unlink(path) != 0 && errno != ENOENT) return fb_error(error, "cannot remove %s: %s", path, g_strerror(errno));

  // Its folders go with it, as far as they are empty.
  for (const char *at = address; (at = strchr(at, '/')); at++) {
    *strrchr(path, '/') = '\0';
    g_rmdir(path);
  }
  return true;
}

// While files move, the list holds both the old and the new, so a build that is killed leaves none that looks foreign.
static bool carry_out(const plan *work, const folder *self, GError **error) {
  const bool has_work = work->changed->len || work->withdrawn->len;
  if (has_work && !write_list(self, work->lines, self->lines, error)) return false;

  for (guint i = 0; i < work->changed->len; i++) {
    g_autofree char *staged = g_strdup_printf("%s/" STAGING "/%u", self->path, i);
    g_autofree char *target = g_build_filename(self->path, work->changed->pdata[i], NULL);
    if (g_rename(staged, target) != 0) return fb_error(error, "cannot write %s: %s", target, g_strerror(errno));
  }
  for (guint i = 0; i < work->withdrawn->len; i++)
    if (!remove_file(self, address_in(work->withdrawn->pdata[i]), error)) return false;
  return write_list(self, work->lines, NULL, error);
}

static bool write_locked(fb_output *output, const char *path, const GPtrArray *within, GError **error) {
  g_auto(folder) self = open_folder(path);
  g_auto(plan) work = {.changed = g_ptr_array_new(), .withdrawn = g_ptr_array_new(), .lines = new_set()};
  if (!plan_files(&work, &self, output, error) || !plan_removals(&work, &self, output, within, error)) return false;

  g_autofree char *staging = g_build_filename(path, STAGING, NULL);
  fb_remove_tree(staging);
  const bool written = stage(&work, &self, output, error) && carry_out(&work, &self, error);
  fb_remove_tree(staging);
  return written;
}

bool fb_output_write(fb_output *output, const char *path, const GPtrArray *within, GError **error) {
  if (output->clash)
    return fb_error(error, "two different files would both be published as %s; rename one", output->clash);

  const int handle = g_mkdir_with_parents(path, 0777) == 0 ? g_open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0) : -1;
  if (handle < 0) return fb_error(error, "cannot make %s: %s", path, g_strerror(errno));

  flock(handle, LOCK_EX); // builds take turns, where the file system has locks
  const bool written = write_locked(output, path, within, error);
  g_close(handle, NULL);
  return written;
}
