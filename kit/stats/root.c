// Roots, by Brent's method.
#include "kit/stats/stats.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_roots.h>
#include <math.h>

enum { MOST_ITERATIONS = 200 };

static double close_in(gsl_root_fsolver *solver, double tolerance) {
  for (int i = 0; i < MOST_ITERATIONS && gsl_root_fsolver_iterate(solver) == GSL_SUCCESS; i++) {
    const double width = gsl_root_fsolver_x_upper(solver) - gsl_root_fsolver_x_lower(solver);
    if (width <= tolerance) return gsl_root_fsolver_root(solver);
  }
  return NAN;
}

double fb_find_root(double (*function)(double x, void *context), void *context, double from, double to,
                    double tolerance) {
  gsl_function problem = {.function = function, .params = context};
  gsl_root_fsolver *solver = gsl_root_fsolver_alloc(gsl_root_fsolver_brent);
  const bool is_bracketed = gsl_root_fsolver_set(solver, &problem, from, to) == GSL_SUCCESS;

  const double root = is_bracketed ? close_in(solver, tolerance) : NAN;
  gsl_root_fsolver_free(solver);
  return root;
}
