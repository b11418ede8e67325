// Removes the parts of a notebook that are not for readers of a given format: Quarto's conditional content, hidden code
// chunks and comments. It works on the text, so that verification, pandoc and the source archive share one result.
#pragma once

#include "kit/host/text.h"

enum {
  FB_TARGET_HTML = 1,
  FB_TARGET_PDF = 2,
  FB_TARGET_DOCX = 4,
  FB_TARGET_PRINT = FB_TARGET_PDF | FB_TARGET_DOCX,
  FB_TARGET_ALL = FB_TARGET_HTML | FB_TARGET_PRINT,
};

typedef struct {
  unsigned targets;      // a part stays if any of these formats shows it
  bool marks_selected;   // gives the conditional parts that stay the class fb-selected; see pandoc/unsupported.lua
  bool removes_comments; // except the markers of results tables
  GArray *chunk_lines;   // unless NULL, receives the line (size_t) of each removed chunk whose output was to be shown
} fb_visibility_options;

// Every block that stays keeps its line number. `path` locates Quarto's project settings. The caller frees the result.
char *fb_remove_hidden_content(const char *path, const char *text, fb_visibility_options options);
