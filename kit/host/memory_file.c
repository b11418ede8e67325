#include "kit/host/memory_file.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

static bool write_all(int descriptor, const char *bytes, size_t size) {
  while (size > 0) {
    const ssize_t written = write(descriptor, bytes, size);
    if (written < 0) return false;
    bytes += written;
    size -= (size_t)written;
  }
  return true;
}

fb_memory_file *fb_memory_file_new(const void *bytes, size_t size, GError **error) {
  g_autoptr(fb_memory_file) file = g_new(fb_memory_file, 1);
  file->descriptor = memfd_create("fieldbook", MFD_CLOEXEC);
  if (file->descriptor < 0 || !write_all(file->descriptor, bytes, size)) {
    fb_set_error(error, "cannot hold a file in memory: %s", g_strerror(errno));
    return NULL;
  }

  g_snprintf(file->path, sizeof file->path, "/proc/%d/fd/%d", getpid(), file->descriptor);
  return g_steal_pointer(&file);
}

GString *fb_memory_file_read(const fb_memory_file *file, GError **error) {
  g_autoptr(GMappedFile) mapped = g_mapped_file_new_from_fd(file->descriptor, FALSE, error);
  if (!mapped) return NULL;
  return g_string_new_len(g_mapped_file_get_contents(mapped), (gssize)g_mapped_file_get_length(mapped));
}

void fb_memory_file_free(fb_memory_file *file) {
  if (file->descriptor >= 0) close(file->descriptor);
  g_free(file);
}
