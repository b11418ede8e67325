#include "kit/host/digest.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

fb_digest fb_digest_of(const void *bytes, size_t size) {
  const XXH128_hash_t hash = XXH3_128bits(bytes, size);
  return (fb_digest){.low = hash.low64, .high = hash.high64};
}

void fb_digest_add(fb_digest *digest, const void *bytes, size_t size) {
  const fb_digest both[] = {*digest, fb_digest_of(bytes, size)};
  *digest = fb_digest_of(both, sizeof both);
}

void fb_digest_add_text(fb_digest *digest, const char *text) { fb_digest_add(digest, text, text ? strlen(text) : 0); }

fb_digest fb_digest_of_lines(const char *text, size_t size) {
  if (!size || !memchr(text, '\r', size)) return fb_digest_of(text, size);

  g_autofree char *plain = g_malloc(size);
  size_t kept = 0;
  for (size_t i = 0; i < size; i++)
    if (text[i] != '\r' || i + 1 == size || text[i + 1] != '\n') plain[kept++] = text[i];
  return fb_digest_of(plain, kept);
}

fb_digest fb_digest_of_file(const char *path) {
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
  return file ? fb_digest_of(g_mapped_file_get_contents(file), g_mapped_file_get_length(file)) : (fb_digest){0};
}

bool fb_digest_equal(fb_digest a, fb_digest b) { return a.low == b.low && a.high == b.high; }

fb_digits fb_digest_text(fb_digest digest) {
  fb_digits digits;
  g_snprintf(digits.text, sizeof digits.text, "%016" PRIx64 "%016" PRIx64, digest.high, digest.low);
  return digits;
}

static guint hash_digest(const void *digest) { return (guint)((const fb_digest *)digest)->low; }
static gboolean are_digests_equal(const void *a, const void *b) { return memcmp(a, b, sizeof(fb_digest)) == 0; }

GHashTable *fb_digest_table_new(GDestroyNotify free_key, GDestroyNotify free_value) {
  return g_hash_table_new_full(hash_digest, are_digests_equal, free_key, free_value);
}
