// Astropy's ECSV (APE 6): delimited text under a commented YAML header, which states the columns' units.
#include "kit/tables/formats/formats.h"
#include "kit/tables/import/body.h"
#include "kit/tables/import/lines.h"

#include <yaml.h>

enum { MAX_NESTING = 100 };

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_parser_t, yaml_parser_delete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_document_t, yaml_document_delete)

// Has a line for each of the file's, so that their numbers agree. NULL if it nests too deeply for libyaml, whose time
// is quadratic in the depth.
static GString *extract_yaml(fb_rest file) {
  g_autoptr(GString) yaml = g_string_new(nullptr);
  int depth = 0;
  while (fb_starts_with(file, "#") || fb_starts_with(file, "\n") || fb_starts_with(file, "\r")) {
    const char *start = file.at;
    const bool has_content = file.line > 0 && fb_starts_with(file, "# ");
    const char *end = fb_skip_line(&file);

    for (const char *at = has_content ? start + 2 : end; at < end; at++) {
      g_string_append_c(yaml, *at);
      if (*at == '[' || *at == '{') depth++;
      if ((*at == ']' || *at == '}') && depth) depth--;
      if (depth > MAX_NESTING) return nullptr;
    }
    g_string_append_c(yaml, '\n');
  }
  return g_steal_pointer(&yaml);
}

static const char *get_scalar(const yaml_node_t *node) {
  return node && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : nullptr;
}

static const yaml_node_t *get_member(yaml_document_t *document, const yaml_node_t *mapping, const char *key) {
  if (!mapping || mapping->type != YAML_MAPPING_NODE) return nullptr;

  for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start; pair < mapping->data.mapping.pairs.top; pair++)
    if (g_strcmp0(get_scalar(yaml_document_get_node(document, pair->key)), key) == 0)
      return yaml_document_get_node(document, pair->value);
  return nullptr;
}

static bool read_table(fb_import *import, fb_rest file, yaml_document_t *document) {
  const yaml_node_t *root = yaml_document_get_root_node(document);
  const yaml_node_t *columns = get_member(document, root, "datatype");
  if (!columns || columns->type != YAML_SEQUENCE_NODE)
    return fb_import_fail(import, 1, "the ECSV header has no list called datatype");

  const char *delimiter = get_scalar(get_member(document, root, "delimiter"));
  g_auto(fb_rows) rows;
  fb_rows_open(&rows, file, delimiter && *delimiter ? *delimiter : FB_BLANKS, "#");
  while (fb_rows_next(&rows) && rows.is_comment) {}

  g_autoptr(GArray) headings = fb_headings_new();
  for (const yaml_node_item_t *item = columns->data.sequence.items.start; item < columns->data.sequence.items.top;
       item++) {
    const yaml_node_t *column = yaml_document_get_node(document, *item);
    const char *name = get_scalar(get_member(document, column, "name"));
    const char *unit = get_scalar(get_member(document, column, "unit"));
    if (g_strcmp0(name, fb_rows_cell(&rows, headings->len)) != 0)
      return fb_import_fail(import, rows.rest.line, "column %u is called '%s' here, but '%s' in the ECSV header",
                            headings->len + 1, fb_rows_cell(&rows, headings->len), name ? name : "");

    if (unit) fb_add_heading(headings, name, unit);
    else fb_parse_heading(headings, name);
  }

  const fb_layout layout = {.body = rows.rest, .separator = rows.separator, .width = headings->len};
  return fb_bind_columns(import, headings, rows.rest.line) && fb_read_body(import, &layout);
}

static bool read_ecsv(fb_import *import, fb_rest file) {
  g_autoptr(GString) yaml = extract_yaml(file);
  if (!yaml) return fb_import_fail(import, 0, "the ECSV header nests deeper than the limit of %d", MAX_NESTING);

  g_auto(yaml_parser_t) parser;
  yaml_parser_initialize(&parser);
  yaml_parser_set_input_string(&parser, (const unsigned char *)yaml->str, yaml->len);
  g_auto(yaml_document_t) document = {};
  if (!yaml_parser_load(&parser, &document))
    return fb_import_fail(import, parser.problem_mark.line + 1, "invalid YAML in the ECSV header: %s", parser.problem);
  return read_table(import, file, &document);
}

static bool is_ecsv(fb_rest file) { return fb_starts_with(file, "# %ECSV"); }

const fb_format fb_ecsv_format = {.matches = is_ecsv, .read = read_ecsv};
