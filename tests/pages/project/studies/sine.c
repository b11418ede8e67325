// A model that calls libm.
#include "plain.h"

static bool advance(const fb_step *step) {
  double *state = step->state;
  *state += sin(*state + 1);
  return true;
}

static const fb_model model = {.state_size = sizeof(double), .step = advance};
PLAIN_STUDY(sine, &model);
