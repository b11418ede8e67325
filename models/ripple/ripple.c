// The ripple model: its clocks, and the pointer that it follows.
#include "models/ripple/ripple.h"

#include <stdlib.h>

FB_PARAM_ROWS(ripple_param_rows, ripple_params, RIPPLE_PARAMS);

#define FAINTEST_POINTER 1e-5  // below this it moves nothing by a thousandth of a pixel, and is let go
#define FURTHEST_POINTER 100   // far outside any view; a run file could ask for more than a float's sine can take
#define TUNED_FRAME (1.0 / 60) // s, for which the per-frame share is right

bool ripple_read_colour(const char *text, fb_colour *colour) {
  text += strspn(text, " ");
  if (*text == '#') text++;

  const size_t digits = strspn(text, "0123456789abcdefABCDEF");
  const char *rest = text + digits + strspn(text + digits, " ");
  *colour = (fb_colour)strtoul(text, NULL, 16);

  // Each of three digits stands for two.
  if (digits == 3) *colour = 0x11 * ((*colour & 0xf00) << 8 | (*colour & 0xf0) << 4 | (*colour & 0xf));
  return (digits == 3 || digits == 6) && !*rest;
}

static const char *refusal(const void *values) {
  const ripple_params *params = values;
  fb_colour colour;

  if (!ripple_read_colour(params->ink, &colour)) return "ink must be a colour such as #1b1b1b";
  if (!ripple_read_colour(params->paper, &colour)) return "paper must be a colour such as #fcfcfc";
  return NULL;
}

static double first_phase(const fb_step *step, const char *warp) {
  fb_random random = fb_random_stream(step->seed, warp);
  return fb_random_between(&random, 0, 1);
}

static void start(const fb_step *step) {
  ripple_state *state = step->state;
  state->ripple = first_phase(step, "ripple");
  state->twirl = first_phase(step, "twirl");
  state->drift = first_phase(step, "drift");
  state->wobble = first_phase(step, "wobble");
}

static void turn(double *phase, double rate, double dt) { *phase = fb_fract(*phase + rate * dt); }

// A pointer that comes back after it has faded starts where it is, and does not sweep in from where it left.
static void follow(ripple_state *state, const ripple_params *params, fb_hands hands) {
  const double frame = params->easing == RIPPLE_PER_FRAME ? TUNED_FRAME : ripple_get_frame_period(params);
  const double share = 1 - fb_exp(-frame / params->cursor_ease);

  if (hands.present) {
    const double moved = state->strength > 0 ? share : 1;
    state->pointer_x = fb_mix(state->pointer_x, fb_clamp(hands.x, -FURTHEST_POINTER, FURTHEST_POINTER), moved);
    state->pointer_y = fb_mix(state->pointer_y, fb_clamp(hands.y, -FURTHEST_POINTER, FURTHEST_POINTER), moved);
  }

  state->strength = fb_mix(state->strength, hands.present, share);
  if (state->strength < FAINTEST_POINTER) state->strength = 0;
}

// Whether this tick is the nearest to the end of a display frame.
static bool ends_frame(const fb_step *step) {
  const double frames_per_tick = step->dt / ripple_get_frame_period(step->params);
  const double middle = (double)step->tick + 0.5;
  return floor((middle + 1) * frames_per_tick) > floor(middle * frames_per_tick);
}

static bool advance(const fb_step *step) {
  const ripple_params *params = step->params;
  ripple_state *state = step->state;

  turn(&state->bloom, 1 / params->bloom_sec, step->dt);
  turn(&state->ripple, params->ripple_rate, step->dt);
  turn(&state->twirl, params->twirl_rate, step->dt);
  turn(&state->drift, params->drift_rate, step->dt);
  turn(&state->wobble, params->wobble_rate, step->dt);

  if (ends_frame(step)) follow(state, params, step->hands);
  return isfinite(state->pointer_x + state->pointer_y);
}

// A longer step would skip frames.
static double get_max_step(const void *params) { return ripple_get_frame_period(params); }

const fb_model ripple_model = {
    .clock = {.unit = "s", .dt = 1.0 / 120, .play = 1},
    .longest_step = get_max_step,
    .params = ripple_param_rows,
    .params_size = sizeof(ripple_params),
    .refusal = refusal,
    .state_size = sizeof(ripple_state),
    .start = start,
    .step = advance,
};
