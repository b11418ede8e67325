#include "kit/audit/history.h"

#include "kit/host/files.h"
#include "kit/host/process.h"

#define MANIFEST_NAME "manifest.json"
#define MANIFEST_FORMAT "fieldbook-manifest"

// Returns git's output, which may contain zero bytes.
static GString *run_git(const char *const *arguments, GError **error) {
  const GSubprocessFlags pipes =
      G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE;
  g_autoptr(GSubprocess) process = fb_process_start(arguments, "git", pipes, error);
  if (!process) return NULL;

  g_autoptr(GBytes) input = g_bytes_new_static("", 0);
  g_autoptr(GBytes) output = NULL;
  g_autoptr(GBytes) diagnostics = NULL;
  fb_process_converse(process, input, &output, &diagnostics);
  if (g_subprocess_get_successful(process))
    return g_string_new_len(g_bytes_get_data(output, NULL), (gssize)g_bytes_get_size(output));

  g_autofree char *complaint = fb_process_complaint(process, diagnostics);
  fb_set_error(error, "git %s failed, with %s", arguments[1], complaint);
  return NULL;
}

#define RUN_GIT(error, ...) run_git((const char *const[]){"git", __VA_ARGS__, NULL}, error)

char *fb_resolve_commit(const char *revision, GError **error) {
  g_autoptr(GString) directory = RUN_GIT(error, "rev-parse", "--git-dir");
  if (!directory) return NULL;

  g_autofree char *name = g_strconcat(revision, "^{commit}", NULL);
  g_autoptr(GString) hash = RUN_GIT(NULL, "rev-parse", "--verify", "--end-of-options", name);
  if (hash) return g_strdup(g_strstrip(hash->str));

  fb_set_error(error, "'%s' is not a commit, tag or branch of this repository", revision);
  return NULL;
}

// `path` is relative to the working directory, which may be below the repository's root.
static GString *read_committed_file(const char *commit, const char *path, GError **error) {
  g_autofree char *object = g_strconcat(commit, ":./", path, NULL);
  return RUN_GIT(error, "cat-file", "blob", object);
}

fb_lock *fb_read_committed_lock(const char *commit, const char *revision, GError **error) {
  g_autofree char *name = g_strconcat(revision, ":", FB_LOCK_FILE, NULL);
  g_autoptr(GString) text = read_committed_file(commit, FB_LOCK_FILE, NULL);
  if (text) return fb_lock_parse(name, text->str, text->len, error);

  fb_set_error(error, "%s has no " FB_LOCK_FILE " in this directory; `make figures` writes one, to be committed",
               revision);
  return NULL;
}

// Figures.

static void add_figures(json_t *figures, const char *manifest_path, const char *text) {
  g_autoptr(json_t) manifest = json_loads(fb_after_bom(text), 0, NULL);
  if (!g_str_equal(fb_json_string(manifest, "format"), MANIFEST_FORMAT)) return;

  const int directory_length = (int)(strlen(manifest_path) - strlen(MANIFEST_NAME));
  const char *name;
  json_t *entry;
  json_object_foreach(json_object_get(manifest, "figures"), name, entry) {
    g_autofree char *path = g_strdup_printf("%.*s%s", directory_length, manifest_path, name);
    json_object_set_nocheck(figures, path, entry);
  }
}

// Every manifest's entries, by the figure's path. With no `commit`, they are those on the disk that git does not
// ignore.
static json_t *read_figures(const char *commit, GError **error) {
  g_autoptr(GString) paths = commit ? RUN_GIT(error, "ls-tree", "-r", "-z", "--name-only", commit)
                                    : RUN_GIT(error, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  if (!paths) return NULL;

  g_autoptr(json_t) figures = json_object();
  for (const char *path = paths->str; path < paths->str + paths->len; path += strlen(path) + 1) {
    if (!g_str_equal(path, MANIFEST_NAME) && !g_str_has_suffix(path, "/" MANIFEST_NAME)) continue;

    g_autoptr(GString) committed = commit ? read_committed_file(commit, path, error) : NULL;
    g_autofree char *current = commit ? NULL : fb_read_text(path, NULL);
    if (commit && !committed) return NULL;
    if (committed || current) add_figures(figures, path, committed ? committed->str : current);
  }
  return g_steal_pointer(&figures);
}

// A new gnuplot changes every checksum, so a figure's data are compared apart from its bytes.
static const char *describe_change(json_t *old, json_t *new) {
  if (!old || !new) return old ? "removed" : "added";
  if (json_equal(json_object_get(old, "sha256"), json_object_get(new, "sha256"))) return NULL;
  return json_equal(json_object_get(old, "uses"), json_object_get(new, "uses")) ? "redrawn, same data" : "data changed";
}

static void clear_change(void *memory) { g_free(((fb_figure_change *)memory)->path); }

static int compare_paths(const void *a, const void *b) {
  return strcmp(((const fb_figure_change *)a)->path, ((const fb_figure_change *)b)->path);
}

GArray *fb_diff_figures(const char *commit, GError **error) {
  g_autoptr(json_t) old = read_figures(commit, error);
  g_autoptr(json_t) new = old ? read_figures(NULL, error) : NULL;
  if (!new) return NULL;

  GArray *changes = g_array_new(FALSE, FALSE, sizeof(fb_figure_change));
  g_array_set_clear_func(changes, clear_change);
  g_autoptr(json_t) all = json_copy(old);
  json_object_update(all, new);

  const char *path;
  json_t *entry;
  json_object_foreach(all, path, entry) {
    fb_figure_change change = {.change = describe_change(json_object_get(old, path), json_object_get(new, path))};
    if (!change.change) continue;

    change.path = g_strdup(path);
    g_array_append_val(changes, change);
  }
  g_array_sort(changes, compare_paths);
  return changes;
}
