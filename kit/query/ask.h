// The kit's side of fb_run: putting a question to study code, and noting what that code looked at.
#pragma once

#include "kit/query/store.h"

// Something that study code read from a run.
typedef struct {
  char *with;       // the choices that lead to that run from the one that was handed over
  const char *kind; // "parameters", "state", "series", "measure", "table" or "sweep"
  char *name;       // for a sweep, "RANGE; MEASURES"
} fb_use;

GPtrArray *fb_uses_new(void);

// Calls `question` with a handle to the run, and catches its failure. `uses` may be NULL.
bool fb_ask(fb_store *store, const fb_spec *spec, void (*question)(fb_run *run, void *context), void *context,
            GPtrArray *uses, GError **error);

void fb_set_context(fb_run *run, const void *context); // what fb_context returns
const fb_spec *fb_spec_of(const fb_run *run);
fb_store *fb_store_of(const fb_run *run);
bool fb_is_drawing(const fb_run *run); // whether the question is a figure, on which no answer can be waiting
void fb_note_use(fb_run *run, const char *kind, const char *name);
bool fb_has_read_numbers(const fb_run *run); // whether the figure has used a series, measure, table or sweep

// Where a failing call should leave its error, and the check that then unwinds: fb_must(run, call(fb_slot(run))).
GError **fb_slot(fb_run *run);
_Noreturn void fb_unwind(fb_run *run);

FB_INLINE void fb_must(fb_run *run, bool succeeded) {
  if (!succeeded) fb_unwind(run);
}
