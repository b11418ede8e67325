// Finishing the SVG in a figure's bytes: its true size, and nothing that differs from one drawing to the next.
#pragma once

#include "kit/plot/page.h"

// For gnuplot's, to which `words` are added as text elements. Fails if the result is not well formed.
bool fb_svg_finish_plot(fb_figure *figure, const char *words, GError **error);

// For cairo's.
void fb_svg_finish_canvas(fb_figure *figure);
