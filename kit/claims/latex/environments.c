// \begin and \end, and what each known environment means to the reader.
#include "kit/claims/latex/reader.h"

typedef struct {
  const char *names;     // with spaces between them; the starred form of each is the same unless it is listed
  const char *signature; // see arguments.c
  bool is_maths, is_table, is_code;
} environment_rule;

static const environment_rule rules[] = {
    {"equation align gather multline flalign eqnarray displaymath math split cases dmath", "", .is_maths = true},
    {"aligned gathered", "", .is_maths = true},
    {"alignat alignedat array subarray IEEEeqnarray empheq", "om", .is_maths = true},

    {"tabular* tabularx tabulary xltabular", "mom", .is_table = true},
    {"tabular longtable supertabular xtabular tblr longtblr talltblr NiceTabular deluxetable", "omo", .is_table = true},

    {"tabu longtabu", "dom", .is_table = true},

    {"thebibliography", "m", .is_code = true},
    {"references alltt tikzpicture pgfpicture picture pspicture circuitikz tikzcd fmffile", "", .is_code = true},
    {"overpic", "om", .is_code = true},

    {"figure table sidewaysfigure sidewaystable algorithm algorithmic itemize enumerate description tablenotes", "o"},
    {"minipage subfigure subtable", "ooow"},
    {"wrapfigure wraptable", "omow"},
    {"list adjustwidth", "mm"},
    {"multicols spacing adjustbox", "m"},
};

static const environment_rule *find_rule(const char *name) {
  const size_t lengths[] = {strlen(name), strcspn(name, "*")};
  for (size_t attempt = 0; attempt < FB_COUNT(lengths); attempt++)
    for (size_t i = 0; i < FB_COUNT(rules); i++)
      if (fb_tex_list_contains(rules[i].names, name, lengths[attempt])) return &rules[i];
  return NULL;
}

static bool spans_columns(const char *name) {
  return fb_tex_list_contains("figure* table* sidewaysfigure widetext strip", name, strlen(name));
}

void fb_tex_begin_environment(fb_tex_reader *self, fb_tex_token command) {
  g_autofree char *name = fb_tex_take_name(self);
  if (g_str_equal(name, "document")) {
    fb_tex_begin_document(self, command.offset);
    return;
  }

  // Some classes take the abstract before \begin{document}.
  fb_tex_mode mode = fb_tex_get_mode(self);
  if (mode.is_preamble && !g_str_equal(name, "abstract")) return;
  mode.is_preamble = false;

  const environment_rule *rule = find_rule(name);
  mode.is_maths = rule ? rule->is_maths : mode.is_maths;
  mode.is_code |= rule && rule->is_code;
  if (spans_columns(name)) mode.line_width = mode.text_width;

  fb_tex_break_line(self, command.offset);
  fb_tex_push_frame(self, FB_TEX_ENVIRONMENT, mode, command.offset)->name = g_strdup(name);
  g_autofree char *opener = g_strconcat("begin ", name, NULL);
  if (fb_tex_expand_macro(self, opener, command)) return;

  if (rule) fb_tex_read_arguments(self, command, rule->signature);
  else if (!mode.is_maths) fb_tex_skip_layout_arguments(self);
  if (rule && rule->is_table && !mode.is_claimed)
    fb_tex_get_frame(self)->table = fb_tex_begin_table(self, command.offset);
}

// An environment that may be printed anywhere stays text, so that it is checked and the upload keeps it.
void fb_tex_exclude_environment(fb_tex_reader *self, fb_tex_token) {
  fb_tex_syntax *syntax = &self->manuscript->syntax;
  g_autofree char *name = fb_tex_take_name(self);
  const bool is_first = self->has_begun && !g_hash_table_contains(syntax->environments, name);
  if ((is_first || fb_tex_is_at_preamble_top_level(self)) && !fb_tex_is_in_undecided_branch(self))
    fb_tex_declare_environment(syntax, name, FB_TEX_COMMENT);
}

// The rest of an included file is dead too, but the manuscript goes on, as it does after a \subfile.
static void end_document(fb_tex_reader *self, fb_tex_token command) {
  const fb_tex_token next = fb_tex_peek_token(self);
  const fb_span rest = {.start = next.offset, .end = strlen(self->input->notebook->text)};
  if (next.kind != FB_TEX_END && !command.expansion_depth) fb_tex_add_region(self, FB_TEX_DEAD_BRANCH, rest, "\n");
  self->input->is_finished = true;
}

void fb_tex_end_environment(fb_tex_reader *self, fb_tex_token command) {
  g_autofree char *name = fb_tex_take_name(self);
  if (g_str_equal(name, "document")) {
    end_document(self, command);
    return;
  }

  // The closing code of a user's environment ends only what its opening code began, which the pop does too.
  const size_t index = fb_tex_find_frame(self, FB_TEX_ENVIRONMENT, name);
  if (!index) return;

  g_autofree char *opener = g_strconcat("begin ", name, NULL);
  const bool is_user_defined = g_hash_table_contains(self->macros, opener);
  while (is_user_defined && self->frames->len > index + 1)
    fb_tex_pop_frames(self, self->frames->len - 1, command.offset);
  fb_tex_pop_frames(self, index, command.offset);
  fb_tex_break_line(self, command.offset);
}
