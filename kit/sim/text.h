// Names and numbers as users read and type them.
#pragma once

#include "kit/sim/error.h"

#include <stddef.h>
#include <stdint.h>

// Whether a typed name means a declared one: letter case and outer spaces are free, and '-' and '_' are alike.
bool fb_same_name(const char *typed, const char *declared);

// Finds an entry in a list of structs whose first member is a name. When there is none, the error gives the nearest
// name and the valid ones.
#define FB_FIND(list, kind, name, error) \
  ((const __typeof__((list)[0]) *)fb_find(list, sizeof((list)[0]), kind, name, error))
const void *fb_find(const void *list, size_t stride, const char *kind, const char *name, fb_fault **error);

// That error, for `count` valid names.
void fb_unknown_among(fb_fault **error, const char *kind, const char *name, const char *const *valid, size_t count);

// The trimmed, non-empty items of a list, ended by NULL. Separators inside double quotes belong to the item.
// The caller frees it with fb_free_list, or GLib's g_strfreev.
char **fb_split(const char *list, char separator);
void fb_free_list(char **items);

char *fb_trim(char *text); // in place

// A finite decimal number, and nothing else.
bool fb_parse_number(const char *text, double *number);

typedef struct {
  char text[40];
} fb_digits;

fb_digits fb_exact(double number);               // the shortest text that reads back as the same number
fb_digits fb_rounded(double number, int digits); // to significant digits; "undefined" if not finite
fb_digits fb_hash_text(uint64_t hash);

// Somewhere to write to: a file, a growing string, or a bare descriptor while the program is crashing.
typedef struct {
  void (*write)(void *context, const void *bytes, size_t size);
  void *context;
} fb_sink;

void fb_put(fb_sink sink, const char *text);
