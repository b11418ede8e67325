#include "kit/scene/format.h"

#include <stdio.h>
#include <stdlib.h>

char *fb_vformatted(const char *format, va_list arguments) {
  char *text = NULL;
  if (vasprintf(&text, format, arguments) < 0) abort();
  return text;
}

char *fb_formatted(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = fb_vformatted(format, arguments);
  va_end(arguments);
  return text;
}
