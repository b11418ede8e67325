// Runs TeX on a manuscript, with no shell escape, and writes nothing among its sources.
#pragma once

#include "kit/claims/latex/manuscript.h"

// Owns all that it points to.
typedef struct {
  GPtrArray *inputs; // the paths of the author's files that TeX read
  char *bbl;         // the bibliography, or NULL
  bool uses_biblatex;
} fb_tex_trace;

void fb_tex_trace_clear(fb_tex_trace *trace);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(fb_tex_trace, fb_tex_trace_clear)

// The main file's name without its extension. The caller frees it.
char *fb_get_job_name(const fb_manuscript *manuscript);

// Compiles the sources as they are, so that an error has the author's file and line, and formats the bibliography.
bool fb_trace_manuscript(const fb_manuscript *manuscript, fb_tex_trace *trace, GError **error);

// Compiles the copy of the manuscript in `directory`, where TeX can read nothing else of the author's. `warnings` gets
// a line for each undefined reference or citation. The caller owns the PDF.
GBytes *fb_compile_upload(const fb_manuscript *manuscript, const char *directory, GString *warnings, GError **error);
