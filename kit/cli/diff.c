// fieldbook diff: what changed in the results since a commit.
#include "kit/audit/history.h"
#include "kit/cli/audit.h"

static bool includes_file(const GPtrArray *notebooks, const char *file) {
  for (guint i = 0; i < notebooks->len; i++) {
    g_autofree char *key = fb_lock_get_file_key(((const fb_notebook *)notebooks->pdata[i])->path);
    if (g_strcmp0(key, file) == 0) return true;
  }
  return false;
}

// A project may keep all its notebooks elsewhere, and then the default search would fail.
static bool has_default_notebooks(const fb_lock *lock) {
  FB_EACH_IN(record, fb_lock_record, lock->records)
    if (!fb_is_notebook_name(record->file)) return true;
  return !lock->records->len || g_file_test("notebooks-md", G_FILE_TEST_IS_DIR);
}

// The project's notebooks and manuscripts, and any other Markdown file that the lock has recorded.
static GPtrArray *read_recorded_notebooks(fb_cli *cli, const fb_lock *lock) {
  GPtrArray *notebooks = has_default_notebooks(lock) ? fb_read_notebooks(cli, NULL, NULL) : g_ptr_array_new();
  if (!notebooks) return NULL;

  const char *previous_file = "";
  FB_EACH_IN(record, fb_lock_record, lock->records) {
    if (cli->error || g_str_equal(record->file, previous_file)) continue;
    previous_file = record->file;
    if (!fb_is_notebook_name(record->file) || includes_file(notebooks, record->file)) continue;

    GPtrArray *others = fb_read_notebooks(cli, (char *const[]){record->file, NULL}, NULL);
    if (others) g_ptr_array_extend_and_steal(notebooks, others);
  }
  if (!cli->error) return notebooks;

  for (guint i = 0; i < notebooks->len; i++) fb_notebook_free(notebooks->pdata[i]);
  g_ptr_array_unref(notebooks);
  return NULL;
}

// The lock on the disk may be older than the code, so the claims are measured again. Nothing is written.
static fb_lock *measure_current_lock(fb_cli *cli) {
  g_autoptr(fb_lock) lock = fb_lock_read(FB_LOCK_FILE, &cli->error);
  if (!lock) return NULL;
  for (guint i = lock->records->len; i-- > 0;)
    if (!g_file_test(g_array_index(lock->records, fb_lock_record, i).file, G_FILE_TEST_EXISTS))
      g_array_remove_index(lock->records, i);

  g_autoptr(GPtrArray) notebooks = read_recorded_notebooks(cli, lock);
  if (!notebooks) return NULL;

  g_autoptr(fb_report) report = fb_verify(cli->store, notebooks, (fb_verify_options){0});
  fb_lock_update(lock, report->reviews);

  const size_t stale_count = fb_report_count(report, "image", true);
  if (stale_count)
    fprintf(stderr, "%s: note: %zu figure%s stale or missing, and compared as last drawn; run %s first\n",
            g_get_prgname(), stale_count, stale_count == 1 ? " is" : "s are", fb_get_figures_command());
  return g_steal_pointer(&lock);
}

static int run_diff(fb_cli *cli) {
  gboolean as_markdown = false;
  const GOptionEntry entries[] = {FB_FLAG("markdown", &as_markdown, "Print Markdown, for a reply to a referee"), {0}};
  if (!fb_cli_parse(cli, entries)) return FB_EXIT_ERROR;

  const char *revision = cli->arguments[0];
  g_autofree char *commit = fb_resolve_commit(revision, &cli->error);
  g_autoptr(fb_lock) old = commit ? fb_read_committed_lock(commit, revision, &cli->error) : NULL;
  g_autoptr(fb_lock) new = old ? measure_current_lock(cli) : NULL;
  g_autoptr(GArray) figures = new ? fb_diff_figures(commit, &cli->error) : NULL;
  if (!figures) return FB_EXIT_ERROR;

  g_autoptr(GArray) claims = fb_diff_locks(old, new);
  const fb_diff diff = {.revision = revision, .claims = claims, .figures = figures};
  g_autofree char *text = as_markdown ? fb_format_diff_markdown(diff) : fb_format_diff(diff);
  fputs(text, stdout);
  return FB_EXIT_OK;
}

const fb_command fb_diff_command = {
    .name = "diff",
    .usage = "REV",
    .summary = "Show the claims and figures that changed since a commit or tag",
    .run = run_diff,
    .least_arguments = 1,
    .most_arguments = 1,
    .can_send_out = true,
};
