// A manuscript's files as a journal gets them: with no comments, no hidden text and no macro of fieldbook's.
#pragma once

#include "kit/claims/latex/manuscript.h"

typedef struct {
  const char *bibliography; // the content of the .bbl, which replaces \bibliography; NULL leaves that command
  GHashTable *moved_files;  // maps the path of a file outside the manuscript's directory to its name in the upload
  bool needs_ulem;          // to strike retractions through
} fb_strip_options;

// The caller frees these.
char *fb_strip_file(const fb_manuscript *manuscript, const fb_tex_file *file, fb_strip_options options);
char *fb_strip_bibtex_output(const char *bbl);

// biblatex copies every field of an entry into its .bbl, so this removes the private ones.
char *fb_strip_biblatex_fields(const char *bbl);
