#include "models/swing.h"

FB_PARAM_ROWS(pendulum_rows, pendulum_params, PENDULUM_PARAMS);

static void start(const fb_step *step) {
  const pendulum_params *params = step->params;
  pendulum *state = step->state;
  state->angle = params->release;
}

static bool advance(const fb_step *step) {
  const pendulum_params *params = step->params;
  pendulum *state = step->state;
  if (!params->dynamics) return true;
  if (fb_acting(&step->hands, 0)) state->speed += 1;
  state->speed -= (9.81 / params->length * fb_sin(state->angle) + params->friction * state->speed) * FB_DT;
  state->angle += state->speed * FB_DT;
  return isfinite(state->angle);
}

const fb_model pendulum_model = {
    .params = pendulum_rows,
    .params_size = sizeof(pendulum_params),
    .actions = (const fb_action[]){{"push"}, {0}},
    .state_size = sizeof(pendulum),
    .start = start,
    .step = advance,
};
