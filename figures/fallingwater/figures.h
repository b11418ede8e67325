// The fallingwater article's figures. One that names a rule chooses it, so that its labels hold under any control.
#pragma once

#include "figures/fallingwater/runs.h"
#include "figures/surface.h"
#include "render/fallingwater/scene.h"

extern const fb_figure_def water_figures[];

// pictures.c
fb_drawing water_draw_frames, water_draw_stairs, water_draw_island_view, water_draw_poured;

// maps.c
fb_drawing water_draw_arrival, water_draw_compared, water_draw_paths;

// plots.c
fb_drawing water_draw_islands, water_draw_overlap, water_draw_slice, water_draw_share, water_draw_slide;
