// \claim{formula}{text}, \retracted{formula}{text} and \given{text}.
#include "kit/claims/latex/reader.h"

// A formula is TeX source too, so it may escape its special characters. The caller frees the result.
static char *convert_formula(const GArray *tokens) {
  static const char *const spellings[][2] = {{"\\%", "%"}, {"\\_", "_"}, {"\\#", "#"}, {"\\&", "&"}, {"\\pm", "±"}};
  g_autofree char *source = fb_tex_join_tokens(tokens);
  const char *start = source + strspn(source, " ");

  GString *formula = g_string_new(start + (*start == '='));
  for (size_t i = 0; i < FB_COUNT(spellings); i++) g_string_replace(formula, spellings[i][0], spellings[i][1], 0);
  return g_string_free(formula, FALSE);
}

static GArray *take_braced_argument(fb_tex_reader *self) {
  fb_tex_skip_spaces(self);
  return fb_tex_peek_token(self).kind == FB_TEX_OPEN ? fb_tex_take_argument(self) : NULL;
}

// Why the claim cannot be checked where it stands, or NULL.
static const char *find_placement_error(fb_tex_mode mode, const GArray *text) {
  if (mode.is_claimed) return "stands inside another claim";
  if (mode.is_siunitx) return "stands inside a siunitx command; put the whole command in the claim's text";

  FB_EACH_IN(token, fb_tex_token, text)
    if (fb_tex_is_listed(*token, "input include")) return "takes its text from another file; write the text in place";
  return NULL;
}

static void add_claim(fb_tex_reader *self, fb_tex_token command, const GArray *formula, const GArray *text) {
  fb_notebook *notebook = self->input->notebook;
  fb_tex_mode mode = fb_tex_get_mode(self);
  mode.is_claimed = true;

  fb_tex_end_control_word(self, command.offset);
  fb_claim claim = {
      .start = notebook->plain->len,
      .offset = command.offset,
      .formula = formula ? convert_formula(formula) : g_strdup("given"),
      .struck = fb_tex_is_command(command, "retracted"),
      .in_maths = mode.is_maths,
      .block = notebook->blocks->len - 1,
  };
  fb_tex_read_tokens(self, text, mode);
  claim.end = notebook->plain->len;
  g_array_append_val(notebook->claims, claim);
}

void fb_tex_read_claim(fb_tex_reader *self, fb_tex_token command) {
  const bool is_first_reading = fb_tex_mark_read(self, command);
  const bool has_formula = !fb_tex_is_command(command, "given");
  g_autoptr(GArray) formula = has_formula ? take_braced_argument(self) : NULL;
  g_autoptr(GArray) text = take_braced_argument(self);

  // A macro may print its argument twice, and the claim in it is checked once.
  if (!is_first_reading) fb_tex_emit_code(self, "…", command.offset);
  if (!is_first_reading || self->is_stopped) return;

  const char *error = has_formula ? "needs a formula and a text, each in braces" : "needs its text in braces";
  if (text) error = find_placement_error(fb_tex_get_mode(self), text);
  if (error) fb_tex_report(self, command.offset, "this %.*s %s", (int)command.length, command.text, error);
  else add_claim(self, command, formula, text);
}
