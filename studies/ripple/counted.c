#include "studies/ripple/counted.h"

#include "models/ripple/shape.glsl"

// This copy of the function takes a counter first, so the count is of the code that really runs.
#define ripple_lattice(...) counting_lattice(double *exp_calls, __VA_ARGS__)
#define fb_expf(x) counting_exp(exp_calls, x)

static float counting_exp(double *exp_calls, float x) {
  ++*exp_calls;
  return (fb_expf)(x); // NOLINT(readability-redundant-parentheses): they suppress the macro
}

#include "models/ripple/lattice.glsl"

double ripple_counted_lattice(const ripple_shape *shape, vec2 cell, double *exp_calls) {
  return counting_lattice(exp_calls, *shape, cell);
}
