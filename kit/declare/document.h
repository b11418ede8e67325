// A YAML file as a tree whose nodes know their line and column. Scalars are typed by YAML 1.2's core schema, so `off`
// and `no` are text.
#pragma once

#include "kit/host/files.h"

constexpr size_t FB_YAML_MAX_BYTES = 1 << 20;
constexpr size_t FB_YAML_MAX_DEPTH = 32;
constexpr size_t FB_YAML_MAX_ENTRIES = 1000; // of one list or mapping
constexpr size_t FB_YAML_MAX_NODES = 100000; // with every alias expanded

typedef enum {
  FB_YAML_NULL,
  FB_YAML_BOOLEAN,
  FB_YAML_NUMBER,
  FB_YAML_TEXT,
  FB_YAML_LIST,
  FB_YAML_MAPPING
} fb_yaml_type;

typedef struct fb_yaml_node fb_yaml_node;

typedef struct {
  const fb_yaml_node *key; // NULL in a list
  const fb_yaml_node *value;
} fb_yaml_entry;

struct fb_yaml_node {
  fb_yaml_type type;
  const char *path;
  size_t line, column; // from 1
  const char *text;    // of a scalar, as written
  bool is_quoted;      // or a block scalar
  double number;       // of a number; 1 or 0 for a boolean
  const fb_yaml_entry *entries;
  size_t entry_count;
  size_t expanded_size; // in nodes
};

// Owns its nodes, and whatever is built from them through fb_yaml_allocate and fb_yaml_retain.
typedef struct {
  fb_asset file;
  const fb_yaml_node *root;
  GPtrArray *allocations;
} fb_yaml_document;

fb_yaml_document *fb_yaml_parse(const char *path, const char *text, GError **error);
void fb_yaml_free(fb_yaml_document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fb_yaml_document, fb_yaml_free)

void *fb_yaml_allocate(fb_yaml_document *document, size_t count, size_t size); // zeroed
void *fb_yaml_retain(fb_yaml_document *document, void *memory);                // takes over GLib's memory

// In these, a NULL node is an empty mapping.
const fb_yaml_node *fb_yaml_get(const fb_yaml_node *mapping, const char *key); // NULL if there is no such key
const char *fb_yaml_get_text(const fb_yaml_node *mapping, const char *key, const char *fallback);
double fb_yaml_get_number(const fb_yaml_node *mapping, const char *key, double fallback);

// Like fb_yaml_get, where a scalar is short for a mapping with that one key.
const fb_yaml_node *fb_yaml_get_main(const fb_yaml_node *node, const char *key);

// A scalar counts as a list of itself.
size_t fb_yaml_count_entries(const fb_yaml_node *node);
fb_yaml_entry fb_yaml_get_entry(const fb_yaml_node *node, size_t index);

// Each gives false. The first sets `error`, and the second prefixes one that is set, with "PATH:LINE:COLUMN: ".
bool fb_yaml_fail(const fb_yaml_node *node, GError **error, const char *format, ...) FB_PRINTF(3);
bool fb_yaml_locate_error(const fb_yaml_node *node, GError **error);
