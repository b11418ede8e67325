// Lines and blank-separated words, for formats that have no quoting.
#pragma once

#include "kit/tables/import/rows.h"

typedef struct {
  fb_rest rest;
  GString *text;    // the current line, without its ending or the blanks around it
  GPtrArray *words; // after fb_split_words; they point into `word_buffer`
  GString *word_buffer;
} fb_lines;

fb_lines fb_lines_open(fb_rest rest);
void fb_lines_close(fb_lines *lines);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fb_lines, fb_lines_close)

// Advances to the next line that is not blank. Returns false at the end.
bool fb_read_line(fb_lines *lines);

// Splits `text` into lines->words, at blanks and at the characters of `separators`. Returns their count.
size_t fb_split_words(fb_lines *lines, const char *text, const char *separators);

// What follows `prefix` and any blanks in `text`, or NULL if it starts otherwise.
const char *fb_skip_prefix(const char *text, const char *prefix);

bool fb_starts_with(fb_rest file, const char *signature);
bool fb_contains_near_start(fb_rest file, const char *signature); // in the first 8 KiB

// The lines at the start of `file` that begin with one of `marks`. `body` gets the rest. The caller frees the array.
GPtrArray *fb_read_preamble(fb_rest file, const char *marks, fb_rest *body);
