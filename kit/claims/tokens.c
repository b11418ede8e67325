#include "kit/claims/tokens.h"

static bool is_word_character(const char *text) {
  const gunichar character = g_utf8_get_char(text);
  return g_unichar_isalnum(character) || character == '_';
}

static size_t get_contraction_length(const char *text) {
  if (g_str_has_prefix(text, "n't")) return strlen("n't");
  return g_str_has_prefix(text, "n’t") ? strlen("n’t") : 0;
}

// A TeX command is a word, and so is a possessive.
static const char *find_word_end(const char *start, const char *limit) {
  const char *end = g_utf8_find_next_char(start, NULL);
  if (g_ascii_strncasecmp(start, "cannot", strlen("cannot")) == 0) return MIN(start + strlen("can"), limit);

  while (end < limit && is_word_character(end) && !get_contraction_length(end)) end = g_utf8_find_next_char(end, NULL);
  if (end < limit && (g_str_has_prefix(end, "'s") || g_str_has_prefix(end, "’s"))) end = strchr(end, 's') + 1;
  return MIN(end, limit);
}

static fb_token read_token(const char *start, const char *limit) {
  fb_token token = {.source = start, .is_word = is_word_character(start) || *start == '\\'};
  const size_t contraction_length = get_contraction_length(start);

  const char *end = g_utf8_find_next_char(start, NULL);
  if (contraction_length) end = start + contraction_length;
  else if (token.is_word) end = find_word_end(start, limit);
  else if (strchr("<>!=", *start) && *end == '=') end++;

  token.length = (size_t)(MIN(end, limit) - start);
  for (size_t i = 0; i < MIN(token.length, FB_TOKEN_SIZE - 1); i++) token.text[i] = g_ascii_tolower(start[i]);
  if (contraction_length) g_strlcpy(token.text, "not", FB_TOKEN_SIZE);
  return token;
}

GArray *fb_tokenize(const char *text, size_t from, size_t to, size_t link_start, size_t link_end) {
  GArray *tokens = g_array_new(FALSE, FALSE, sizeof(fb_token));
  for (size_t at = from; at < to;) {
    // After a sign, as in "≤**[3]**", CommonMark leaves emphasis marks as text, and pandoc does not.
    const bool opens_emphasis = at < link_start && at + strspn(text + at, "*") >= link_start;
    if (text[at] == ' ' || opens_emphasis) {
      at++;
      continue;
    }

    size_t limit = to;
    if (at < link_end) limit = MIN(limit, at < link_start ? link_start : link_end);
    fb_token token = read_token(text + at, text + limit);
    token.in_link = link_start <= at && at < link_end;
    g_array_append_val(tokens, token);
    at += token.length;
  }
  return tokens;
}

fb_cursor fb_get_cursor(const GArray *tokens) {
  static const fb_token none;
  const fb_token *first = tokens->len ? &g_array_index(tokens, fb_token, 0) : &none;
  return (fb_cursor){.first = first, .end = first + tokens->len};
}

// Matching.

static bool matches_word(const fb_token *token, const char *word, size_t length) {
  if (*word != *token->text) return false;
  if (length == 1 || word[length - 1] != '*') return strncmp(token->text, word, length) == 0 && !token->text[length];

  static const char *const endings[] = {"", "e", "s", "es", "ed", "ing", NULL};
  return strncmp(token->text, word, length - 1) == 0 && g_strv_contains(endings, token->text + length - 1);
}

static bool matches_phrase(const fb_token *token, const char *phrase, const char *phrase_end) {
  for (const char *word = phrase; word < phrase_end; token++) {
    const size_t length = strcspn(word, " |");
    if (!matches_word(token, word, length)) return false;
    word += length + 1;
  }
  return true;
}

// The number of tokens in the longest phrase at one end of the cursor, or 0.
static ptrdiff_t match_longest(fb_cursor cursor, const char *phrases, bool at_end) {
  const ptrdiff_t available = cursor.end - cursor.first;
  ptrdiff_t longest = 0;
  for (const char *phrase = phrases; available && *phrase;) {
    ptrdiff_t count = 1;
    const char *end = phrase;
    for (; *end && *end != '|'; end++) count += *end == ' ';

    if (count > longest && count <= available &&
        matches_phrase(at_end ? cursor.end - count : cursor.first, phrase, end))
      longest = count;
    phrase = end + (*end == '|');
  }
  return longest;
}

bool fb_take_first(fb_cursor *cursor, const char *phrases) {
  const ptrdiff_t count = match_longest(*cursor, phrases, false);
  cursor->first += count;
  return count > 0;
}

bool fb_take_last(fb_cursor *cursor, const char *phrases) {
  const ptrdiff_t count = match_longest(*cursor, phrases, true);
  cursor->end -= count;
  return count > 0;
}

bool fb_has_first(fb_cursor cursor, const char *phrases) { return fb_take_first(&cursor, phrases); }

bool fb_has_last(fb_cursor cursor, const char *phrases) { return fb_take_last(&cursor, phrases); }

bool fb_token_is(const fb_token *token, const char *phrases) {
  return fb_has_first((fb_cursor){.first = token, .end = token + 1}, phrases);
}

char *fb_copy_token(const fb_token *token) { return g_strndup(token->source, token->length); }
