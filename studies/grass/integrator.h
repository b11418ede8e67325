// The model's step against GSL's rk8pd, on the same equations.
#pragma once

#include "kit/fieldbook.h"

#define GRASS_INTEGRATOR_RESULTS(R) R(integrator_order, "", "order at which the step converges on rk8pd")
FB_RESULTS(grass_integrator_results, GRASS_INTEGRATOR_RESULTS, grass_measure_integrator);

#define GRASS_INTEGRATOR_COLUMNS(C) C(step, "ms") C(error, "rad")
FB_COLUMNS(grass_integrator_row, GRASS_INTEGRATOR_COLUMNS);
void grass_integrator(fb_run *run, fb_table *table);
