// A file that lives in memory, for another program to read or write. An interrupted command leaves nothing behind, and
// no path of the user's reaches that program, where it could be read as an option or a command.
#pragma once

#include "kit/host/text.h"

typedef struct {
  int descriptor;
  char path[48]; // by which other programs can open it
} fb_memory_file;

// The caller owns what these return.
fb_memory_file *fb_memory_file_new(const void *bytes, size_t size, GError **error);
GString *fb_memory_file_read(const fb_memory_file *file, GError **error);

void fb_memory_file_free(fb_memory_file *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_memory_file, fb_memory_file_free)
