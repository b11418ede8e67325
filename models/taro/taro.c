// The taro model, as the kit sees it.
#include "models/taro/taro.h"

typedef taro_params fb_param_owner;
static const fb_param rows[] = {
    {.name = "register",
     .offset = offsetof(taro_params, mood),
     .type = FB_CHOICE,
     FB_ROW_CHOICE(TARO_PLAYFUL, "quiet|warm|playful", FB_RESTART,
                   "mood: a still after rain, easier rain, or rain and hands")},
    TARO_PARAMS(FB_ROW){0},
};

#define QUIET_PAUSE 1.5 // s from the end of a shower to the still
#define LEAST_OPEN 0.2  // of the leaf, for mist to settle on

// The beads that there can be by the end of the next call.
static size_t most_beads(const taro_params *params, const taro_state *state) {
  if (state) return state->count + taro_most_drops(params, TARO_MAX_STEP);

  const size_t pair = 2;
  const size_t shower = params->mood == TARO_QUIET ? taro_most_drops(params, params->shower) : 0;
  return (size_t)params->mist + pair + shower;
}

static size_t live_size(const void *params, const void *state) {
  return sizeof(taro_state) + most_beads(params, state) * sizeof(taro_bead);
}

static size_t scratch_size(const void *params, const void *state) {
  return taro_water_scratch(most_beads(params, state));
}

static const char *refusal(const void *values) {
  const taro_params *params = values;
  const taro_words words = taro_read_words(params->words);

  if (words.boxes.count && params->mist && params->calm && taro_open_share(&words.boxes) < LEAST_OPEN)
    return "the words leave under a fifth of the leaf for the mist; make their boxes smaller, or set mist=0";
  return words.refusal;
}

static bool flow(const fb_step *step, int64_t tick, bool raining) {
  taro_state *state = step->state;
  const taro_params *params = step->params;

  if (params->dynamics) taro_leaf_step(&state->leaf, params, &step->hands, state->load, (float)step->dt);
  state->clock = fb_ticks((double)(tick + 1) * step->dt);
  if (raining) taro_rain_step(state, params, step->dt);
  return taro_water_step(state, params, step->scratch, (float)step->dt);
}

static void start(const fb_step *step) {
  taro_state *state = step->state;
  const taro_params *params = step->params;

  state->words = taro_read_words(params->words).boxes;
  taro_rain_start(state, params, step->seed, step->scratch);
  if (params->mood != TARO_QUIET) return;

  for (int64_t tick = 0; state->clock < fb_ticks(params->shower + QUIET_PAUSE); tick++)
    flow(step, tick, state->clock < fb_ticks(params->shower));
  state->weather.intensity = 0;
}

static bool advance(const fb_step *step) {
  const taro_params *params = step->params;
  return params->mood == TARO_QUIET || flow(step, step->tick, true);
}

static const fb_action actions[] = {
    [TARO_POUR] = {.name = "pour"},
    [TARO_LEFT] = {.name = "left", .held = true},
    [TARO_RIGHT] = {.name = "right", .held = true},
    [TARO_UP] = {.name = "up", .held = true},
    [TARO_DOWN] = {.name = "down", .held = true},
    {0},
};

static double get_max_step(const void *) { return TARO_MAX_STEP; }

const fb_model taro_model = {
    .clock = {.unit = "s", .dt = TARO_MAX_STEP, .play = 1},
    .longest_step = get_max_step,
    .params = rows,
    .params_size = sizeof(taro_params),
    .actions = actions,
    .refusal = refusal,
    .live_size = live_size,
    .scratch_size = scratch_size,
    .start = start,
    .step = advance,
};
