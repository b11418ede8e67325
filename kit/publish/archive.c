#include "kit/publish/archive.h"

#include "kit/claims/lock.h"
#include "kit/publish/linked.h"
#include "kit/publish/privacy.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>

// In order of precedence.
typedef enum { OPTIONAL = 1, REQUIRED, EXPLICIT } inclusion;

typedef struct {
  fb_store *store;
  fb_archive_options options;
  char *project;   // absolute
  GTree *files;    // inclusion, by relative path
  char *lock_text; // packed in place of the project's claims.lock
} archive_plan;

// NULL for a path outside the project, such as a system header. The caller frees it.
static char *get_relative_path(const archive_plan *plan, const char *path) {
  g_autofree char *absolute = g_canonicalize_filename(path, plan->project);
  const size_t length = strlen(plan->project);
  return g_str_has_prefix(absolute, plan->project) && absolute[length] == '/' ? g_strdup(absolute + length + 1) : NULL;
}

// A directory stands for its visible files, each of which is optional.
static void add_path(archive_plan *plan, const char *path, inclusion kind) {
  if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
    if (kind == OPTIONAL && g_file_test(path, G_FILE_TEST_IS_SYMLINK)) return;
    g_autoptr(GPtrArray) entries = fb_visible_paths(path);
    for (guint i = 0; i < entries->len; i++) add_path(plan, entries->pdata[i], OPTIONAL);
    return;
  }

  char *relative = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? get_relative_path(plan, path) : NULL;
  if (!relative) return;
  const int previous = GPOINTER_TO_INT(g_tree_lookup(plan->files, relative));
  g_tree_insert(plan->files, relative, GINT_TO_POINTER(MAX(previous, (int)kind)));
}

static void add_matching_files(archive_plan *plan, const char *directory, const char *pattern) {
  g_autoptr(GPtrArray) entries = fb_visible_paths(directory);
  for (guint i = 0; i < entries->len; i++)
    if (g_regex_match_simple(pattern, entries->pdata[i], G_REGEX_CASELESS | G_REGEX_RAW, 0))
      add_path(plan, entries->pdata[i], OPTIONAL);
}

// Build products and installed packages are read by runs too, but readers make their own.
static bool is_derived(const char *path) {
  return g_regex_match_simple("^build/|(^|/)(__pycache__|node_modules|site-packages|\\.?venv|\\.pixi|\\.git)/", path,
                              G_REGEX_RAW, 0);
}

static void add_input(archive_plan *plan, const char *path) {
  g_autofree char *relative = get_relative_path(plan, path);
  if (relative && !is_derived(relative) && g_file_test(path, G_FILE_TEST_IS_REGULAR)) add_path(plan, path, REQUIRED);
}

static bool add_build_inputs(archive_plan *plan, GError **error) {
  const fb_project *project = fb_store_project(plan->store);
  FB_EACH(asset, project->code)
    if (!g_str_has_suffix(asset->name, ".o") && !g_str_has_suffix(asset->name, ".d")) add_input(plan, asset->name);
  FB_EACH(asset, project->assets) add_input(plan, asset->name);
  add_matching_files(plan, ".", "^\\./((GNU)?makefile|(LICEN[CS]E|COPYING)(\\.(md|txt))?|requirements\\.txt)$");
  if (!plan->options.build_inputs) return true;

  g_autofree char *list = fb_read_text(plan->options.build_inputs, error);
  if (!list) return false;
  g_auto(GStrv) paths = g_strsplit(list, "\n", -1);
  for (char **path = paths; *path; path++) {
    add_input(plan, *path);

    // A project's own rules for C++ and Fortran rarely list the files that their sources include.
    if (!g_regex_match_simple("\\.(cc|cpp|cxx|cu|f|f\\d\\d|for)$", *path, G_REGEX_CASELESS, 0)) continue;
    g_autofree char *directory = g_path_get_dirname(*path);
    add_matching_files(plan, directory, "\\.(h|hh|hpp|hxx|cuh|inc|fi|fh|tpp|ipp)$");
  }
  return true;
}

// Readers draw every figure again, including those that no notebook shows, so the store must see their inputs too.
static void add_run_inputs(archive_plan *plan) {
  g_autoptr(fb_plotters) plotters = fb_plotters_new();
  for (const fb_study *const *study = fb_store_project(plan->store)->studies; *study; study++) {
    g_autoptr(fb_spec) spec = fb_spec_new(*study);
    FB_EACH(figure, (*study)->figures)
      g_bytes_unref(fb_stored_figure(plan->store, spec, figure, (fb_figure_options){.plotters = plotters}, NULL, NULL));
    FB_EACH(table, (*study)->tables)
      if (table->csv) add_input(plan, table->csv);
    if ((*study)->definition) add_input(plan, (*study)->definition->name);
  }

  g_autoptr(GPtrArray) inputs = fb_store_project_inputs(plan->store);
  for (guint i = 0; i < inputs->len; i++) add_input(plan, inputs->pdata[i]);
}

// Why a file may not be packed unless it is named, or NULL.
static const char *get_exclusion_reason(const archive_plan *plan, const char *path, bool is_ignored) {
  g_autofree char *resolved = realpath(path, NULL);
  g_autofree char *target = resolved ? get_relative_path(plan, resolved) : NULL;
  if (!target) return "it links to a file outside the project";
  if (!fb_is_inner_path(path) || !fb_is_inner_path(target)) return "it is hidden";
  if (is_ignored) return "Git ignores it";

  g_autofree char *text = fb_is_notebook_name(path) ? fb_read_text(path, NULL) : NULL;
  return text ? fb_get_privacy_reason(path, text, false) : NULL;
}

// `make figures` draws a study's default figures again. Those of another run come with their manifest.
static void add_linked_file(archive_plan *plan, const fb_notebook *notebook, const char *target) {
  g_autofree char *path = fb_image_path(notebook, target);
  g_autofree char *relative = path ? get_relative_path(plan, path) : NULL;
  if (!relative || !g_file_test(path, G_FILE_TEST_IS_REGULAR)) return;

  g_autoptr(fb_generated) figure = fb_generated_find(plan->store, path);
  g_autofree char *directory = g_path_get_dirname(relative);
  if (figure && figure->spec) {
    g_autofree char *redrawn = g_build_filename(plan->options.notebooks, "figures", figure->spec->study->name, NULL);
    if (g_str_equal(directory, redrawn)) return;
  }

  g_autofree char *manifest = g_build_filename(directory, "manifest.json", NULL);
  if (figure) add_path(plan, manifest, EXPLICIT);

  // A generated figure is packed even if Git ignores it.
  add_path(plan, path, figure && !get_exclusion_reason(plan, relative, false) ? EXPLICIT : REQUIRED);
}

static void add_notebooks(archive_plan *plan, const fb_report *report) {
  FB_EACH_IN(review, fb_review, report->reviews) {
    const fb_notebook *notebook = review->notebook;
    add_path(plan, notebook->path, EXPLICIT);
    FB_EACH_IN(image, fb_image, notebook->images) add_linked_file(plan, notebook, image->source);
    FB_EACH_IN(link, fb_link, notebook->links) add_linked_file(plan, notebook, link->target);
  }
  add_path(plan, FB_LOCK_FILE, EXPLICIT);
}

// The project's own lock also quotes the claims of private notebooks and hidden passages.
static char *serialize_public_lock(const fb_report *report) {
  g_autoptr(fb_lock) lock = fb_lock_new();
  fb_lock_update(lock, report->reviews);
  return fb_lock_serialize(lock);
}

static bool add_extra_paths(archive_plan *plan, GError **error) {
  for (char *const *path = plan->options.extra_paths; path && *path; path++) {
    g_autofree char *relative = get_relative_path(plan, *path);
    if (!relative || !g_file_test(*path, G_FILE_TEST_EXISTS))
      return fb_error(error, "SOURCE_ALSO names '%s', which is not a file or a subdirectory of the project", *path);
    add_path(plan, *path, EXPLICIT);
  }
  return true;
}

static gboolean append_key(void *key, void *value, void *keys) {
  (void)value;
  g_ptr_array_add(keys, key);
  return FALSE;
}

// The paths to pack, in order. The caller owns the array, and the plan its strings.
static GPtrArray *select_files(const archive_plan *plan, GError **error) {
  g_autoptr(GPtrArray) candidates = g_ptr_array_new();
  g_tree_foreach(plan->files, append_key, candidates);
  g_autoptr(GHashTable) ignored = fb_find_ignored_paths(candidates, error);
  if (!ignored) return NULL;

  g_autoptr(GPtrArray) selected = g_ptr_array_new();
  for (guint i = 0; i < candidates->len; i++) {
    char *path = candidates->pdata[i];
    const int kind = GPOINTER_TO_INT(g_tree_lookup(plan->files, path));
    const bool is_ignored = g_hash_table_contains(ignored, path);
    const char *reason = kind == EXPLICIT ? NULL : get_exclusion_reason(plan, path, is_ignored);
    const bool is_built_program = is_ignored && g_file_test(path, G_FILE_TEST_IS_EXECUTABLE);
    if (!reason) g_ptr_array_add(selected, path);
    if (!reason || kind == OPTIONAL || is_built_program) continue;

    fb_set_error(error,
                 "the source archive needs %s, but %s; to publish it, name it in SOURCE_ALSO (--source-also), or else "
                 "set SOURCE to a URL",
                 path, reason);
    return NULL;
  }
  return g_steal_pointer(&selected);
}

static bool stage_file(const archive_plan *plan, const char *path, const char *staged_path, GError **error) {
  if (g_str_equal(path, FB_LOCK_FILE))
    return fb_write_file(staged_path, plan->lock_text, strlen(plan->lock_text), error);

  g_autofree char *markdown = fb_is_notebook_name(path) ? fb_read_text(path, NULL) : NULL;
  const fb_visibility_options options = {.targets = FB_TARGET_ALL, .removes_comments = true};
  g_autofree char *visible_text = markdown ? fb_remove_hidden_content(path, markdown, options) : NULL;
  if (visible_text) return fb_write_file(staged_path, visible_text, strlen(visible_text), error);

  // tar follows the link, so no data is copied.
  g_autofree char *directory = g_path_get_dirname(staged_path);
  g_autofree char *target = g_canonicalize_filename(path, plan->project);
  return (g_mkdir_with_parents(directory, 0700) == 0 && symlink(target, staged_path) == 0) ||
         fb_error(error, "cannot create %s: %s", staged_path, g_strerror(errno));
}

static bool pack_files(const archive_plan *plan, const GPtrArray *paths, fb_archive *archive, GError **error) {
  g_auto(fb_scratch) scratch = fb_scratch_new(error);
  if (!scratch) return false;

  g_autoptr(GString) listing = g_string_new(NULL);
  g_autoptr(GString) members = g_string_new(NULL);
  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *member = g_build_filename(plan->options.name, paths->pdata[i], NULL);
    g_autofree char *staged_path = g_build_filename(scratch, member, NULL);
    if (!stage_file(plan, paths->pdata[i], staged_path, error)) return false;
    g_string_append_len(members, member, (gssize)strlen(member) + 1);
    g_string_append_printf(listing, "%s\n", (char *)paths->pdata[i]);
  }

  const char *const arguments[] = {"tar",       "--create",           "--gzip",
                                   "--file=-",  "--dereference",      "--owner=0",
                                   "--group=0", "--mode=u=rwX,go=rX", "--mtime=@946684800",
                                   "--null",    "--files-from=-",     NULL};
  g_autoptr(GBytes) input = g_bytes_new(members->str, members->len);
  archive->bytes =
      fb_tool_run((fb_tool){.arguments = arguments, .goal = "article", .folder = scratch, .input = input}, error);
  archive->listing = g_string_free(g_steal_pointer(&listing), FALSE);
  return archive->bytes != NULL;
}

static int compare_paths(const void *first, const void *second, void *unused) {
  (void)unused;
  return strcmp(first, second);
}

bool fb_archive_build(fb_store *store, const GPtrArray *notebooks, fb_archive_options options, fb_archive *archive,
                      GError **error) {
  g_autoptr(fb_report) report = fb_verify(store, notebooks, (fb_verify_options){});
  g_autofree char *project = realpath(".", NULL);
  g_autoptr(GTree) files = g_tree_new_full(compare_paths, NULL, g_free, NULL);
  g_autofree char *lock_text = serialize_public_lock(report);
  archive_plan plan = {.store = store, .options = options, .project = project, .files = files, .lock_text = lock_text};

  add_notebooks(&plan, report);
  add_run_inputs(&plan);
  if (!add_build_inputs(&plan, error) || !add_extra_paths(&plan, error)) return false;

  g_autoptr(GPtrArray) paths = select_files(&plan, error);
  return paths && pack_files(&plan, paths, archive, error);
}

void fb_archive_clear(fb_archive *archive) {
  g_clear_pointer(&archive->bytes, g_bytes_unref);
  g_clear_pointer(&archive->listing, g_free);
}
