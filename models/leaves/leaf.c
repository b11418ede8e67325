// One tick of a pack of leaves: they ride the wind, roll, and fall by the trick or as cards.
#include "models/leaves/traits.h"

#include <float.h>

FB_PARAM_ROWS(leaf_param_rows, leaf_params, LEAF_PARAMS);

#define RESPONSE 0.35f       // s, to take up the air's speed
#define FAINTEST_CARRY 1e-6f // m/s: any less is dropped, before it can decay into slow subnormal numbers

// Shared rates give every leaf the mean speed of roll, so that sharing does not also hurry them.
FB_INLINE void roll(leaf_pack *restrict pack, const leaf_params *restrict params, float dt) {
  const bool own = params->rates == LEAF_OWN_RATES;
  const float fastest = dt * (float)params->roll_rate;
  const float least = own ? -fastest : fastest / 2;
  const float most = own ? fastest : fastest / 2;

  for (int i = 0; i < LEAF_PACK; i++)
    pack->roll[i] += leaf_angle_of(leaf_trait_of(pack->identity[i], TRAIT_ROLL, least, most));
}

// The trick: the slip follows the sine of the angle whose cosine is the leaf's width.
FB_INLINE void tumble(leaf_pack *restrict pack, const leaf_params *restrict params, uint32_t tick, float dt) {
  const float spin = dt * (float)params->spin_rate;
  const float slip = dt * (float)params->slip_speed;

  uint32_t driver[LEAF_PACK];
  for (int i = 0; i < LEAF_PACK; i++) {
    pack->spin[i] += leaf_angle_of(spin * leaf_pace_of(pack->identity[i], TRAIT_SPIN, params));
    driver[i] = pack->spin[i];
  }

  if (params->slip == LEAF_BY_SINE)
    for (int i = 0; i < LEAF_PACK; i++) {
      const uint32_t sway = leaf_angle_of(spin * leaf_pace_of(pack->identity[i], TRAIT_SWAY, params));
      driver[i] = pack->identity[i] + tick * sway;
    }

  for (int i = 0; i < LEAF_PACK; i++) {
    const float eagerness = leaf_trait_of(pack->identity[i], TRAIT_SLIP, 0.6f, 1.4f);
    pack->x[i] += fb_sin_turnsf(leaf_turns(driver[i])) * slip * eagerness;
  }
}

FB_INLINE void sink(leaf_pack *restrict pack, const leaf_params *restrict params, float dt) {
  const float fall = dt * (float)params->fall_speed;
  for (int i = 0; i < LEAF_PACK; i++) pack->y[i] -= fall * leaf_trait_of(pack->identity[i], TRAIT_FALL, 0.7f, 1.3f);
}

typedef double card_lanes[CARD_VARIABLES][LEAF_PACK];

// A classical Runge-Kutta step: each stage looks `reach` of the way along the last slope, and counts for `weight`.
static const struct {
  double reach;
  double weight;
} stages[] = {
    {.reach = 0.0, .weight = 1 / 6.},
    {.reach = 0.5, .weight = 1 / 3.},
    {.reach = 0.5, .weight = 1 / 3.},
    {.reach = 1.0, .weight = 1 / 6.},
};

// One step of the card's equations, in each leaf's own time, with the spin as the card's angle.
FB_VECTORISED void leaf_fly_as_cards(leaf_pack *restrict pack, const leaf_params *restrict params, double seconds) {
  card_lanes start = {{0}};
  double dt[LEAF_PACK];
  for (int i = 0; i < LEAF_PACK; i++) {
    for (int k = 0; k < CARD_SPEEDS; k++) start[k][i] = pack->card[k][i];
    start[CARD_ANGLE][i] = FB_TAU * leaf_turns(pack->spin[i]);
    dt[i] = seconds * params->card_clock * leaf_pace_of(pack->identity[i], TRAIT_SPIN, params);
  }

  card_lanes slope = {{0}};
  card_lanes change = {{0}};
  for (size_t stage = 0; stage < FB_COUNT(stages); stage++)
    for (int i = 0; i < LEAF_PACK; i++) {
      double card[CARD_VARIABLES];
      FB_UNROLL
      for (int k = 0; k < CARD_VARIABLES; k++) card[k] = start[k][i] + stages[stage].reach * slope[k][i];

      double rates[CARD_VARIABLES];
      card_rates(params->inertia, card, rates);

      FB_UNROLL
      for (int k = 0; k < CARD_VARIABLES; k++) {
        slope[k][i] = dt[i] * rates[k];
        change[k][i] += stages[stage].weight * slope[k][i];
      }
    }

  for (int i = 0; i < LEAF_PACK; i++) {
    for (int k = 0; k < CARD_SPEEDS; k++) pack->card[k][i] = (float)(start[k][i] + change[k][i]);
    pack->spin[i] += leaf_angle_of((float)(change[CARD_ANGLE][i] * (1 / FB_TAU)));
    pack->x[i] += (float)(params->card_length * change[CARD_X][i]);
    pack->y[i] += (float)(params->card_length * change[CARD_Y][i]);
  }
}

FB_INLINE float take_up(float speed, float air, float dt) {
  const float next = speed + (air - speed) * (dt / RESPONSE);
  return fabsf(next) < FAINTEST_CARRY ? 0 : next;
}

FB_INLINE void ride(leaf_pack *restrict pack, const wind_field *restrict wind, const leaf_room *restrict room,
                    float dt) {
  float along[LEAF_PACK];
  float up[LEAF_PACK];
  wind_sample_batch(wind, pack->x, pack->z, along);
  wind_lift_batch(wind, pack->x, up);

  for (int i = 0; i < LEAF_PACK; i++) {
    // The wind slackens in the last metre above the room's floor.
    const float ground = room->bottom * leaf_room_growth(room, pack->z[i]);
    const float air = wind_aloft(along[i], wind->shear, fb_minf(pack->y[i] - ground, 1));

    // Each leaf catches its own share of it, or the gusts would sweep them all into a few files.
    const float caught = leaf_trait_of(pack->identity[i], TRAIT_CATCH, 0.4f, 1);
    pack->carried_x[i] = take_up(pack->carried_x[i], caught * air, dt);
    pack->carried_y[i] = take_up(pack->carried_y[i], up[i], dt);

    pack->x[i] += pack->carried_x[i] * dt;
    pack->y[i] += pack->carried_y[i] * dt;
  }
}

// A place that is not finite counts as outside.
FB_INLINE bool all_inside(const leaf_pack *restrict pack, const leaf_room *restrict room) {
  int inside = 1;
  for (int i = 0; i < LEAF_PACK; i++) {
    const float growth = leaf_room_growth(room, pack->z[i]);
    inside &= fabsf(pack->x[i]) <= growth * room->half_width;
    inside &= pack->y[i] >= growth * room->bottom;
  }
  return inside;
}

FB_INLINE bool all_finite(const leaf_pack *pack) {
  int finite = 1;
  for (int i = 0; i < LEAF_PACK; i++) finite &= fabsf(pack->x[i] + pack->y[i]) <= FLT_MAX;
  return finite;
}

FB_INLINE float wrapped(float x, float edge) {
  if (x > edge) return x - 2 * edge;
  if (x < -edge) return x + 2 * edge;
  return x;
}

// A leaf that has landed starts again at the top as a new one, which keeps its layer and its angles.
FB_INLINE void bring_back(leaf_pack *restrict pack, const leaf_room *restrict room) {
  for (int i = 0; i < LEAF_PACK; i++) {
    const float growth = leaf_room_growth(room, pack->z[i]);
    const float edge = growth * room->half_width;
    const bool landed = pack->y[i] < growth * room->bottom;
    const uint32_t heir = pack->identity[i] * 747796405u + 2891336453u;

    pack->x[i] = landed ? leaf_trait_of(heir, TRAIT_PLACE, -edge, edge) : wrapped(pack->x[i], edge);
    pack->y[i] = landed ? growth * room->top : pack->y[i];
    pack->identity[i] = landed ? heir : pack->identity[i];
  }
}

FB_VECTORISED bool leaf_step_packs(leaf_pack *packs, size_t count, const leaf_weather *weather) {
  const leaf_params params = *weather->params;
  const leaf_room room = *weather->room;
  const float dt = (float)weather->dt;
  bool finite = true;

  for (leaf_pack *pack = packs; pack < packs + count; pack++) {
    if (weather->wind) ride(pack, weather->wind, &room, dt);
    roll(pack, &params, dt);

    if (params.dynamics && params.motion == LEAF_CARD) {
      leaf_fly_as_cards(pack, weather->params, weather->dt);
    } else {
      if (params.dynamics) tumble(pack, &params, (uint32_t)weather->tick, dt);
      sink(pack, &params, dt);
    }

    if (all_inside(pack, &room)) continue;
    finite &= all_finite(pack);
    if (!room.endless) bring_back(pack, &room);
  }
  return finite;
}

bool leaf_step(leaf_pack *packs, size_t count, const leaf_weather *weather) {
  return leaf_step_packs(packs, count, weather);
}
