#include "kit/plot/gnuplot.h"

#include "kit/host/memory_file.h"
#include "kit/host/process.h"

#define BEGUN "fieldbook: begun"
#define DONE "fieldbook: done"

typedef struct {
  GSubprocess *process;
  GDataInputStream *replies;
} plotter;

struct fb_plotters {
  GAsyncQueue *idle;
};

static void free_plotter(void *memory) {
  plotter *self = memory;
  g_subprocess_force_exit(self->process);
  g_subprocess_wait(self->process, NULL, NULL);
  g_object_unref(self->replies);
  g_object_unref(self->process);
  g_free(self);
}

fb_plotters *fb_plotters_new(void) {
  fb_plotters *plotters = g_new(fb_plotters, 1);
  plotters->idle = g_async_queue_new_full(free_plotter);
  return plotters;
}

void fb_plotters_free(fb_plotters *plotters) {
  g_async_queue_unref(plotters->idle);
  g_free(plotters);
}

static plotter *start_plotter(GError **error) {
  const char *const arguments[] = {"gnuplot", "--default-settings", NULL};
  const GSubprocessFlags pipes =
      G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE;
  GSubprocess *process = fb_process_start(arguments, "gnuplot-nox", pipes, error);
  if (!process) return NULL;

  plotter *self = g_new(plotter, 1);
  self->process = process;
  self->replies = g_data_input_stream_new(g_subprocess_get_stdout_pipe(process));
  return self;
}

// Gathers what gnuplot says of the script, but not what it says as it starts, nor its font library's talk.
// Returns false if it ends before it is done.
static bool listen_until_done(plotter *self, GString *said) {
  while (true) {
    g_autofree char *line = g_data_input_stream_read_line(self->replies, NULL, NULL, NULL);
    if (!line) return false;
    if (g_str_equal(line, DONE)) return true;

    if (g_str_equal(line, BEGUN)) g_string_truncate(said, 0);
    else if (*g_strstrip(line) && !g_str_has_prefix(line, "Fontconfig")) g_string_append_printf(said, "%s\n", line);
  }
}

// A piped gnuplot may carry on after an error, so whatever it says of the script is a failure.
static bool converse(plotter *self, const char *orders, GError **error) {
  GOutputStream *pipe = g_subprocess_get_stdin_pipe(self->process);
  g_output_stream_write_all(pipe, orders, strlen(orders), NULL, NULL, NULL);

  g_autoptr(GString) said = g_string_new(NULL);
  const bool done = listen_until_done(self, said);
  if (done && !said->len) return true;

  g_autofree char *words = g_strchomp(g_utf8_make_valid(said->str, -1));
  if (done) return fb_error(error, "gnuplot complained:\n%s", words);

  g_subprocess_wait(self->process, NULL, NULL);
  g_autoptr(GBytes) last_words = g_bytes_new(words, strlen(words));
  g_autofree char *complaint = fb_process_complaint(self->process, last_words);
  return fb_error(error, "gnuplot failed, with %s", complaint);
}

// One that has waited may have been killed since, so its failure does not count. One that fails is not used again.
static bool carry_out(fb_plotters *plotters, const char *orders, GError **error) {
  plotter *self = plotters ? g_async_queue_try_pop(plotters->idle) : NULL;
  if (self && !converse(self, orders, NULL)) g_clear_pointer(&self, free_plotter);

  if (!self) {
    self = start_plotter(error);
    if (self && !converse(self, orders, error)) g_clear_pointer(&self, free_plotter);
  }
  if (!self) return false;

  if (plotters) g_async_queue_push(plotters->idle, self);
  else free_plotter(self);
  return true;
}

// gnuplot reads a pipe a byte at a time, so only a short order goes that way, and the rest through files in memory.
GString *fb_gnuplot_run(fb_plotters *plotters, const GString *script, const GByteArray *data, GError **error) {
  g_autoptr(fb_memory_file) commands = fb_memory_file_new(script->str, script->len, error);
  g_autoptr(fb_memory_file) numbers = commands ? fb_memory_file_new(data->data, data->len, error) : NULL;
  g_autoptr(fb_memory_file) picture = numbers ? fb_memory_file_new(NULL, 0, error) : NULL;
  if (!picture) return NULL;

  g_autofree char *orders = g_strdup_printf("printerr '" BEGUN "'\n"
                                            "reset session\n"
                                            "data = '%s'\n"
                                            "picture = '%s'\n"
                                            "load '%s'\n"
                                            "printerr '" DONE "'\n",
                                            numbers->path, picture->path, commands->path);
  return carry_out(plotters, orders, error) ? fb_memory_file_read(picture, error) : NULL;
}
