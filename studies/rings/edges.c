// Each ring as the pattern draws it, found by walking out from its centre until the colour changes.
#include "studies/rings/questions.h"

constexpr int STEPS = 128; // along a ray one spacing long

typedef struct {
  const surface_batch *ray;
  float mark; // of the ring that it starts in
  int step;
} walk;

// Walks on to where the ray next enters or leaves its ring, and gives the radius; NaN if another ring comes first.
static double next_edge(walk *self, bool entering) {
  const surface_batch *ray = self->ray;

  for (; self->step < ray->count; self->step++) {
    const float before = ray->cover[self->step - 1];
    const float now = ray->cover[self->step];
    const bool blue = now >= 0.5f;
    if (blue && ray->mark[self->step] != self->mark) break;
    if (blue == entering) return (self->step - (now - 0.5) / (now - before)) / STEPS;
  }

  self->step = ray->count;
  return NAN;
}

static edge_row trace_ray(const rings_params *params, const rings_design *design, int i, int j, double bearing) {
  const double spacing = rings_spacing(design->pattern);
  const double step = spacing / STEPS;
  const surface_line line = {.count = STEPS,
                             .s = i * spacing - SURFACE_EDGE,
                             .t = j * spacing - SURFACE_EDGE,
                             .step_s = cos(bearing) * step,
                             .step_t = sin(bearing) * step};
  surface_batch ray;
  surface_sample_line(&params->ground, line, &ray);

  // With pixels two steps wide, the samples on either side of an edge both lie on its straight ramp.
  for (int k = 0; k < STEPS; k++) {
    ray.s_across[k] = (float)(2 * step);
    ray.t_up[k] = (float)(2 * step);
  }
  rings_evaluate(design, &ray);

  walk outward = {.ray = &ray, .mark = rings_mark(design->pattern, (float)i, (float)j), .step = 1};
  const double inner = next_edge(&outward, true);
  const double outer = next_edge(&outward, false);
  return (edge_row){.centre_s = line.s,
                    .centre_t = line.t,
                    .inner = inner,
                    .outer = outer,
                    .s = line.s + line.step_s * STEPS * outer,
                    .t = line.t + line.step_t * STEPS * outer,
                    .hole_s = line.s + line.step_s * STEPS * inner,
                    .hole_t = line.t + line.step_t * STEPS * inner};
}

static void trace_ring(fb_table *table, const rings_params *params, const rings_design *design, int i, int j) {
  const edge_row first = trace_ray(params, design, i, j, 0);
  fb_add_row(table, first);

  for (int ray = 1; ray < RING_RAYS; ray++) {
    const edge_row row = trace_ray(params, design, i, j, FB_TAU * ray / RING_RAYS);
    fb_add_row(table, row);
  }

  const edge_row gap = {.centre_s = first.centre_s,
                        .centre_t = first.centre_t,
                        .inner = NAN,
                        .outer = NAN,
                        .s = NAN,
                        .t = NAN,
                        .hole_s = NAN,
                        .hole_t = NAN};
  fb_add_row(table, first);
  fb_add_row(table, gap);
}

void rings_edges(fb_run *run, fb_table *table) {
  const rings_params *params = fb_params(run);
  const rings_design design = rings_design_of(params);

  for (int j = 1; j <= params->rings; j++)
    for (int i = 1; i <= params->rings; i++) trace_ring(table, params, &design, i, j);
}
