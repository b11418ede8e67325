// The inside of fb_run, for kit/query alone.
#pragma once

#include "kit/query/ask.h"
#include "kit/query/memory.h"

// What an answer was worked out from, as bits.
enum { FB_FROM_A_FILE = 1, FB_FROM_THE_RUN = 2 };

fb_entry *fb_entry_of(const fb_run *run);
void fb_note_source(fb_run *run, unsigned sources);

// A question for a study's code. Its kind and name are for the report of a crash.
typedef struct {
  void (*ask)(fb_run *run, void *context);
  void *context;
  const char *kind, *name;
  GPtrArray *uses;   // may be NULL
  unsigned sources;  // is set by asking
  bool has_read_run; // and so is this
} fb_asking;

bool fb_ask_entry(fb_entry *entry, fb_asking *asking, GError **error);
