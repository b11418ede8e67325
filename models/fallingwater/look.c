#include "models/fallingwater/look.h"

enum { DEPTH_SHIFT = 16, SPEED_SHIFT = 8 };

static uint32_t byte_of(double share) { return (uint32_t)(255 * fb_min(share, 1) + 0.5); }

void water_map_flow(const fb_moment *now, uint32_t *pixels) {
  const water_params *params = now->params;
  const int cells = params->flow.cells;
  const float *flow = water_flow(now);

  for (int row = 0; row < cells; row++)
    for (int column = 0; column < cells; column++) {
      const double depth = flow_at(flow, cells, FLOW_DEPTH, column, row) / WATER_DEEPEST_SHOWN;
      const double speed = flow_speed(flow, cells, column, row) / WATER_FASTEST_SHOWN;
      pixels[row * cells + column] = byte_of(sqrt(depth)) << DEPTH_SHIFT | byte_of(speed) << SPEED_SHIFT;
    }
}

size_t water_map_size(const water_params *params) {
  return (size_t)params->flow.cells * (size_t)params->flow.cells * sizeof(uint32_t);
}

water_design water_design_at(const fb_moment *now, uint32_t *pixels) {
  const water_params *params = now->params;
  if (params->water == WATER_BY_RULE) return (water_design){.pattern = water_pattern_at(now)};

  water_map_flow(now, pixels);
  return (water_design){.pattern = water_pattern_at(now), .flow_map = pixels, .cells = params->flow.cells};
}

FB_VECTORISED void water_rule_kernel(water_pattern water, surface_batch *batch) {
  const int count = batch->count;
  for (int i = 0; i < count; i++) {
    const spot at = batch_spot(batch, i);
    batch_put_finish(batch, i, finish_rule_water(water, at));
  }
}

FB_INLINE float channel(uint32_t pixel, int shift) { return (float)(int)(pixel >> shift & 255) * (1.0f / 255); }

// One channel of the map between its pixels' centres, as GL filters a texture.
FB_INLINE float filtered(const uint32_t *map, int cells, spot at, int shift) {
  const float last = (float)(cells - 1);
  const float x = fb_clampf((at.s / SURFACE_EDGE + 1) * 0.5f * (float)cells - 0.5f, 0, last);
  const float y = fb_clampf((at.t / SURFACE_EDGE + 1) * 0.5f * (float)cells - 0.5f, 0, last);
  const int column = (int)fb_minf(x, last - 1);
  const int row = (int)fb_minf(y, last - 1);

  const int low = row * cells + column;
  const int high = low + cells;
  const float along = x - (float)column;
  const float below = fb_mixf(channel(map[low], shift), channel(map[low + 1], shift), along);
  const float above = fb_mixf(channel(map[high], shift), channel(map[high + 1], shift), along);
  return fb_mixf(below, above, y - (float)row);
}

FB_VECTORISED void water_flow_kernel(water_pattern water, const uint32_t *restrict map, int cells,
                                     surface_batch *restrict batch) {
  const int count = batch->count;
  for (int i = 0; i < count; i++) {
    const spot at = batch_spot(batch, i);
    const float root_depth = filtered(map, cells, at, DEPTH_SHIFT);
    const float speed = filtered(map, cells, at, SPEED_SHIFT);
    batch_put_finish(batch, i, finish_poured_water(water, at, root_depth, speed));
  }
}

void water_evaluate(const void *design, surface_batch *batch) {
  const water_design *water = design;
  if (water->flow_map) water_flow_kernel(water->pattern, water->flow_map, water->cells, batch);
  else water_rule_kernel(water->pattern, batch);
}
