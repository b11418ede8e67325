// The project's object files, as a graph. The build gives each function and each variable a section of its own, and a
// section's relocations name all that it can call or read, so following them finds all the code that a function runs.
#pragma once

#include "kit/host/digest.h"
#include "kit/sim/study.h"

#include <glib.h>

typedef struct fb_objects fb_objects;

// A byte of a section. With no section it is nowhere, which every call here accepts.
typedef struct {
  struct fb_section *section;
  size_t offset;
} fb_place;

// Reads the object files among `files`, which must outlive the result. They are trusted: the compiler wrote them.
fb_objects *fb_objects_new(const fb_asset *files);
void fb_objects_free(fb_objects *objects);

fb_place fb_find_symbol(const fb_objects *objects, const char *name);

// All that has been reached from some places. Its digest depends on their code and data, but not on names, on line
// numbers or on anything else in the same files.
typedef struct {
  const fb_objects *objects;
  fb_digest digest;
  GHashTable *sections; // each to the order in which it was reached
  GHashTable *files;    // the set of their fb_asset
  GHashTable *outside;  // the set of names that no object defines
  GPtrArray *variables; // the names of those that can be written
} fb_reach;

fb_reach *fb_reach_new(const fb_objects *objects);
fb_reach *fb_reach_copy(const fb_reach *reach);
void fb_reach_free(fb_reach *reach);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_reach, fb_reach_free)

// What the pointer that lies `offset` bytes on from a place points to; nowhere if it is NULL or points outside.
fb_place fb_follow(const fb_objects *objects, fb_place place, size_t offset);

void fb_reach_place(fb_reach *reach, fb_place place);
void fb_reach_pointer(fb_reach *reach, fb_place place, size_t offset); // what such a pointer points to
void fb_reach_bytes(fb_reach *reach, fb_place place, size_t size);     // part of a section, and all that it points to

// What runs with no relocation leading to it from the model: constructors, functions that a library calls by name, and
// the objects that cannot be followed section by section.
typedef bool fb_symbol_predicate(const void *context, const char *name);
void fb_reach_hidden_roots(fb_reach *reach, fb_symbol_predicate *is_called_from_outside, const void *context);

// The name of a variable that both have reached, or NULL.
const char *fb_find_shared_variable(const fb_reach *first, const fb_reach *second);
