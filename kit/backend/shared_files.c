#include "kit/backend/shared_files.h"

#include <pthread.h>

enum { WRITTEN = 1, READ_BACK = 2, CONTESTED = 4 };

struct fb_shared_files {
  pthread_mutex_t lock;
  GHashTable *runs; // each to a table from its paths to those bits
};

fb_shared_files *fb_shared_files_new(void) {
  fb_shared_files *files = g_new(fb_shared_files, 1);
  *files = (fb_shared_files){.lock = PTHREAD_MUTEX_INITIALIZER,
                             .runs = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref)};
  return files;
}

void fb_shared_files_free(fb_shared_files *files) {
  g_hash_table_unref(files->runs);
  g_free(files);
}

static unsigned get_bits(GHashTable *paths, const char *path) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(paths, path));
}

static void add_bits(GHashTable *paths, const char *path, unsigned bits) {
  g_hash_table_insert(paths, g_strdup(path), GUINT_TO_POINTER(get_bits(paths, path) | bits));
}

void fb_note_write(fb_shared_files *files, const void *run, const char *path) {
  pthread_mutex_lock(&files->lock);
  if (!g_hash_table_contains(files->runs, run))
    g_hash_table_insert(files->runs, GSIZE_TO_POINTER(run),
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL));
  GHashTable *own_paths = g_hash_table_lookup(files->runs, run);
  add_bits(own_paths, path, WRITTEN);

  g_autoptr(GList) all_paths = g_hash_table_get_values(files->runs);
  for (const GList *link = all_paths; link; link = link->next) {
    if (link->data == own_paths || !get_bits(link->data, path)) continue;
    add_bits(link->data, path, CONTESTED);
    add_bits(own_paths, path, CONTESTED);
  }
  pthread_mutex_unlock(&files->lock);
}

void fb_note_read_back(fb_shared_files *files, const void *run, const char *path) {
  pthread_mutex_lock(&files->lock);
  GHashTable *paths = g_hash_table_lookup(files->runs, run);
  if (paths && get_bits(paths, path)) add_bits(paths, path, READ_BACK);
  pthread_mutex_unlock(&files->lock);
}

char *fb_forget_writer(fb_shared_files *files, const void *run) {
  char *contested = NULL;
  pthread_mutex_lock(&files->lock);
  GHashTable *paths = g_hash_table_lookup(files->runs, run);
  g_autoptr(GList) names = paths ? g_hash_table_get_keys(paths) : NULL;
  for (const GList *link = names; link && !contested; link = link->next)
    if (get_bits(paths, link->data) == (WRITTEN | READ_BACK | CONTESTED)) contested = g_strdup(link->data);

  g_hash_table_remove(files->runs, run);
  pthread_mutex_unlock(&files->lock);
  return contested;
}
