#include "kit/backend/tracer.h"

#include "kit/backend/system_calls.h"
#include "kit/sim/error.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

// ptrace belongs to a thread, and a thread of its own waits for nobody else's children.
struct fb_tracer {
  pthread_t thread;
  fb_tracer_options options; // only the handler and its context outlive the start
  sem_t started;
  int start_error;
};

// In the child of a threaded process, so it allocates nothing. `gate` says whether the tracer has attached.
[[noreturn]] static void execute_child(const fb_tracer_options *options, int gate, const struct sock_fprog *filter) {
  constexpr int SPARE_DESCRIPTOR = 64;
  bool is_traced = false;
  if (read(gate, &is_traced, sizeof is_traced) != sizeof is_traced) _exit(EXIT_FAILURE);

  int copies[SPARE_DESCRIPTOR];
  for (int i = 0; i < options->descriptor_count; i++)
    copies[i] = fcntl(options->descriptors[i], F_DUPFD, SPARE_DESCRIPTOR);
  for (int i = 0; i < options->descriptor_count; i++) dup2(copies[i], FB_FIRST_PASSED_DESCRIPTOR + i);
  closefrom(FB_FIRST_PASSED_DESCRIPTOR + options->descriptor_count);

  // Without the filter, the tracer never gets the message that the process has started, and so trusts nothing.
  if (is_traced && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0)
    syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, filter);
  execve(options->path, options->arguments, options->environment);
  _exit(EXIT_FAILURE);
}

static bool attach(const fb_tracer_options *options, pid_t child) {
  constexpr long flags = PTRACE_O_TRACESECCOMP | PTRACE_O_TRACECLONE | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK |
                         PTRACE_O_TRACEEXEC | PTRACE_O_EXITKILL;
  return options->handler && ptrace(PTRACE_SEIZE, child, NULL, flags) == 0;
}

// Returns an errno value, or zero.
static int start_child(const fb_tracer_options *options) {
  int gate[2];
  if (pipe2(gate, O_CLOEXEC) != 0) return errno;

  const struct sock_fprog filter = fb_make_seccomp_filter();
  const pid_t child = fork();
  if (child == 0) {
    close(gate[1]);
    execute_child(options, gate[0], &filter);
  }

  int start_error = child < 0 ? errno : 0;
  const bool is_traced = !start_error && attach(options, child);
  if (!start_error && write(gate[1], &is_traced, sizeof is_traced) < 0) start_error = errno;

  close(gate[0]);
  close(gate[1]);
  g_free(filter.filter);
  return start_error;
}

// The kernel itself opens a script's interpreter.
static void report_executable(const fb_tracer *tracer, pid_t thread) {
  g_autofree char *link = g_strdup_printf("/proc/%d/exe", thread);
  g_autofree char *path = g_file_read_link(link, NULL);
  if (path) tracer->options.handler(tracer->options.context, FB_ACCESS_READ, path);
}

static void handle_stop(const fb_tracer *tracer, pid_t thread, int status) {
  const int event = status >> 16;
  const int signal_number = WSTOPSIG(status);
  if (event == PTRACE_EVENT_SECCOMP) fb_decode_system_call(thread, tracer->options.handler, tracer->options.context);
  if (event == PTRACE_EVENT_EXEC) report_executable(tracer, thread);

  const bool is_job_control_stop = event == PTRACE_EVENT_STOP && signal_number != SIGTRAP;
  if (is_job_control_stop) ptrace(PTRACE_LISTEN, thread, NULL, NULL);
  else ptrace(PTRACE_CONT, thread, NULL, (long)(event ? 0 : signal_number));
}

static void *trace(void *context) {
  fb_tracer *tracer = context;
  tracer->start_error = start_child(&tracer->options);
  sem_post(&tracer->started);

  while (true) {
    int status;
    const pid_t thread = waitpid(-1, &status, __WALL | __WNOTHREAD);
    if (thread < 0 && errno != EINTR) return NULL;
    if (thread > 0 && WIFSTOPPED(status)) handle_stop(tracer, thread, status);
  }
}

fb_tracer *fb_start_tracer(const fb_tracer_options *options, GError **error) {
  fb_tracer *tracer = g_new(fb_tracer, 1);
  *tracer = (fb_tracer){.options = *options};
  sem_init(&tracer->started, 0, 0);

  int start_error = pthread_create(&tracer->thread, NULL, trace, tracer);
  if (!start_error) {
    while (sem_wait(&tracer->started) != 0) continue;
    start_error = tracer->start_error;
    if (!start_error) return tracer;
    pthread_join(tracer->thread, NULL);
  }

  fb_set_error(error, "cannot start a process: %s", g_strerror(start_error));
  g_free(tracer);
  return NULL;
}

void fb_join_tracer(fb_tracer *tracer) {
  pthread_join(tracer->thread, NULL);
  g_free(tracer);
}

// It is called before a sanitizer's runtime is ready.
[[gnu::no_sanitize("address", "thread", "undefined")]] void fb_send_to_tracer(const char *text) {
  const int saved_error = errno;
  syscall(SYS_faccessat, FB_MESSAGE_DESCRIPTOR, text, F_OK);
  errno = saved_error;
}
