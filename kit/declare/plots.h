// One plot of a figure.
#pragma once

#include "kit/declare/sections.h"
#include "kit/plot/formula_figure.h"

bool fb_read_plot(fb_declaration *declaration, const fb_yaml_node *node, fb_plot_def *def, GError **error);
