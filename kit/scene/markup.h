// Subscripts, superscripts and italics in a label:
//
//   "energy (" FB_ITALIC("k") FB_SUB("B") FB_ITALIC("T") ")"
//
// The marks are characters that Unicode keeps for a program's own use, so nothing that anyone types is mark-up.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define FB_ITALIC(text) "\xef\xb7\x90" text "\xef\xb7\x93"
#define FB_SUB(text) "\xef\xb7\x91" text "\xef\xb7\x93"
#define FB_SUP(text) "\xef\xb7\x92" text "\xef\xb7\x93"

// The kit's side: a stretch of a label that is all in one style.
typedef struct {
  const char *text;
  size_t length;
  bool italic;
  int level;     // 1 in a superscript, -1 in a subscript
  unsigned open; // the marks that have not ended yet, two bits each, innermost lowest
} fb_span;

#define FB_SCRIPT_SIZE 0.75 // of a subscript's or superscript's type, against the label's

// Moves on to the next stretch, if there is one. Start with `fb_span span = {.text = label}`.
bool fb_next_span(fb_span *span);

// How far above the baseline a stretch stands, against the size of the label's type.
double fb_span_rise(const fb_span *span);

// Removes the marks, in place.
void fb_strip_markup(char *label);
