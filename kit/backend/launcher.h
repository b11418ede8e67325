// A pool of servers, each with a tracer, and the cores that their runs share. See server.h.
#pragma once

#include "kit/backend/observer.h"

typedef struct fb_launcher fb_launcher;

// Safe from any thread. It starts nothing until it is used. `cache` must outlive it.
fb_launcher *fb_launcher_new(fb_dependency_cache *cache, int core_count);
void fb_launcher_free(fb_launcher *launcher);

typedef enum { FB_WORKER_SERVER, FB_COMMAND_SERVER, FB_UNTRACED_SERVER, FB_SERVER_KIND_COUNT } fb_server_kind;

typedef struct {
  fb_observer *observer;
  char *const *environment; // that runs select from
  size_t run_count;
  int output, errors;        // files, emptied when a run starts
  char *temporary_directory; // for commands; emptied when the server is released

  // The launcher's own.
  fb_launcher *launcher;
  fb_server_kind kind;
  fb_tracer *tracer;
  int control;
  int core_count;
  bool is_broken;
} fb_server;

// Waits until so many cores are free, or all of them if there are fewer. The server is the caller's until released.
fb_server *fb_acquire_server(fb_launcher *launcher, fb_server_kind kind, int core_count, GError **error);
void fb_release_server(fb_server *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_server, fb_release_server)

// Returns a stream socket to the run, which the caller closes, or -1. Every run that starts must be waited for.
int fb_start_run(fb_server *server, GError **error);
void fb_kill_run(fb_server *server);

// Returns whether the run has ended within `timeout_ms`, which may be -1. `status` is as in server.h.
bool fb_wait_for_run(fb_server *server, int timeout_ms, int *status);

// Call it once a run has ended. If that read back a file which another run wrote meanwhile, this returns its path,
// which the caller frees, and from then on runs take turns.
char *fb_find_contested_file(fb_server *server);

// "exit status 1", or the signal's description. The caller frees it.
char *fb_describe_wait_status(int status);

// The last `max_size` bytes of `output` or `errors`. The caller owns them.
GBytes *fb_read_captured(int file, size_t max_size);
