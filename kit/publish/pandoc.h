// A notebook through pandoc and the filters in kit/publish/pandoc, and its equations through KaTeX.
// The caller owns whatever these return.
#pragma once

#include "kit/claims/notebook.h"
#include "kit/publish/tools.h"
#include "kit/publish/visibility.h"

// What every filter is told of a notebook, as the formats `targets` show it. The caller adds what its own filter wants.
json_t *fb_pandoc_request(const fb_notebook *notebook, const char *name, unsigned targets);

// What the filters report, as one object. `filter` is the last of them: "page", "latex" or "word". Pandoc works in
// `scratch`, where the last leaves paper.docx.
json_t *fb_pandoc_run(json_t *request, const char *filter, const char *scratch, GError **error);

// The report of the "page" filter, through the store.
json_t *fb_pandoc_outline(fb_store *store, json_t *request, GError **error);

// For each {tex, display} of a list, {html} or {problem}; through the store.
json_t *fb_typeset_equations(fb_store *store, json_t *equations, GError **error);

const char *fb_katex_folder(void); // static
