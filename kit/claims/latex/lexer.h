// Splits LaTeX source into tokens, under the default category codes. The tokens cover every byte of the text.
#pragma once

#include <glib.h>

typedef enum {
  FB_TEX_END,
  FB_TEX_CHARACTER,
  FB_TEX_COMMAND, // with its backslash
  FB_TEX_OPEN,
  FB_TEX_CLOSE,
  FB_TEX_SPACE,
  FB_TEX_PARAGRAPH,
  FB_TEX_COMMENT,  // from a % to the next line's text, or a whole comment environment
  FB_TEX_VERBATIM, // a whole verbatim command or environment
  FB_TEX_UNCLOSED, // a verbatim or comment environment that runs to the end of the text
} fb_tex_kind;

typedef struct {
  const char *text; // borrowed, and not terminated
  guint32 length;
  guint32 offset; // in the file; for a token of a macro's body, the offset at which the macro is used
  guint8 kind;
  guint8 expansion_depth; // 0 if it stands in the file at `offset`
  bool is_required;       // the upload keeps it even where a macro discards it
} fb_tex_token;

// The verbatim syntax of a manuscript. The lexer extends it when it passes a declaration.
typedef struct {
  GHashTable *environments; // maps a name to FB_TEX_VERBATIM or FB_TEX_COMMENT
  char short_verbatim;      // the delimiter that \MakeShortVerb declared, or 0
  bool keeps_comments;      // \includecomment has no effect, as in a dead branch
} fb_tex_syntax;

fb_tex_syntax fb_tex_syntax_new(void);
void fb_tex_syntax_clear(fb_tex_syntax *syntax);
void fb_tex_declare_environment(fb_tex_syntax *syntax, const char *name, fb_tex_kind kind);

typedef struct {
  const char *text; // UTF-8
  fb_tex_syntax *syntax;
  size_t offset;
  bool follows_comment;
} fb_tex_lexer;

fb_tex_token fb_tex_lex_token(fb_tex_lexer *lexer);

// Whether a comment starts at `offset`, which it does not within verbatim text or another comment.
bool fb_tex_starts_comment(const char *text, size_t offset);

bool fb_tex_is_command(fb_tex_token token, const char *name); // `name` has no backslash
bool fb_tex_is_character(fb_tex_token token, char character);
bool fb_tex_is_control_word(fb_tex_token token); // a command of letters, after which TeX skips spaces
bool fb_tex_is_claim(fb_tex_token token);        // \claim, \given or \retracted

// Whether the token is a command that `names` lists, with spaces between them.
bool fb_tex_is_listed(fb_tex_token token, const char *names);
bool fb_tex_list_contains(const char *names, const char *name, size_t length);
