#include "models/NAME.h"

FB_PARAM_ROWS(pendulum_rows, pendulum_params, PENDULUM_PARAMS);

static void start(const fb_step *step) {
  const pendulum_params *params = step->params;
  pendulum *state = step->state;
  state->angle = params->release;
}

// Returns whether the state is still finite.
static bool advance(const fb_step *step) {
  const pendulum_params *params = step->params;
  pendulum *state = step->state;
  if (!params->dynamics) return true;

  const double pull = params->gravity / params->length * fb_sin(state->angle);
  const double drag = params->friction * state->speed;
  state->speed -= (pull + drag) * step->dt;
  state->angle += state->speed * step->dt;
  if (step->hands.pressed) *state = (pendulum){.angle = fb_atan2(step->hands.x, -step->hands.y)}; // dragged

  return isfinite(state->angle);
}

const fb_model pendulum_model = {
    .clock = {.unit = "s", .dt = 1.0 / 120, .play = 1},
    .params = pendulum_rows,
    .params_size = sizeof(pendulum_params),
    .state_size = sizeof(pendulum),
    .start = start,
    .step = advance,
};
