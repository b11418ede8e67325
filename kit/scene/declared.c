#include "kit/scene/declared.h"

#include "kit/sim/memory.h"

#include <stdio.h>

#define WORD_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum { LONGEST_NAME = 256 };

// A word, or one other character. It has no length at the end of the text.
typedef struct {
  const char *start;
  int length;
} token;

static bool is(token word, const char *text) {
  return (size_t)word.length == strlen(text) && strncmp(word.start, text, strlen(text)) == 0;
}

static bool same(token a, token b) { return a.length == b.length && strncmp(a.start, b.start, (size_t)a.length) == 0; }

static bool is_name(token word) { return strspn(word.start, WORD_LETTERS) > strspn(word.start, "0123456789"); }

static const char *past_blanks_and_comments(const char *at) {
  while (true) {
    at += strspn(at, " \t\r\n");
    const char *comment_end = strncmp(at, "/*", 2) == 0 ? strstr(at + 2, "*/") : NULL;
    if (comment_end) at = comment_end + 2;
    else if (strncmp(at, "//", 2) == 0) at += strcspn(at, "\n");
    else return at;
  }
}

static token after(token word) {
  const char *start = past_blanks_and_comments(word.start + word.length);
  const int letters = (int)strspn(start, WORD_LETTERS);
  return (token){.start = start, .length = *start && !letters ? 1 : letters};
}

static token first_of(const char *text) { return after((token){.start = text}); }

// Where a macro's definition ends, past any continued lines.
static const char *end_of_directive(const char *at) {
  for (; *at && *at != '\n'; at++)
    if (*at == '\\') at += strspn(at + 1, "\r") + 1;
  return at;
}

static void add(fb_named **list, token name, token member, bool sampler) {
  char whole[LONGEST_NAME];
  snprintf(whole, sizeof whole, "%.*s%s%.*s", name.length, name.start, member.length ? "." : "", member.length,
           member.length ? member.start : "");
  if (fb_named_find(*list, whole)) return;

  fb_declared *declared = fb_named_add(list, whole, sizeof *declared);
  declared->sampler = sampler;
}

static bool ends_declarator(token next) { return is(next, ",") || is(next, ";") || is(next, "[") || is(next, "="); }

// A struct's fields may be listed by a macro, as in `#define FIELDS(F) F(x) F(y)`.
static void add_members_of_macro(fb_named **list, const char *text, token name, token macro) {
  for (token word = first_of(text); word.length; word = after(word)) {
    if (!is(word, "define") || !same(after(word), macro)) continue;

    // Its own parameters are no fields.
    token part = after(after(word));
    if (part.start == after(word).start + macro.length && is(part, "("))
      while (part.length && !is(part, ")")) part = after(part);

    const char *end = end_of_directive(word.start);
    for (; part.length && part.start < end; part = after(part))
      if (is_name(part) && (ends_declarator(after(part)) || is(after(part), ")"))) add(list, name, part, false);
  }
}

// The opening brace of `struct TYPE {` or `FB_STRUCT(TYPE) {`; it has no length if there is none.
static token body_of(const char *text, token type) {
  token word = first_of(text);
  for (; word.length; word = after(word)) {
    if (!same(word, type)) continue;

    const token next = is(after(word), ")") ? after(after(word)) : after(word);
    if (is(next, "{")) return next;
  }
  return word;
}

static void add_uniform(fb_named **list, const char *text, token type, token name) {
  const bool sampler = memmem(type.start, (size_t)type.length, "sampler", strlen("sampler"));
  token word = body_of(text, type);
  if (!word.length) add(list, name, (token){0}, sampler);

  for (; word.length && !is(word, "}"); word = after(word)) {
    if (!is_name(word)) continue;
    if (ends_declarator(after(word))) add(list, name, word, false);
    else if (!is(after(word), ")")) add_members_of_macro(list, text, name, word);
  }
}

// From the word `uniform` to the semicolon.
static void read_statement(fb_named **list, const char *text, token word) {
  token type = word;
  bool typed = false;
  for (; word.length && !is(word, ";"); word = after(word)) {
    if (!is_name(word)) continue;

    typed |= ends_declarator(after(word));
    if (!typed) type = word;
    else if (ends_declarator(after(word))) add_uniform(list, text, type, word);
  }
}

// Where a macro declares uniforms, any word that is handed to a macro may be one.
static void add_macro_arguments(fb_named **list, const char *text) {
  for (token word = first_of(text); word.length; word = after(word))
    if (is_name(word) && (is(after(word), ")") || is(after(word), ","))) add(list, word, (token){0}, false);
}

void fb_declared_read(fb_named **list, const char *text) {
  const char *macro_end = text;
  for (token word = first_of(text); word.length; word = after(word)) {
    if (is(word, "define")) macro_end = end_of_directive(word.start);
    if (!is(word, "uniform")) continue;

    if (word.start < macro_end) add_macro_arguments(list, text);
    else read_statement(list, text, word);
  }
}

// Indices, and members of members, are left out of the comparison.
bool fb_declared_has(fb_named *list, const char *name) {
  const char *dot = strchr(name, '.');
  const char *member = dot ? dot : "";
  const int member_length = dot ? 1 + (int)strcspn(dot + 1, ".[") : 0;

  char plain[LONGEST_NAME];
  snprintf(plain, sizeof plain, "%.*s%.*s", (int)strcspn(name, ".["), name, member_length, member);
  return fb_named_find(list, plain);
}
