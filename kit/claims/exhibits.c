#include "kit/claims/exhibits.h"

#include "kit/host/files.h"
#include "kit/plot/manifest.h"
#include "kit/plot/mark.h"

#define MANIFEST "manifest.json"

// A generated figure, waiting for the batch to run.
typedef struct {
  fb_review *review;
  size_t offset;
  char *path;
  char *original; // the figure of which it is a copy, or NULL
  json_t *manifest;
  json_t *entry;
  GError *error;
} exhibit;

struct fb_exhibits {
  fb_store *store;
  fb_batch *batch;
  GArray *waiting;
  GHashTable *manifests; // those that have been read, by their folders
  GHashTable *originals; // the path of each listed figure by its checksum; NULL until a picture needs it
};

static void clear_exhibit(void *item) {
  exhibit *self = item;
  g_clear_error(&self->error);
  json_decref(self->manifest);
  g_free(self->original);
  g_free(self->path);
}

static void release_manifest(void *manifest) { json_decref(manifest); }

fb_exhibits *fb_exhibits_new(fb_store *store, fb_batch *batch) {
  fb_exhibits *self = g_new(fb_exhibits, 1);
  *self = (fb_exhibits){.store = store, .batch = batch, .waiting = g_array_new(FALSE, FALSE, sizeof(exhibit))};
  g_array_set_clear_func(self->waiting, clear_exhibit);
  self->manifests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_manifest);
  return self;
}

void fb_exhibits_free(fb_exhibits *self) {
  if (self->originals) g_hash_table_unref(self->originals);
  g_hash_table_unref(self->manifests);
  g_array_unref(self->waiting);
  g_free(self);
}

// Copies.

static void list_originals(GHashTable *originals, const char *folder) {
  g_autofree char *path = g_build_filename(folder, MANIFEST, NULL);
  g_autoptr(json_t) manifest = fb_manifest_read(path, NULL);
  const char *name;
  json_t *entry;

  json_object_foreach(json_object_get(manifest, "figures"), name, entry) {
    const char *checksum = fb_json_string(entry, "sha256");
    if (!g_hash_table_contains(originals, checksum))
      g_hash_table_insert(originals, g_strdup(checksum), g_build_filename(folder, name, NULL));
  }
}

static void search_for_originals(GHashTable *originals, const char *folder) {
  list_originals(originals, folder);

  g_autoptr(GPtrArray) inside = fb_visible_paths(folder);
  for (guint i = 0; i < inside->len; i++) {
    const char *path = inside->pdata[i];
    if (g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
      search_for_originals(originals, path);
  }
}

// The listed figure that has these very bytes, in the folders where `figures` draws; NULL if there is none.
static const char *original_of(fb_exhibits *self, GBytes *bytes) {
  if (!self->originals) {
    self->originals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    search_for_originals(self->originals, "notebooks-md");
    search_for_originals(self->originals, "build/figures");
  }

  g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
  return g_hash_table_lookup(self->originals, checksum);
}

// Planning.

static bool has_figure_ending(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot && (fb_same_name(dot, ".svg") || fb_same_name(dot, ".png") || fb_same_name(dot, ".pdf"));
}

static bool is_named_like_a_figure(const fb_project *project, const char *path) {
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *study_name = g_path_get_basename(folder);
  g_autofree char *name = g_path_get_basename(path);
  name[strcspn(name, ".")] = '\0';

  const fb_study *study = fb_study_find(project, study_name, NULL);
  return study && FB_FIND(study->figures, "", name, NULL);
}

static void wait_for_runs(fb_exhibits *self, exhibit figure, json_t *manifest) {
  figure.manifest = json_incref(manifest);
  figure.entry = fb_manifest_find(manifest, figure.original ? figure.original : figure.path);
  fb_manifest_plan(self->store, self->batch, manifest, figure.entry);
  g_array_append_val(self->waiting, figure);
}

static GBytes *bytes_of(const char *path) {
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
  return file ? g_mapped_file_get_bytes(file) : g_bytes_new(NULL, 0);
}

static void plan_unlisted(fb_exhibits *self, fb_review *review, size_t offset, const char *path, bool beside_manifest) {
  g_autoptr(GBytes) bytes = has_figure_ending(path) ? bytes_of(path) : NULL;
  const char *original = bytes ? original_of(self, bytes) : NULL;
  g_autoptr(json_t) manifest = original ? fb_manifest_read(original, NULL) : NULL;
  if (manifest && fb_manifest_find(manifest, original)) {
    const exhibit copy = {.review = review, .offset = offset, .path = g_strdup(path), .original = g_strdup(original)};
    wait_for_runs(self, copy, manifest);
    return;
  }

  char *problem = NULL;
  if (beside_manifest || is_named_like_a_figure(fb_store_project(self->store), path))
    problem =
        g_strdup_printf("%s is stale: no manifest lists it; run %s, or keep a picture of your own in another folder",
                        path, fb_get_figures_command());
  else if (bytes && fb_looks_generated(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)))
    problem = g_strdup_printf("%s is stale: fieldbook drew it, but no manifest says from which run; "
                              "show the figure from the folder that it was drawn into",
                              path);
  fb_review_add(review, offset, "image", problem);
}

// Borrowed; NULL with no error set if there is none.
static json_t *manifest_beside(fb_exhibits *self, const char *path, GError **error) {
  g_autofree char *folder = g_path_get_dirname(path);
  json_t *manifest = g_hash_table_lookup(self->manifests, folder);
  if (manifest) return manifest;

  manifest = fb_manifest_read(path, error);
  if (manifest) g_hash_table_insert(self->manifests, g_steal_pointer(&folder), manifest);
  return manifest;
}

static void plan_file(fb_exhibits *self, fb_review *review, size_t offset, const char *path) {
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
    fb_review_add(review, offset, "image", g_strdup_printf("the image %s is missing", path));
    return;
  }

  g_autoptr(GError) error = NULL;
  json_t *manifest = manifest_beside(self, path, &error);
  if (error) fb_review_add(review, offset, "image", g_strdup(error->message));
  else if (!fb_manifest_find(manifest, path)) plan_unlisted(self, review, offset, path, manifest != NULL);
  else wait_for_runs(self, (exhibit){.review = review, .offset = offset, .path = g_strdup(path)}, manifest);
}

void fb_exhibits_plan(fb_exhibits *self, fb_review *review) {
  const fb_notebook *notebook = review->notebook;

  FB_EACH_IN(image, fb_image, notebook->images) {
    g_autofree char *path = *image->source == '#' ? NULL : fb_image_path(notebook, image->source);
    if (path) plan_file(self, review, image->offset, path);
  }

  FB_EACH_IN(link, fb_link, notebook->links) {
    g_autofree char *path = fb_image_path(notebook, link->target);
    const bool is_picture = path && has_figure_ending(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    if (is_picture) plan_file(self, review, link->offset, path);
  }
}

// Checking.

static void check_exhibit(void *context, size_t index) {
  const fb_exhibits *self = context;
  exhibit *figure = &g_array_index(self->waiting, exhibit, index);
  fb_manifest_check(self->store, figure->manifest, figure->entry, figure->path, &figure->error);
}

static char *describe_problem(const exhibit *figure) {
  if (!figure->error) return NULL;
  if (!figure->original)
    return g_strdup_printf("%s is stale: %s; run %s", figure->path, figure->error->message, fb_get_figures_command());

  return g_strdup_printf("%s is stale: it is a copy of %s, and %s; run %s, and show the original", figure->path,
                         figure->original, figure->error->message, fb_get_figures_command());
}

void fb_exhibits_check(fb_exhibits *self) {
  fb_threads *threads = fb_store_threads(self->store);
  threads->each(threads, self->waiting->len, check_exhibit, self);

  FB_EACH_IN(figure, exhibit, self->waiting)
    fb_review_add(figure->review, figure->offset, "image", describe_problem(figure));
}
