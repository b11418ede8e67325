// A model that calls GSL.
#include "plain.h"

#include <gsl/gsl_sf_bessel.h>

static bool advance(const fb_step *step) {
  double *state = step->state;
  *state = gsl_sf_bessel_J0(*state);
  return true;
}

static const fb_model model = {.state_size = sizeof(double), .step = advance};
PLAIN_STUDY(library, &model);
