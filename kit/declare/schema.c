// Interprets the keywords of JSON Schema that study.schema.json uses.
#include "kit/declare/schema.h"

#include <math.h>

const char *fb_get_study_schema(void) {
  static const unsigned char text[] = {
#embed "study.schema.json"
      , 0};
  return (const char *)text;
}

typedef struct {
  json_t *definitions;
  GError **error;
} schema_validator;

static bool has_type(const fb_yaml_node *node, const char *type) {
  static const char *const names[] = {[FB_YAML_NULL] = "null",     [FB_YAML_BOOLEAN] = "boolean",
                                      [FB_YAML_NUMBER] = "number", [FB_YAML_TEXT] = "string",
                                      [FB_YAML_LIST] = "array",    [FB_YAML_MAPPING] = "object"};
  if (g_str_equal(type, "integer")) return node->type == FB_YAML_NUMBER && node->number == floor(node->number);
  return g_str_equal(type, names[node->type]);
}

static const char *describe_type(const char *type) {
  static const struct {
    const char *name, *description;
  } types[] = {{"boolean", "true or false"},
               {"number", "a number"},
               {"integer", "an integer"},
               {"string", "text"},
               {"array", "a list"},
               {"object", "a mapping"},
               {}};
  return FB_FIND(types, "type", type, nullptr)->description;
}

// `{noise}` without quotes is a mapping from one key to nothing.
static bool is_unquoted_placeholder(const fb_yaml_node *node) {
  return node->type == FB_YAML_MAPPING && node->entry_count == 1 && node->entries[0].value->type == FB_YAML_NULL;
}

static bool check_type(json_t *schema, const fb_yaml_node *node, const char *name, GError **error) {
  json_t *types = json_object_get(schema, "type");
  g_autoptr(GString) expected = g_string_new(nullptr);
  for (size_t i = 0; i < MAX(json_array_size(types), 1); i++) {
    const char *type = json_string_value(json_is_array(types) ? json_array_get(types, i) : types);
    if (has_type(node, type)) return true;
    g_string_append_printf(expected, "%s%s", i ? " or " : "", describe_type(type));
  }

  if (node->type == FB_YAML_NULL) return fb_yaml_fail(node, error, "%s has no value; expected %s", name, expected->str);
  if (is_unquoted_placeholder(node))
    return fb_yaml_fail(node, error, "quote the placeholder, as \"{%.80s}\"", node->entries[0].key->text);

  const char *hint = fb_json_string(schema, "errorMessage");
  if (!*hint && node->text && strstr(expected->str, "text")) hint = "put it in quotes";
  g_autofree char *actual = node->text ? g_strdup_printf("'%.80s'", node->text)
                                       : g_strdup(node->type == FB_YAML_LIST ? "a list" : "a mapping");
  return fb_yaml_fail(node, error, "%s must be %s, not %s%s%s", name, expected->str, actual, *hint ? "; " : "", hint);
}

static bool check_number(json_t *schema, const fb_yaml_node *node, const char *name, GError **error) {
  json_t *min = json_object_get(schema, "minimum");
  json_t *max = json_object_get(schema, "maximum");
  if (min && node->number < json_number_value(min))
    return fb_yaml_fail(node, error, "%s is %s, below its minimum of %g", name, node->text, json_number_value(min));
  if (max && node->number > json_number_value(max))
    return fb_yaml_fail(node, error, "%s is %s, above its maximum of %g", name, node->text, json_number_value(max));
  return true;
}

static bool check_enum(json_t *schema, const fb_yaml_node *node, const char *name, GError **error) {
  json_t *values = json_object_get(schema, "enum");
  g_autoptr(GPtrArray) valid = g_ptr_array_new_with_free_func(g_free);
  for (size_t i = 0; i < json_array_size(values); i++) {
    const char *value = json_string_value(json_array_get(values, i));
    if (g_str_equal(value, node->text)) return true;
    g_ptr_array_add(valid, g_strdup(value));
  }
  if (!values) return true;

  g_autofree char *kind = g_strconcat("value of ", name, nullptr);
  fb_unknown_name(error, kind, node->text, valid);
  return fb_yaml_locate_error(node, error);
}

// Within { }, a comma ends an unquoted value, and the rest becomes a key with no value on the same line.
static bool is_split_value(const fb_yaml_entry *previous, const fb_yaml_entry *entry) {
  return entry->value->type == FB_YAML_NULL && !*entry->value->text && previous->value->text &&
         !previous->value->is_quoted && previous->value->line == entry->key->line;
}

static bool reject_key(json_t *properties, const fb_yaml_node *key, GError **error) {
  g_autoptr(GPtrArray) valid = g_ptr_array_new_with_free_func(g_free);
  const char *name;
  json_t *property;
  json_object_foreach(properties, name, property) g_ptr_array_add(valid, g_strdup(name));
  fb_unknown_name(error, "key", key->text, valid);
  return fb_yaml_locate_error(key, error);
}

static bool validate_node(const schema_validator *validator, json_t *schema, const fb_yaml_node *node,
                          const char *name);

static bool validate_mapping(const schema_validator *validator, json_t *schema, const fb_yaml_node *node,
                             const char *name) {
  json_t *properties = json_object_get(schema, "properties");
  for (size_t i = 0; i < node->entry_count; i++) {
    const fb_yaml_entry *entry = &node->entries[i];
    json_t *property = json_object_get(properties, entry->key->text);
    if (!property && i > 0 && is_split_value(entry - 1, entry))
      return fb_yaml_fail(entry->key, validator->error,
                          "'%.80s' is read as a key; within { }, quote a value that has a comma", entry->key->text);

    if (!property) property = json_object_get(schema, "additionalProperties");
    if (!json_is_object(property)) return reject_key(properties, entry->key, validator->error);

    g_autofree char *quoted = g_strdup_printf("\"%.80s\"", entry->key->text);
    if (!validate_node(validator, property, entry->value, quoted)) return false;
  }

  json_t *required = json_object_get(schema, "required");
  for (size_t i = 0; i < json_array_size(required); i++) {
    const char *key = json_string_value(json_array_get(required, i));
    if (!fb_yaml_get(node, key)) return fb_yaml_fail(node, validator->error, "%s needs the key \"%s\"", name, key);
  }
  return true;
}

static bool validate_list(const schema_validator *validator, json_t *schema, const fb_yaml_node *node,
                          const char *name) {
  const size_t min_count = (size_t)json_integer_value(json_object_get(schema, "minItems"));
  if (node->entry_count < min_count)
    return fb_yaml_fail(node, validator->error, "%s has %zu items, and needs at least %zu", name, node->entry_count,
                        min_count);

  g_autofree char *item_name = g_strconcat("an item of ", name, nullptr);
  for (size_t i = 0; i < node->entry_count; i++)
    if (!validate_node(validator, json_object_get(schema, "items"), node->entries[i].value, item_name)) return false;
  return true;
}

static bool validate_node(const schema_validator *validator, json_t *schema, const fb_yaml_node *node,
                          const char *name) {
  const char *reference = fb_json_string(schema, "$ref");
  if (*reference) schema = json_object_get(validator->definitions, strrchr(reference, '/') + 1);
  if (!check_type(schema, node, name, validator->error)) return false;

  switch (node->type) {
  case FB_YAML_NUMBER: return check_number(schema, node, name, validator->error);
  case FB_YAML_TEXT: return check_enum(schema, node, name, validator->error);
  case FB_YAML_LIST: return validate_list(validator, schema, node, name);
  case FB_YAML_MAPPING: return validate_mapping(validator, schema, node, name);
  default: return true;
  }
}

bool fb_validate_study_file(const fb_yaml_document *document, GError **error) {
  g_autoptr(json_t) schema = json_loads(fb_get_study_schema(), 0, nullptr);
  const schema_validator validator = {.definitions = json_object_get(schema, "definitions"), .error = error};
  return validate_node(&validator, schema, document->root, "a study");
}
