// How long work tells whoever is waiting how far it has got.
#pragma once

#include <stddef.h>

typedef struct {
  void (*report)(void *context, size_t done, size_t total); // may be NULL
  void *context;
} fb_progress;
