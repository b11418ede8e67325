// From the clocks and the pointer to the shape of one frame.
#include "models/ripple/ripple.h"

#define RIM_SHARE 0.73 // of the way to the corners of the open lattice
#define LEAST_RIM 2.0  // pitches

static vec2 point(double x, double y) { return vec2((float)x, (float)y); }

double ripple_energy(const fb_moment *now) {
  const ripple_state *state = now->state;
  return (1 - fb_cos(FB_TAU * state->bloom)) / 2;
}

void ripple_set_sigma(ripple_shape *shape, double sigma) {
  shape->sharpness = (float)(0.5 / (sigma * sigma));
  shape->far_share = fb_expf(-2 * shape->sharpness);
}

// Sources fade out smoothly over the pitch round `half_extent`, so at most one column each side is dimmed.
double ripple_lit(double half_extent, int grid) {
  const double edge = half_extent + 0.5;
  return fb_min(floor(edge) + fb_smoothstep(0, 1, fb_fract(edge)), grid + 1);
}

static void light_lattice(ripple_shape *shape, const ripple_params *params, double energy) {
  const double open = fb_smoothstep(0, 0.7, energy);
  const double across = fb_mix(params->rx_rest, params->rx_open, open);
  const double up = fb_mix(params->ry_rest, params->ry_open, open);

  shape->pitch = (float)(params->pitch * (1 + params->zoom * energy));
  shape->threshold = (float)params->threshold;
  shape->grid = point(params->grid_nx, params->grid_ny);
  shape->lit = point(ripple_lit(across, params->grid_nx), ripple_lit(up, params->grid_ny));
  ripple_set_sigma(shape, params->sigma);

  const double corner = sqrt(params->rx_open * params->rx_open + params->ry_open * params->ry_open);
  const double rim = shape->pitch * fb_max(RIM_SHARE * corner, LEAST_RIM);
  shape->per_rim_squared = (float)(1 / (rim * rim));
}

static void raise_rings(ripple_shape *shape, const fb_moment *now, double amount) {
  const ripple_params *params = now->params;
  const ripple_state *state = now->state;

  shape->ripple = (float)(amount * params->ripple_max);
  shape->wavenumber = (float)(1 / params->wavelength);
  shape->ripple_phase = (float)state->ripple;
  shape->squeeze = (float)(amount * params->squeeze_max);
  shape->wobble = (float)(amount * params->wobble_max);
  shape->wobble_phase = (float)state->wobble;
}

// The twirl swings from one hand to the other, and lingers near each, so that few blooms are left straight.
static void wind_spiral(ripple_shape *shape, const fb_moment *now, double amount) {
  const ripple_params *params = now->params;
  const ripple_state *state = now->state;
  const double swing = fb_sin(FB_PI / 2 * fb_cos(FB_TAU * state->twirl));
  const double drift = amount * params->drift_max;

  shape->twirl = (float)(amount * swing * params->twirl_max / FB_TAU) * sqrtf(shape->per_rim_squared);
  shape->drift = point(drift * fb_cos(FB_TAU * state->drift), drift * fb_sin(FB_TAU * state->drift));
}

static void place_pointer(ripple_shape *shape, const fb_moment *now, double amount) {
  const ripple_params *params = now->params;
  const ripple_state *state = now->state;

  shape->pointer = point(state->pointer_x, state->pointer_y);
  shape->push = (float)(amount * params->cursor_push);
  shape->push_sharpness = (float)(1 / (params->cursor_radius * params->cursor_radius));
  shape->origin = ripple_scaled(ripple_drifted(*shape, shape->pointer), (float)amount);
}

// One energy drives three stages, each later than the last: the lattice opens, rings form, and they spiral.
ripple_shape ripple_shape_of(const fb_moment *now) {
  const ripple_params *params = now->params;
  const ripple_state *state = now->state;
  const double energy = ripple_energy(now);
  ripple_shape shape = {0};

  light_lattice(&shape, params, energy);
  raise_rings(&shape, now, params->dynamics * fb_smoothstep(0.05, 0.75, energy));
  wind_spiral(&shape, now, params->dynamics * fb_smoothstep(0.5, 1, energy));
  place_pointer(&shape, now, params->dynamics * state->strength);
  return shape;
}
