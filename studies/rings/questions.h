// The questions that the rings study asks, by the file that answers them. Radii are in spacings of the rings.
#pragma once

#include "models/rings/rings.h"
#include "studies/surface_questions.h"

// edges.c

// A ring takes this many rows of "edges": one a ray, the first ray again to close its outline, and a gap.
constexpr int RING_RAYS = 16;
constexpr int ROWS_A_RING = RING_RAYS + 2;

#define EDGE_COLUMNS(C) \
  C(centre_s, "") C(centre_t, "") C(inner, "") C(outer, "") C(s, "") C(t, "") C(hole_s, "") C(hole_t, "")
FB_COLUMNS(edge_row, EDGE_COLUMNS);
void rings_edges(fb_run *run, fb_table *table);

// gauge.c

#define RING_COLUMNS(C) C(s, "") C(t, "") C(slope, "") C(inner, "") C(outer, "") C(distortion, "")
FB_COLUMNS(ring_row, RING_COLUMNS);
void rings_each(fb_run *run, fb_table *table);

#define GAUGE_RESULTS(R)                                                                                     \
  R(radius_correlation, "", "Pearson correlation of the outer radius with the slope at the centre")          \
  R(radius_gain, "", "slope of the line fitted to the rings' radii against the ground's slope, in spacings") \
  R(level_radius, "", "radius that the line fitted to the rings gives on level ground")                      \
  R(smallest_radius, "", "least outer radius, in spacings")                                                  \
  R(largest_radius, "", "greatest outer radius, in spacings")                                                \
  R(hole_ratio, "", "mean inner radius over mean outer")                                                     \
  R(distortion, "", "range of a ring's inner radius over its mean, for the mean ring")                       \
  R(worst_distortion, "", "range of a ring's inner radius over its mean, for the worst ring")
FB_RESULTS(gauge_results, GAUGE_RESULTS, rings_gauge);

#define FITTED_COLUMNS(C) C(slope, "") C(outer, "")
FB_COLUMNS(fitted_row, FITTED_COLUMNS);
void rings_fitted(fb_run *run, fb_table *table);

// looks.c

#define LOOK_COLUMNS(C) C(s, "") C(t, "") C(slope, "") C(area, "") C(width, "")
FB_COLUMNS(look_row, LOOK_COLUMNS);
void rings_looks(fb_run *run, fb_table *table);
void rings_misleading_pair(fb_run *run, fb_table *table);

#define READING_RESULTS(R)                                                                                        \
  R(right_by_area, "", "share of pairs of rings in view in which the steeper has the larger hole in the picture") \
  R(right_by_width, "", "share of pairs of rings in which the steeper one has the wider hole in the picture")     \
  R(seen_share, "", "share of the rings whose holes are wholly in view")
FB_RESULTS(reading_results, READING_RESULTS, rings_reading);

// slopes.c

#define SLOPE_COLUMNS(C) C(s, "") C(t, "") C(slope, "")
FB_COLUMNS(slope_row, SLOPE_COLUMNS);
void rings_slope_map(fb_run *run, fb_table *table);

#define SLICE_COLUMNS(C) C(s, "") C(t, "") C(slope, "") C(cover, "")
FB_COLUMNS(slice_row, SLICE_COLUMNS);
void rings_slice(fb_run *run, fb_table *table);

#define SHAPE_RESULTS(R)                                                            \
  R(chart_side, "", "length of a side of the chart")                                \
  R(windmill_amplitude, "", "the constant A of the windmill's formula")             \
  R(windmill_fade, "", "the constant F of the windmill's formula")                  \
  R(qubert_spacing, "", "distance between the front corners of the qubert's cubes") \
  R(qubert_sharpness, "", "the constant b of the qubert's formula")                 \
  R(lean, "°", "the angle by which the sheet leans")
FB_RESULTS(shape_results, SHAPE_RESULTS, rings_shape);

// partials.c

#define DIFFERENCE_COLUMNS(C) C(step, "") C(error, "") C(central_error, "")
FB_COLUMNS(difference_row, DIFFERENCE_COLUMNS);
void rings_differences(fb_run *run, fb_table *table);

#define DIFFERENCE_RESULTS(R)                                                                     \
  R(best_difference_error, "", "worst error of forward differences in float, at their best step") \
  R(best_central_error, "", "worst error of central differences in float, at their best step")
FB_RESULTS(difference_results, DIFFERENCE_RESULTS, rings_best_differences);
