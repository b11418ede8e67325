// A second instance of this program that does nothing but start runs, one at a time. It has one thread and has run no
// model, so a fork of it is as fresh as a new process, at a small part of the cost.
#pragma once

#include "kit/backend/tracer.h"
#include "kit/sim/study.h"

#define FB_SERVER_ARGUMENT "--serve-runs"

// Its descriptors: a sequenced-packet socket, and two files that collect what a run prints.
enum { FB_CONTROL_DESCRIPTOR = FB_FIRST_PASSED_DESCRIPTOR, FB_OUTPUT_DESCRIPTOR, FB_ERROR_DESCRIPTOR };

// A request is one of these bytes. The first two come with a stream socket to the run, and get a reply once the run
// and all that it started have ended: an int that is its wait status, or minus an errno value. A server starts by
// sending a zero.
enum { FB_START_WORKER = 'w', FB_START_COMMAND = 'c', FB_KILL_RUN = 'k' };

// FB_START_COMMAND's socket brings one message of zero-terminated strings: the directory, the program's path, and the
// arguments and environment. Its type is the number of arguments.

// Serves, and exits, if the arguments ask for that. Until this has been called, no server can be started.
void fb_serve_runs_if_asked(int argc, char **argv, const fb_project *project);
bool fb_can_start_servers(void);
