#include "models/fallingwater/fallingwater.h"

FB_PARAM_ROWS(water_param_rows, water_params, WATER_PARAMS);

// The bins go past the diagonal plus the most that the ground can add to it.
constexpr int BINS_A_METRE = 64;
constexpr int BINS = 24 * BINS_A_METRE;

typedef struct {
  // The parameters that the ground was last surveyed with.
  double surface, relief, downhill, steepness;

  uint32_t nearer[BINS + 1]; // how many of the grid's points are wet at each reach
  float fall;                // one more of those parameters
} water_state;

// Where the flow starts in the state, if there is one.
enum { FLOW_OFFSET = (sizeof(water_state) / FB_STATE_ALIGNMENT + 1) * FB_STATE_ALIGNMENT };

const float *water_flow(const fb_moment *now) {
  const water_params *params = now->params;
  return params->water == WATER_POURED ? (const float *)now->state + FLOW_OFFSET / sizeof(float) : NULL;
}

double water_reach(const fb_moment *now) {
  const water_params *params = now->params;
  return params->speed * now->t;
}

// In cells of noise, wrapped while still in double.
static float drift(double cells_a_metre, double reach) {
  return (float)(RIPPLE_PERIOD * fb_fract(cells_a_metre * reach / RIPPLE_PERIOD));
}

static float gain_if(const water_params *params, int slope) {
  return params->slope == slope ? (float)params->slope_gain : 0;
}

water_pattern water_pattern_at(const fb_moment *now) {
  const water_params *params = now->params;
  const double reach = water_reach(now);
  const double lean = surface_lean(&params->ground);
  fb_random random = fb_random_stream(now->seed, "noise");

  return (water_pattern){.reach = (float)reach,
                         .downhill = gain_if(params, SLOPE_DOWNHILL),
                         .steepness = gain_if(params, SLOPE_MAGNITUDE),
                         .fall = gain_if(params, SLOPE_HEIGHT),
                         .source = surface_at(&params->ground, -SURFACE_EDGE, -SURFACE_EDGE).value,
                         .band = (float)fb_min(params->band, reach), // all is dry at the start
                         .grain = (float)(1 / params->stone),
                         .screen = (float)params->noise,
                         .ripple = (float)params->ripple,
                         .slow = drift(2.3, reach),
                         .fast = drift(6.1, reach),
                         .lean = (float)lean,
                         .secant = (float)sqrt(1 + lean * lean),
                         .key = (float)(fb_random_bits(&random) >> 41)}; // few enough bits for a float
}

typedef struct {
  water_pattern water;
  uint32_t *bins;
} survey;

static void count_points(void *context, surface_batch *batch) {
  const survey *self = context;

  // Two loops, so that the first vectorises.
  float distances[SURFACE_BATCH];
  for (int i = 0; i < batch->count; i++) distances[i] = water_distance(self->water, batch_spot(batch, i));
  for (int i = 0; i < batch->count; i++) self->bins[(int)fb_minf(distances[i] * BINS_A_METRE + 1, BINS)]++;
}

static bool is_surveyed(const water_state *state, const water_params *params) {
  return state->surface == params->ground.surface && state->relief == params->ground.relief &&
         state->downhill == gain_if(params, SLOPE_DOWNHILL) && state->steepness == gain_if(params, SLOPE_MAGNITUDE) &&
         state->fall == gain_if(params, SLOPE_HEIGHT);
}

static float *flow_of(const fb_step *step) { return (float *)step->state + FLOW_OFFSET / sizeof(float); }

// The order in which the rule wets the ground changes only with the parameters, so it is surveyed only then.
static void survey_ground(const fb_step *step) {
  const water_params *params = step->params;
  const water_pattern water = water_pattern_at(&(fb_moment){.params = params});
  water_state *state = step->state;

  *state = (water_state){.surface = params->ground.surface,
                         .relief = params->ground.relief,
                         .downhill = water.downhill,
                         .steepness = water.steepness,
                         .fall = water.fall};
  surface_scan(&params->ground, params->ground.samples, count_points, &(survey){.water = water, .bins = state->nearer});
  for (int bin = 0; bin < BINS; bin++) state->nearer[bin + 1] += state->nearer[bin];

  if (params->water == WATER_POURED) flow_lay_ground(flow_of(step), &params->flow, &params->ground);
}

static bool advance(const fb_step *step) {
  const water_params *params = step->params;
  if (!is_surveyed(step->state, params)) survey_ground(step);

  if (params->water == WATER_BY_RULE) return true;
  return flow_advance(flow_of(step), step->scratch, &params->flow, step->t, step->dt);
}

double water_wet_share(const fb_moment *now) {
  const water_params *params = now->params;
  if (params->water == WATER_POURED) return flow_wet_share(water_flow(now), params->flow.cells);

  const water_state *state = now->state;
  const double place = fb_min(water_reach(now) * BINS_A_METRE, BINS);
  const int bin = (int)fb_min(place, BINS - 1);
  return fb_mix(state->nearer[bin], state->nearer[bin + 1], place - bin) / state->nearer[BINS];
}

static size_t live_size(const void *given, const void *state) {
  (void)state;
  const water_params *params = given;
  return params->water == WATER_POURED ? FLOW_OFFSET + flow_size(&params->flow) : sizeof(water_state);
}

static size_t scratch_size(const void *given, const void *state) {
  (void)state;
  const water_params *params = given;
  return params->water == WATER_POURED ? flow_scratch_size(&params->flow) : 0;
}

const fb_model water_model = {.clock = {.unit = "s", .dt = 1.0 / 120, .play = 1},
                              .params = water_param_rows,
                              .params_size = sizeof(water_params),
                              .live_size = live_size,
                              .scratch_size = scratch_size,
                              .start = survey_ground,
                              .step = advance};
