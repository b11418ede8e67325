// Decompression in memory, with zlib.
#pragma once

#include "kit/tables/import/columns.h"

typedef enum { FB_GZIP, FB_RAW_DEFLATE } fb_compression;

// Fails once the output exceeds `max_size`, which is what remains of the limit on a table's size. The caller owns the
// result.
GBytes *fb_inflate(const fb_import *import, fb_rest input, fb_compression compression, size_t max_size);

fb_rest fb_view_bytes(GBytes *bytes);
