// How the wind's waves, noise and puffs move on.
#include "models/wind.h"

FB_PARAM_ROWS(wind_param_rows, wind_params, WIND_PARAMS);

typedef struct {
  double amplitude;  // m/s
  double wavelength; // m
  double pace;       // against gust_speed
  double slant;      // of the crests: metres along for each metre of depth
} wave_design;

static const wave_design waves[WIND_WAVES] = {
    {.amplitude = 0.9, .wavelength = 6.0, .pace = 1.00, .slant = 0.35},
    {.amplitude = 0.7, .wavelength = 2.7, .pace = 0.98, .slant = 0.20},
    {.amplitude = 0.6, .wavelength = 1.4, .pace = 1.02, .slant = 0.30},
};

#define NOISE_AMPLITUDE 0.4  // m/s
#define JITTER_SCATTER 40.0f // m: many wavelengths, so that neighbours share nothing
#define GUST_START (-3.0f)   // m
#define GUST_END 30.0f       // m
#define PUFF_EASING 0.06f    // s
#define STIR_GAIN 7.0f       // m/s of wind for each metre that the pointer moves
#define FAINTEST_PUFF 1e-3f  // m/s

void wind_start(wind_state *state, uint64_t seed) {
  fb_random random = fb_random_stream(seed, "wind");
  for (int w = 0; w < WIND_WAVES; w++) state->phase[w] = fb_random_between(&random, 0, 1);
  state->cell = (uint32_t)fb_random_bits(&random);
}

// In turns a second. The dispersive wind gives every wave the middle one's frequency, and so a speed of its own.
static double frequency(const wind_params *params, const wave_design *wave) {
  if (params->gusts == WIND_DISPERSIVE) return params->gust_speed / waves[1].wavelength;
  return params->gust_speed * wave->pace / wave->wavelength;
}

// Whole turns and whole cells are taken out as they pass, so a long run loses no precision.
static void move_pattern(wind_state *state, const wind_params *params, double dt) {
  for (int w = 0; w < WIND_WAVES; w++) state->phase[w] = fb_fract(state->phase[w] + frequency(params, &waves[w]) * dt);

  state->drift += params->gust_speed / WIND_NOISE_LENGTH * dt;
  state->cell += (uint32_t)state->drift;
  state->drift = fb_fract(state->drift);
}

static float strength(const wind_puff *puff) {
  return fabsf(puff->push) + fabsf(puff->lift) + fabsf(puff->aim_push) + fabsf(puff->aim_lift);
}

static wind_puff *replace_weakest_puff(wind_state *state, wind_puff fresh) {
  wind_puff *weakest = &state->puffs[0];
  for (int p = 1; p < WIND_PUFFS; p++)
    if (strength(&state->puffs[p]) < strength(weakest)) weakest = &state->puffs[p];

  *weakest = fresh;
  return weakest;
}

// The pointer's own puff at this place, which is made if there is none.
static wind_puff *puff_under(wind_state *state, const wind_params *params, float x) {
  const wind_puff fresh = {.x = x, .radius = 0.7f, .speed = (float)params->wind_speed / 2, .fade = 1.6f};

  for (int p = 0; p < WIND_PUFFS; p++) {
    wind_puff *puff = &state->puffs[p];
    const bool from_pointer = puff->fade == fresh.fade;
    if (from_pointer && fabsf(puff->x - x) < fresh.radius / 2) return puff;
  }
  return replace_weakest_puff(state, fresh);
}

// The air gains speed by how far the pointer moved, so a stroke is the same however often it is sampled.
static void stir(wind_state *state, const wind_params *params, const fb_hands *hands) {
  const float gain = STIR_GAIN * (float)params->stir;
  const float along = gain * (float)(hands->x - state->pointer_x);
  const float up = gain * (float)(hands->y - state->pointer_y);

  if (hands->present && state->pointer_known && (along != 0 || up != 0)) {
    const float most = WIND_MOST_PUFF / 2;
    wind_puff *puff = puff_under(state, params, (float)hands->x);
    puff->aim_push = fb_clampf(puff->aim_push + along, -most, most);
    puff->aim_lift = fb_clampf(puff->aim_lift + up, -most, most);
  }

  state->pointer_known = hands->present;
  state->pointer_x = hands->x;
  state->pointer_y = hands->y;
}

// A puff that crosses the whole field without fading.
static void send_gust(wind_state *state, const wind_params *params) {
  const wind_puff gust = {
      .x = GUST_START,
      .radius = 0.9f,
      .speed = (float)params->gust_speed,
      .aim_push = 4,
      .aim_lift = 1,
  };
  replace_weakest_puff(state, gust);
}

static void move_puff(wind_puff *puff, float dt) {
  puff->x += puff->speed * dt;

  const float kept = 1 - puff->fade * dt;
  puff->aim_push *= kept;
  puff->aim_lift *= kept;
  puff->push += (puff->aim_push - puff->push) * dt / PUFF_EASING;
  puff->lift += (puff->aim_lift - puff->lift) * dt / PUFF_EASING;

  const bool faded = strength(puff) < FAINTEST_PUFF;
  const bool gone_by = puff->fade == 0 && puff->x > GUST_END;
  if (faded || gone_by) *puff = (wind_puff){0};
}

void wind_step(wind_state *state, const wind_params *params, const fb_hands *hands, bool gust, double dt) {
  move_pattern(state, params, dt);
  stir(state, params, hands);
  if (gust) send_gust(state, params);
  for (int p = 0; p < WIND_PUFFS; p++) move_puff(&state->puffs[p], (float)dt);
}

double wind_fastest(const wind_params *params) {
  double gusts = NOISE_AMPLITUDE;
  for (int w = 0; w < WIND_WAVES; w++) gusts += waves[w].amplitude;

  return params->wind_speed + params->gustiness * gusts + WIND_MOST_PUFF;
}

wind_field wind_now(const wind_state *state, const wind_params *params) {
  wind_field field = {
      .mean = (float)params->wind_speed,
      .shear = (float)params->shear,
      .noise_amplitude = (float)(params->gustiness * NOISE_AMPLITUDE),
      .drift = (float)state->drift,
      .cell = state->cell,
      .scatter = params->gusts == WIND_JITTER ? JITTER_SCATTER : 0,
  };

  for (int w = 0; w < WIND_WAVES; w++)
    field.waves[w] = (wind_wave){
        .amplitude = (float)(params->gustiness * waves[w].amplitude),
        .along = (float)(1 / waves[w].wavelength),
        .across = (float)(waves[w].slant / waves[w].wavelength),
        .phase = (float)state->phase[w],
    };

  float puffed = 0;
  for (int p = 0; p < WIND_PUFFS; p++) {
    const wind_puff *puff = &state->puffs[p];
    if (puff->radius > 0) field.puffs[field.puff_count++] = *puff;
    puffed += fabsf(puff->push);
  }

  const float fastest_unpuffed = (float)wind_fastest(params) - WIND_MOST_PUFF;
  field.peak = fastest_unpuffed + fb_minf(puffed, WIND_MOST_PUFF);
  return field;
}

// The last batch is padded with zeros.
FB_VECTORISED void wind_sample_in_batches(const wind_field *field, const float *x, const float *z, float *speed,
                                          size_t count) {
  for (size_t done = 0; done < count; done += WIND_BATCH) {
    const size_t left = count - done;
    const size_t bytes = (left < WIND_BATCH ? left : WIND_BATCH) * sizeof(float);

    float batch_x[WIND_BATCH] = {0};
    float batch_z[WIND_BATCH] = {0};
    memcpy(batch_x, x + done, bytes);
    memcpy(batch_z, z + done, bytes);

    float batch_speed[WIND_BATCH];
    wind_sample_batch(field, batch_x, batch_z, batch_speed);
    memcpy(speed + done, batch_speed, bytes);
  }
}

void wind_sample(const wind_field *field, const float *x, const float *z, float *speed, size_t count) {
  wind_sample_in_batches(field, x, z, speed, count);
}

float wind_at(const wind_field *field, float x, float z) {
  float speed;
  wind_sample(field, &x, &z, &speed, 1);
  return speed;
}
