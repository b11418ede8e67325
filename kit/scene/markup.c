#include "kit/scene/markup.h"

#include <string.h>

typedef enum { NO_MARK, ITALIC, SUBSCRIPT, SUPERSCRIPT, END } mark;
enum { MARK_BYTES = 3 };

// The marks are U+FDD0 to U+FDD3.
static mark mark_at(const char *text) {
  if (text[0] != '\xef' || text[1] != '\xb7') return NO_MARK;

  const int index = (unsigned char)text[2] - 0x90;
  return index >= 0 && index < END ? (mark)(ITALIC + index) : NO_MARK;
}

static void take_style(fb_span *span) {
  span->italic = false;
  span->level = 0;

  for (unsigned open = span->open; open; open >>= 2) {
    const mark kind = open & 3;
    if (kind == ITALIC) span->italic = true;
    else if (span->level == 0) span->level = kind == SUPERSCRIPT ? 1 : -1;
  }
}

bool fb_next_span(fb_span *span) {
  const char *at = span->text + span->length;
  for (; mark_at(at) != NO_MARK; at += MARK_BYTES) {
    if (mark_at(at) == END) span->open >>= 2;
    else span->open = span->open << 2 | mark_at(at);
  }

  span->text = at;
  span->length = 0;
  while (at[span->length] && mark_at(at + span->length) == NO_MARK) span->length++;

  take_style(span);
  return span->length > 0;
}

double fb_span_rise(const fb_span *span) {
  if (span->level == 0) return 0;
  return span->level > 0 ? 0.36 : -0.2;
}

void fb_strip_markup(char *label) {
  char *end = label;
  for (fb_span span = {.text = label}; fb_next_span(&span); end += span.length) memmove(end, span.text, span.length);
  *end = '\0';
}
