// The state of a walk through the shadow. walk.c follows md4c's events, and hands links and images to walk_links.c.
#pragma once

#include "kit/claims/markdown/html.h"

// A link or an image whose end has not come yet.
typedef struct {
  size_t seen;  // the walker's, when it opened
  size_t start; // in the plain text
  bool is_claim;
  guint image; // its index, if it is the outermost image
} fb_open_link;

typedef enum { NO_BLOCK, CODE_BLOCK, MATHS_BLOCK, RAW_BLOCK, HTML_BLOCK } literal_block;

typedef struct {
  fb_reading *reading;
  fb_notebook *notebook;
  fb_span part;
  size_t seen; // the end of the last thing that was read, in the file

  GArray *links; // fb_open_link, the innermost last
  int image_depth;
  int struck_depth;
  bool in_claim;
  bool claim_has_struck_text;
  bool claim_has_standing_text;

  literal_block literal;
  size_t fence; // the offset of the fence that opened it

  // md4c hands over HTML a line at a time, so it is gathered until something else comes.
  char *html;
  fb_span gathered;
  fb_open_tags tags;
  fb_open_tags outer_tags; // those that blocks of HTML left open, which last beyond a paragraph

  GArray *column_heads; // size_t: the blocks at the top of the open table
  guint column;
  unsigned narrow_row; // the marks of its pipes, while a row of such a table is open
} fb_walker;

// Markdown gives no place for its own marks, so they are looked for after the last text.
size_t fb_next_mark(const fb_walker *self, const char *mark);

void fb_enter_link(fb_walker *self, const MD_SPAN_A_DETAIL *detail);
void fb_leave_link(fb_walker *self, const MD_SPAN_A_DETAIL *detail);
void fb_enter_image(fb_walker *self, const MD_SPAN_IMG_DETAIL *detail);
void fb_leave_image(fb_walker *self, const MD_SPAN_IMG_DETAIL *detail);
