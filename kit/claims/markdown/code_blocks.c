// A quick pass of md4c that finds only the blocks of code, which the shadow must leave as they are.
#include "kit/claims/markdown/reading.h"

#include <stdint.h>

typedef struct {
  const char *text;
  size_t size;
  bool fenced_only;
  bool in_code;
  bool *is_code;
} search;

static int enter_block(MD_BLOCKTYPE type, void *detail, void *context) {
  search *self = context;
  const MD_BLOCK_CODE_DETAIL *code = detail;
  self->in_code = type == MD_BLOCK_CODE && (code->fence_char || !self->fenced_only);
  return 0;
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *context) {
  search *self = context;
  (void)type;
  (void)detail;
  self->in_code = false;
  return 0;
}

static int skip_span(MD_SPANTYPE type, void *detail, void *context) {
  (void)type;
  (void)detail;
  (void)context;
  return 0;
}

static int take_text(MD_TEXTTYPE type, const char *text, MD_SIZE size, void *context) {
  const search *self = context;
  const size_t at = (uintptr_t)text - (uintptr_t)self->text;
  (void)type;
  if (self->in_code && at < self->size) memset(self->is_code + at, true, size);
  return 0;
}

bool *fb_find_code_blocks(const fb_reading *self, fb_span part, unsigned dialect, bool fenced_only) {
  const size_t size = part.end - part.start;
  search found = {
      .text = self->shadow + part.start,
      .size = size,
      .fenced_only = fenced_only,
      .is_code = g_new0(bool, size + 1),
  };
  const MD_PARSER parser = {
      .flags = dialect,
      .enter_block = enter_block,
      .leave_block = leave_block,
      .enter_span = skip_span,
      .leave_span = skip_span,
      .text = take_text,
  };

  md_parse(found.text, (MD_SIZE)size, &parser, &found); // the walk reports a failure
  return found.is_code;
}
