// Finding notebooks, and printing what verifying them found.
#include "kit/cli/notebooks.h"
#include "kit/claims/latex/manuscript.h"

#include "kit/claims/lock.h"
#include "kit/publish/privacy.h"
#include "kit/units/units.h"

#define FOLDER "notebooks-md"

static void add_markdown(GPtrArray *paths, const char *folder) {
  g_autoptr(GPtrArray) inside = fb_visible_paths(folder);
  for (guint i = 0; i < inside->len; i++) {
    const char *path = inside->pdata[i];
    if (fb_is_notebook_name(path)) g_ptr_array_add(paths, g_strdup(path));
    else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK)) add_markdown(paths, path);
  }
}

char *fb_beside_program(const char *relative) {
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = program ? g_path_get_dirname(program) : NULL;
  return g_canonicalize_filename(relative, folder);
}

char *fb_notebooks_folder(void) {
  // A project may have only a LaTeX manuscript, and the installed examples are no part of it.
  if (g_file_test(FOLDER, G_FILE_TEST_IS_DIR) || g_file_test("studies", G_FILE_TEST_IS_DIR)) return g_strdup(FOLDER);

  g_autofree char *relative = g_build_filename("..", "share", g_get_prgname(), FOLDER, NULL);
  g_autofree char *installed = fb_beside_program(relative);
  return g_strdup(g_file_test(installed, G_FILE_TEST_IS_DIR) ? installed : FOLDER);
}

static void add_manuscripts(GPtrArray *paths, const char *directory) {
  g_autoptr(GPtrArray) manuscripts = fb_find_manuscripts(directory);
  for (guint i = 0; i < manuscripts->len; i++)
    g_ptr_array_add(paths, g_strdup(((fb_manuscript *)manuscripts->pdata[i])->path));
}

static void add_usual_notebooks(GPtrArray *paths) {
  g_autofree char *folder = fb_notebooks_folder();
  add_markdown(paths, folder);

  const bool in_project = paths->len && g_str_equal(folder, FOLDER);
  if (in_project && g_file_test("README.md", G_FILE_TEST_IS_REGULAR)) g_ptr_array_add(paths, g_strdup("README.md"));
  add_manuscripts(paths, ".");
}

// A name with no ending, such as NOTES or a pipe's, is taken for Markdown.
static bool add_named(GPtrArray *paths, const char *path, GError **error) {
  if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
    const guint before = paths->len;
    add_markdown(paths, path);
    if (!g_str_equal(path, FOLDER)) add_manuscripts(paths, path); // that one is what pandoc publishes
    return paths->len > before || fb_error(error, "found no notebook in %s", path);
  }

  g_autofree char *name = g_path_get_basename(path);
  const bool is_known_format = fb_is_notebook_name(name) || fb_is_latex_name(name);
  if (strchr(name, '.') && !is_known_format && g_file_test(path, G_FILE_TEST_EXISTS))
    return fb_error(error, "%s cannot hold claims: only LaTeX (.tex) and Markdown (" FB_NOTEBOOK_ENDINGS ") can", path);

  g_ptr_array_add(paths, g_strdup(path));
  return true;
}

static bool is_about(const fb_notebook *notebook, const fb_study *study) {
  g_autofree char *name = fb_notebook_study_name(notebook);
  return fb_same_name(name, study->name);
}

static void free_notebook(void *notebook) { fb_notebook_free(notebook); }

static bool read_file(GPtrArray *notebooks, const char *path, GError **error) {
  if (fb_is_latex_name(path)) return fb_add_latex_notebooks(notebooks, path, error);

  g_autofree char *text = fb_read_text(path, error);
  if (text) g_ptr_array_add(notebooks, fb_notebook_parse(path, text));
  return text;
}

GPtrArray *fb_read_notebooks(fb_cli *cli, char *const *given, const fb_study *only) {
  if (!fb_units_load(&cli->error)) return NULL; // without them, wrong units would pass

  const bool are_named = given && *given;
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  if (!are_named) add_usual_notebooks(paths);
  for (char *const *path = given; are_named && *path; path++)
    if (!add_named(paths, *path, &cli->error)) return NULL;

  g_autoptr(GPtrArray) notebooks = g_ptr_array_new_with_free_func(free_notebook);
  for (guint i = 0; i < paths->len; i++)
    if (!read_file(notebooks, paths->pdata[i], &cli->error)) return NULL;
  for (guint i = notebooks->len; only && i-- > 0;)
    if (!is_about(notebooks->pdata[i], only)) g_ptr_array_remove_index(notebooks, i);

  if (!notebooks->len) {
    fb_set_error(&cli->error, "found no notebook%s%s in %s", only ? " about " : "", only ? only->name : "",
                 are_named ? *given : FOLDER "/");
    return NULL;
  }

  g_ptr_array_set_free_func(notebooks, NULL); // fb_verify takes them over
  return g_steal_pointer(&notebooks);
}

static void print_findings(const fb_report *report, bool failures) {
  g_autoptr(GString) lines = g_string_new(NULL);
  FB_EACH_IN(review, fb_review, report->reviews)
    FB_EACH_IN(finding, fb_finding, review->findings) {
      const char *message = failures ? finding->verdict.problem : finding->note;
      if (!message) continue;
      g_string_append_printf(lines, "%s:%zu:%zu: %s: %s\n", review->notebook->path, finding->line, finding->column,
                             failures ? "error" : "note", message);
    }
  fputs(lines->str, stderr);
}

static const char *plural(size_t count) { return count == 1 ? "" : "s"; }

int fb_print_report(const fb_report *report) {
  // The failures come last, where they are seen.
  fflush(stdout);
  print_findings(report, false);
  print_findings(report, true);

  const size_t notebooks = report->reviews->len;
  const size_t retractions = fb_report_count(report, "retraction", false);
  const size_t claims = fb_report_count(report, "claim", false) + retractions;
  const size_t images = fb_report_count(report, "image", false);
  const size_t failures = fb_report_count(report, NULL, true);
  const size_t listed = fb_report_count(report, "uncovered", false) - fb_report_count(report, "uncovered", true);

  printf("%zu notebook%s, %zu claim%s (%zu retracted), %zu image%s: %zu failed; %zu given, %zu uncovered\n", notebooks,
         plural(notebooks), claims, plural(claims), retractions, images, plural(images), failures,
         fb_report_count(report, "given", false), listed);
  return failures ? FB_EXIT_CLAIM : FB_EXIT_OK;
}

bool fb_record_claims(fb_cli *cli, const fb_report *report) {
  if (cli->rehearsing) return true;

  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  FB_EACH_IN(review, fb_review, report->reviews) {
    char *path = fb_lock_get_file_key(review->notebook->path);
    if (path) g_ptr_array_add(paths, path);
  }

  // The lock is committed, so it must not quote a notebook that is not.
  g_autoptr(GHashTable) ignored = fb_find_ignored_paths(paths, &cli->error);
  if (!ignored) return false;

  g_autoptr(GArray) reviews = g_array_new(FALSE, FALSE, sizeof(fb_review));
  FB_EACH_IN(review, fb_review, report->reviews) {
    g_autofree char *path = fb_lock_get_file_key(review->notebook->path);
    if (path && !g_hash_table_contains(ignored, path)) g_array_append_val(reviews, *review);
  }
  return fb_lock_record_reviews(reviews, &cli->error);
}
