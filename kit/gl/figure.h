// Figures that show a shader's picture.
#pragma once

#include "kit/plot/figure.h"

// Like fb_figure_paint, but drawn by headless GL where there is any.
void fb_figure_render(fb_figure *figure, fb_box box, const fb_shot *shot, fb_run *run, double seconds);
