// fieldbook audit: judges notebooks' claims again under other seeds, steps, durations and parameters.
#include "kit/cli/audit.h"

#include "kit/audit/estimate.h"
#include "kit/audit/report.h"

static void free_notebook(void *notebook) { fb_notebook_free(notebook); }

static char *format_duration(double seconds) {
  if (seconds < 1) return g_strdup("under 1 s");
  if (seconds < 100) return g_strdup_printf("about %.0f s", seconds);
  if (seconds < 6000) return g_strdup_printf("about %.0f min", seconds / 60);
  return g_strdup_printf("about %.1f h", seconds / 3600);
}

static int print_estimate(const fb_variation *audit, bool as_json) {
  const fb_cost_estimate estimate = fb_estimate_deferred_runs(fb_variation_get_store(audit));
  const bool is_timed = !estimate.untimed_count || estimate.untimed_count < estimate.run_count;
  if (as_json) {
    fb_print_json(json_pack("{sI sI so}", "runs", (json_int_t)estimate.run_count, "untimed_runs",
                            (json_int_t)estimate.untimed_count, "cpu_seconds",
                            fb_json_number(is_timed ? estimate.cpu_seconds : (double)NAN)));
    return FB_EXIT_OK;
  }

  g_autofree char *duration = format_duration(estimate.cpu_seconds);
  printf("%zu run%s missing from the store", estimate.run_count, estimate.run_count == 1 ? " is" : "s are");
  if (estimate.run_count && is_timed) printf(": %s of CPU time", duration);
  if (estimate.untimed_count) printf("; the time of %zu cannot be estimated", estimate.untimed_count);
  putchar('\n');
  return FB_EXIT_OK;
}

// A full disk or a cancelled run says nothing of the claim, so it is an error and no finding.
static bool check_complete(const fb_variation *audit, GError **error) {
  const GPtrArray *claims = fb_variation_get_claims(audit);
  for (guint i = 0; i < claims->len; i++) {
    const fb_varied_claim *claim = claims->pdata[i];
    const fb_outcome *missing = claim->original.status == FB_OUTCOME_NOT_RUN ? &claim->original : NULL;
    FB_EACH_IN(outcome, fb_outcome, claim->outcomes)
      if (outcome->status == FB_OUTCOME_NOT_RUN) missing = outcome;
    if (missing) return fb_error(error, "%s:%zu: %s", claim->path, claim->line, missing->detail);
  }
  return true;
}

typedef struct {
  gboolean moves_parameters, is_complete, as_json, is_dry_run;
} audit_flags;

static int print_audit(const fb_variation *audit, audit_flags flags) {
  if (flags.as_json) {
    fb_print_json(fb_audit_to_json(audit));
  } else {
    g_autofree char *report = fb_format_audit(audit, flags.is_complete);
    g_autofree char *sensitivity = flags.moves_parameters ? fb_format_sensitivity(audit, flags.is_complete) : NULL;
    printf("%s%s", report, sensitivity ? sensitivity : "");
  }

  const size_t failures = fb_count_verdicts(audit, FB_AUDIT_REVERSES) + fb_count_verdicts(audit, FB_AUDIT_UNVERIFIED);
  return failures ? FB_EXIT_CLAIM : FB_EXIT_OK;
}

static int audit_notebooks(fb_cli *cli, fb_audit_options options, audit_flags flags) {
  g_autoptr(GPtrArray) notebooks = fb_read_notebooks(cli, cli->arguments, cli->argument_count ? NULL : options.study);
  if (!notebooks) return FB_EXIT_ERROR;
  g_ptr_array_set_free_func(notebooks, free_notebook);

  g_autoptr(fb_variation) audit = flags.is_dry_run ? fb_variation_new_stored(cli->store) : fb_variation_new(cli->store);
  for (guint i = 0; i < notebooks->len; i++)
    if (!fb_plan_audit(audit, notebooks->pdata[i], options, &cli->error)) return FB_EXIT_ERROR;
  if (!fb_check_variants_apply(audit, options.variants, &cli->error)) return FB_EXIT_ERROR;

  fb_variation_run(audit);
  if (cli->rehearsing) return FB_EXIT_OK;
  if (flags.is_dry_run) return print_estimate(audit, flags.as_json);
  if (cli->has_failed_jobs) fb_variation_fail_missing(audit, "its run failed on the cluster, whose log has the cause");
  return check_complete(audit, &cli->error) ? print_audit(audit, flags) : FB_EXIT_ERROR;
}

static int run_audit(fb_cli *cli) {
  g_autofree char *study_name = NULL;
  g_auto(GStrv) variant_texts = NULL;
  audit_flags flags = {0};
  const GOptionEntry entries[] = {
      FB_OPTION("study", &study_name, "STUDY",
                "The study of files that name none; with no files, audit only its notebooks"),
      {.long_name = "variant",
       .arg = G_OPTION_ARG_FILENAME_ARRAY,
       .arg_data = &variant_texts,
       .description = "Also try this variant, such as 'cells*=2'",
       .arg_description = "CHANGES"},
      FB_FLAG("parameters", &flags.moves_parameters, "Also report each claim's sensitivity to the parameters"),
      FB_FLAG("all", &flags.is_complete, "Give the details of every drift, however small"),
      FB_FLAG("dry-run", &flags.is_dry_run, "Count the missing runs and estimate their time"),
      FB_FLAG("json", &flags.as_json, "Print JSON"),
      {0}};
  if (!fb_cli_parse(cli, entries)) return FB_EXIT_ERROR;

  g_autoptr(GPtrArray) variants = fb_variants_new();
  fb_audit_options options = {.variants = variants, .moves_parameters = flags.moves_parameters};
  if (study_name) options.study = fb_study_find(cli->project, study_name, &cli->error);
  if (cli->error) return FB_EXIT_ERROR;

  for (char **text = variant_texts; text && *text; text++)
    if (!fb_parse_variants(variants, cli->project, options.study, *text, &cli->error)) return FB_EXIT_ERROR;
  return audit_notebooks(cli, options, flags);
}

const fb_command fb_audit_command = {
    .name = "audit",
    .usage = "[FILE...]",
    .summary = "Find the claims that depend on one seed, step or duration",
    .run = run_audit,
    .most_arguments = G_MAXUINT,
    .can_send_out = true,
    .reports_failed_runs = true,
};
