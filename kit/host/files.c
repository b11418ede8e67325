#include "kit/host/files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_INLINE_MEMBERS = 6 };

static bool can_read(const char *path, GError **error) {
  GStatBuf status;
  if (g_stat(path, &status) != 0) return fb_error(error, "%s: %s", path, g_strerror(errno));
  if (!S_ISREG(status.st_mode)) return fb_error(error, "%s: not a regular file", path);
  if (status.st_size > (off_t)FB_MOST_FILE_MIB << 20)
    return fb_error(error, "%s: larger than the limit of %d MiB", path, FB_MOST_FILE_MIB);
  return true;
}

char *fb_read_text(const char *path, GError **error) {
  g_autofree char *text = NULL;
  gsize size;
  if (!can_read(path, error) || !g_file_get_contents(path, &text, &size, error)) return NULL;

  const char *end;
  if (g_utf8_validate_len(text, size, &end)) return g_steal_pointer(&text);

  int line = 1;
  for (const char *at = text; at < end; at++) line += *at == '\n';
  fb_set_error(error, "%s:%d: not UTF-8 text; save the file as UTF-8", path, line);
  return NULL;
}

const char *fb_after_bom(const char *text) { return g_str_has_prefix(text, "\xef\xbb\xbf") ? text + 3 : text; }

static bool holds(const char *path, const void *bytes, size_t size) {
  g_autofree char *old = NULL;
  gsize old_size;
  return g_file_get_contents(path, &old, &old_size, NULL) && old_size == size && memcmp(old, bytes, size) == 0;
}

// The file gets a name only once it is whole, so a process that is killed leaves nothing beside the target. Network
// and foreign file systems have no nameless files; there, and on any error, GLib's way is used and gives the reason.
static bool replace_from_nameless(const char *target, const void *bytes, size_t size, int mode) {
  g_autofree char *folder = g_path_get_dirname(target);
  const int file = g_open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
  if (file < 0) return false;

  // Only a file that replaces another is worth the wait for the disk.
  const bool written = write(file, bytes, size) == (ssize_t)size;
  const bool safe = written && (g_access(target, F_OK) != 0 || fsync(file) == 0);

  g_autofree char *handle = g_strdup_printf("/proc/self/fd/%d", file);
  g_autofree char *name = g_strdup_printf("%s.%08x", target, g_random_int());
  const bool named = safe && linkat(AT_FDCWD, handle, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
  const bool replaced = named && g_rename(name, target) == 0;

  if (named && !replaced) g_unlink(name);
  close(file);
  return replaced;
}

static bool replace(const char *target, const void *bytes, size_t size, int mode, GError **error) {
  if (replace_from_nameless(target, bytes, size, mode)) return true;

  const GFileSetContentsFlags flags = G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING;
  return g_file_set_contents_full(target, bytes, (gssize)size, flags, mode, error);
}

bool fb_can_write(const char *path, GError **error) {
  if (g_file_test(path, G_FILE_TEST_IS_DIR)) return fb_error(error, "cannot write %s: it is a folder", path);

  g_autofree char *folder = g_path_get_dirname(path);
  if (g_mkdir_with_parents(folder, 0777) == 0 && g_access(folder, W_OK) == 0) return true;
  return fb_error(error, "cannot write %s: %s", path, g_strerror(errno));
}

bool fb_write_file(const char *path, const void *bytes, size_t size, GError **error) {
  g_autofree char *resolved = realpath(path, NULL);
  const char *target = resolved ? resolved : path;

  GStatBuf old;
  const bool exists = g_stat(target, &old) == 0;
  if (exists) {
    if (!S_ISREG(old.st_mode)) return fb_error(error, "cannot write %s: not a regular file", path);
    if ((size_t)old.st_size == size && holds(target, bytes, size)) return true;

    // Renaming over it would get round its permissions.
    if (g_access(target, W_OK) != 0) return fb_error(error, "cannot write %s: %s", path, g_strerror(errno));
  }

  g_autofree char *folder = g_path_get_dirname(path);
  if (g_mkdir_with_parents(folder, 0777) != 0) return fb_error(error, "cannot make %s: %s", folder, g_strerror(errno));

  const int mode = exists ? (int)(old.st_mode & 07777) : 0666;
  if (!replace(target, bytes, size, mode, error)) {
    g_prefix_error(error, "cannot write %s: ", path);
    return false;
  }

  if (exists) g_chmod(target, (mode_t)mode); // the umask may have taken bits away
  return true;
}

static bool check_format(json_t *json, const char *path, const char *kind, int version, GError **error) {
  const char *format = json_string_value(json_object_get(json, "format"));
  const double found = json_number_value(json_object_get(json, "version"));
  if (!format || !fb_same_name(format, kind) || found < 1)
    return fb_error(error, "%s: expected \"format\": \"%s\" and \"version\": %d", path, kind, version);
  if (found > version)
    return fb_error(error, "%s: format version %g needs a newer fieldbook; this one reads up to %d", path, found,
                    version);
  return true;
}

json_t *fb_read_json(const char *path, const char *kind, int version, GError **error) {
  g_autofree char *text = fb_read_text(path, error);
  if (!text) return NULL;

  json_error_t problem;
  g_autoptr(json_t) json = json_loads(fb_after_bom(text), JSON_REJECT_DUPLICATES, &problem);
  if (!json) {
    fb_set_error(error, "%s:%d:%d: not valid JSON: %s", path, problem.line, problem.column, problem.text);
    return NULL;
  }
  return check_format(json, path, kind, version, error) ? g_steal_pointer(&json) : NULL;
}

json_t *fb_json_number(double number) { return isfinite(number) ? json_real(number) : json_null(); }

static void append_plain(GString *text, json_t *json) {
  g_autofree char *dumped = json_is_real(json) ? NULL : json_dumps(json, JSON_ENCODE_ANY);
  g_string_append(text, dumped ? dumped : fb_exact(json_real_value(json)).text);
}

static bool fits_a_line(json_t *group) {
  const char *key;
  size_t index;
  json_t *member;
  bool plain = json_object_size(group) <= MOST_INLINE_MEMBERS;
  json_object_foreach(group, key, member)
    plain &= !json_is_object(member) && (!json_is_array(member) || fits_a_line(member));
  json_array_foreach(group, index, member) plain &= !json_is_object(member) && !json_is_array(member);
  return plain;
}

// jansson's own writer gives 0.1 as 0.10000000000000001, and a line to every number.
static void append_json(GString *text, json_t *json, int depth) {
  const bool object = json_is_object(json);
  if (!object && !json_is_array(json)) {
    append_plain(text, json);
    return;
  }

  const bool one_line = fits_a_line(json);
  const size_t count = object ? json_object_size(json) : json_array_size(json);
  void *member = json_object_iter(json);
  g_string_append_c(text, object ? '{' : '[');

  for (size_t i = 0; i < count; i++) {
    if (i) g_string_append(text, one_line ? ", " : ",");
    if (!one_line) g_string_append_printf(text, "\n%*s", 2 * depth + 2, "");

    if (object) {
      g_autoptr(json_t) key = json_string(json_object_iter_key(member));
      append_plain(text, key);
      g_string_append(text, ": ");
    }
    append_json(text, object ? json_object_iter_value(member) : json_array_get(json, i), depth + 1);
    member = json_object_iter_next(json, member);
  }

  if (!one_line) g_string_append_printf(text, "\n%*s", 2 * depth, "");
  g_string_append_c(text, object ? '}' : ']');
}

char *fb_json_text(json_t *json) {
  GString *text = g_string_new(NULL);
  append_json(text, json, 0);
  g_string_append_c(text, '\n');
  return g_string_free(text, FALSE);
}

bool fb_write_json(const char *path, json_t *json, GError **error) {
  g_autofree char *text = fb_json_text(json);
  return fb_write_file(path, text, strlen(text), error);
}

const char *fb_asset_text(const fb_asset *assets, const char *name) {
  FB_EACH(asset, assets)
    if (g_str_equal(asset->name, name)) return (const char *)asset->bytes;
  return NULL;
}

const char *fb_json_string(json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

static int by_name(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

GPtrArray *fb_visible_paths(const char *folder) {
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
  GPtrArray *inside = g_ptr_array_new_with_free_func(g_free);
  for (const char *name; entries && (name = g_dir_read_name(entries));)
    if (*name != '.') g_ptr_array_add(inside, g_build_filename(folder, name, NULL));

  g_ptr_array_sort(inside, by_name);
  return inside;
}

uint64_t fb_file_stamp(const char *path) {
  GStatBuf status;
  if (g_stat(path, &status) != 0) return 0;

  uint64_t stamp = fb_scramble((uint64_t)status.st_mtim.tv_sec ^ status.st_ino << 32);
  stamp = fb_scramble(stamp + (uint64_t)status.st_mtim.tv_nsec);
  return stamp + (uint64_t)status.st_size;
}
