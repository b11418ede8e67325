// The token stream, and the arguments that commands take from it.
#include "kit/claims/latex/reader.h"

enum { MAX_LOOKAHEAD_TOKENS = 60 };

GArray *fb_tex_tokens_new(void) { return g_array_new(FALSE, FALSE, sizeof(fb_tex_token)); }

static fb_tex_token lex_token(fb_tex_reader *self) {
  fb_tex_token token = fb_tex_lex_token(self->stream->lexer);
  while (token.kind == FB_TEX_COMMENT) token = fb_tex_lex_token(self->stream->lexer);

  if (fb_tex_is_claim(token)) g_hash_table_add(self->input->unread_claims, GUINT_TO_POINTER(token.offset + 1));
  fb_tex_record_assignment(self, token);
  return token;
}

bool fb_tex_mark_read(const fb_tex_reader *self, fb_tex_token token) {
  return fb_tex_is_claim(token) && !token.expansion_depth &&
         g_hash_table_remove(self->input->unread_claims, GUINT_TO_POINTER(token.offset + 1));
}

fb_tex_token fb_tex_next_token(fb_tex_reader *self) {
  GArray *pending = self->stream->pending;
  const bool is_finished = self->is_stopped || self->input->is_finished;
  if (is_finished || (!pending->len && !self->stream->lexer)) return (fb_tex_token){.text = ""};
  if (!pending->len) return lex_token(self);

  const fb_tex_token token = g_array_index(pending, fb_tex_token, pending->len - 1);
  g_array_set_size(pending, pending->len - 1);
  return token;
}

fb_tex_token fb_tex_peek_token(fb_tex_reader *self) {
  const fb_tex_token token = fb_tex_next_token(self);
  if (token.kind != FB_TEX_END) g_array_append_val(self->stream->pending, token);
  return token;
}

void fb_tex_push_tokens(fb_tex_reader *self, const GArray *tokens) {
  if (self->is_stopped || !tokens->len) return;

  self->pushed_token_count += tokens->len;
  if (self->pushed_token_count > FB_MAX_TEX_MEGATOKENS * 1'000'000UL) {
    fb_tex_report(self, g_array_index(tokens, fb_tex_token, 0).offset,
                  "macros and arguments expand to more than the limit of %d million tokens", FB_MAX_TEX_MEGATOKENS);
    self->is_stopped = true;
    return;
  }

  for (guint i = tokens->len; i-- > 0;)
    g_array_append_val(self->stream->pending, g_array_index(tokens, fb_tex_token, i));
}

void fb_tex_skip_spaces(fb_tex_reader *self) {
  while (fb_tex_peek_token(self).kind == FB_TEX_SPACE) fb_tex_next_token(self);
}

bool fb_tex_accept_character(fb_tex_reader *self, char character) {
  if (!fb_tex_is_character(fb_tex_peek_token(self), character)) return false;

  fb_tex_next_token(self);
  return true;
}

static size_t get_joined_length(fb_tex_token token) {
  return token.kind == FB_TEX_SPACE || token.kind == FB_TEX_PARAGRAPH ? 1 : token.length;
}

char *fb_tex_join_tokens(const GArray *tokens) {
  GString *text = g_string_new(NULL);
  FB_EACH_IN(token, fb_tex_token, tokens) {
    if (token->kind == FB_TEX_SPACE || token->kind == FB_TEX_PARAGRAPH) g_string_append_c(text, ' ');
    else g_string_append_len(text, token->text, token->length);
  }
  return g_string_free(text, FALSE);
}

bool fb_tex_skip_pattern(fb_tex_reader *self, const GRegex *pattern) {
  g_autoptr(GArray) tokens = fb_tex_tokens_new();
  while (tokens->len < MAX_LOOKAHEAD_TOKENS) {
    const fb_tex_kind kind = fb_tex_peek_token(self).kind;
    if (kind == FB_TEX_END || kind == FB_TEX_PARAGRAPH || kind == FB_TEX_VERBATIM || kind == FB_TEX_UNCLOSED) break;

    const fb_tex_token token = fb_tex_next_token(self);
    g_array_append_val(tokens, token);
  }

  g_autofree char *text = fb_tex_join_tokens(tokens);
  fb_match match;
  const size_t matched_length = fb_find_match(pattern, text, 0, strlen(text), &match) ? match.end : 0;

  guint count = 0;
  for (size_t length = 0; count < tokens->len; count++) {
    length += get_joined_length(g_array_index(tokens, fb_tex_token, count));
    if (length > matched_length) break;
  }
  g_array_remove_range(tokens, 0, count);
  fb_tex_push_tokens(self, tokens);
  return count > 0;
}

GArray *fb_tex_take_argument(fb_tex_reader *self) {
  GArray *tokens = fb_tex_tokens_new();
  fb_tex_skip_spaces(self);
  const fb_tex_token first = fb_tex_peek_token(self);
  if (first.kind == FB_TEX_END || first.kind == FB_TEX_CLOSE || first.kind == FB_TEX_PARAGRAPH) return tokens;

  fb_tex_next_token(self);
  if (first.kind != FB_TEX_OPEN) return g_array_append_val(tokens, first);

  for (size_t depth = 1;;) {
    const fb_tex_token token = fb_tex_next_token(self);
    if (token.kind == FB_TEX_END) break;
    if (token.kind == FB_TEX_OPEN) depth++;
    if (token.kind == FB_TEX_CLOSE && --depth == 0) return tokens;
    g_array_append_val(tokens, token);
  }

  if (!self->is_stopped)
    fb_tex_report(self, first.offset,
                  "this { is never closed; a %% hides the rest of its line, so write a percent sign as \\%%");
  self->is_stopped = true;
  return g_array_set_size(tokens, 0);
}

GArray *fb_tex_take_delimited(fb_tex_reader *self, char opener, char closer) {
  if (!fb_tex_is_character(fb_tex_peek_token(self), opener)) return NULL;

  g_autoptr(GArray) tokens = fb_tex_tokens_new();
  for (size_t depth = 0;;) {
    const fb_tex_token token = fb_tex_peek_token(self);
    if (token.kind == FB_TEX_END || (!depth && (token.kind == FB_TEX_CLOSE || token.kind == FB_TEX_PARAGRAPH))) break;

    fb_tex_next_token(self);
    if (!depth && fb_tex_is_character(token, closer)) return g_array_remove_index(g_steal_pointer(&tokens), 0);
    if (token.kind == FB_TEX_OPEN) depth++;
    if (token.kind == FB_TEX_CLOSE) depth--;
    g_array_append_val(tokens, token);
  }

  fb_tex_push_tokens(self, tokens);
  return NULL;
}

GArray *fb_tex_take_option(fb_tex_reader *self) {
  g_autoptr(GArray) space = fb_tex_tokens_new();
  if (fb_tex_peek_token(self).kind == FB_TEX_SPACE) {
    const fb_tex_token token = fb_tex_next_token(self);
    g_array_append_val(space, token);
  }

  GArray *option = fb_tex_take_delimited(self, '[', ']');
  if (!option) fb_tex_push_tokens(self, space);
  return option;
}

char *fb_tex_take_name(fb_tex_reader *self) {
  g_autoptr(GArray) tokens = fb_tex_take_argument(self);
  return fb_tex_expand_name(self, tokens);
}

void fb_tex_skip_argument(fb_tex_reader *self) { g_array_unref(fb_tex_take_argument(self)); }

void fb_tex_skip_option(fb_tex_reader *self) {
  GArray *option = fb_tex_take_option(self);
  if (option) g_array_unref(option);
}
