// The system calls that the tracer stops at, and what each means.
#pragma once

#include "kit/backend/tracer.h"

#include <linux/filter.h>

// In place of a directory's descriptor, this makes faccessat carry a message.
constexpr int FB_MESSAGE_DESCRIPTOR = -4242;

// The caller frees `filter`.
struct sock_fprog fb_make_seccomp_filter(void);

// Reports what a thread that the filter has stopped is about to do.
void fb_decode_system_call(pid_t thread, fb_access_handler *handler, void *context);
