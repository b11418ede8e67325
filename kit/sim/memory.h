// Small allocations, which do not fail: like GLib's, they abort. All are released with free().
#pragma once

#include "kit/core/compiler.h"

#include <stdlib.h>
#include <string.h>

FB_INLINE void *fb_allocated(void *memory) {
  if (!memory) abort();
  return memory;
}

// One byte more than asked, so that a size of zero needs no care and copied text is terminated.
FB_INLINE void *fb_zeroed(size_t size) { return fb_allocated(calloc(1, size + 1)); }
FB_INLINE void *fb_copy_of(const void *bytes, size_t size) {
  void *copy = fb_zeroed(size);
  return size ? memcpy(copy, bytes, size) : copy;
}

FB_INLINE void fb_free_variable(void *variable) { free(*(void **)variable); }

// Marks a pointer that is freed when it goes out of scope.
#define FB_OWNED __attribute__((cleanup(fb_free_variable)))
