#include "kit/claims/markdown/reading.h"

#include <md4c-html.h>

#define GAP "[ \\t\\n>]" // a link may run over the lines of a quotation
#define TARGET_AROUND(inner) "(?:[^ \\t\\n()\\\\]++|\\\\[^ \\t\\n]?|\\(" inner "\\))*+"
#define BARE_TARGET TARGET_AROUND(TARGET_AROUND(TARGET_AROUND(TARGET_AROUND("")))) // with brackets in pairs
#define TITLE "(\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'|\\((?:[^()\\\\]++|\\\\.)*+\\))"

FB_PATTERN(link_tail, FB_SYNTAX | G_REGEX_DOTALL,
           "\\(" GAP "*+(?:<[^<>\\n]*+>|" BARE_TARGET ")(?:" GAP "++" TITLE ")?" GAP "*+\\)")

bool fb_find_link_tail(const char *text, size_t from, size_t to, fb_match *tail) {
  return fb_find_match(link_tail(), text, from, to, tail);
}

char *fb_reference_label(const fb_reading *self, fb_span label) {
  g_autoptr(GString) packed = g_string_new(NULL);
  for (size_t at = label.start; at < label.end; at++)
    if (!g_ascii_isspace(self->shadow[at])) g_string_append_c(packed, self->shadow[at]);
  return g_utf8_casefold(packed->str, -1);
}

void fb_mark_bytes(const fb_reading *self, size_t start, size_t end, unsigned marks) {
  for (size_t at = start; at < end; at++) self->marks[at] |= (guint16)marks;
}

void fb_hide_bytes(const fb_reading *self, size_t start, size_t end) {
  memset(self->shadow + start, FB_FILLER, end - start);
  fb_mark_bytes(self, start, end, FB_UNSEEN);
}

// The plain text.

fb_block *fb_open_block(const fb_reading *self) {
  return fb_notebook_block(self->notebook, self->notebook->blocks->len - 1);
}

static void add_byte(const fb_reading *self, char byte, size_t offset, fb_role role) {
  fb_notebook *notebook = self->notebook;
  const guint32 place = (guint32)offset;
  const guint8 role_byte = (guint8)role;

  g_string_append_c(notebook->plain, byte);
  g_array_append_val(notebook->offsets, place);
  g_byte_array_append(notebook->roles, &role_byte, 1);
}

fb_block *fb_start_block(const fb_reading *self, size_t offset, bool paragraph) {
  add_byte(self, '\n', offset, FB_MARKUP);

  const size_t start = self->notebook->plain->len;
  const fb_block block = {.start = start, .end = start, .paragraph = paragraph};
  g_array_append_val(self->notebook->blocks, block);
  return fb_open_block(self);
}

static fb_role role_of_byte(unsigned marks, fb_role role) {
  if (role == FB_CLAIMED || role == FB_CODE) return role;
  if (marks & FB_IN_MATHS) return FB_MATHS;
  if (marks & FB_IN_NAME) return FB_CODE;
  return role;
}

void fb_add_source(const fb_reading *self, fb_span span, fb_role role) {
  fb_block *block = fb_open_block(self);
  for (size_t at = span.start; at < span.end; at++) {
    const unsigned marks = self->marks[at];
    if (marks & FB_OPENS_CAPTION) block->caption = true;
    if (marks & FB_OPENS_FOOTNOTE) block->paragraph = false; // it is set apart, so it is no image's caption
    if (marks & FB_UNSEEN) continue;

    const char byte = self->source[at] == '\n' ? ' ' : self->source[at];
    add_byte(self, byte, at, role_of_byte(marks, role));
  }

  fb_mark_bytes(self, span.start, span.end, FB_SHOWN);
  block->end = self->notebook->plain->len;
}

void fb_add_stand_in(const fb_reading *self, const char *text, size_t offset, fb_role role) {
  for (const char *at = text; *at; at++) add_byte(self, *at, offset, role);
  fb_open_block(self)->end = self->notebook->plain->len;
}

static void collect(const char *more, MD_SIZE size, void *text) { g_string_append_len(text, more, size); }

// md4c has the table of entities, but lends it only through its renderer.
char *fb_entity_text(const char *entity, size_t size) {
  static const char *const markup[][2] = {{"<p>", ""},   {"</p>\n", ""},   {"&lt;", "<"},
                                          {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}};
  g_autoptr(GString) text = g_string_new(NULL);
  md_html(entity, (MD_SIZE)size, collect, text, 0, 0);

  for (size_t i = 0; i < G_N_ELEMENTS(markup); i++) g_string_replace(text, markup[i][0], markup[i][1], 0);
  return g_strdelimit(g_utf8_make_valid(text->str, -1), "\r\n", ' ');
}

void fb_add_entity(const fb_reading *self, fb_span span, fb_role role) {
  g_autofree char *text = fb_entity_text(self->source + span.start, span.end - span.start);
  fb_add_stand_in(self, text, span.start, role);
  fb_mark_bytes(self, span.start, span.end, FB_SHOWN);
}

// The lists.

fb_image *fb_add_image(const fb_reading *self, size_t offset, const char *source) {
  const fb_notebook *notebook = self->notebook;
  const fb_image image = {
      .offset = offset,
      .block = notebook->blocks->len - 1,
      .source = g_strdup(source),
      .start = notebook->plain->len,
      .end = notebook->plain->len,
  };
  g_array_append_val(notebook->images, image);
  return &g_array_index(notebook->images, fb_image, notebook->images->len - 1);
}

void fb_add_link(const fb_reading *self, size_t offset, const char *target) {
  const fb_link link = {.offset = offset, .target = g_strdup(target)};
  g_array_append_val(self->notebook->links, link);
}

void fb_add_anchor(const fb_reading *self, const char *prefix, fb_span name) {
  g_autofree char *written = fb_span_text(self->source, name);
  g_autofree char *anchor = g_strconcat(prefix, written, NULL);
  char *composed = g_utf8_normalize(anchor, -1, G_NORMALIZE_NFC);
  if (composed) g_hash_table_add(self->notebook->anchors, composed);
}

void fb_add_flaw(const fb_reading *self, size_t offset, const char *kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const fb_flaw flaw = {.offset = offset, .kind = kind, .reason = g_strdup_vprintf(format, arguments)};
  va_end(arguments);
  g_array_append_val(self->notebook->flaws, flaw);
}
