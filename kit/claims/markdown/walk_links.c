// Writes down the claims, links and images that the walk meets.
#include "kit/claims/markdown/walker.h"

size_t fb_next_mark(const fb_walker *self, const char *mark) {
  const char *shadow = self->reading->shadow;
  const char *found = memmem(shadow + self->seen, self->part.end - self->seen, mark, strlen(mark));
  return found ? (size_t)(found - shadow) : self->seen;
}

// The caller frees it.
static char *attribute_text(const MD_ATTRIBUTE *attribute) {
  GString *text = g_string_new(NULL);
  for (size_t i = 0; attribute->size && attribute->substr_offsets[i] < attribute->size; i++) {
    const char *part = attribute->text + attribute->substr_offsets[i];
    const size_t size = attribute->substr_offsets[i + 1] - attribute->substr_offsets[i];
    g_autofree char *read =
        attribute->substr_types[i] == MD_TEXT_ENTITY ? fb_entity_text(part, size) : g_strndup(part, size);
    g_string_append(text, read);
  }
  return g_string_free(text, FALSE);
}

static char *title_text(const MD_ATTRIBUTE *title) {
  g_autofree char *written = attribute_text(title);
  return fb_plain_typed(written);
}

static fb_open_link *push_link(fb_walker *self) {
  const fb_open_link link = {.seen = self->seen, .start = self->notebook->plain->len};
  g_array_append_val(self->links, link);
  return &g_array_index(self->links, fb_open_link, self->links->len - 1);
}

static fb_open_link pop_link(fb_walker *self) {
  const fb_open_link link = g_array_index(self->links, fb_open_link, self->links->len - 1);
  g_array_set_size(self->links, self->links->len - 1);
  return link;
}

// What follows a link's text.
typedef struct {
  size_t closer; // the offset of the text's closing bracket
  fb_span title; // without its quotes, if it is written here
  fb_span label; // of a reference; empty if the link is written in place
  bool text_is_label;
} link_tail;

static fb_span text_in_brackets(const fb_walker *self, size_t closer) {
  size_t start = closer;
  while (start > self->part.start && self->reading->shadow[start - 1] != '[') start--;
  return (fb_span){.start = start, .end = closer};
}

static link_tail read_tail(fb_walker *self, const fb_open_link *link) {
  const char *shadow = self->reading->shadow;
  const bool has_text = self->seen > link->seen;
  link_tail tail = {.closer = has_text ? fb_next_mark(self, "]") : fb_next_mark(self, "[]") + 1};
  const size_t after = MIN(tail.closer + 1, self->part.end);
  const size_t label_end = shadow[after] == '[' ? after + 1 + strcspn(shadow + after + 1, "[]") : after;
  fb_match match;

  self->seen = after;
  if (fb_find_link_tail(shadow, after, self->part.end, &match)) {
    const fb_span quoted = match.groups[FB_TITLE_GROUP];
    if (!fb_span_is_empty(quoted)) tail.title = (fb_span){.start = quoted.start + 1, .end = quoted.end - 1};
    self->seen = match.end;
  } else {
    const bool has_brackets = label_end > after && label_end < self->part.end && shadow[label_end] == ']';
    if (has_brackets) self->seen = label_end + 1;
    tail.text_is_label = !has_brackets || label_end == after + 1;
    tail.label =
        tail.text_is_label ? text_in_brackets(self, tail.closer) : (fb_span){.start = after + 1, .end = label_end};
  }

  fb_mark_bytes(self->reading, tail.closer, self->seen, FB_UNDERSTOOD);
  return tail;
}

void fb_enter_link(fb_walker *self, const MD_SPAN_A_DETAIL *detail) {
  fb_open_link *link = push_link(self);
  g_autofree char *title = title_text(&detail->title);
  if (*title != '=') return;

  if (self->in_claim) {
    fb_add_flaw(self->reading, self->seen, "malformed", "a claim cannot stand inside another");
    return;
  }

  const fb_claim claim = {
      .start = link->start, .formula = g_strdup(title + 1), .block = self->notebook->blocks->len - 1};
  g_array_append_val(self->notebook->claims, claim);
  link->is_claim = true;
  self->in_claim = true;
  self->claim_has_struck_text = false;
  self->claim_has_standing_text = false;
}

static void finish_claim(fb_walker *self, size_t offset, const link_tail *tail) {
  fb_claim *claim = &g_array_index(self->notebook->claims, fb_claim, self->notebook->claims->len - 1);
  claim->end = self->notebook->plain->len;
  claim->offset = offset;
  claim->struck = self->struck_depth || (self->claim_has_struck_text && !self->claim_has_standing_text);
  claim->is_label = tail->text_is_label;
  self->in_claim = false;

  if (!fb_span_is_empty(tail->label))
    g_hash_table_add(self->reading->claim_labels, fb_reference_label(self->reading, tail->label));
  if (self->tags.struck && !claim->struck)
    fb_add_flaw(self->reading, offset, "malformed", "this claim looks retracted, but only ~~ and <del> retract");
}

static bool holds_formula(const char *target) {
  return *target == '=' || strstr(target, "\"=") || strstr(target, "“=") || strstr(target, "'=");
}

void fb_leave_link(fb_walker *self, const MD_SPAN_A_DETAIL *detail) {
  const fb_open_link link = pop_link(self);
  const bool is_autolink = self->reading->shadow[self->seen] == '>' && (self->reading->marks[self->seen] & FB_IN_NAME);
  if (is_autolink && !link.is_claim) return;

  const link_tail tail = read_tail(self, &link);
  const bool has_text = self->notebook->plain->len > link.start;
  const size_t offset = has_text ? fb_notebook_offset(self->notebook, link.start) : MIN(tail.closer, self->seen);
  g_autofree char *target = attribute_text(&detail->href);

  if (link.is_claim) {
    finish_claim(self, offset, &tail);
  } else if (holds_formula(target)) {
    fb_add_flaw(self->reading, offset, "malformed",
                "this claim's formula was read as the link's target; write [text](#target \"= formula\"), "
                "with a plain space and straight quotes");
  } else {
    fb_add_link(self->reading, offset, target);
    g_array_append_val(self->reading->tooltips, tail.title);
  }
}

void fb_enter_image(fb_walker *self, const MD_SPAN_IMG_DETAIL *detail) {
  const size_t offset = fb_next_mark(self, "![");
  self->seen = MIN(offset + 1, self->part.end);

  fb_open_link *link = push_link(self);
  self->image_depth++;
  if (self->image_depth > 1) return;

  g_autofree char *source = attribute_text(&detail->src);
  link->image = self->notebook->images->len;
  fb_add_image(self->reading, offset, source);
}

void fb_leave_image(fb_walker *self, const MD_SPAN_IMG_DETAIL *detail) {
  const fb_reading *reading = self->reading;
  const fb_open_link link = pop_link(self);
  const link_tail tail = read_tail(self, &link);
  self->image_depth--;
  if (self->image_depth > 0) return;

  fb_image *image = &g_array_index(self->notebook->images, fb_image, link.image);
  image->end = self->notebook->plain->len;
  image->has_attributes = reading->source[self->seen] == '{' && (reading->marks[self->seen] & FB_UNSEEN);

  g_autofree char *title = title_text(&detail->title);
  const bool sets_up_scene = g_str_has_prefix(title, "live") && !g_ascii_isalnum(title[strlen("live")]);
  if (*title == '=')
    fb_add_flaw(reading, image->offset, "malformed", "an image cannot be a claim; put the claim in its caption");
  else if (!sets_up_scene) g_array_append_val(reading->tooltips, tail.title);
}
