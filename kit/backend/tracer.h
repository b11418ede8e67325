// Starts a process and reports each file that it or any of its threads and descendants is about to use. A seccomp
// filter stops them at those system calls alone, so computing costs nothing extra.
#pragma once

#include <glib.h>

typedef enum {
  FB_ACCESS_READ,
  FB_ACCESS_STATUS,
  FB_ACCESS_LIST,
  FB_ACCESS_UPDATE,  // opened to read and write, and created if it is missing
  FB_ACCESS_CREATE,  // created if it is missing, and not read
  FB_ACCESS_REPLACE, // whatever it held is lost
  FB_ACCESS_SOCKET,  // a connection to a Unix socket
  FB_ACCESS_LOCAL_PORT,
  FB_ACCESS_LISTEN,
  FB_ACCESS_UNOBSERVABLE, // the text says what
  FB_ACCESS_MESSAGE,      // the text is from fb_send_to_tracer
} fb_access_kind;

// Called on the tracer's thread while the caller waits. A path is absolute, but not normalized.
typedef void fb_access_handler(void *context, fb_access_kind kind, const char *text);

constexpr int FB_FIRST_PASSED_DESCRIPTOR = 3;

typedef struct {
  const char *path;
  char *const *arguments, *const *environment;
  const int *descriptors; // become those from FB_FIRST_PASSED_DESCRIPTOR on
  int descriptor_count;
  fb_access_handler *handler; // NULL for no tracing. Where tracing is refused, it is never called
  void *context;
} fb_tracer_options;

typedef struct fb_tracer fb_tracer;

// Traced processes are killed if this one ends.
fb_tracer *fb_start_tracer(const fb_tracer_options *options, GError **error);
void fb_join_tracer(fb_tracer *tracer); // waits until they have all ended, and frees it

// For a traced process. It allocates nothing, and does nothing in any other.
void fb_send_to_tracer(const char *text);
