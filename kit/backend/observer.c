#include "kit/backend/observer.h"

#include "kit/sim/error.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

struct fb_observer {
  fb_dependency_cache *cache;
  fb_shared_files *shared_files;
  char *project;
  GStrv search_path;
  pthread_mutex_t lock;
  bool is_traced;
  GHashTable *retained;
  char *retained_gap;

  // Of the present run.
  GHashTable *observations;
  GHashTable *scratch_paths; // absolute, as are the others; all that lies under one belongs to it too
  GHashTable *own_paths;     // that the run has made or replaced, and the scratch ones
  GHashTable *missing_paths; // that it looked for in vain before making them
  GHashTable *updated_paths; // each to an inotify watch that shows whether it was read
  int inotify;
  bool has_listened;
  char *gap; // why an input may have been missed, or NULL
};

static GHashTable *new_path_table(void) { return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL); }

fb_observer *fb_observer_new(fb_dependency_cache *cache, fb_shared_files *shared_files) {
  const char *search_path = g_environ_getenv(GSIZE_TO_POINTER(fb_get_run_environment(cache)), "PATH");
  fb_observer *observer = g_new(fb_observer, 1);
  *observer = (fb_observer){.cache = cache,
                            .shared_files = shared_files,
                            .project = realpath(".", NULL),
                            .search_path = g_strsplit(search_path ? search_path : "", ":", -1),
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .retained = fb_observations_new(),
                            .observations = fb_observations_new(),
                            .scratch_paths = new_path_table(),
                            .own_paths = new_path_table(),
                            .missing_paths = new_path_table(),
                            .updated_paths = new_path_table(),
                            .inotify = -1};

  for (char **directory = observer->search_path; *directory; directory++) {
    g_autofree char *as_written = *directory;
    *directory = g_canonicalize_filename(as_written, "/proc"); // a relative entry then matches nothing
  }
  return observer;
}

void fb_observer_free(fb_observer *observer) {
  if (observer->inotify >= 0) close(observer->inotify);
  g_hash_table_unref(observer->retained);
  g_hash_table_unref(observer->observations);
  g_hash_table_unref(observer->scratch_paths);
  g_hash_table_unref(observer->own_paths);
  g_hash_table_unref(observer->missing_paths);
  g_hash_table_unref(observer->updated_paths);
  g_strfreev(observer->search_path);
  free(observer->project);
  g_free(observer->retained_gap);
  g_free(observer->gap);
  g_free(observer);
}

// Paths.

static bool is_within(const char *path, const char *directory) {
  const size_t length = strlen(directory);
  return strncmp(path, directory, length) == 0 && (path[length] == '/' || !path[length]);
}

// ".." leaves the directory that a link leads to, so all up to the last one is resolved. Other links stay.
static char *normalize_path(const char *path) {
  const char *last_parent = g_strrstr(path, "/../");
  if (g_str_has_suffix(path, "/..")) last_parent = path + strlen(path) - strlen("/..");
  if (!last_parent) return g_canonicalize_filename(path, NULL);

  const char *rest = last_parent + strlen("/..");
  g_autofree char *prefix = g_strndup(path, (gsize)(rest - path));
  g_autofree char *resolved = realpath(prefix, NULL);
  g_autofree char *joined = g_strconcat(resolved ? resolved : prefix, rest, NULL);
  return g_canonicalize_filename(joined, NULL);
}

static bool is_system_state(const char *path) {
  static const char *const paths[] = {"/proc",         "/sys",           "/dev",
                                      "/run",          "/var/run",       "/var/cache/fontconfig",
                                      "/etc/passwd",   "/etc/group",     "/etc/ld.so.cache",
                                      "/etc/hosts",    "/etc/host.conf", "/etc/resolv.conf",
                                      "/etc/gai.conf", "/etc/selinux",   "/etc/nsswitch.conf",
                                      "/tmp/.X11-unix"};
  if (g_str_has_prefix(path, "/dev/shm/") || is_within(path, "/run/media")) return false;
  for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
    if (is_within(path, paths[i])) return true;

  // Python writes its bytecode on first use, and checks it against the source, whose status is an input.
  return strstr(path, "/__pycache__") != NULL;
}

static bool is_under_any(GHashTable *paths, const char *path) {
  g_autofree char *ancestor = g_strdup(path);
  for (char *slash = ancestor + strlen(ancestor); slash; slash = strrchr(ancestor, '/')) {
    *slash = '\0';
    if (g_hash_table_contains(paths, ancestor)) return true;
  }
  return false;
}

static bool is_own_path(const fb_observer *observer, const char *path) {
  return is_under_any(observer->own_paths, path);
}

// Relative within the project, so that the project can be moved with its store.
static const char *get_stored_name(const fb_observer *observer, const char *path) {
  if (!observer->project || !is_within(path, observer->project)) return path;
  return path[strlen(observer->project)] ? path + strlen(observer->project) + 1 : ".";
}

// Accesses. These are called with the lock held, and with normalized paths.

static void set_gap(fb_observer *observer, const char *reason, const char *subject) {
  if (!observer->gap) observer->gap = g_strconcat(reason, subject, NULL);
}

static void observe(fb_observer *observer, fb_dependency_kind kind, const char *name) {
  fb_observe(observer->cache, observer->observations, kind, name);
}

// A search along PATH counts by its result, so that a change to PATH that finds the same programs discards nothing.
static void observe_path(fb_observer *observer, fb_dependency_kind kind, const char *path) {
  const char *name = strrchr(path, '/') + 1;
  g_autofree char *directory = g_path_get_dirname(path);
  if (kind != FB_DIRECTORY_NAMES && g_strv_contains((const char *const *)observer->search_path, directory)) {
    observe(observer, FB_PROGRAM_LOOKUP, name);
    if (!is_within(path, observer->project) && access(path, F_OK) != 0) return;
  }

  if (kind == FB_FILE_CONTENTS && strstr(name, ".so")) observe(observer, FB_LIBRARY_LOOKUP, name);
  observe(observer, kind, get_stored_name(observer, path));
}

static void handle_read(fb_observer *observer, fb_dependency_kind kind, const char *path) {
  if (is_own_path(observer, path)) {
    if (kind == FB_FILE_CONTENTS) fb_note_read_back(observer->shared_files, observer, path);
    g_autofree char *target = realpath(path, NULL); // a run may link to its inputs
    if (!target && !is_under_any(observer->scratch_paths, path))
      g_hash_table_add(observer->missing_paths, g_strdup(path));
    if (target && !is_own_path(observer, target) && !is_system_state(target)) observe_path(observer, kind, target);
    return;
  }

  struct stat status;
  if (kind == FB_FILE_CONTENTS && stat(path, &status) == 0 && S_ISFIFO(status.st_mode))
    set_gap(observer, "it reads the pipe ", path);
  observe_path(observer, kind, path);
}

// Unless its earlier contents were read, looking for a file before writing it does not make it an input.
static void forget_path(fb_observer *observer, const char *path, bool was_read) {
  static const fb_dependency_kind kinds[] = {FB_FILE_STATUS, FB_FILE_CONTENTS};
  for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
    g_autofree char *dependency = g_strdup_printf("%c%s", kinds[i], get_stored_name(observer, path));
    const fb_probe_result *probe = g_hash_table_lookup(observer->observations, dependency);
    if (!probe || (kinds[i] == FB_FILE_CONTENTS && was_read && probe->needs_contents)) continue;

    const bool was_missing = fb_digest_equal(probe->stamp, (fb_digest){0});
    if (was_missing && !g_hash_table_contains(observer->missing_paths, path))
      g_hash_table_add(observer->missing_paths, g_strdup(path));
    g_hash_table_remove(observer->observations, dependency);
  }
}

static void add_own_path(fb_observer *observer, const char *path) {
  if (is_under_any(observer->scratch_paths, path)) return;
  fb_note_write(observer->shared_files, observer, path);
  forget_path(observer, path, true);
  g_hash_table_add(observer->own_paths, g_strdup(path));
}

// Fortran opens every file this way, whether to read it or to write over it.
static void handle_update(fb_observer *observer, const char *path) {
  handle_read(observer, FB_FILE_CONTENTS, path);
  if (is_own_path(observer, path) || g_hash_table_contains(observer->updated_paths, path)) return;

  if (observer->inotify < 0) observer->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  const int watch = inotify_add_watch(observer->inotify, path, IN_ACCESS);
  if (watch >= 0) g_hash_table_insert(observer->updated_paths, g_strdup(path), GINT_TO_POINTER(watch));
}

static void handle_path(fb_observer *observer, fb_access_kind kind, const char *path) {
  struct stat status;
  const bool is_container_socket = kind == FB_ACCESS_SOCKET && (strstr(path, "docker") || strstr(path, "podman"));
  if (is_system_state(path) && !is_container_socket) return;

  const bool may_create = kind == FB_ACCESS_CREATE || kind == FB_ACCESS_UPDATE;
  if (kind == FB_ACCESS_REPLACE || (may_create && lstat(path, &status) != 0)) add_own_path(observer, path);
  else if (kind == FB_ACCESS_CREATE && !S_ISDIR(status.st_mode)) forget_path(observer, path, true);
  else if (kind == FB_ACCESS_UPDATE) handle_update(observer, path);
  else if (kind == FB_ACCESS_READ) handle_read(observer, FB_FILE_CONTENTS, path);
  else if (kind == FB_ACCESS_STATUS) handle_read(observer, FB_FILE_STATUS, path);
  else if (kind == FB_ACCESS_LIST) handle_read(observer, FB_DIRECTORY_NAMES, path);
  else if (kind == FB_ACCESS_SOCKET && !is_own_path(observer, path) && lstat(path, &status) == 0)
    set_gap(observer, "it connects to the server at ", path);
}

// The loader's own search is no input: what it found is, as FB_LINKED_LIBRARY.
static void handle_message(fb_observer *observer, const char *text) {
  if (!g_str_equal(text, FB_LOADED_MESSAGE)) {
    observe(observer, FB_VARIABLE, text);
  } else if (!observer->is_traced) {
    observer->is_traced = true;
    g_hash_table_remove_all(observer->observations);
  }
}

// MPI's processes connect to one another, and its hardware detection looks for X servers.
static void handle_local_port(fb_observer *observer, const char *port) {
  const bool is_display = strlen(port) == 4 && g_str_has_prefix(port, "60");
  if (!observer->has_listened && !is_display) set_gap(observer, "it connects to a server on port ", port);
}

void fb_handle_access(void *context, fb_access_kind kind, const char *text) {
  fb_observer *observer = context;
  pthread_mutex_lock(&observer->lock);
  if (kind == FB_ACCESS_MESSAGE) {
    handle_message(observer, text);
  } else if (kind == FB_ACCESS_UNOBSERVABLE) {
    set_gap(observer, text, "");
  } else if (kind == FB_ACCESS_LISTEN) {
    observer->has_listened = true;
  } else if (kind == FB_ACCESS_LOCAL_PORT) {
    handle_local_port(observer, text);
  } else {
    g_autofree char *path = normalize_path(text);
    handle_path(observer, kind, path);
  }
  pthread_mutex_unlock(&observer->lock);
}

void fb_add_observation(fb_observer *observer, fb_dependency_kind kind, const char *name) {
  pthread_mutex_lock(&observer->lock);
  observe(observer, kind, name);
  pthread_mutex_unlock(&observer->lock);
}

void fb_add_file_observation(fb_observer *observer, fb_dependency_kind kind, const char *absolute_path) {
  g_autofree char *path = normalize_path(absolute_path);
  fb_add_observation(observer, kind, get_stored_name(observer, path));
}

// Runs.

static void copy_observation(void *dependency, void *probe, void *table) {
  g_hash_table_insert(table, g_strdup(dependency), g_memdup2(probe, sizeof(fb_probe_result)));
}

void fb_retain_observations(fb_observer *observer) {
  pthread_mutex_lock(&observer->lock);
  g_hash_table_foreach(observer->observations, copy_observation, observer->retained);
  if (!observer->retained_gap) observer->retained_gap = g_strdup(observer->gap);
  pthread_mutex_unlock(&observer->lock);
}

void fb_reset_observer(fb_observer *observer, const char *const *scratch_directories) {
  pthread_mutex_lock(&observer->lock);
  g_hash_table_remove_all(observer->observations);
  g_hash_table_foreach(observer->retained, copy_observation, observer->observations);
  g_hash_table_remove_all(observer->scratch_paths);
  g_hash_table_remove_all(observer->own_paths);
  g_hash_table_remove_all(observer->missing_paths);
  for (const char *const *directory = scratch_directories; *directory; directory++) {
    g_hash_table_add(observer->scratch_paths, g_strdup(*directory));
    g_hash_table_add(observer->own_paths, g_strdup(*directory));
  }

  if (observer->inotify >= 0) close(observer->inotify);
  observer->inotify = -1;
  g_hash_table_remove_all(observer->updated_paths);
  observer->has_listened = false;
  g_free(observer->gap);
  observer->gap = g_strdup(observer->retained_gap);
  pthread_mutex_unlock(&observer->lock);
}

static gboolean has_watch([[maybe_unused]] void *path, void *watch, void *event) {
  const int accessed = ((const struct inotify_event *)event)->wd;
  return accessed < 0 || GPOINTER_TO_INT(watch) == accessed; // a negative one means that events were lost
}

// A file that was opened for updating, and has been written but not read, is an output.
static void forget_overwritten_files(fb_observer *observer) {
  struct inotify_event event; // that of a file has no name after it
  // NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection): the descriptor has IN_NONBLOCK
  while (observer->inotify >= 0 && read(observer->inotify, &event, sizeof event) > 0)
    if (event.mask & (IN_ACCESS | IN_Q_OVERFLOW))
      g_hash_table_foreach_remove(observer->updated_paths, has_watch, &event);

  g_autoptr(GList) paths = g_hash_table_get_keys(observer->updated_paths);
  for (const GList *link = paths; link; link = link->next) {
    g_autofree char *dependency = g_strdup_printf("%c%s", FB_FILE_CONTENTS, get_stored_name(observer, link->data));
    const fb_probe_result *observed = g_hash_table_lookup(observer->observations, dependency);
    if (observed && !fb_digest_equal(observed->stamp, fb_probe_dependency(dependency, NULL).stamp))
      forget_path(observer, link->data, false);
  }
}

// A file that the run looked for, made and left behind may be a cache or a restart file, which the next run would read.
static bool check_nothing_is_left(const fb_observer *observer, GError **error) {
  g_autoptr(GList) paths = g_hash_table_get_keys(observer->missing_paths);
  for (const GList *link = paths; link; link = link->next)
    if (g_file_test(link->data, G_FILE_TEST_IS_REGULAR))
      return fb_error(error, "the file %s changed while it was in use: the run looked for it, and then made it",
                      get_stored_name(observer, link->data));
  return true;
}

bool fb_collect_observations(fb_observer *observer, bool are_declared, GPtrArray *lists, GError **error) {
  pthread_mutex_lock(&observer->lock);
  forget_overwritten_files(observer);

  const char *gap = observer->is_traced ? observer->gap : "its files cannot be traced here, as under a debugger";
  const bool is_complete = !gap || are_declared || fb_error(error, "%s", gap);
  const bool resolved = is_complete && check_nothing_is_left(observer, error) &&
                        fb_resolve_observations(observer->cache, observer->observations, lists, error);
  pthread_mutex_unlock(&observer->lock);
  return resolved;
}
