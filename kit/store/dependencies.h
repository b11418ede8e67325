// What a result read from outside the program, with a digest of each, so that a stored result is used only while all
// of it is unchanged. A list is stored once, for all the entries that name it.
#pragma once

#include "kit/store/disk.h"
#include "kit/store/probe.h"

typedef struct fb_dependency_cache fb_dependency_cache;
typedef struct fb_dependency_list fb_dependency_list; // immutable, and owned by the cache

// Safe from any thread. `disk` may be NULL, and must outlive the cache. `environment` is copied.
fb_dependency_cache *fb_dependency_cache_new(fb_disk *disk, char *const *environment);
void fb_dependency_cache_free(fb_dependency_cache *cache);
char *const *fb_get_run_environment(const fb_dependency_cache *cache);

// Observations map each dependency to its probe, taken just before it was read. The caller owns the table.
GHashTable *fb_observations_new(void);
void fb_observe(fb_dependency_cache *cache, GHashTable *observations, fb_dependency_kind kind, const char *name);

// Adds the lists that stand for the observations. Fails, naming it, if one has changed since it was observed.
bool fb_resolve_observations(fb_dependency_cache *cache, GHashTable *observations, GPtrArray *lists, GError **error);

fb_digest fb_get_list_id(const fb_dependency_list *list);
bool fb_save_dependency_list(fb_dependency_cache *cache, fb_dependency_list *list, GError **error);

typedef struct {
  const char *first; // a description, which the cache owns
  size_t count;
} fb_changes;

// NULL if the list is missing or out of date. What has changed is added to `changes`.
fb_dependency_list *fb_load_dependency_list(fb_dependency_cache *cache, fb_digest id, fb_changes *changes);

// Adds the list's regular files that lie in the project, which is the working directory, to a set that owns its keys.
void fb_add_project_files(const fb_dependency_list *list, GHashTable *paths);
