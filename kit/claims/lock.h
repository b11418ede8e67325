// claims.lock: the value and verdict of each claim when it was last recorded. docs/claims.md has the format.
#pragma once

#include "kit/claims/review.h"

#define FB_LOCK_FILE "claims.lock"

// Numbers are in `unit`, rounded to `resolution`, and NaN where absent. A comparison has none.
typedef struct {
  double value;      // for a list, its minimum
  double max;        // only for a list
  double margin;     // the right side of the formula's ±, in its own unit
  double resolution; // a power of ten: two digits past the last that the text states
  const char *unit;  // interned; "" for a pure number
} fb_locked_value;

typedef struct {
  char *file; // relative to the project
  char *formula;
  char *text; // of the link
  bool retracted;
  bool holds;
  fb_locked_value measured;
  fb_locked_value verified; // the last value at which the claim held; equal to `measured` if it holds
} fb_lock_record;

// Owns its records, which are sorted by file, and then in the order of the file.
typedef struct {
  GArray *records;
} fb_lock;

fb_lock *fb_lock_new(void);
void fb_lock_free(fb_lock *lock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_lock, fb_lock_free)

// `name` is for error messages. Both return NULL on error; a missing file reads as an empty lock.
fb_lock *fb_lock_parse(const char *name, const char *bytes, size_t size, GError **error);
fb_lock *fb_lock_read(const char *path, GError **error);
char *fb_lock_serialize(const fb_lock *lock); // the caller frees it

// Replaces the records of the reviewed notebooks, and keeps all others. `reviews` holds fb_review.
void fb_lock_update(fb_lock *lock, const GArray *reviews);

// Reads, updates and writes the project's lock, dropping files that no longer exist. Never replaces another file.
bool fb_lock_record_reviews(const GArray *reviews, GError **error);

// A notebook's path as records name it, or NULL if it is outside the working directory. The caller frees it.
char *fb_lock_get_file_key(const char *path);

// Whether two formulas differ in white space at most.
bool fb_lock_formulas_match(const char *first, const char *second);

// Whether two values differ by more than their rounding.
bool fb_locked_values_differ(const fb_locked_value *first, const fb_locked_value *second);
