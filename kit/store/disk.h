// The store's directory. It is only ever a cache: whatever is missing or damaged there is simply not found.
//
// Most entries are appended to logs. A log has one writer, and is named for its shard: the digest of the code that made
// its entries. So processes share the directory without waiting, on NFS too, and read only the shards that they use.
#pragma once

#include "kit/store/layout.h"

typedef struct fb_disk fb_disk;

// Touches nothing until it is used. Safe from any thread. Files are evicted once they pass `limit` bytes.
fb_disk *fb_disk_new(const char *directory, uint64_t limit);
void fb_disk_free(fb_disk *disk);

// Closes the logs, which on NFS is what shows them to other machines, and when a full quota is reported.
bool fb_disk_flush(fb_disk *disk, GError **error);

// NULL if there is no intact entry. A key may have several, of which the first `skipped` are passed over. The caller
// owns the bytes.
GBytes *fb_disk_get(fb_disk *disk, fb_digest shard, fb_digest key, size_t skipped);
GBytes *fb_disk_get_file(fb_disk *disk, fb_file_kind kind, fb_digest key);

// These fail on a full disk, and do nothing in a directory that may not be written. `seconds` is what the entry cost.
bool fb_disk_put(fb_disk *disk, fb_digest shard, fb_digest key, const void *bytes, size_t size, double seconds,
                 GError **error);
bool fb_disk_put_file(fb_disk *disk, fb_file_kind kind, fb_digest key, const void *bytes, size_t size, GError **error);
void fb_disk_remove_file(fb_disk *disk, fb_file_kind kind, fb_digest key);
