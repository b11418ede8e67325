// The command backend: any program, in a new directory for each run.
#include "kit/backend/channel.h"
#include "kit/backend/command_line.h"
#include "kit/backend/scratch.h"
#include "kit/tables/import.h"

#include <glib/gstdio.h>
#include <unistd.h>

constexpr int POLL_MILLISECONDS = 100;
constexpr size_t MAX_OUTPUT_BYTES = (size_t)FB_MOST_TABLE_MIB << 20;
constexpr size_t TAIL_BYTES = 4096;
constexpr int TAIL_LINES = 12;

typedef struct {
  fb_run_request *request;
  fb_server *server;
  const char *directory;
  const fb_command_line *line;
  bool is_interrupted; // by the caller or by another run, which is no fault of the command
} command_run;

static bool start_command(const command_run *run, GError **error) {
  g_autoptr(GString) message = g_string_new(NULL);
  char *const *const lists[] = {(char *const[]){GSIZE_TO_POINTER(run->directory), run->line->program, NULL},
                                run->line->arguments, run->line->environment};
  for (size_t i = 0; i < FB_COUNT(lists); i++)
    for (char *const *text = lists[i]; *text; text++) g_string_append_len(message, *text, (gssize)strlen(*text) + 1);

  const int channel = fb_start_run(run->server, error);
  if (channel < 0) return false;
  fb_send_message(channel, (int)g_strv_length(run->line->arguments), message->str, message->len);
  close(channel);
  return true;
}

static bool wait_for_command(command_run *run, GError **error) {
  const fb_run_request *request = run->request;
  const double timeout = request->spec->study->command->timeout;
  const double deadline = timeout > 0 ? fb_wall_seconds() + timeout : INFINITY;

  int status;
  while (!fb_wait_for_run(run->server, POLL_MILLISECONDS, &status)) {
    run->is_interrupted = request->report_progress && !request->report_progress(request, 0, error);
    if (!run->is_interrupted && fb_wall_seconds() < deadline) continue;

    fb_kill_run(run->server);
    fb_wait_for_run(run->server, -1, &status);
    return !run->is_interrupted && fb_error(error, "was killed at its timeout of %g s", timeout);
  }

  g_autofree char *ending = status ? fb_describe_wait_status(status) : NULL;
  if (status < 0) return fb_error(error, "could not start %s: %s", run->line->program, ending);
  return !status || fb_error(error, "ended with %s", ending);
}

static GBytes *read_output(const command_run *run, const char *name, GError **error) {
  if (g_str_equal(name, "-")) {
    if (lseek(run->server->output, 0, SEEK_END) <= (off_t)MAX_OUTPUT_BYTES)
      return fb_read_captured(run->server->output, MAX_OUTPUT_BYTES);
    fb_set_error(error, "printed more than the limit of %d MiB", FB_MOST_TABLE_MIB);
    return NULL;
  }

  g_autofree char *path = g_build_filename(run->directory, name, NULL);
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
    fb_set_error(error, "did not write %s in its working directory", name);
    return NULL;
  }

  // A copy, since the file is about to be removed.
  g_autoptr(GBytes) file = fb_table_file(path, error);
  if (!file) g_prefix_error(error, "wrote a file that cannot be read: ");
  return file ? g_bytes_new(g_bytes_get_data(file, NULL), g_bytes_get_size(file)) : NULL;
}

static bool read_outputs(const command_run *run, GError **error) {
  GHashTable *outputs = run->request->outputs;
  FB_EACH(table, run->request->spec->study->tables) {
    if (!table->output || g_hash_table_contains(outputs, table->output)) continue;
    GBytes *bytes = read_output(run, table->output, error);
    if (!bytes) return false;
    g_hash_table_insert(outputs, g_strdup(table->output), bytes);
  }
  return true;
}

// Failures.

static void append_tail(GString *report, int file, const char *heading) {
  g_autoptr(GBytes) bytes = fb_read_captured(file, TAIL_BYTES);
  g_autofree char *text = g_strchomp(g_utf8_make_valid(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes)));
  if (!*text) return;

  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  g_string_append_printf(report, "\n  %s:", heading);
  for (int i = MAX((int)g_strv_length(lines) - TAIL_LINES, 0); lines[i]; i++)
    g_string_append_printf(report, "\n    %s", lines[i]);
}

static void save_captured(int file, const char *directory, const char *name) {
  g_autofree char *path = g_build_filename(directory, name, NULL);
  g_autoptr(GBytes) bytes = fb_read_captured(file, MAX_OUTPUT_BYTES);
  if (g_bytes_get_size(bytes) && !g_file_test(path, G_FILE_TEST_EXISTS))
    g_file_set_contents(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes), NULL);
}

// Under a name that is not taken for an abandoned directory's.
static char *preserve_directory(const command_run *run) {
  save_captured(run->server->output, run->directory, "stdout.log");
  save_captured(run->server->errors, run->directory, "stderr.log");

  g_autofree char *parent = g_path_get_dirname(run->directory);
  g_autofree char *path = g_strdup_printf("%s/failed-%s-XXXXXX", parent, run->request->spec->study->name);
  return g_mkdtemp(path) && g_rename(run->directory, path) == 0 ? g_steal_pointer(&path) : g_strdup(run->directory);
}

static void report_failure(const command_run *run, const char *problem, GError **error) {
  g_autoptr(GString) report = g_string_new(NULL);
  g_autofree char *label = fb_describe_spec(run->request->spec);
  g_string_printf(report, "the run %s %s\n  command:", label, problem);
  for (char **argument = run->line->arguments; *argument; argument++) {
    g_string_append_c(report, ' ');
    fb_put_shell_word(fb_string_sink(report), *argument);
  }

  g_autofree char *directory = preserve_directory(run);
  g_string_append_printf(report, "\n  directory: %s", directory);
  fb_append_path_hint(report, run->line, directory);
  append_tail(report, run->server->output, "last output");
  append_tail(report, run->server->errors, "last errors");
  fb_set_error(error, "%s", report->str);
}

static bool execute_run(const fb_backend_context *context, fb_run_request *request, GError **error) {
  const fb_command_def *command = request->spec->study->command;
  const fb_server_kind kind = command->untraced ? FB_UNTRACED_SERVER : FB_COMMAND_SERVER;
  g_autoptr(fb_server) server = fb_acquire_server(context->launcher, kind, command->cores, error);
  if (server && server->run_count == 0) fb_remove_abandoned_directories(context->run_directory);
  g_autofree char *directory = server ? fb_make_scratch_directory(context->run_directory, error) : NULL;
  if (!directory) return false;

  g_auto(fb_command_line) line = {0};
  command_run run = {.request = request, .server = server, .directory = directory, .line = &line};
  fb_reset_observer(server->observer, (const char *const[]){directory, server->temporary_directory, NULL});
  const bool started =
      fb_prepare_command(&line, context, request->spec, server, directory, error) && start_command(&run, error);

  g_autoptr(GError) problem = NULL;
  const bool has_exited = started && wait_for_command(&run, &problem);
  run.is_interrupted |= !fb_check_uncontested(request, server, &problem);
  const bool has_outputs = has_exited && !run.is_interrupted && read_outputs(&run, &problem);
  if (has_outputs)
    fb_report_observed_inputs(request, server->observer, command->untraced || (command->inputs && *command->inputs));

  const bool succeeded = has_outputs && request->check_outputs(request, &problem);
  if (problem && !run.is_interrupted) report_failure(&run, problem->message, error);
  else fb_remove_directory(directory);
  if (run.is_interrupted) g_propagate_error(error, g_steal_pointer(&problem));
  return succeeded;
}

const fb_backend fb_command_backend = {
    .name = "command", .get_fingerprint = fb_get_command_fingerprint, .execute_run = execute_run};
