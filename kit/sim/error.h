// How the portable layers report a failure. They never look inside one, so whatever hosts them supplies these two
// functions: kit/host natively, where a fault is GLib's error, and kit/web on a page.
#pragma once

#include "kit/core/compiler.h"

#include <stdbool.h>

typedef struct _GError fb_fault; // NOLINT(bugprone-reserved-identifier): the tag is GLib's

// Each does nothing if `error` is NULL. The caller owns the fault.
void fb_set_error(fb_fault **error, const char *format, ...) FB_PRINTF(2);
void fb_prefix_error(fb_fault **error, const char *format, ...) FB_PRINTF(2);

// Sets `error` and gives false, so that a failing function can end with it.
#define fb_error(...) (fb_set_error(__VA_ARGS__), false)
