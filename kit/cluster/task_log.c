#include "kit/cluster/task_log.h"

#include <stdlib.h>
#include <string.h>

#define STARTED "[fieldbook] starting run "
#define FAILED "[fieldbook] failed run "
#define FINISHED "[fieldbook] finished"
enum { ENDING_BYTES = 1 << 20, ENDING_LINES = 6 };

void fb_log_job_started(FILE *log, size_t job) {
  fprintf(log, STARTED "%zu\n", job);
  fflush(log);
}

void fb_log_job_failed(FILE *log, size_t job, const char *reason) {
  fprintf(log, FAILED "%zu\n%s\n", job, reason);
  fflush(log);
}

void fb_log_task_finished(FILE *log) {
  fputs(FINISHED "\n", log);
  fflush(log);
}

// A model may have left a line unfinished, so a mark need not start one.
static void read_line(const char *line, fb_task_progress *progress) {
  const char *started = strstr(line, STARTED);
  const char *failed = strstr(line, FAILED);
  if (started) progress->started = strtoull(started + strlen(STARTED), NULL, 10) + 1;
  if (failed && progress->failed_job < 0) progress->failed_job = strtol(failed + strlen(FAILED), NULL, 10);
  progress->finished |= strstr(line, FINISHED) != NULL;
}

void fb_read_task_log(const char *path, fb_task_progress *progress) {
  FILE *log = fopen(path, "re");
  if (!log) return;

  char *line = NULL;
  size_t room = 0;
  fseeko(log, progress->read_to, SEEK_SET);
  for (ssize_t length; (length = getline(&line, &room, log)) > 0 && line[length - 1] == '\n';) {
    read_line(line, progress);
    progress->read_to += length;
  }

  free(line);
  fclose(log);
}

char *fb_task_log_ending(const char *path) {
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
  const size_t size = file ? g_mapped_file_get_length(file) : 0;
  const size_t kept = MIN(size, ENDING_BYTES);
  g_autofree char *text = g_utf8_make_valid(kept ? g_mapped_file_get_contents(file) + size - kept : "", (gssize)kept);
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

  GString *ending = g_string_new(NULL);
  int count = 0;
  for (guint i = g_strv_length(lines); i-- > 0 && count < ENDING_LINES;) {
    if (!*lines[i] || g_str_has_prefix(lines[i], "[fieldbook] ")) continue;
    g_autofree char *line = g_strdup_printf("\n    %.400s", lines[i]);
    g_string_prepend(ending, line);
    count++;
  }
  return g_string_free(ending, FALSE);
}
