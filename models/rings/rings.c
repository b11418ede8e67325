#include "models/rings/rings.h"

FB_PARAM_ROWS(rings_param_rows, rings_params, RINGS_PARAMS);

rings_pattern rings_pattern_of(const rings_params *params) {
  return (rings_pattern){.cells = (float)(params->rings + 1),
                         .radius = (float)params->radius,
                         .gain = params->modulation ? (float)params->gain : 0,
                         .hole = (float)params->hole,
                         .centred = (float)params->slope_at};
}

rings_design rings_design_of(const rings_params *params) {
  const surface_params *ground = &params->ground;
  const int side = params->rings + 2;
  rings_design design = {.pattern = rings_pattern_of(params)};

  for (int j = 0; j < side; j++)
    for (int i = 0; i < side; i++)
      design.slopes[j * side + i] =
          rings_centre_slope(design.pattern, ground->surface, (float)ground->relief, (float)i, (float)j);
  return design;
}

FB_INLINE vec4 corner_slopes(rings_pattern pattern, const float *slopes, spot at) {
  const int side = (int)pattern.cells + 1;
  const int low = (int)rings_cell(pattern, at.t) * side + (int)rings_cell(pattern, at.s);
  const int high = low + side;
  return vec4(slopes[low], slopes[low + 1], slopes[high], slopes[high + 1]);
}

FB_VECTORISED void rings_kernel(rings_pattern pattern, const float *restrict slopes, surface_batch *restrict batch) {
  const int count = batch->count;

  // Looking the slopes up would take as long as all the rest, so it is left out where they are not used.
  if (pattern.centred == 0) {
    for (int i = 0; i < count; i++) batch_put_finish(batch, i, rings_finish(pattern, batch_spot(batch, i), (vec4){0}));
    return;
  }

  for (int i = 0; i < count; i++) {
    const spot at = batch_spot(batch, i);
    batch_put_finish(batch, i, rings_finish(pattern, at, corner_slopes(pattern, slopes, at)));
  }
}

void rings_evaluate(const void *design, surface_batch *batch) {
  const rings_design *rings = design;
  rings_kernel(rings->pattern, rings->slopes, batch);
}

const fb_model rings_model = {.params = rings_param_rows, .params_size = sizeof(rings_params)};
