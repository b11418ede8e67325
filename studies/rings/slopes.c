// The ground under the rings: its slope over the chart and along one row of them, and the constants of its shape.
#include "studies/rings/questions.h"

enum { MAP_SIDE = 80, SLICE_POINTS = 4 * SURFACE_BATCH };

#define SLICE_PLACE 0.7 // of the way up the rows

static void add_slopes(void *table, surface_batch *batch) {
  for (int i = 0; i < batch->count; i++)
    fb_add_row(table, (slope_row){.s = batch->s[i], .t = batch->t[i], .slope = length_of(batch->ds[i], batch->dt[i])});
}

void rings_slope_map(fb_run *run, fb_table *table) { surface_scan(fb_params(run), MAP_SIDE, add_slopes, table); }

void rings_slice(fb_run *run, fb_table *table) {
  const rings_params *params = fb_params(run);
  const rings_design design = rings_design_of(params);
  const double t = ceil(SLICE_PLACE * params->rings) * rings_spacing(design.pattern) - SURFACE_EDGE;
  surface_batch batch;

  for (int first = 0; first < SLICE_POINTS; first += SURFACE_BATCH) {
    const surface_line line = {.count = SURFACE_BATCH,
                               .s = surface_cell_centre(first, SLICE_POINTS),
                               .t = t,
                               .step_s = surface_cell_width(SLICE_POINTS)};
    surface_sample_line(&params->ground, line, &batch);
    rings_evaluate(&design, &batch);

    for (int i = 0; i < batch.count; i++) {
      const double slope = length_of(batch.ds[i], batch.dt[i]);
      fb_add_row(table, (slice_row){.s = batch.s[i], .t = t, .slope = slope, .cover = batch.cover[i]});
    }
  }
}

// So that the numbers in the article's formulas are checked against the ones that are compiled.
void rings_shape(fb_run *run, shape_results *found) {
  found->chart_side = 2 * SURFACE_EDGE;
  found->windmill_amplitude = WINDMILL_AMPLITUDE;
  found->windmill_fade = WINDMILL_FADE;
  found->qubert_spacing = QUBERT_SPACING;
  found->qubert_sharpness = QUBERT_SHARPNESS;
  found->lean = atan(surface_lean(fb_params(run))) * 180 / FB_PI;
}
