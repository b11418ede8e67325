// cairo stamps a PDF with the local time, and from 1.18 does so inside a compressed stream of objects, whose length
// then moves all that follows. gnuplot has no setting for it. So the file is taken apart into its numbered objects,
// and put together again in the plain form of PDF 1.4's table. This reads what cairo writes, not every PDF.
#include "kit/plot/pdf.h"

#include <gio/gio.h>
#include <stdlib.h>

enum { MOST_OBJECTS = 1 << 22 };

typedef struct {
  const char *start, *end;
} range;

typedef struct {
  GPtrArray *objects; // GBytes by number, with NULL for a number that is not used
  GArray *dropped;    // the numbers of objects that only gave the length of a stream that has been unpacked
  long root, info;
} document;

static const char *find(range text, const char *word) {
  return memmem(text.start, (size_t)(text.end - text.start), word, strlen(word));
}

// The number that follows a key; -1 if there is no such key.
static long number_after(range text, const char *key) {
  const char *at = find(text, key);
  return at ? strtol(at + strlen(key), NULL, 10) : -1;
}

static bool put_object(document *self, long number, range body) {
  if (number < 1 || number > MOST_OBJECTS || body.end < body.start) return false;

  if (self->objects->len <= number) g_ptr_array_set_size(self->objects, (int)number + 1);
  g_bytes_unref(self->objects->pdata[number]);
  self->objects->pdata[number] = g_bytes_new(body.start, (gsize)(body.end - body.start));
  return true;
}

// Ends with a zero byte, so that numbers can be read from it. NULL if the stream is damaged.
static GBytes *inflated(range stream) {
  g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  g_autoptr(GInputStream) packed = g_memory_input_stream_new_from_data(stream.start, stream.end - stream.start, NULL);
  g_autoptr(GInputStream) unpacked = g_converter_input_stream_new(packed, G_CONVERTER(zlib));
  g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
  if (g_output_stream_splice(memory, unpacked, 0, NULL, NULL) < 0) return NULL;

  g_output_stream_write(memory, "", 1, NULL, NULL);
  g_output_stream_close(memory, NULL, NULL);
  return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(memory));
}

// A stream of objects opens with pairs: each object's number, and where it starts.
static bool unpack_objects(document *self, range dictionary, range stream) {
  g_autoptr(GBytes) bytes = inflated(stream);
  if (!bytes) return false;

  const char *text = g_bytes_get_data(bytes, NULL);
  const long size = (long)g_bytes_get_size(bytes) - 1;
  const long first = number_after(dictionary, "/First ");
  const long count = number_after(dictionary, "/N ");
  if (first < 0 || count < 1) return false;

  char *index;
  long number = strtol(text, &index, 10);
  long start = first + strtol(index, &index, 10);
  for (long i = 1; i <= count; i++) {
    const long next_number = i < count ? strtol(index, &index, 10) : 0;
    const long end = i < count ? first + strtol(index, &index, 10) : size;
    if (start < 0 || end > size || !put_object(self, number, (range){.start = text + start, .end = text + end}))
      return false;

    number = next_number;
    start = end;
  }

  const long length_object = number_after(dictionary, "/Length ");
  if (find(dictionary, " 0 R")) g_array_append_val(self->dropped, length_object);
  return true;
}

static void read_trailer(document *self, range dictionary) {
  self->root = number_after(dictionary, "/Root ");
  self->info = number_after(dictionary, "/Info ");
}

// Reads the object whose body starts `rest`, and returns where it ends, or NULL.
static const char *read_object(document *self, long number, range rest) {
  const char *end = find(rest, "endobj\n");
  const char *stream = end ? find((range){.start = rest.start, .end = end}, "stream\n") : NULL;
  const char *stream_end = stream ? find((range){.start = stream, .end = rest.end}, "\nendstream\nendobj\n") : NULL;
  if (!end || (stream && !stream_end)) return NULL;
  if (stream) end = stream_end + strlen("\nendstream\n");

  const range dictionary = {.start = rest.start, .end = stream ? stream : end};
  bool read = true;
  if (stream && find(dictionary, "/Type /XRef")) read_trailer(self, dictionary);
  else if (stream && find(dictionary, "/Type /ObjStm"))
    read = unpack_objects(self, dictionary, (range){.start = stream + strlen("stream\n"), .end = stream_end});
  else read = put_object(self, number, (range){.start = rest.start, .end = end});
  return read ? end + strlen("endobj\n") : NULL;
}

static bool read_document(document *self, const GString *pdf) {
  range rest = {.start = pdf->str, .end = pdf->str + pdf->len};
  if (!g_str_has_prefix(pdf->str, "%PDF-") || pdf->len < 64 ||
      !find((range){.start = rest.end - 8, .end = rest.end}, "%%EOF"))
    return false;

  while (rest.start && rest.start < rest.end) {
    char *after;
    const long number = g_ascii_isdigit(*rest.start) ? strtol(rest.start, &after, 10) : 0;
    if (number && g_str_has_prefix(after, " 0 obj\n")) {
      rest.start = read_object(self, number, (range){.start = after + strlen(" 0 obj\n"), .end = rest.end});
      if (!rest.start) return false;
      continue;
    }

    if (g_str_has_prefix(rest.start, "trailer\n")) read_trailer(self, rest);
    const char *line_end = find(rest, "\n");
    rest.start = line_end ? line_end + 1 : NULL;
  }
  return self->root > 0 && self->root < self->objects->len && self->objects->pdata[self->root];
}

static void write_document(const document *self, GString *pdf) {
  g_autoptr(GString) table = g_string_new(NULL);
  g_string_assign(pdf, "%PDF-1.5\n%\xb5\xed\xae\xfb\n");

  for (guint number = 0; number < self->objects->len; number++) {
    GBytes *body = self->objects->pdata[number];
    if (!body) {
      g_string_append(table, "0000000000 65535 f \n");
      continue;
    }

    g_string_append_printf(table, "%010zu 00000 n \n", pdf->len);
    g_string_append_printf(pdf, "%u 0 obj\n", number);
    g_string_append_len(pdf, g_bytes_get_data(body, NULL), (gssize)g_bytes_get_size(body));
    g_string_append(pdf, "\nendobj\n");
  }

  const size_t table_start = pdf->len;
  g_string_append_printf(pdf, "xref\n0 %u\n%s", self->objects->len, table->str);
  g_string_append_printf(pdf, "trailer\n<< /Size %u /Root %ld 0 R >>\n", self->objects->len, self->root);
  g_string_append_printf(pdf, "startxref\n%zu\n%%%%EOF\n", table_start);
}

static void drop_object(document *self, long number) {
  if (number > 0 && number < self->objects->len) g_clear_pointer(&self->objects->pdata[number], g_bytes_unref);
}

bool fb_pdf_settle(GString *pdf, GError **error) {
  g_autoptr(GPtrArray) objects = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  g_autoptr(GArray) dropped = g_array_new(FALSE, FALSE, sizeof(long));
  document self = {.objects = objects, .dropped = dropped};
  if (!read_document(&self, pdf)) return fb_error(error, "the PDF is cut short or damaged");

  drop_object(&self, self.info);
  for (guint i = 0; i < dropped->len; i++) drop_object(&self, g_array_index(dropped, long, i));

  write_document(&self, pdf);
  return true;
}
