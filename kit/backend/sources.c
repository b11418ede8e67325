#include "kit/backend/sources.h"

#include <string.h>

const fb_asset *fb_find_asset(const fb_asset *assets, const char *name) {
  FB_EACH(asset, assets)
    if (g_str_equal(asset->name, name)) return asset;
  return NULL;
}

// Every figure asks what it was built from, so each search through the files is made once.
struct fb_sources {
  const fb_project *project;
  GHashTable *files;  // each name to its file in the project's code
  GHashTable *inputs; // each object to the array of files that were compiled into it
  GHashTable *namers; // each shader to the array of sources and shaders that mention its name
};

static void free_array(void *array) { g_ptr_array_unref(array); }

fb_sources *fb_sources_new(const fb_project *project) {
  fb_sources *self = g_new(fb_sources, 1);
  *self = (fb_sources){.project = project,
                       .files = g_hash_table_new(g_str_hash, g_str_equal),
                       .inputs = g_hash_table_new_full(NULL, NULL, NULL, free_array),
                       .namers = g_hash_table_new_full(NULL, NULL, NULL, free_array)};

  FB_EACH(file, project->code) g_hash_table_insert(self->files, GSIZE_TO_POINTER(file->name), GSIZE_TO_POINTER(file));
  return self;
}

void fb_sources_free(fb_sources *self) {
  g_hash_table_unref(self->files);
  g_hash_table_unref(self->inputs);
  g_hash_table_unref(self->namers);
  g_free(self);
}

// The compiler lists what it read beside each object, as a make rule. Of those files the build keeps the project's own.
static const GPtrArray *inputs_of(fb_sources *self, const fb_asset *object) {
  GPtrArray *inputs = g_hash_table_lookup(self->inputs, object);
  if (inputs) return inputs;

  g_autofree char *rule_name = g_strdup(object->name);
  rule_name[strlen(rule_name) - 1] = 'd';
  const fb_asset *rule = g_hash_table_lookup(self->files, rule_name);
  g_auto(GStrv) words = g_strsplit_set(rule ? (const char *)rule->bytes : "", " \n", -1);

  inputs = g_ptr_array_new();
  for (char **word = words; *word; word++) {
    void *file = g_hash_table_lookup(self->files, g_str_has_prefix(*word, "./") ? *word + 2 : *word);
    if (file) g_ptr_array_add(inputs, file);
  }

  g_hash_table_insert(self->inputs, GSIZE_TO_POINTER(object), inputs);
  return inputs;
}

// The set of sources and headers behind what is reached.
static GHashTable *reached_inputs(fb_sources *self, const fb_reach *reach) {
  GHashTable *files = g_hash_table_new(NULL, NULL);
  FB_EACH(object, self->project->code) {
    if (!g_hash_table_contains(reach->files, object)) continue;
    const GPtrArray *inputs = inputs_of(self, object);
    for (guint i = 0; i < inputs->len; i++) g_hash_table_add(files, inputs->pdata[i]);
  }
  return files;
}

static bool is_text(const fb_asset *file) {
  return !g_str_has_suffix(file->name, ".o") && !g_str_has_suffix(file->name, ".d");
}

static bool mentions(const fb_asset *file, const char *name) {
  return memmem(file->bytes, file->size, name, strlen(name)) != NULL;
}

static const GPtrArray *namers_of(fb_sources *self, const fb_asset *shader) {
  GPtrArray *namers = g_hash_table_lookup(self->namers, shader);
  if (namers) return namers;

  namers = g_ptr_array_new();
  FB_EACH(file, self->project->code)
    if (is_text(file) && mentions(file, shader->name)) g_ptr_array_add(namers, GSIZE_TO_POINTER(file));
  FB_EACH(file, self->project->assets)
    if (mentions(file, shader->name)) g_ptr_array_add(namers, GSIZE_TO_POINTER(file));

  g_hash_table_insert(self->namers, GSIZE_TO_POINTER(shader), namers);
  return namers;
}

// If no file names a shader, its name must be put together as the program runs, and any study could load it.
static bool may_be_loaded_by(fb_sources *self, const fb_asset *shader, GHashTable *files) {
  const GPtrArray *namers = namers_of(self, shader);
  for (guint i = 0; i < namers->len; i++)
    if (g_hash_table_contains(files, namers->pdata[i])) return true;
  return namers->len == 0;
}

// Goes round until nothing is added, since shaders include one another.
static void add_shaders(fb_sources *self, GHashTable *files) {
  for (bool grown = true; grown;) {
    grown = false;
    FB_EACH(shader, self->project->assets)
      if (may_be_loaded_by(self, shader, files)) grown |= g_hash_table_add(files, GSIZE_TO_POINTER(shader));
  }
}

static int by_name(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

static void add_names(GPtrArray *names, const fb_asset *among, GHashTable *files) {
  FB_EACH(file, among)
    if (g_hash_table_contains(files, file)) g_ptr_array_add(names, g_strdup(file->name));
}

GPtrArray *fb_shaders_of(fb_sources *self, const fb_reach *reach) {
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  if (!g_hash_table_contains(reach->outside, "fb_gl_use")) return names;

  g_autoptr(GHashTable) files = reached_inputs(self, reach);
  add_shaders(self, files);
  add_names(names, self->project->assets, files);

  g_ptr_array_sort(names, by_name);
  return names;
}

GPtrArray *fb_sources_of(fb_sources *self, const fb_reach *reach) {
  GPtrArray *names = fb_shaders_of(self, reach);
  g_autoptr(GHashTable) files = reached_inputs(self, reach);
  add_names(names, self->project->code, files);

  g_ptr_array_sort(names, by_name);
  return names;
}
