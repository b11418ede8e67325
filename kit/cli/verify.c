// fieldbook verify: checks notebooks' claims, and can put wrong numbers right.
#include "kit/claims/fix.h"
#include "kit/cli/notebooks.h"
#include "kit/cli/result_tables.h"

#include <unistd.h>

static void set_text(json_t *json, const char *key, const char *text) {
  if (!text) return;

  g_autofree char *valid = g_utf8_make_valid(text, -1);
  json_object_set_new(json, key, json_string(valid));
}

static void set_count(json_t *json, const char *key, size_t count) {
  json_object_set_new(json, key, json_integer((json_int_t)count));
}

static json_t *finding_json(const fb_notebook *notebook, const fb_finding *finding) {
  const fb_verdict *verdict = &finding->verdict;
  json_t *json = json_object();
  set_text(json, "file", notebook->path);
  set_count(json, "line", finding->line);
  set_count(json, "column", finding->column);
  set_text(json, "kind", finding->kind);
  json_object_set_new(json, "ok", json_boolean(!verdict->problem));
  set_text(json, "message", verdict->problem ? verdict->problem : finding->note);

  const fb_claim *claim = finding->claim;
  if (!claim) return json;

  g_autofree char *words = g_strndup(notebook->plain->str + claim->start, claim->end - claim->start);
  set_text(json, "text", words);
  set_text(json, "formula", finding->formula ? finding->formula->text : NULL);
  set_text(json, "measured", verdict->measured);
  if (!isfinite(verdict->value)) return json;

  json_object_set_new(json, "value", json_real(verdict->value));
  set_text(json, "unit", verdict->unit ? verdict->unit : "");
  return json;
}

static int print_json(const fb_cli *cli, const fb_report *report) {
  json_t *findings = json_array();
  FB_EACH_IN(review, fb_review, report->reviews)
    FB_EACH_IN(finding, fb_finding, review->findings)
      json_array_append_new(findings, finding_json(review->notebook, finding));

  const size_t failed = fb_report_count(report, NULL, true);
  json_t *json = json_pack("{sb}", "ok", !failed);
  set_count(json, "claims", fb_report_count(report, "claim", false) + fb_report_count(report, "retraction", false));
  set_count(json, "failed", failed);
  set_count(json, "given", fb_report_count(report, "given", false));
  set_count(json, "uncovered",
            fb_report_count(report, "uncovered", false) - fb_report_count(report, "uncovered", true));
  set_count(json, "runs", fb_store_runs_stepped(cli->store));
  json_object_set_new(json, "findings", findings);

  fb_print_json(json);
  return failed ? FB_EXIT_CLAIM : FB_EXIT_OK;
}

static bool confirm_on_terminal(const char *location, const char *sentence, const char *objection) {
  fprintf(stderr, "%s: %s\n  %s. Is the new sentence true? [y/N] ", location, sentence, objection);
  char reply[64];
  return fgets(reply, sizeof reply, stdin) && (fb_same_name(g_strstrip(reply), "y") || fb_same_name(reply, "yes"));
}

static bool fix_notebook(const fb_review *review, fb_fix_options options, FILE *stream, GError **error) {
  const fb_notebook *notebook = review->notebook;
  g_autoptr(GString) changes = g_string_new(NULL);
  g_autofree char *fixed = fb_review_fix(review, options, changes);
  if (g_str_equal(fixed, notebook->text)) {
    fputs(changes->str, stream);
    return true;
  }

  g_autofree char *now = fb_read_text(notebook->path, error);
  if (!now) return false;
  if (g_str_equal(now, fixed)) return true; // it was named twice
  if (!g_str_equal(now, notebook->text))
    return fb_error(error, "%s was saved while it was being verified, so it is left alone; run --fix again",
                    notebook->path);

  if (!fb_write_file(notebook->path, fixed, strlen(fixed), error)) return false;
  fputs(changes->str, stream);
  return true;
}

// Some study must have the control: `only`, unless that is NULL.
static bool check_control(fb_cli *cli, const char *control, const fb_study *only) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (const fb_study *const *study = cli->project->studies; *study; study++) {
    if (only && *study != only) continue;
    if (FB_FIND((*study)->controls, "", control, NULL)) return true;
    FB_ADD_NAMES(names, (*study)->controls);
  }

  fb_unknown_name(&cli->error, "control", control, names);
  return false;
}

// Some study must have the setting and accept its value: `only`, unless that is NULL.
static bool check_assignment(fb_cli *cli, const char *assignment, const fb_study *only) {
  g_autofree char *name = g_strndup(assignment, strcspn(assignment, "="));
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  g_autoptr(GError) error = NULL;
  for (const fb_study *const *study = cli->project->studies; *study; study++) {
    if (only && *study != only) continue;

    fb_param spare;
    g_autoptr(fb_spec) spec = fb_spec_new(*study);
    FB_ADD_NAMES(names, fb_spec_rows(spec));
    if (fb_spec_setting(spec, name, &spare, NULL) && fb_spec_assign(spec, assignment, error ? NULL : &error))
      return true;
  }

  if (error) cli->error = g_steal_pointer(&error);
  else fb_unknown_name(&cli->error, "parameter", name, names);
  return false;
}

static fb_report *read_and_verify(fb_cli *cli, fb_verify_options options) {
  g_autoptr(GPtrArray) notebooks = fb_read_notebooks(cli, cli->arguments, cli->argument_count ? NULL : options.study);
  if (!notebooks) return NULL;

  return fb_verify(cli->store, notebooks, options);
}

static bool fix_notebooks(fb_cli *cli, fb_verify_options options, FILE *stream) {
  if (!fb_cli_write_result_tables(cli, cli->arguments, options.study, stream)) return false;

  g_autoptr(fb_lock) lock = fb_lock_read(FB_LOCK_FILE, &cli->error);
  g_autoptr(fb_report) report = lock ? read_and_verify(cli, options) : NULL;
  if (!report) return false;

  const bool is_interactive = isatty(STDIN_FILENO) && isatty(STDERR_FILENO);
  const fb_fix_options fix_options = {.lock = lock, .confirm = is_interactive ? confirm_on_terminal : NULL};
  FB_EACH_IN(review, fb_review, report->reviews)
    if (!fix_notebook(review, fix_options, stream, &cli->error)) return false;
  return true;
}

static int verify(fb_cli *cli) {
  g_autofree char *study_name = NULL;
  gboolean strict = false;
  gboolean fix = false;
  gboolean as_json = false;
  const GOptionEntry entries[] = {
      FB_OPTION("study", &study_name, "STUDY",
                "The study of files that name none; with no files, verify only its notebooks"),
      FB_FLAG("strict", &strict, "Fail every number that no claim covers"),
      FB_FLAG("fix", &fix, "Fill in placeholders, and update numbers that have drifted"),
      FB_FLAG("json", &as_json, "Print JSON"),
      {0}};
  if (!fb_cli_parse(cli, entries)) return FB_EXIT_ERROR;
  if (fix && cli->choices->len)
    return fb_cli_fail(cli, "--fix with --control, --set, --seed or --duration would write a control's numbers into "
                            "the article");

  g_autofree char **controls = g_new0(char *, cli->choices->len + 1);
  for (guint i = 0; i < cli->choices->len; i++) controls[i] = cli->choices->pdata[i];

  fb_verify_options options = {.controls = controls, .strict = strict};
  if (study_name) options.study = fb_study_find(cli->project, study_name, &cli->error);
  if (cli->error) return FB_EXIT_ERROR;
  for (char **choice = controls; *choice; choice++) {
    const bool is_valid = strchr(*choice, '=') ? check_assignment(cli, *choice, options.study)
                                               : check_control(cli, *choice, options.study);
    if (!is_valid) return FB_EXIT_ERROR;
  }

  if (fix && !cli->rehearsing && !fix_notebooks(cli, options, as_json ? stderr : stdout)) return FB_EXIT_ERROR;

  g_autoptr(fb_report) report = read_and_verify(cli, options);
  if (!report) return FB_EXIT_ERROR;
  if (fix && !fb_record_claims(cli, report)) return FB_EXIT_ERROR;
  return as_json ? print_json(cli, report) : fb_print_report(report);
}

const fb_command fb_verify_command = {
    .name = "verify",
    .usage = "[FILE...]",
    .summary = "Check the claims, numbers, links and images of notebooks",
    .run = verify,
    .takes_run = true,
    .most_arguments = G_MAXUINT,
    .can_send_out = true,
};
