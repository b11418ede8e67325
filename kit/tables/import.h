// Reading a user's measurements, as instruments, scripts and spreadsheets save them. docs/measurements.md has the
// rules.
#pragma once

#include "kit/tables/table.h"

enum { FB_MOST_TABLE_MIB = 1024, FB_MAX_TABLE_BYTES = FB_MOST_TABLE_MIB << 20 }; // also after decompression

// The bytes of a file that is to be a table, whatever they are. The caller owns the reference.
GBytes *fb_table_file(const char *path, GError **error);

// Adds the rows in `bytes` to the table's declared columns. The content decides the format; `path` is only for
// messages. Safe from any thread.
bool fb_table_parse(fb_table *table, const char *path, const void *bytes, size_t size, GError **error);

// The same for a command's output, in which a column may be all gaps: a run can report that a result is NaN.
bool fb_table_parse_output(fb_table *table, const char *path, const void *bytes, size_t size, GError **error);
