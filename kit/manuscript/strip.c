#include "kit/manuscript/strip.h"

#include "kit/claims/pattern.h"

FB_PATTERN(draft_mark, G_REGEX_RAW, "\\\\fieldbook@mark\\s*+\\\\fieldbook@(?:claimed|given)\\s*+")
FB_PATTERN(embedded_database, FB_SYNTAX, "\\\\begin *+\\{filecontents\\*?\\}(?:\\[[^]]*+\\])? *+\\{[^}]*\\.bib\\}")
FB_PATTERN(
    private_field, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_DOTALL,
    "^ *+\\\\(?:(?:field\\{(?:abstract|annotation|annote|library|file|comment)\\}|keyw)(\\{(?:[^{}\\\\]++|\\\\.|(?1))*+\\})"
    "|verb\\{file\\}.*?\\\\endverb)\\n")

typedef struct {
  fb_tex_lexer lexer;
  GString *output;
  GArray *closers; // for each open brace, whether it is written
  bool ends_in_control_word;
  bool is_at_seam; // markup has just been removed, so the next token must not join a control word
  bool opens_claim_text;
} stripper;

static void write_token(stripper *self, fb_tex_token token) {
  if (self->is_at_seam && self->ends_in_control_word) {
    if (g_ascii_isalpha(*token.text)) g_string_append_c(self->output, ' ');
    else if (token.kind == FB_TEX_SPACE) g_string_append(self->output, "{}");
  }

  g_string_append_len(self->output, token.text, token.length);
  self->ends_in_control_word = fb_tex_is_control_word(token);
  self->is_at_seam = false;
}

// A comment also removes its line's end, so a bare % stays where text precedes it.
static void write_comment(stripper *self, fb_tex_token comment) {
  GString *output = self->output;
  size_t line_start = output->len;
  while (line_start && strchr(" \t", output->str[line_start - 1])) line_start--;

  const bool fills_line = !line_start || strchr("\r\n", output->str[line_start - 1]);
  if (*comment.text != '%') {
    g_string_append(output, "%"); // a comment environment takes the rest of its line
    self->lexer.offset += strcspn(self->lexer.text + self->lexer.offset, "\r\n");
    return;
  }

  const char *line_end = comment.text + strcspn(comment.text, "\r\n");
  const char *indent = MIN(line_end + strspn(line_end, "\r\n"), comment.text + comment.length);
  if (fills_line) g_string_truncate(output, line_start);
  else g_string_append(output, "%\n");
  g_string_append_len(output, indent, comment.text + comment.length - indent);
  self->ends_in_control_word = false;
}

static void skip_blanks(stripper *self) {
  for (fb_tex_lexer next = self->lexer;; self->lexer = next) {
    const fb_tex_kind kind = fb_tex_lex_token(&next).kind;
    if (kind != FB_TEX_SPACE && kind != FB_TEX_COMMENT) return;
  }
}

static void skip_group(stripper *self) {
  int depth = 0;
  do {
    const fb_tex_kind kind = fb_tex_lex_token(&self->lexer).kind;
    if (kind == FB_TEX_END) return;
    depth += (kind == FB_TEX_OPEN) - (kind == FB_TEX_CLOSE);
  } while (depth > 0);
}

// A retraction stays struck through, since its text alone would be false.
static void remove_claim_command(stripper *self, fb_tex_token command) {
  skip_blanks(self);
  if (!fb_tex_is_command(command, "given")) skip_group(self);
  skip_blanks(self);

  if (fb_tex_is_command(command, "retracted")) g_string_append(self->output, "\\sout");
  else self->opens_claim_text = true;
}

static void write_brace(stripper *self, fb_tex_token brace) {
  bool is_written = true;
  if (brace.kind == FB_TEX_OPEN) {
    is_written = !self->opens_claim_text;
    self->opens_claim_text = false;
    g_array_append_val(self->closers, is_written);
  } else if (self->closers->len) {
    is_written = g_array_index(self->closers, bool, self->closers->len - 1);
    g_array_set_size(self->closers, self->closers->len - 1);
  }

  if (is_written) write_token(self, brace);
  else self->is_at_seam = true;
}

static void strip_until(stripper *self, size_t end, bool removes_claims) {
  while (self->lexer.offset < end) {
    const fb_tex_token token = fb_tex_lex_token(&self->lexer);
    if (token.kind == FB_TEX_COMMENT) write_comment(self, token);
    else if (token.kind == FB_TEX_OPEN || token.kind == FB_TEX_CLOSE) write_brace(self, token);
    else if (removes_claims && fb_tex_is_claim(token)) remove_claim_command(self, token);
    else if (token.kind != FB_TEX_VERBATIM || !fb_find_match(embedded_database(), token.text, 0, token.length, NULL))
      write_token(self, token);
  }
}

// What takes the region's place, or NULL if it stays. The caller frees it.
static char *get_replacement(const fb_tex_region *region, fb_strip_options options) {
  if (region->start == region->end) return NULL;

  switch (region->kind) {
  case FB_TEX_DEAD_BRANCH: return g_strdup(region->text);
  case FB_TEX_BIBLIOGRAPHY: return g_strdup(options.bibliography);
  case FB_TEX_FILE_NAME: return g_strdup(g_hash_table_lookup(options.moved_files, region->text));
  case FB_TEX_PACKAGE: break;
  }

  g_autofree char *others = *region->text ? g_strdup_printf("\\usepackage{%s}", region->text) : g_strdup("");
  return g_strconcat(others, options.needs_ulem ? "\\usepackage[normalem]{ulem}" : "", NULL);
}

static int compare_regions(const void *a, const void *b) {
  const fb_tex_region *first = a;
  const fb_tex_region *second = b;
  return (first->start > second->start) - (first->start < second->start);
}

static char *strip(const char *text, fb_tex_syntax syntax, GArray *regions, fb_strip_options options) {
  syntax.keeps_comments = true; // the reader has decided which environments are comments
  g_autoptr(GArray) closers = g_array_new(FALSE, FALSE, sizeof(bool));
  stripper self = {.lexer = {.text = text, .syntax = &syntax}, .output = g_string_new(NULL), .closers = closers};

  for (guint i = 0; regions && i < regions->len; i++) {
    const fb_tex_region *region = &g_array_index(regions, fb_tex_region, i);
    g_autofree char *replacement = get_replacement(region, options);
    if (!replacement) continue;

    strip_until(&self, region->start, true);
    if (self.lexer.offset > region->start) continue;
    g_string_append(self.output, replacement);
    self.lexer.offset = region->end;
  }

  strip_until(&self, strlen(text), regions != NULL);
  return g_string_free(self.output, FALSE);
}

char *fb_strip_file(const fb_manuscript *manuscript, const fb_tex_file *file, fb_strip_options options) {
  g_array_sort(file->regions, compare_regions);
  return strip(file->notebook->text, manuscript->syntax, file->regions, options);
}

// REVTeX moves footnotes into the bibliography, with their claims half expanded.
char *fb_strip_bibtex_output(const char *bbl) {
  g_autofree char *unmarked = g_regex_replace_literal(draft_mark(), bbl, -1, 0, "", 0, NULL);
  g_autoptr(GString) text = g_string_new(unmarked);
  g_string_replace(text, "\\fieldbook@strike", "\\sout", 0);

  fb_tex_syntax syntax = fb_tex_syntax_new();
  char *stripped = strip(text->str, syntax, NULL, (fb_strip_options){0});
  fb_tex_syntax_clear(&syntax);
  return stripped;
}

char *fb_strip_biblatex_fields(const char *bbl) {
  return g_regex_replace_literal(private_field(), bbl, -1, 0, "", 0, NULL);
}
