// Reads a command's arguments by its signature, which has one letter for each argument or effect:
//
//   s  an optional star             t  text, where it stands       n  starts a new block
//   o  an optional setting in []    O  optional text in []         _  a space
//   p  an optional setting in ()    c  code                        r  stands for a reference
//   m  a mandatory setting          M  maths                       d  a TeX dimension or glue, with no braces
//   w  the width of what follows    B  text in a block of its own  x  text that TeX does not print here
//   C  a caption                    H  a heading                   F  a footnote
//   ^  a superscript                v  a subscript
#include "kit/claims/latex/reader.h"

static void read_block(fb_tex_reader *self, const GArray *tokens, fb_tex_mode mode, size_t offset) {
  const size_t frame_count = self->frames->len;
  mode.is_preamble = false;
  mode.is_maths = false;

  fb_tex_push_frame(self, FB_TEX_ARGUMENT, mode, offset);
  fb_tex_start_block(self, offset);
  fb_tex_read_tokens(self, tokens, mode);
  fb_tex_pop_frames(self, frame_count, offset);
  fb_tex_resume_cell(self, offset);
}

// In maths the command stays, since it says that a unit is set upright.
static void read_text(fb_tex_reader *self, const GArray *tokens, fb_tex_mode mode, size_t offset) {
  if (mode.is_maths) fb_tex_emit_text(self, "\\text{", offset);
  fb_tex_read_tokens(self, tokens, mode);
  if (mode.is_maths) fb_tex_emit_text(self, "}", offset);
}

static void read_script(fb_tex_reader *self, const GArray *tokens, const char *opener, size_t offset) {
  fb_tex_emit_text(self, opener, offset);
  fb_tex_read_tokens(self, tokens, fb_tex_get_mode(self));
  fb_tex_emit_text(self, "}", offset);
}

static void read_mandatory(fb_tex_reader *self, char letter, fb_tex_mode *outer, size_t offset) {
  g_autoptr(GArray) tokens = fb_tex_take_argument(self);
  fb_tex_mode mode = *outer;
  mode.is_code |= letter == 'c';
  mode.is_maths |= letter == 'M';
  mode.is_caption |= letter == 'C';
  if (letter == 'H') mode.heading_level = 1;

  switch (letter) {
  case 't': read_text(self, tokens, mode, offset); break;
  case 'c':
  case 'M': fb_tex_read_tokens(self, tokens, mode); break;
  case 'B':
  case 'C':
  case 'H': read_block(self, tokens, mode, offset); break;
  case 'F': g_ptr_array_add(self->input->footnotes, g_steal_pointer(&tokens)); break;
  case '^': read_script(self, tokens, "^{", offset); break;
  case 'v': read_script(self, tokens, "_{", offset); break;
  case 'x':
    FB_EACH_IN(token, fb_tex_token, tokens) fb_tex_mark_read(self, *token);
    break;
  case 'w': {
    g_autofree char *text = fb_tex_expand_name(self, tokens);
    const double width = fb_tex_parse_length(text, mode);
    if (width > 0) outer->line_width = outer->text_width = width;
    break;
  }
  default: break;
  }
}

static void skip_parentheses(fb_tex_reader *self) {
  GArray *tokens = fb_tex_take_delimited(self, '(', ')');
  if (tokens) g_array_unref(tokens);
}

void fb_tex_read_arguments(fb_tex_reader *self, fb_tex_token command, const char *signature) {
  fb_tex_mode mode = fb_tex_get_mode(self);
  for (const char *letter = signature; *letter; letter++) {
    g_autoptr(GArray) option = NULL;
    switch (*letter) {
    case 's': fb_tex_accept_character(self, '*'); break;
    case 'o': fb_tex_skip_option(self); break;
    case 'p': skip_parentheses(self); break;
    case 'd': fb_tex_skip_dimension(self); break;
    case 'n': fb_tex_break_line(self, command.offset); break;
    case '_': fb_tex_emit_space(self, command.offset); break;
    case 'r': fb_tex_emit_code(self, "[…]", command.offset); break;
    case 'O':
      option = fb_tex_take_option(self);
      if (option) read_block(self, option, mode, command.offset);
      break;
    default: read_mandatory(self, *letter, &mode, command.offset);
    }
  }

  // The width of a minipage or the like holds until its \end.
  if (fb_tex_is_command(command, "begin")) fb_tex_get_frame(self)->mode = mode;
}
