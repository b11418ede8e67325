#include "kit/tables/import/inflate.h"

#include "kit/tables/import.h"

#define ZLIB_CONST
#include <zlib.h>

GBytes *fb_inflate(const fb_import *import, fb_rest input, fb_compression compression, size_t max_size) {
  z_stream stream = {.next_in = (const Bytef *)input.at, .avail_in = (uInt)fb_get_size(input)};
  int status = inflateInit2(&stream, compression == FB_GZIP ? MAX_WBITS + 16 : -MAX_WBITS);

  g_autofree Bytef *output = nullptr;
  size_t size = 0;
  size_t capacity = 0;
  while (status == Z_OK && size <= max_size) {
    if (size == capacity) {
      capacity = MIN(2 * MAX(capacity, fb_get_size(input)) + 1024, max_size + 1);
      output = g_realloc(output, capacity);
    }

    stream.next_out = output + size;
    stream.avail_out = (uInt)(capacity - size);
    status = inflate(&stream, Z_NO_FLUSH);
    size = capacity - stream.avail_out;

    // Appending to a gzip file adds a member.
    if (status == Z_STREAM_END && compression == FB_GZIP && stream.avail_in) status = inflateReset(&stream);
  }

  const char *cause = stream.msg ? stream.msg : "unexpected end of file";
  const bool is_complete = status == Z_STREAM_END && size <= max_size;
  if (size > max_size)
    fb_import_fail(import, 0, "larger than the limit of %d MiB after decompression", FB_MOST_TABLE_MIB);
  else if (!is_complete) fb_import_fail(import, 0, "the compressed data is corrupt: %s", cause);

  inflateEnd(&stream);
  return is_complete ? g_bytes_new_take(g_steal_pointer(&output), size) : nullptr;
}

fb_rest fb_view_bytes(GBytes *bytes) {
  size_t size;
  const char *data = g_bytes_get_data(bytes, &size);
  return (fb_rest){.at = data, .end = data + size};
}
