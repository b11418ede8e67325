// Notices runs that write one file at the same time, and so may read back each other's numbers. Safe from any thread.
#pragma once

#include <glib.h>

typedef struct fb_shared_files fb_shared_files;
fb_shared_files *fb_shared_files_new(void);
void fb_shared_files_free(fb_shared_files *files);

// `run` is any pointer that stands for one run until it is forgotten.
void fb_note_write(fb_shared_files *files, const void *run, const char *path);
void fb_note_read_back(fb_shared_files *files, const void *run, const char *path);

// Forgets the run. Returns a path that it read back and that another run wrote meanwhile, or NULL; the caller frees it.
char *fb_forget_writer(fb_shared_files *files, const void *run);
