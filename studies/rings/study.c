// Rings: whether a pattern that is sized by the slope under it lets a viewer read that slope.
#include "figures/rings/figures.h"
#include "studies/rings/questions.h"

static double blue_share(fb_run *run) {
  const rings_params *params = fb_params(run);
  const rings_design design = rings_design_of(params);
  return surface_covered(&params->ground, rings_evaluate, &design);
}

static const fb_control controls[] = {
    {.name = "modulation-off", .settings = "modulation=off", .help = "give every ring the same size"},
    {.name = "at-centre", .settings = "slope_at=centre", .help = "size each ring by the slope at its centre"},
    {0},
};

static const fb_table_def tables[] = {
    {"edges", FB_HEADINGS(EDGE_COLUMNS), "each ring's radii along rays, and its outlines; blank where it meets another",
     rings_edges},
    {"each_ring", FB_HEADINGS(RING_COLUMNS), "the slope at each centre, and that ring's mean radii", rings_each},
    {"fitted", FB_HEADINGS(FITTED_COLUMNS), "the ends of the line fitted to them", rings_fitted},
    {"looks", FB_HEADINGS(LOOK_COLUMNS), "the size in the picture of each hole that is wholly in view", rings_looks},
    {"misleading_pair", FB_HEADINGS(LOOK_COLUMNS), "the two whose areas most belie their slopes",
     rings_misleading_pair},
    {"slope_map", FB_HEADINGS(SLOPE_COLUMNS), "the slope over the chart", rings_slope_map},
    {"slice", FB_HEADINGS(SLICE_COLUMNS), "the pattern along one row of rings", rings_slice},
    {"differences", FB_HEADINGS(DIFFERENCE_COLUMNS), "worst error of forward and central differences in float",
     rings_differences},
    {0},
};

// clang-format off
static const fb_measure_def measures[] = {
    FB_MEASURES(READING_RESULTS)
    FB_MEASURES(GAUGE_RESULTS)
    {.name = "blue_share", .unit = "", .help = "share of the chart that the rings cover", .compute = blue_share},
    FB_MEASURES(DIFFERENCE_RESULTS)
    FB_MEASURES(SURFACE_PARTIALS)
    FB_MEASURES(SHAPE_RESULTS)
    {0},
};
// clang-format on

static const fb_key keys[] = {
    SURFACE_KEY,
    {.name = "M", .help = "rings of one size", .control = "modulation-off"},
    {.name = "K", .help = "size at the point or the centre", .cycle = "slope_at"},
    {0},
};

const fb_study rings_study = {
    .name = "rings",
    .summary = "Rings that grow with the slope of the surface under them",
    .model = &rings_model,
    .duration = 0, // nothing moves
    .controls = controls,
    .tables = tables,
    .measures = measures,
    .headline = "right_by_area, right_by_width, distortion",
    .figures = rings_figures,
    .scene = &rings_scene,
    .keys = keys,
};
