// A Markdown file, read for its claims, its images, its links and its prose. markdown/ does the reading.
#pragma once

#include "kit/host/text.h"

#define FB_EACH_IN(item, type, array)                                                                       \
  for (type *item = (type *)(void *)(array)->data, *item##_end = (array)->len ? item + (array)->len : item; \
       item < item##_end; item++)

typedef enum {
  FB_PROSE,
  FB_CLAIMED,
  FB_CODE,     // and names that only look like words: addresses and citation keys
  FB_MATHS,    // TeX, without its dollars
  FB_MARKUP,   // the break between two blocks
  FB_ALT_TEXT, // and tooltips
} fb_role;

// Below, an `offset` is in the file, and a `start` or an `end` is in the notebook's plain text.

typedef struct {
  size_t start, end;
  size_t offset;
  char *formula; // after the "="
  bool struck;
  bool in_maths; // it stands within maths, as only a claim in LaTeX can
  bool is_label; // the text is also the name of its reference, so changing it would break the link
  size_t block;
} fb_claim;

// A picture, film or other file that the page shows.
typedef struct {
  size_t offset;
  size_t block;
  char *source;      // as written
  size_t start, end; // of its alt text
  bool has_attributes;
} fb_image;

// A link that is not a claim.
typedef struct {
  size_t offset;
  char *target; // as written
} fb_link;

// A paragraph, a heading, a table's cell or the like.
typedef struct {
  size_t start, end;
  bool paragraph;
  bool caption;
  bool has_words;     // other than alt text
  unsigned heading;   // its level; 0 if it is not one
  size_t column_head; // for a table's cell, the block at the top of its column; otherwise 0
} fb_block;

// Something wrong that reading alone shows.
typedef struct {
  size_t offset;
  const char *kind; // "malformed" or "link"
  char *reason;
} fb_flaw;

// Owns all that it points to.
typedef struct {
  char *path;
  char *manuscript; // for a LaTeX file, the path of its manuscript's main file; NULL for Markdown
  char *text;
  size_t body; // the offset of the Markdown, past any front matter
  char *study; // from the front matter, or NULL
  size_t study_offset;
  bool decimal_comma; // its language writes 0,19
  GString *plain;     // what a reader sees, a line for each block
  GArray *offsets;    // guint32: where in the file each byte of that came from
  GByteArray *roles;  // the fb_role of each
  GArray *blocks;
  GArray *claims; // in the order of the file
  GArray *images;
  GArray *links;
  GArray *flaws;
  GHashTable *anchors; // the set of names that a link can give after its #
} fb_notebook;

// `text` must be UTF-8, and is copied.
fb_notebook *fb_notebook_parse(const char *path, const char *text);
fb_notebook *fb_notebook_new(const char *path, const char *text); // with nothing read yet
void fb_notebook_free(fb_notebook *notebook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_notebook, fb_notebook_free)

// Whether a language, named by a tag such as "de" or "pt-BR", writes decimals with a comma.
bool fb_language_has_decimal_comma(const char *tag);

// Whether a file's name ends as a notebook's does.
bool fb_is_notebook_name(const char *path);
#define FB_NOTEBOOK_ENDINGS ".md, .markdown, .qmd or .Rmd"

size_t fb_notebook_offset(const fb_notebook *notebook, size_t plain_position);
fb_block *fb_notebook_block(const fb_notebook *notebook, size_t index);

// A stretch of the plain text, with every byte blanked whose role is not among the bits of `roles`. The caller frees
// it.
char *fb_notebook_masked(const fb_notebook *notebook, size_t start, size_t end, unsigned roles);

// The study that the front matter names, or else the file's name. The caller frees it.
char *fb_notebook_study_name(const fb_notebook *notebook);

// The file that an image's source or a link's target names, or NULL if it is on the web. The caller frees it.
char *fb_image_path(const fb_notebook *notebook, const char *source);
