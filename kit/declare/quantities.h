// A formula in a figure or a results table, with the keys beside it that apply to it: "vary", "seeds" and "error".
#pragma once

#include "kit/declare/sections.h"
#include "kit/formula/in_run.h"
#include "kit/plot/curves.h"

typedef struct {
  const fb_yaml_node *node;  // of the formula
  const fb_formula *written; // as the file has it
  const fb_formula *formula; // over the varied runs, with any error formula after a ±
  fb_formula_outline outline;
  fb_error_statistic statistic;
  const char *label; // as the file has it, or NULL
} fb_declared_quantity;

// `item` is a formula, or a mapping with the key "formula". `owner` is the plot or the table.
bool fb_read_quantity(fb_declaration *declaration, const fb_yaml_node *owner, const fb_yaml_node *item,
                      fb_declared_quantity *quantity, GError **error);

// The owner's "vary" and "seeds" as choices; "" if it has neither. The document owns the result.
const char *fb_get_varied_choices(fb_declaration *declaration, const fb_yaml_node *owner);

// Parses and validates text that was derived from the formula at `node`. The declaration owns the result.
const fb_formula *fb_read_derived_formula(fb_declaration *declaration, const fb_yaml_node *node, const char *text,
                                          fb_formula_outline *outline, GError **error);

// Labels that tell the quantities apart, for a key or for headings. The document owns them.
const char **fb_create_distinct_labels(fb_declaration *declaration, const fb_declared_quantity *quantities,
                                       size_t count, bool use_markup);
