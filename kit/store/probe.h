// The present state of something outside the program that a result can depend on.
#pragma once

#include "kit/host/digest.h"

// A dependency is a string: one of these characters, and then a path or a name.
typedef enum {
  FB_FILE_CONTENTS = 'f',
  FB_FILE_STATUS = 's',     // whether it exists and as what; the contents too, unless it is large
  FB_DIRECTORY_NAMES = 'd', // what a directory lists
  FB_VARIABLE = 'v',        // an environment variable; a name that ends in * stands for all with that prefix
  FB_PROGRAM_LOOKUP = 'p',  // which file PATH gives for a name
  FB_LIBRARY_LOOKUP = 'l',  // which files the loader's cache gives for a name
  FB_LINKED_LIBRARY = 'k',  // the contents of the shared library of that name in this process
} fb_dependency_kind;

// Cheap to take, and different once the dependency has changed.
typedef struct {
  fb_digest stamp;
  int64_t change_time; // in nanoseconds. It alone shows an edit that restores the modification time; a new hard link
                       // moves it too
  bool needs_contents; // the stamp is a file's inode, size and times, which may change while its contents do not
  bool is_cacheable;   // the file is large, and too old for another change to leave its times as they are
} fb_probe_result;

fb_probe_result fb_probe_dependency(const char *dependency, char *const *environment);

// The file that a dependency names, or NULL if it is of another kind. It lasts as long as `dependency`.
const char *fb_get_dependency_path(const char *dependency);

// The caller frees these.
char *fb_describe_dependency(const char *dependency);              // "the file data/rate.txt"
char *fb_find_program(const char *name, char *const *environment); // NULL if PATH has none

// Whether an entry NAME=VALUE has this name, or this prefix if `pattern` ends in *.
bool fb_variable_matches(const char *entry, const char *pattern);
