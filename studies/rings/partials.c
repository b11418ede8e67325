// The surface's partials: by dual numbers against GSL, and by finite differences against both.
#include "studies/rings/questions.h"

#include <gsl/gsl_deriv.h>

enum { LEAST_HALVINGS = 3, MOST_HALVINGS = 19 }; // of a step of one

static double along_s(double by, void *probe) { return surface_probed(probe, by, 0).z; }
static double along_t(double by, void *probe) { return surface_probed(probe, 0, by).z; }

static double partial_by_gsl(double (*height)(double by, void *probe), surface_probe *probe) {
  const gsl_function function = {.function = height, .params = probe};
  double partial;
  double estimated_error;
  gsl_deriv_central(&function, 0, 1e-4, &partial, &estimated_error);
  return partial;
}

void surface_check_partials(fb_run *run, surface_partials *found) {
  fb_random random = fb_random_stream(fb_seed(run), "probes");
  *found = (surface_partials){0};

  for (int i = 0; i < SURFACE_PROBES; i++) {
    surface_probe probe = surface_next_probe(run, &random);
    const double ds = partial_by_gsl(along_s, &probe);
    const double dt = partial_by_gsl(along_t, &probe);

    const exact_height in_double = surface_probed(&probe, 0, 0);
    const dual in_float = surface_at(probe.surface, probe.s, probe.t);
    found->derivative_error = fb_max(hypot(in_double.ds - ds, in_double.dt - dt), found->derivative_error);
    found->float_derivative_error = fb_max(hypot(in_float.ds - ds, in_float.dt - dt), found->float_derivative_error);
  }
}

static double float_height(const surface_probe *at, double along_s, double along_t) {
  return surface_at(at->surface, at->s + along_s, at->t + along_t).value;
}

// What a shader gets by comparing a point `ahead` with one `behind`, at the probes that the dual numbers are tried on.
static double difference_error(fb_run *run, double behind, double ahead) {
  fb_random random = fb_random_stream(fb_seed(run), "probes");
  double worst = 0;

  for (int i = 0; i < SURFACE_PROBES; i++) {
    const surface_probe at = surface_next_probe(run, &random);
    const double ds = (float_height(&at, ahead, 0) - float_height(&at, -behind, 0)) / (ahead + behind);
    const double dt = (float_height(&at, 0, ahead) - float_height(&at, 0, -behind)) / (ahead + behind);

    const exact_height exact = surface_probed(&at, 0, 0);
    worst = fmax(worst, hypot(ds - exact.ds, dt - exact.dt));
  }
  return worst;
}

void rings_differences(fb_run *run, fb_table *table) {
  for (int halvings = MOST_HALVINGS; halvings >= LEAST_HALVINGS; halvings--) {
    const double step = ldexp(1, -halvings);
    const difference_row row = {
        .step = step, .error = difference_error(run, 0, step), .central_error = difference_error(run, step, step)};
    fb_add_row(table, row);
  }
}

void rings_best_differences(fb_run *run, difference_results *found) {
  found->best_difference_error = fb_least(fb_column(run, "differences", "error"));
  found->best_central_error = fb_least(fb_column(run, "differences", "central_error"));
}
