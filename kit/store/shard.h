// The logs that share a shard's name, with an index of their entries. The caller serialises all calls but
// fb_read_record.
#pragma once

#include "kit/store/layout.h"

typedef struct fb_shard fb_shard;

// Where one entry is. It never changes, and lasts as long as its shard.
typedef struct fb_record {
  fb_digest key;
  const struct fb_log *log;
  off_t offset;
  struct fb_record *previous; // with the same key
  size_t size;
  char contents[]; // of a small entry, which is read and checked with its log
} fb_record;

// Indexes the logs, and merges them if there are many. `directory` must outlive the shard.
fb_shard *fb_open_shard(const char *directory, fb_digest name, uint64_t max_log_bytes);
void fb_free_shard(fb_shard *shard);

// Indexes what other processes have added, unless that was done within `max_age` seconds.
void fb_refresh_shard(fb_shard *shard, double max_age);

const fb_record *fb_find_record(const fb_shard *shard, fb_digest key); // the last that was indexed, or NULL
GBytes *fb_read_record(const fb_record *record);                       // NULL if it is damaged or gone

// These set errno on failure. Each entry is written at once, so that a killed process loses none.
bool fb_append_entry(fb_shard *shard, int cost_class, fb_digest key, const void *bytes, size_t size);
bool fb_close_logs(fb_shard *shard);
