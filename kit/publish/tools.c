#include "kit/publish/tools.h"

#include "kit/host/process.h"

#include <ftw.h>
#include <glib/gstdio.h>

GBytes *fb_file_bytes(const char *path, GError **error) {
  char *bytes;
  gsize size;
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
    fb_set_error(error, "%s is missing, or is not a file", path);
    return NULL;
  }
  return g_file_get_contents(path, &bytes, &size, error) ? g_bytes_new_take(bytes, size) : NULL;
}

bool fb_write_bytes(const char *path, GBytes *bytes, GError **error) {
  const size_t size = g_bytes_get_size(bytes);
  return fb_write_file(path, size ? g_bytes_get_data(bytes, NULL) : "", size, error);
}

bool fb_is_inner_path(const char *path) {
  return *path && *path != '/' && *path != '.' && !strstr(path, "/.") && !strpbrk(path, "\r\n");
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status;
  (void)kind;
  (void)place;
  return g_remove(path);
}

void fb_remove_tree(const char *path) {
  enum { OPEN_FOLDERS = 8 };
  nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

fb_scratch fb_scratch_new(GError **error) { return g_dir_make_tmp("fieldbook-XXXXXX", error); }

void fb_scratch_free(fb_scratch folder) {
  fb_remove_tree(folder);
  g_free(folder);
}

bool fb_is_yaml_project(void) {
  if (g_file_test("Makefile", G_FILE_TEST_EXISTS)) return false;
  g_autoptr(GPtrArray) paths = fb_visible_paths("studies");
  for (guint i = 0; i < paths->len; i++)
    if (g_str_has_suffix(paths->pdata[i], ".yaml") || g_str_has_suffix(paths->pdata[i], ".yml")) return true;
  return false;
}

const char *fb_get_program_prefix(void) { return g_file_test("Makefile", G_FILE_TEST_EXISTS) ? "build/" : ""; }

char *fb_format_install_hint(const char *goal, const char *packages) {
  return fb_is_yaml_project() ? g_strdup_printf("install %s with your package manager", packages)
                              : g_strdup_printf("'make setup %s' installs %s", goal, packages);
}

bool fb_has_program(const char *program) { return fb_program_stamp(program) != 0; }

bool fb_require_program(const char *program, const char *goal, GError **error) {
  if (fb_has_program(program)) return true;
  g_autofree char *hint = fb_format_install_hint(goal, "it");
  return fb_error(error, "%s is not installed; %s", program, hint);
}

uint64_t fb_program_stamp(const char *program) {
  g_autofree char *path = g_find_program_in_path(program);
  return path ? fb_file_stamp(path) : 0;
}

GBytes *fb_tool_run(fb_tool tool, GError **error) {
  const char *program = tool.arguments[0];
  if (!fb_require_program(program, tool.goal, error)) return NULL;

  // The last three keep TeX to the files of its own folder, and its messages on one line.
  g_autoptr(GStrvBuilder) line = g_strv_builder_new();
  g_strv_builder_add_many(line, "env", "-C", tool.folder ? tool.folder : ".", "SOURCE_DATE_EPOCH=946684800",
                          "openin_any=p", "openout_any=p", "max_print_line=10000", NULL);
  for (const char *const *argument = tool.arguments; *argument; argument++) g_strv_builder_add(line, *argument);
  g_auto(GStrv) arguments = g_strv_builder_end(line);

  const GSubprocessFlags pipes =
      G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE;
  g_autoptr(GSubprocess) process = fb_process_start((const char *const *)arguments, "coreutils", pipes, error);
  if (!process) return NULL;

  g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
  g_autoptr(GBytes) printed = NULL;
  g_autoptr(GBytes) said = NULL;
  fb_process_converse(process, tool.input ? tool.input : nothing, &printed, &said);
  const int status = g_subprocess_get_if_exited(process) ? g_subprocess_get_exit_status(process) : -1;
  if (status == 0 || status == tool.allowed_status) return g_steal_pointer(&printed);

  g_autofree char *complaint = fb_process_complaint(process, said);
  fb_set_error(error, "%s ended with %s", program, complaint);
  return NULL;
}

json_t *fb_json_of_bytes(GBytes *bytes) {
  return json_loadb(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), JSON_ALLOW_NUL, NULL);
}

GBytes *fb_bytes_of_json(json_t *json) {
  char *text = json_dumps(json, JSON_COMPACT | JSON_SORT_KEYS);
  return g_bytes_new_with_free_func(text, strlen(text), free, text);
}
