// The section "tables".
#include "kit/declare/sections.h"
#include "kit/tables/table.h"

static bool check_columns(const fb_yaml_node *node, const char *columns, GError **error) {
  g_autoptr(fb_table) table = fb_table_new(columns);
  if (!table->width) return fb_yaml_fail(node, error, "\"columns\" is empty");

  for (char **name = table->names; *name; name++) {
    if (!**name) return fb_yaml_fail(node, error, "column %td has no name", name - table->names + 1);
    if (fb_find(table->names, sizeof *name, "", *name, nullptr) != name)
      return fb_yaml_fail(node, error, "two columns are named '%.80s'; names ignore letter case", *name);
  }
  return true;
}

static bool read_source(const fb_study *study, const fb_yaml_node *node, fb_table_def *def, GError **error) {
  const fb_yaml_node *file = fb_yaml_get(node, "file");
  const fb_yaml_node *data = fb_yaml_get(node, "data");
  if (!file == !data) return fb_yaml_fail(node, error, "table \"%s\" needs either \"file\" or \"data\"", def->name);

  const fb_yaml_node *path = file ? file : data;
  if (!*path->text) return fb_yaml_fail(path, error, "table \"%s\" has an empty path", def->name);
  if (strchr(path->text, '{'))
    return fb_yaml_fail(
        path, error,
        "the path of a table takes no placeholders; each run has its own directory, so give the output a fixed name, or rename it in a script");

  if (file && study->command) {
    def->output = file->text;
    return fb_is_within_directory(file->text) ||
           fb_yaml_fail(file, error,
                        "'%.80s' is outside the run's directory; for a file of the project, write \"data\"",
                        file->text);
  }

  def->csv = path->text;
  return !g_str_equal(path->text, "-") ||
         fb_yaml_fail(path, error, "\"-\" is standard output, which needs \"file\" and a \"command\"");
}

bool fb_declare_tables(fb_declaration *declaration, GError **error) {
  fb_study *study = &declaration->study;
  const fb_yaml_node *section = fb_get_section(declaration, "tables");
  if (!section) return true;

  fb_table_def *tables;
  study->tables = FB_EXTEND_LIST(declaration, study->tables, section, &tables);
  for (size_t i = 0; i < section->entry_count; i++) {
    const fb_yaml_node *key = section->entries[i].key;
    const fb_yaml_node *node = section->entries[i].value;
    if (!fb_check_formula_name(key, "table", error) || !FB_CHECK_UNIQUE(key, study->tables, "table", error) ||
        !FB_CHECK_UNIQUE(key, study->series, "series", error))
      return false;

    const fb_yaml_node *columns = fb_yaml_get(node, "columns");
    tables[i] = (fb_table_def){
        .name = key->text, .columns = fb_join_items(declaration, columns), .help = fb_yaml_get_text(node, "help", "")};
    if (!check_columns(columns, tables[i].columns, error) || !read_source(study, node, &tables[i], error)) return false;
  }
  return true;
}
