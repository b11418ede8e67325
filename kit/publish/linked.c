#include "kit/publish/linked.h"

#include "kit/plot/manifest.h"
#include "kit/publish/privacy.h"

#include <glib/gstdio.h>
#include <stdlib.h>

// The rest of a path that lies in a folder, or NULL.
static const char *path_within(const char *path, const char *folder) {
  const size_t length = folder ? strlen(folder) : 0;
  return folder && strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

// Links are followed first, so that none leads out of the project. The notebooks' folder may itself be one.
static char *address_of(const char *path, const char *folder) {
  g_autofree char *parent = g_path_get_dirname(folder);
  g_autofree char *real_project = realpath(parent, NULL);
  g_autofree char *real_folder = realpath(folder, NULL);
  g_autofree char *real = realpath(path, NULL);
  if (!real) return NULL;

  const char *in_folder = path_within(real, real_folder);
  const char *in_project = path_within(real, real_project);
  if (in_folder) return g_strdup(in_folder);
  return in_project ? g_strconcat("project/", in_project, NULL) : NULL;
}

// A Git host shows a folder as its README.
static char *file_meant(const fb_notebook *notebook, const char *written) {
  g_autofree char *path = fb_image_path(notebook, written);
  if (!path || !g_file_test(path, G_FILE_TEST_IS_DIR)) return g_steal_pointer(&path);

  g_autofree char *readme = g_build_filename(path, "README.md", NULL);
  return g_file_test(readme, G_FILE_TEST_EXISTS) ? g_steal_pointer(&readme) : g_steal_pointer(&path);
}

// NULL if the file may be published.
static const char *refusal_of(const char *path, const char *address) {
  GStatBuf status;
  if (g_stat(path, &status) != 0) return "is missing";
  if (!address) return "is outside the project, so it is not published; copy it in";
  if (!S_ISREG(status.st_mode))
    return "is not a file, so it cannot be published; link to a file, or to an address on the web";
  if (!fb_is_inner_path(address)) return "is hidden, so it is not published; give it a name with no leading dot";
  if (status.st_size > (off_t)FB_MOST_LINKED_MIB << 20) return "is larger than 1 GiB; link to a copy on the web";
  return NULL;
}

static bool is_generated_figure(const char *path) {
  g_autoptr(json_t) manifest = fb_manifest_read(path, NULL);
  return manifest && fb_manifest_find(manifest, path);
}

// A linked notebook has its own rules of privacy, and an ignored notebook is built only if its author names it.
static bool check_not_ignored(fb_document *document, const char *written, char *path) {
  if (fb_is_notebook_name(path) || is_generated_figure(path)) return true;

  g_autofree char *notebook_path = g_strdup(document->review->notebook->path);
  g_autofree char *target = realpath(path, NULL);
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  g_ptr_array_add(paths, notebook_path);
  g_ptr_array_add(paths, path);
  if (target) g_ptr_array_add(paths, target);

  g_autoptr(GError) error = NULL;
  g_autoptr(GHashTable) ignored = fb_find_ignored_paths(paths, &error);
  if (ignored && (!g_hash_table_size(ignored) || g_hash_table_contains(ignored, notebook_path))) return true;

  if (!ignored) fb_document_problem(document, written, "%s", error->message);
  else
    fb_document_problem(document, written,
                        "%s is not published, since Git ignores it; remove this link, or exempt the file in "
                        ".gitignore with a line that starts with !",
                        written);
  return false;
}

char *fb_linked_address(fb_document *document, const char *folder, const char *written, char **path) {
  g_autofree char *file = file_meant(document->review->notebook, written);
  if (!file) return NULL;

  g_autofree char *address = address_of(file, folder);
  const char *refusal = refusal_of(file, address);
  if (refusal) {
    fb_document_problem(document, written, "%s %s", written, refusal);
    return NULL;
  }
  if (!check_not_ignored(document, written, file)) return NULL;

  *path = g_steal_pointer(&file);
  return g_steal_pointer(&address);
}

fb_generated *fb_generated_find(fb_store *store, const char *path) {
  g_autoptr(json_t) manifest = fb_manifest_read(path, NULL);
  json_t *entry = manifest ? fb_manifest_find(manifest, path) : NULL;
  if (!entry) return NULL;

  fb_generated *figure = g_new0(fb_generated, 1);
  figure->manifest = g_steal_pointer(&manifest);
  figure->entry = entry;

  g_autoptr(GError) error = NULL;
  if (fb_manifest_check(store, figure->manifest, entry, path, &error))
    figure->spec = fb_spec_from_json(fb_store_project(store), json_object_get(figure->manifest, "run"), &error);
  if (figure->spec)
    figure->def = FB_FIND(figure->spec->study->figures, "figure", fb_json_string(entry, "figure"), &error);
  if (error) figure->staleness = g_strdup(error->message);
  return figure;
}

void fb_generated_free(fb_generated *figure) {
  if (figure->spec) fb_spec_free(figure->spec);
  json_decref(figure->manifest);
  g_free(figure->staleness);
  g_free(figure);
}
