#include "kit/store/probe.h"

#include <fnmatch.h>
#include <limits.h>
#include <link.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr off_t MAX_STATUS_CONTENTS_BYTES = 1 << 20;
constexpr off_t MIN_CACHEABLE_BYTES = 16 << 10;
constexpr double TIMESTAMP_RESOLUTION_SECONDS = 2;

static int compare_strings(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

static fb_digest digest_sorted(GPtrArray *strings) {
  fb_digest digest = {0};
  g_ptr_array_sort(strings, compare_strings);
  for (guint i = 0; i < strings->len; i++) fb_digest_add_text(&digest, strings->pdata[i]);
  return digest;
}

// A program may read a link and then open its target, so a status includes where the link leads.
static fb_probe_result probe_file(const char *path, bool is_status) {
  fb_probe_result result = {0};
  struct stat status;
  if (lstat(path, &status) != 0) return result;

  if (S_ISLNK(status.st_mode)) {
    g_autofree char *target = is_status ? g_file_read_link(path, NULL) : NULL;
    fb_digest_add_text(&result.stamp, target);
    if (stat(path, &status) != 0) return result;
  }

  const bool is_regular = S_ISREG(status.st_mode);
  const int64_t fields[] = {status.st_mode & S_IFMT, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                            (int64_t)status.st_ino};
  result.change_time = status.st_ctim.tv_sec * 1000000000 + status.st_ctim.tv_nsec;
  result.needs_contents = is_regular && (!is_status || status.st_size <= MAX_STATUS_CONTENTS_BYTES);
  result.is_cacheable =
      status.st_size >= MIN_CACHEABLE_BYTES && difftime(time(NULL), status.st_ctime) > TIMESTAMP_RESOLUTION_SECONDS;

  const size_t field_count = result.needs_contents ? G_N_ELEMENTS(fields) : is_regular ? 4 : 1;
  fb_digest_add(&result.stamp, fields, field_count * sizeof *fields);
  return result;
}

// Python lists its script's directory, where editors, git and fieldbook itself add files that are no model's input.
static bool is_ignored_name(const char *directory, const char *name) {
  static const char *const anywhere[] = {"__pycache__", ".git", ".*.sw?", "*~", ".#*", "#*#"};
  static const char *const in_project_root[] = {"build", "claims.lock", "*.md", "compile_commands.json"};
  for (size_t i = 0; i < G_N_ELEMENTS(anywhere); i++)
    if (fnmatch(anywhere[i], name, 0) == 0) return true;

  for (size_t i = 0; g_str_equal(directory, ".") && i < G_N_ELEMENTS(in_project_root); i++)
    if (fnmatch(in_project_root[i], name, 0) == 0) return true;
  return false;
}

static fb_digest digest_directory(const char *path) {
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GDir) directory = g_dir_open(path, 0, NULL);
  for (const char *name; directory && (name = g_dir_read_name(directory));)
    if (!is_ignored_name(path, name)) g_ptr_array_add(names, g_strdup(name));
  return digest_sorted(names);
}

bool fb_variable_matches(const char *entry, const char *pattern) {
  const size_t length = strcspn(pattern, "*");
  return strncmp(entry, pattern, length) == 0 && (pattern[length] == '*' || entry[length] == '=');
}

static fb_digest digest_variables(const char *pattern, char *const *environment) {
  g_autoptr(GPtrArray) entries = g_ptr_array_new();
  for (char *const *entry = environment; *entry; entry++)
    if (fb_variable_matches(*entry, pattern)) g_ptr_array_add(entries, *entry);
  return digest_sorted(entries);
}

char *fb_find_program(const char *name, char *const *environment) {
  const char *search_path = g_environ_getenv(GSIZE_TO_POINTER(environment), "PATH");
  g_auto(GStrv) directories = g_strsplit(search_path ? search_path : "", ":", -1);
  for (char **directory = directories; *directory; directory++) {
    g_autofree char *path = g_build_filename(*directory, name, NULL);
    if (g_path_is_absolute(path) && access(path, X_OK) == 0 && !g_file_test(path, G_FILE_TEST_IS_DIR))
      return g_steal_pointer(&path);
  }
  return NULL;
}

static fb_digest digest_program_lookup(const char *name, char *const *environment) {
  g_autofree char *path = fb_find_program(name, environment);
  fb_digest digest = {0};
  fb_digest_add_text(&digest, path);
  return digest;
}

// The cache changes with every package that is installed, so only its paths for this name count.
static fb_digest digest_library_lookup(const char *name) {
  g_autoptr(GMappedFile) cache = g_mapped_file_new("/etc/ld.so.cache", FALSE, NULL);
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  g_autofree char *suffix = g_strconcat("/", name, NULL);
  char *start = cache ? g_mapped_file_get_contents(cache) : NULL;
  const size_t size = start ? g_mapped_file_get_length(cache) : 0;

  for (size_t offset = 0; offset < size;) {
    char *match = memmem(start + offset, size - offset, suffix, strlen(suffix) + 1);
    if (!match) break;
    offset = (size_t)(match - start) + 1;
    while (match > start && g_ascii_isprint(match[-1])) match--;
    g_ptr_array_add(paths, strchr(match, '/'));
  }
  return digest_sorted(paths);
}

static const char *find_linked_library(const char *name) {
  for (const struct link_map *library = _r_debug.r_map; library; library = library->l_next) {
    const char *slash = strrchr(library->l_name, '/');
    if (g_str_equal(slash ? slash + 1 : library->l_name, name)) return library->l_name;
  }
  return "";
}

const char *fb_get_dependency_path(const char *dependency) {
  if (*dependency == FB_LINKED_LIBRARY) return find_linked_library(dependency + 1);
  return *dependency == FB_FILE_CONTENTS || *dependency == FB_FILE_STATUS ? dependency + 1 : NULL;
}

fb_probe_result fb_probe_dependency(const char *dependency, char *const *environment) {
  const char *name = dependency + 1;
  switch (*dependency) {
  case FB_DIRECTORY_NAMES: return (fb_probe_result){.stamp = digest_directory(name)};
  case FB_VARIABLE: return (fb_probe_result){.stamp = digest_variables(name, environment)};
  case FB_PROGRAM_LOOKUP: return (fb_probe_result){.stamp = digest_program_lookup(name, environment)};
  case FB_LIBRARY_LOOKUP: return (fb_probe_result){.stamp = digest_library_lookup(name)};
  case FB_FILE_CONTENTS:
  case FB_FILE_STATUS:
  case FB_LINKED_LIBRARY: return probe_file(fb_get_dependency_path(dependency), *dependency == FB_FILE_STATUS);
  default: return (fb_probe_result){0};
  }
}

char *fb_describe_dependency(const char *dependency) {
  const char *name = dependency + 1;
  switch (*dependency) {
  case FB_DIRECTORY_NAMES: return g_strdup_printf("the list of files in %s/", name);
  case FB_VARIABLE: return g_strdup_printf("the environment variable %s", name);
  case FB_PROGRAM_LOOKUP: return g_strdup_printf("the program that PATH gives for %s", name);
  case FB_LIBRARY_LOOKUP:
  case FB_LINKED_LIBRARY: return g_strdup_printf("the library %s", name);
  default: return g_strdup_printf("the file %s", name);
  }
}
