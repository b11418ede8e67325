// Reads the HTML in a notebook as a browser would show it.
#pragma once

#include "kit/claims/markdown/reading.h"

// The elements that are open, which bear on the Markdown between their tags too.
typedef struct {
  int deleted;  // <del>
  int struck;   // <s> and <strike>
  int verbatim; // <code> and its like
  int caption;  // <figcaption> and <caption>
} fb_open_tags;

// `html` is as long as the file, and holds spaces in `span` wherever the file has something other than HTML.
// Text is added in `role`. Only HTML that stands as a block can start new blocks.
void fb_read_html(const fb_reading *reading, const char *html, fb_span span, fb_role role, bool is_block,
                  fb_open_tags *open);
