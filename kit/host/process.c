#include "kit/host/process.h"

#include <signal.h>
#include <sys/prctl.h>

static void end_with_parent(void *unused) {
  (void)unused;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
}

GSubprocess *fb_process_start(const char *const *arguments, const char *package, GSubprocessFlags flags,
                              GError **error) {
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(flags);
  g_subprocess_launcher_setenv(launcher, "LC_ALL", "C.UTF-8", TRUE);
  g_subprocess_launcher_set_child_setup(launcher, end_with_parent, NULL, NULL);

  g_autoptr(GError) problem = NULL;
  GSubprocess *process = g_subprocess_launcher_spawnv(launcher, arguments, &problem);
  if (!process)
    fb_set_error(error, "cannot start %s: %s; install it with: sudo apt-get install %s", arguments[0], problem->message,
                 package);
  return process;
}

char *fb_process_complaint(GSubprocess *process, GBytes *said) {
  gsize size = 0;
  const char *bytes = said ? g_bytes_get_data(said, &size) : NULL;
  g_autofree char *words = g_strstrip(g_utf8_make_valid(size ? bytes : "", (gssize)size));
  const char *colon = *words ? ":\n" : "";

  if (g_subprocess_get_if_exited(process))
    return g_strdup_printf("exit status %d%s%s", g_subprocess_get_exit_status(process), colon, words);
  return g_strdup_printf("signal %d%s%s", g_subprocess_get_term_sig(process), colon, words);
}

static void *read_all(void *pipe) {
  g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
  g_output_stream_splice(memory, pipe, G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET, NULL, NULL);
  return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(memory));
}

GThread *fb_process_listen(GInputStream *pipe) { return g_thread_new("listener", read_all, pipe); }

// g_subprocess_communicate would throw away the last words of a process that dies before reading all its input.
void fb_process_converse(GSubprocess *process, GBytes *input, GBytes **output, GBytes **said) {
  GThread *reader = fb_process_listen(g_subprocess_get_stdout_pipe(process));
  GThread *listener = fb_process_listen(g_subprocess_get_stderr_pipe(process));

  GOutputStream *pipe = g_subprocess_get_stdin_pipe(process);
  g_output_stream_write_all(pipe, g_bytes_get_data(input, NULL), g_bytes_get_size(input), NULL, NULL, NULL);
  g_output_stream_close(pipe, NULL, NULL);

  *output = g_thread_join(reader);
  *said = g_thread_join(listener);
  g_subprocess_wait(process, NULL, NULL);
}
