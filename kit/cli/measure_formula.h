// fieldbook measure RUN '= FORMULA': prints what any formula of the claim language comes to.
#pragma once

#include "kit/cli/command.h"
#include "kit/formula/binding.h"
#include "kit/formula/evaluate.h"

bool fb_is_formula_argument(const char *argument);
fb_formula *fb_parse_formula_argument(const char *argument, GError **error); // the caller owns the result

// `arguments` are the formulas, each with its "=". Their names are those of `spec`'s study, and start from that run.
// Returns the exit status, which says whether the comparisons among them are true.
int fb_print_formulas(fb_cli *cli, const fb_spec *spec, char *const *arguments, bool as_json);

// The same as CSV, with a row for each run of `grid`.
int fb_print_formula_sweep(fb_cli *cli, const fb_spec *spec, const fb_grid *grid, char *const *arguments);

void fb_print_range_values(const fb_grid *grid, size_t run); // the cells that start a sweep's row, with choices by name
