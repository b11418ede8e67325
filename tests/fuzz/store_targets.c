#include "tests/fuzz/store_targets.h"

#include "kit/host/spec.h"
#include "kit/store/disk.h"
#include "tests/pendulum/pendulum.h"

#include <glib/gstdio.h>
#include <unistd.h>

enum { INJURY_BYTES = 4, ENTRIES = 6, LONGEST_SPAN = 64, LIMIT = 1 << 30 };
enum { OVERWRITE, ERASE, REPEAT, TRUNCATE, KINDS };

// Each injury is a kind, a place in two bytes, and a value.
static void injure(GString *bytes, const char *text) {
  const guchar *injury = (const guchar *)text;
  for (size_t left = strlen(text); left >= INJURY_BYTES && bytes->len; left -= INJURY_BYTES, injury += INJURY_BYTES) {
    const size_t at = (injury[1] * 255U + injury[2]) % bytes->len;
    const size_t span = MIN((size_t)injury[3] % LONGEST_SPAN, bytes->len - at);

    switch (injury[0] % KINDS) {
    case OVERWRITE: bytes->str[at] = (char)(injury[3] - 1); break;
    case ERASE: g_string_erase(bytes, (gssize)at, (gssize)span); break;
    case REPEAT: g_string_insert_len(bytes, (gssize)at, bytes->str + at, (gssize)span); break;
    default: g_string_truncate(bytes, MAX(at, bytes->len - span));
    }
  }
}

// Some are small enough to be read with the log, and some are not.
static GBytes *contents_of(uint64_t entry) {
  const size_t size = entry * entry * 20;
  return g_bytes_new_take(g_strnfill(size, (char)('a' + entry)), size);
}

static fb_digest key_of(uint64_t entry) { return fb_digest_of(&entry, sizeof entry); }

// Returns its path. The cost puts them all in one class, and so in one log.
static char *write_sound_log(const char *folder, fb_digest shelf) {
  fb_disk *disk = fb_disk_new(folder, LIMIT);
  for (uint64_t entry = 0; entry < ENTRIES; entry++) {
    g_autoptr(GBytes) contents = contents_of(entry);
    gsize size;
    const void *bytes = g_bytes_get_data(contents, &size);
    g_assert_true(fb_disk_put(disk, shelf, key_of(entry), bytes, size, INFINITY, NULL));
  }
  fb_disk_free(disk);

  g_autoptr(GPtrArray) logs = fb_list_logs(folder, shelf);
  g_assert_cmpuint(logs->len, ==, 1);
  return g_strdup(logs->pdata[0]);
}

// Returns whether any byte changed.
static bool injure_file(const char *path, const char *text) {
  g_autofree char *sound = NULL;
  gsize size;
  g_assert_true(g_file_get_contents(path, &sound, &size, NULL));
  g_autoptr(GString) bytes = g_string_new_len(sound, (gssize)size);
  injure(bytes, text);

  g_unlink(path); // replacing a file would wait for the disk
  g_assert_true(g_file_set_contents(path, bytes->str, (gssize)bytes->len, NULL));
  return bytes->len != size || memcmp(bytes->str, sound, size) != 0;
}

// An entry of a damaged log is either whole or missing.
void feed_log(const char *text) {
  const fb_digest shelf = key_of(ENTRIES);
  g_autofree char *folder = g_strdup_printf("store-%d", getpid());
  g_autofree char *path = write_sound_log(folder, shelf);
  const bool damaged = injure_file(path, text);

  fb_disk *disk = fb_disk_new(folder, LIMIT);
  for (uint64_t entry = 0; entry < ENTRIES; entry++) {
    g_autoptr(GBytes) written = contents_of(entry);
    g_autoptr(GBytes) found = fb_disk_get(disk, shelf, key_of(entry), 0);
    g_assert_true(found ? g_bytes_equal(found, written) : damaged);
  }

  fb_disk_free(disk);
  g_unlink(path);
}

// The checksum should keep damaged checkpoints from their reader, which must still stay within their bytes.
void feed_checkpoints(const char *text) {
  enum { ROOM = 1 << 16, TICKS_APART = 5, CHECKPOINTS = 3 };
  g_autoptr(fb_spec) spec = fb_spec_new(&pendulum_study);
  g_autoptr(fb_sim) sim = fb_sim_new(spec, NULL, ROOM, NULL);
  for (int64_t i = 1; i <= CHECKPOINTS; i++) {
    g_assert_true(fb_sim_seek(sim, i * TICKS_APART, NULL));
    fb_sim_keep_checkpoint(sim, ROOM);
  }

  g_autoptr(GString) bytes = g_string_new(NULL);
  fb_sim_write(sim, SIZE_MAX, fb_string_sink(bytes));
  g_autoptr(GString) sound = g_string_new_len(bytes->str, (gssize)bytes->len);
  injure(bytes, text);

  // A copy of the exact size, so that the sanitizer sees any read past its end.
  g_autofree char *exact = g_memdup2(bytes->str, bytes->len);
  g_autoptr(fb_sim) read = fb_sim_read(spec, NULL, ROOM, exact, bytes->len);
  const uint64_t hash = read ? fb_sim_hash(read) : 0;
  if (g_string_equal(bytes, sound)) g_assert_cmpuint(hash, ==, fb_sim_hash(sim));
}
