// The rings article's figures. One that sets two runs side by side chooses both, so that its labels hold under any
// control.
#pragma once

#include "figures/surface.h"
#include "render/rings/scene.h"

extern const fb_figure_def rings_figures[];

// pictures.c
fb_drawing rings_draw_pattern, rings_draw_elevations, rings_draw_pair, rings_draw_close_up;

// plots.c
fb_drawing rings_draw_map, rings_draw_reading, rings_draw_distortion, rings_draw_fit, rings_draw_slice,
    rings_draw_partials;
