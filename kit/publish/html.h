// Writing HTML in which users' text stays text.
#pragma once

#include "kit/host/files.h"

// Like printf, with every argument escaped.
void fb_html(GString *html, const char *format, ...) FB_PRINTF(2);

// One of the files in kit/publish/site, with each {{name}} replaced by the HTML that `parts` has under that name, or
// by nothing.
void fb_html_fill(GString *html, const char *file, json_t *parts);

// Sets a part to what fb_html would write.
void fb_html_part(json_t *parts, const char *name, const char *format, ...) FB_PRINTF(3);
