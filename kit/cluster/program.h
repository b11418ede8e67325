// A copy of the running program and of the shared libraries that it has loaded. Tasks run that, so that building again
// meanwhile cannot change them, and so that a node needs none of the libraries that draw.
#pragma once

#include "kit/host/text.h"

// Writes the program under its own name and the libraries under lib/, and adds the path of each file to `written`.
bool fb_copy_program(const char *folder, GPtrArray *written, GError **error);

// Lines of shell, each after a line break, that make a task use what was copied there. The caller frees them.
char *fb_get_copy_settings(const char *directory);

// In a task: the environment that its runs get. The caller frees it.
GStrv fb_load_sender_environment(GError **error);
