#include "kit/query/put_off.h"

#include "kit/query/batch.h"

fb_job_for_run *fb_job_new(const fb_spec *spec) {
  fb_job_for_run *job = g_new(fb_job_for_run, 1);
  *job = (fb_job_for_run){.spec = fb_spec_copy(spec),
                          .measures = g_ptr_array_new_with_free_func(g_free),
                          .ticks = g_array_new(FALSE, FALSE, sizeof(int64_t)),
                          .swept_among = 1};
  return job;
}

void fb_job_free(void *memory) {
  fb_job_for_run *job = memory;
  fb_spec_free(job->spec);
  g_ptr_array_unref(job->measures);
  g_array_unref(job->ticks);
  g_free(job);
}

void fb_store_put_off_stepping(fb_store *store) {
  store->root->put_off = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, fb_job_free);
}

static int by_text(const void *a, const void *b) { return strcmp(a, b); }

GPtrArray *fb_store_jobs(fb_store *store) {
  GPtrArray *jobs = g_ptr_array_new();
  g_autoptr(GList) keys = g_list_sort(g_hash_table_get_keys(store->root->put_off), by_text);
  for (const GList *link = keys; link; link = link->next)
    g_ptr_array_add(jobs, g_hash_table_lookup(store->root->put_off, link->data));
  return jobs;
}

// Called with the lock held.
static fb_job_for_run *job_for(fb_store *root, const fb_spec *spec) {
  g_autofree char *key = fb_spec_key(spec);
  fb_job_for_run *job = g_hash_table_lookup(root->put_off, key);
  if (job) return job;

  job = fb_job_new(spec);
  g_hash_table_insert(root->put_off, g_steal_pointer(&key), job);
  return job;
}

// One run of a sweep goes as a whole, with its measures: its series may be far too many to bring back.
static void leave_swept_job(const fb_store *branch) {
  fb_job_for_run *job = job_for(branch->root, branch->batch_run);
  job->swept_among = MAX(job->swept_among, branch->swept_among);

  for (guint i = 0; i < branch->batch_readings->len; i++) {
    const char *name = ((const fb_reading *)branch->batch_readings->pdata[i])->name;
    if (!g_ptr_array_find_with_equal_func(job->measures, name, g_str_equal, NULL))
      g_ptr_array_add(job->measures, g_strdup(name));
  }
}

static const fb_store *swept_branch_of(const fb_entry *entry) {
  const fb_store *branch = entry->store;
  while (branch && !(branch->batch_run && branch->swept_among > 1)) branch = branch->parent;
  return branch;
}

// A negative tick means the recording alone.
static bool put_off(fb_entry *entry, bool all_traces, int64_t tick, GError **error) {
  fb_store *root = entry->store->root;
  if (!root->put_off || !(entry->spec->model->step || entry->spec->study->command)) return false;

  pthread_mutex_lock(&root->lock);
  const fb_store *branch = swept_branch_of(entry);
  if (branch) {
    leave_swept_job(branch);
  } else {
    fb_job_for_run *job = job_for(root, entry->spec);
    job->recording = true;
    job->all_traces |= all_traces;
    if (tick >= 0) g_array_append_val(job->ticks, tick);
  }
  pthread_mutex_unlock(&root->lock);

  fb_set_error(error, "this run of %s has not been stepped yet", entry->spec->study->name);
  fb_as_interruption(error);
  return true;
}

bool fb_put_off_recording(fb_entry *entry, bool all_traces, GError **error) {
  return put_off(entry, all_traces, -1, error);
}

bool fb_put_off_moment(fb_entry *entry, int64_t tick, GError **error) { return put_off(entry, false, tick, error); }
