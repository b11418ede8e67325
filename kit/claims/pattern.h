// Regular expressions that are compiled once, and matches as plain positions.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Defines `name()`, which gives the compiled pattern.
#define FB_PATTERN(name, flags, source)                                                         \
  static const GRegex *name(void) {                                                             \
    static GRegex *compiled;                                                                    \
    if (g_once_init_enter(&compiled))                                                           \
      g_once_init_leave(&compiled, g_regex_new(source, (flags) | G_REGEX_NEWLINE_LF, 0, NULL)); \
    return compiled;                                                                            \
  }

// For a piece of syntax: it matches bytes, and only where it is tried.
#define FB_SYNTAX (G_REGEX_RAW | G_REGEX_ANCHORED | G_REGEX_MULTILINE)

// For a search through a whole text in UTF-8.
#define FB_SEARCH (G_REGEX_OPTIMIZE | G_REGEX_MULTILINE)

typedef struct {
  size_t start, end;
} fb_span;

enum { FB_MOST_GROUPS = 4 };

typedef struct {
  size_t start, end;
  fb_span groups[FB_MOST_GROUPS + 1]; // from 1; one that took no part is {0, 0}
} fb_match;

// The first match in text[from, to). `match` may be NULL.
bool fb_find_match(const GRegex *pattern, const char *text, size_t from, size_t to, fb_match *match);

// Every fb_match in text[from, to). The caller frees the array.
GArray *fb_find_matches(const GRegex *pattern, const char *text, size_t from, size_t to);

bool fb_span_is_empty(fb_span span);
char *fb_span_text(const char *text, fb_span span); // the caller frees it
