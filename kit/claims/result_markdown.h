// A results table as a Markdown table. The caller frees each result.
#pragma once

#include "kit/plot/result_table.h"

char *fb_format_markdown_table(const fb_result_table *table,
                               const char *line_break); // with no break after the last row

// The first difference between the table and these rows, or NULL. Spaces around cells and the alignment of columns do
// not count, since formatters change them.
char *fb_compare_markdown_table(const fb_result_table *table, const char *rows);
