#include "kit/claims/latex/reader.h"

#include "kit/host/files.h"

#include <glob.h>

static void free_file(void *memory) {
  fb_tex_file *file = memory;
  fb_notebook_free(file->notebook);
  g_array_unref(file->regions);
  g_free(file);
}

static void clear_graphic(void *graphic) { g_free(((fb_tex_graphic *)graphic)->path); }

static fb_manuscript *create_manuscript(const char *path) {
  fb_manuscript *manuscript = g_new(fb_manuscript, 1);
  *manuscript = (fb_manuscript){.path = g_strdup(path),
                                .directory = g_path_get_dirname(path),
                                .files = g_ptr_array_new_with_free_func(free_file),
                                .graphics = g_array_new(FALSE, FALSE, sizeof(fb_tex_graphic)),
                                .packages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                                .syntax = fb_tex_syntax_new()};
  g_array_set_clear_func(manuscript->graphics, clear_graphic);
  return manuscript;
}

void fb_manuscript_free(fb_manuscript *manuscript) {
  if (!manuscript) return;

  fb_tex_syntax_clear(&manuscript->syntax);
  g_hash_table_unref(manuscript->packages);
  g_array_unref(manuscript->graphics);
  g_ptr_array_unref(manuscript->files);
  g_free(manuscript->directory);
  g_free(manuscript->path);
  g_free(manuscript);
}

static fb_notebook *get_notebook(const fb_manuscript *manuscript, size_t index) {
  return ((fb_tex_file *)manuscript->files->pdata[index])->notebook;
}

static fb_manuscript *parse(const char *path, const char *text, bool requires_package) {
  g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(fb_tex_frame));
  g_autoptr(GHashTable) macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, fb_tex_macro_free);
  g_autoptr(GHashTable) visited_files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) switches = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) unresolved_assignments = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  g_autoptr(GHashTable) unresolved_counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GByteArray) conditionals = g_byte_array_new();
  g_autoptr(GPtrArray) graphics_directories = g_ptr_array_new_with_free_func(g_free);
  fb_tex_reader reader = {.manuscript = create_manuscript(path),
                          .frames = frames,
                          .macros = macros,
                          .switches = switches,
                          .unresolved_assignments = unresolved_assignments,
                          .unresolved_counts = unresolved_counts,
                          .conditionals = conditionals,
                          .graphics_directories = graphics_directories,
                          .visited_files = visited_files,
                          .requires_package = requires_package};

  // The first frame is never closed. The second is the document's, so that closing it reports what is still open.
  const fb_tex_frame root = {.kind = FB_TEX_ARGUMENT};
  g_array_append_val(frames, root);
  g_array_append_val(frames, root);
  fb_tex_read_file(&reader, path, text, NULL);

  fb_manuscript *manuscript = reader.manuscript;
  if (manuscript->has_document_class && !reader.has_begun && !reader.is_stopped)
    fb_tex_report_in(get_notebook(manuscript, 0), 0, g_strdup("there is no \\begin{document}, so no text was checked"));

  for (guint i = 0; i < manuscript->files->len; i++) {
    get_notebook(manuscript, i)->study = g_strdup(reader.study);
    get_notebook(manuscript, i)->decimal_comma = reader.has_decimal_comma;
  }
  g_free(reader.study);
  g_strfreev(reader.included_names);
  return manuscript;
}

fb_manuscript *fb_manuscript_parse(const char *path, const char *text) { return parse(path, text, false); }

fb_manuscript *fb_manuscript_read(const char *path, GError **error) {
  g_autofree char *text = fb_read_text(path, error);
  return text ? fb_manuscript_parse(path, text) : NULL;
}

static bool is_same_file(const char *first, const char *second) {
  g_autofree char *first_path = g_canonicalize_filename(first, NULL);
  g_autofree char *second_path = g_canonicalize_filename(second, NULL);
  return g_str_equal(first_path, second_path);
}

// `only` is the path of the one file to move, or NULL. Returns whether the manuscript has such a file.
static bool move_notebooks(fb_manuscript *manuscript, GPtrArray *notebooks, const char *only) {
  const guint previous_count = notebooks->len;
  bool has_file = false;
  for (guint i = 0; i < manuscript->files->len; i++) {
    fb_tex_file *file = manuscript->files->pdata[i];
    const char *path = file->notebook->path;
    const bool is_only_macros = file->is_package && !file->notebook->flaws->len && !file->notebook->claims->len;
    if (is_only_macros || (only && !is_same_file(only, path))) continue;

    has_file = true;
    guint index = 0;
    while (index < previous_count && !is_same_file(((fb_notebook *)notebooks->pdata[index])->path, path)) index++;
    if (index == previous_count) g_ptr_array_add(notebooks, g_steal_pointer(&file->notebook));
  }
  return has_file;
}

void fb_manuscript_move_notebooks(fb_manuscript *manuscript, GPtrArray *notebooks) {
  move_notebooks(manuscript, notebooks, NULL);
}

bool fb_is_latex_name(const char *path) {
  const char *dot = strrchr(path, '.');
  return dot && (g_ascii_strcasecmp(dot, ".tex") == 0 || g_ascii_strcasecmp(dot, ".ltx") == 0);
}

// Finding the project's manuscripts.

FB_PATTERN(document_class, G_REGEX_RAW | G_REGEX_MULTILINE, "^[^%\\n]*?\\\\documentclass")

static void free_manuscript(void *manuscript) { fb_manuscript_free(manuscript); }

static void add_if_manuscript(GPtrArray *manuscripts, const char *path) {
  if (g_str_has_prefix(path, "build/")) return;

  // A manuscript that is not UTF-8 is found too, so that reading it reports its encoding.
  g_autofree char *bytes = NULL;
  gsize size;
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &bytes, &size, NULL)) return;
  if (!fb_find_match(document_class(), bytes, 0, strlen(bytes), NULL)) return;

  g_autofree char *text = g_utf8_make_valid(bytes, (gssize)size);
  g_autoptr(fb_manuscript) manuscript = parse(path, text, true);
  if (g_hash_table_contains(manuscript->packages, "fieldbook"))
    g_ptr_array_add(manuscripts, g_steal_pointer(&manuscript));
}

GPtrArray *fb_find_manuscripts(const char *directory) {
  static const char *const patterns[] = {"[!_]*.tex", "[!_]*/[!_]*.tex", "[!_]*/[!_]*/[!_]*.tex"};
  g_autoptr(GString) prefix = g_string_new(NULL);
  for (const char *at = directory; *at && !g_str_equal(directory, "."); at++)
    g_string_append_printf(prefix, strchr("*?[\\", *at) ? "\\%c" : "%c", *at);

  GPtrArray *manuscripts = g_ptr_array_new_with_free_func(free_manuscript);
  for (size_t i = 0; i < FB_COUNT(patterns); i++) {
    g_autofree char *pattern = g_build_filename(prefix->str, patterns[i], NULL);
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0) continue;

    for (size_t j = 0; j < found.gl_pathc; j++) add_if_manuscript(manuscripts, found.gl_pathv[j]);
    globfree(&found);
  }
  return manuscripts;
}

bool fb_add_latex_notebooks(GPtrArray *notebooks, const char *path, GError **error) {
  g_autoptr(fb_manuscript) manuscript = fb_manuscript_read(path, error);
  if (!manuscript) return false;

  const bool may_be_included =
      !g_hash_table_contains(manuscript->packages, "fieldbook") || !manuscript->has_document_class;
  g_autoptr(GPtrArray) candidates = may_be_included ? fb_find_manuscripts(".") : g_ptr_array_new();
  for (guint i = 0; i < candidates->len; i++)
    if (move_notebooks(candidates->pdata[i], notebooks, path)) return true;

  fb_manuscript_move_notebooks(manuscript, notebooks);
  return true;
}
