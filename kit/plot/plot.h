// Draws a figure's panels with gnuplot.
#pragma once

#include "kit/plot/page.h"

// Leaves a whole, sound file in the figure's bytes, or fails.
bool fb_plot_panels(fb_figure *figure, GError **error);
