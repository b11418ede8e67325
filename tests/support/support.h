// What tests share: assertions, runs of the real studies, and the real programs in a folder of their own.
// Whatever these return lasts until the test's program ends.
#pragma once

#include "kit/cli/main.h"
#include "kit/host/files.h"
#include "kit/query/ask.h"

#include <setjmp.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **unused_state)
#define RUN_TESTS(...)                                                  \
  int main(void) {                                                      \
    const struct CMUnitTest tests[] = {__VA_ARGS__};                    \
    return cmocka_run_group_tests(tests, test_start, test_finish) != 0; \
  }
#define CASE(name) cmocka_unit_test_setup(name, test_enter_folder)

int test_start(void **state);
int test_finish(void **state);
int test_enter_folder(void **state); // each test starts in an empty one

// These fail on NaN.
#define assert_near(value, expected, tolerance) \
  test_check_between(value, (expected) - (tolerance), (expected) + (tolerance), #value, __FILE__, __LINE__)
#define assert_between(value, least, most) test_check_between(value, least, most, #value, __FILE__, __LINE__)
#define assert_contains(text, part) test_check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) test_check_contains(text, part, false, __FILE__, __LINE__)
void test_check_between(double value, double least, double most, const char *what, const char *file, int line);
void test_check_contains(const char *text, const char *part, bool wanted, const char *file, int line);

// The shipped studies and the tests' pendulum.
const fb_project *test_project(void);
fb_store *test_store(void);

// A study with choices as in a claim's brackets: test_measure("grass", "dynamics-off, seed=2", "lag").
fb_spec *test_spec(const char *study, const char *choices);
double test_measure(const char *study, const char *choices, const char *name);
fb_values test_series(const char *study, const char *choices, const char *name);
fb_values test_column(const char *study, const char *choices, const char *table, const char *column);
fb_moment test_moment(const char *study, const char *choices, double seconds);
uint64_t test_hash(const char *study, const char *choices);

typedef struct {
  int status;
  const char *out, *err;
} test_result;

// Runs a shell command in the test's folder, with `fieldbook` and `pendulum` on the path, $ROOT at the
// project's folder, and no display.
test_result test_shell(const char *format, ...) FB_PRINTF(1);
const char *test_ok(const char *format, ...) FB_PRINTF(1); // its output; it must succeed

#define assert_refused(command, words) test_check_refused(command, words, __FILE__, __LINE__)
void test_check_refused(const char *command, const char *words, const char *file, int line);

void test_write(const char *path, const char *text);
const char *test_read(const char *path);
const char *test_format(const char *format, ...) FB_PRINTF(1);
void *test_keep(void *object, GDestroyNotify release);
