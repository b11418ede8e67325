// A LaTeX manuscript, read into one notebook for each of its files. No TeX program runs.
#pragma once

#include "kit/claims/latex/lexer.h"
#include "kit/claims/notebook.h"

enum {
  FB_MAX_MANUSCRIPT_MIB = 32,
  FB_MAX_MANUSCRIPT_FILES = 1000,
  FB_MAX_TEX_FILE_NESTING = 15, // as in TeX
  FB_MAX_TEX_NESTING = 200,     // of groups, arguments and environments
  FB_MAX_TEX_MEGATOKENS = 20,   // of macro expansion and lookahead
};

typedef enum {
  FB_TEX_DEAD_BRANCH,  // what a conditional, a macro, \endinput or \end{document} hides
  FB_TEX_PACKAGE,      // the \usepackage that loads fieldbook; `text` lists its other packages
  FB_TEX_BIBLIOGRAPHY, // a whole \bibliography command
  FB_TEX_FILE_NAME,    // the name in \input, \includegraphics or the like; `text` is the file's path
} fb_tex_region_kind;

// A range of a file that an upload may have to rewrite.
typedef struct {
  fb_tex_region_kind kind;
  size_t start, end;
  char *text;
} fb_tex_region;

typedef struct {
  fb_notebook *notebook; // NULL once fb_manuscript_move_notebooks has taken it
  GArray *regions;       // fb_tex_region
  bool is_package;       // a .sty beside the manuscript, read only for its macros
} fb_tex_file;

typedef struct {
  char *path;   // with the extension that pdfLaTeX would choose; ".pdf" if no such file exists
  double width; // mm, on the page
} fb_tex_graphic;

// Owns all that it points to. Paths start from the working directory.
typedef struct {
  char *path, *directory;
  GPtrArray *files;     // fb_tex_file, the main file first
  GArray *graphics;     // fb_tex_graphic
  GHashTable *packages; // the set of names that it loads
  fb_tex_syntax syntax;
  bool has_document_class;
  double font_size; // pt, from the package's options; 0 for the default
} fb_manuscript;

// `text` is the UTF-8 content of the main file. An error in the source becomes a flaw of its file's notebook.
fb_manuscript *fb_manuscript_parse(const char *path, const char *text);
fb_manuscript *fb_manuscript_read(const char *path, GError **error);
void fb_manuscript_free(fb_manuscript *manuscript);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_manuscript, fb_manuscript_free)

// Appends the notebooks of its files to `notebooks`, unless that already holds the same file.
void fb_manuscript_move_notebooks(fb_manuscript *manuscript, GPtrArray *notebooks);

bool fb_is_latex_name(const char *path);

// The caller frees these: a normalized path, relative to the working directory if it lies within that, and a file's
// name from the manuscript's directory, or NULL if it lies outside.
char *fb_tex_resolve_path(const char *directory, const char *name);
char *fb_get_inner_name(const fb_manuscript *manuscript, const char *path);

// The manuscripts that load the fieldbook package, in `directory` and up to two levels below it. The caller owns the
// array, which frees them.
GPtrArray *fb_find_manuscripts(const char *directory);

// Appends the notebooks of a manuscript. A file that one of the project's manuscripts includes is read as a part of
// that one, and gives only its own notebook.
bool fb_add_latex_notebooks(GPtrArray *notebooks, const char *path, GError **error);
