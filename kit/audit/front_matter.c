#include "kit/audit/front_matter.h"

#include "kit/query/grid.h"

#include <yaml.h>

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_parser_t, yaml_parser_delete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_document_t, yaml_document_delete)

const fb_study *fb_get_notebook_study(const fb_project *project, const fb_notebook *notebook) {
  g_autofree char *name = fb_notebook_study_name(notebook);
  return fb_study_find(project, name, NULL);
}

typedef struct {
  const fb_project *project;
  const fb_study *study;
  GPtrArray *entries;
} field_reader;

static bool add_entry(const field_reader *reader, const char *text, GError **error) {
  GPtrArray *variants = fb_variants_new();
  g_ptr_array_add(reader->entries, variants);
  return fb_parse_variants(variants, reader->project, reader->study, text, error);
}

static bool add_entries(const field_reader *reader, const char *text, GError **error) {
  const fb_study *study = reader->study ? reader->study : reader->project->studies[0];
  if (!study) return add_entry(reader, text, error);

  g_autoptr(fb_spec) spec = fb_spec_new(study);
  g_auto(GStrv) items = fb_split_choices(spec, text);
  for (char **item = items; *item; item++)
    if (!add_entry(reader, *item, error)) return false;
  return true;
}

static const char *get_scalar(const yaml_node_t *node) {
  return node && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
}

static bool read_value(const field_reader *reader, yaml_document_t *document, const yaml_node_t *value,
                       GError **error) {
  static const char expected[] = "expected variants such as cells*=2, or a list of them";
  if (get_scalar(value)) return add_entries(reader, get_scalar(value), error);
  if (!value || value->type != YAML_SEQUENCE_NODE) return fb_error(error, "%s", expected);

  for (const yaml_node_item_t *item = value->data.sequence.items.start; item < value->data.sequence.items.top; item++) {
    const char *text = get_scalar(yaml_document_get_node(document, *item));
    if (!text) return fb_error(error, "%s", expected);
    if (!add_entry(reader, text, error)) return false;
  }
  return true;
}

static bool parse_field(const field_reader *reader, const char *text, size_t size, GError **error) {
  g_auto(yaml_parser_t) parser = {0};
  g_auto(yaml_document_t) document = {0};
  yaml_parser_initialize(&parser);
  yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
  if (!yaml_parser_load(&parser, &document)) return fb_error(error, "invalid YAML: %s", parser.problem);

  const yaml_node_t *root = yaml_document_get_root_node(&document);
  if (root->type != YAML_MAPPING_NODE) return fb_error(error, "expected a space after the colon");
  return read_value(reader, &document, yaml_document_get_node(&document, root->data.mapping.pairs.start->value), error);
}

static void free_entry(void *variants) { g_ptr_array_unref(variants); }

// Only the field's own lines are parsed as YAML, since the rest of the front matter is pandoc's to judge.
GPtrArray *fb_read_variant_field(const fb_project *project, const fb_study *study, const fb_notebook *notebook,
                                 const char *field, GError **error) {
  g_autofree char *source = g_strdup_printf("^%s[ \\t]*:.*(?:\\R(?:[ \\t#].*|-[ \\t].*|$))*", field);
  g_autoptr(GRegex) pattern = g_regex_new(source, G_REGEX_MULTILINE | G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(free_entry);
  if (!g_regex_match_full(pattern, notebook->text, (gssize)notebook->body, 0, 0, &match, NULL))
    return g_steal_pointer(&entries);

  int start;
  int end;
  g_match_info_fetch_pos(match, 0, &start, &end);
  const field_reader reader = {.project = project, .study = study, .entries = entries};
  if (parse_field(&reader, notebook->text + start, (size_t)(end - start), error)) return g_steal_pointer(&entries);

  size_t line = 1;
  for (int i = 0; i < start; i++) line += notebook->text[i] == '\n';
  g_prefix_error(error, "%s:%zu: %s: ", notebook->path, line, field);
  return NULL;
}
