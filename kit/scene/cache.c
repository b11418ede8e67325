// Memory that lasts from frame to frame.
#include "kit/scene/named.h"
#include "kit/scene/scene.h"
#include "kit/sim/memory.h"

struct fb_cache {
  fb_named *entries;
};

typedef struct {
  fb_named named;
  fb_stored_key key; // of what is cached
  size_t capacity;   // of scratch
  void *value;
  void (*release)(void *);
} entry;

static void replace_value(entry *self, void *value, void (*release)(void *)) {
  if (self->value) self->release(self->value);
  self->value = value;
  self->release = release;
}

static void release_entry(void *memory) {
  entry *self = memory;
  replace_value(self, NULL, NULL);
  fb_key_forget(&self->key);
}

fb_cache *fb_cache_new(void) { return fb_zeroed(sizeof(fb_cache)); }

void fb_cache_free(void *cache) {
  fb_named_clear(&((fb_cache *)cache)->entries, release_entry);
  free(cache);
}

static entry *entry_named(fb_cache *cache, const char *name) {
  entry *found = fb_named_find(cache->entries, name);
  return found ? found : fb_named_add(&cache->entries, name, sizeof(entry));
}

void *fb_frame_cached(const fb_frame *frame, fb_cached wanted) {
  entry *self = entry_named(frame->cache, wanted.name);
  if (fb_key_renew(&self->key, wanted.key, wanted.key_size)) {
    replace_value(self, wanted.make(frame), wanted.release);
    self->capacity = 0;
  }
  return self->value;
}

void *fb_frame_scratch(const fb_frame *frame, const char *name, size_t bytes) {
  entry *self = entry_named(frame->cache, name);
  if (self->capacity > bytes) return self->value;

  // With room to spare, since what grows once usually grows again.
  const size_t blocks = (bytes + bytes / 4) / FB_STATE_ALIGNMENT + 1;
  self->capacity = blocks * FB_STATE_ALIGNMENT;
  replace_value(self, fb_allocated(aligned_alloc(FB_STATE_ALIGNMENT, self->capacity)), free);
  fb_key_forget(&self->key);
  return self->value;
}

void fb_release_image(void *image) { cairo_surface_destroy(image); }
