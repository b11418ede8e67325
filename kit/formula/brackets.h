// Formulas that stand for values in a name's brackets, as in period[friction=best_friction].
#pragma once

#include "kit/formula/formula.h"
#include "kit/host/spec.h"

typedef struct {
  fb_formula *formula;
  size_t start, end;       // in the brackets' text
  const char *name, *unit; // of the setting that it gives a value
  double placeholder;      // a value that the setting accepts, for a dry run
} fb_embedded;

// Those among some choices, which are usually none; NULL if one cannot be read. The array owns their formulas.
GArray *fb_find_embedded(const fb_spec *spec, const char *choices, GError **error);

// The choices with numbers in place of each formula, whose sources must be settled. The caller frees them.
char *fb_fill_embedded(const char *choices, const GArray *formulas, bool is_dry_run, GError **error);
