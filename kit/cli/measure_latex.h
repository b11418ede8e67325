// fieldbook measure --latex: a macro for each measure or formula.
#pragma once

#include "kit/cli/command.h"

// Where the uncertainty comes from; at most one is set.
typedef struct {
  const char *seeds;       // "1..32": the value is the mean, and the uncertainty its 95% interval
  const char *uncertainty; // another measure, or a number in the measure's unit
} fb_latex_options;

// Each item is a measure's name, "= FORMULA" or "NAME = FORMULA"; with none, every measure is printed. Returns the exit
// status.
int fb_print_latex(fb_cli *cli, const fb_spec *spec, GStrv items, fb_latex_options options);
