// How well the rings gauge the slope on the chart, where no camera comes between.
#include "studies/rings/questions.h"

#define RESOLUTION 1e-4 // spacings: radii closer than this differ by rounding alone

// The values at the places where `judge` is a number. They go into `kept`.
static fb_values where_defined(fb_values values, fb_values judge, double *kept) {
  size_t count = 0;
  for (size_t i = 0; i < values.count; i++)
    if (!isnan(judge.at[i])) kept[count++] = values.at[i];
  return (fb_values){.at = kept, .count = count};
}

// One ring's radii, along those of its rays that met no other ring.
static fb_values free_radii(fb_values radii, size_t first_row, double kept[RING_RAYS]) {
  const fb_values rays = fb_slice(radii, first_row, first_row + RING_RAYS);
  return where_defined(rays, rays, kept);
}

void rings_each(fb_run *run, fb_table *table) {
  const fb_values s = fb_column(run, "edges", "centre_s");
  const fb_values t = fb_column(run, "edges", "centre_t");
  const fb_values inners = fb_column(run, "edges", "inner");
  const fb_values outers = fb_column(run, "edges", "outer");
  const surface_params *surface = fb_params(run);

  for (size_t first = 0; first < s.count; first += ROWS_A_RING) {
    double kept_inner[RING_RAYS];
    double kept_outer[RING_RAYS];
    const fb_values inner = free_radii(inners, first, kept_inner);
    const fb_values outer = free_radii(outers, first, kept_outer);
    const dual height = surface_at(surface, s.at[first], t.at[first]);

    const ring_row row = {.s = s.at[first],
                          .t = t.at[first],
                          .slope = length_of(height.ds, height.dt),
                          .inner = fb_mean(inner),
                          .outer = fb_mean(outer),
                          .distortion = (fb_most(inner) - fb_least(inner)) / fb_mean(inner)};
    fb_add_row(table, row);
  }
}

// A ring that its neighbours hide on every side has no radius.
static fb_values of_free_rings(fb_run *run, const char *column) {
  const fb_values outer = fb_column(run, "each_ring", "outer");
  double *kept = fb_alloc(run, outer.count, sizeof *kept);
  return where_defined(fb_column(run, "each_ring", column), outer, kept);
}

void rings_gauge(fb_run *run, gauge_results *found) {
  const fb_values slope = of_free_rings(run, "slope");
  const fb_values outer = of_free_rings(run, "outer");
  if (fb_sd(outer) > RESOLUTION) found->radius_correlation = fb_pearson(slope, outer);

  const fb_line_fit fit = fb_fit_line(slope, outer);
  found->radius_gain = fit.slope;
  found->level_radius = fit.intercept;

  found->smallest_radius = fb_least(outer);
  found->largest_radius = fb_most(outer);
  found->hole_ratio = fb_mean(of_free_rings(run, "inner")) / fb_mean(outer);

  const fb_values distortion = of_free_rings(run, "distortion");
  found->distortion = fb_mean(distortion);
  found->worst_distortion = fb_most(distortion);
}

void rings_fitted(fb_run *run, fb_table *table) {
  const fb_values slope = fb_column(run, "each_ring", "slope");
  const double level_radius = fb_measure(run, "level_radius");
  const double gain = fb_measure(run, "radius_gain");

  const double ends[] = {fb_least(slope), fb_most(slope)};
  for (size_t i = 0; i < FB_COUNT(ends); i++)
    fb_add_row(table, (fitted_row){.slope = ends[i], .outer = level_radius + gain * ends[i]});
}
