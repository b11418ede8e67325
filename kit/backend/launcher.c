#include "kit/backend/launcher.h"

#include "kit/backend/environment.h"
#include "kit/backend/linking.h"
#include "kit/backend/scratch.h"
#include "kit/backend/server.h"
#include "kit/sim/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

struct fb_launcher {
  fb_dependency_cache *cache;
  pthread_mutex_t lock;
  pthread_cond_t cores_released;
  int core_count, free_core_count;
  fb_shared_files *shared_files;
  bool is_serial; // since runs have been seen to share a file
  GSList *idle_servers[FB_SERVER_KIND_COUNT];
};

fb_launcher *fb_launcher_new(fb_dependency_cache *cache, int core_count) {
  fb_launcher *launcher = g_new(fb_launcher, 1);
  *launcher = (fb_launcher){.cache = cache,
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .cores_released = PTHREAD_COND_INITIALIZER,
                            .shared_files = fb_shared_files_new(),
                            .core_count = core_count,
                            .free_core_count = core_count};
  return launcher;
}

static void close_if_open(int descriptor) {
  if (descriptor >= 0) close(descriptor);
}

static void stop_server(void *memory) {
  fb_server *server = memory;
  if (server->control >= 0) shutdown(server->control, SHUT_RDWR);
  g_clear_pointer(&server->tracer, fb_join_tracer);

  close_if_open(server->control);
  close_if_open(server->output);
  close_if_open(server->errors);
  if (server->temporary_directory) fb_remove_directory(server->temporary_directory);
  g_free(server->temporary_directory);
  fb_observer_free(server->observer);
  g_free(server);
}

void fb_launcher_free(fb_launcher *launcher) {
  for (int kind = 0; kind < FB_SERVER_KIND_COUNT; kind++) g_slist_free_full(launcher->idle_servers[kind], stop_server);
  fb_shared_files_free(launcher->shared_files);
  g_free(launcher);
}

// Starting.

static int open_capture_file(GError **error) {
  g_autofree char *path = g_build_filename(g_get_tmp_dir(), "fieldbook-output-XXXXXX", NULL);
  const int file = g_mkstemp_full(path, O_RDWR | O_APPEND | O_CLOEXEC, 0600);
  if (file >= 0) g_unlink(path);
  else fb_set_error(error, "cannot make a file in %s: %s", g_get_tmp_dir(), g_strerror(errno));
  return file;
}

// A worker is a fork of its server, so the server starts in the worker's environment, and loads the libraries that
// this process did. It binds their symbols once, for all its forks. LeakSanitizer cannot run under a tracer.
static GStrv make_server_environment(const fb_server *server) {
  char *const *environment = server->environment;
  GStrv result =
      server->kind == FB_WORKER_SERVER
          ? fb_add_hidden_environment(fb_select_environment(server->observer, environment, NULL), environment)
          : g_get_environ();
  if (g_getenv("LD_LIBRARY_PATH"))
    result = g_environ_setenv(result, "LD_LIBRARY_PATH", g_getenv("LD_LIBRARY_PATH"), TRUE);
  if (server->kind == FB_WORKER_SERVER) result = g_environ_setenv(result, "LD_BIND_NOW", "1", TRUE);
  return g_environ_setenv(result, "LSAN_OPTIONS", "detect_leaks=0", TRUE);
}

// What constructors have read by now, and the libraries that they came from, are inputs of every worker.
static void retain_worker_inputs(fb_server *server) {
  g_strfreev(fb_select_environment(server->observer, server->environment, NULL));
  g_autoptr(GPtrArray) libraries = fb_list_model_libraries();
  for (guint i = 0; i < libraries->len; i++)
    fb_add_observation(server->observer, FB_LINKED_LIBRARY, libraries->pdata[i]);
  fb_retain_observations(server->observer);
  g_free(fb_forget_writer(server->launcher->shared_files, server->observer));
}

static bool start_server_process(fb_server *server, GError **error) {
  int sockets[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) != 0)
    return fb_error(error, "cannot make a socket: %s", g_strerror(errno));

  char server_argument[] = FB_SERVER_ARGUMENT;
  g_auto(GStrv) environment = make_server_environment(server);
  const int descriptors[] = {sockets[1], server->output, server->errors};
  const fb_tracer_options options = {.path = "/proc/self/exe",
                                     .arguments = (char *[]){program_invocation_name, server_argument, NULL},
                                     .environment = environment,
                                     .descriptors = descriptors,
                                     .descriptor_count = G_N_ELEMENTS(descriptors),
                                     .handler = server->kind == FB_UNTRACED_SERVER ? NULL : fb_handle_access,
                                     .context = server->observer};
  server->control = sockets[0];
  server->tracer = fb_start_tracer(&options, error);
  close(sockets[1]);
  if (!server->tracer) return false;

  int status;
  fb_wait_for_run(server, -1, &status);
  return !server->is_broken ||
         fb_error(error, "a second process of %s ended before it could start a run", g_get_prgname());
}

static bool start_server(fb_server *server, GError **error) {
  if (!fb_can_start_servers()) return fb_error(error, "only a program that calls fb_main can start runs in processes");

  server->output = open_capture_file(error);
  server->errors = server->output >= 0 ? open_capture_file(error) : -1;
  if (server->errors < 0 || !start_server_process(server, error)) return false;

  if (server->kind == FB_WORKER_SERVER) {
    retain_worker_inputs(server);
    return true;
  }

  fb_remove_abandoned_directories(g_get_tmp_dir());
  server->temporary_directory = fb_make_scratch_directory(g_get_tmp_dir(), error);
  return server->temporary_directory != NULL;
}

fb_server *fb_acquire_server(fb_launcher *launcher, fb_server_kind kind, int core_count, GError **error) {
  pthread_mutex_lock(&launcher->lock);
  while (true) {
    core_count = launcher->is_serial ? launcher->core_count : CLAMP(core_count, 1, launcher->core_count);
    if (launcher->free_core_count >= core_count) break;
    pthread_cond_wait(&launcher->cores_released, &launcher->lock);
  }
  launcher->free_core_count -= core_count;

  GSList **idle = &launcher->idle_servers[kind];
  g_autoptr(fb_server) server = *idle ? (*idle)->data : NULL;
  if (server) *idle = g_slist_delete_link(*idle, *idle);
  pthread_mutex_unlock(&launcher->lock);

  if (!server) {
    server = g_new(fb_server, 1);
    *server = (fb_server){.observer = fb_observer_new(launcher->cache, launcher->shared_files),
                          .environment = fb_get_run_environment(launcher->cache),
                          .output = -1,
                          .errors = -1,
                          .launcher = launcher,
                          .kind = kind,
                          .control = -1};
    server->is_broken = !start_server(server, error);
  }
  server->core_count = core_count;
  return server->is_broken ? NULL : g_steal_pointer(&server);
}

void fb_release_server(fb_server *server) {
  fb_launcher *launcher = server->launcher;
  const bool is_broken = server->is_broken;
  if (server->temporary_directory) fb_empty_directory(server->temporary_directory);

  pthread_mutex_lock(&launcher->lock);
  launcher->free_core_count += server->core_count;
  if (!is_broken) launcher->idle_servers[server->kind] = g_slist_prepend(launcher->idle_servers[server->kind], server);
  pthread_cond_broadcast(&launcher->cores_released);
  pthread_mutex_unlock(&launcher->lock);
  if (is_broken) stop_server(server);
}

// Runs.

static bool send_request(const fb_server *server, char request, int channel) {
  alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof channel)] = {0};
  struct msghdr message = {.msg_iov = &(struct iovec){&request, 1},
                           .msg_iovlen = 1,
                           .msg_control = control,
                           .msg_controllen = sizeof control};
  struct cmsghdr *header = (struct cmsghdr *)control;
  *header = (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof channel), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  memcpy(CMSG_DATA(header), &channel, sizeof channel);
  return sendmsg(server->control, &message, MSG_NOSIGNAL) == 1;
}

int fb_start_run(fb_server *server, GError **error) {
  int sockets[2];
  if (ftruncate(server->output, 0) != 0 || ftruncate(server->errors, 0) != 0 ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0) {
    fb_set_error(error, "cannot start a run: %s", g_strerror(errno));
    return -1;
  }

  server->is_broken =
      !send_request(server, server->kind == FB_WORKER_SERVER ? FB_START_WORKER : FB_START_COMMAND, sockets[1]);
  close(sockets[1]);
  server->run_count++;
  if (!server->is_broken) return sockets[0];

  close(sockets[0]);
  fb_set_error(error, "cannot start a run: the process that starts runs has ended");
  return -1;
}

void fb_kill_run(fb_server *server) { send(server->control, &(char){FB_KILL_RUN}, 1, MSG_NOSIGNAL); }

bool fb_wait_for_run(fb_server *server, int timeout_ms, int *status) {
  if (timeout_ms >= 0 && poll(&(struct pollfd){.fd = server->control, .events = POLLIN}, 1, timeout_ms) <= 0)
    return false;
  if (TEMP_FAILURE_RETRY(recv(server->control, status, sizeof *status, 0)) == sizeof *status) return true;

  server->is_broken = true;
  *status = -ECHILD;
  return true;
}

char *fb_find_contested_file(fb_server *server) {
  fb_launcher *launcher = server->launcher;
  char *path = fb_forget_writer(launcher->shared_files, server->observer);
  pthread_mutex_lock(&launcher->lock);
  launcher->is_serial |= path != NULL;
  pthread_mutex_unlock(&launcher->lock);
  return path;
}

char *fb_describe_wait_status(int status) {
  if (status < 0) return g_strdup(status == -ECHILD ? "the end of the process that started it" : g_strerror(-status));
  if (WIFEXITED(status)) return g_strdup_printf("exit status %d", WEXITSTATUS(status));

  const char *hint = WTERMSIG(status) == SIGKILL ? "; it may have run out of memory" : "";
  return g_strdup_printf("signal %d (%s%s)", WTERMSIG(status), g_strsignal(WTERMSIG(status)), hint);
}

GBytes *fb_read_captured(int file, size_t max_size) {
  GStatBuf status = {0};
  fstat(file, &status);
  const size_t size = MIN((size_t)status.st_size, max_size);
  char *bytes = g_malloc(size + 1);

  const ssize_t count = pread(file, bytes, size, status.st_size - (off_t)size);
  bytes[MAX(count, 0)] = '\0';
  return g_bytes_new_take(bytes, (size_t)MAX(count, 0));
}
