// The store's side of its disk: which shard a result belongs in, and what it must find unchanged to be used again.
#pragma once

#include "kit/query/memory.h"

typedef enum { FB_BY_RUNNING, FB_BY_MEASURING } fb_made_by;

// A result about a run.
typedef struct {
  fb_entry *entry;
  fb_made_by made_by;
  const char *kind, *name;
  bool is_checkpoint; // in a file of its own, so that it can be replaced or removed
} fb_address;

// NULL if it is not on the disk with its inputs unchanged. Those become the current result's. The caller owns the
// bytes.
GBytes *fb_load(fb_address address);

// The same, for the first of the stored versions that `is_usable` accepts.
typedef bool fb_version_test(void *context, GBytes *bytes);
GBytes *fb_load_version(fb_address address, fb_version_test *is_usable, void *context);

// Saves what `write` puts in its sink, with the current result's inputs. `seconds` is what it cost. It does nothing
// where there is no disk, or the current result is uncacheable.
typedef void fb_writer(const void *context, fb_sink sink);
bool fb_save(fb_address address, fb_writer *write, const void *context, double seconds, GError **error);
void fb_discard(fb_address address); // of a checkpoint

// Whether a result of this size, which took this long, is worth its room. What is large and quick to make is not, so of
// a sweep of cheap runs only the measures are.
bool fb_is_worth_storing(fb_entry *entry, size_t bytes, double seconds);
bool fb_is_state_worth_storing(fb_entry *entry, size_t bytes, double seconds); // states are far larger than series

const fb_backend *fb_get_backend(const fb_entry *entry);
fb_digest fb_get_shard(fb_entry *entry, fb_made_by made_by);
fb_digest fb_get_key(fb_address address, fb_digest shard);
