// What stops a bead: the words, which turn it back, and the leaf's edge, which it goes over.
#include "models/taro/taro.h"

#define PUSH_SPEED 600.0f // units/s, out from under words
#define LIP_SPEED 46.0f   // units/s, of a bead that is draining over the edge
#define LIP_BRAKE 0.3f    // the largest fraction of its speed that it loses in TARO_MAX_STEP

void taro_push_from_words(taro_bead *bead, const taro_boxes *words, float dt) {
  for (int i = 0; i < words->count; i++) {
    const taro_exit way = taro_box_exit(words->at[i], bead->x, bead->y);
    if (way.distance >= bead->radius) continue;

    const float step = fb_minf(bead->radius - way.distance, PUSH_SPEED * dt);
    bead->x += step * way.outward.x;
    bead->y += step * way.outward.y;

    const float inward = fb_minf(taro_dot(bead->velocity, way.outward), 0);
    bead->velocity = taro_along(bead->velocity, way.outward, -inward);
  }
}

static void slow_at_lip(taro_bead *bead, float dt) {
  const float speed = taro_length(bead->velocity.x, bead->velocity.y);
  if (bead->radius <= TARO_DRIP_RADIUS || speed <= LIP_SPEED) return;

  const float min_fraction = 1 - LIP_BRAKE * (dt / (float)TARO_MAX_STEP);
  bead->velocity = taro_between(vec2(0, 0), bead->velocity, fb_maxf(LIP_SPEED / speed, min_fraction));
}

// A small bead falls whole once its centre is over the edge. A large one slows there, and drains in drips.
void taro_spill(taro_state *state, taro_bead *bead, float dt) {
  const vec2 at = taro_to_leaf(bead->x, bead->y);
  const float inside = fb_maxf(taro_inside(at), 0);
  const float held = TARO_OVERHANG * inside;
  if (held >= bead->radius) return;

  slow_at_lip(bead, dt);
  const double kept = taro_area_of(held);
  const double shed = bead->area - kept;
  if (shed < fb_min(bead->area, taro_area_of(TARO_DRIP_RADIUS))) return;

  const float from_join = fb_maxf(taro_length(at.x, at.y), 1);
  const vec2 edge = taro_scaled(at, 1 + inside / from_join);
  taro_add(&state->spilled, shed);
  if (taro_length(edge.x - TARO_LENGTH, edge.y) < TARO_TIP_ZONE) taro_add(&state->spilled_by_tip, shed);

  const vec2 front = taro_scaled(at, 1 + held / from_join);
  taro_record(&state->drips, state->clock, taro_to_page(front.x, front.y), taro_radius_of(shed));
  bead->area = kept;
  bead->radius = held;
}
