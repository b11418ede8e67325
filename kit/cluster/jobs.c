// The file starts with each task's offset, in lines of one width, so that a task reads only its own part.
#include "kit/cluster/jobs.h"

#include "kit/backend/backend.h"
#include "kit/query/runfile.h"

#include <errno.h>
#include <stdio.h>

enum { SAMPLES_A_STUDY = 6, FEWEST_TASKS = 4, OFFSET_DIGITS = 15 };
#define SAMPLE_SECONDS 0.03
#define TASK_SECONDS 10.0 // about what it costs a scheduler to start one, several times over

double fb_estimate_run_seconds(const fb_spec *spec, fb_store *store) {
  if (fb_choose_backend(fb_store_codebase(store), spec->study) != &fb_in_process_backend) {
    g_autoptr(fb_spec) defaults = fb_spec_new(spec->study);
    return fb_store_get_run_seconds(store, defaults) * (double)MAX(spec->ticks, 1) / (double)MAX(defaults->ticks, 1);
  }

  const double began = fb_wall_seconds();
  g_autoptr(fb_sim) sim = fb_sim_new(spec, fb_store_threads(store), 0, NULL);
  const double started = fb_wall_seconds();

  int64_t ticks = 0;
  while (sim && ticks < spec->ticks && fb_wall_seconds() - began < SAMPLE_SECONDS && fb_sim_step(sim, NULL)) ticks++;
  if (!ticks && spec->ticks) return NAN;
  return started - began + (fb_wall_seconds() - started) * (double)spec->ticks / (double)MAX(ticks, 1);
}

typedef struct {
  size_t jobs;
  double slowest; // of its samples
} study_cost;

// Jobs come in the order of their digests, so a study's first few are a fair sample.
size_t fb_count_tasks(const GPtrArray *jobs, fb_store *store, size_t most) {
  if (jobs->len <= FEWEST_TASKS) return MIN(jobs->len, most);

  g_autoptr(GHashTable) costs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  for (guint i = 0; i < jobs->len; i++) {
    const fb_spec *spec = ((const fb_job_for_run *)jobs->pdata[i])->spec;
    if (!g_hash_table_contains(costs, spec->study->name))
      g_hash_table_insert(costs, g_strdup(spec->study->name), g_new0(study_cost, 1));

    study_cost *cost = g_hash_table_lookup(costs, spec->study->name);
    if (cost->jobs < SAMPLES_A_STUDY && cost->slowest < TASK_SECONDS) {
      const double seconds = fb_estimate_run_seconds(spec, store);
      cost->slowest = fmax(cost->slowest, isnan(seconds) ? TASK_SECONDS : seconds);
    }
    cost->jobs++;
  }

  double tasks = 0;
  g_autoptr(GList) all = g_hash_table_get_values(costs);
  for (const GList *link = all; link; link = link->next) {
    const study_cost *cost = link->data;
    tasks += (double)cost->jobs * fmin(cost->slowest / TASK_SECONDS, 1);
  }
  return MIN((size_t)fmax(ceil(tasks), FEWEST_TASKS), MIN(jobs->len, most));
}

size_t fb_first_job(size_t task, size_t tasks, size_t jobs) { return task * jobs / tasks; }

char *fb_job_line(const fb_job_for_run *job) {
  json_t *measures = json_array();
  for (guint i = 0; i < job->measures->len; i++) json_array_append_new(measures, json_string(job->measures->pdata[i]));
  json_t *ticks = json_array();
  for (guint i = 0; i < job->ticks->len; i++)
    json_array_append_new(ticks, json_integer(g_array_index(job->ticks, int64_t, i)));

  g_autoptr(json_t) json = json_pack("{so sb sb so so sI}", "run", fb_spec_to_json(job->spec, NULL), "recording",
                                     job->recording, "all_traces", job->all_traces, "measures", measures, "ticks",
                                     ticks, "swept_among", (json_int_t)job->swept_among);
  return json_dumps(json, JSON_COMPACT);
}

bool fb_write_jobs(const char *path, const GPtrArray *jobs, size_t tasks, GError **error) {
  g_autoptr(GString) offsets = g_string_new(NULL);
  g_autoptr(GString) lines = g_string_new(NULL);

  for (size_t task = 0; task < tasks; task++) {
    g_string_append_printf(offsets, "%0*zu\n", OFFSET_DIGITS, tasks * (OFFSET_DIGITS + 1) + lines->len);
    for (size_t i = fb_first_job(task, tasks, jobs->len); i < fb_first_job(task + 1, tasks, jobs->len); i++) {
      g_autofree char *line = fb_job_line(jobs->pdata[i]);
      g_string_append_printf(lines, "%s\n", line);
    }
    g_string_append_c(lines, '\n');
  }

  g_string_append_len(offsets, lines->str, (gssize)lines->len);
  return fb_write_file(path, offsets->str, offsets->len, error);
}

static fb_job_for_run *read_job(const fb_project *project, const char *line, size_t length, GError **error) {
  g_autoptr(json_t) json = json_loadb(line, length, 0, NULL);
  g_autoptr(fb_spec) spec = fb_spec_from_json(project, json_object_get(json, "run"), error);
  if (!spec) return NULL;

  fb_job_for_run *job = fb_job_new(spec);
  job->recording = json_is_true(json_object_get(json, "recording"));
  job->all_traces = json_is_true(json_object_get(json, "all_traces"));
  job->swept_among = (size_t)MAX(json_integer_value(json_object_get(json, "swept_among")), 1);

  size_t index;
  json_t *item;
  json_array_foreach(json_object_get(json, "measures"), index, item)
    g_ptr_array_add(job->measures, g_strdup(json_is_string(item) ? json_string_value(item) : ""));
  json_array_foreach(json_object_get(json, "ticks"), index, item) {
    const int64_t tick = json_integer_value(item);
    g_array_append_val(job->ticks, tick);
  }
  return job;
}

GPtrArray *fb_read_jobs(const fb_project *project, const char *path, size_t task, GError **error) {
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
  if (!file) return NULL;
  const char *text = g_mapped_file_get_contents(file);
  const size_t size = g_mapped_file_get_length(file);

  const size_t entry = task * (OFFSET_DIGITS + 1);
  const bool listed =
      entry + OFFSET_DIGITS < size && text[entry + OFFSET_DIGITS] == '\n' && g_ascii_isdigit(text[entry]);
  size_t at = listed ? g_ascii_strtoull(text + entry, NULL, 10) : size;
  if (at >= size || text[size - 1] != '\n') {
    fb_set_error(error, "%s has no task %zu", path, task);
    return NULL;
  }

  g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func(fb_job_free);
  while (at < size && text[at] != '\n') {
    const size_t length = (size_t)((const char *)memchr(text + at, '\n', size - at) - (text + at));
    fb_job_for_run *job = read_job(project, text + at, length, error);
    if (!job) return NULL;
    g_ptr_array_add(jobs, job);
    at += length + 1;
  }
  return g_steal_pointer(&jobs);
}
