// The shader's sum of the sources, compiled so that it counts its own exponentials.
#pragma once

#include "kit/core/glsl.h"

typedef struct ripple_shape ripple_shape;

// As ripple_lattice, adding to `exp_calls`.
double ripple_counted_lattice(const ripple_shape *shape, vec2 cell, double *exp_calls);
