#include "kit/backend/server.h"

#include "kit/backend/channel.h"
#include "kit/backend/worker_process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

// Global, since it is a fact about the executable: a test's own main would run the tests again.
static bool has_entry_point;

bool fb_can_start_servers(void) { return has_entry_point; }

// Returns the request, or zero once the client has gone. `channel` gets its descriptor, or -1.
static char receive_request(int *channel) {
  char request = 0;
  alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof *channel)];
  struct msghdr message = {.msg_iov = &(struct iovec){&request, 1},
                           .msg_iovlen = 1,
                           .msg_control = control,
                           .msg_controllen = sizeof control};

  *channel = -1;
  if (recvmsg(FB_CONTROL_DESCRIPTOR, &message, MSG_CMSG_CLOEXEC) <= 0) return 0;
  if (CMSG_FIRSTHDR(&message)) memcpy(channel, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof *channel);
  return request;
}

static void send_reply(int status) { send(FB_CONTROL_DESCRIPTOR, &status, sizeof status, MSG_NOSIGNAL); }

// Both return the child, or minus an errno value.

static pid_t start_worker(const fb_project *project, int channel) {
  const pid_t child = fork();
  if (child != 0) return child < 0 ? -errno : child;

  close(FB_CONTROL_DESCRIPTOR);
  sigset_t no_signals;
  sigemptyset(&no_signals);
  sigprocmask(SIG_SETMASK, &no_signals, NULL);
  fb_run_worker(project, channel, FB_ERROR_DESCRIPTOR);
}

static pid_t start_command(int channel) {
  int argument_count = 0;
  g_autoptr(GBytes) request = fb_receive_message(channel, &argument_count);
  if (!request) return -EPIPE;

  gsize size;
  char *bytes = GSIZE_TO_POINTER(g_bytes_get_data(request, &size));
  g_autoptr(GPtrArray) strings = g_ptr_array_new();
  for (char *string = bytes; string < bytes + size; string += strlen(string) + 1) g_ptr_array_add(strings, string);
  g_ptr_array_insert(strings, 2 + argument_count, NULL);
  g_ptr_array_add(strings, NULL);
  char **fields = (char **)strings->pdata;

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, fields[0]);
  posix_spawn_file_actions_adddup2(&actions, FB_OUTPUT_DESCRIPTOR, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, FB_ERROR_DESCRIPTOR, STDERR_FILENO);

  sigset_t no_signals;
  sigemptyset(&no_signals);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &no_signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  pid_t child;
  const int spawn_error =
      posix_spawn(&child, fields[1], &actions, &attributes, fields + 2, fields + 3 + argument_count);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  return spawn_error ? -spawn_error : child;
}

// Orphans become this process's children, so killing its children until there are none reaches every descendant.
static void kill_descendants(void) {
  g_autofree char *path = g_strdup_printf("/proc/self/task/%d/children", getpid());
  while (waitpid(-1, NULL, WNOHANG) >= 0) {
    g_autofree char *children = NULL;
    if (!g_file_get_contents(path, &children, NULL, NULL)) return;

    g_auto(GStrv) numbers = g_strsplit(g_strstrip(children), " ", -1);
    for (char **number = numbers; *number; number++) kill((pid_t)g_ascii_strtoll(*number, NULL, 10), SIGKILL);
    if (*numbers) waitpid(-1, NULL, 0);
  }
}

// Any request meanwhile, or the client's end, kills it. SIGCHLD cannot report its exit, since a thread that a library
// starts as it loads, as OpenBLAS does, may take that signal.
static int wait_for_child(pid_t child) {
  const int process = (int)syscall(SYS_pidfd_open, child, 0);
  const int timeout_milliseconds = process < 0 ? 5 : -1; // some sandboxes have no pidfd
  struct pollfd events[] = {{.fd = process, .events = POLLIN}, {.fd = FB_CONTROL_DESCRIPTOR, .events = POLLIN}};
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (poll(events, G_N_ELEMENTS(events), timeout_milliseconds) <= 0) continue;

    if (!events[0].revents) kill(child, SIGKILL);
    waitpid(child, &status, 0);
    break;
  }
  if (process >= 0) close(process);
  kill_descendants();
  return status;
}

// Signals from the terminal are blocked, so that the server outlives its client and can end the run.
static bool prepare_server(void) {
  sigset_t blocked;
  sigemptyset(&blocked);
  static const int terminal_signals[] = {SIGINT, SIGHUP, SIGQUIT, SIGTERM};
  for (size_t i = 0; i < G_N_ELEMENTS(terminal_signals); i++) sigaddset(&blocked, terminal_signals[i]);
  sigprocmask(SIG_SETMASK, &blocked, NULL);
  signal(SIGPIPE, SIG_DFL);
  signal(SIGXFSZ, SIG_DFL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  // Standard output is for results, and a model's own output would appear there only when it was not cached.
  for (int i = FB_CONTROL_DESCRIPTOR; i <= FB_ERROR_DESCRIPTOR; i++) fcntl(i, F_SETFD, FD_CLOEXEC);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  fflush(NULL);
  return freopen("/dev/null", "r", stdin) != NULL;
}

void fb_serve_runs_if_asked(int argc, char **argv, const fb_project *project) {
  has_entry_point = true;
  if (argc != 2 || strcmp(argv[1], FB_SERVER_ARGUMENT) != 0) return;

  if (!prepare_server()) _exit(EXIT_FAILURE);
  send_reply(0);

  int channel;
  for (char request; (request = receive_request(&channel));) {
    if (channel < 0) continue; // a request to kill a run that has ended

    const pid_t child = request == FB_START_WORKER ? start_worker(project, channel) : start_command(channel);
    close(channel);
    send_reply(child < 0 ? child : wait_for_child(child));
  }
  _exit(EXIT_SUCCESS);
}
