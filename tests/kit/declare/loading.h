// Loads a study that a test has written as YAML.
#pragma once

#include "kit/declare/project.h"
#include "tests/support/support.h"

static inline void release_loaded_project(void *loaded) { fb_loaded_project_free(loaded); }

// NULL if it does not load, and then `message` is set.
static inline const fb_project *try_to_load(const char *yaml, const char **message) {
  test_write("studies/trial.yaml", yaml);
  g_autoptr(GError) error = nullptr;
  fb_loaded_project *loaded = fb_load_project(test_project(), &error);
  *message = error ? test_format("%s", error->message) : "";
  return loaded ? fb_get_project(test_keep(loaded, release_loaded_project)) : nullptr;
}

static inline const fb_project *load_project(const char *yaml) {
  const char *message;
  const fb_project *project = try_to_load(yaml, &message);
  assert_string_equal(message, "");
  return project;
}

static inline const char *get_load_error(const char *yaml) {
  const char *message;
  assert_null(try_to_load(yaml, &message));
  return message;
}
