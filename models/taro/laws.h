// How a bead behaves by itself and with one other. They are inline because water.c applies them to every bead.
#pragma once

#include "models/taro/beads.h"

#define TARO_ROLLING_GRIP 0.3f // of the pinning, once a bead moves
#define TARO_CLOSING_RATE 9.0f // 1/s: touching beads close at this times the smaller radius
#define TARO_PULL 0.35f        // how much of the way to that speed they get in TARO_MAX_STEP
#define TARO_MERGE_STRETCH 0.36f
#define TARO_MOST_STRETCH 0.3f
#define TARO_WOBBLE_RATE 90.0f // rad/s at a radius of one; it falls as the root of the radius
#define TARO_WOBBLE_DAMPING 0.16f

// What one tick does to a free bead.
typedef struct {
  taro_leaf leaf;
  float kick;    // the speed that it gains on a slope of one
  float kept;    // the share of its speed that drag leaves
  float pinning; // units
} taro_forces;

FB_INLINE taro_forces taro_forces_of(const taro_leaf *leaf, const taro_params *params, float dt) {
  return (taro_forces){
      .leaf = *leaf,
      .kick = (float)params->gravity * dt,
      .kept = 1 - (float)params->friction * dt,
      .pinning = (float)params->pinning,
  };
}

// Static friction holds a bead until the slope passes pinning / radius. A rolling one feels less of it, and drag.
FB_INLINE void taro_roll(taro_bead *bead, const taro_forces *forces) {
  const vec2 slope = taro_downhill(&forces->leaf, bead->x, bead->y);
  const bool held = taro_dot(slope, slope) * bead->radius * bead->radius <= taro_square(forces->pinning);
  if (held && !taro_nonzero(bead->velocity)) return;

  const vec2 free = taro_along(taro_scaled(bead->velocity, forces->kept), slope, forces->kick);
  const float speed = taro_length(free.x, free.y);
  const float grip = TARO_ROLLING_GRIP * forces->kick * forces->pinning / bead->radius;
  const float left = speed > grip + 1e-4f ? 1 - grip / speed : 0;
  bead->velocity = taro_scaled(free, left);
}

// A damped oscillator, which is stopped dead once it is too small to see.
FB_INLINE void taro_wobble(taro_bead *bead, float dt) {
  const float rate = TARO_WOBBLE_RATE / sqrtf(fb_maxf(bead->radius, 2));
  const float kept = 1 - 2 * TARO_WOBBLE_DAMPING * rate * dt;
  const vec2 stretching = taro_along(taro_scaled(bead->stretching, kept), bead->stretch, -(rate * rate * dt));

  vec2 stretch = taro_along(bead->stretch, stretching, dt);
  stretch.x = fb_clampf(stretch.x, -TARO_MOST_STRETCH, TARO_MOST_STRETCH);
  stretch.y = fb_clampf(stretch.y, -TARO_MOST_STRETCH, TARO_MOST_STRETCH);

  const float size = fabsf(stretch.x) + fabsf(stretch.y) + (fabsf(stretching.x) + fabsf(stretching.y)) * 0.1f;
  const bool over = size < 1e-3f;
  bead->stretch = over ? vec2(0, 0) : stretch;
  bead->stretching = over ? vec2(0, 0) : stretching;
}

// Two beads that touch.
typedef struct {
  taro_bead *large;
  taro_bead *small;
  vec2 line;   // the direction from the large one to the small
  float share; // the small one's, of their area
} taro_contact;

// Equal and opposite impulses, so that the pair keeps its momentum.
FB_INLINE void taro_pull_together(taro_contact pair, float dt) {
  const vec2 parting = taro_along(pair.small->velocity, pair.large->velocity, -1);
  const vec2 excess = taro_along(parting, pair.line, TARO_CLOSING_RATE * pair.small->radius);
  const vec2 change = taro_scaled(excess, TARO_PULL * (dt / (float)TARO_MAX_STEP));

  pair.large->velocity = taro_along(pair.large->velocity, change, pair.share);
  pair.small->velocity = taro_along(pair.small->velocity, change, -(1 - pair.share));
}

// The new bead lies at the centre of mass, stretched along the line between the old ones.
FB_INLINE void taro_merge(taro_contact pair, const taro_params *params) {
  taro_bead *large = pair.large;
  taro_bead *small = pair.small;

  if (params->merge == TARO_SUM_RADII) large->area = taro_area_of(large->radius + small->radius);
  else large->area += small->area;
  large->radius = taro_radius_of(large->area);
  small->area = 0;
  if (!params->dynamics) return;

  large->x = fb_mixf(large->x, small->x, pair.share);
  large->y = fb_mixf(large->y, small->y, pair.share);
  large->velocity = taro_between(large->velocity, small->velocity, pair.share);

  const float size = TARO_MERGE_STRETCH * sqrtf(pair.share / 2);
  large->stretch = taro_between(large->stretch, small->stretch, pair.share);
  large->stretch.x += size * (pair.line.x * pair.line.x - pair.line.y * pair.line.y);
  large->stretch.y += size * 2 * pair.line.x * pair.line.y;
}

// They become one when the smaller's centre has been drawn inside the larger.
FB_INLINE void taro_touch(taro_bead *large, taro_bead *small, const taro_params *params, float dt) {
  const vec2 apart = {.x = small->x - large->x, .y = small->y - large->y};
  const float distance = taro_length(apart.x, apart.y);
  const taro_contact pair = {
      .large = large,
      .small = small,
      .line = distance > 0 ? vec2(apart.x / distance, apart.y / distance) : vec2(0, 0),
      .share = (float)(small->area / (large->area + small->area)),
  };

  if (distance <= large->radius || !params->dynamics) taro_merge(pair, params);
  else taro_pull_together(pair, dt);
}
