// One wind for everything in a scene: three travelling sines and slow noise, faster with height, and the
// puffs that the pointer and the gust key add. x runs downwind and z away from the viewer, in metres.
#pragma once

#include "kit/core/model.h"

enum { WIND_TRAVELLING, WIND_DISPERSIVE, WIND_JITTER };

#define WIND_PARAMS(P)                                                                                      \
  P(NUMBER, wind_speed, 2.2, 0, 12, "m/s", FB_LIVE, "mean wind at a height of 1 m")                         \
  P(NUMBER, gustiness, 1, 0, 3, "", FB_LIVE, "scales every gust; 0 freezes them out")                       \
  P(NUMBER, gust_speed, 3, 0.5, 10, "m/s", FB_LIVE, "how fast the gusts travel")                            \
  P(NUMBER, shear, 0.92, 0, 1, "", FB_LIVE, "share of the wind lost between 1 m and the ground")            \
  P(CHOICE, gusts, WIND_TRAVELLING, "travelling|dispersive|jitter", FB_LIVE, "how the gusts hang together") \
  P(NUMBER, stir, 1, 0, 4, "", FB_LIVE, "how hard the pointer stirs the air")
FB_PARAM_STRUCT(wind_params, WIND_PARAMS);
extern const fb_param wind_param_rows[];

enum {
  WIND_WAVES = 3,
  WIND_PUFFS = 12,
  WIND_BATCH = 32, // places that are sampled together
};

#define WIND_MAX_STEP (1.0 / 30) // s: about half the time constant of a puff's easing
#define WIND_NOISE_LENGTH 9.0f   // m
#define WIND_MOST_PUFF 8.0f      // m/s, of all puffs together

// A patch of moving air that drifts downwind. An unused one is all zero.
typedef struct {
  float x;        // m
  float radius;   // m
  float speed;    // m/s, of its travel
  float push;     // m/s downwind, at its centre
  float lift;     // m/s upward, at its centre
  float aim_push; // m/s: what `push` is easing towards
  float aim_lift; // m/s
  float fade;     // 1/s
} wind_puff;

typedef struct {
  double phase[WIND_WAVES]; // turns
  double drift;             // of the noise, within its cell
  uint32_t cell;
  uint32_t pointer_known;
  double pointer_x; // m, a tick ago
  double pointer_y;
  wind_puff puffs[WIND_PUFFS];
} wind_state;

typedef struct {
  float amplitude; // m/s
  float along;     // turns for each metre of x
  float across;    // turns for each metre of z
  float phase;     // turns
} wind_wave;

// The wind at one instant, in the form that is quick to sample.
typedef struct {
  float mean; // m/s
  float shear;
  wind_wave waves[WIND_WAVES];

  float noise_amplitude; // m/s
  float drift;
  uint32_t cell;

  float scatter; // m: how far apart neighbours read the pattern, under jitter
  float peak;    // m/s: no sample is faster

  int puff_count;
  wind_puff puffs[WIND_PUFFS];
} wind_field;

void wind_start(wind_state *state, uint64_t seed);

// Advances by `dt` seconds. The pointer is in metres along and up.
void wind_step(wind_state *state, const wind_params *params, const fb_hands *hands, bool gust, double dt);

wind_field wind_now(const wind_state *state, const wind_params *params);
double wind_fastest(const wind_params *params); // m/s at 1 m, whatever the hands do

// The wind at a height of 1 m, in m/s.
void wind_sample(const wind_field *field, const float *x, const float *z, float *speed, size_t count);
float wind_at(const wind_field *field, float x, float z);

// The wind at a height, from the wind at 1 m.
FB_INLINE float wind_aloft(float speed, float shear, float height) {
  const float at_ground = speed * (1 - shear);
  return at_ground + speed * shear * fb_maxf(height, 0);
}

// What follows is inline so that it becomes part of the vectorised loops that step blades and leaves.

FB_INLINE float wind_puff_shape(const wind_puff *puff, float x) {
  const float distance = (x - puff->x) * (1 / puff->radius);
  const float inside = fb_maxf(1 - distance * distance, 0);
  return inside * inside;
}

// The mean, the noise and the waves: all but the puffs.
FB_INLINE float wind_pattern(const wind_field *field, float x, float z) {
  const float noise = fb_noise(field->cell, field->drift - x * (1 / WIND_NOISE_LENGTH));
  float speed = field->mean + field->noise_amplitude * noise;

  FB_UNROLL
  for (int w = 0; w < WIND_WAVES; w++) {
    const wind_wave *wave = &field->waves[w];
    speed += wave->amplitude * fb_sin_turnsf(wave->along * x + wave->across * z - wave->phase);
  }
  return speed;
}

// Under jitter each place reads the pattern from somewhere else, picked by a hash of the place.
FB_INLINE float wind_scattered(const wind_field *field, float x, float z) {
  const float chance = fb_hash_unit(fb_to_bitsf(x) + 31 * fb_to_bitsf(z));
  return x + field->scatter * (chance - 0.5f);
}

// wind_sample, for exactly WIND_BATCH places.
FB_INLINE void wind_sample_batch(const wind_field *restrict field, const float *restrict x, const float *restrict z,
                                 float *restrict speed) {
  if (field->scatter > 0) {
    for (int i = 0; i < WIND_BATCH; i++) speed[i] = wind_pattern(field, wind_scattered(field, x[i], z[i]), z[i]);
  } else {
    for (int i = 0; i < WIND_BATCH; i++) speed[i] = wind_pattern(field, x[i], z[i]);
  }
  if (field->puff_count == 0) return;

  float puffed[WIND_BATCH] = {0};
  for (int p = 0; p < field->puff_count; p++) {
    const wind_puff *puff = &field->puffs[p];
    for (int i = 0; i < WIND_BATCH; i++) puffed[i] += puff->push * wind_puff_shape(puff, x[i]);
  }

  for (int i = 0; i < WIND_BATCH; i++) speed[i] += fb_clampf(puffed[i], -WIND_MOST_PUFF, WIND_MOST_PUFF);
}

// The upward wind, which only the puffs have.
FB_INLINE void wind_lift_batch(const wind_field *restrict field, const float *restrict x, float *restrict lift) {
  for (int i = 0; i < WIND_BATCH; i++) lift[i] = 0;

  for (int p = 0; p < field->puff_count; p++) {
    const wind_puff *puff = &field->puffs[p];
    for (int i = 0; i < WIND_BATCH; i++) lift[i] += puff->lift * wind_puff_shape(puff, x[i]);
  }

  for (int i = 0; i < WIND_BATCH; i++) lift[i] = fb_clampf(lift[i], -WIND_MOST_PUFF, WIND_MOST_PUFF);
}
