// The tilt that hands give the leaf, and the bow of its stalk.
#include "models/taro/leaf.h"

#define EASING 0.35f         // s, for the tilt to follow a hand
#define FULL_TILT 250.0f     // units from the join at which the pointer has all its effect
#define SAG 0.025            // the dip under a pool that the stalk can just hold
#define STALK_FREQUENCY 2.6f // rad/s
#define STALK_DAMPING 0.75f  // of critical
#define TRICKLE 0.01         // of the capacity: running water that keeps a bowed stalk down

static vec2 wanted_tilt(const taro_params *params, const fb_hands *hands) {
  if (params->mood != TARO_PLAYFUL) return vec2(0, 0);

  double x = fb_acting(hands, TARO_RIGHT) - fb_acting(hands, TARO_LEFT);
  double y = fb_acting(hands, TARO_DOWN) - fb_acting(hands, TARO_UP);
  if (hands->present && x == 0 && y == 0) {
    x = (hands->x - TARO_JOIN_X) / FULL_TILT;
    y = (hands->y - TARO_JOIN_Y) / FULL_TILT;
  }

  const double scale = params->most_tilt / fb_max(sqrt(x * x + y * y), 1);
  return vec2((float)(x * scale), (float)(y * scale));
}

// The stalk buckles under a full pool, and once bowed it stays down for as long as water runs along it.
static void bow_stalk(taro_leaf *leaf, const taro_params *params, bool asked, taro_load load, float dt) {
  const double capacity = FB_PI * params->capacity * params->capacity;
  const bool drained = leaf->dip > 0.95f * TARO_FULL_DIP && load.rolling < TRICKLE * capacity;

  if (asked || load.pool >= capacity) leaf->pouring = true;
  else if (drained) leaf->pouring = false;

  float rest = leaf->pouring ? TARO_FULL_DIP : (float)(SAG * load.pool / capacity);
  if (params->stalk == TARO_RIGID) {
    leaf->pouring = false;
    rest = 0;
  }

  const float pull = STALK_FREQUENCY * (STALK_FREQUENCY * (rest - leaf->dip) - 2 * STALK_DAMPING * leaf->dip_rate);
  leaf->dip_rate = taro_or_rest(leaf->dip_rate + pull * dt);
  leaf->dip = taro_or_rest(leaf->dip + leaf->dip_rate * dt);
}

void taro_leaf_step(taro_leaf *leaf, const taro_params *params, const fb_hands *hands, taro_load load, float dt) {
  const vec2 wanted = wanted_tilt(params, hands);
  leaf->tilt.x = taro_or_rest(fb_mixf(leaf->tilt.x, wanted.x, dt / EASING));
  leaf->tilt.y = taro_or_rest(fb_mixf(leaf->tilt.y, wanted.y, dt / EASING));

  const bool asked = params->mood == TARO_PLAYFUL && fb_acting(hands, TARO_POUR);
  bow_stalk(leaf, params, asked, load, dt);
}
