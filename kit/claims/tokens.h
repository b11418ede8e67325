// Typeset text as words and signs, and a cursor that consumes phrases from either end.
#pragma once

#include <glib.h>

enum { FB_TOKEN_SIZE = 32 };

typedef struct {
  char text[FB_TOKEN_SIZE]; // in lower case, and truncated; "n't" is "not"
  const char *source;       // in the typeset text
  size_t length;
  bool is_word;
  bool in_link;
} fb_token;

// The tokens of text[from, to), of which text[link_start, link_end) is the claim's. The caller frees the array.
GArray *fb_tokenize(const char *text, size_t from, size_t to, size_t link_start, size_t link_end);

// The tokens in [first, end) that are not yet consumed. Copy it to try something.
typedef struct {
  const fb_token *first, *end;
} fb_cursor;

fb_cursor fb_get_cursor(const GArray *tokens);

// `phrases` has '|' between phrases and ' ' between tokens. A '*' after a verb's stem accepts the endings e, s, es, ed
// and ing. The longest phrase that matches is consumed.
bool fb_take_first(fb_cursor *cursor, const char *phrases);
bool fb_take_last(fb_cursor *cursor, const char *phrases);

bool fb_has_first(fb_cursor cursor, const char *phrases);
bool fb_has_last(fb_cursor cursor, const char *phrases);
bool fb_token_is(const fb_token *token, const char *phrases);

char *fb_copy_token(const fb_token *token); // as it is written; the caller frees it
