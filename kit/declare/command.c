// The key "command", and the keys that say how it runs.
#include "kit/declare/sections.h"
#include "kit/units/units.h"

typedef struct {
  fb_declaration *declaration;
  GPtrArray *placeholders; // the valid names
  GHashTable *used;        // the set of those that the command or a template has
  GError **error;
} command_reader;

static bool check_placeholders(const command_reader *reader, const fb_yaml_node *node) {
  for (const char *at = strpbrk(node->text, "{}"); at; at = strpbrk(at, "{}")) {
    if (at[0] == at[1]) {
      at += 2;
      continue;
    }

    const size_t length = strcspn(at + 1, "{}");
    if (*at == '}' || at[length + 1] != '}')
      return fb_yaml_fail(node, reader->error, "'%.80s' has an unmatched '%c'; write a literal brace twice", node->text,
                          *at);

    g_autofree char *name = g_strndup(at + 1, length);
    guint index;
    if (!g_ptr_array_find_with_equal_func(reader->placeholders, name, g_str_equal, &index)) {
      fb_unknown_name(reader->error, "placeholder", name, reader->placeholders);
      return fb_yaml_locate_error(node, reader->error);
    }
    g_hash_table_add(reader->used, reader->placeholders->pdata[index]);
    at += length + 2;
  }
  return true;
}

// Shell syntax would reach the program as text. One that ignores `< input` would run on its defaults, with no error.
static bool reject_shell_syntax(const fb_yaml_node *root, GError **error) {
  static const struct {
    const char *key, *pattern, *advice;
  } rules[] = {
      {"command", "^(\\|\\|?|&&|[12&]?>>?|2>&1|<)$",
       "use file: \"-\" for standard output, or start a shell, as in [sh, -c, \"program < input\"]"},
      {"command", "^(~|\\$HOME)/", "write the full path, or one from {project}"},
      {"environment", "(^|[=:])(~/|\\$HOME\\b|\\$\\w*PATH\\b)", "write the whole value, or set it in a script"},
  };

  for (size_t i = 0; i < FB_COUNT(rules); i++) {
    const fb_yaml_node *list = fb_yaml_get(root, rules[i].key);
    for (size_t k = 0; k < fb_yaml_count_entries(list); k++) {
      const fb_yaml_node *node = fb_yaml_get_entry(list, k).value;
      if (g_regex_match_simple(rules[i].pattern, node->text, 0, 0))
        return fb_yaml_fail(node, error, "there is no shell to interpret '%.80s'; %s", node->text, rules[i].advice);
    }
  }
  return true;
}

static bool check_program_is_one_item(const fb_yaml_node *command, GError **error) {
  const fb_yaml_node *program = command->entries[0].value;
  const bool has_arguments = g_regex_match_simple("^[^/ ]+ | [-{]", program->text, 0, 0);
  if (command->entry_count > 1 || !has_arguments || g_file_test(program->text, G_FILE_TEST_EXISTS)) return true;
  return fb_yaml_fail(program, error, "'%.80s' is one item; there is no shell, so write [program, argument, ...]",
                      program->text);
}

// The entries of a mapping become "KEY=VALUE".
static bool read_strings(const command_reader *reader, const char *key, const char *const **strings) {
  fb_yaml_document *document = reader->declaration->document;
  const fb_yaml_node *list = fb_get_section(reader->declaration, key);
  const char **items = fb_yaml_allocate(document, fb_yaml_count_entries(list) + 1, sizeof *items);
  for (size_t i = 0; i < fb_yaml_count_entries(list); i++) {
    const fb_yaml_entry entry = fb_yaml_get_entry(list, i);
    if (!check_placeholders(reader, entry.value)) return false;

    const char *text = entry.value->text;
    items[i] = entry.key ? fb_yaml_retain(document, g_strconcat(entry.key->text, "=", text, nullptr)) : text;
  }
  *strings = items;
  return true;
}

static bool read_environment(const command_reader *reader, fb_command_def *command) {
  if (!read_strings(reader, "environment", &command->environment)) return false;

  for (size_t i = 0; command->environment[i]; i++) {
    const char *variable = command->environment[i];
    const size_t length = strspn(variable, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
    if (length && (!variable[length] || variable[length] == '=')) continue;

    const fb_yaml_entry entry = fb_yaml_get_entry(fb_get_section(reader->declaration, "environment"), i);
    return fb_yaml_fail(entry.key ? entry.key : entry.value, reader->error,
                        "an environment variable is NAME or NAME=VALUE, not '%.80s'", variable);
  }
  return true;
}

static bool scan_template(const command_reader *reader, const fb_yaml_node *source) {
  g_autofree char *text = nullptr;
  gsize size;
  if (!g_file_test(source->text, G_FILE_TEST_IS_REGULAR))
    return fb_yaml_fail(source, reader->error, "the template %s is not a file; its path starts from the project",
                        source->text);
  if (!g_file_get_contents(source->text, &text, &size, reader->error))
    return fb_yaml_locate_error(source, reader->error);

  for (guint i = 0; i < reader->placeholders->len; i++) {
    g_autofree char *placeholder = g_strdup_printf("{%s}", (const char *)reader->placeholders->pdata[i]);
    for (const char *at = text; (at = memmem(at, size - (size_t)(at - text), placeholder, strlen(placeholder))); at++)
      if (at == text || at[-1] != '$') g_hash_table_add(reader->used, reader->placeholders->pdata[i]);
  }
  return true;
}

static bool read_templates(const command_reader *reader, fb_command_def *command) {
  fb_yaml_document *document = reader->declaration->document;
  const fb_yaml_node *section = fb_get_section(reader->declaration, "templates");
  fb_template *templates = fb_yaml_allocate(document, fb_yaml_count_entries(section) + 1, sizeof *templates);
  command->templates = templates;

  for (size_t i = 0; i < fb_yaml_count_entries(section); i++) {
    const fb_yaml_entry entry = fb_yaml_get_entry(section, i);
    const fb_yaml_node *location = entry.key ? entry.key : entry.value;
    const char *name = entry.key ? entry.key->text : fb_yaml_retain(document, g_path_get_basename(entry.value->text));
    if (!fb_is_within_directory(name))
      return fb_yaml_fail(location, reader->error, "the template '%.80s' is outside the run's directory", name);

    for (size_t earlier = 0; earlier < i; earlier++)
      if (g_str_equal(templates[earlier].name, name))
        return fb_yaml_fail(location, reader->error, "two templates are written to '%.80s'", name);
    if (!scan_template(reader, entry.value)) return false;
    templates[i] = (fb_template){.name = name, .source = entry.value->text};
  }
  return true;
}

static bool read_timeout(const fb_yaml_node *node, double *seconds, GError **error) {
  if (!node) return true;

  char *rest;
  const double count = g_ascii_strtod(node->text, &rest);
  const char *unit = rest + strspn(rest, " ");
  double factor = 1;
  if (rest == node->text || !(count >= 0 && isfinite(count)) || (*unit && !fb_unit_factor(unit, "s", &factor)))
    return fb_yaml_fail(node, error, "\"timeout\" must be a time, such as 30 or 10 min, not '%.80s'", node->text);

  *seconds = count * factor;
  return true;
}

static bool mentions_word(const fb_yaml_node *node, const GRegex *word) {
  if (!node) return false;
  if (node->text) return g_regex_match(word, node->text, 0, nullptr);

  for (size_t i = 0; i < node->entry_count; i++) {
    const fb_yaml_entry *entry = &node->entries[i];
    if (!(entry->key && g_str_equal(entry->key->text, "help")) && mentions_word(entry->value, word)) return true;
  }
  return false;
}

// A parameter that reaches nothing would give a flat sweep, and is usually a misspelt placeholder in a template.
static bool check_parameters_are_used(const command_reader *reader) {
  const fb_yaml_node *section = fb_get_section(reader->declaration, "parameters");
  for (size_t i = 0; i < fb_yaml_count_entries(section); i++) {
    const fb_yaml_node *key = section->entries[i].key;
    if (g_hash_table_contains(reader->used, key->text)) continue;

    g_autofree char *pattern = g_strdup_printf("(?<![\\w.])%s\\b(?! *=[^=])", key->text);
    g_autoptr(GRegex) word = g_regex_new(pattern, G_REGEX_CASELESS, 0, nullptr);
    if (!mentions_word(fb_get_section(reader->declaration, "measures"), word))
      return fb_yaml_fail(key, reader->error,
                          "parameter \"%s\" has no effect: neither the command nor a template has {%s}, and no "
                          "measure uses it",
                          key->text, key->text);
  }
  return true;
}

static bool reject_command_keys(const fb_declaration *declaration, GError **error) {
  static const char *const keys[] = {"templates", "inputs", "trace", "environment", "timeout", "cores"};
  for (size_t i = 0; i < FB_COUNT(keys); i++) {
    const fb_yaml_node *node = fb_get_section(declaration, keys[i]);
    if (node) return fb_yaml_fail(node, error, "\"%s\" needs a \"command\"", keys[i]);
  }
  return true;
}

static GPtrArray *list_placeholders(const fb_declaration *declaration) {
  static const char *const built_in[] = {"project", "seed", "cores"};
  const fb_yaml_node *parameters = fb_get_section(declaration, "parameters");
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  for (size_t i = 0; i < fb_yaml_count_entries(parameters); i++)
    g_ptr_array_add(names, g_strdup(parameters->entries[i].key->text));
  for (size_t i = 0; i < FB_COUNT(built_in); i++) g_ptr_array_add(names, g_strdup(built_in[i]));
  return names;
}

bool fb_declare_command(fb_declaration *declaration, GError **error) {
  const fb_yaml_node *root = declaration->document->root;
  if (!fb_yaml_get(root, "command")) return reject_command_keys(declaration, error);
  if (!reject_shell_syntax(root, error) || !check_program_is_one_item(fb_yaml_get(root, "command"), error))
    return false;

  fb_command_def *command = fb_yaml_allocate(declaration->document, 1, sizeof *command);
  command->untraced = fb_yaml_get_number(root, "trace", 1) == 0;
  command->cores = (int)fb_yaml_get_number(root, "cores", 0);
  declaration->study.command = command;

  g_autoptr(GPtrArray) placeholders = list_placeholders(declaration);
  g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
  const command_reader reader = {
      .declaration = declaration, .placeholders = placeholders, .used = used, .error = error};
  return read_strings(&reader, "command", &command->arguments) && read_strings(&reader, "inputs", &command->inputs) &&
         read_environment(&reader, command) && read_templates(&reader, command) &&
         read_timeout(fb_yaml_get(root, "timeout"), &command->timeout, error) && check_parameters_are_used(&reader);
}
