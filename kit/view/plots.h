// The panel's plots of the last few seconds of play.
#pragma once

#include "kit/view/state.h"

constexpr int FB_PLOT_HEIGHT = 68;

void fb_paint_live_plot(cairo_t *cr, const fb_player *player, int plot, fb_box cell);
