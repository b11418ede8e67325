// Other programs, started without a shell and ended if this one ends.
#pragma once

#include "kit/host/text.h"

#include <gio/gio.h>

// `arguments` starts with the program's name, and `package` is where Debian keeps it. The caller owns the result.
GSubprocess *fb_process_start(const char *const *arguments, const char *package, GSubprocessFlags flags,
                              GError **error);

// How a finished process ended, such as "exit status 1", with what it said. The caller frees it.
char *fb_process_complaint(GSubprocess *process, GBytes *said);

// Feeds a process that has all three pipes, collects what it writes, and waits for it. The caller owns the bytes.
void fb_process_converse(GSubprocess *process, GBytes *input, GBytes **output, GBytes **said);

// Reads a pipe to its end on a thread, so that it never fills. Joining the thread gives the GBytes.
GThread *fb_process_listen(GInputStream *pipe);
