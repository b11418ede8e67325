// One tick of the fall: the air moves on, and then every leaf.
#include "models/leaves/leaves.h"

FB_PARAM_ROWS(leaves_param_rows, leaves_params, LEAVES_PARAMS);

#define DEPTH 7.0f   // m
#define MARGIN 0.28f // m round the view, which hides the largest leaf
#define SETTLING 4.0 // s

// A job is what one thread takes at a time. Small falls are not worth waking a second for.
enum { PACKS_A_JOB = 512 };

static size_t pack_count(const leaves_params *params) { return ((size_t)params->leaves + LEAF_PACK - 1) / LEAF_PACK; }
static size_t job_count(const leaves_params *params) { return (pack_count(params) + PACKS_A_JOB - 1) / PACKS_A_JOB; }

static size_t live_size(const void *params, const void *state) {
  (void)state;
  return sizeof(leaves_state) + pack_count(params) * sizeof(leaf_pack);
}

static size_t scratch_size(const void *params, const void *state) {
  (void)state;
  return job_count(params) * sizeof(bool);
}

static leaf_room room_of(const leaves_params *params) {
  return (leaf_room){
      .half_width = LEAVES_HALF_WIDTH + MARGIN,
      .bottom = -LEAVES_HALF_HEIGHT - MARGIN,
      .top = LEAVES_HALF_HEIGHT + MARGIN,
      .depth = DEPTH,
      .flare = 1 / LEAVES_EYE,
      .layers = params->layers,
      .endless = !params->recycle,
  };
}

static void start(const fb_step *step) {
  leaves_state *state = step->state;
  const leaves_params *params = step->params;
  const leaf_room room = room_of(params);

  wind_start(&state->wind, step->seed);
  leaf_sow(state->packs, params->leaves, &room, step->seed);
}

// Still air keeps only the puffs. Returns whether the leaves have anything to feel.
static bool blow(const fb_step *step, wind_field *field) {
  leaves_state *state = step->state;
  const leaves_params *params = step->params;
  const bool gust = fb_acting(&step->hands, LEAVES_GUST);
  const bool windy = params->air == LEAVES_WINDY;
  const bool stirred = windy || step->hands.present;
  if (!stirred && !gust && step->tick >= state->calm_from) return false;

  wind_params felt = params->wind;
  if (!windy) {
    felt.wind_speed = 0;
    felt.gustiness = 0;
  }
  wind_step(&state->wind, &felt, &step->hands, gust, step->dt);
  *field = wind_now(&state->wind, &felt);

  if (stirred || field->puff_count > 0) state->calm_from = step->tick + (int64_t)(SETTLING / step->dt + 0.5);
  return true;
}

// What the jobs of one tick share.
typedef struct {
  leaf_pack *packs;
  size_t count;
  leaf_weather weather;
  bool *finite; // one for each job
} leaf_work;

static void do_job(void *context, size_t job) {
  const leaf_work *work = context;
  const size_t first = job * PACKS_A_JOB;
  const size_t left = work->count - first;
  const size_t count = left < PACKS_A_JOB ? left : PACKS_A_JOB;

  work->finite[job] = leaf_step(work->packs + first, count, &work->weather);
}

static void note_tracked_speed(leaves_state *state, float old_x, float old_y, double dt) {
  const float across = state->packs[0].x[0] - old_x;
  const float down = old_y - state->packs[0].y[0];

  const bool brought_back = fabsf(across) + fabsf(down) >= LEAVES_HALF_HEIGHT;
  if (brought_back) return;

  state->sideways = (double)across * (1 / dt);
  state->descent = (double)down * (1 / dt);
}

static bool advance(const fb_step *step) {
  leaves_state *state = step->state;
  const leaves_params *params = step->params;
  const leaf_room room = room_of(params);
  const float old_x = state->packs[0].x[0];
  const float old_y = state->packs[0].y[0];

  wind_field wind;
  const bool blowing = blow(step, &wind);

  leaf_work work = {
      .packs = state->packs,
      .count = pack_count(params),
      .weather =
          {.params = &params->leaf, .room = &room, .wind = blowing ? &wind : NULL, .tick = step->tick, .dt = step->dt},
      .finite = step->scratch,
  };
  step->threads->each(step->threads, job_count(params), do_job, &work);
  note_tracked_speed(state, old_x, old_y, step->dt);

  for (size_t job = 0; job < job_count(params); job++)
    if (!work.finite[job]) return false;
  return true;
}

static double get_max_step(const void *) { return WIND_MAX_STEP; }

const fb_model leaves_model = {
    .clock = {.unit = "s", .dt = 1.0 / 120, .play = 1},
    .longest_step = get_max_step,
    .params = leaves_param_rows,
    .params_size = sizeof(leaves_params),
    .actions = (const fb_action[]){[LEAVES_GUST] = {.name = "gust"}, {0}},
    .live_size = live_size,
    .scratch_size = scratch_size,
    .start = start,
    .step = advance,
};
