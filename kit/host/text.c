#include "kit/host/text.h"

#include <string.h>

void fb_set_error(GError **error, const char *format, ...) {
  if (!error) return;
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(g_quark_from_static_string("fieldbook"), 0, format, arguments));
  va_end(arguments);
}

void fb_prefix_error(GError **error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *prefix = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_prefix_error(error, "%s", prefix);
}

void fb_unknown_name(GError **error, const char *kind, const char *name, const GPtrArray *valid) {
  fb_unknown_among(error, kind, name, (const char *const *)valid->pdata, valid->len);
}

void fb_add_names(GPtrArray *names, const void *list, size_t stride) {
  for (const char *entry = list; entry && *(char *const *)(const void *)entry; entry += stride)
    g_ptr_array_add(names, *(char *const *)(const void *)entry);
}

char *fb_plain_typed(const char *text) {
  enum { MINUS_SIGN = 0x2212 };
  GString *plain = g_string_new(NULL);
  for (; *text; text = g_utf8_find_next_char(text, NULL)) {
    gunichar letter = g_utf8_get_char(text);
    if (g_unichar_isspace(letter)) letter = ' ';
    if (letter == MINUS_SIGN) letter = '-';
    g_string_append_unichar(plain, letter);
  }
  return g_strstrip(g_string_free(plain, FALSE));
}

void fb_put_shell_word(fb_sink sink, const char *word) {
  const bool plain = *word && !word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_./=:+,")];
  if (plain) {
    fb_put(sink, word);
    return;
  }

  fb_put(sink, "'");
  for (; *word; word++) {
    if (*word == '\'') fb_put(sink, "'\\''");
    else sink.write(sink.context, word, 1);
  }
  fb_put(sink, "'");
}

char *fb_shell_word(const char *word) {
  GString *quoted = g_string_new(NULL);
  fb_put_shell_word(fb_string_sink(quoted), word);
  return g_string_free(quoted, FALSE);
}

static void append(void *text, const void *bytes, size_t size) { g_string_append_len(text, bytes, (gssize)size); }

fb_sink fb_string_sink(GString *text) { return (fb_sink){.write = append, .context = text}; }
