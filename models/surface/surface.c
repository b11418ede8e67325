#include "models/surface/surface.h"

FB_PARAM_ROWS(surface_param_rows, surface_params, SURFACE_PARAMS);

#define LEAN_OF(index, name, lean, ...) [index] = (lean),
static const double leans[] = {SURFACE_SHAPES(LEAN_OF)};

double surface_lean(const surface_params *surface) { return surface->relief * leans[surface->surface]; }

FB_INLINE void sample_shape(int shape, float relief, surface_batch *batch) {
  const int count = batch->count;
  for (int i = 0; i < count; i++) {
    const dual height = surface_height(shape, relief, batch->s[i], batch->t[i]);
    batch->z[i] = height.value;
    batch->ds[i] = height.ds;
    batch->dt[i] = height.dt;
  }
}

// A loop for each shape, since one that chooses inside would not vectorise.
#define SAMPLE_IF_CHOSEN(index, ...) \
  if (shape == index) sample_shape(index, relief, batch);

FB_VECTORISED void surface_sample_kernel(int shape, float relief, surface_batch *batch) {
  SURFACE_SHAPES(SAMPLE_IF_CHOSEN)
}

void surface_sample(const surface_params *surface, surface_batch *batch) {
  surface_sample_kernel(surface->surface, (float)surface->relief, batch);
}

FB_VECTORISED void surface_line_kernel(surface_line line, surface_batch *batch) {
  const float step_s = (float)line.step_s;
  const float step_t = (float)line.step_t;
  const float pixel = length_of(step_s, step_t);

  for (int i = 0; i < line.count; i++) {
    const float s = (float)line.s + (float)i * step_s;
    const float t = (float)line.t + (float)i * step_t;
    batch_put_spot(batch, i, (spot){.s = s, .t = t, .x = s, .y = t, .s_across = pixel, .t_up = pixel});
  }
}

void surface_sample_line(const surface_params *surface, surface_line line, surface_batch *batch) {
  batch->count = line.count;
  surface_line_kernel(line, batch);
  surface_sample(surface, batch);
}

void surface_scan(const surface_params *surface, int side, surface_visitor *visit, void *context) {
  surface_batch batch;

  for (int row = 0; row < side; row++)
    for (int column = 0; column < side; column += SURFACE_BATCH) {
      const int left = side - column;
      const surface_line line = {.count = left < SURFACE_BATCH ? left : SURFACE_BATCH,
                                 .s = surface_cell_centre(column, side),
                                 .t = surface_cell_centre(row, side),
                                 .step_s = surface_cell_width(side)};
      surface_sample_line(surface, line, &batch);
      visit(context, &batch);
    }
}

typedef struct {
  surface_pattern *pattern;
  const void *design;
  float sums[SURFACE_BATCH]; // one for each place in a batch, so that adding vectorises in a fixed order
} cover_tally;

static void add_cover(void *context, surface_batch *batch) {
  cover_tally *tally = context;
  tally->pattern(tally->design, batch);
  for (int i = 0; i < batch->count; i++) tally->sums[i] += batch->cover[i];
}

double surface_covered(const surface_params *surface, surface_pattern *pattern, const void *design) {
  cover_tally tally = {.pattern = pattern, .design = design};
  surface_scan(surface, surface->samples, add_cover, &tally);

  double sum = 0;
  for (int i = 0; i < SURFACE_BATCH; i++) sum += tally.sums[i];
  return sum / surface->samples / surface->samples;
}
