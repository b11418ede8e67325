#include "tests/support/support.h"

#include "kit/host/pool.h"
#include "kit/tables/table.h"
#include "tests/pendulum/pendulum.h"

#include <glib/gstdio.h>
#include <gsl/gsl_errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

enum { MOST_STUDIES = 64 };

typedef struct {
  void *object;
  GDestroyNotify release;
} kept;

static void release_kept(void *memory) {
  kept *self = memory;
  self->release(self->object);
  g_free(self);
}

static struct {
  const fb_study *studies[MOST_STUDIES];
  fb_project project;
  fb_threads *threads;
  fb_store *store;
  GSList *kept;
  char *root, *scratch;
  unsigned count;
} shared;

void *test_keep(void *object, GDestroyNotify release) {
  if (object) shared.kept = g_slist_prepend(shared.kept, g_memdup2(&(kept){object, release}, sizeof(kept)));
  return object;
}

#define FORMATTED(format)                                                           \
  __extension__({                                                                   \
    va_list arguments;                                                              \
    va_start(arguments, format);                                                    \
    const char *formatted = test_keep(g_strdup_vprintf(format, arguments), g_free); \
    va_end(arguments);                                                              \
    formatted;                                                                      \
  })

const char *test_format(const char *format, ...) { return FORMATTED(format); }

int test_start(void **state) {
  (void)state;
  size_t count = 0;
  for (; fb_this_project.studies[count]; count++) shared.studies[count] = fb_this_project.studies[count];
  shared.studies[count] = &pendulum_study;
  shared.project = (fb_project){shared.studies, fb_this_project.assets};
  shared.threads = fb_threads_new(2);
  shared.store = fb_store_new(&shared.project, shared.threads);
  shared.root = g_get_current_dir();
  shared.scratch = g_dir_make_tmp("fieldbook-test-XXXXXX", NULL);
  const char *build = g_getenv("FIELDBOOK_BUILD") ? g_getenv("FIELDBOOK_BUILD") : test_format("%s/build", shared.root);
  g_setenv("PATH", test_format("%s:%s/tests:%s", build, build, g_getenv("PATH")), TRUE);
  g_setenv("FIELDBOOK_BUILD", build, FALSE);
  g_setenv("ROOT", shared.root, TRUE);
  static const char *const inherited[] = {"DISPLAY", "WAYLAND_DISPLAY", "MAKEFLAGS",    "MAKELEVEL", "MFLAGS",
                                          "BUILD",   "CFLAGS",          "MODEL_CFLAGS", "EXCEPT",    "ONLY"};
  for (size_t i = 0; i < FB_COUNT(inherited); i++) g_unsetenv(inherited[i]);
  gsl_set_error_handler_off();
  signal(SIGPIPE, SIG_IGN);
  return !shared.scratch;
}

int test_enter_folder(void **state) {
  (void)state;
  const char *folder = test_format("%s/%u", shared.scratch, shared.count++);
  return g_mkdir(folder, 0700) || g_chdir(folder);
}

int test_finish(void **state) {
  (void)state;
  const int status =
      g_chdir(shared.root) || test_shell("chmod -R u+w '%s'; rm -rf '%s'", shared.scratch, shared.scratch).status;
  g_slist_free_full(shared.kept, release_kept);
  fb_store_free(shared.store);
  fb_threads_free(shared.threads);
  return status;
}

void test_check_between(double value, double least, double most, const char *what, const char *file, int line) {
  if (value >= least && value <= most) return;
  print_error("%s is %.12g, not within [%.12g, %.12g]\n", what, value, least, most);
  _fail(file, line);
}

void test_check_contains(const char *text, const char *part, bool wanted, const char *file, int line) {
  if (text && (strstr(text, part) != NULL) == wanted) return;
  print_error("expected %s'%s' in: %.900s\n", wanted ? "" : "no ", part, text ? text : "(null)");
  _fail(file, line);
}

static void expect_no(const GError *error) {
  if (!error) return;
  fail_msg("%s", error->message);
  abort(); // cmocka has jumped away by now, which the analyser cannot see
}

const fb_project *test_project(void) { return &shared.project; }
fb_store *test_store(void) { return shared.store; }

static void free_spec(void *spec) { fb_spec_free(spec); }

fb_spec *test_spec(const char *study, const char *choices) {
  GError *error = NULL;
  const fb_study *found = fb_study_find(&shared.project, study, &error);
  expect_no(error);
  fb_spec *spec = test_keep(fb_spec_new(found), free_spec);
  fb_spec_choose(spec, choices, &error);
  expect_no(error);
  return spec;
}

double test_measure(const char *study, const char *choices, const char *name) {
  GError *error = NULL;
  double value = NAN;
  fb_store_measure(test_store(), test_spec(study, choices), name, &value, &error);
  expect_no(error);
  return value;
}

fb_values test_series(const char *study, const char *choices, const char *name) {
  GError *error = NULL;
  fb_values series = {0};
  fb_store_series(test_store(), test_spec(study, choices), name, &series, &error);
  expect_no(error);
  return series;
}

fb_values test_column(const char *study, const char *choices, const char *table, const char *column) {
  GError *error = NULL;
  const fb_table *found = fb_store_table(test_store(), test_spec(study, choices), table, &error);
  expect_no(error);
  char *const *name = fb_find(found->names, sizeof *name, "column", column, &error);
  expect_no(error);
  return fb_table_values(found, (size_t)(name - found->names));
}

fb_moment test_moment(const char *study, const char *choices, double seconds) {
  GError *error = NULL;
  fb_moment moment = {0};
  test_keep(fb_store_moment(test_store(), test_spec(study, choices), fb_spec_tick(test_spec(study, choices), seconds),
                            &moment, &error),
            fb_free_moment);
  expect_no(error);
  return moment;
}

uint64_t test_hash(const char *study, const char *choices) {
  GError *error = NULL;
  uint64_t hash = 0;
  fb_store_hash(test_store(), test_spec(study, choices), &hash, &error);
  expect_no(error);
  return hash;
}

test_result test_shell(const char *format, ...) {
  g_auto(GStrv) words = g_strsplit("/bin/sh -c COMMAND", " ", -1);
  GError *error = NULL;
  char *out = NULL, *err = NULL;
  int status = 0;
  g_free(words[2]);
  words[2] = g_strdup(FORMATTED(format));
  g_spawn_sync(NULL, words, NULL, G_SPAWN_DEFAULT, NULL, NULL, &out, &err, &status, &error);
  expect_no(error);
  // A sanitiser exits with 1, which would pass for a failed claim.
  assert_lacks(err, "Sanitizer");
  assert_lacks(err, "runtime error");
  assert_lacks(err, "CRITICAL");
  return (test_result){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), test_keep(out, g_free),
                       test_keep(err, g_free)};
}

const char *test_ok(const char *format, ...) {
  const char *command = FORMATTED(format);
  const test_result result = test_shell("%s", command);
  if (result.status) fail_msg("%.200s\nexited with %d: %.600s%.200s", command, result.status, result.err, result.out);
  return result.out;
}

void test_check_refused(const char *command, const char *words, const char *file, int line) {
  const test_result result = test_shell("%s", command);
  test_check_contains(result.err, words, true, file, line);
  test_check_between(result.status, 2, 2, command, file, line);
}

void test_write(const char *path, const char *text) {
  GError *error = NULL;
  fb_write_file(path, text, strlen(text), &error);
  expect_no(error);
}

const char *test_read(const char *path) {
  GError *error = NULL;
  char *text = NULL;
  g_file_get_contents(path, &text, NULL, &error);
  expect_no(error);
  return test_keep(text, g_free);
}
