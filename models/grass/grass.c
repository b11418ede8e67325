// One tick of the field: the wind moves on, and then the blades and the leaves answer it.
#include "models/grass/grass.h"

#include "models/grass/motion.h"

FB_PARAM_ROWS(grass_param_rows, grass_params, GRASS_PARAMS);

const leaf_params grass_leaf_params = {
    .dynamics = true,
    .tumble = true,
    .faces = LEAF_TWO_FACES,
    .fall_speed = 0.24,
    .slip_speed = 0.4,
    .spin_rate = 0.8,
    .roll_rate = 0.4,
    .size = 0.13,
};

// The leaves blow through the nearest row, and are out of sight at each edge of this.
static const leaf_room leaf_space = {
    .half_width = 1.65f,
    .bottom = -0.1f,
    .top = 2.3f,
    .depth = 0.45f,
    .flare = 1 / 3.f,
    .layers = 3,
};

// A job is what one thread takes at a time. Small fields are not worth waking a second for.
enum { PACKS_A_JOB = 64 };

static size_t pack_count(const grass_params *params) { return ((size_t)params->blades + BLADE_PACK - 1) / BLADE_PACK; }
static size_t job_count(const grass_params *params) { return (pack_count(params) + PACKS_A_JOB - 1) / PACKS_A_JOB; }

static size_t live_size(const void *values, const void *state) {
  const grass_params *params = values;
  (void)state;
  return sizeof(grass_state) + pack_count(params) * blade_pack_size(params->blade.segments);
}

static size_t scratch_size(const void *params, const void *state) {
  (void)state;
  return job_count(params) * sizeof(uint32_t);
}

static const char *refusal(const void *values) {
  const grass_params *params = values;
  const blade_design design = blade_design_of(&params->blade, params->wind.shear);
  const int substeps =
      blade_substeps(&design, wind_fastest(&params->wind), GRASS_SHORTEST, GRASS_STIFFEST, grass_model.clock.dt);

  if (substeps <= BLADE_MOST_SUBSTEPS) return NULL;
  return "blades this light would need over 64 substeps a tick; "
         "raise mass, or lower stiffness, damping, drag, taper or the wind";
}

// The kit zeroes the parameters' padding, so their bytes can be compared and hashed.
static bool design_is_current(const grass_state *state, const grass_params *params) {
  const void *before = &state->designed_for;
  const void *now = &params->blade;
  return memcmp(before, now, sizeof params->blade) == 0 && state->design.shear == (float)params->wind.shear;
}

static void redesign(grass_state *state, const grass_params *params) {
  memcpy(&state->designed_for, &params->blade, sizeof params->blade);
  state->design = blade_design_of(&params->blade, params->wind.shear);
}

static void start(const fb_step *step) {
  grass_state *state = step->state;

  redesign(state, step->params);
  wind_start(&state->wind, step->seed);
  leaf_sow(&state->leaves, GRASS_LEAVES, &leaf_space, step->seed);
  grass_sow(state, step->params, step->seed);
}

// What the jobs of one tick share.
typedef struct {
  grass_state *state;
  const grass_params *params;
  const wind_field *wind;
  int substeps;
  float dt;          // s, of each
  uint32_t *deepest; // one for each job, as from blade_clamp
} blade_work;

FB_INLINE void keep_tracked_forces(grass_state *state, const blade_load *loads) {
  const int lane = state->tracked % BLADE_PACK;

  for (int j = 0; j < state->design.segments; j++)
    state->forces[j] = (grass_force){
        .sine = loads[j].sine[lane],
        .cosine = loads[j].cosine[lane],
        .air = loads[j].air[lane],
        .own = loads[j].own[lane],
        .drag = loads[j].drag[lane],
    };
}

// Returns the deepest bend, as blade_clamp does.
FB_INLINE uint32_t move_pack(const blade_work *work, const blade_design *design, blade_pack *pack, blade_load *loads) {
  if (work->params->dynamics == GRASS_POSED) {
    blade_pose(design, pack);
    return blade_clamp(design, pack);
  }

  if (work->params->dynamics == GRASS_BALANCED) {
    blade_balance(design, pack, loads);
    return blade_clamp(design, pack);
  }

  if (work->params->dynamics == GRASS_MASSLESS) {
    blade_advance_massless(design, pack, loads, work->dt);
    return blade_clamp(design, pack);
  }

  uint32_t deepest = 0;
  for (int substep = 0; substep < work->substeps; substep++) {
    blade_advance(design, pack, loads, work->dt);
    deepest = blade_deeper(deepest, blade_clamp(design, pack));
  }
  return deepest;
}

FB_VECTORISED uint32_t grass_step_packs(const blade_work *work, size_t first, size_t end) {
  const blade_design design = work->state->design;
  const size_t tracked_pack = (size_t)work->state->tracked / BLADE_PACK;
  const bool has_forces = work->params->dynamics != GRASS_POSED;
  _Alignas(FB_STATE_ALIGNMENT) blade_load loads[BLADE_MOST_SEGMENTS];
  uint32_t deepest = 0;

  for (size_t index = first; index < end; index++) {
    blade_pack *pack = grass_pack(work->state, index);
    wind_sample_batch(work->wind, pack->x, pack->z, pack->wind);

    deepest = blade_deeper(deepest, move_pack(work, &design, pack, loads));
    if (has_forces && index == tracked_pack) keep_tracked_forces(work->state, loads);
  }
  return deepest;
}

static void do_job(void *context, size_t job) {
  const blade_work *work = context;
  const size_t first = job * PACKS_A_JOB;
  const size_t packs = pack_count(work->params);
  const size_t end = first + PACKS_A_JOB < packs ? first + PACKS_A_JOB : packs;

  work->deepest[job] = grass_step_packs(work, first, end);
}

// Returns whether every bend is still finite.
static bool step_blades(const fb_step *step, const wind_field *wind) {
  grass_state *state = step->state;
  const grass_params *params = step->params;

  if (!design_is_current(state, params)) redesign(state, params);
  if (params->dynamics == GRASS_POSED) memset(state->forces, 0, sizeof state->forces);

  const int needed = blade_substeps(&state->design, wind->peak, GRASS_SHORTEST, GRASS_STIFFEST, step->dt);
  const int substeps = params->dynamics == GRASS_DYNAMIC ? needed : 1;
  blade_work work = {
      .state = state,
      .params = params,
      .wind = wind,
      .substeps = substeps,
      .dt = (float)(step->dt / substeps),
      .deepest = step->scratch,
  };
  step->threads->each(step->threads, job_count(params), do_job, &work);

  uint32_t bits = 0;
  for (size_t job = 0; job < job_count(params); job++) bits = blade_deeper(bits, work.deepest[job]);

  const float deepest = fb_from_bitsf(bits);
  state->deepest_bend = fb_minf(deepest, state->design.clamp);
  return isfinite(deepest);
}

static bool step_leaves(const fb_step *step, const wind_field *wind) {
  grass_state *state = step->state;
  const leaf_weather weather = {
      .params = &grass_leaf_params, .room = &leaf_space, .wind = wind, .tick = step->tick, .dt = step->dt};
  return leaf_step(&state->leaves, 1, &weather);
}

static bool advance(const fb_step *step) {
  grass_state *state = step->state;
  const grass_params *params = step->params;

  wind_step(&state->wind, &params->wind, &step->hands, fb_acting(&step->hands, GRASS_GUST), step->dt);
  const wind_field wind = wind_now(&state->wind, &params->wind);

  const bool blades_finite = step_blades(step, &wind);
  const bool leaves_finite = step_leaves(step, &wind);
  return blades_finite && leaves_finite;
}

static double get_max_step(const void *) { return WIND_MAX_STEP; }

const fb_model grass_model = {
    .clock = {.unit = "s", .dt = 1.0 / 120, .play = 1},
    .longest_step = get_max_step,
    .params = grass_param_rows,
    .params_size = sizeof(grass_params),
    .actions = (const fb_action[]){[GRASS_GUST] = {.name = "gust"}, {0}},
    .refusal = refusal,
    .live_size = live_size,
    .scratch_size = scratch_size,
    .start = start,
    .step = advance,
};
