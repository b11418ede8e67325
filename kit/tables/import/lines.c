#include "kit/tables/import/lines.h"

fb_lines fb_lines_open(fb_rest rest) {
  return (fb_lines){
      .rest = rest, .text = g_string_new(NULL), .words = g_ptr_array_new(), .word_buffer = g_string_new(NULL)};
}

void fb_lines_close(fb_lines *lines) {
  g_string_free(lines->text, TRUE);
  g_ptr_array_unref(lines->words);
  g_string_free(lines->word_buffer, TRUE);
}

bool fb_read_line(fb_lines *lines) {
  while (lines->rest.at < lines->rest.end) {
    const char *start = lines->rest.at;
    const char *end = fb_skip_line(&lines->rest);
    while (start < end && g_ascii_isspace(*start)) start++;
    while (start < end && g_ascii_isspace(end[-1])) end--;
    if (start == end) continue;

    g_string_truncate(lines->text, 0);
    fb_append_bytes(lines->text, start, (size_t)(end - start));
    return true;
  }
  return false;
}

size_t fb_split_words(fb_lines *lines, const char *text, const char *separators) {
  g_string_assign(lines->word_buffer, text);
  g_ptr_array_set_size(lines->words, 0);

  bool is_in_word = false;
  for (char *at = lines->word_buffer->str; *at; at++) {
    const bool is_separator = g_ascii_isspace(*at) || (*separators && strchr(separators, *at));
    if (is_separator) *at = '\0';
    else if (!is_in_word) g_ptr_array_add(lines->words, at);
    is_in_word = !is_separator;
  }
  return lines->words->len;
}

const char *fb_skip_prefix(const char *text, const char *prefix) {
  if (!g_str_has_prefix(text, prefix)) return nullptr;
  text += strlen(prefix);
  return text + strspn(text, " \t");
}

bool fb_starts_with(fb_rest file, const char *signature) {
  return fb_get_size(file) >= strlen(signature) && memcmp(file.at, signature, strlen(signature)) == 0;
}

bool fb_contains_near_start(fb_rest file, const char *signature) {
  return g_strstr_len(file.at, (gssize)MIN(fb_get_size(file), 8192), signature);
}

GPtrArray *fb_read_preamble(fb_rest file, const char *marks, fb_rest *body) {
  GPtrArray *preamble = g_ptr_array_new_with_free_func(g_free);
  g_auto(fb_lines) lines = fb_lines_open(file);

  *body = file;
  while (preamble->len < FB_MAX_HEADING_COUNT && fb_read_line(&lines) && strchr(marks, *lines.text->str)) {
    g_ptr_array_add(preamble, g_strdup(lines.text->str));
    *body = lines.rest;
  }
  return preamble;
}
