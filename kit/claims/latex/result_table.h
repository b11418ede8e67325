// A results table as a booktabs tabular. The caller frees each result.
#pragma once

#include "kit/plot/result_table.h"

char *fb_format_booktabs_table(const fb_result_table *table,
                               const char *line_break); // with no break after the last line

// The first difference between the table and this source, or NULL. Spaces and the alignment of columns do not count.
char *fb_compare_booktabs_table(const fb_result_table *table, const char *source);
