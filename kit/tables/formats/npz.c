// NumPy's .npz: a ZIP archive of .npy files. Offsets are those of PKWARE's APPNOTE, section 4.3. Within the limit on a
// table's size, the central directory needs no ZIP64 records.
#include "kit/tables/formats/formats.h"
#include "kit/tables/formats/npy.h"
#include "kit/tables/import.h"
#include "kit/tables/import/inflate.h"
#include "kit/tables/import/lines.h"

#include <zlib.h>

enum { LOCAL_HEADER_SIZE = 30, ENTRY_SIZE = 46, END_RECORD_SIZE = 22, STORED = 0 };

typedef struct {
  fb_fields *fields;
  fb_rest file;
  size_t entry_count;
  size_t remaining_size; // of the limit
  GPtrArray *allocations;
  GPtrArray *contents; // of GBytes
} archive;

static size_t read_integer(const char *bytes, size_t size) { return fb_decode_unsigned(bytes, size, false); }

// NULL unless `size` bytes that start with `signature` are at `offset`.
static const char *get_record(const archive *self, size_t offset, size_t size, const char *signature) {
  if (offset + size > fb_get_size(self->file)) return nullptr;
  return memcmp(self->file.at + offset, signature, strlen(signature)) == 0 ? self->file.at + offset : nullptr;
}

static bool report_corruption(const archive *self, const char *cause) {
  return fb_import_fail(self->fields->import, 0, "the ZIP archive is truncated or corrupt: %s", cause);
}

static bool extract_member(archive *self, const char *entry, fb_rest *content) {
  const size_t offset = read_integer(entry + 42, 4);
  const char *header = get_record(self, offset, LOCAL_HEADER_SIZE, "PK\3\4");
  if (!header) return report_corruption(self, "a member's header is missing");

  const size_t start = offset + LOCAL_HEADER_SIZE + read_integer(header + 26, 2) + read_integer(header + 28, 2);
  const size_t stored_size = read_integer(entry + 20, 4);
  const char *data = get_record(self, start, stored_size, "");
  if (!data) return report_corruption(self, "a member's data is missing");

  *content = (fb_rest){.at = data, .end = data + stored_size};
  if (read_integer(entry + 10, 2) != STORED) {
    GBytes *inflated = fb_inflate(self->fields->import, *content, FB_RAW_DEFLATE, self->remaining_size);
    if (!inflated) return false;
    g_ptr_array_add(self->contents, inflated);
    *content = fb_view_bytes(inflated);
  }

  if (fb_get_size(*content) > self->remaining_size) return report_corruption(self, "its members overlap");
  self->remaining_size -= fb_get_size(*content);
  const size_t checksum = crc32_z(0, (const Bytef *)content->at, fb_get_size(*content));
  return checksum == read_integer(entry + 16, 4) || report_corruption(self, "a member's checksum is wrong");
}

// Advances `offset` to the next entry of the central directory.
static bool list_entry(archive *self, size_t *offset) {
  const char *entry = get_record(self, *offset, ENTRY_SIZE, "PK\1\2");
  const size_t name_length = entry ? read_integer(entry + 28, 2) : 0;
  if (!entry || !get_record(self, *offset + ENTRY_SIZE, name_length, ""))
    return report_corruption(self, "a directory entry is missing");
  *offset += ENTRY_SIZE + name_length + read_integer(entry + 30, 2) + read_integer(entry + 32, 2);

  g_autofree char *name = g_strndup(entry + ENTRY_SIZE, name_length);
  if (!g_str_has_suffix(name, ".npy") || strlen(name) == strlen(".npy"))
    return fb_import_fail(self->fields->import, 0,
                          "a ZIP archive with the member '%s', so not an .npz file; extract it, or save a spreadsheet "
                          "as CSV",
                          name);

  // numpy.savez gives this name to an array that has none.
  const bool is_unnamed = self->entry_count == 1 && g_str_equal(name, "arr_0.npy");
  name[is_unnamed ? 0 : strlen(name) - strlen(".npy")] = '\0';

  fb_rest content = {};
  return extract_member(self, entry, &content) && fb_list_npy(self->fields, name, content, self->allocations);
}

static bool read_npz(fb_import *import, fb_rest file) {
  g_auto(fb_fields) fields = fb_fields_new(import);
  g_autoptr(GPtrArray) allocations = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) contents = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  archive self = {.fields = &fields,
                  .file = file,
                  .remaining_size = FB_MAX_TABLE_BYTES,
                  .allocations = allocations,
                  .contents = contents};

  // A comment may follow the end record.
  const char *end_record = nullptr;
  for (size_t back = END_RECORD_SIZE; !end_record && back <= MIN(fb_get_size(file), END_RECORD_SIZE + UINT16_MAX);
       back++)
    end_record = get_record(&self, fb_get_size(file) - back, END_RECORD_SIZE, "PK\5\6");
  if (!end_record) return report_corruption(&self, "its directory is missing");

  self.entry_count = read_integer(end_record + 10, 2);
  if (self.entry_count == UINT16_MAX) return fb_import_fail(import, 0, "more than the limit of 65534 arrays");

  size_t offset = read_integer(end_record + 16, 4);
  for (size_t i = 0; i < self.entry_count; i++)
    if (!list_entry(&self, &offset)) return false;
  return fb_read_fields(&fields, fb_load_npy_field);
}

static bool is_zip(fb_rest file) { return fb_starts_with(file, "PK\3\4"); }

const fb_format fb_npz_format = {.matches = is_zip, .read = read_npz};
