// TeX's conditionals. The reader decides the constant ones, \ifmmode and the switches that the preamble sets, and
// reads both branches of any other.
#include "kit/claims/latex/reader.h"

#define OPERAND " *+(?:[-+\\d.]++(?:[a-z]{2})?|\\\\[A-Za-z@]++(?:\\{\\w++\\})?)++ *+"
FB_PATTERN(comparison, FB_SYNTAX, OPERAND "[<=>]" OPERAND)

// \ifthenelse and its like take their branches in braces, and have no \fi.
static bool opens_conditional(fb_tex_reader *self, fb_tex_token token) {
  if (token.kind != FB_TEX_COMMAND || strncmp(token.text, "\\if", 3) != 0 || fb_tex_is_command(token, "iff"))
    return false;

  g_autofree char *name = g_strndup(token.text + 1, token.length - 1);
  return fb_tex_is_listed(token, "iffalse iftrue ifmmode") || g_hash_table_contains(self->switches, name) ||
         fb_tex_peek_token(self).kind != FB_TEX_OPEN;
}

// Skips past the matching \fi or \else, and returns whether it was an \else.
static bool skip_branch_tokens(fb_tex_reader *self, fb_tex_token opener, bool is_constant) {
  size_t depth = 0;
  for (fb_tex_token token = fb_tex_next_token(self); token.kind != FB_TEX_END; token = fb_tex_next_token(self)) {
    fb_tex_mark_read(self, token);
    if (is_constant) fb_tex_resolve_assignment(self, token);
    if (fb_tex_is_command(token, "newif")) fb_tex_next_token(self);
    else if (opens_conditional(self, token)) depth++;
    else if (depth && fb_tex_is_command(token, "fi")) depth--;
    else if (!depth && fb_tex_is_listed(token, "else fi")) {
      const fb_span branch = {.start = opener.offset + opener.length, .end = token.offset};
      if (is_constant && !opener.expansion_depth && !token.expansion_depth && branch.start <= branch.end)
        fb_tex_add_region(self, FB_TEX_DEAD_BRANCH, branch, "");
      return fb_tex_is_command(token, "else");
    }
  }

  if (!self->is_stopped) fb_tex_report(self, opener.offset, "this %.*s has no \\fi", (int)opener.length, opener.text);
  return false;
}

static bool skip_branch(fb_tex_reader *self, fb_tex_token opener, bool is_constant) {
  self->manuscript->syntax.keeps_comments = is_constant;
  const bool has_else = skip_branch_tokens(self, opener, is_constant);
  self->manuscript->syntax.keeps_comments = false;
  return has_else;
}

typedef enum { ELSE_IS_READ, ELSE_IS_DEAD, ELSE_IS_DEAD_IN_THIS_MODE, ELSE_IS_TAKEN } else_state;
typedef enum { CONDITION_UNKNOWN, CONDITION_TRUE, CONDITION_FALSE } condition_value;

bool fb_tex_is_in_undecided_branch(const fb_tex_reader *self) {
  return self->conditionals->len && memchr(self->conditionals->data, ELSE_IS_READ, self->conditionals->len);
}

static condition_value evaluate_condition(const fb_tex_reader *self, fb_tex_token command) {
  if (fb_tex_is_command(command, "iftrue")) return CONDITION_TRUE;
  if (fb_tex_is_command(command, "iffalse")) return CONDITION_FALSE;

  // An argument in the preamble may run later, when the switch has another value.
  g_autofree char *name = g_strndup(command.text + 1, command.length - 1);
  const bool runs_now = self->has_begun || fb_tex_is_at_preamble_top_level(self);
  if (!runs_now || !g_hash_table_contains(self->switches, name) || !fb_tex_is_resolved(self, name))
    return CONDITION_UNKNOWN;
  return g_hash_table_lookup(self->switches, name) ? CONDITION_TRUE : CONDITION_FALSE;
}

// "\if0 " compares 0 with a space, and is a common spelling of \iffalse. Extends `command` over the 0.
static bool accept_zero_operand(fb_tex_reader *self, fb_tex_token *command) {
  const char *operand = command->text + command->length;
  const bool is_zero = fb_tex_is_command(*command, "if") && *operand == '0' && g_ascii_isspace(operand[1]) &&
                       fb_tex_accept_character(self, '0');
  command->length += is_zero;
  return is_zero;
}

static void open_conditional(fb_tex_reader *self, fb_tex_token command) {
  const bool tests_mode = fb_tex_is_command(command, "ifmmode");
  const bool is_maths = fb_tex_get_mode(self).is_maths;
  const condition_value value =
      accept_zero_operand(self, &command) ? CONDITION_FALSE : evaluate_condition(self, command);
  guint8 state = ELSE_IS_READ;

  if (value == CONDITION_TRUE) {
    state = ELSE_IS_DEAD;
  } else if (tests_mode && is_maths) {
    state = ELSE_IS_DEAD_IN_THIS_MODE;
  } else if (tests_mode || value == CONDITION_FALSE) {
    if (!skip_branch(self, command, !tests_mode)) return;
    state = ELSE_IS_TAKEN;
  } else if (fb_tex_is_listed(command, "ifnum ifdim")) {
    fb_tex_skip_pattern(self, comparison());
  } else if (fb_tex_is_listed(command, "ifx ifdefined")) {
    fb_tex_skip_argument(self);
    if (fb_tex_is_command(command, "ifx")) fb_tex_skip_argument(self);
  }
  g_byte_array_append(self->conditionals, &state, 1);
}

bool fb_tex_read_conditional(fb_tex_reader *self, fb_tex_token command) {
  GByteArray *open = self->conditionals;
  if (opens_conditional(self, command)) {
    open_conditional(self, command);
  } else if (fb_tex_is_command(command, "unless")) {
    fb_tex_skip_spaces(self);
    fb_tex_next_token(self);
    g_byte_array_append(open, &(guint8){ELSE_IS_READ}, 1);
  } else if (!fb_tex_is_listed(command, "else fi")) {
    return false;
  } else if (open->len) {
    const else_state state = open->data[open->len - 1];
    const bool is_else = fb_tex_is_command(command, "else");
    if (is_else && state == ELSE_IS_READ) fb_tex_emit_space(self, command.offset);
    if (is_else && state != ELSE_IS_READ) skip_branch(self, command, state == ELSE_IS_DEAD);
    if (!is_else || state != ELSE_IS_READ) g_byte_array_set_size(open, open->len - 1);
  }

  if (!command.expansion_depth || fb_tex_peek_token(self).expansion_depth) fb_tex_skip_spaces(self);
  return true;
}
