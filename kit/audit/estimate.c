#include "kit/audit/estimate.h"

#include "kit/cluster/jobs.h"

enum { MAX_SAMPLES_PER_STUDY = 4 };

// Jobs come in the order of their digests, so a study's first few are a fair sample.
static void add_study(fb_cost_estimate *estimate, const GPtrArray *jobs, const fb_study *study, fb_store *store) {
  size_t run_count = 0;
  double tick_count = 0;
  double sampled_ticks = 0;
  double sampled_seconds = 0;
  for (guint i = 0; i < jobs->len; i++) {
    const fb_spec *spec = ((const fb_job_for_run *)jobs->pdata[i])->spec;
    if (spec->study != study) continue;

    const double ticks = (double)MAX(spec->ticks, 1);
    const double seconds = run_count < MAX_SAMPLES_PER_STUDY ? fb_estimate_run_seconds(spec, store) : (double)NAN;
    run_count++;
    tick_count += ticks;
    if (isnan(seconds)) continue;

    sampled_ticks += ticks;
    sampled_seconds += seconds;
  }

  if (sampled_ticks > 0) estimate->cpu_seconds += sampled_seconds * tick_count / sampled_ticks;
  else estimate->untimed_count += run_count;
}

fb_cost_estimate fb_estimate_deferred_runs(fb_store *deferring) {
  g_autoptr(GPtrArray) jobs = fb_store_jobs(deferring);
  fb_cost_estimate estimate = {.run_count = jobs->len};
  for (const fb_study *const *study = fb_store_project(deferring)->studies; *study; study++)
    add_study(&estimate, jobs, *study, deferring);
  return estimate;
}
