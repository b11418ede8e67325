// The readers of a study file's sections. Each takes a document that the schema has accepted, fills in its members of
// the study, and reports what the schema cannot express.
#pragma once

#include "kit/declare/document.h"
#include "kit/formula/formula.h"
#include "kit/host/spec.h"

// Owns all that the study points to, but for its base.
typedef struct {
  fb_yaml_document *document;
  GPtrArray *formulas;
  fb_study study;
} fb_declaration;

bool fb_declare_parameters(fb_declaration *declaration, GError **error);
bool fb_declare_command(fb_declaration *declaration, GError **error); // after the parameters
bool fb_declare_controls(fb_declaration *declaration, GError **error);
bool fb_declare_tables(fb_declaration *declaration, GError **error);
bool fb_declare_measures(fb_declaration *declaration, GError **error);
bool fb_declare_figures(fb_declaration *declaration, GError **error);
bool fb_declare_results(fb_declaration *declaration, GError **error);

// Shared by the readers.

const fb_yaml_node *fb_get_section(const fb_declaration *declaration, const char *key); // NULL if it is missing

// A copy of the base study's `list`, with zeroed room for the section's entries and a terminator. `first_new` gets the
// first of those entries.
#define FB_EXTEND_LIST(declaration, list, section, first_new) \
  fb_extend_list(declaration, list, sizeof((list)[0]), section, (void **)(first_new))
void *fb_extend_list(fb_declaration *declaration, const void *list, size_t stride, const fb_yaml_node *section,
                     void **first_new);

// Fails if `list` has an entry with the key's name already.
#define FB_CHECK_UNIQUE(key, list, kind, error) fb_check_unique(key, list, sizeof((list)[0]), kind, error)
bool fb_check_unique(const fb_yaml_node *key, const void *list, size_t stride, const char *kind, GError **error);

bool fb_check_formula_name(const fb_yaml_node *key, const char *kind, GError **error); // whether formulas can use it
bool fb_check_label_name(const fb_yaml_node *key, const char *kind, GError **error);   // which may also have hyphens

// A formula, with or without its "=". The declaration owns the result.
const fb_formula *fb_read_formula(fb_declaration *declaration, const fb_yaml_node *node, GError **error);

// The items of a list, or one scalar, with ", " between them. The document owns the result.
const char *fb_join_items(fb_declaration *declaration, const fb_yaml_node *list);

bool fb_is_within_directory(const char *path); // whether it is relative, and has no ".."
