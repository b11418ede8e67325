// What the files of the parser share. A function that fails sets the error, and returns NULL or false.
#pragma once

#include "kit/formula/formula.h"

typedef struct {
  fb_formula *formula;
  const char *at;
  int depth;
  size_t condition_count; // of those parsed so far
  GError **error;
} fb_parser;

size_t fb_get_name_length(const char *text);
bool fb_peek_token(fb_parser *self, const char *token);
bool fb_accept_token(fb_parser *self, const char *token);
char *fb_take_text(fb_parser *self, size_t length); // the caller frees it
fb_term *fb_fail_expecting(fb_parser *self, const char *what);

fb_term *fb_add_term(fb_parser *self, fb_operation operation); // the formula owns it
fb_term *fb_end_term(const fb_parser *self, fb_term *term, const char *start);

// Whether `operand` is a comparison just where the operation needs one.
bool fb_check_operand(fb_parser *self, fb_operation operation, const fb_term *operand);

fb_term *fb_parse_expression(fb_parser *self);
fb_term *fb_parse_condition(fb_parser *self, fb_term *value);
fb_term *fb_parse_call(fb_parser *self, const char *name, const char *start); // from after its '('
