#include "kit/plot/mark.h"

#include <glib/gstdio.h>
#include <zlib.h>

#define WORDS "Drawn by fieldbook, checksum "
#define BLANK "00000000"

enum { DIGITS = sizeof BLANK - 1, MARK_LENGTH = sizeof WORDS BLANK - 1, TAIL = 128 };

// Of all but the digits themselves and the four bytes after them, where a PNG keeps a checksum of its own. Carriage
// returns do not count, since Git may add them to an SVG.
static guint32 checksum(const char *bytes, size_t size, const char *digits) {
  const char *const ends[] = {digits, bytes + size};
  const char *at = bytes;
  uLong sum = 0;
  for (size_t part = 0; part < G_N_ELEMENTS(ends); part++) {
    while (at < ends[part]) {
      const char *stop = memchr(at, '\r', (size_t)(ends[part] - at));
      sum = crc32_z(sum, (const Bytef *)at, (size_t)((stop ? stop : ends[part]) - at));
      at = stop ? stop + 1 : ends[part];
    }
    at = MIN(digits + DIGITS + 4, bytes + size);
  }
  return (guint32)sum;
}

static const char *find_mark(const char *bytes, size_t size) {
  const size_t tail = MIN(size, TAIL);
  const char *mark = size ? memmem(bytes + size - tail, tail, WORDS, strlen(WORDS)) : NULL;
  return mark && mark + MARK_LENGTH <= bytes + size ? mark : NULL;
}

static void put_big_endian(char *at, guint32 number) {
  const guint32 bytes = GUINT32_TO_BE(number);
  memcpy(at, &bytes, sizeof bytes);
}

// What each format lets a reader pass over, and how many of the file's last bytes must stay after it.
typedef struct {
  const char *name;
  const char *before, *after;
  size_t before_length, after_length, kept;
} wrapping;

#define WRAPPING(format, opening, closing, last_bytes) \
  {.name = format,                                     \
   .before = opening,                                  \
   .before_length = sizeof opening - 1,                \
   .after = closing,                                   \
   .after_length = sizeof closing - 1,                 \
   .kept = last_bytes}

// The lengths in these are those of the mark, 37 bytes, with what else each counts.
static const wrapping wrappings[] = {
    WRAPPING("svg", "<!-- ", " -->\n", 0),
    WRAPPING("pdf", "% ", "    \n", 0),
    WRAPPING("png",
             "\0\0\0\x2d"
             "tEXtComment\0",
             "\0\0\0\0", 12),                 // a text chunk, before the closing one
    WRAPPING("gif", "\x21\xfe\x25", "\0", 1), // a comment block, before the trailer
    WRAPPING("mp4",
             "\0\0\0\x2d"
             "free",
             "", 0),                     // a box of free space
    WRAPPING("webm", "\xec\xa5", "", 0), // a void element
    {0},
};
G_STATIC_ASSERT(MARK_LENGTH == 37);

// A PDF must end with where its table is.
static size_t kept_at_end(const GString *file, const wrapping *wrap) {
  if (!g_str_equal(wrap->name, "pdf")) return wrap->kept;

  const size_t tail = MIN(file->len, 40);
  const char *last_words = memmem(file->str + file->len - tail, tail, "startxref", strlen("startxref"));
  return last_words ? (size_t)(file->str + file->len - last_words) : 0;
}

void fb_add_mark(GString *file, const char *extension) {
  const wrapping *wrap = FB_FIND(wrappings, "format", extension, NULL);
  g_autoptr(GString) mark = g_string_new_len(wrap->before, (gssize)wrap->before_length);
  g_string_append(mark, WORDS BLANK);
  g_string_append_len(mark, wrap->after, (gssize)wrap->after_length);

  const size_t start = file->len - MIN(kept_at_end(file, wrap), file->len);
  g_string_insert_len(file, (gssize)start, mark->str, (gssize)mark->len);

  char *digits = file->str + start + wrap->before_length + strlen(WORDS);
  char text[DIGITS + 1];
  g_snprintf(text, sizeof text, "%08x", checksum(file->str, file->len, digits));
  memcpy(digits, text, DIGITS);

  if (!g_str_equal(wrap->name, "png")) return;
  const char *chunk = file->str + start + 4;
  put_big_endian(digits + DIGITS, (guint32)crc32_z(0, (const Bytef *)chunk, (size_t)(digits + DIGITS - chunk)));
}

bool fb_bears_mark(const void *bytes, size_t size) {
  const char *mark = find_mark(bytes, size);
  if (!mark) return false;

  const char *digits = mark + strlen(WORDS);
  char text[DIGITS + 1];
  g_snprintf(text, sizeof text, "%08x", checksum(bytes, size, digits));
  return memcmp(digits, text, DIGITS) == 0;
}

bool fb_is_own_picture(const char *path) {
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) return false;

  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
  return file && fb_bears_mark(g_mapped_file_get_contents(file), g_mapped_file_get_length(file));
}

bool fb_looks_generated(const void *bytes, size_t size) { return size && memmem(bytes, size, WORDS, strlen(WORDS)); }

bool fb_may_replace_picture(const char *path, GError **error) {
  GStatBuf status;
  const bool is_free = g_stat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0);
  if (is_free || fb_is_own_picture(path)) return true;

  return fb_error(
      error, "%s is not a picture that fieldbook drew, or has been changed since; move it away or choose another name",
      path);
}
