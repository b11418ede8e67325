// Running TeX, in a folder that holds all that it may read.
#pragma once

#include "kit/publish/document.h"

#define FB_TEX_JOB "paper"

// Makes paper.pdf from paper.tex, whose text is `tex`. If it cannot, the document has the problem or the error.
bool fb_tex_compile(fb_document *document, const char *folder, const char *engine, const char *tex, bool bibtex);

// How the notebook wrote the equation that is nearest above a line of the LaTeX, or NULL.
const char *fb_tex_find_equation(const fb_document *document, const char *tex, size_t line);

// Adds a remark for each overfull box in TeX's log. Returns false if one would lose or overprint content.
bool fb_tex_report_overflows(fb_document *document, const char *tex, const char *log);
