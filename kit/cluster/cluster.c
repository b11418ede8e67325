#include "kit/cluster/cluster.h"

#include "kit/backend/linking.h"
#include "kit/cluster/jobs.h"
#include "kit/cluster/program.h"
#include "kit/cluster/round.h"
#include "kit/host/files.h"
#include "kit/host/pool.h"

#include <glib/gstdio.h>

enum { MOST_REPORTED = 5 };

struct fb_cluster {
  fb_cluster_voice voice;
  char *name;
  char *folder; // NULL until it is first needed
  GPtrArray *written;
  GHashTable *sent; // digests of the jobs so far
  size_t most_tasks;
  int task_cores;
  int rounds;
  bool keep_logs; // a task has failed
  bool tolerates_failures;
};

fb_cluster *fb_cluster_new(fb_cluster_voice voice) {
  fb_cluster *cluster = g_new(fb_cluster, 1);
  *cluster = (fb_cluster){.voice = voice,
                          .name = g_strdup_printf("%s-%08x", g_get_prgname(), g_random_int()),
                          .written = g_ptr_array_new_with_free_func(g_free),
                          .sent = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  return cluster;
}

static void remove_written(const fb_cluster *cluster) {
  for (guint i = 0; i < cluster->written->len; i++) {
    const char *path = cluster->written->pdata[i];
    g_autofree char *parent = g_path_get_dirname(path);
    if (!cluster->keep_logs || !g_str_has_suffix(path, ".log")) g_unlink(path);
    g_rmdir(parent);
  }
  if (cluster->folder) g_rmdir(cluster->folder);
}

void fb_cluster_free(fb_cluster *cluster) {
  remove_written(cluster);
  g_ptr_array_unref(cluster->written);
  g_hash_table_unref(cluster->sent);
  g_free(cluster->folder);
  g_free(cluster->name);
  g_free(cluster);
}

static fb_digits get_job_digest(const fb_job_for_run *job) {
  g_autofree char *line = fb_job_line(job);
  return fb_digest_text(fb_digest_of(line, strlen(line)));
}

void fb_cluster_tolerate_failures(fb_cluster *cluster) { cluster->tolerates_failures = true; }

bool fb_cluster_remove_failed_jobs(const fb_cluster *cluster, GPtrArray *jobs) {
  const guint count = jobs->len;
  for (guint i = count; cluster->keep_logs && i-- > 0;)
    if (g_hash_table_contains(cluster->sent, get_job_digest(jobs->pdata[i]).text)) g_ptr_array_remove_index(jobs, i);
  return jobs->len < count;
}

static bool check_jobs(fb_cluster *cluster, const GPtrArray *jobs, GError **error) {
  for (guint i = 0; i < jobs->len; i++) {
    const fb_job_for_run *job = jobs->pdata[i];
    if (g_hash_table_add(cluster->sent, g_strdup(get_job_digest(job).text))) continue;

    g_autofree char *label = fb_describe_spec(job->spec);
    return fb_error(
        error,
        "the run %s was done, but its results are not in the store. Either FIELDBOOK_STORE_LIMIT is too small "
        "to hold them, or the nodes cannot write there, or they have another C library or other files than this machine, or its inputs changed meanwhile",
        label);
  }
  return true;
}

// Leaves `count` alone if the variable is not set.
static bool read_count(const char *name, int max_count, int *count, GError **error) {
  const char *text = g_getenv(name);
  const fb_param row = {.name = name, .type = FB_INTEGER, .least = 1, .most = max_count, .unit = ""};
  return !text || !*text || fb_param_parse(&row, count, text, error);
}

static bool read_limits(fb_cluster *cluster, GError **error) {
  int max_tasks = G_MAXINT;
  if (!read_count("FIELDBOOK_MOST_TASKS", 1000000, &max_tasks, error) ||
      (fb_is_openmp_loaded() && !read_count("OMP_NUM_THREADS", FB_MOST_THREADS, &cluster->task_cores, error)) ||
      !read_count("FIELDBOOK_TASK_CORES", FB_MOST_THREADS, &cluster->task_cores, error) ||
      !fb_slurm_array_limit(&cluster->most_tasks, error))
    return false;

  cluster->most_tasks = MIN(cluster->most_tasks, (size_t)max_tasks);
  return true;
}

static bool set_up(fb_cluster *cluster, const char *store_folder, GError **error) {
  if (cluster->folder) return true;
  if (!read_limits(cluster, error)) return false;

  cluster->folder = g_build_filename(store_folder, "cluster", cluster->name, NULL);
  return fb_copy_program(cluster->folder, cluster->written, error);
}

static void add_quoted(GString *script, const char *before, const char *word) {
  g_string_append(script, before);
  fb_put_shell_word(fb_string_sink(script), word);
}

// It names all that it needs, since a site may have sbatch export no environment.
static char *task_script(const fb_cluster *cluster, fb_store_options store, const char *store_folder,
                         const char *jobs) {
  g_autofree char *here = g_get_current_dir();
  GString *script = g_string_new("#!/bin/sh\nset -e");
  add_quoted(script, "\ncd ", here);
  add_quoted(script, "\nexport FIELDBOOK_STORE=", store_folder);
  g_string_append_printf(script, "\nexport FIELDBOOK_STORE_LIMIT=%.3fkB", (double)store.limit / 1e3);
  g_string_append_printf(script, "\nexport FIELDBOOK_CHECKPOINT_SECONDS=%g", store.checkpoint_seconds);
  g_autofree char *settings = fb_get_copy_settings(cluster->folder);
  g_string_append(script, settings);

  g_autofree char *program = g_build_filename(cluster->folder, g_get_prgname(), NULL);
  add_quoted(script, "\nexec ", program);
  add_quoted(script, " task ", jobs);
  g_string_append(script, " \"$SLURM_ARRAY_TASK_ID\" --threads \"${SLURM_CPUS_PER_TASK:-1}\"\n");
  return g_string_free(script, FALSE);
}

static void describe_failure(GString *report, const fb_round *self, size_t task) {
  const fb_task_progress *progress = &self->progress[task];
  const char *state = self->states[task];
  const size_t within = progress->finished ? (size_t)progress->failed_job : MAX(progress->started, 1) - 1;
  const size_t job = MIN(fb_first_job(task, self->tasks, self->jobs->len) + within, self->jobs->len - 1);

  const char *what = "failed";
  if (g_strcmp0(state, "TIMEOUT") == 0) what = "ran out of time (see SBATCH_TIMELIMIT)";
  if (g_strcmp0(state, "OUT_OF_MEMORY") == 0) what = "ran out of memory (see SBATCH_MEM_PER_NODE)";
  if (g_strcmp0(state, "CANCELLED") == 0) what = "was cancelled";

  g_autofree char *label = fb_describe_spec(((const fb_job_for_run *)self->jobs->pdata[job])->spec);
  g_autofree char *path = fb_get_task_log_path(self, task);
  g_autofree char *ending = fb_task_log_ending(path);
  g_string_append_printf(report, "\n  task %zu %s %s the run %s; its log is %s%s", task, what,
                         progress->started ? "in" : "before", label, path, ending);
}

static bool check_tasks(fb_cluster *cluster, const fb_round *self, GError **error) {
  g_autoptr(GString) report = g_string_new(NULL);
  size_t failures = 0;
  for (size_t task = 0; task < self->tasks; task++) {
    if (self->progress[task].finished && self->progress[task].failed_job < 0) continue;
    if (failures < MOST_REPORTED) describe_failure(report, self, task);
    failures++;
  }
  if (!failures) return true;

  cluster->keep_logs = true;
  g_autofree char *message =
      g_strdup_printf("%zu of %zu tasks did not finish. The same command again sends only the runs that are missing.%s",
                      failures, self->tasks, report->str);
  if (!cluster->tolerates_failures) return fb_error(error, "%s", message);

  cluster->voice.say(cluster->voice.context, message);
  return true;
}

static int count_task_cores(const fb_cluster *cluster, const GPtrArray *jobs) {
  int cores = MAX(cluster->task_cores, 1);
  for (guint i = 0; i < jobs->len; i++) {
    const fb_command_def *command = ((const fb_job_for_run *)jobs->pdata[i])->spec->study->command;
    if (command) cores = MAX(cores, command->cores);
  }
  return cores;
}

static void clean_up_before_ending(void *cluster) { remove_written(cluster); }

static bool run_round(fb_cluster *cluster, fb_store *store, const GPtrArray *jobs, bool *is_over_limit,
                      GError **error) {
  const fb_store_options options = fb_store_options_of(store);
  g_autofree char *store_folder = g_canonicalize_filename(options.folder, NULL);
  if (!set_up(cluster, store_folder, error)) return false;

  cluster->rounds++;
  const size_t tasks = fb_count_tasks(jobs, store, cluster->most_tasks);
  g_autofree char *directory = g_strdup_printf("%s/round-%d", cluster->folder, cluster->rounds);
  g_autofree const char **states = g_new0(const char *, tasks);
  g_autofree fb_task_progress *progress = g_new(fb_task_progress, tasks);
  fb_round round = {.voice = cluster->voice,
                    .jobs = jobs,
                    .tasks = tasks,
                    .directory = directory,
                    .states = states,
                    .progress = progress,
                    .clean_up = clean_up_before_ending,
                    .context = cluster};

  char *jobs_path = g_build_filename(directory, "jobs", NULL);
  g_ptr_array_add(cluster->written, jobs_path);
  for (size_t task = 0; task < tasks; task++) {
    progress[task] = FB_TASK_NOT_STARTED;
    g_ptr_array_add(cluster->written, fb_get_task_log_path(&round, task));
  }

  g_autofree char *script = task_script(cluster, options, store_folder, jobs_path);
  const fb_array array = {.name = cluster->name,
                          .script = script,
                          .logs = directory,
                          .tasks = tasks,
                          .cores = count_task_cores(cluster, jobs)};
  const bool has_ended =
      fb_write_jobs(jobs_path, jobs, tasks, error) && fb_submit_and_wait(&round, array, is_over_limit, error);
  if (*is_over_limit) cluster->most_tasks = tasks / 2;
  return has_ended && check_tasks(cluster, &round, error);
}

// A site's limit on queued jobs counts every task, and cannot be asked for.
bool fb_cluster_run(fb_cluster *cluster, fb_store *store, const GPtrArray *jobs, GError **error) {
  if (!check_jobs(cluster, jobs, error)) return false;

  while (true) {
    bool is_over_limit = false;
    if (run_round(cluster, store, jobs, &is_over_limit, error)) return true;
    if (!is_over_limit || !cluster->most_tasks) return false;
    g_clear_error(error);
  }
}

bool fb_cluster_task(fb_store *store, const char *jobs_path, size_t task, FILE *log, GError **error) {
  g_autoptr(GPtrArray) jobs = fb_read_jobs(fb_store_project(store), jobs_path, task, error);
  if (!jobs) return false;

  size_t failures = 0;
  for (guint i = 0; i < jobs->len; i++) {
    g_autoptr(GError) failure = NULL;
    fb_log_job_started(log, i);
    if (fb_store_do_job(store, jobs->pdata[i], &failure)) continue;
    fb_log_job_failed(log, i, failure->message);
    failures++;
  }

  if (!fb_store_flush(store, error)) return false;
  fb_log_task_finished(log);
  return !failures || fb_error(error, "%zu of this task's %u runs failed", failures, jobs->len);
}
