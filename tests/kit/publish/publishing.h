// What the tests of the site and the paper share.
#pragma once

#include "tests/support/support.h"

#define ARTICLE "pendulum article --no-films"

static inline void write_notebook(const char *text) { test_write("notebooks-md/pendulum.md", text); }

// A notebook with one of everything, and the figures that it shows.
static inline void write_sample(void) {
  test_ok("mkdir -p notebooks-md && cp \"$ROOT\"/tests/kit/publish/samples/* notebooks-md && pendulum figures");
}

static inline const char *page_of(const char *text) {
  write_notebook(text);
  test_ok(ARTICLE);
  return test_read("build/article/pendulum.html");
}

// A folder with studies is a project, and only a project has a store.
static inline void keep_a_store(void) { test_ok("mkdir studies"); }

static inline bool exists(const char *path) { return g_file_test(path, G_FILE_TEST_EXISTS); }

// The command must fail on a notebook, and name the line and the cause.
static inline void assert_stops(const char *command, const char *text, int line, const char *words) {
  write_notebook(text);
  const test_result result = test_shell("%s", command);
  assert_contains(result.err, words);
  assert_contains(result.err, test_format("notebooks-md/pendulum.md:%d:", line));
  assert_int_equal(result.status, 1);
  assert_false(exists("build/article") || exists("build/paper"));
}
