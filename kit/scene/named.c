#include "kit/scene/named.h"

#include "kit/sim/memory.h"

void *fb_named_find(fb_named *list, const char *name) {
  while (list && strcmp(list->name, name) != 0) list = list->next;
  return list;
}

void *fb_named_add(fb_named **list, const char *name, size_t size) {
  fb_named *entry = fb_zeroed(size);
  entry->name = fb_allocated(strdup(name));

  while (*list) list = &(*list)->next;
  *list = entry;
  return entry;
}

void fb_named_clear(fb_named **list, void (*release)(void *entry)) {
  while (*list) {
    fb_named *entry = *list;
    *list = entry->next;

    if (release) release(entry);
    free(entry->name);
    free(entry);
  }
}

bool fb_key_renew(fb_stored_key *key, const void *bytes, size_t size) {
  const bool same = key->bytes && key->size == size && (size == 0 || memcmp(key->bytes, bytes, size) == 0);
  if (same) return false;

  key->bytes = fb_allocated(realloc(key->bytes, size + 1));
  key->size = size;
  if (size > 0) memcpy(key->bytes, bytes, size);
  return true;
}

void fb_key_forget(fb_stored_key *key) {
  free(key->bytes);
  *key = (fb_stored_key){0};
}
