// fieldbook new: a small working project, from the files in template/ or template-python/.
#include "kit/cli/command.h"
#include "kit/declare/schema.h"

#include <errno.h>
#include <glib/gstdio.h>

#define C_TEMPLATE "kit/cli/template/"
#define PYTHON_TEMPLATE "kit/cli/template-python/"
enum { LONGEST_NAME = 40 };

// The program is build/PROGRAM, so it cannot have the name of anything else there. The caller frees the result.
static char *choose_program_name(const char *name) {
  static const char *const in_build[] = {"obj",        "generated", "flags",   "contents", "tried", "web",
                                         "wasm",       "store",     "figures", "article",  "paper", "upload",
                                         "manuscript", "audit",     "runs",    NULL};
  return g_strconcat(name, FB_FIND(in_build, "", name, NULL) ? "-study" : "", NULL);
}

static bool check_name(const char *name, GError **error) {
  if (fb_same_name(name, "fb"))
    return fb_error(error, "the prefix '%s' belongs to fieldbook; choose another name", name);
  if (fb_is_claim_name(name) && *name != '_' && strlen(name) <= LONGEST_NAME) return true;
  return fb_error(error,
                  "a claim could not use the name '%s': it takes up to %d ASCII letters, digits and underscores, "
                  "starts with a letter, and is no word of the claim language",
                  name, LONGEST_NAME);
}

// `relative` starts from the program's folder, and spaces are escaped for make.
static void fill_in_path(GString *text, const char *mark, const char *relative) {
  g_autofree char *path = fb_beside_program(relative);
  g_autoptr(GString) escaped = g_string_new(path);
  g_string_replace(escaped, " ", "\\ ", 0);
  g_string_replace(text, mark, escaped->str, 0);
}

// The build folder may be more than one level down, as with BUILD=build/clang. The caller frees the result.
static char *way_up_to_tree(void) {
  enum { DEEPEST = 8 };
  g_autoptr(GString) way = g_string_new("..");
  for (int depth = 0; depth < DEEPEST; depth++) {
    g_autofree char *relative = g_build_filename(way->str, "kit", "rules.mk", NULL);
    g_autofree char *rules = fb_beside_program(relative);
    if (g_file_test(rules, G_FILE_TEST_EXISTS)) return g_strdup(way->str);
    g_string_append(way, "/..");
  }
  return g_strdup("..");
}

// Where the kit is: installed beside this program, or else in the tree that it was built in.
static void fill_in_kit(GString *text) {
  g_autofree char *installed = fb_beside_program("../include/fieldbook");
  const bool is_installed = g_file_test(installed, G_FILE_TEST_IS_DIR);
  g_autofree char *include = is_installed ? g_strdup("../include/fieldbook") : way_up_to_tree();
  fill_in_path(text, "@INCLUDE@", include);
  fill_in_path(text, "@LIBRARY@", is_installed ? "../lib/libfieldbook.a" : "libfieldbook.a");
}

static char *create_output_path(const char *template_path, const char *directory, const char *name) {
  g_autoptr(GString) file = g_string_new(template_path);
  g_string_replace(file, "gitignore", ".gitignore", 1);
  g_string_replace(file, "NAME", name, 1);
  return g_build_filename(directory, file->str, NULL);
}

static bool write_project(const char *directory, const char *name, bool is_python, GPtrArray *written, GError **error) {
  const char *prefix = is_python ? PYTHON_TEMPLATE : C_TEMPLATE;
  g_autofree char *program = choose_program_name(name);
  FB_EACH(asset, fb_kit_assets) {
    if (!g_str_has_prefix(asset->name, prefix)) continue;

    g_autoptr(GString) text = g_string_new((const char *)asset->bytes);
    g_string_replace(text, ":= NAME", ":= @BINARY@", 0);
    g_string_replace(text, "build/NAME", "build/@BINARY@", 0);
    g_string_replace(text, "NAME", name, 0);
    g_string_replace(text, "@BINARY@", program, 0);
    fill_in_kit(text);

    char *path = create_output_path(asset->name + strlen(prefix), directory, name);
    g_ptr_array_add(written, path);
    if (!fb_write_file(path, text->str, text->len, error)) return false;
  }
  if (!is_python) return true;

  char *schema_path = g_build_filename(directory, "studies", "schema.json", NULL);
  g_ptr_array_add(written, schema_path);
  return fb_write_file(schema_path, fb_get_study_schema(), strlen(fb_get_study_schema()), error);
}

static void take_back(const GPtrArray *written, const char *folder) {
  for (guint i = 0; i < written->len; i++) {
    g_autofree char *parent = g_path_get_dirname(written->pdata[i]);
    g_remove(written->pdata[i]);
    g_rmdir(parent);
  }
  g_rmdir(folder);
}

static int make_project(fb_cli *cli) {
  gboolean is_python = false;
  const GOptionEntry options[] = {FB_FLAG("python", &is_python, "Start with a Python script and a YAML file, and no C"),
                                  {0}};
  if (!fb_cli_parse(cli, options)) return FB_EXIT_ERROR;

  const char *folder = cli->arguments[0];
  g_autofree char *name = g_path_get_basename(folder);
  if (!check_name(name, &cli->error)) return FB_EXIT_ERROR;

  if (g_mkdir(folder, 0777) != 0) {
    if (errno == EEXIST) return fb_cli_fail(cli, "%s already exists, and is left as it is", folder);
    return fb_cli_fail(cli, "cannot make %s: %s", folder, g_strerror(errno));
  }

  g_autoptr(GPtrArray) written = g_ptr_array_new_with_free_func(g_free);
  if (!write_project(folder, name, is_python, written, &cli->error)) {
    take_back(written, folder);
    return FB_EXIT_ERROR;
  }

  g_autofree char *quoted = fb_shell_word(folder);
  printf("Made %s. Next:\n\n  cd %s\n%s", folder, quoted,
         is_python ? "  fieldbook figures --verify\n  fieldbook watch --serve\n" : "  make figures\n  make view\n");
  return FB_EXIT_OK;
}

const fb_command fb_new_command = {
    .name = "new",
    .usage = "NAME",
    .summary = "Start a study of your own, in a new folder",
    .run = make_project,
    .least_arguments = 1,
    .most_arguments = 1,
};
