// The ripple article's figures.
#pragma once

#include "figures/ripple/blooms.h"
#include "render/ripple/scene.h"

extern const fb_figure_def ripple_figures[];

// pictures.c
fb_drawing ripple_bloom_figure, ripple_strip_figure, ripple_joining_figure, ripple_rings_figure, ripple_gallery_figure,
    ripple_without_figure, ripple_pinch_figure;

// warps.c
fb_drawing ripple_warps_figure, ripple_pointer_figure;

// field.c
fb_drawing ripple_slices_figure, ripple_contours_figure, ripple_radius_figure, ripple_merging_figure,
    ripple_bearings_figure, ripple_separable_figure;

// timing.c
fb_drawing ripple_census_figure, ripple_loop_figure, ripple_easing_figure;

// What the pictures share, in pictures.c.
fb_stage ripple_stage_around(double x, double y, double reach);
void ripple_paint(fb_figure *figure, fb_box box, fb_stage stage, fb_run *run, double blooms);
