// Things that a scene asks for by name: cached memory, programs, uniforms and textures. There are a few dozen at most,
// so they are kept in a list.
#pragma once

#include <stdbool.h>
#include <string.h>

// The first member of whatever is listed.
typedef struct fb_named {
  struct fb_named *next;
  char *name;
} fb_named;

#define FB_EACH_NAMED(type, item, list) \
  for (type *item = (type *)(list); (item); (item) = (type *)((fb_named *)(item))->next)

static inline bool fb_is_kits(const char *name) { return strncmp(name, "fb_", 3) == 0; }

void *fb_named_find(fb_named *list, const char *name); // NULL if there is none

// Puts a zeroed entry of `size` bytes at the end of the list, which owns it.
void *fb_named_add(fb_named **list, const char *name, size_t size);

// Frees every entry, after `release`, if there is one, has freed what it holds.
void fb_named_clear(fb_named **list, void (*release)(void *entry));

// A copy of the bytes that say whether something must be made again.
typedef struct {
  void *bytes; // NULL until it is set
  size_t size;
} fb_stored_key;

// Takes on new bytes, and returns whether they differ from the last ones.
bool fb_key_renew(fb_stored_key *key, const void *bytes, size_t size);
void fb_key_forget(fb_stored_key *key);
