#include "kit/claims/latex/lexer.h"

#define LETTERS G_CSET_a_2_z G_CSET_A_2_Z "@"

#define VERBATIM_ENVIRONMENTS                                                                                     \
  "verbatim verbatim* Verbatim Verbatim* BVerbatim LVerbatim SaveVerbatim VerbatimOut verbatimtab boxedverbatim " \
  "spverbatim lstlisting minted tcblisting filecontents filecontents* luacode luacode* pycode sagesilent CCSXML"

enum { MAX_INLINE_VERBATIM_BYTES = 2000, MAX_NAME_BYTES = 80 };

fb_tex_syntax fb_tex_syntax_new(void) {
  fb_tex_syntax syntax = {.environments = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  g_auto(GStrv) names = g_strsplit(VERBATIM_ENVIRONMENTS, " ", -1);
  for (char **name = names; *name; name++) fb_tex_declare_environment(&syntax, *name, FB_TEX_VERBATIM);
  fb_tex_declare_environment(&syntax, "comment", FB_TEX_COMMENT);
  return syntax;
}

void fb_tex_syntax_clear(fb_tex_syntax *syntax) { g_hash_table_unref(syntax->environments); }

void fb_tex_declare_environment(fb_tex_syntax *syntax, const char *name, fb_tex_kind kind) {
  g_hash_table_insert(syntax->environments, g_strdup(name), GUINT_TO_POINTER(kind));
}

bool fb_tex_is_command(fb_tex_token token, const char *name) {
  return token.kind == FB_TEX_COMMAND && token.length == strlen(name) + 1 &&
         memcmp(token.text + 1, name, token.length - 1) == 0;
}

bool fb_tex_is_character(fb_tex_token token, char character) {
  return token.kind == FB_TEX_CHARACTER && *token.text == character;
}

bool fb_tex_is_control_word(fb_tex_token token) {
  return token.kind == FB_TEX_COMMAND && token.length > 1 && (token.length > 2 || g_ascii_isalpha(token.text[1]));
}

bool fb_tex_list_contains(const char *names, const char *name, size_t length) {
  for (const char *at = names; *at; at += *at == ' ') {
    const size_t item_length = strcspn(at, " ");
    if (item_length == length && memcmp(at, name, length) == 0) return true;
    at += item_length;
  }
  return false;
}

bool fb_tex_is_listed(fb_tex_token token, const char *names) {
  return token.kind == FB_TEX_COMMAND && fb_tex_list_contains(names, token.text + 1, token.length - 1);
}

bool fb_tex_is_claim(fb_tex_token token) { return fb_tex_is_listed(token, "claim given retracted"); }

// Verbatim text.

// The end of the text that the character at `start` opens, or NULL if it does not close on its line.
static const char *skip_delimited(const char *start) {
  if (!g_ascii_isgraph(*start)) return NULL;

  const char closer = *start == '{' ? '}' : *start == '[' ? ']' : *start;
  int depth = 1;
  for (const char *at = start + 1; *at && *at != '\n' && at - start < MAX_INLINE_VERBATIM_BYTES; at++) {
    if (*at == closer) depth--;
    else if (*at == *start) depth++;
    if (!depth) return at + 1;
  }
  return NULL;
}

// \verb closes with the character that opened it, even if that is a bracket.
static const char *skip_verb(const char *start) {
  if (!g_ascii_isgraph(*start)) return NULL;

  for (const char *at = start + 1; *at && *at != '\n' && at - start < MAX_INLINE_VERBATIM_BYTES; at++)
    if (*at == *start) return at + 1;
  return NULL;
}

// The end of the command's verbatim argument, or NULL if it has none.
static const char *skip_inline_verbatim(fb_tex_token command) {
  const char *at = command.text + command.length;
  if (fb_tex_is_listed(command, "verb spverb")) return skip_verb(at + (*at == '*'));
  if (fb_tex_is_listed(command, "url nolinkurl path href doi"))
    return *at && strchr("{|", *at) ? skip_delimited(at) : NULL;

  const bool has_language = fb_tex_is_listed(command, "mintinline mint");
  if (!has_language && !fb_tex_is_listed(command, "lstinline Verb")) return NULL;

  if (*at == '[') at = skip_delimited(at);
  if (at && has_language) at = skip_delimited(at);
  return at && !strchr("}\\", *at) ? skip_delimited(at) : NULL;
}

// The name in the braces after a command, or NULL. The caller frees it.
static char *read_braced_name(fb_tex_token command) {
  const char *at = command.text + command.length;
  at += strspn(at, " ");
  const char *closer = *at == '{' ? memchr(at, '}', strnlen(at, MAX_NAME_BYTES)) : NULL;
  return closer ? g_strndup(at + 1, (size_t)(closer - at - 1)) : NULL;
}

static void extend_over_environment(const fb_tex_syntax *syntax, fb_tex_token *token) {
  g_autofree char *name = read_braced_name(*token);
  const guint kind = name ? GPOINTER_TO_UINT(g_hash_table_lookup(syntax->environments, name)) : 0;
  if (!kind) return;

  g_autofree char *closer = g_strdup_printf("\\end{%s}", name);
  const char *end = strstr(token->text, closer);
  token->kind = end ? (guint8)kind : FB_TEX_UNCLOSED;
  token->length = (guint32)(end ? (size_t)(end - token->text) + strlen(closer) : strlen(token->text));
}

static void apply_declaration(fb_tex_syntax *syntax, fb_tex_token command) {
  if (fb_tex_is_listed(command, "MakeShortVerb DefineShortVerb lstMakeShortInline")) {
    const char *at = command.text + command.length;
    if (*at == '[') at = skip_delimited(at);
    if (at) at += strspn(at, "*{\\");
    if (at && g_ascii_ispunct(*at)) syntax->short_verbatim = *at;
  }
  if (fb_tex_is_listed(command, "DeleteShortVerb UndefineShortVerb lstDeleteShortInline")) syntax->short_verbatim = 0;

  fb_tex_kind kind = FB_TEX_END;
  if (fb_tex_is_listed(command, "lstnewenvironment DefineVerbatimEnvironment newtcblisting")) kind = FB_TEX_VERBATIM;
  else if (syntax->keeps_comments || !fb_tex_is_listed(command, "includecomment specialcomment")) return;

  g_autofree char *name = read_braced_name(command);
  if (name) fb_tex_declare_environment(syntax, name, kind);
}

// Tokens.

static void lex_command(fb_tex_syntax *syntax, fb_tex_token *token) {
  const char *name = token->text + 1;
  size_t length = strspn(name, LETTERS);
  if (!length && *name && !strchr("\r\n", *name)) length = (size_t)(g_utf8_find_next_char(name, NULL) - name);
  token->kind = FB_TEX_COMMAND;
  token->length = (guint32)length + 1;

  const char *end = skip_inline_verbatim(*token);
  if (end) {
    token->kind = FB_TEX_VERBATIM;
    token->length = (guint32)(end - token->text);
  } else if (fb_tex_is_command(*token, "begin")) {
    extend_over_environment(syntax, token);
  } else {
    apply_declaration(syntax, *token);
  }
}

static void lex_comment(fb_tex_token *token) {
  const char *at = token->text + strcspn(token->text, "\r\n");
  at += *at == '\r';
  at += *at == '\n';
  token->kind = FB_TEX_COMMENT;
  token->length = (guint32)(at + strspn(at, " \t") - token->text);
}

static void lex_whitespace(const fb_tex_lexer *lexer, fb_tex_token *token) {
  token->length = (guint32)strspn(token->text, " \t\r\n");
  size_t line_end_count = lexer->follows_comment;
  for (const char *at = token->text; at < token->text + token->length; at++)
    line_end_count += *at == '\n' || (*at == '\r' && at[1] != '\n');
  token->kind = line_end_count > 1 ? FB_TEX_PARAGRAPH : FB_TEX_SPACE;
}

static void lex_character(const fb_tex_syntax *syntax, fb_tex_token *token) {
  const char *end = *token->text == syntax->short_verbatim ? skip_verb(token->text) : NULL;
  token->kind = end ? FB_TEX_VERBATIM : FB_TEX_CHARACTER;
  token->length = (guint32)((end ? end : g_utf8_find_next_char(token->text, NULL)) - token->text);
}

fb_tex_token fb_tex_lex_token(fb_tex_lexer *lexer) {
  fb_tex_token token = {.text = lexer->text + lexer->offset, .length = 1, .offset = (guint32)lexer->offset};
  switch (*token.text) {
  case '\0': token.length = 0; break;
  case '{': token.kind = FB_TEX_OPEN; break;
  case '}': token.kind = FB_TEX_CLOSE; break;
  case '%': lex_comment(&token); break;
  case '\\': lex_command(lexer->syntax, &token); break;
  case ' ':
  case '\t':
  case '\r':
  case '\n': lex_whitespace(lexer, &token); break;
  default: lex_character(lexer->syntax, &token);
  }

  lexer->offset += token.length;
  lexer->follows_comment = *token.text == '%';
  return token;
}

bool fb_tex_starts_comment(const char *text, size_t offset) {
  fb_tex_syntax syntax = fb_tex_syntax_new();
  fb_tex_lexer lexer = {.text = text, .syntax = &syntax};
  while (lexer.offset < offset) fb_tex_lex_token(&lexer);
  fb_tex_syntax_clear(&syntax);
  return lexer.offset == offset && text[offset] == '%';
}
