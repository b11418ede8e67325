// In the order of the article.
#include "figures/ripple/figures.h"

const fb_figure_def ripple_figures[] = {
    {"bloom", "the picture just after full bloom", ripple_bloom_figure, 520, .picture = true},
    {"strip", "one bloom, frame by frame", ripple_strip_figure, 376, .picture = true},
    {"slices", "the field along a row and a diagonal, with its sources", ripple_slices_figure, 460},
    {"contours", "the field as a map, at rest and in full bloom", ripple_contours_figure, 370},
    {"radius", "the middle blob's radius against angle, beside a lone one's", ripple_radius_figure, 330},
    {"merging", "blobs at rest against the threshold", ripple_merging_figure, 270},
    {"joining", "the lattice above, at and below the threshold of merging", ripple_joining_figure, 180,
     .picture = true},
    {"warps", "each warp's displacement", ripple_warps_figure, 268, .picture = true},
    {"without", "the full bloom without each warp", ripple_without_figure, 440, .picture = true},
    {"loop", "the pitch, the return to the grid, and one bloom against another", ripple_loop_figure, 520},
    {"census", "blobs and ink through a bloom, with merges and pinches", ripple_census_figure, 520},
    {"pinch", "a piece comes off a blob", ripple_pinch_figure, 200, .picture = true},
    {"separable", "cost and error of three ways to sum the sources", ripple_separable_figure, 320},
    {"pointer", "the pointer parts the lattice and takes the rings", ripple_pointer_figure, 268, .picture = true},
    {"easing", "the pointer at 60 and 120 Hz, beside a per-frame lerp", ripple_easing_figure, 500},
    {0},
};
