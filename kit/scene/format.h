// printf into new memory, which the caller frees.
#pragma once

#include "kit/core/compiler.h"

#include <stdarg.h>

char *fb_formatted(const char *format, ...) FB_PRINTF(1);
char *fb_vformatted(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));
