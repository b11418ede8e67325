// The state that the stages of reading a notebook share; parse.c lists them.
//
// md4c gives exact places, but knows only CommonMark. So it is given a shadow of the file: a copy of the same length
// in which what pandoc and GitHub add is overwritten with CommonMark of the same shape. Its places in the shadow are
// then places in the file.
#pragma once

#include "kit/claims/notebook.h"
#include "kit/claims/pattern.h"

#include <md4c.h>

#define FB_DIALECT (MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_TASKLISTS)

// What is known of each byte of the file, as bits.
typedef enum {
  FB_UNSEEN = 1 << 0,         // markup that md4c takes for text
  FB_IN_MATHS = 1 << 1,       // between the dollars
  FB_IN_NAME = 1 << 2,        // an address or a citation's key
  FB_OPENS_CAPTION = 1 << 3,  // the first byte of a table's caption
  FB_OPENS_FOOTNOTE = 1 << 4, // the first byte of a footnote
  FB_IN_HTML = 1 << 5,        // text between the tags of a block of HTML
  FB_UNDERSTOOD = 1 << 6,     // code, a comment, a tag or a link's target: no lost claim can lie here
  FB_SHOWN = 1 << 7,          // it reached the plain text
  FB_ENDS_CELL = 1 << 8,      // a pipe in a table that md4c cannot read
  FB_IN_HEAD = 1 << 9,        // such a pipe, in the first row
} fb_mark;

typedef struct {
  fb_notebook *notebook;
  size_t size;
  char *source; // the file, with every line ending in \n and the front matter's escapes undone
  char *shadow;
  guint16 *marks;
  GArray *fields;           // fb_span: the values in the front matter that a reader sees
  GArray *tooltips;         // fb_span: titles, and alt text in attributes
  GArray *footnotes;        // fb_span: the label of each one that is defined
  GArray *footnote_marks;   // fb_span: the label of each one that is referred to
  GHashTable *claim_labels; // the set of references that claims have used
} fb_reading;

// A link's "(target "title")", with the title and its quotes in the group FB_TITLE_GROUP.
bool fb_find_link_tail(const char *text, size_t from, size_t to, fb_match *tail);
enum { FB_TITLE_GROUP = 1 };

// A reference's label in the form in which labels are compared. The caller frees it.
char *fb_reference_label(const fb_reading *self, fb_span label);

void fb_mark_bytes(const fb_reading *self, size_t start, size_t end, unsigned marks);

// Makes bytes mean nothing to md4c, and keeps them from the plain text.
void fb_hide_bytes(const fb_reading *self, size_t start, size_t end);
enum { FB_FILLER = ',' };

// Each of these adds to the notebook.
fb_block *fb_start_block(const fb_reading *self, size_t offset, bool paragraph);
fb_block *fb_open_block(const fb_reading *self);
void fb_add_source(const fb_reading *self, fb_span span, fb_role role);
void fb_add_entity(const fb_reading *self, fb_span span, fb_role role);
void fb_add_stand_in(const fb_reading *self, const char *text, size_t offset, fb_role role); // text not in the file
fb_image *fb_add_image(const fb_reading *self, size_t offset, const char *source);
void fb_add_link(const fb_reading *self, size_t offset, const char *target);
void fb_add_anchor(const fb_reading *self, const char *prefix, fb_span name);
void fb_add_flaw(const fb_reading *self, size_t offset, const char *kind, const char *format, ...) FB_PRINTF(4);

// What "&minus;" and the like stand for. The caller frees it.
char *fb_entity_text(const char *entity, size_t size);

// The stages.
void fb_read_front_matter(fb_reading *self);
void fb_shadow_lines(fb_reading *self);
void fb_shadow_spans(fb_reading *self, fb_span part, unsigned dialect);
void fb_walk(fb_reading *self, fb_span part, unsigned dialect);
void fb_mark_captions(const fb_reading *self);
void fb_name_anchors(const fb_reading *self);
void fb_find_lost_claims(const fb_reading *self);

// For each byte of a part, from its start, whether md4c now takes it for a line of code. The caller frees it.
bool *fb_find_code_blocks(const fb_reading *self, fb_span part, unsigned dialect, bool fenced_only);
