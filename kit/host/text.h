// The native side of kit/sim/text.h: the same with GLib's containers, and what only a command line needs.
// Returned strings belong to the caller.
#pragma once

#include "kit/sim/text.h"

#include <glib.h>

#define FB_ADD_NAMES(names, list) fb_add_names(names, list, sizeof((list)[0]))
void fb_add_names(GPtrArray *names, const void *list, size_t stride);
void fb_unknown_name(GError **error, const char *kind, const char *name, const GPtrArray *valid);

// UTF-8 text, trimmed, with every kind of space and the minus sign as a keyboard gives them.
char *fb_plain_typed(const char *text);

// A word as a shell must be given it: quoted only if need be.
char *fb_shell_word(const char *word);
void fb_put_shell_word(fb_sink sink, const char *word); // allocates nothing

fb_sink fb_string_sink(GString *text);
