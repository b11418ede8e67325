// The manuscript's own macros. A simple one is expanded, so that its text is read where it is used. Any other is
// opaque: the reader treats it as an unknown command, and reads its arguments as text.
#include "kit/claims/latex/reader.h"

#define PROGRAMMING_COMMANDS \
  "def gdef edef xdef let futurelet csname expandafter catcode newcommand renewcommand providecommand loop foreach"

enum { MAX_PARAMETERS = 9, MAX_EXPANSION_DEPTH = 30, MAX_NAME_BYTES = 4096 };

typedef struct {
  GArray *body;           // NULL if it is opaque
  GArray *default_option; // NULL unless its first argument is optional
  int parameter_count;
} macro;

static void clear_macro(macro *self) {
  g_clear_pointer(&self->body, g_array_unref);
  g_clear_pointer(&self->default_option, g_array_unref);
}

void fb_tex_macro_free(void *memory) {
  clear_macro(memory);
  g_free(memory);
}

// Definitions.

static bool is_simple(const char *name, const GArray *body) {
  FB_EACH_IN(token, fb_tex_token, body) {
    if (!fb_tex_is_control_word(*token) || fb_tex_is_listed(*token, "ifmmode iff")) continue;
    if (memchr(token->text, '@', token->length) || strncmp(token->text, "\\if", 3) == 0) return false;
    if (fb_tex_is_claim(*token) || fb_tex_is_command(*token, name)) return false;
    if (fb_tex_is_listed(*token, PROGRAMMING_COMMANDS)) return false;
  }
  return true;
}

// Takes over `definition`. Which of two definitions holds may depend on a condition or a group, so a macro that is
// defined twice is opaque unless both are resolved. A known command keeps its meaning unless `is_new` says that the
// manuscript lacked it.
static void add_macro(const fb_tex_reader *self, fb_tex_token command, const char *name, macro definition,
                      bool is_new) {
  // A package may already define what \providecommand names, and \edef expands its body at once.
  const bool is_literal = !fb_tex_is_listed(command, "providecommand ProvideDocumentCommand edef xdef");
  const bool is_redefined = g_hash_table_contains(self->macros, name);
  const bool is_global = fb_tex_is_at_preamble_top_level(self) || (self->has_begun && is_new && !is_redefined);
  if (is_literal && is_global && !fb_tex_is_in_undecided_branch(self)) fb_tex_resolve_assignment(self, command);

  const bool is_ambiguous = is_redefined && (self->has_begun || !fb_tex_is_resolved(self, name));
  const bool is_claim = fb_tex_list_contains("claim given retracted", name, strlen(name));
  const bool keeps_meaning = is_claim || (!is_new && fb_tex_is_known_command(name));
  if (keeps_meaning || is_ambiguous || !definition.body || !is_simple(name, definition.body)) clear_macro(&definition);
  g_hash_table_insert(self->macros, g_strdup(name), g_memdup2(&definition, sizeof definition));
}

void fb_tex_define_empty_macro(const fb_tex_reader *self, const char *name) {
  const macro definition = {.body = fb_tex_tokens_new(), .default_option = fb_tex_tokens_new(), .parameter_count = 2};
  g_hash_table_insert(self->macros, g_strdup(name), g_memdup2(&definition, sizeof definition));
}

// The name that is being defined, without its backslash; "" if it is built by \csname. The caller frees it.
static char *take_defined_name(fb_tex_reader *self) {
  g_autoptr(GArray) tokens = fb_tex_take_argument(self);
  FB_EACH_IN(token, fb_tex_token, tokens) {
    if (token->kind != FB_TEX_COMMAND) continue;
    if (fb_tex_mark_read(self, *token))
      fb_tex_report(self, token->offset, "%.*s belongs to the fieldbook package; give this macro another name",
                    (int)token->length, token->text);
    if (!fb_tex_is_command(*token, "csname")) return g_strndup(token->text + 1, token->length - 1);

    fb_tex_token part = fb_tex_next_token(self);
    while (part.kind != FB_TEX_END && !fb_tex_is_command(part, "endcsname")) part = fb_tex_next_token(self);
    break;
  }
  return g_strdup("");
}

// "[2][default]{body}"
static macro take_latex_definition(fb_tex_reader *self) {
  g_autoptr(GArray) count = fb_tex_take_option(self);
  g_autofree char *digits = count ? fb_tex_join_tokens(count) : g_strdup("0");
  macro definition = {.parameter_count = (int)MIN(g_ascii_strtoull(digits, NULL, 10), MAX_PARAMETERS)};
  definition.default_option = fb_tex_take_option(self);
  definition.body = fb_tex_take_argument(self);
  return definition;
}

// "{m m}{body}". Any other kind of argument makes the macro opaque.
static macro take_xparse_definition(fb_tex_reader *self) {
  g_autofree char *specification = fb_tex_take_name(self);
  macro definition = {.body = fb_tex_take_argument(self)};
  for (const char *at = specification; *at; at++) definition.parameter_count += *at == 'm';

  if (specification[strspn(specification, "m+ ")] || definition.parameter_count > MAX_PARAMETERS)
    clear_macro(&definition);
  return definition;
}

void fb_tex_define_command(fb_tex_reader *self, fb_tex_token command) {
  const bool is_unit = fb_tex_is_command(command, "DeclareSIUnit");
  const bool is_xparse = g_strstr_len(command.text, command.length, "Document");
  fb_tex_accept_character(self, '*');
  if (is_unit) fb_tex_skip_option(self);

  g_autofree char *name = take_defined_name(self);
  macro definition = is_xparse ? take_xparse_definition(self) : take_latex_definition(self);
  if (fb_tex_is_listed(command, "providecommand ProvideDocumentCommand") && g_hash_table_contains(self->macros, name))
    clear_macro(&definition);
  else add_macro(self, command, name, definition, fb_tex_is_listed(command, "newcommand NewDocumentCommand"));
}

// "\def\name#1#2{body}". Delimited parameters make the macro opaque.
void fb_tex_define_primitive(fb_tex_reader *self, fb_tex_token command) {
  g_autofree char *name = take_defined_name(self);
  fb_tex_skip_spaces(self);

  macro definition = {0};
  bool is_delimited = false;
  for (fb_tex_token token = fb_tex_peek_token(self); token.kind != FB_TEX_OPEN; token = fb_tex_peek_token(self)) {
    if (token.kind == FB_TEX_END || token.kind == FB_TEX_CLOSE || token.kind == FB_TEX_PARAGRAPH) return;

    fb_tex_next_token(self);
    const bool is_parameter = fb_tex_is_character(token, '#') && definition.parameter_count < MAX_PARAMETERS &&
                              fb_tex_accept_character(self, (char)('1' + definition.parameter_count));
    definition.parameter_count += is_parameter;
    is_delimited |= !is_parameter;
  }

  definition.body = fb_tex_take_argument(self);
  if (is_delimited) clear_macro(&definition);
  add_macro(self, command, name, definition, false);
}

void fb_tex_define_alias(fb_tex_reader *self, fb_tex_token command) {
  g_autofree char *name = take_defined_name(self);
  fb_tex_skip_spaces(self);
  fb_tex_accept_character(self, '=');
  fb_tex_skip_spaces(self);

  const fb_tex_token target = fb_tex_next_token(self);
  g_autofree char *target_name = target.kind == FB_TEX_COMMAND ? g_strndup(target.text + 1, target.length - 1) : NULL;
  macro definition = {0};
  if (target_name && fb_tex_is_known_command(target_name))
    definition.body = g_array_append_val(fb_tex_tokens_new(), target);
  g_hash_table_remove(self->switches, name);
  add_macro(self, command, name, definition, false);
}

// Its opening code is the macro "begin NAME".
void fb_tex_define_environment(fb_tex_reader *self, fb_tex_token command) {
  fb_tex_accept_character(self, '*');
  g_autofree char *name = fb_tex_take_name(self);
  macro definition = take_latex_definition(self);
  fb_tex_skip_argument(self);

  FB_EACH_IN(token, fb_tex_token, definition.body) {
    if (fb_tex_is_listed(*token, "verbatim Verbatim VerbatimEnvironment"))
      fb_tex_declare_environment(&self->manuscript->syntax, name, FB_TEX_VERBATIM);
    if (fb_tex_is_command(*token, "comment"))
      fb_tex_declare_environment(&self->manuscript->syntax, name, FB_TEX_COMMENT);
  }

  g_autofree char *opener = g_strconcat("begin ", name, NULL);
  if (fb_tex_is_command(command, "renewenvironment") || g_hash_table_contains(self->macros, opener))
    clear_macro(&definition);
  add_macro(self, command, opener, definition, true);
}

// Expansion.

// The number of the parameter that starts at body[index], or 0.
static int get_parameter_number(const macro *definition, guint index) {
  const fb_tex_token *tokens = &g_array_index(definition->body, fb_tex_token, index);
  if (!fb_tex_is_character(tokens[0], '#') || index + 1 == definition->body->len) return 0;

  const int number = g_ascii_digit_value(*tokens[1].text);
  return number >= 1 && number <= definition->parameter_count ? number : 0;
}

static void append_body_token(GArray *tokens, fb_tex_token token, fb_tex_token use) {
  token.offset = use.offset;
  token.expansion_depth = use.expansion_depth + 1;
  g_array_append_val(tokens, token);
}

static GArray *take_first_option(fb_tex_reader *self, const macro *definition, fb_tex_token use) {
  GArray *tokens = fb_tex_take_option(self);
  if (tokens) return tokens;

  tokens = fb_tex_tokens_new();
  FB_EACH_IN(token, fb_tex_token, definition->default_option) append_body_token(tokens, *token, use);
  return tokens;
}

static void mark_required(GArray *tokens) {
  FB_EACH_IN(token, fb_tex_token, tokens) token->is_required = true;
}

// Without an argument that has no braces, the macro would take the next token.
static GArray *take_macro_argument(fb_tex_reader *self) {
  fb_tex_skip_spaces(self);
  const bool has_braces = fb_tex_peek_token(self).kind == FB_TEX_OPEN;
  GArray *tokens = fb_tex_take_argument(self);
  if (!has_braces) mark_required(tokens);
  return tokens;
}

// An argument that a macro discards is not printed, like a comment. Each contiguous range of it is a dead region.
static void discard_argument(const fb_tex_reader *self, const GArray *tokens) {
  fb_span range = {0};
  FB_EACH_IN(token, fb_tex_token, tokens) {
    fb_tex_mark_read(self, *token);
    if (token->expansion_depth || token->is_required) continue;

    if (token->offset != range.end) {
      if (range.start < range.end) fb_tex_add_region(self, FB_TEX_DEAD_BRANCH, range, "");
      range.start = token->offset;
    }
    range.end = token->offset + token->length;
  }
  if (range.start < range.end) fb_tex_add_region(self, FB_TEX_DEAD_BRANCH, range, "");
}

bool fb_tex_expand_macro(fb_tex_reader *self, const char *name, fb_tex_token use) {
  const macro *definition = g_hash_table_lookup(self->macros, name);
  if (!definition || !definition->body || use.expansion_depth >= MAX_EXPANSION_DEPTH) return false;
  if (fb_tex_is_control_word(use) && !fb_tex_is_command(use, "begin")) fb_tex_skip_spaces(self);

  GArray *arguments[MAX_PARAMETERS];
  int use_counts[MAX_PARAMETERS + 1] = {}; // by the parameter's number
  for (guint i = 0; i < definition->body->len; i++) use_counts[get_parameter_number(definition, i)]++;
  for (int i = 0; i < definition->parameter_count; i++) {
    arguments[i] =
        !i && definition->default_option ? take_first_option(self, definition, use) : take_macro_argument(self);
    if (use_counts[i + 1] > 1 || !self->has_begun || !fb_tex_is_resolved(self, name)) mark_required(arguments[i]);
  }

  g_autoptr(GArray) tokens = fb_tex_tokens_new();
  for (guint i = 0; i < definition->body->len && tokens->len <= FB_MAX_TEX_MEGATOKENS * 1'000'000U; i++) {
    const int number = get_parameter_number(definition, i);
    if (!number) {
      append_body_token(tokens, g_array_index(definition->body, fb_tex_token, i), use);
      continue;
    }

    g_array_append_vals(tokens, arguments[number - 1]->data, arguments[number - 1]->len);
    i++;
  }
  fb_tex_push_tokens(self, tokens);

  for (int i = 0; i < definition->parameter_count; i++) {
    if (!use_counts[i + 1]) discard_argument(self, arguments[i]);
    g_array_unref(arguments[i]);
  }
  return true;
}

static void append_expanded(const fb_tex_reader *self, GString *text, const GArray *tokens, int *remaining_expansions) {
  bool skips_spaces = false;
  FB_EACH_IN(token, fb_tex_token, tokens) {
    if (text->len > MAX_NAME_BYTES) return;

    g_autofree char *name = token->kind == FB_TEX_COMMAND ? g_strndup(token->text + 1, token->length - 1) : NULL;
    const macro *definition = name ? g_hash_table_lookup(self->macros, name) : NULL;
    const bool is_constant = definition && definition->body && !definition->parameter_count;
    const bool is_space = token->kind == FB_TEX_SPACE || token->kind == FB_TEX_PARAGRAPH;

    if (is_constant && --*remaining_expansions > 0) append_expanded(self, text, definition->body, remaining_expansions);
    else if (!is_space) g_string_append_len(text, token->text, token->length);
    else if (!skips_spaces) g_string_append_c(text, ' ');
    skips_spaces = is_constant;
  }
}

char *fb_tex_expand_name(const fb_tex_reader *self, const GArray *tokens) {
  GString *text = g_string_new(NULL);
  int remaining_expansions = MAX_EXPANSION_DEPTH;
  append_expanded(self, text, tokens, &remaining_expansions);
  return g_strstrip(g_string_free(text, FALSE));
}
