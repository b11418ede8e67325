// A parametric surface, and batches of points on it for a pattern to finish. Callers own every pointer.
// The chart is the flat square of its parameters (s, t).
#pragma once

#include "kit/core/glsl.h"
#include "kit/core/model.h"
#include "models/surface/shapes.glsl"
#include "models/surface/spot.glsl"

#define SURFACE_OPTION(index, name, ...) "|" #name
#define SURFACE_PARAMS(P)                                                                        \
  P(CHOICE, surface, 0, &SURFACE_SHAPES(SURFACE_OPTION)[1], FB_LIVE, "the shape of the surface") \
  P(NUMBER, relief, 1, 0, 2, "", FB_LIVE, "multiplies its heights")                              \
  P(NUMBER, elevation, 40, 10, 90, "°", FB_LIVE, "how far above the horizon the camera stands")  \
  P(INTEGER, samples, 256, 16, 4096, "", FB_RESTART, "points a side of the grid that shares of it are counted on")

FB_PARAM_STRUCT(surface_params, SURFACE_PARAMS);
extern const fb_param surface_param_rows[];

enum { SURFACE_BATCH = 256 };

#define BATCH_FIELD(name) _Alignas(FB_STATE_ALIGNMENT) float name[SURFACE_BATCH];
typedef struct {
  SPOT_FIELDS(BATCH_FIELD)
  FINISH_FIELDS(BATCH_FIELD)
  int count;
} surface_batch;

#define BATCH_GET(name) .name = batch->name[i],
#define BATCH_PUT(name) batch->name[i] = value.name;

// clang-format off
FB_INLINE spot batch_spot(const surface_batch *batch, int i) { return (spot){SPOT_FIELDS(BATCH_GET)}; }
FB_INLINE finish batch_finish(const surface_batch *batch, int i) { return (finish){FINISH_FIELDS(BATCH_GET)}; }
FB_INLINE void batch_put_spot(surface_batch *batch, int i, spot value) { SPOT_FIELDS(BATCH_PUT) }
FB_INLINE void batch_put_finish(surface_batch *batch, int i, finish value) { FINISH_FIELDS(BATCH_PUT) }
// clang-format on

// Fills in a batch's finishes from its spots. `design` is the pattern's own.
typedef void surface_pattern(const void *design, surface_batch *batch);

// Fills in the heights and partials at a batch's s and t.
void surface_sample(const surface_params *surface, surface_batch *batch);

// Evenly spaced points of the chart.
typedef struct {
  int count;   // at most SURFACE_BATCH
  double s, t; // the first
  double step_s, step_t;
} surface_line;

// Makes a batch of the spots along a line, each a pixel one step wide.
void surface_sample_line(const surface_params *surface, surface_line line, surface_batch *batch);

// Calls `visit` with batches that go, row by row, through the centres of side x side cells.
typedef void surface_visitor(void *context, surface_batch *batch);
void surface_scan(const surface_params *surface, int side, surface_visitor *visit, void *context);

// The share of the chart that a pattern covers, on the grid of `samples`.
double surface_covered(const surface_params *surface, surface_pattern *pattern, const void *design);

// The tangent of the angle by which the sheet leans.
double surface_lean(const surface_params *surface);

FB_INLINE dual surface_at(const surface_params *surface, double s, double t) {
  return surface_height(surface->surface, (float)surface->relief, (float)s, (float)t);
}

// A spot with only its place, height and partials.
FB_INLINE spot surface_spot_at(const surface_params *surface, double s, double t) {
  const dual height = surface_at(surface, s, t);
  return (spot){.s = (float)s, .t = (float)t, .z = height.value, .ds = height.ds, .dt = height.dt};
}

FB_INLINE double surface_cell_width(int side) { return 2.0 * SURFACE_EDGE / side; }
FB_INLINE double surface_cell_centre(int cell, int side) { return SURFACE_EDGE * ((2.0 * cell + 1) / side - 1); }
