// Writes the plain text, the blocks and the errors of the current file's notebook.
#include "kit/claims/latex/reader.h"

static fb_block *get_last_block(const fb_notebook *notebook) {
  return fb_notebook_block(notebook, notebook->blocks->len - 1);
}

static void append_byte(fb_notebook *notebook, char byte, size_t offset, fb_role role) {
  const guint32 stored_offset = (guint32)offset;
  const guint8 stored_role = (guint8)role;
  g_string_append_c(notebook->plain, byte);
  g_array_append_val(notebook->offsets, stored_offset);
  g_byte_array_append(notebook->roles, &stored_role, 1);
  if (role != FB_MARKUP) get_last_block(notebook)->end = notebook->plain->len;
}

static fb_block *append_block(fb_notebook *notebook, size_t offset) {
  append_byte(notebook, '\n', offset, FB_MARKUP);
  const fb_block block = {.start = notebook->plain->len, .end = notebook->plain->len};
  g_array_append_val(notebook->blocks, block);
  return get_last_block(notebook);
}

void fb_tex_start_block(fb_tex_reader *self, size_t offset) {
  const fb_tex_mode mode = fb_tex_get_mode(self);
  if (mode.is_claimed) {
    fb_tex_emit_space(self, offset);
    return;
  }

  fb_block *block = append_block(self->input->notebook, offset);
  block->caption = mode.is_caption;
  block->heading = mode.heading_level;
  block->paragraph = !mode.is_caption && !mode.heading_level;
  self->input->ends_in_control_word = false;
}

void fb_tex_add_code_block(fb_notebook *notebook, const char *text) {
  append_block(notebook, 0);
  for (const char *at = text; *at; at++) append_byte(notebook, *at, 0, FB_CODE);
}

static fb_role get_role(fb_tex_mode mode) {
  if (mode.is_claimed) return FB_CLAIMED;
  if (mode.is_code) return FB_CODE;
  return mode.is_maths ? FB_MATHS : FB_PROSE;
}

// A control word that stays in the plain text needs a space to end it, as in "$\mu$m".
void fb_tex_end_control_word(fb_tex_reader *self, size_t offset) {
  if (self->input->ends_in_control_word)
    append_byte(self->input->notebook, ' ', offset, get_role(fb_tex_get_mode(self)));
  self->input->ends_in_control_word = false;
}

// `offset_step` is 1 for bytes that stand in the file as they are, and 0 for the rest.
static void emit_bytes(fb_tex_reader *self, fb_tex_token token, size_t offset_step, fb_role role) {
  if (fb_tex_get_mode(self).is_preamble || !token.length) return;
  if (g_ascii_isalpha(*token.text)) fb_tex_end_control_word(self, token.offset);

  fb_notebook *notebook = self->input->notebook;
  for (size_t i = 0; i < token.length; i++) append_byte(notebook, token.text[i], token.offset + i * offset_step, role);
  get_last_block(notebook)->has_words = true;
  self->input->ends_in_control_word = fb_tex_is_control_word(token);
}

static fb_tex_token make_token(const char *text, size_t offset) {
  return (fb_tex_token){.text = text, .length = (guint32)strlen(text), .offset = (guint32)offset};
}

void fb_tex_emit_token(fb_tex_reader *self, fb_tex_token token) {
  emit_bytes(self, token, !token.expansion_depth, get_role(fb_tex_get_mode(self)));
}

void fb_tex_emit_text(fb_tex_reader *self, const char *text, size_t offset) {
  emit_bytes(self, make_token(text, offset), 0, get_role(fb_tex_get_mode(self)));
}

void fb_tex_emit_code(fb_tex_reader *self, const char *text, size_t offset) {
  emit_bytes(self, make_token(text, offset), 0, fb_tex_get_mode(self).is_claimed ? FB_CLAIMED : FB_CODE);
}

void fb_tex_emit_space(fb_tex_reader *self, size_t offset) {
  const GString *plain = self->input->notebook->plain;
  const fb_block *block = get_last_block(self->input->notebook);
  const bool repeats_space =
      plain->str[plain->len - 1] == ' ' && self->input->notebook->roles->data[plain->len - 1] != FB_MATHS;
  if (block->start < block->end && !repeats_space) fb_tex_emit_text(self, " ", offset);
}

void fb_tex_report_in(fb_notebook *notebook, size_t offset, char *reason) {
  fb_flaw flaw = {.offset = offset, .kind = "malformed"};
  flaw.reason = reason;
  g_array_append_val(notebook->flaws, flaw);
}

void fb_tex_report(const fb_tex_reader *self, size_t offset, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fb_tex_report_in(self->input->notebook, offset, g_strdup_vprintf(format, arguments));
  va_end(arguments);
}

void fb_tex_add_region(const fb_tex_reader *self, fb_tex_region_kind kind, fb_span span, const char *text) {
  const fb_tex_region region = {.kind = kind, .start = span.start, .end = span.end, .text = g_strdup(text)};
  g_array_append_val(self->input->file->regions, region);
}
