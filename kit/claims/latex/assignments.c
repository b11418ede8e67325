// Which macros and \newif switches have a known meaning. Every assignment that the lexer passes is unresolved until the
// reader executes it unconditionally or skips it as dead, so one in a macro's body or a group leaves its name unknown.
#include "kit/claims/latex/reader.h"

#define DEFINING_COMMANDS                                                                                  \
  "def gdef edef xdef let newif newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd " \
  "renewrobustcmd NewDocumentCommand RenewDocumentCommand ProvideDocumentCommand DeclareDocumentCommand "  \
  "RenewCommandCopy DeclareCommandCopy LetLtxMacro"

// The name that a command in the file assigns, without its backslash, or NULL. The caller frees it.
static char *get_assigned_name(fb_tex_token command) {
  const bool names_switch = fb_tex_is_listed(command, "setboolean setbool booltrue boolfalse");
  if (names_switch || fb_tex_is_listed(command, DEFINING_COMMANDS)) {
    const char *name = command.text + command.length;
    name += strspn(name, " \t\r\n%*{\\");
    const int length = (int)strspn(name, G_CSET_a_2_z G_CSET_A_2_Z "@");
    return g_strdup_printf("%s%.*s", names_switch ? "if" : "", length, name);
  }

  static const char *const suffixes[] = {"true", "false"};
  for (size_t i = 0; i < FB_COUNT(suffixes); i++) {
    const int length = (int)command.length - 1 - (int)strlen(suffixes[i]);
    if (length > 0 && strncmp(command.text + 1 + length, suffixes[i], strlen(suffixes[i])) == 0)
      return g_strdup_printf("if%.*s", length, command.text + 1);
  }
  return NULL;
}

static void add_to_unresolved_count(const fb_tex_reader *self, const char *name, int change) {
  const int count = GPOINTER_TO_INT(g_hash_table_lookup(self->unresolved_counts, name));
  g_hash_table_insert(self->unresolved_counts, g_strdup(name), GINT_TO_POINTER(count + change));
}

void fb_tex_record_assignment(const fb_tex_reader *self, fb_tex_token token) {
  char *name = fb_tex_is_control_word(token) ? get_assigned_name(token) : NULL;
  if (!name) return;

  add_to_unresolved_count(self, name, 1);
  g_hash_table_insert(self->unresolved_assignments, GSIZE_TO_POINTER(token.text), name);
}

void fb_tex_resolve_assignment(const fb_tex_reader *self, fb_tex_token token) {
  const char *name = token.expansion_depth ? NULL : g_hash_table_lookup(self->unresolved_assignments, token.text);
  if (!name) return;

  add_to_unresolved_count(self, name, -1);
  g_hash_table_remove(self->unresolved_assignments, token.text);
}

bool fb_tex_is_resolved(const fb_tex_reader *self, const char *name) {
  return !g_hash_table_lookup(self->unresolved_counts, name);
}

bool fb_tex_is_at_preamble_top_level(const fb_tex_reader *self) {
  return !self->has_begun && fb_tex_get_mode(self).is_preamble && !self->preamble_group_depth;
}

// \newif\ifdraft, \drafttrue or \draftfalse.
void fb_tex_assign_switch(fb_tex_reader *self, fb_tex_token command) {
  const char *name = g_hash_table_lookup(self->unresolved_assignments, command.text);
  if (!name || !fb_tex_is_at_preamble_top_level(self) || fb_tex_is_in_undecided_branch(self)) return;

  const bool is_declaration = fb_tex_is_command(command, "newif");
  g_autofree char *command_name = g_strndup(command.text + 1, command.length - 1);
  const bool value = g_str_has_suffix(command_name, "true");
  const bool is_setter = (value || g_str_has_suffix(command_name, "false")) &&
                         !fb_tex_is_listed(command, "booltrue boolfalse") &&
                         g_hash_table_contains(self->switches, name);
  if (!is_declaration && !is_setter) return;

  g_hash_table_insert(self->switches, g_strdup(name), GINT_TO_POINTER(value));
  fb_tex_resolve_assignment(self, command);
}
