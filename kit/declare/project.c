#include "kit/declare/project.h"

#include "kit/declare/schema.h"
#include "kit/declare/sections.h"

#define STUDY_DIRECTORY "studies"

struct fb_loaded_project {
  fb_project project;
  GPtrArray *studies;      // ended by NULL
  GPtrArray *declarations; // owned
};

static bool is_study_file(const char *path) {
  return g_str_has_suffix(path, ".yaml") || g_str_has_suffix(path, ".yml");
}

static void free_formula(void *formula) { fb_formula_free(formula); }

static void free_declaration(void *memory) {
  fb_declaration *declaration = memory;
  g_ptr_array_unref(declaration->formulas);
  fb_yaml_free(declaration->document);
  g_free(declaration);
}

void fb_loaded_project_free(fb_loaded_project *loaded) {
  if (!loaded) return;
  g_ptr_array_unref(loaded->declarations);
  g_ptr_array_unref(loaded->studies);
  g_free(loaded);
}

const fb_project *fb_get_project(const fb_loaded_project *loaded) { return &loaded->project; }

// As the build rules find one: studies/NAME.c or studies/NAME/*.c.
static bool has_c_source(const char *study_name) {
  g_autofree char *directory = g_build_filename(STUDY_DIRECTORY, study_name, nullptr);
  g_autofree char *file = g_strconcat(directory, ".c", nullptr);
  g_autoptr(GPtrArray) paths = fb_visible_paths(directory);
  for (guint i = 0; i < paths->len; i++)
    if (g_str_has_suffix(paths->pdata[i], ".c")) return true;
  return g_file_test(file, G_FILE_TEST_IS_REGULAR);
}

bool fb_is_built_from_here(const fb_project *compiled) {
  for (const fb_study *const *study = compiled->studies; *study; study++)
    if ((*study)->name && has_c_source((*study)->name)) return true;
  return false;
}

static bool check_extension(const fb_declaration *declaration, GError **error) {
  static const char *const keys[] = {"command", "parameters"};
  for (size_t i = 0; i < FB_COUNT(keys); i++) {
    const fb_yaml_node *node = fb_get_section(declaration, keys[i]);
    if (node)
      return fb_yaml_fail(node, error, "this file extends the C study %s, so it takes no \"%s\"",
                          declaration->study.name, keys[i]);
  }
  return true;
}

// Adds the declaration's study to the project, in place of the compiled one that it extends.
static bool register_study(fb_loaded_project *loaded, fb_declaration *declaration, GError **error) {
  const char *path = declaration->document->file.name;
  g_autofree char *file = g_path_get_basename(path);
  char *name = fb_yaml_retain(declaration->document, g_strndup(file, (gsize)(strrchr(file, '.') - file)));
  if (!fb_is_claim_name(name))
    return fb_error(error, "%s: a formula could not name the study '%s'; use ASCII letters, digits and underscores",
                    path, name);

  for (guint i = 0; i < loaded->studies->len; i++) {
    const fb_study *other = loaded->studies->pdata[i];
    if (!other->name || !fb_same_name(name, other->name)) continue;
    if (other->definition) return fb_error(error, "%s: %s declares the same study", path, other->definition->name);

    declaration->study = *other;
    declaration->study.base = other;
    loaded->studies->pdata[i] = &declaration->study;
    return check_extension(declaration, error);
  }

  if (has_c_source(name))
    return fb_error(
        error, "%s extends a C study that this program was not built from; run make, and then build/PROGRAM", path);

  declaration->study = (fb_study){.name = name, .summary = ""};
  g_ptr_array_add(loaded->studies, &declaration->study);
  return true;
}

static bool declare_study(fb_loaded_project *loaded, const char *path, GError **error) {
  g_autofree char *text = fb_read_text(path, error);
  fb_yaml_document *document = text ? fb_yaml_parse(path, text, error) : nullptr;
  if (!document) return false;

  fb_declaration *declaration = g_new0(fb_declaration, 1);
  declaration->document = document;
  declaration->formulas = g_ptr_array_new_with_free_func(free_formula);
  g_ptr_array_add(loaded->declarations, declaration);
  if (!fb_validate_study_file(document, error) || !register_study(loaded, declaration, error)) return false;

  fb_study *study = &declaration->study;
  study->definition = &document->file;
  study->summary = fb_yaml_get_text(document->root, "summary", study->summary);
  return fb_declare_parameters(declaration, error) && fb_declare_command(declaration, error) &&
         fb_declare_controls(declaration, error) && fb_declare_tables(declaration, error) &&
         fb_declare_measures(declaration, error) && fb_declare_figures(declaration, error) &&
         fb_declare_results(declaration, error);
}

static GPtrArray *find_study_files(const char *directory) {
  GPtrArray *paths = fb_visible_paths(directory);
  for (guint i = paths->len; i-- > 0;)
    if (!is_study_file(paths->pdata[i])) g_ptr_array_remove_index(paths, i);
  return paths;
}

bool fb_has_study_files(void) {
  g_autoptr(GPtrArray) paths = find_study_files(STUDY_DIRECTORY);
  return paths->len;
}

// In a project's subdirectory, only the program's compiled studies are served.
static void report_enclosing_project(void) {
  if (g_file_test(STUDY_DIRECTORY, G_FILE_TEST_IS_DIR)) return;

  g_autofree char *directory = g_get_current_dir();
  for (char *slash; (slash = strrchr(directory, '/')) && slash != directory;) {
    *slash = '\0';
    g_autofree char *studies = g_build_filename(directory, STUDY_DIRECTORY, nullptr);
    g_autoptr(GPtrArray) paths = find_study_files(studies);
    if (!paths->len) continue;

    fprintf(stderr, "%s: note: the project's studies are not loaded here; run this command in %s\n", g_get_prgname(),
            directory);
    return;
  }
}

fb_loaded_project *fb_load_project(const fb_project *compiled, GError **error) {
  g_autoptr(fb_loaded_project) loaded = g_new(fb_loaded_project, 1);
  *loaded = (fb_loaded_project){.project = *compiled,
                                .studies = g_ptr_array_new(),
                                .declarations = g_ptr_array_new_with_free_func(free_declaration)};
  g_autoptr(GPtrArray) paths = find_study_files(STUDY_DIRECTORY);
  if (!paths->len) {
    report_enclosing_project();
    return g_steal_pointer(&loaded);
  }

  static const char *const no_symbols[] = {nullptr};
  if (fb_is_built_from_here(compiled))
    for (const fb_study *const *study = compiled->studies; *study; study++)
      g_ptr_array_add(loaded->studies, (void *)(uintptr_t)*study);
  else loaded->project.symbols = no_symbols;

  for (guint i = 0; i < paths->len; i++)
    if (!declare_study(loaded, paths->pdata[i], error)) return nullptr;
  g_ptr_array_add(loaded->studies, nullptr);
  loaded->project.studies = (const fb_study *const *)loaded->studies->pdata;
  return g_steal_pointer(&loaded);
}
