// Drawing many figures into their folders at once.
#pragma once

#include "kit/cli/command.h"

// One run's figures, and where they go. Owns both.
typedef struct {
  fb_spec *spec;
  char *folder;
} fb_portfolio;

GArray *fb_portfolios_new(void);

// Draws in parallel, and writes the manifests. `only` may name one figure. Before any work is done, it refuses to
// replace a file that fieldbook did not write.
bool fb_draw_figures(fb_cli *cli, const GArray *portfolios, fb_figure_options options, const char *only);
