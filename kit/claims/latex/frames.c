// The reader's main loop, and its stack of groups, maths and environments.
#include "kit/claims/latex/reader.h"

static fb_tex_frame *get_frame_at(const fb_tex_reader *self, size_t index) {
  return &g_array_index(self->frames, fb_tex_frame, index);
}

fb_tex_frame *fb_tex_get_frame(const fb_tex_reader *self) { return get_frame_at(self, self->frames->len - 1); }

fb_tex_mode fb_tex_get_mode(const fb_tex_reader *self) { return fb_tex_get_frame(self)->mode; }

fb_tex_frame *fb_tex_push_frame(fb_tex_reader *self, fb_tex_frame_kind kind, fb_tex_mode mode, size_t offset) {
  if (self->frames->len > FB_MAX_TEX_NESTING && !self->is_stopped) {
    fb_tex_report(self, offset, "groups and environments nest deeper than the limit of %d", FB_MAX_TEX_NESTING);
    self->is_stopped = true;
  }

  const fb_tex_frame frame = {.kind = kind, .mode = mode, .notebook = self->input->notebook, .offset = offset};
  g_array_append_val(self->frames, frame);
  return fb_tex_get_frame(self);
}

// Only maths and code hide quantities, so other frames may stay open, as when both branches of an \if open one.
static void report_unclosed(const fb_tex_reader *self, size_t index) {
  const fb_tex_frame *frame = get_frame_at(self, index);
  const fb_tex_mode outer = get_frame_at(self, index - 1)->mode;
  const bool hides_text = (frame->mode.is_maths && !outer.is_maths) || (frame->mode.is_code && !outer.is_code);
  if (!hides_text || self->is_stopped) return;

  char *reason = frame->name ? g_strdup_printf("this \\begin{%s} is never closed", frame->name)
                             : g_strdup_printf("this %s is never closed", frame->mode.is_maths ? "maths" : "{");
  fb_tex_report_in(frame->notebook, frame->offset, reason);
}

void fb_tex_pop_frames(fb_tex_reader *self, size_t remaining_count, size_t offset) {
  while (self->frames->len > remaining_count) {
    const size_t index = self->frames->len - 1;
    const fb_tex_frame frame = *get_frame_at(self, index);
    if (index > remaining_count) report_unclosed(self, index);
    if (frame.mode.is_maths && !get_frame_at(self, index - 1)->mode.is_maths) fb_tex_end_control_word(self, offset);

    g_array_set_size(self->frames, (guint)index);
    g_free(frame.name);
    if (!frame.table) continue;

    fb_tex_end_table(frame.table);
    fb_tex_resume_cell(self, offset);
  }
}

size_t fb_tex_find_frame(const fb_tex_reader *self, fb_tex_frame_kind kind, const char *name) {
  for (size_t index = self->frames->len - 1; get_frame_at(self, index)->kind != FB_TEX_ARGUMENT; index--) {
    const fb_tex_frame *frame = get_frame_at(self, index);
    if (frame->kind == kind && (!name || g_str_equal(frame->name, name))) return index;
  }
  return 0;
}

// Groups and maths.

void fb_tex_read_group(fb_tex_reader *self, fb_tex_token brace) {
  const fb_tex_mode mode = fb_tex_get_mode(self);
  if (mode.is_maths) fb_tex_emit_token(self, brace);
  if (brace.kind == FB_TEX_OPEN) {
    fb_tex_push_frame(self, FB_TEX_GROUP, mode, brace.offset);
    return;
  }

  const size_t index = fb_tex_find_frame(self, FB_TEX_GROUP, NULL);
  if (!index) return;

  const bool follows_unknown_command = get_frame_at(self, index)->follows_unknown_command;
  fb_tex_pop_frames(self, index, brace.offset);
  if (!follows_unknown_command) return;

  self->input->unknown_argument_end = self->input->notebook->plain->len;
  fb_tex_skip_layout_arguments(self);
}

static void open_maths(fb_tex_reader *self, fb_tex_frame_kind kind, size_t offset) {
  if (kind == FB_TEX_DISPLAY_MATHS) fb_tex_emit_space(self, offset);

  fb_tex_mode mode = fb_tex_get_mode(self);
  mode.is_maths = true;
  fb_tex_push_frame(self, kind, mode, offset);
}

static void read_dollar(fb_tex_reader *self, fb_tex_token dollar) {
  const fb_tex_frame_kind kind = fb_tex_get_frame(self)->kind;
  const bool is_doubled = kind != FB_TEX_INLINE_MATHS && fb_tex_accept_character(self, '$');
  if (kind == FB_TEX_INLINE_MATHS || kind == FB_TEX_DISPLAY_MATHS)
    fb_tex_pop_frames(self, self->frames->len - 1, dollar.offset);
  else open_maths(self, is_doubled ? FB_TEX_DISPLAY_MATHS : FB_TEX_INLINE_MATHS, dollar.offset);
}

// \( \) \[ \]
void fb_tex_read_maths_delimiter(fb_tex_reader *self, fb_tex_token command) {
  const fb_tex_frame_kind kind = fb_tex_is_listed(command, "( )") ? FB_TEX_INLINE_MATHS : FB_TEX_DISPLAY_MATHS;
  if (fb_tex_is_listed(command, "( [")) open_maths(self, kind, command.offset);
  else if (fb_tex_get_frame(self)->kind == kind) fb_tex_pop_frames(self, self->frames->len - 1, command.offset);
}

// Text.

// A table's cell stays one block, so that all of it has the column's heading.
void fb_tex_break_line(fb_tex_reader *self, size_t offset) {
  if (fb_tex_get_frame(self)->table) fb_tex_emit_space(self, offset);
  else fb_tex_start_block(self, offset);
}

static void end_paragraph(fb_tex_reader *self, size_t offset) {
  if (fb_tex_get_frame(self)->kind == FB_TEX_INLINE_MATHS) {
    report_unclosed(self, self->frames->len - 1);
    fb_tex_pop_frames(self, self->frames->len - 1, offset);
  }
  fb_tex_break_line(self, offset);
}

// The ligature that starts with `token`, or NULL.
static const char *take_ligature(fb_tex_reader *self, fb_tex_token token) {
  switch (*token.text) {
  case '~': return "\u00a0";
  case '`': return fb_tex_accept_character(self, '`') ? "“" : "‘";
  case '\'': return fb_tex_accept_character(self, '\'') ? "”" : NULL;
  case '-':
    if (!fb_tex_accept_character(self, '-')) return NULL;
    return fb_tex_accept_character(self, '-') ? "—" : "–";
  default: return NULL;
  }
}

static void read_character(fb_tex_reader *self, fb_tex_token token) {
  const char *ligature = fb_tex_get_mode(self).is_maths ? NULL : take_ligature(self, token);
  if (ligature) fb_tex_emit_text(self, ligature, token.offset);
  else if (*token.text == '$') read_dollar(self, token);
  else if (*token.text == '&') fb_tex_end_cell(self, token);
  else fb_tex_emit_token(self, token);
}

static void read_token(fb_tex_reader *self, fb_tex_token token) {
  switch (token.kind) {
  case FB_TEX_OPEN:
  case FB_TEX_CLOSE: fb_tex_read_group(self, token); break;
  case FB_TEX_SPACE: fb_tex_emit_space(self, token.offset); break;
  case FB_TEX_PARAGRAPH: end_paragraph(self, token.offset); break;
  case FB_TEX_VERBATIM: fb_tex_emit_code(self, "…", token.offset); break;
  default: read_character(self, token);
  }
}

static void track_preamble_group(fb_tex_reader *self, fb_tex_token token) {
  const bool closes_group = token.kind == FB_TEX_CLOSE || fb_tex_is_listed(token, "endgroup egroup");
  if (token.kind == FB_TEX_OPEN || fb_tex_is_listed(token, "begingroup bgroup")) self->preamble_group_depth++;
  else if (closes_group && self->preamble_group_depth) self->preamble_group_depth--;
}

void fb_tex_read_stream(fb_tex_reader *self) {
  for (fb_tex_token token = fb_tex_next_token(self); token.kind != FB_TEX_END; token = fb_tex_next_token(self)) {
    if (fb_tex_get_mode(self).is_preamble) track_preamble_group(self, token);
    if (token.kind == FB_TEX_COMMAND) fb_tex_read_command(self, token);
    else if (token.kind == FB_TEX_UNCLOSED) fb_tex_report(self, token.offset, "this environment is never closed");
    else if (!fb_tex_get_mode(self).is_preamble) read_token(self, token);
  }
}

void fb_tex_read_tokens(fb_tex_reader *self, const GArray *tokens, fb_tex_mode mode) {
  if (!tokens->len || self->is_stopped) return;

  g_autoptr(GArray) pending = fb_tex_tokens_new();
  fb_tex_stream stream = {.pending = pending};
  fb_tex_stream *outer = self->stream;
  const size_t frame_count = self->frames->len;

  self->stream = &stream;
  fb_tex_push_tokens(self, tokens);
  fb_tex_push_frame(self, FB_TEX_ARGUMENT, mode, g_array_index(tokens, fb_tex_token, 0).offset);
  fb_tex_read_stream(self);
  fb_tex_pop_frames(self, frame_count, g_array_index(tokens, fb_tex_token, tokens->len - 1).offset);
  self->stream = outer;
}
