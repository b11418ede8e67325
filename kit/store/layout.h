// The files of the store's directory: their names, their entries, and which of them are evicted first.
#pragma once

#include "kit/host/digest.h"

#include <glib.h>

// Every entry starts with this. `check` covers the fields before it.
typedef struct {
  fb_digest key;
  fb_digest contents;
  uint64_t size;
  uint64_t check;
} fb_entry_header;

bool fb_entry_header_is_valid(const fb_entry_header *header);

// A log holds entries of one cost class: the order of magnitude of the time that a byte takes to recompute.
constexpr int FB_COST_CLASS_COUNT = 10;
constexpr size_t FB_SMALL_ENTRY_BYTES = 256;
int fb_get_cost_class(size_t size, double seconds);
int fb_get_log_cost_class(const char *path);

// An entry that is found by its key alone, or that is replaced, is a file of its own.
typedef enum { FB_DERIVED_FILE, FB_CHECKPOINT_FILE } fb_file_kind;

// The caller frees these paths.
char *fb_make_log_path(const char *directory, fb_digest shard, int cost_class);
char *fb_get_lock_path(const char *directory, fb_digest shard);
char *fb_get_file_path(const char *directory, fb_file_kind kind, fb_digest key);
GPtrArray *fb_list_logs(const char *directory, fb_digest shard);

// Makes a missing directory, with a .gitignore that covers all of it.
bool fb_make_ignored_directory(const char *path);

// These three set errno on failure. Creating makes the directory too, and never opens a file that exists.
int fb_create_store_file(const char *path);
bool fb_write_entry(int file, fb_digest key, const void *bytes, size_t size);
bool fb_replace_entry_file(const char *path, fb_digest key, const void *bytes, size_t size);

// The contents of the entry at an offset, if it is intact and has this key. Reading marks the file as used.
GBytes *fb_read_entry(const char *path, off_t offset, fb_digest key);
void fb_mark_used(int file);

// Removes files until the rest fit in `limit` bytes: first those that are cheapest for their size and longest unused.
void fb_evict_files(const char *directory, uint64_t limit);
