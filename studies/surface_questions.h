// What both studies of a patterned surface ask of the surface itself. Their parameters start with its own.
#pragma once

#include "kit/fieldbook.h"
#include "models/surface/exact.h"
#include "models/surface/surface.h"

enum { SURFACE_PROBES = 200 };

typedef struct {
  const surface_params *surface;
  double s, t;
} surface_probe;

// A place that float and double both hold exactly, so that they are compared at the same point. It is rounded by
// floor, because gcc 12's vectoriser drops a pair of casts from double to float and back.
FB_INLINE double surface_random_place(fb_random *random) {
  const double grain = 0x1p-21; // the spacing of floats from 4 to 8
  const double place = fb_random_between(random, -SURFACE_EDGE, SURFACE_EDGE);
  return grain * floor(place / grain);
}

// Probes are random, since a regular grid could keep to the lines of symmetry.
FB_INLINE surface_probe surface_next_probe(fb_run *run, fb_random *random) {
  const double s = surface_random_place(random);
  const double t = surface_random_place(random);
  return (surface_probe){.surface = fb_params(run), .s = s, .t = t};
}

FB_INLINE exact_height surface_probed(const surface_probe *probe, double along_s, double along_t) {
  return surface_exact(probe->surface->surface, probe->surface->relief, probe->s + along_s, probe->t + along_t);
}

#define SURFACE_PARTIALS(R)                                                                     \
  R(derivative_error, "", "worst gap between the dual numbers' partials, in double, and GSL's") \
  R(float_derivative_error, "", "worst error of dual numbers in float, as the shader has them")
FB_RESULTS(surface_partials, SURFACE_PARTIALS, surface_check_partials); // in rings/partials.c

#define SURFACE_KEY {.name = "U", .help = "switch the surface", .cycle = "surface"}
