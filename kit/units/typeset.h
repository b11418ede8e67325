// Text as a reader sees it once its TeX and HTML are set: "\,\mathrm{m\,s^{-1}}" is " m s^-1".
#pragma once

#include <glib.h>

// Sets at most `length` bytes of `text`, up to the end of its line. Every kind of space becomes ' ', and a command that
// is not known keeps its backslash. `ends`, unless NULL, gets a size_t for each byte of the result: how much of `text`
// it took to get that far. The caller frees the result, which is UTF-8.
char *fb_as_seen(const char *text, size_t length, GArray *ends);

// The value of a raised digit such as ², or -1.
int fb_raised_digit(gunichar letter);
const char *fb_raised_text(int digit);
