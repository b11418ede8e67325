// A verified notebook as pandoc reads it, checked for all that both the site and the paper need.
#pragma once

#include "kit/claims/report.h"
#include "kit/publish/tools.h"
#include "kit/publish/visibility.h"

typedef struct {
  size_t line;
  char *message;
  bool is_notice; // the author should know, but nothing is wrong
} fb_remark;

// Owns all that it points to, but for the review and its findings.
typedef struct {
  const fb_review *review;
  char *name;        // its path from the notebooks' folder, with no extension
  json_t *outline;   // see kit/publish/pandoc/page.lua
  json_t *equations; // {html} for each of the outline's
  GPtrArray *claims; // the finding for each of the outline's, or NULL
  GArray *remarks;
  GError *error;
} fb_document;

// A document for each of the report's notebooks, read in parallel. `folder` is the notebooks'. Mistakes in a notebook
// become its remarks, and only a failure to read one is an error. The caller owns the array.
GArray *fb_documents_read(fb_store *store, const fb_report *report, const char *folder, unsigned targets,
                          GError **error);

char *fb_document_name(const char *path, const char *folder); // the caller frees it

// One of the front matter's settings, or "".
const char *fb_document_setting(const fb_document *document, const char *key);

// Notes a mistake, at the first line outside code that holds the text `near`.
void fb_document_problem(fb_document *document, const char *near, const char *format, ...) FB_PRINTF(3);
void fb_document_notice(fb_document *document, const char *near, const char *format, ...) FB_PRINTF(3);

// Takes in the problems and notices of a filter's report.
void fb_document_add_remarks(fb_document *document, json_t *report);

bool fb_document_is_sound(const fb_document *document); // whether it has no problem and no error
size_t fb_documents_problem_count(const GArray *documents);

// Each remark on a line, as an editor can jump to it. The caller frees it.
char *fb_documents_remarks(const GArray *documents);

// The first error of any document, with its notebook's name.
bool fb_documents_succeeded(GArray *documents, GError **error);

// A formula with no spaces, since readers of Markdown fold them in different ways. The caller frees it.
char *fb_formula_key(const char *formula);
