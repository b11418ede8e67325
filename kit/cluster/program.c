#include "kit/cluster/program.h"

#include "kit/host/files.h"

#include <glib/gstdio.h>
#include <udunits2.h>
#include <unistd.h>

#define UNIT_DIRECTORY "unit-database"
#define ENVIRONMENT_FILE "sender-environment"
#define ENVIRONMENT_VARIABLE "FIELDBOOK_SENDER_ENVIRONMENT"

// These belong with the node's own loader.
static bool is_of_the_system(const char *name) {
  static const char *const prefixes[] = {"ld-",      "libc.so",  "libm.so",      "libmvec.so", "libpthread.so",
                                         "libdl.so", "librt.so", "libresolv.so", "libutil.so", "libnss_"};
  for (size_t i = 0; i < FB_COUNT(prefixes); i++)
    if (g_str_has_prefix(name, prefixes[i])) return true;
  return false;
}

// Only what the program itself needs: a GL driver that was loaded later stays behind.
static GStrv needed_libraries(void) {
  g_autofree char *program = g_strdup_printf("/proc/%d/exe", (int)getpid());
  g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LD_TRACE_LOADED_OBJECTS", "1", TRUE);
  g_autofree char *listing = NULL;
  g_spawn_sync(NULL, (char *[]){program, NULL}, environment, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &listing, NULL,
               NULL, NULL);
  return fb_split(listing, '\n');
}

static bool copy_file(const char *from, const char *folder, const char *name, GPtrArray *written, GError **error) {
  g_autoptr(GMappedFile) file = g_mapped_file_new(from, FALSE, error);
  if (!file) return false;

  char *to = g_build_filename(folder, name, NULL);
  g_ptr_array_add(written, to);
  if (!fb_write_file(to, g_mapped_file_get_contents(file), g_mapped_file_get_length(file), error)) return false;
  g_chmod(to, 0755);
  return true;
}

// The database is a file that imports the others beside it.
static bool copy_unit_database(const char *directory, GPtrArray *written, GError **error) {
  g_autofree char *source = g_path_get_dirname(ut_get_path_xml(NULL, &(ut_status){UT_SUCCESS}));
  g_autofree char *target = g_build_filename(directory, UNIT_DIRECTORY, NULL);
  g_autoptr(GPtrArray) paths = fb_visible_paths(source);

  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *name = g_path_get_basename(paths->pdata[i]);
    if (g_str_has_suffix(name, ".xml") && !copy_file(paths->pdata[i], target, name, written, error)) return false;
  }
  return true;
}

// Variables are inputs of a run, so a node must give it the sender's. They may hold secrets.
static bool save_environment(const char *directory, GPtrArray *written, GError **error) {
  g_auto(GStrv) environment = g_get_environ();
  g_autoptr(GString) entries = g_string_new(NULL);
  for (char **entry = environment; *entry; entry++) g_string_append_len(entries, *entry, (gssize)strlen(*entry) + 1);

  char *path = g_build_filename(directory, ENVIRONMENT_FILE, NULL);
  g_ptr_array_add(written, path);
  return g_file_set_contents_full(path, entries->str, (gssize)entries->len, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static bool is_set_by_scheduler(const char *entry) {
  return g_str_has_prefix(entry, "SLURM_") || g_str_has_prefix(entry, "CUDA_VISIBLE_DEVICES=") ||
         g_str_has_prefix(entry, "ROCR_VISIBLE_DEVICES=");
}

GStrv fb_load_sender_environment(GError **error) {
  g_autofree char *entries = NULL;
  gsize size = 0;
  const char *path = g_getenv(ENVIRONMENT_VARIABLE);
  if (!path) return g_get_environ();
  if (!g_file_get_contents(path, &entries, &size, error)) return NULL;

  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (const char *entry = entries; entry < entries + size; entry += strlen(entry) + 1)
    if (!is_set_by_scheduler(entry)) g_strv_builder_add(builder, entry);

  g_auto(GStrv) own = g_get_environ();
  for (char **entry = own; *entry; entry++)
    if (is_set_by_scheduler(*entry)) g_strv_builder_add(builder, *entry);
  return g_strv_builder_end(builder);
}

char *fb_get_copy_settings(const char *directory) {
  g_autofree char *quoted = fb_shell_word(directory);
  g_autofree char *database = g_path_get_basename(ut_get_path_xml(NULL, &(ut_status){UT_SUCCESS}));
  g_autofree char *quoted_database = fb_shell_word(database);
  return g_strdup_printf("\nexport LD_LIBRARY_PATH=%s/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
                         "\nexport UDUNITS2_XML_PATH=%s/" UNIT_DIRECTORY "/%s"
                         "\nexport " ENVIRONMENT_VARIABLE "=%s/" ENVIRONMENT_FILE,
                         quoted, quoted, quoted_database, quoted);
}

bool fb_copy_program(const char *folder, GPtrArray *written, GError **error) {
  g_autofree char *libraries = g_build_filename(folder, "lib", NULL);
  g_auto(GStrv) lines = needed_libraries();

  // Each line is "libgsl.so.27 => /lib/libgsl.so.27 (0x...)".
  for (char **line = lines; *line; line++) {
    char *arrow = strstr(*line, " => /");
    char *address = strrchr(*line, '(');
    if (!arrow || address <= arrow || is_of_the_system(*line)) continue;

    *arrow = '\0';
    address[-1] = '\0';
    if (!copy_file(arrow + strlen(" => "), libraries, *line, written, error)) return false;
  }
  return copy_file("/proc/self/exe", folder, g_get_prgname(), written, error) &&
         copy_unit_database(folder, written, error) && save_environment(folder, written, error);
}
