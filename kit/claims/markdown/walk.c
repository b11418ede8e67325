// Walks the shadow with md4c, and writes down the plain text, the claims, the images and the links.
#include "kit/claims/markdown/walker.h"

#include <stdint.h>

static fb_role current_role(const fb_walker *self) {
  if (self->in_claim) return FB_CLAIMED;
  if (self->tags.verbatim) return FB_CODE;
  return self->image_depth ? FB_ALT_TEXT : FB_PROSE;
}

// Tables.

static void place_cell(fb_walker *self, bool is_head) {
  if (is_head && self->column == 0) g_array_set_size(self->column_heads, 0);

  fb_block *block = fb_open_block(self->reading);
  const size_t index = self->notebook->blocks->len - 1;
  if (is_head) g_array_append_val(self->column_heads, index);
  else if (self->column < self->column_heads->len)
    block->column_head = g_array_index(self->column_heads, size_t, self->column);
  self->column++;
}

// In a table that md4c takes for a paragraph, the cells are parted here.
static void end_narrow_cell(fb_walker *self, size_t offset) {
  place_cell(self, self->narrow_row & FB_IN_HEAD);
  fb_start_block(self->reading, offset, false);
}

static void end_narrow_row(fb_walker *self) {
  if (!self->narrow_row || self->in_claim || self->image_depth) return;

  end_narrow_cell(self, self->seen);
  self->narrow_row = 0;
}

// Text.

static void gather_html(fb_walker *self, fb_span span) {
  if (fb_span_is_empty(self->gathered)) self->gathered.start = span.start;
  else memset(self->html + self->gathered.end, ' ', span.start - self->gathered.end);

  memcpy(self->html + span.start, self->reading->shadow + span.start, span.end - span.start);
  self->gathered.end = span.end;
}

static void read_gathered_html(fb_walker *self) {
  if (fb_span_is_empty(self->gathered)) return;

  const bool is_block = self->literal != NO_BLOCK;
  const fb_role role = self->tags.verbatim && !self->in_claim ? FB_PROSE : current_role(self);
  fb_read_html(self->reading, self->html, self->gathered, role, is_block, &self->tags);
  self->gathered = (fb_span){0};

  self->outer_tags.deleted = is_block ? self->tags.deleted : MIN(self->outer_tags.deleted, self->tags.deleted);
  self->outer_tags.struck = is_block ? self->tags.struck : MIN(self->outer_tags.struck, self->tags.struck);
  self->outer_tags.caption = is_block ? self->tags.caption : MIN(self->outer_tags.caption, self->tags.caption);
}

static void note_striking(fb_walker *self) {
  if (self->struck_depth || self->tags.deleted) self->claim_has_struck_text = true;
  else self->claim_has_standing_text = true;
}

static void take_code(fb_walker *self, fb_span span) {
  if (self->literal == MATHS_BLOCK) {
    fb_mark_bytes(self->reading, span.start, span.end, FB_IN_MATHS);
    fb_add_source(self->reading, span, FB_MATHS);
    return;
  }
  fb_mark_bytes(self->reading, span.start, span.end, FB_UNDERSTOOD);
  fb_add_source(self->reading, span, self->in_claim ? FB_CLAIMED : FB_CODE);
}

static void take_words(fb_walker *self, fb_span span) {
  const guint16 *marks = self->reading->marks;
  size_t from = span.start;

  for (size_t at = from; at < span.end && !self->in_claim && !self->image_depth; at++) {
    if (!(marks[at] & FB_ENDS_CELL)) continue;
    if (!self->narrow_row) self->column = 0;
    self->narrow_row = marks[at];

    fb_add_source(self->reading, (fb_span){.start = from, .end = at}, current_role(self));
    end_narrow_cell(self, at);
    from = at + 1;
  }
  fb_add_source(self->reading, (fb_span){.start = from, .end = span.end}, current_role(self));
}

static void take_line_break(fb_walker *self) {
  end_narrow_row(self);
  const fb_role role = self->literal == MATHS_BLOCK ? FB_MATHS : current_role(self);
  fb_add_stand_in(self->reading, " ", self->seen, role);
}

static int take_text(MD_TEXTTYPE type, const char *text, MD_SIZE size, void *context) {
  fb_walker *self = context;
  const size_t offset = (uintptr_t)text - (uintptr_t)self->reading->shadow;
  const fb_span span = {.start = offset, .end = offset + size};
  const bool in_file = offset < self->reading->size; // md4c makes up line breaks and indents

  if (type == MD_TEXT_HTML || self->literal == RAW_BLOCK) {
    if (in_file) gather_html(self, span);
  } else {
    read_gathered_html(self);
    note_striking(self);
    if (!in_file) take_line_break(self);
    else if (type == MD_TEXT_CODE) take_code(self, span);
    else if (type == MD_TEXT_ENTITY) fb_add_entity(self->reading, span, current_role(self));
    else take_words(self, span);
  }

  if (in_file) self->seen = span.end;
  return 0;
}

// Blocks.

static fb_block *start_block(fb_walker *self, bool paragraph) {
  read_gathered_html(self);
  end_narrow_row(self);
  self->tags = self->outer_tags;

  fb_block *block = fb_start_block(self->reading, self->seen, paragraph);
  block->caption = self->tags.caption > 0;
  return block;
}

static const char *fence_of(const MD_BLOCK_CODE_DETAIL *code) { return code->fence_char == '`' ? "```" : "~~~"; }

// Quarto and R Markdown show some of a chunk's options as captions.
FB_PATTERN(
    chunk_caption, G_REGEX_RAW | G_REGEX_MULTILINE,
    "(?|^[ \\t>]*+(?:#|//|%%)\\| *(?:fig|tbl)[-.](?:cap|subcap|alt):(.*+)|\\b(?:fig|tab)\\.(?:cap|alt) *= *\"((?:[^\"\\\\\\n]|\\\\.)*+))")
FB_PATTERN(claim_in_option, G_REGEX_RAW, "\\]\\([^()]*[\"']=")

static void read_chunk_captions(const fb_walker *self) {
  const fb_reading *reading = self->reading;
  const char *info = reading->source + self->fence;
  const char *opening = info + strspn(info, "`~ ");
  if (*opening != '{' || !g_ascii_isalpha(opening[1])) return;

  g_autoptr(GArray) captions = fb_find_matches(chunk_caption(), reading->source, self->fence, self->seen);
  FB_EACH_IN(caption, fb_match, captions) {
    const fb_span words = caption->groups[1];
    if (fb_find_match(claim_in_option(), reading->source, words.start, words.end, NULL))
      fb_add_flaw(reading, words.start, "malformed", "a claim cannot stand in a chunk's options; put it in the text");
    else g_array_append_val(reading->tooltips, words);
  }
}

static void enter_code(fb_walker *self, const MD_BLOCK_CODE_DETAIL *code) {
  self->literal = CODE_BLOCK;
  if (!code->fence_char) return;

  const char *source = self->reading->source;
  self->fence = fb_next_mark(self, fence_of(code));
  self->seen = MIN(self->fence + strcspn(source + self->fence, "\n"), self->part.end);

  g_autofree char *info = fb_span_text(source, (fb_span){.start = self->fence, .end = self->seen});
  const char *language = info + strspn(info, "`~ \t{.");
  if (g_str_has_prefix(language, "math") && !g_ascii_isalnum(language[strlen("math")])) self->literal = MATHS_BLOCK;
  if (*language == '=') self->literal = RAW_BLOCK; // pandoc copies ```{=html} to the page
  fb_mark_bytes(self->reading, self->fence, self->seen, FB_UNDERSTOOD);
}

// To CommonMark a fence that is never closed makes code of all the rest, and to pandoc it is only text.
static void leave_fence(fb_walker *self, const MD_BLOCK_CODE_DETAIL *code) {
  read_chunk_captions(self);

  const char *shadow = self->reading->shadow;
  const size_t next = self->seen + strspn(shadow + self->seen, " \t\n>");
  if (next < self->part.end && g_str_has_prefix(shadow + next, fence_of(code)))
    self->seen = MIN(next + strspn(shadow + next, "`~"), self->part.end);
  else
    fb_add_flaw(self->reading, self->fence, "malformed", "this code fence is never closed, and hides what follows it");
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *context) {
  fb_walker *self = context;
  fb_block *block = start_block(self, type == MD_BLOCK_P || type == MD_BLOCK_LI); // a tight list has no paragraphs

  switch (type) {
  case MD_BLOCK_H: block->heading = ((const MD_BLOCK_H_DETAIL *)detail)->level; break;
  case MD_BLOCK_CODE: enter_code(self, detail); break;
  case MD_BLOCK_HTML: self->literal = HTML_BLOCK; break;
  case MD_BLOCK_TR: self->column = 0; break;
  case MD_BLOCK_TH:
  case MD_BLOCK_TD: place_cell(self, type == MD_BLOCK_TH); break;
  default: break;
  }
  return 0;
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *context) {
  fb_walker *self = context;
  start_block(self, true);

  const MD_BLOCK_CODE_DETAIL *code = detail;
  if (type == MD_BLOCK_CODE && code->fence_char) leave_fence(self, code);
  self->literal = NO_BLOCK;
  return 0;
}

// Spans.

static int enter_span(MD_SPANTYPE type, void *detail, void *context) {
  fb_walker *self = context;
  read_gathered_html(self);

  if (type == MD_SPAN_A) fb_enter_link(self, detail);
  if (type == MD_SPAN_IMG) fb_enter_image(self, detail);
  if (type == MD_SPAN_DEL) self->struck_depth++;
  return 0;
}

// Some versions of md4c end a span that they did not begin.
static int leave_span(MD_SPANTYPE type, void *detail, void *context) {
  fb_walker *self = context;
  read_gathered_html(self);

  if (type == MD_SPAN_A && self->links->len) fb_leave_link(self, detail);
  if (type == MD_SPAN_IMG && self->links->len && self->image_depth) fb_leave_image(self, detail);
  if (type == MD_SPAN_DEL && self->struck_depth) self->struck_depth--;
  return 0;
}

void fb_walk(fb_reading *reading, fb_span part, unsigned dialect) {
  g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(fb_open_link));
  g_autoptr(GArray) column_heads = g_array_new(FALSE, FALSE, sizeof(size_t));
  g_autofree char *html = g_malloc0(part.end + 1);
  fb_walker self = {
      .reading = reading,
      .notebook = reading->notebook,
      .part = part,
      .seen = part.start,
      .links = links,
      .html = html,
      .column_heads = column_heads,
  };
  const MD_PARSER parser = {
      .flags = dialect,
      .enter_block = enter_block,
      .leave_block = leave_block,
      .enter_span = enter_span,
      .leave_span = leave_span,
      .text = take_text,
  };

  if (md_parse(reading->shadow + part.start, (MD_SIZE)(part.end - part.start), &parser, &self) != 0)
    fb_add_flaw(reading, self.seen, "malformed", "the Markdown could not be read from here on");
}
