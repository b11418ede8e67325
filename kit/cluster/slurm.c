#include "kit/cluster/slurm.h"

#include "kit/host/process.h"

#include <string.h>

enum { USUAL_ARRAY_LIMIT = 1000 };

// What it printed; NULL if it failed. `input` may be NULL.
static char *output_of(const char *const *arguments, const char *input, GError **error) {
  const GSubprocessFlags pipes =
      G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE;
  g_autoptr(GSubprocess) process = fb_process_start(arguments, "slurm-client", pipes, error);
  if (!process) return NULL;

  g_autoptr(GBytes) script = g_bytes_new(input, input ? strlen(input) : 0);
  g_autoptr(GBytes) output = NULL;
  g_autoptr(GBytes) said = NULL;
  fb_process_converse(process, script, &output, &said);

  gsize size;
  const char *text = g_bytes_get_data(output, &size);
  if (g_subprocess_get_successful(process)) return g_strndup(size ? text : "", size);

  g_autofree char *complaint = fb_process_complaint(process, said);
  const char *const *program = arguments;
  while (g_str_equal(*program, "env") || g_str_has_prefix(*program, "--unset=")) program++;
  fb_set_error(error, "%s failed, with %s", *program, complaint);
  return NULL;
}

static size_t number_after(const char *text, const char *name, size_t otherwise) {
  const char *found = strstr(text, name);
  return found ? g_ascii_strtoull(found + strlen(name) + strspn(found + strlen(name), " ="), NULL, 10) : otherwise;
}

// Indices run from zero to one less than MaxArraySize.
bool fb_slurm_array_limit(size_t *limit, GError **error) {
  g_autofree char *config = output_of((const char *const[]){"scontrol", "show", "config", NULL}, NULL, error);
  if (!config) return false;

  const size_t indices = number_after(config, "MaxArraySize", USUAL_ARRAY_LIMIT);
  const size_t tasks = number_after(config, "max_array_tasks", indices);
  *limit = MIN(MIN(indices, tasks), USUAL_ARRAY_LIMIT);
  return *limit || fb_error(error, "this cluster has turned job arrays off (MaxArraySize is 0)");
}

// Starts a command line that runs `program` without the variables that have this prefix, which act as its filters.
static GPtrArray *start_arguments(const char *program, const char *variable_prefix, const fb_slurm_job *job) {
  GPtrArray *arguments = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(arguments, g_strdup("env"));
  g_auto(GStrv) names = g_listenv();
  for (char **name = names; *name; name++)
    if (g_str_has_prefix(*name, variable_prefix)) g_ptr_array_add(arguments, g_strconcat("--unset=", *name, NULL));

  g_ptr_array_add(arguments, g_strdup(program));
  if (job->cluster) g_ptr_array_add(arguments, g_strconcat("--clusters=", job->cluster, NULL));
  return arguments;
}

static char *run_arguments(GPtrArray *arguments, GError **error) {
  g_ptr_array_add(arguments, NULL);
  return output_of((const char *const *)arguments->pdata, NULL, error);
}

void fb_clear_slurm_job(fb_slurm_job *job) {
  g_clear_pointer(&job->number, g_free);
  g_clear_pointer(&job->cluster, g_free);
}

// The reply is NUMBER or NUMBER;CLUSTER. A site's wrapper may print a banner first.
static bool parse_reply(char *reply, fb_slurm_job *job, GError **error) {
  const char *last_line = strrchr(g_strchomp(reply), '\n') ? strrchr(reply, '\n') + 1 : reply;
  const size_t digit_count = strspn(last_line, "0123456789");
  if (!digit_count) return fb_error(error, "sbatch gave no job number, but said '%.200s'", reply);

  job->number = g_strndup(last_line, digit_count);
  job->cluster = last_line[digit_count] == ';' ? g_strdup(last_line + digit_count + 1) : NULL;
  return true;
}

bool fb_slurm_submit(fb_array array, fb_slurm_job *job, bool *is_over_limit, GError **error) {
  g_autoptr(GString) output = g_string_new(array.logs);
  g_string_replace(output, "%", "%%", 0);
  g_string_prepend(output, "--output=");
  g_string_append(output, "/%a.log");
  g_autofree char *name = g_strconcat("--job-name=", array.name, NULL);
  g_autofree char *indices = g_strdup_printf("--array=0-%zu", array.tasks - 1);
  g_autofree char *cores = g_strdup_printf("--cpus-per-task=%d", array.cores);

  // The two variables would send a task's errors elsewhere, and hold sbatch until the array ends. A requeued task's
  // log must not be truncated while it is being read.
  const char *const arguments[] = {"env",
                                   "--unset=SBATCH_ERROR",
                                   "--unset=SBATCH_WAIT",
                                   "sbatch",
                                   "--parsable",
                                   "--open-mode=append",
                                   name,
                                   indices,
                                   cores,
                                   output->str,
                                   NULL};
  g_autoptr(GError) problem = NULL;
  g_autofree char *reply = output_of(arguments, array.script, &problem);
  if (reply) return parse_reply(reply, job, error);

  // sbatch has no other way to tell these limits apart: AssocMaxSubmitJobLimit, QOSMaxSubmitJobPerUserLimit and so on.
  *is_over_limit = strstr(problem->message, "MaxSubmitJob") || strstr(problem->message, "GrpSubmitJob");
  return fb_error(error, "sbatch would not take the job: %s", problem->message);
}

bool fb_is_failure_state(const char *state) {
  static const char *const failures[] = {"BOOT_FAIL",     "CANCELLED", "DEADLINE", "FAILED", "NODE_FAIL",
                                         "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT",  NULL};
  return state && g_strv_contains(failures, state);
}

static fb_array_status get_task_status(const char *state) {
  if (g_str_equal(state, "PREEMPTED") || g_str_equal(state, "NODE_FAIL")) return FB_ARRAY_INTERRUPTED;
  return fb_is_failure_state(state) || g_str_equal(state, "COMPLETED") ? FB_ARRAY_ENDED : FB_ARRAY_ACTIVE;
}

fb_array_status fb_slurm_poll(const fb_slurm_job *job, const char **states, size_t tasks, const char **pending_reason,
                              GError **error) {
  static const char *const options[] = {"--noheader", "--array", "--states=all", "--format=%K %T %r"};
  g_autoptr(GPtrArray) arguments = start_arguments("squeue", "SQUEUE_", job);
  for (size_t i = 0; i < G_N_ELEMENTS(options); i++) g_ptr_array_add(arguments, g_strdup(options[i]));
  g_ptr_array_add(arguments, g_strconcat("--jobs=", job->number, NULL));

  g_autoptr(GError) problem = NULL;
  g_autofree char *listing = run_arguments(arguments, &problem);
  if (!listing && strstr(problem->message, "Invalid job id")) return FB_ARRAY_ENDED;
  if (!listing) {
    g_propagate_error(error, g_steal_pointer(&problem));
    return FB_ARRAY_UNKNOWN;
  }

  g_auto(GStrv) lines = fb_split(listing, '\n');
  fb_array_status status = FB_ARRAY_ENDED;
  for (char **line = lines; *line; line++) {
    g_auto(GStrv) fields = g_strsplit(*line, " ", 3);
    if (!fields[1] || g_str_equal(fields[0], "CLUSTER:")) continue;

    const size_t task = g_ascii_isdigit(**line) ? g_ascii_strtoull(*line, NULL, 10) : tasks;
    if (task < tasks) states[task] = g_intern_string(fields[1]);
    if (g_str_equal(fields[1], "PENDING") && g_strcmp0(fields[2], "None") != 0)
      *pending_reason = g_intern_string(fields[2]);
    status = MAX(status, get_task_status(fields[1]));
  }
  return status;
}

bool fb_slurm_cancel(const char *name, const fb_slurm_job *job, GError **error) {
  g_autoptr(GPtrArray) arguments = start_arguments("scancel", "SCANCEL_", job);
  g_ptr_array_add(arguments, g_strconcat("--name=", name, NULL));
  g_autofree char *output = run_arguments(arguments, error);
  return output != NULL;
}
