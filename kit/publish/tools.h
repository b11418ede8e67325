// What publishing needs of files and of other programs. The caller owns whatever these return.
#pragma once

#include "kit/host/files.h"
#include "kit/query/store.h"

GBytes *fb_file_bytes(const char *path, GError **error);
bool fb_write_bytes(const char *path, GBytes *bytes, GError **error);

// Whether a path stays inside the folder that it starts from, and names nothing hidden.
bool fb_is_inner_path(const char *path);

void fb_remove_tree(const char *path); // follows no link

// A new temporary folder, which g_auto removes with all that it holds.
typedef char *fb_scratch;
fb_scratch fb_scratch_new(GError **error);
void fb_scratch_free(fb_scratch folder);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(fb_scratch, fb_scratch_free, NULL)

typedef struct {
  const char *const *arguments; // starting with the program
  const char *goal;             // the one that installs it, after `make setup`
  const char *folder;           // to run in; this process's own
  GBytes *input;                // nothing
  int allowed_status;           // an exit status besides zero that is no failure
} fb_tool;

// Whether the working directory is a project of YAML studies, which has no Makefile.
bool fb_is_yaml_project(void);

// What precedes the program's name in a reader's commands: "build/" in a project that make builds, and otherwise "".
const char *fb_get_program_prefix(void);

// How to install what `make setup GOAL` would, as a clause. The caller frees it.
char *fb_format_install_hint(const char *goal, const char *packages);

bool fb_has_program(const char *program);
bool fb_require_program(const char *program, const char *goal, GError **error);

// What the program prints. It must succeed. Its clock stands still, so that the same input gives the same file.
GBytes *fb_tool_run(fb_tool tool, GError **error);

// A number that changes when a program is replaced, for the keys of what it makes.
uint64_t fb_program_stamp(const char *program);

json_t *fb_json_of_bytes(GBytes *bytes);
GBytes *fb_bytes_of_json(json_t *json);
