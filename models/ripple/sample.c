// The field along a row, on the CPU.
#include "models/ripple/ripple.h"

enum { PACK = 64 }; // points that are sampled together

typedef struct {
  float x[PACK];
  float y[PACK];
} points;

typedef struct {
  float field[PACK];
  int sources[PACK];
} samples;

FB_INLINE vec2 point_of(const points *pack, int i) { return vec2(pack->x[i], pack->y[i]); }

FB_INLINE void set_point(points *pack, int i, vec2 point) {
  pack->x[i] = point.x;
  pack->y[i] = point.y;
}

// Counted from the lattice's left or bottom.
FB_INLINE int nearest_line(float pitches, float grid) { return (int)(fb_clampf(pitches, -grid, grid) + grid + 0.5f); }

// A loop for each stage: their chains of arithmetic are then short enough for the processor to overlap.
FB_VECTORISED void ripple_sample_pack(const ripple_shape *given, vec2 first, float step, int from,
                                      samples *restrict out) {
  const ripple_shape shape = *given;
  const int columns = 2 * (int)shape.grid.x + 1;
  points pack;

  for (int i = 0; i < PACK; i++) set_point(&pack, i, vec2(first.x + (float)(from + i) * step, first.y));
  for (int i = 0; i < PACK; i++) set_point(&pack, i, ripple_nudged(shape, point_of(&pack, i)));
  for (int i = 0; i < PACK; i++) set_point(&pack, i, ripple_rippled(shape, point_of(&pack, i)));
  for (int i = 0; i < PACK; i++) set_point(&pack, i, ripple_squeezed(shape, point_of(&pack, i)));
  for (int i = 0; i < PACK; i++) set_point(&pack, i, ripple_twirled(shape, point_of(&pack, i)));

  for (int i = 0; i < PACK; i++) {
    const vec2 cell = ripple_in_pitches(shape, point_of(&pack, i));
    out->field[i] = ripple_lattice(shape, cell);
    out->sources[i] = nearest_line(cell.y, shape.grid.y) * columns + nearest_line(cell.x, shape.grid.x);
  }
}

void ripple_sample_row(const ripple_shape *shape, vec2 first, float step, int count, float *field, int *sources) {
  for (int from = 0; from < count; from += PACK) {
    samples sampled;
    ripple_sample_pack(shape, first, step, from, &sampled);

    const size_t kept = (size_t)(count - from < PACK ? count - from : PACK);
    memcpy(field + from, sampled.field, kept * sizeof *field);
    if (sources) memcpy(sources + from, sampled.sources, kept * sizeof *sources);
  }
}

void ripple_mark_ink(const float *restrict field, size_t count, float threshold, bool *restrict ink) {
  for (size_t i = 0; i < count; i++) ink[i] = field[i] > threshold;
}

ripple_overlap ripple_overlap_of(const bool *first, const bool *second, size_t count) {
  const unsigned char *a = (const unsigned char *)first; // as bytes, the loop vectorises
  const unsigned char *b = (const unsigned char *)second;
  ripple_overlap overlap = {0};

  for (size_t i = 0; i < count; i++) {
    overlap.one += a[i] ^ b[i];
    overlap.either += a[i] | b[i];
  }
  return overlap;
}
