#include "kit/cluster/round.h"

#include <signal.h>

constexpr double MIN_POLL_SECONDS = 0.1; // between looks at the queue, which grows to spare the controller
constexpr double MAX_POLL_SECONDS = 10;
constexpr double PENDING_NOTE_SECONDS = 2;
constexpr double REQUEUE_TIMEOUT_SECONDS = 30;
constexpr double SQUEUE_TIMEOUT_SECONDS = 3600;
constexpr double LOG_TIMEOUT_SECONDS = 90; // NFS may show another machine's writes that late

char *fb_get_task_log_path(const fb_round *round, size_t task) {
  return g_strdup_printf("%s/%zu.log", round->directory, task);
}

FB_PRINTF(2) static void print_note(const fb_round *round, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  round->voice.say(round->voice.context, message);
}

// Returns whether every task has either finished by its log or failed by Slurm's word. One that Slurm has forgotten
// between two polls is not known to have failed.
static bool read_logs(fb_round *round, bool has_ended) {
  size_t done_count = 0;
  bool is_settled = true;
  for (size_t task = 0; task < round->tasks; task++) {
    fb_task_progress *progress = &round->progress[task];
    g_autofree char *path = fb_get_task_log_path(round, task);
    if (!progress->finished && (has_ended || g_strcmp0(round->states[task], "PENDING") != 0))
      fb_read_task_log(path, progress);

    done_count += progress->finished ? progress->started : MAX(progress->started, 1) - 1;
    is_settled &= progress->finished || fb_is_failure_state(round->states[task]);
  }

  round->voice.progress(round->voice.context, done_count, round->jobs->len);
  return is_settled;
}

static volatile sig_atomic_t ending_signal;

static void record_signal(int signal_number) { ending_signal = signal_number; }

static void sleep_unless_signalled(double seconds) {
  for (const double until = fb_wall_seconds() + seconds; !ending_signal && fb_wall_seconds() < until;) g_usleep(20000);
}

// Each distinct message is printed once.
static void print_new_note(const fb_round *round, GHashTable *printed, const char *prefix, const char *text) {
  if (g_hash_table_add(printed, g_strdup(text))) print_note(round, "%s%s", prefix, text);
}

static bool wait_for_queue(fb_round *round, const fb_slurm_job *job, GError **error) {
  g_autoptr(GHashTable) printed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  const double started_at = fb_wall_seconds();
  double active_at = started_at;

  while (!ending_signal) {
    g_autoptr(GError) problem = NULL;
    const char *pending_reason = NULL;
    const fb_array_status status = fb_slurm_poll(job, round->states, round->tasks, &pending_reason, &problem);
    const double now = fb_wall_seconds();
    if (status == FB_ARRAY_ACTIVE) active_at = now;
    if (status == FB_ARRAY_ENDED || (status == FB_ARRAY_INTERRUPTED && now - active_at > REQUEUE_TIMEOUT_SECONDS))
      break;

    if (problem && now - active_at > SQUEUE_TIMEOUT_SECONDS)
      return fb_error(error, "job %s is left as it is, since for an hour %s", job->number, problem->message);
    if (problem && !ending_signal) print_new_note(round, printed, "trying again, since ", problem->message);
    if (pending_reason && now - started_at > PENDING_NOTE_SECONDS)
      print_new_note(round, printed, "Slurm's reason for the wait is ", pending_reason);

    read_logs(round, false);
    sleep_unless_signalled(fb_clamp((now - started_at) / 10, MIN_POLL_SECONDS, MAX_POLL_SECONDS));
  }
  return true;
}

static void wait_for_logs(fb_round *round) {
  const double ended_at = fb_wall_seconds();
  while (!ending_signal && !read_logs(round, true) && fb_wall_seconds() - ended_at < LOG_TIMEOUT_SECONDS)
    sleep_unless_signalled(1);
}

static void cancel_and_end(const fb_round *round, const char *name, const fb_slurm_job *job) {
  g_autoptr(GError) problem = NULL;
  if (fb_slurm_cancel(name, job, &problem)) {
    print_note(round, "cancelled the jobs; the runs that had finished are in the store");
    round->clean_up(round->context);
  } else {
    print_note(round, "the jobs named %s are still queued, since %s", name, problem->message);
  }

  signal(ending_signal, SIG_DFL);
  raise(ending_signal);
}

bool fb_submit_and_wait(fb_round *round, fb_array array, bool *is_over_limit, GError **error) {
  static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  struct sigaction earlier[FB_COUNT(signals)];
  for (size_t i = 0; i < FB_COUNT(signals); i++) {
    sigaction(signals[i], NULL, &earlier[i]);
    const bool is_ignored = signals[i] == SIGHUP && earlier[i].sa_handler == SIG_IGN; // under nohup
    if (!is_ignored)
      sigaction(signals[i], &(struct sigaction){.sa_handler = record_signal, .sa_flags = SA_RESTART}, NULL);
  }

  g_auto(fb_slurm_job) job = {0};
  const bool is_submitted = fb_slurm_submit(array, &job, is_over_limit, error);
  if (is_submitted)
    print_note(round, "sent %u run%s to Slurm as job %s, in %zu task%s", round->jobs->len,
               round->jobs->len == 1 ? "" : "s", job.number, round->tasks, round->tasks == 1 ? "" : "s");

  const bool has_ended = is_submitted && wait_for_queue(round, &job, error);
  if (has_ended) wait_for_logs(round);
  if (ending_signal) cancel_and_end(round, array.name, &job);

  for (size_t i = 0; i < FB_COUNT(signals); i++) sigaction(signals[i], &earlier[i], NULL);
  return has_ended;
}
