// When a study's own code crashes or is interrupted, says where it was, with a command that gets there again.
#pragma once

#include <stdbool.h>

// Installs the signal handlers, and watches the calling thread.
void fb_watch_for_crashes(void);

// From now on, reports go to this file, without the program's name before them.
void fb_redirect_crash_reports(int descriptor);

// Every other thread that may run a study's code calls these when it starts and ends.
void fb_watch_this_thread(void);
void fb_unwatch_this_thread(void);

// Reports a thread that is in a study's code, as "`what` in the step to tick 7". Returns whether there was one.
bool fb_report_activity(const char *what);
