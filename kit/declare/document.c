#include "kit/declare/document.h"

#include <math.h>
#include <yaml.h>

typedef struct {
  fb_yaml_document *document;
  yaml_parser_t parser;
  yaml_event_t event;
  GHashTable *anchors; // name to node; a node is added once it is complete, so it cannot contain itself
  GError **error;
} yaml_reader;

void *fb_yaml_retain(fb_yaml_document *document, void *memory) {
  g_ptr_array_add(document->allocations, memory);
  return memory;
}

void *fb_yaml_allocate(fb_yaml_document *document, size_t count, size_t size) {
  return fb_yaml_retain(document, g_malloc0_n(MAX(count, 1), size));
}

void fb_yaml_free(fb_yaml_document *document) {
  if (!document) return;
  g_ptr_array_unref(document->allocations);
  g_free(document);
}

bool fb_yaml_locate_error(const fb_yaml_node *node, GError **error) {
  g_prefix_error(error, "%s:%zu:%zu: ", node->path, node->line, node->column);
  return false;
}

bool fb_yaml_fail(const fb_yaml_node *node, GError **error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  fb_set_error(error, "%s", message);
  return fb_yaml_locate_error(node, error);
}

// Access.

static const fb_yaml_entry *find_entry(const fb_yaml_entry *entries, size_t count, const char *key) {
  for (size_t i = 0; i < count; i++)
    if (g_str_equal(entries[i].key->text, key)) return &entries[i];
  return nullptr;
}

const fb_yaml_node *fb_yaml_get(const fb_yaml_node *mapping, const char *key) {
  if (!mapping || mapping->type != FB_YAML_MAPPING) return nullptr;

  const fb_yaml_entry *entry = find_entry(mapping->entries, mapping->entry_count, key);
  return entry ? entry->value : nullptr;
}

const char *fb_yaml_get_text(const fb_yaml_node *mapping, const char *key, const char *fallback) {
  const fb_yaml_node *node = fb_yaml_get(mapping, key);
  return node ? node->text : fallback;
}

double fb_yaml_get_number(const fb_yaml_node *mapping, const char *key, double fallback) {
  const fb_yaml_node *node = fb_yaml_get(mapping, key);
  return node ? node->number : fallback;
}

const fb_yaml_node *fb_yaml_get_main(const fb_yaml_node *node, const char *key) {
  return node->text ? node : fb_yaml_get(node, key);
}

size_t fb_yaml_count_entries(const fb_yaml_node *node) {
  if (!node) return 0;
  return node->text ? 1 : node->entry_count;
}

fb_yaml_entry fb_yaml_get_entry(const fb_yaml_node *node, size_t index) {
  return node->text ? (fb_yaml_entry){.value = node} : node->entries[index];
}

// Parsing.

static fb_yaml_node create_location(const yaml_reader *reader, yaml_mark_t mark) {
  return (fb_yaml_node){
      .path = reader->document->file.name, .line = mark.line + 1, .column = mark.column + 1, .expanded_size = 1};
}

static const char *get_syntax_hint(const yaml_parser_t *parser, const char *text) {
  const char *context = parser->context ? parser->context : "";
  if (g_utf8_get_char(g_utf8_offset_to_pointer(text, (glong)parser->problem_mark.index)) == '\t')
    return "; indent with spaces, not tabs";
  if (strstr(parser->problem, "sequence entries")) return "; quote a dash that is a value, as \"-\"";
  if (strstr(context, "flow")) return "; within [ ] or { }, quote a value that has brackets, braces or commas";
  if (strstr(parser->problem, "mapping values")) return "; check the indentation, and quote a value that has \": \"";
  return strstr(context, "block") ? "; check the indentation, and quote a value that starts with a brace" : "";
}

static bool read_event(yaml_reader *reader) {
  yaml_event_delete(&reader->event);
  if (yaml_parser_parse(&reader->parser, &reader->event)) return true;

  const yaml_parser_t *parser = &reader->parser;
  const char *text = fb_after_bom((const char *)reader->document->file.bytes);
  fb_yaml_node location = create_location(reader, parser->problem_mark);
  if (parser->error != YAML_READER_ERROR)
    return fb_yaml_fail(&location, reader->error, "invalid YAML: %s%s", parser->problem, get_syntax_hint(parser, text));

  // libyaml gives only a byte offset for a forbidden character.
  for (const char *at = text; at < text + parser->problem_offset; at = g_utf8_offset_to_pointer(at, 1)) {
    location.line += *at == '\n';
    location.column = *at == '\n' ? 1 : location.column + 1;
  }
  return fb_yaml_fail(&location, reader->error, "invalid YAML: %s", parser->problem);
}

static void resolve_type(fb_yaml_node *node) {
  static const char *const nulls[] = {"", "~", "null", "Null", "NULL", nullptr};
  static const char *const truths[] = {"true", "True", "TRUE", nullptr};
  static const char *const falsehoods[] = {"false", "False", "FALSE", nullptr};

  if (fb_parse_number(node->text, &node->number)) {
    node->type = FB_YAML_NUMBER;
    return;
  }
  node->number = g_strv_contains(truths, node->text);
  if (g_strv_contains(nulls, node->text)) node->type = FB_YAML_NULL;
  if (g_strv_contains(truths, node->text) || g_strv_contains(falsehoods, node->text)) node->type = FB_YAML_BOOLEAN;
}

static bool read_scalar(const yaml_reader *reader, fb_yaml_node *node) {
  auto scalar = &reader->event.data.scalar;
  node->type = FB_YAML_TEXT;
  node->text = fb_yaml_retain(reader->document, g_strdup((const char *)scalar->value));
  if (strlen(node->text) != scalar->length) return fb_yaml_fail(node, reader->error, "text cannot hold a zero byte");

  node->is_quoted = scalar->style != YAML_PLAIN_SCALAR_STYLE;
  if (!node->is_quoted) resolve_type(node);
  return true;
}

static const fb_yaml_node *read_node(yaml_reader *reader, size_t depth);

static const fb_yaml_node *read_key(yaml_reader *reader, const GArray *entries, size_t depth) {
  const fb_yaml_node *key = read_node(reader, depth);
  if (!key) return nullptr;
  if (!key->text) {
    fb_yaml_fail(key, reader->error, "a key must be text; quote a value that starts with a brace or a bracket");
    return nullptr;
  }

  const fb_yaml_entry *earlier = find_entry((const fb_yaml_entry *)(void *)entries->data, entries->len, key->text);
  if (!earlier) return read_event(reader) ? key : nullptr;

  fb_yaml_fail(key, reader->error, "duplicate key '%.80s'; the first is on line %zu", key->text, earlier->key->line);
  return nullptr;
}

// Replaces `<<: *anchor` with those entries of the anchored mappings that this mapping does not have.
static bool apply_merge_key(GArray *entries, GError **error) {
  const fb_yaml_entry *first = (const fb_yaml_entry *)(void *)entries->data;
  const fb_yaml_entry *merge = find_entry(first, entries->len, "<<");
  if (!merge) return true;

  const fb_yaml_node *sources = merge->value;
  const bool is_list = sources->type == FB_YAML_LIST;
  g_array_remove_index(entries, (guint)(merge - first));
  for (size_t i = 0; i < (is_list ? sources->entry_count : 1); i++) {
    const fb_yaml_node *source = is_list ? sources->entries[i].value : sources;
    if (source->type != FB_YAML_MAPPING) return fb_yaml_fail(source, error, "'<<' merges only mappings");

    for (size_t k = 0; k < source->entry_count && entries->len <= FB_YAML_MAX_ENTRIES; k++)
      if (!find_entry((const fb_yaml_entry *)(void *)entries->data, entries->len, source->entries[k].key->text))
        g_array_append_val(entries, source->entries[k]);
  }
  return true;
}

static bool check_size(const fb_yaml_node *node, const GArray *entries, GError **error) {
  if (entries->len > FB_YAML_MAX_ENTRIES)
    return fb_yaml_fail(node, error, "a list or mapping has at most %zu entries", FB_YAML_MAX_ENTRIES);
  return node->expanded_size <= FB_YAML_MAX_NODES ||
         fb_yaml_fail(node, error, "a file has at most %zu values, with its aliases expanded", FB_YAML_MAX_NODES);
}

static bool read_collection(yaml_reader *reader, fb_yaml_node *node, size_t depth) {
  const bool is_mapping = reader->event.type == YAML_MAPPING_START_EVENT;
  node->type = is_mapping ? FB_YAML_MAPPING : FB_YAML_LIST;
  if (depth > FB_YAML_MAX_DEPTH)
    return fb_yaml_fail(node, reader->error, "lists and mappings nest at most %zu deep", FB_YAML_MAX_DEPTH);

  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(fb_yaml_entry));
  while (true) {
    if (!check_size(node, entries, reader->error) || !read_event(reader)) return false;
    if (reader->event.type == YAML_MAPPING_END_EVENT || reader->event.type == YAML_SEQUENCE_END_EVENT) break;

    fb_yaml_entry entry = {.key = is_mapping ? read_key(reader, entries, depth + 1) : nullptr};
    if (is_mapping && !entry.key) return false;
    entry.value = read_node(reader, depth + 1);
    if (!entry.value) return false;

    g_array_append_val(entries, entry);
    node->expanded_size += entry.value->expanded_size;
  }
  if (is_mapping && !(apply_merge_key(entries, reader->error) && check_size(node, entries, reader->error)))
    return false;

  node->entry_count = entries->len;
  node->entries = fb_yaml_retain(reader->document, g_array_steal(entries, nullptr));
  return true;
}

static const fb_yaml_node *resolve_alias(const yaml_reader *reader, const fb_yaml_node *location) {
  const char *name = (const char *)reader->event.data.alias.anchor;
  const fb_yaml_node *node = g_hash_table_lookup(reader->anchors, name);
  if (!node) fb_yaml_fail(location, reader->error, "the alias *%.80s has no anchor before it", name);
  return node;
}

// Reads the node that starts at the current event, and leaves its last event current.
static const fb_yaml_node *read_node(yaml_reader *reader, size_t depth) {
  const yaml_event_t *event = &reader->event;
  fb_yaml_node *node = fb_yaml_allocate(reader->document, 1, sizeof *node);
  *node = create_location(reader, event->start_mark);
  if (event->type == YAML_ALIAS_EVENT) return resolve_alias(reader, node);

  // The three kinds of event start with the same two members.
  g_autofree char *anchor = g_strdup((const char *)event->data.scalar.anchor);
  if (event->data.scalar.tag) {
    fb_yaml_fail(node, reader->error, "tags are not supported; quote a value that starts with '!'");
    return nullptr;
  }

  if (!(event->type == YAML_SCALAR_EVENT ? read_scalar(reader, node) : read_collection(reader, node, depth)))
    return nullptr;
  if (anchor) g_hash_table_insert(reader->anchors, g_steal_pointer(&anchor), node);
  return node;
}

static bool skip_events(yaml_reader *reader, int count) {
  for (int i = 0; i < count; i++)
    if (!read_event(reader)) return false;
  return true;
}

static bool read_stream(yaml_reader *reader) {
  if (!skip_events(reader, 2)) return false;
  fb_yaml_node location = create_location(reader, (yaml_mark_t){});
  if (reader->event.type == YAML_STREAM_END_EVENT) return fb_yaml_fail(&location, reader->error, "the file is empty");

  reader->document->root = read_event(reader) ? read_node(reader, 1) : nullptr;
  if (!reader->document->root || !skip_events(reader, 2)) return false;

  location = create_location(reader, reader->event.start_mark);
  return reader->event.type == YAML_STREAM_END_EVENT ||
         fb_yaml_fail(&location, reader->error, "a file holds one YAML document, and a second starts here");
}

fb_yaml_document *fb_yaml_parse(const char *path, const char *text, GError **error) {
  const size_t size = strlen(text);
  if (size > FB_YAML_MAX_BYTES) {
    fb_set_error(error, "%s: the file has %zu bytes, above the limit of %zu", path, size, FB_YAML_MAX_BYTES);
    return nullptr;
  }

  g_autoptr(fb_yaml_document) document = g_new0(fb_yaml_document, 1);
  document->allocations = g_ptr_array_new_with_free_func(g_free);
  document->file = (fb_asset){.name = fb_yaml_retain(document, g_strdup(path)),
                              .bytes = fb_yaml_retain(document, g_strdup(text)),
                              .size = size};

  g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  yaml_reader reader = {.document = document, .anchors = anchors, .error = error};
  const char *body = fb_after_bom(text);
  yaml_parser_initialize(&reader.parser);
  yaml_parser_set_input_string(&reader.parser, (const unsigned char *)body, strlen(body));

  const bool is_read = read_stream(&reader);
  yaml_event_delete(&reader.event);
  yaml_parser_delete(&reader.parser);
  return is_read ? g_steal_pointer(&document) : nullptr;
}
