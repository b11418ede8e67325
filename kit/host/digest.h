// A 128-bit digest (XXH3), the same on every machine. It tells contents apart; it is no defence against forgery.
#pragma once

#include "kit/sim/text.h"

#include <glib.h>

typedef struct {
  uint64_t low, high;
} fb_digest;

fb_digest fb_digest_of(const void *bytes, size_t size);

// Each makes `digest` stand for what it stood for, followed by this.
void fb_digest_add(fb_digest *digest, const void *bytes, size_t size);
void fb_digest_add_text(fb_digest *digest, const char *text); // NULL counts as empty
#define FB_DIGEST_ADD(digest, value) fb_digest_add(digest, &(value), sizeof(value))

// Of a text whatever its line ends, which differ between checkouts.
fb_digest fb_digest_of_lines(const char *text, size_t size);
fb_digest fb_digest_of_file(const char *path); // zero if it cannot be read

bool fb_digest_equal(fb_digest a, fb_digest b);
fb_digits fb_digest_text(fb_digest digest);

// A table whose keys point to digests.
GHashTable *fb_digest_table_new(GDestroyNotify free_key, GDestroyNotify free_value);
