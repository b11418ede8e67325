#include "kit/cli/project_stamps.h"

#include "kit/host/files.h"

#include <glib/gstdio.h>
#include <unistd.h>

constexpr int MAX_DEPTH = 8;

typedef struct {
  fb_project_stamps stamps;
  GStatBuf outputs[2]; // standard output and error, which may be redirected into the project
} project_scan;

static bool has_extension(const char *name, const char *const *extensions) {
  const char *dot = strrchr(name, '.');
  return dot && fb_find(extensions, sizeof *extensions, "", dot + 1, nullptr);
}

static bool contains_entry(const char *directory, const char *name) {
  g_autofree char *path = g_build_filename(directory, name, nullptr);
  return g_file_test(path, G_FILE_TEST_EXISTS);
}

// Editors' temporary files, and what fieldbook, a model's interpreter or `tee` writes at each response.
static bool is_ignored(const char *name, int depth) {
  static const char *const anywhere[] = {"__pycache__", "node_modules", "nohup.out", nullptr};
  static const char *const at_root[] = {"build", "claims.lock", nullptr};
  if (strchr(".#", *name) || g_str_has_suffix(name, "~") || g_strv_contains(anywhere, name)) return true;
  return depth == 0 && (g_strv_contains(at_root, name) || g_str_has_suffix(name, ".log"));
}

static bool is_own_output(const project_scan *scan, const GStatBuf *status) {
  for (size_t i = 0; i < G_N_ELEMENTS(scan->outputs); i++)
    if (status->st_dev == scan->outputs[i].st_dev && status->st_ino == scan->outputs[i].st_ino) return true;
  return false;
}

static void scan_directory(project_scan *scan, const char *directory, int depth) {
  static const char *const prose_extensions[] = {"md", "markdown", "qmd", "rmd", "tex", "sty", "bib", "csl", nullptr};
  static const char *const figure_extensions[] = {"svg", "png", "pdf", "json", nullptr};
  static const char *const data_extensions[] = {"csv", "tsv", "dat", nullptr};
  if (depth == MAX_DEPTH ||
      (depth && (contains_entry(directory, "pyvenv.cfg") || contains_entry(directory, "conda-meta"))))
    return;

  const bool has_generated_figures = depth && contains_entry(directory, "manifest.json");
  const bool is_published = g_str_has_prefix(directory, "./notebooks-md");
  g_autoptr(GDir) entries = g_dir_open(directory, 0, nullptr);
  for (const char *name; entries && (name = g_dir_read_name(entries));) {
    if (is_ignored(name, depth) || (has_generated_figures && has_extension(name, figure_extensions))) continue;

    g_autofree char *path = g_build_filename(directory, name, nullptr);
    GStatBuf status;
    if (g_stat(path, &status) != 0 || is_own_output(scan, &status)) continue;

    const bool is_prose =
        has_extension(name, prose_extensions) || (is_published && !has_extension(name, data_extensions));
    if (S_ISDIR(status.st_mode)) scan_directory(scan, path, depth + 1);
    else if (is_prose) scan->stamps.prose += fb_file_stamp(path);
    else scan->stamps.sources += fb_file_stamp(path);
  }
}

fb_project_stamps fb_stamp_project(void) {
  project_scan scan = {};
  fstat(STDOUT_FILENO, &scan.outputs[0]);
  fstat(STDERR_FILENO, &scan.outputs[1]);
  scan_directory(&scan, ".", 0);
  return scan.stamps;
}
