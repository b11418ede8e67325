// Fills in placeholders and updates drifted numbers, in a notebook's own bytes.
#pragma once

#include "kit/claims/lock.h"

typedef struct {
  const fb_lock *lock; // or NULL

  // Asked about each other wrong number, with its sentence. If it is NULL, they are listed and left unchanged.
  bool (*confirm)(const char *location, const char *sentence, const char *objection);
} fb_fix_options;

// The notebook's new text, which the caller frees. `messages` gets an entry for each number.
char *fb_review_fix(const fb_review *review, fb_fix_options options, GString *messages);
