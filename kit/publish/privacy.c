#include "kit/publish/privacy.h"

#include "kit/publish/tools.h"

#include <errno.h>
#include <stdlib.h>
#include <yaml.h>

// The nearest directory above an absolute path that has an entry `name`, or NULL. The caller frees it.
static char *find_ancestor_with(const char *path, const char *name) {
  g_autofree char *directory = g_strdup(path);
  for (char *slash; (slash = strrchr(directory, '/')) && slash > directory;) {
    *slash = '\0';
    g_autofree char *entry = g_build_filename(directory, name, NULL);
    if (g_file_test(entry, G_FILE_TEST_EXISTS)) return g_steal_pointer(&directory);
  }
  return NULL;
}

// `paths` is a list of absolute paths, each followed by a zero byte, and so is the result.
static GBytes *run_check_ignore(const char *git_directory, const char *work_tree, GBytes *paths, GError **error) {
  const char *const arguments[] = {"git",         "-c",      "core.fsmonitor=false", "--git-dir", git_directory,
                                   "--work-tree", work_tree, "check-ignore",         "--stdin",   "-z",
                                   NULL};
  const fb_tool git = {
      .arguments = arguments, .goal = "article", .folder = work_tree, .input = paths, .allowed_status = 1};
  return fb_tool_run(git, error);
}

// A repository that ignores the whole project, such as one of dotfiles in the home directory, is not the project's.
static bool is_project_repository(const char *root, const char *git_directory, const char *project) {
  if (!g_file_test(git_directory, G_FILE_TEST_EXISTS)) return false;
  if (!g_str_has_prefix(project, root) || project[strlen(root)] != '/') return true;

  g_autoptr(GBytes) input = g_bytes_new(project, strlen(project) + 1);
  g_autoptr(GBytes) ignored = run_check_ignore(git_directory, root, input, NULL);
  return !ignored || !g_bytes_get_size(ignored);
}

static GBytes *list_ignored(const char *root, const char *project, GBytes *paths, GError **error) {
  g_autofree char *git_directory = g_build_filename(root, ".git", NULL);
  if (is_project_repository(root, git_directory, project)) return run_check_ignore(git_directory, root, paths, error);

  g_auto(fb_scratch) empty_repository = fb_scratch_new(error);
  const char *const arguments[] = {"git", "init", "--quiet", "--bare", "--template=", empty_repository, NULL};
  g_autoptr(GBytes) output =
      empty_repository ? fb_tool_run((fb_tool){.arguments = arguments, .goal = "article"}, error) : NULL;
  return output ? run_check_ignore(empty_repository, project, paths, error) : NULL;
}

// The directory whose ignore rules apply to a resolved path, or NULL if there are none. The caller frees it.
static char *find_work_tree(const char *path, const char *project) {
  char *repository = find_ancestor_with(path, ".git");
  if (repository) return repository;

  g_autofree char *nearest_rules = find_ancestor_with(path, ".gitignore");
  const bool is_in_project = g_str_has_prefix(path, project) && path[strlen(project)] == '/';
  return nearest_rules && is_in_project ? g_strdup(project) : NULL;
}

// Resolves the directories only: Git matches a symbolic link by its own name, and refuses a path through one.
static char *resolve_parent(const char *path) {
  g_autofree char *parent = g_path_get_dirname(path);
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *resolved = realpath(parent, NULL);
  return g_build_filename(resolved ? resolved : parent, name, NULL);
}

static bool add_ignored(GHashTable *ignored, const char *root, const char *project, const GByteArray *paths,
                        GError **error) {
  g_autoptr(GBytes) input = g_bytes_new(paths->data, paths->len);
  g_autoptr(GBytes) output = list_ignored(root, project, input, error);
  if (!output) return false;

  size_t size;
  const char *names = g_bytes_get_data(output, &size);
  for (size_t offset = 0; offset < size; offset += strlen(names + offset) + 1)
    g_hash_table_add(ignored, g_strdup(names + offset));
  return true;
}

GHashTable *fb_find_ignored_paths(const GPtrArray *paths, GError **error) {
  g_autofree char *project = realpath(".", NULL);
  if (!project) {
    fb_set_error(error, "cannot resolve the working directory: %s", g_strerror(errno));
    return NULL;
  }

  g_autoptr(GHashTable) by_root =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_byte_array_unref);
  g_autoptr(GPtrArray) resolved_paths = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < paths->len; i++) {
    char *resolved = resolve_parent(paths->pdata[i]);
    g_ptr_array_add(resolved_paths, resolved);
    g_autofree char *root = find_work_tree(resolved, project);
    if (!root) continue;
    if (!g_hash_table_contains(by_root, root)) g_hash_table_insert(by_root, g_strdup(root), g_byte_array_new());
    g_byte_array_append(g_hash_table_lookup(by_root, root), (const guint8 *)resolved, (guint)strlen(resolved) + 1);
  }

  g_autoptr(GHashTable) ignored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GHashTableIter roots;
  void *root;
  void *group;
  g_hash_table_iter_init(&roots, by_root);
  while (g_hash_table_iter_next(&roots, &root, &group))
    if (!add_ignored(ignored, root, project, group, error)) return NULL;

  GHashTable *result = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < paths->len; i++)
    if (g_hash_table_contains(ignored, resolved_paths->pdata[i])) g_hash_table_add(result, g_strdup(paths->pdata[i]));
  return result;
}

// The keys of Quarto, Hugo, Jekyll and Obsidian. Only the listed value publishes, so `draft: maybe` does not.
static const char *check_setting(const yaml_node_t *key, const yaml_node_t *value) {
  static const struct {
    const char *key, *public_values, *reason;
  } settings[] = {
      {"draft", "^(false|no|off|0)$", "its front matter sets draft"},
      {"private", "^(false|no|off|0)$", "its front matter sets private"},
      {"publish", "^(true|yes|on|1)$", "its front matter unsets publish"},
      {"published", "^(true|yes|on|\\d.*|.*\\d{4}.*)$(?<!^0)", "its front matter unsets published"}, // or is a date
  };
  if (key->type != YAML_SCALAR_NODE) return NULL;

  const char *text = value->type == YAML_SCALAR_NODE ? (const char *)value->data.scalar.value : "";
  for (size_t i = 0; i < FB_COUNT(settings); i++)
    if (g_ascii_strcasecmp((const char *)key->data.scalar.value, settings[i].key) == 0 &&
        !g_regex_match_simple(settings[i].public_values, text, G_REGEX_CASELESS, 0))
      return settings[i].reason;
  return NULL;
}

// Front matter that does not parse stops the build later, in pandoc/source.lua.
static const char *check_front_matter(const char *text) {
  const char *start = fb_after_bom(text);
  start += strspn(start, " \t\r\n");
  if (!g_str_has_prefix(start, "---")) return NULL;

  g_auto(GStrv) parts = g_regex_split_simple("(?<=[\\r\\n])(?:---|\\.\\.\\.)\\s", start, G_REGEX_RAW, 0);
  yaml_parser_t parser;
  yaml_document_t document;
  yaml_parser_initialize(&parser);
  yaml_parser_set_input_string(&parser, (const unsigned char *)parts[0], strlen(parts[0]));
  const bool is_loaded = yaml_parser_load(&parser, &document);
  yaml_parser_delete(&parser);
  if (!is_loaded) return NULL;

  const char *reason = NULL;
  const yaml_node_t *root = yaml_document_get_root_node(&document);
  if (root && root->type == YAML_MAPPING_NODE)
    for (auto pair = root->data.mapping.pairs.start; !reason && pair < root->data.mapping.pairs.top; pair++)
      reason =
          check_setting(yaml_document_get_node(&document, pair->key), yaml_document_get_node(&document, pair->value));
  yaml_document_delete(&document);
  return reason;
}

const char *fb_get_privacy_reason(const char *relative_path, const char *text, bool is_ignored) {
  if (*relative_path == '_' || strstr(relative_path, "/_")) return "its name or its directory's starts with _";
  return is_ignored ? "Git ignores it" : check_front_matter(text);
}
