// Does the jobs that a store put off.
#include "kit/query/later.h"

#include "kit/query/moments.h"
#include "kit/query/outputs.h"
#include "kit/query/results.h"

bool fb_store_do_job(fb_store *store, const fb_job_for_run *job, GError **error) {
  g_autoptr(fb_store) branch = fb_store_branch(store);
  branch->swept_among = job->recording ? 1 : job->swept_among;
  branch->is_job = true;
  fb_entry *entry = fb_entry_for(branch, job->spec);
  if (job->recording && job->spec->study->command && !fb_get_outputs(entry, error)) return false;
  if (job->recording && !job->spec->study->command && !fb_get_recorded_run(entry, job->all_traces, error)) return false;

  for (guint i = 0; i < job->ticks->len; i++) {
    fb_moment moment;
    void *copy = fb_entry_moment(entry, g_array_index(job->ticks, int64_t, i), &moment, error);
    if (!copy) return false;
    fb_free_moment(copy);
  }

  // A measure that fails must not lose the others, since a sweep's series may not be stored.
  bool is_done = true;
  for (guint i = 0; i < job->measures->len; i++)
    is_done &= fb_store_measure(branch, job->spec, job->measures->pdata[i], &(double){0}, is_done ? error : NULL);
  return is_done;
}

bool fb_store_flush(fb_store *store, GError **error) {
  return !store->root->disk || fb_disk_flush(store->root->disk, error);
}
