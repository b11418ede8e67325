// Which of a manuscript's graphics are a study's figures, and how to draw them for print.
#pragma once

#include "kit/claims/latex/manuscript.h"
#include "kit/plot/output.h"

typedef struct {
  fb_spec *spec;   // owned
  char *directory; // owned
  const fb_figure_def *def;
  fb_figure_options options;
} fb_print_figure;

// A graphic is a figure if it is a PDF whose path ends in STUDY/FIGURE or STUDY/CONTROL/FIGURE, or one that a manifest
// lists. Each file is planned once, at the width of its first use. The caller owns the array of fb_print_figure.
GArray *fb_plan_print_figures(const fb_project *project, const GPtrArray *manuscripts);
