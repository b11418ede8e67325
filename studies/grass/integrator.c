#include "studies/grass/integrator.h"

#include "figures/ticks.h"
#include "models/grass/grass.h"
#include "studies/grass/rig.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>

#define TRIAL_TIME 0.5 // s
#define TRIAL_WIND 2.0 // m/s, switched on over an upright blade
#define TOLERANCE 1e-7

enum { MOST_STEPS = 20000, HALVINGS = 5 };

static grass_rig *new_trial(fb_run *run) {
  const grass_params *params = fb_params(run);
  return grass_rig_new(run, &params->blade, params->wind.shear, TRIAL_WIND);
}

// GSL's state is every joint's bend, and then every joint's rate.
static int motion(double t, const double *state, double *slopes, void *context) {
  grass_rig *rig = context;
  const int segments = rig->design.segments;
  (void)t;

  for (int j = 0; j < segments; j++) {
    rig->pack->joints[j].bend[0] = (float)state[j];
    rig->pack->joints[j].rate[0] = (float)state[segments + j];
  }
  grass_rig_find_loads(rig);

  for (int j = 0; j < segments; j++) {
    slopes[j] = state[segments + j];
    slopes[segments + j] = blade_rate_change(&rig->design, rig->pack, rig->loads, j, 0, 1);
  }
  return GSL_SUCCESS;
}

static bool solve_closely(grass_rig *rig, double *state) {
  const gsl_odeiv2_system system = {.function = motion, .dimension = 2 * (size_t)rig->design.segments, .params = rig};
  gsl_odeiv2_driver *driver = gsl_odeiv2_driver_alloc_y_new(&system, gsl_odeiv2_step_rk8pd, 1e-3, TOLERANCE, TOLERANCE);
  gsl_odeiv2_driver_set_nmax(driver, MOST_STEPS);

  double t = 0;
  const int status = gsl_odeiv2_driver_apply(driver, &t, TRIAL_TIME, state);
  gsl_odeiv2_driver_free(driver);
  return status == GSL_SUCCESS;
}

static double error_of_step(fb_run *run, int substeps, const double *exact) {
  grass_rig *rig = new_trial(run);
  for (int64_t step = 0; step < count_ticks(run, TRIAL_TIME) * substeps; step++)
    grass_rig_advance(rig, fb_dt(run) / substeps);

  double squares = 0;
  for (int j = 0; j < rig->design.segments; j++) {
    const double error = rig->pack->joints[j].bend[0] - exact[j];
    squares += error * error;
  }
  return sqrt(squares);
}

void grass_integrator(fb_run *run, fb_table *table) {
  grass_rig *rig = new_trial(run);
  double exact[2 * BLADE_MOST_SEGMENTS] = {0};
  if (!solve_closely(rig, exact)) return;

  const int fewest = blade_substeps(&rig->design, TRIAL_WIND, 1, 1, fb_dt(run));
  for (int halvings = 0; halvings <= HALVINGS; halvings++) {
    const int substeps = fewest << halvings;
    const double error = error_of_step(run, substeps, exact);
    fb_add_row(table, (grass_integrator_row){.step = 1000 * fb_dt(run) / substeps, .error = error});
  }
}

void grass_measure_integrator(fb_run *run, grass_integrator_results *found) {
  const fb_values steps = fb_column(run, "integrator", "step");
  const fb_values errors = fb_column(run, "integrator", "error");
  found->integrator_order = fb_fit_power(steps, errors).slope;
}
